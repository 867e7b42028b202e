package eval

import (
	"math"
	"math/bits"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// States is a set of a pattern's steps: those that a node's children may take.
type States uint64

// Accepted marks a node that has taken a branch's last step.
const Accepted States = 1 << ir.MaxSteps

// Pattern matches downward paths one node at a time, so that a match can be
// carried from one block to the next. Loops and folds both run on it.
type Pattern struct {
	Steps         []patternStep
	Start         States
	AnyDepth      States
	Counters      int // one for each predicate that uses position()
	HasPredicates bool
	SkipsDamage   bool
}

type patternStep struct {
	Test       ir.NodeTest
	names      uint64
	Next       States
	Predicates []predicate
	sole       BooleanFunc // the only predicate, if it needs no position
	// No node passes once the counter reaches limit. limit is 0 if there is none.
	limit   int64
	limited int
}

type predicate struct {
	holds   BooleanFunc
	counter int // -1 if it needs none
}

func (c *Compiler) pattern(branches []ir.Branch) Pattern {
	var p Pattern
	for _, b := range branches {
		p.Start |= 1 << len(p.Steps)
		for i, s := range b {
			bit := States(1) << len(p.Steps)
			compiled := patternStep{Test: s.Test, Next: bit << 1, names: math.MaxUint64}
			if s.Test.IsNamed() {
				compiled.names = NameBit(s.Test.Want)
			}
			if i == len(b)-1 {
				compiled.Next = Accepted
			}
			if i == len(b)-1 || len(s.Predicates) > 0 {
				s.Places.Want(xmlscan.WantSelf)
			}
			p.SkipsDamage = p.SkipsDamage || s.SkipsDamage
			if s.AnyDepth {
				p.AnyDepth |= bit
			}
			for _, e := range s.Predicates {
				p.addPredicate(&compiled, e, c.predicate(e))
			}
			p.Steps = append(p.Steps, compiled)
		}
	}
	return p
}

func (p *Pattern) addPredicate(s *patternStep, e *ir.Expr, holds BooleanFunc) {
	counter := -1
	if e.Uses.Position {
		counter = Claim(&p.Counters)
	}
	if n, ok := ir.FixedIndex(e); ok && s.limit == 0 {
		s.limit, s.limited = int64(n), counter
	}
	s.Predicates, p.HasPredicates = append(s.Predicates, predicate{holds, counter}), true
	s.sole = nil
	if len(s.Predicates) == 1 && counter < 0 {
		s.sole = holds
	}
}

func (p *Pattern) first(active States) *patternStep {
	return &p.Steps[bits.TrailingZeros64(uint64(active))]
}

// IsOneChildStep reports whether just one step is active, and not at any depth.
func (p *Pattern) IsOneChildStep(active States) bool { return active&(active-1)|active&p.AnyDepth == 0 }

// Step returns the name test of the first active step, and where it leads.
func (p *Pattern) Step(active States) (test *ir.NodeTest, next States) {
	s := p.first(active)
	return &s.Test, s.Next
}

func (s *patternStep) isSpent(counters []int64) bool {
	return s.limit != 0 && counters[s.limited] >= s.limit
}

// Inherited returns the states that a node passes on whatever its name.
func (p *Pattern) Inherited(active States, symbol xmlscan.Symbol) States {
	if symbol&xmlscan.KindMask != xmlscan.Element {
		return 0
	}
	return active & p.AnyDepth
}

// Advance returns the states for a node's children, given those of its parent.
// counters belong to the parent. If the machine stops, the result includes the
// step that could not be decided.
func (m *Machine) Advance(p *Pattern, active States, n Node, symbol xmlscan.Symbol, counters []int64) States {
	next := p.Inherited(active, symbol)
	for ; active != 0; active &= active - 1 {
		if s := p.first(active); s.Test.Matches(symbol) && (s.Predicates == nil || m.passes(s, n, counters)) {
			next |= s.Next
		}
	}
	return next
}

func (m *Machine) passes(s *patternStep, n Node, counters []int64) bool {
	if s.isSpent(counters) {
		return false
	}
	outer, holds := m.position, true
	for i := 0; holds && i < len(s.Predicates) && !m.Stopped; i++ {
		if counter := s.Predicates[i].counter; counter >= 0 {
			counters[counter]++
			m.position = counters[counter]
		}
		holds = s.Predicates[i].holds(m, n)
	}
	m.position = outer
	return holds || m.Stopped
}

// Outcomes lists every result that Advance could give, whatever the predicates say.
func (p *Pattern) Outcomes(active States, symbol xmlscan.Symbol) []States {
	all := []States{p.Inherited(active, symbol)}
	for ; active != 0; active &= active - 1 {
		s := p.first(active)
		if !s.Test.Matches(symbol) || s.Next == Accepted {
			continue
		}
		for i, outcome := range all {
			if s.Predicates == nil {
				all[i] |= s.Next
			} else {
				all = append(all, outcome|s.Next)
			}
		}
	}
	return all
}

// Remaining returns the states that a later child, of one of the given kinds, could still take.
func (p *Pattern) Remaining(active States, counters []int64, kinds ...xmlscan.Symbol) (left States) {
	for ; active != 0; active &= active - 1 {
		s, bit := p.first(active), active&-active
		for _, kind := range kinds {
			if p.Inherited(bit, kind) != 0 || s.Test.Admits(kind) && !s.isSpent(counters) {
				left |= bit
			}
		}
	}
	return left
}

// NameBit hashes a name to one bit. The union of such bits is a quick filter for a set of names.
func NameBit(symbol xmlscan.Symbol) uint64 { return 1 << (symbol & 63) }

// Names returns the filter of the nodes that could take one of the steps.
func (p *Pattern) Names(active States) (names uint64) {
	for ; active != 0; active &= active - 1 {
		names |= p.first(active).names
	}
	return names
}

// MayMatch reports whether any of a set of siblings, or what is in them, could take a step.
func (p *Pattern) MayMatch(active States, names uint64) bool {
	return active&p.AnyDepth != 0 || p.Names(active)&names != 0
}

// Feed matches the whole siblings t.Nodes[from:to] and all that is inside them.
// It returns false once the tally needs no more, or the machine has stopped.
func (m *Machine) Feed(f *Fold, into *Tally, active States, t *Tree, from, to int32, counters []int64) bool {
	p, nodes := &f.Pattern, t.Nodes[:to]
	only := p.first(active)
	if active&(active-1) != 0 || active&p.AnyDepth != 0 {
		only = nil
	}
	names, isDeep := p.Names(active), active&p.AnyDepth != 0
	for i := from; int(i) < len(nodes); i = nodes[i].End {
		symbol := nodes[i].Symbol
		if names&NameBit(symbol) == 0 && (!isDeep || nodes[i].End == i+1 && symbol&xmlscan.Damaged == 0) ||
			only != nil && !only.Test.Matches(symbol) {
			continue
		}
		var next States
		switch {
		case only == nil:
			next = m.Advance(p, active, Node{t, i}, symbol, counters)
		case only.Predicates == nil || only.sole != nil && only.sole(m, Node{t, i}) ||
			only.sole == nil && m.passes(only, Node{t, i}, counters):
			next = only.Next
		}
		if m.Stopped {
			return false
		}
		if next&Accepted != 0 && !m.Add(&f.Reducer, into, Node{t, i}) {
			return false
		}
		next &^= Accepted
		if next != 0 && !m.feedInside(f, into, next, t, i) {
			return false
		}
	}
	return true
}

// feedInside feeds the attributes and children of a whole node.
func (m *Machine) feedInside(f *Fold, into *Tally, active States, t *Tree, i int32) bool {
	d := &t.Nodes[i]
	if d.Symbol&xmlscan.Damaged != 0 {
		if !f.Pattern.SkipsDamage {
			m.Raise(ReadsDamage)
		}
		return f.Pattern.SkipsDamage
	}
	return d.End == i+1 || m.feedFresh(f, into, active, t, i+1, d.End)
}

// feedFresh feeds siblings before which no node has been counted.
func (m *Machine) feedFresh(f *Fold, into *Tally, active States, t *Tree, from, to int32) bool {
	if f.Pattern.Counters == 0 {
		return m.Feed(f, into, active, t, from, to, nil)
	}
	used := len(m.counters)
	m.counters = append(m.counters, make([]int64, f.Pattern.Counters)...)
	more := m.Feed(f, into, active, t, from, to, m.counters[used:])
	m.counters = m.counters[:used]
	return more
}
