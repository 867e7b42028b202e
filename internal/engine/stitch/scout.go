package stitch

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
)

// Progress is the saved state of a capture, for a checkpoint or for undoing a scout's work.
type Progress struct {
	eval.Tally
	Done   bool
	held   int64
	result eval.Result
}

func progressOf(c *eval.Capture) Progress {
	return Progress{c.Snapshot(&c.Fold.Reducer), c.Done, c.Held, c.Result}
}

// Scout returns a stitcher that goes on from here and leaves this one where it
// is. It leaves out the folds over earlier siblings, for which nothing waits.
func (s *Stitcher) Scout() (*Stitcher, map[*eval.Capture]Progress) {
	scout := &Stitcher{program: s.program, m: s.m, limit: s.limit, isScout: true, Scouted: s.Scouted, traces: s.traces}
	scout.Salvages, scout.Roots = s.Salvages, s.Roots
	isEarlier := func(c Follower) bool { return c.Into.Fold.Side == eval.EarlierChildren }
	for _, l := range s.Levels {
		scout.Levels = append(scout.Levels, Level{
			Frame: l.Frame, watchers: slices.Clone(l.watchers),
			Followers: slices.DeleteFunc(cloneFollowers(l.Followers), isEarlier),
			Options:   slices.DeleteFunc(slices.Clone(l.Options), isEarlier),
		})
	}
	return scout, s.progress()
}

// progress covers every capture that can still change.
func (s *Stitcher) progress() map[*eval.Capture]Progress {
	all := map[*eval.Capture]Progress{}
	for _, l := range s.Levels {
		for _, c := range slices.Concat(l.Followers, l.Options) {
			all[c.Into] = progressOf(c.Into)
		}
	}
	return all
}

func cloneFollowers(followers []Follower) []Follower {
	followers = slices.Clone(followers)
	for i := range followers {
		followers[i].Counters = slices.Clone(followers[i].Counters)
	}
	return followers
}

// Rejoin ends a look-ahead. It keeps the values that the scout has published, and undoes the rest.
func (s *Stitcher) Rejoin(scout *Stitcher, before map[*eval.Capture]Progress) {
	undo := func(followers []Follower) {
		for _, follower := range followers {
			c, was := follower.Into, before[follower.Into]
			switch {
			case !c.Known.Load():
				c.Tally = was.Tally
				c.Done = was.Done
				c.Held = was.held
				c.Result = was.result
			case !c.Done:
				c.Floor = c.Nodes[0].Key()
			}
		}
	}
	for _, l := range s.Levels {
		undo(l.Options)
	}
	for i, l := range scout.Levels {
		undo(l.Followers)
		if i >= len(s.Levels) || s.Levels[i].Frame != l.Frame {
			if s.Scouted == nil {
				s.Scouted = map[uint64]*eval.Frame{}
			}
			s.Scouted[l.Frame.Node().Key()] = l.Frame
		}
	}
}
