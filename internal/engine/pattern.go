package engine

import (
	"math"
	"math/bits"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// states is a set of a pattern's steps: those that a node's children may take.
type states uint64

// accepted marks a node that has taken a branch's last step.
const accepted states = 1 << maxSteps

// pattern matches downward paths one node at a time, so that a match can be
// carried from one block to the next. Loops and folds both run on it.
type pattern struct {
	steps         []patternStep
	start         states
	anyDepth      states
	counters      int // one for each predicate that uses position()
	hasPredicates bool
}

type patternStep struct {
	test       nodeTest
	names      uint64
	next       states
	predicates []predicate
	sole       booleanFunc // the only predicate, if it needs no position
	// No node passes once the counter reaches limit. limit is 0 if there is none.
	limit   int64
	limited int
}

type predicate struct {
	holds   booleanFunc
	counter int // -1 if it needs none
}

func (c *compiler) pattern(branches []branch) pattern {
	var p pattern
	for _, b := range branches {
		p.start |= 1 << len(p.steps)
		for i, s := range b {
			bit := states(1) << len(p.steps)
			compiled := patternStep{test: s.test, next: bit << 1, names: math.MaxUint64}
			if s.test.isNamed() {
				compiled.names = nameBit(s.test.want)
			}
			if i == len(b)-1 {
				compiled.next = accepted
			}
			if i == len(b)-1 || len(s.predicates) > 0 {
				s.places.want(xmlscan.WantSelf)
			}
			if s.anyDepth {
				p.anyDepth |= bit
			}
			for _, e := range s.predicates {
				p.addPredicate(&compiled, e, c.predicate(e))
			}
			p.steps = append(p.steps, compiled)
		}
	}
	return p
}

func (p *pattern) addPredicate(s *patternStep, e *expr, holds booleanFunc) {
	counter := -1
	if e.uses.position {
		counter = claim(&p.counters)
	}
	if n, ok := fixedIndex(e); ok && s.limit == 0 {
		s.limit, s.limited = int64(n), counter
	}
	s.predicates, p.hasPredicates = append(s.predicates, predicate{holds, counter}), true
	if s.sole = nil; len(s.predicates) == 1 && counter < 0 {
		s.sole = holds
	}
}

func (p *pattern) first(active states) *patternStep {
	return &p.steps[bits.TrailingZeros64(uint64(active))]
}

func (s *patternStep) isSpent(counters []int64) bool {
	return s.limit != 0 && counters[s.limited] >= s.limit
}

// inherited returns the states that a node passes on whatever its name.
func (p *pattern) inherited(active states, symbol xmlscan.Symbol) states {
	if symbol&xmlscan.KindMask != xmlscan.Element {
		return 0
	}
	return active & p.anyDepth
}

// advance returns the states for a node's children, given those of its parent.
// counters belong to the parent. If the machine stops, the result includes the
// step that could not be decided.
func (m *machine) advance(p *pattern, active states, n node, symbol xmlscan.Symbol, counters []int64) states {
	next := p.inherited(active, symbol)
	for ; active != 0; active &= active - 1 {
		if s := p.first(active); s.test.matches(symbol) && (s.predicates == nil || m.passes(s, n, counters)) {
			next |= s.next
		}
	}
	return next
}

func (m *machine) passes(s *patternStep, n node, counters []int64) bool {
	if s.isSpent(counters) {
		return false
	}
	outer, holds := m.position, true
	for i := 0; holds && i < len(s.predicates) && !m.stopped; i++ {
		if counter := s.predicates[i].counter; counter >= 0 {
			counters[counter]++
			m.position = counters[counter]
		}
		holds = s.predicates[i].holds(m, n)
	}
	m.position = outer
	return holds || m.stopped
}

// outcomes lists every result that advance could give, whatever the predicates say.
func (p *pattern) outcomes(active states, symbol xmlscan.Symbol) []states {
	all := []states{p.inherited(active, symbol)}
	for ; active != 0; active &= active - 1 {
		s := p.first(active)
		if !s.test.matches(symbol) || s.next == accepted {
			continue
		}
		for i, outcome := range all {
			if s.predicates == nil {
				all[i] |= s.next
			} else {
				all = append(all, outcome|s.next)
			}
		}
	}
	return all
}

// remaining returns the states that a later child, of one of the given kinds, could still take.
func (p *pattern) remaining(active states, counters []int64, kinds ...xmlscan.Symbol) (left states) {
	for ; active != 0; active &= active - 1 {
		s, bit := p.first(active), active&-active
		for _, kind := range kinds {
			if p.inherited(bit, kind) != 0 || s.test.admits(kind) && !s.isSpent(counters) {
				left |= bit
			}
		}
	}
	return left
}

// nameBit is a one-word filter of names: a set of siblings is the union of theirs.
func nameBit(symbol xmlscan.Symbol) uint64 { return 1 << (symbol & 63) }

// names returns the filter of the nodes that could take one of the steps.
func (p *pattern) names(active states) (names uint64) {
	for ; active != 0; active &= active - 1 {
		names |= p.first(active).names
	}
	return names
}

// mayMatch reports whether any of a set of siblings, or what is in them, could take a step.
func (p *pattern) mayMatch(active states, names uint64) bool {
	return active&p.anyDepth != 0 || p.names(active)&names != 0
}

// feed matches the whole siblings t.Nodes[from:to] and all that is inside them.
// It returns false once the tally needs no more, or the machine has stopped.
func (m *machine) feed(f *fold, into *tally, active states, t *tree, from, to int32, counters []int64) bool {
	p, nodes := &f.pattern, t.Nodes[:to]
	only := p.first(active)
	if active&(active-1) != 0 || active&p.anyDepth != 0 {
		only = nil
	}
	names, isDeep := p.names(active), active&p.anyDepth != 0
	for i := from; int(i) < len(nodes); i = nodes[i].End {
		symbol := nodes[i].Symbol
		if names&nameBit(symbol) == 0 && (!isDeep || nodes[i].End == i+1 && symbol&xmlscan.Damaged == 0) || only != nil && !only.test.matches(symbol) {
			continue
		}
		var next states
		switch {
		case only == nil:
			next = m.advance(p, active, node{t, i}, symbol, counters)
		case only.predicates == nil || only.sole != nil && only.sole(m, node{t, i}) || only.sole == nil && m.passes(only, node{t, i}, counters):
			next = only.next
		}
		if m.stopped {
			return false
		}
		if next&accepted != 0 && !m.add(&f.reducer, into, node{t, i}) {
			return false
		}
		if next &^= accepted; next != 0 && !m.feedInside(f, into, next, t, i) {
			return false
		}
	}
	return true
}

// feedInside feeds the attributes and children of a whole node.
func (m *machine) feedInside(f *fold, into *tally, active states, t *tree, i int32) bool {
	d := &t.Nodes[i]
	if d.Symbol&xmlscan.Damaged != 0 {
		m.fail(readsDamage)
		return false
	}
	return d.End == i+1 || m.feedFresh(f, into, active, t, i+1, d.End)
}

// feedFresh feeds siblings before which no node has been counted.
func (m *machine) feedFresh(f *fold, into *tally, active states, t *tree, from, to int32) bool {
	if f.pattern.counters == 0 {
		return m.feed(f, into, active, t, from, to, nil)
	}
	used := len(m.counters)
	m.counters = append(m.counters, make([]int64, f.pattern.counters)...)
	more := m.feed(f, into, active, t, from, to, m.counters[used:])
	m.counters = m.counters[:used]
	return more
}
