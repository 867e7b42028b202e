package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// cursor is a place in a fold's pattern, at a frame's children.
type cursor struct {
	into     *capture
	active   states
	counters []int64
	owes     debt // for the open child
}

// debt is what can be done for a child only at its end.
type debt uint8

const (
	owesNothing  debt = iota
	owesValue         // it matched, and its value is needed
	owesDecision      // a predicate on it is not settled, or it may prove ill-formed
)

func newCursor(into *capture, active states) cursor {
	return cursor{into: into, active: active, counters: make([]int64, into.fold.pattern.counters)}
}

// enter takes a cursor into a child that has just started.
func (s *stitcher) enter(c *cursor, child *level) {
	if c.into.done {
		return
	}
	fold, n := c.into.fold, child.frame.node()
	symbol, counters := n.data().Symbol, slices.Clone(c.counters)
	s.m.role = opening
	next := s.m.advance(&fold.pattern, c.active, n, symbol, counters)
	s.m.role = feeding
	switch {
	case s.m.awaited != nil || !s.m.stopped && next&^accepted != 0 && child.frame.mayBeDamaged():
		s.m.resume()
		c.owes = owesDecision
		for _, outcome := range fold.pattern.outcomes(c.active, symbol) {
			if outcome != 0 && child.option(fold, outcome) == nil {
				option := newCursor(&capture{fold: fold}, outcome)
				child.cursors, child.options = append(child.cursors, option), append(child.options, option)
			}
		}
		return
	case s.m.stopped:
		s.settle(c.into, false)
		return
	case next&accepted != 0 && fold.reducer.readsValue():
		c.owes = owesValue
	case next&accepted != 0:
		s.addFrame(c.into, child.frame)
	}
	if c.counters = counters; next&^accepted != 0 {
		child.cursors = append(child.cursors, newCursor(c.into, next&^accepted))
	}
}

func (l *level) option(of *fold, active states) *capture {
	for _, option := range l.options {
		if option.into.fold == of && option.active == active {
			return option.into
		}
	}
	return nil
}

// pay does what a cursor owes for a child that has ended.
func (s *stitcher) pay(c *cursor, child *level) {
	owed, fold, n := c.owes, c.into.fold, child.frame.node()
	if c.owes = owesNothing; owed == owesNothing || c.into.done {
		return
	}
	next := accepted
	if owed == owesDecision {
		if next = s.m.advance(&fold.pattern, c.active, n, n.data().Symbol, c.counters); s.m.stopped {
			s.settle(c.into, false)
			return
		}
	}
	if next&accepted != 0 {
		s.addFrame(c.into, child.frame)
	}
	switch inside := child.option(fold, next&^accepted); {
	case inside == nil || c.into.done:
	case child.frame.damage != "":
		s.m.fail(readsDamage)
		s.settle(c.into, false)
	default:
		s.settle(c.into, s.m.absorb(&fold.reducer, &c.into.tally, &inside.tally))
		c.into.held += inside.held
	}
}

func (s *stitcher) addFrame(c *capture, f *frame) {
	if c.fold.reducer.keepsAll() {
		f.keepers = append(f.keepers, c)
	}
	s.settle(c, s.m.add(&c.fold.reducer, &c.tally, f.node()))
}

// feedRun feeds the whole children Nodes[from:to] of a frame to its cursors.
func (s *stitcher) feedRun(l *level, from, to int32) {
	if from == to {
		return
	}
	run := &s.t.spans[s.t.Nodes[l.index].After]
	run.from, run.to, run.before = from, to, l.soFar()
	names := ^uint64(0)
	if len(l.cursors) > 1 {
		names = 0
		for i := from; i < to; i = s.t.Nodes[i].End {
			names |= nameBit(s.t.Nodes[i].Symbol)
		}
	}
	for _, c := range l.cursors {
		if fold := c.into.fold; !c.into.done && fold.pattern.mayMatch(c.active, names) {
			start := s.mark(l, c)
			more := s.m.feed(fold, &c.into.tally, c.active, s.t, from, to, c.counters)
			s.traceRun(start, from)
			s.settle(c.into, more)
		}
	}
	if !s.isScout {
		run.after = l.watch()
	}
}

// settle records what feeding a capture came to.
func (s *stitcher) settle(c *capture, wantsMore bool) {
	s.m.park(&c.tally)
	if r := &c.result; c.fold.reducer.expectsOne && len(c.nodes) > 0 && !s.program.rejects {
		if r.firstAt == 0 {
			r.firstAt = s.sequence
		}
		if !wantsMore {
			r.upsetAt, r.upset = s.sequence, s.t.block.Start
			if len(c.nodes) > 1 {
				r.upset = s.m.locate(c.nodes[1])
			}
		}
	}
	c.done = !wantsMore
	s.detach(c)
}

// prune drops the cursors that no later child can move.
func (s *stitcher) prune(l *level, afterRoot bool) {
	kinds := []xmlscan.Symbol{xmlscan.Comment, xmlscan.Instruction, xmlscan.Element, xmlscan.Text}
	if afterRoot {
		kinds = kinds[:2]
	}
	kept := l.cursors[:0]
	for _, c := range l.cursors {
		if c.owes == owesNothing {
			c.active = c.into.fold.pattern.remaining(c.active, c.counters, kinds...)
		}
		if c.active != 0 && !c.into.done {
			c.into.fedAt, kept = s.sequence, append(kept, c)
		}
	}
	clear(l.cursors[len(kept):])
	l.cursors = kept
}
