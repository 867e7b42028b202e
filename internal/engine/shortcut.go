package engine

import (
	"math/bits"
	"slices"

	"github.com/xmlrows/xmlrows/internal/xmlscan"
)

// This file spares a walk the nodes that no loop wants, and its stacks where it needs none.

// advance passes over the children that no thread wants, and takes those that
// can be run directly. It returns the first that needs a visit.
func (w *walker) advance(top *rung, i, end int32) int32 {
	var p *pass
	var step int
	if len(w.threads) == top.threads+1 && i < end {
		th := &w.threads[top.threads]
		if only := &w.passes[th.pass]; th.active&(th.active-1) == 0 && th.active&only.loop.direct != 0 && (!w.skims || !only.loop.spec.Optional) {
			p, step = only, bits.TrailingZeros64(uint64(th.active))
			w.bind(p.parent)
		}
	}
	for nodes := w.t.Nodes[:end]; int(i) < len(nodes) && !w.halted; i = nodes[i].End {
		d := &nodes[i]
		switch {
		case d.Symbol&(xmlscan.Spanning|xmlscan.Tainted) != 0 || top.isDeep && w.hasDeepMatch(i):
			return i
		case top.names&nameBit(d.Symbol) == 0:
		case p == nil:
			return i
		default:
			w.runDirectly(p, step, i, d.End)
		}
	}
	return i
}

// directSteps returns the steps of a loop from which there is only one way on, with
// no predicate, through it and every loop inside it. Those need none of the trail's stacks.
func directSteps(l *loop) (direct states) {
	if len(l.inner) > 1 || len(l.inner) == 1 && !l.inner[0].startsDirectly() {
		return 0
	}
	for k, s := range slices.Backward(l.pattern.steps) {
		if s.predicates == nil && (s.next == accepted || s.next&direct&^l.pattern.anyDepth != 0) {
			direct |= 1 << k
		}
	}
	return direct
}

func (l *loop) startsDirectly() bool {
	return l.pattern.start == 1 && l.direct&^l.pattern.anyDepth&1 != 0
}

// runDirectly does for the whole siblings Nodes[i:end] what visit, take and leave would.
func (w *walker) runDirectly(p *pass, step int, i, end int32) {
	l := p.loop
	s, start := &l.pattern.steps[step], w.t.block.Start.Offset
	for nodes := w.t.Nodes[:end]; int(i) < len(nodes) && !w.halted; i = nodes[i].End {
		d, n := &nodes[i], node{w.t, i}
		if !s.test.matches(d.Symbol) {
			continue
		}
		if s.next != accepted {
			w.runDirectly(p, step+1, i+1, d.End)
			continue
		}
		if p.position++; w.skims {
			continue
		}
		w.offset = start + int64(d.Pos)
		if w.bindNew(l, n, p.position); l.where != nil && !w.passesWhere(l, n) {
			continue
		}
		if p.matched = true; !w.complete(l, n, l.inner != nil) || l.inner == nil {
			continue
		}
		inner := &w.directPasses[l.depth]
		inner.loop, inner.position, inner.matched = l.inner[0], 0, false
		w.runDirectly(inner, 0, i+1, d.End)
		if w.offset = w.endOffset(n); l.hasChecks() && !w.halted {
			w.checkAtEnd(l, n)
		}
		if inner.loop.spec.Optional && !inner.matched {
			w.runAbsent(inner.loop)
		}
	}
}

// hasDeepMatch reports whether something inside a whole node may take a step at any depth.
func (w *walker) hasDeepMatch(i int32) bool {
	if w.deepAt <= i {
		w.deepAt = w.program.nextDeepMatch(w.t.Nodes, i+1)
	}
	return w.deepAt < w.t.Nodes[i].End
}

func (p *program) nextDeepMatch(nodes []xmlscan.Node, i int32) int32 {
	for ; int(i) < len(nodes); i++ {
		if symbol := nodes[i].Symbol; p.deepNames&nameBit(symbol) != 0 {
			for k := range p.deepTests {
				if p.deepTests[k].matches(symbol) {
					return i
				}
			}
		}
	}
	return i
}
