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
		s.scouting = &scouting{stitcher: s.stitcher.scout(), waiter: s.jobs[0], awaited: s.jobs[0].awaited}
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
	s.stitcher.rejoin(sc.stitcher)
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

// scout returns a stitcher that goes on from here and leaves this one where it
// is. It leaves out the folds over earlier siblings, for which nothing waits.
func (s *stitcher) scout() *stitcher {
	scout := &stitcher{program: s.program, m: s.m, limit: s.limit, isScout: true, scouted: s.scouted}
	isEarlier := func(c cursor) bool { return c.into.fold.side == earlierChildren }
	for _, l := range s.levels {
		scout.levels = append(scout.levels, level{
			frame: l.frame, watchers: slices.Clone(l.watchers),
			cursors: slices.DeleteFunc(cloneCursors(l.cursors), isEarlier),
			options: slices.DeleteFunc(slices.Clone(l.options), isEarlier),
		})
	}
	return scout
}

func cloneCursors(cursors []cursor) []cursor {
	cursors = slices.Clone(cursors)
	for i := range cursors {
		cursors[i].counters = slices.Clone(cursors[i].counters)
	}
	return cursors
}

// rejoin makes sure that what a scout has fed is not fed again.
func (s *stitcher) rejoin(scout *stitcher) {
	for i, l := range scout.levels {
		for _, c := range slices.Concat(l.cursors, l.options) {
			c.into.through = max(c.into.through, scout.sequence)
		}
		if i >= len(s.levels) || s.levels[i].frame != l.frame {
			if s.scouted == nil {
				s.scouted = map[uint64]*frame{}
			}
			s.scouted[l.frame.node().key()] = l.frame
		}
	}
}
