package engine

import (
	"slices"
	"sync/atomic"
)

// scouting is a look ahead for a value that the oldest job waits for, once
// memory allows no more blocks to wait with it. The blocks ahead are stitched,
// shelved and later read again.
type scouting struct {
	stitcher *stitcher
	before   map[*capture]progress
	waiter   *job
	awaited  *atomic.Bool
	jobs     []*job
	ended    bool
	err      error // why it can go no further
	isFatal  bool  // and neither can the run
}

func (sc *scouting) isSearching() bool { return !sc.ended && !sc.awaited.Load() }

func (sc *scouting) hasRoom(workers int) bool { return sc.isSearching() && len(sc.jobs) <= workers }

// scout starts or ends a look ahead, when nothing else can be done.
func (s *schedule) scout() bool {
	if s.reading || s.stitching {
		return false
	}
	sc := s.scouting
	if sc == nil {
		if len(s.jobs) == 0 || !s.jobs[0].isWaiting() || s.jobs[len(s.jobs)-1].stage < stitched || s.stitchedAll {
			return false
		}
		s.scouting = &scouting{waiter: s.jobs[0], awaited: s.jobs[0].awaited}
		s.scouting.stitcher, s.scouting.before = s.stitcher.scout()
		return true
	}
	if sc.isSearching() || len(sc.jobs) > 0 {
		return false
	}
	if sc.isFatal {
		s.finish(sc.err)
	} else if !sc.awaited.Load() {
		sc.waiter.doom = sc.err
	}
	s.stitcher.rejoin(sc.stitcher, sc.before)
	s.stream.Rewind()
	s.scouting, s.readAll = nil, false
	return true
}

func (s *schedule) stitchAhead(w *worker, j *job) bool {
	sc := s.scouting
	ended, err, isFatal := sc.ended, sc.err, sc.isFatal
	s.unlocked(j, func() {
		if ended {
			return // nothing after the document's last block counts
		}
		b := s.stream.Accept(w.scanner, j.tree.block)
		if j.tree.block = b; b == nil {
			return
		}
		if !sc.awaited.Load() {
			err = s.admit(sc.stitcher, j)
		}
		if isFatal = err != nil; !isFatal {
			ended, err, j.tree.block = b.Last, s.documentError(b.Err), nil
			if failed := s.stream.Shelve(b); failed != nil {
				err, isFatal = failed, true
			}
		}
	})
	sc.ended, sc.err, sc.isFatal = ended || isFatal, err, isFatal
	s.drop(&sc.jobs, j)
	return true
}

// progress is how far a capture had come at some moment.
type progress struct {
	tally
	done   bool
	held   int64
	result result
}

func (c *capture) progress() progress {
	return progress{c.snapshot(&c.fold.reducer), c.done, c.held, c.result}
}

// scout returns a stitcher that goes on from here and leaves this one where it
// is. It leaves out the folds over earlier siblings, for which nothing waits.
func (s *stitcher) scout() (*stitcher, map[*capture]progress) {
	scout := &stitcher{program: s.program, m: s.m, limit: s.limit, isScout: true, scouted: s.scouted, traces: s.traces}
	isEarlier := func(c cursor) bool { return c.into.fold.side == earlierChildren }
	for _, l := range s.levels {
		scout.levels = append(scout.levels, level{
			frame: l.frame, watchers: slices.Clone(l.watchers),
			cursors: slices.DeleteFunc(cloneCursors(l.cursors), isEarlier),
			options: slices.DeleteFunc(slices.Clone(l.options), isEarlier),
		})
	}
	return scout, s.progress()
}

// progress covers every capture that can still change.
func (s *stitcher) progress() map[*capture]progress {
	all := map[*capture]progress{}
	for _, l := range s.levels {
		for _, c := range slices.Concat(l.cursors, l.options) {
			all[c.into] = c.into.progress()
		}
	}
	return all
}

func cloneCursors(cursors []cursor) []cursor {
	cursors = slices.Clone(cursors)
	for i := range cursors {
		cursors[i].counters = slices.Clone(cursors[i].counters)
	}
	return cursors
}

// rejoin keeps what a scout has shown to walkers, and undoes the rest.
func (s *stitcher) rejoin(scout *stitcher, before map[*capture]progress) {
	undo := func(cursors []cursor) {
		for _, cursor := range cursors {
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
		undo(l.cursors)
		if i >= len(s.levels) || s.levels[i].frame != l.frame {
			if s.scouted == nil {
				s.scouted = map[uint64]*frame{}
			}
			s.scouted[l.frame.node().key()] = l.frame
		}
	}
}
