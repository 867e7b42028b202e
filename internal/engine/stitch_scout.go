package engine

import (
	"slices"
)

// progress is how far a capture had come at some checkpoint.
type progress struct {
	tally
	done   bool
	held   int64
	result result
}

func progressOf(c *capture) progress {
	return progress{c.snapshot(&c.fold.reducer), c.done, c.held, c.result}
}

// scout returns a stitcher that goes on from here and leaves this one where it
// is. It leaves out the folds over earlier siblings, for which nothing waits.
func (s *stitcher) scout() (*stitcher, map[*capture]progress) {
	scout := &stitcher{program: s.program, m: s.m, limit: s.limit, isScout: true, scouted: s.scouted, traces: s.traces}
	isEarlier := func(c follower) bool { return c.into.fold.side == earlierChildren }
	for _, l := range s.levels {
		scout.levels = append(scout.levels, level{
			frame: l.frame, watchers: slices.Clone(l.watchers),
			followers: slices.DeleteFunc(cloneFollowers(l.followers), isEarlier),
			options:   slices.DeleteFunc(slices.Clone(l.options), isEarlier),
		})
	}
	return scout, s.progress()
}

// progress covers every capture that can still change.
func (s *stitcher) progress() map[*capture]progress {
	all := map[*capture]progress{}
	for _, l := range s.levels {
		for _, c := range slices.Concat(l.followers, l.options) {
			all[c.into] = progressOf(c.into)
		}
	}
	return all
}

func cloneFollowers(followers []follower) []follower {
	followers = slices.Clone(followers)
	for i := range followers {
		followers[i].counters = slices.Clone(followers[i].counters)
	}
	return followers
}

// rejoin keeps what a scout has shown to walkers, and undoes the rest.
func (s *stitcher) rejoin(scout *stitcher, before map[*capture]progress) {
	undo := func(followers []follower) {
		for _, cursor := range followers {
			switch c, was := cursor.into, before[cursor.into]; {
			case !c.known.Load():
				c.tally, c.done, c.held, c.result = was.tally, was.done, was.held, was.result
			case !c.done:
				c.floor = c.nodes[0].key()
			}
		}
	}
	for _, l := range s.levels {
		undo(l.options)
	}
	for i, l := range scout.levels {
		undo(l.followers)
		if i >= len(s.levels) || s.levels[i].frame != l.frame {
			if s.scouted == nil {
				s.scouted = map[uint64]*frame{}
			}
			s.scouted[l.frame.node().key()] = l.frame
		}
	}
}
