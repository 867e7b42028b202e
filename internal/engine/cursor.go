package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// follower is a place in a fold's pattern, at a frame's children.
type follower struct {
	into     *capture
	active   states
	counters []int64
	deferred deferral // for the open child
}

// deferral is what can be done for a child only at its end.
type deferral uint8

const (
	nothingDeferred  deferral = iota
	valueDeferred             // it matched, and its value is needed
	decisionDeferred          // a predicate on it is not settled, or it may prove ill-formed
)

func newFollower(into *capture, active states) follower {
	return follower{into: into, active: active, counters: make([]int64, into.fold.pattern.counters)}
}

// enter takes a cursor into a child that has just started.
func (s *stitcher) enter(c *follower, child *level) {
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
		c.deferred = decisionDeferred
		for _, outcome := range fold.pattern.outcomes(c.active, symbol) {
			if outcome != 0 && child.option(fold, outcome) == nil {
				option := newFollower(&capture{fold: fold}, outcome)
				child.followers, child.options = append(child.followers, option), append(child.options, option)
			}
		}
		return
	case s.m.stopped:
		s.settle(c.into, false)
		return
	case next&accepted != 0 && fold.reducer.readsValue():
		c.deferred = valueDeferred
	case next&accepted != 0:
		s.addFrame(c.into, child.frame)
	}
	if c.counters = counters; next&^accepted != 0 {
		child.followers = append(child.followers, newFollower(c.into, next&^accepted))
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

// finishChild does what a cursor owes for a child that has ended.
func (s *stitcher) finishChild(c *follower, child *level) {
	deferred, fold, n := c.deferred, c.into.fold, child.frame.node()
	if c.deferred = nothingDeferred; deferred == nothingDeferred || c.into.done {
		return
	}
	next := accepted
	if deferred == decisionDeferred {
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
	if len(l.followers) > 1 {
		names = 0
		for i := from; i < to; i = s.t.Nodes[i].End {
			names |= nameBit(s.t.Nodes[i].Symbol)
		}
	}
	for _, c := range l.followers {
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
	kept := l.followers[:0]
	for _, c := range l.followers {
		if c.deferred == nothingDeferred {
			c.active = c.into.fold.pattern.remaining(c.active, c.counters, kinds...)
		}
		if c.active != 0 && !c.into.done {
			c.into.fedAt, kept = s.sequence, append(kept, c)
		}
	}
	clear(l.followers[len(kept):])
	l.followers = kept
}
