package engine

import (
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/stitch"
)

// scouting is a look ahead for a value that the oldest task waits for, once
// memory allows no more blocks to wait with it. The blocks ahead are stitched,
// deferred and later read again.
type scouting struct {
	stitcher *stitch.Stitcher
	before   map[*eval.Capture]stitch.Progress
	waiter   *task
	awaited  *atomic.Bool
	tasks    []*task
	ended    bool
	err      error // why it can go no further
	isFatal  bool  // and neither can the run
}

func (sc *scouting) isSearching() bool { return !sc.ended && !sc.awaited.Load() }

func (sc *scouting) hasRoom(workers int) bool { return sc.isSearching() && len(sc.tasks) <= workers }

// scout starts or ends a look ahead, when nothing else can be done.
func (s *schedule) scout() bool {
	if s.reading || s.stitching {
		return false
	}
	sc := s.scouting
	if sc == nil {
		if len(s.tasks) == 0 || !s.tasks[0].isWaiting() || s.tasks[len(s.tasks)-1].stage < stitched || s.stitchedAll {
			return false
		}
		s.scouting = &scouting{waiter: s.tasks[0], awaited: s.tasks[0].awaited}
		s.scouting.stitcher, s.scouting.before = s.stitcher.Scout()
		return true
	}
	if sc.isSearching() || len(sc.tasks) > 0 {
		return false
	}
	if sc.isFatal {
		s.finish(sc.err)
	} else if !sc.awaited.Load() {
		sc.waiter.errIfWaits = sc.err
	}
	s.stitcher.Rejoin(sc.stitcher, sc.before)
	s.stream.Rewind()
	s.scouting, s.readAll = nil, false
	return true
}

func (s *schedule) stitchAhead(w *worker, t *task) bool {
	sc := s.scouting
	ended := sc.ended
	err := sc.err
	isFatal := sc.isFatal
	s.unlocked(t, func() {
		if ended {
			return // nothing after the document's last block counts
		}
		b := s.stream.Accept(w.scanner, t.tree.Block)
		t.tree.Block = b
		if b == nil {
			return
		}
		if !sc.awaited.Load() {
			err = s.admit(sc.stitcher, t)
		}
		if isFatal = err != nil; !isFatal {
			ended = b.Last
			err = s.documentError(b.Err)
			t.tree.Block = nil
			if failed := s.stream.Defer(b); failed != nil {
				err, isFatal = failed, true
			}
		}
	})
	sc.ended = ended || isFatal
	sc.err = err
	sc.isFatal = isFatal
	s.drop(&sc.tasks, t)
	return true
}
