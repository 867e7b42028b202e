package engine

import (
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// This file spares a walk the nodes that no loop wants, and its stacks where it needs none.

// advance passes over the children that no matcher wants, and takes those that
// can be run directly. It returns the first that needs a visit.
func (w *walker) advance(top *openElement, i, end int32) int32 {
	nodes := w.t.Nodes[:end]
	for ; int(i) < len(nodes); i = nodes[i].End {
		symbol := nodes[i].Symbol
		if !isWhole(symbol) {
			break
		}
		if top.names&nameBit(symbol) == 0 && (!top.isDeep || !w.hasDeepMatch(i)) {
			continue
		}
		one, rivals := w.firstChoice(top, symbol)
		p := &w.passes[one.pass]
		if !p.loop.runsDirectly(one.active) || w.skims && p.loop.spec.Optional || rivals.names&nameBit(symbol) != 0 {
			break
		}
		if rivals.deepNames != 0 {
			end = w.aloneUntil(top, i, end, rivals.deepNames)
		}
		w.bind(p.parent)
		return w.runDirectly(p, one.active, i, end, rivals.names)
	}
	return i
}

// rivals is what the other matchers of a rung look for.
type rivals struct{ names, deepNames uint64 }

// firstChoice returns the last matcher that may want a child of this name, or else the first.
func (w *walker) firstChoice(top *openElement, symbol xmlscan.Symbol) (chosen *matcher, others rivals) {
	matchers := w.matchers[top.matchers:]
	if len(matchers) == 1 {
		return &matchers[0], rivals{}
	}
	for k := len(matchers) - 1; k >= 0; k-- {
		one := &matchers[k]
		pattern := &w.passes[one.pass].loop.pattern
		if names := pattern.names(one.active); chosen == nil && (names&nameBit(symbol) != 0 || k == 0) {
			chosen = one
		} else {
			others = rivals{others.names | names, others.deepNames | pattern.names(one.active&pattern.anyDepth)}
		}
	}
	return chosen, others
}

// nameSearch remembers that no node in Nodes[from:at] has one of the names.
type nameSearch struct {
	names    uint64
	from, at int32
}

// aloneUntil returns the first child that is or holds a node with one of the names, such as //Envelope looks for.
func (w *walker) aloneUntil(top *openElement, i, end int32, names uint64) int32 {
	// Two are kept, since the matchers of a rung may take turns.
	s := &w.searches[0]
	if s.names != names {
		if w.searches[0], w.searches[1] = w.searches[1], w.searches[0]; s.names != names {
			*s = nameSearch{names: names}
		}
	}
	if i < s.from || i > s.at {
		s.from, s.at = i, i
	}
	s.at = w.program.nextDeepMatch(w.t.Nodes[:end], s.at, names)
	at := s.at
	for at < end && w.t.Nodes[at].Parent != top.index {
		at = w.t.Nodes[at].Parent
	}
	return min(at, end)
}

// runDirectly does for the siblings Nodes[i:end] what visit, take and leave
// would. It returns the first that needs those after all, or that has one of the rivals' names.
func (w *walker) runDirectly(p *pass, active states, i, end int32, rivals uint64) int32 {
	l, nodes := p.loop, w.t.Nodes[:end]
	var symbol xmlscan.Symbol
	var next states
	for ; int(i) < len(nodes) && !w.halted; i = nodes[i].End {
		if d := &nodes[i]; d.Symbol != symbol {
			if symbol = d.Symbol; !isWhole(symbol) || rivals&nameBit(symbol) != 0 {
				break
			}
			next = w.m.advance(&l.pattern, active, node{}, symbol, nil)
		}
		inside := next &^ accepted
		switch {
		case l.inner != nil && active&l.pattern.anyDepth != 0 && w.hasDeepMatch(i):
			return i
		case next&accepted != 0 && w.takeDirectly(p, i) && l.onlyWrites && w.rows[l.number].specialized != nil && inside&^l.pattern.anyDepth == 0:
			i = w.writeRun(p, i, end, inside != 0)
		}
		if inside&l.pattern.anyDepth != 0 && !w.hasDeepMatch(i) {
			inside &^= l.pattern.anyDepth
		}
		if inside != 0 {
			w.runDirectly(p, inside, i+1, nodes[i].End, 0)
		}
	}
	return i
}

// takeDirectly reports whether the iteration is kept.
func (w *walker) takeDirectly(p *pass, i int32) bool {
	l, n := p.loop, node{w.t, i}
	if p.position++; w.skims {
		return false
	}
	w.offset = w.t.block.Start.Offset + int64(n.data().Pos)
	if w.bindNew(l, n, p.position); l.where != nil && !w.passesWhere(l, n) {
		return false
	}
	p.matched = true
	isKept := w.complete(l, n, l.inner != nil)
	if isKept && l.inner != nil {
		w.runInnerDirectly(l, n)
	}
	return isKept
}

func (w *walker) runInnerDirectly(l *loop, n node) {
	inner := &w.directPasses[l.depth]
	inner.loop, inner.position, inner.matched = l.inner[0], 0, false
	w.runDirectly(inner, inner.loop.pattern.start, n.index+1, n.data().End, 0)
	if w.offset = w.endOffset(n); l.hasChecks() && !w.halted {
		w.checkAtEnd(l, n)
	}
	if inner.loop.spec.Optional && !inner.matched {
		w.runAbsent(inner.loop)
	}
}

// writeRun follows a specialized row of a loop that only writes. It takes the next siblings
// for as long as they have that name and a specialized row, and returns the last that it took.
func (w *walker) writeRun(p *pass, i, end int32, looksInside bool) int32 {
	l, nodes := p.loop, w.t.Nodes[:end]
	r, out, b := &w.rows[l.number], &w.out.loops[l.number], &w.m.bindings[l.depth]
	if out.marksRows {
		return i
	}
	for record := &nodes[i]; record.End < end && !w.halted && (!looksInside || !r.specialized.hasDeepMatch); {
		next := &nodes[record.End]
		if next.Symbol != record.Symbol {
			break
		}
		if r.specialized = r.layouts.recentRow(nodes[record.End:next.End]); r.specialized == nil {
			break
		}
		w.serial++
		b.node.index, b.position, b.serial = record.End, p.position+1, w.serial
		if !w.fill(l, r, b.node) {
			break
		}
		w.encode(out, r)
		i, record, p.position, out.Read, out.Kept = record.End, next, p.position+1, out.Read+1, out.Kept+1
	}
	return i
}

// hasDeepMatch reports whether something inside a whole node may take a step at any depth.
func (w *walker) hasDeepMatch(i int32) bool {
	if w.deepAt <= i {
		w.deepAt = w.program.nextDeepMatch(w.t.Nodes, i+1, w.program.deepNames)
	}
	return w.deepAt < w.t.Nodes[i].End
}
