package stitch

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Follower tracks how far a fold's pattern has matched at the children of one frame.
type Follower struct {
	Into     *eval.Capture
	Active   eval.States
	Counters []int64
	Deferred Deferral // for the open child
}

// Deferral is what can be done for a child only at its end.
type Deferral uint8

const (
	nothingDeferred  Deferral = iota
	valueDeferred             // it matched, and its value is needed
	decisionDeferred          // a predicate on it is not settled, or it may prove ill-formed
)

func newFollower(into *eval.Capture, active eval.States) Follower {
	return Follower{Into: into, Active: active, Counters: make([]int64, into.Fold.Pattern.Counters)}
}

// enter takes a follower into a child that has just started.
func (s *Stitcher) enter(c *Follower, child *Level) {
	if c.Into.Done {
		return
	}
	fold, n := c.Into.Fold, child.Frame.Node()
	symbol, counters := n.Data().Symbol, slices.Clone(c.Counters)
	s.m.Role = eval.Opening
	next := s.m.Advance(&fold.Pattern, c.Active, n, symbol, counters)
	s.m.Role = eval.Feeding
	switch {
	case s.m.Awaited != nil || !s.m.Stopped && next&^eval.Accepted != 0 && child.Frame.MayBeDamaged():
		s.m.Resume()
		c.Deferred = decisionDeferred
		for _, outcome := range fold.Pattern.Outcomes(c.Active, symbol) {
			if outcome != 0 && child.option(fold, outcome) == nil {
				option := newFollower(&eval.Capture{Fold: fold}, outcome)
				child.Followers, child.Options = append(child.Followers, option), append(child.Options, option)
			}
		}
		return
	case s.m.Stopped:
		s.settle(c.Into, false)
		return
	case next&eval.Accepted != 0 && fold.Reducer.ReadsValue():
		c.Deferred = valueDeferred
	case next&eval.Accepted != 0:
		s.addFrame(c.Into, child.Frame)
	}
	c.Counters = counters
	if next&^eval.Accepted != 0 {
		child.Followers = append(child.Followers, newFollower(c.Into, next&^eval.Accepted))
	}
}

func (l *Level) option(of *eval.Fold, active eval.States) *eval.Capture {
	for _, option := range l.Options {
		if option.Into.Fold == of && option.Active == active {
			return option.Into
		}
	}
	return nil
}

// finishChild does the work that a follower deferred until the end of a child.
func (s *Stitcher) finishChild(c *Follower, child *Level) {
	deferred := c.Deferred
	fold := c.Into.Fold
	n := child.Frame.Node()
	c.Deferred = nothingDeferred
	if deferred == nothingDeferred || c.Into.Done {
		return
	}
	next := eval.Accepted
	if deferred == decisionDeferred {
		next = s.m.Advance(&fold.Pattern, c.Active, n, n.Data().Symbol, c.Counters)
		if s.m.Stopped {
			s.settle(c.Into, false)
			return
		}
	}
	if next&eval.Accepted != 0 {
		s.addFrame(c.Into, child.Frame)
	}
	switch inside := child.option(fold, next&^eval.Accepted); {
	case inside == nil || c.Into.Done || child.Frame.Damage != nil && fold.Pattern.SkipsDamage:
	case child.Frame.Damage != nil:
		s.m.Raise(eval.ReadsDamage)
		s.settle(c.Into, false)
	default:
		s.settle(c.Into, s.m.Absorb(&fold.Reducer, &c.Into.Tally, &inside.Tally))
		c.Into.Held += inside.Held
	}
}

func (s *Stitcher) addFrame(c *eval.Capture, f *eval.Frame) {
	if c.Fold.Reducer.KeepsAll() {
		f.Keepers = append(f.Keepers, c)
	}
	s.settle(c, s.m.Add(&c.Fold.Reducer, &c.Tally, f.Node()))
}

// feedRun feeds the whole children Nodes[from:to] of a frame to its followers.
func (s *Stitcher) feedRun(l *Level, from, to int32) {
	if from == to {
		return
	}
	run := &s.t.Spans[s.t.Nodes[l.index].After]
	run.From = from
	run.To = to
	run.Before = l.soFar()
	names := ^uint64(0)
	if len(l.Followers) > 1 {
		names = 0
		for i := from; i < to; i = s.t.Nodes[i].End {
			names |= eval.NameBit(s.t.Nodes[i].Symbol)
		}
	}
	for _, c := range l.Followers {
		if fold := c.Into.Fold; !c.Into.Done && fold.Pattern.MayMatch(c.Active, names) {
			start := s.mark(l, c)
			more := s.m.Feed(fold, &c.Into.Tally, c.Active, s.t, from, to, c.Counters)
			s.traceRun(start, from)
			s.settle(c.Into, more)
		}
	}
	if !s.isScout {
		run.After = l.watch()
	}
}

// settle updates a capture after it was fed: its fault, whether it is done, and copies of its new nodes.
func (s *Stitcher) settle(c *eval.Capture, wantsMore bool) {
	s.m.Park(&c.Tally)
	if r := &c.Result; c.Fold.Reducer.ExpectsOne && len(c.Nodes) > 0 && !s.program.Rejects {
		if r.FirstAt == 0 {
			r.FirstAt = s.sequence
		}
		if !wantsMore {
			r.UpsetAt, r.Upset = s.sequence, s.t.Block.Start
			if len(c.Nodes) > 1 {
				r.Upset = s.m.Locate(c.Nodes[1])
			}
		}
	}
	c.Done = !wantsMore
	s.keep(c)
}

// prune drops the followers that no later child can move.
func (s *Stitcher) prune(l *Level, afterRoot bool) {
	kinds := []xmlscan.Symbol{xmlscan.Comment, xmlscan.Instruction, xmlscan.Element, xmlscan.Text}
	if afterRoot {
		kinds = kinds[:2]
	}
	kept := l.Followers[:0]
	for _, c := range l.Followers {
		if c.Deferred == nothingDeferred {
			c.Active = c.Into.Fold.Pattern.Remaining(c.Active, c.Counters, kinds...)
		}
		if c.Active != 0 && !c.Into.Done {
			c.Into.FedAt, kept = s.sequence, append(kept, c)
		}
	}
	clear(l.Followers[len(kept):])
	l.Followers = kept
}
