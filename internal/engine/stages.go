package engine

import (
	"errors"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/stitch"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// The stages of a task are read, stitch, skim, walkAny and commit. Each is called with the lock held, and
// reports whether it found anything to do.

func (s *schedule) read(w *worker) bool {
	if s.reading || s.readAll || s.stitchedAll {
		return false
	}
	if s.scouting == nil && !s.hasRoom() || s.scouting != nil && !s.scouting.hasRoom(s.busyJobs()) {
		return false
	}
	t, queue := s.newTask(w), s.queue()
	s.reading, *queue = true, append(*queue, t)
	var b *xmlscan.Block
	var final bool
	s.unlocked(t, func() { b, final = s.stream.Read(s.ctx, w.scanner) })
	s.reading = false
	s.readAll = final
	s.idle = b == nil
	t.tree.Block = b
	if b == nil {
		s.drop(queue, t)
		return true
	}
	if !final {
		s.startHelpers()
	}
	if s.hasHelpers {
		s.unlocked(t, func() { s.stream.Prescan(w.scanner, b) })
	}
	t.stage = scanned
	return true
}

func (s *schedule) stitch(w *worker) bool {
	queue := s.queue()
	i := slices.IndexFunc(*queue, func(t *task) bool { return t.stage < stitched })
	if s.stitching || s.stitchedAll || i < 0 || (*queue)[i].stage != scanned {
		return false
	}
	t := (*queue)[i]
	s.stitching = true
	defer func() { s.stitching = false }()
	if s.scouting != nil {
		return s.stitchAhead(w, t)
	}
	s.unlocked(t, func() {
		t.tree.Block = s.stream.Accept(w.scanner, t.tree.Block)
		if t.tree.Block != nil {
			t.refusal = s.admit(s.stitcher, t)
		}
	})
	b := t.tree.Block
	if b == nil {
		s.drop(queue, t)
		return true
	}
	const nodeSize = 32
	t.stage, t.size = stitched, len(b.Raw)+nodeSize*len(b.Nodes)
	if t.refusal != nil {
		t.stage = walked
		s.stitchedAll = true
		s.inputErr = t.refusal
	} else if b.Last {
		s.stitchedAll, s.inputErr = true, s.documentError(b.Err)
	}
	return true
}

// admit stitches a block, unless it shows that the run cannot go on.
func (s *schedule) admit(with *stitch.Stitcher, t *task) error {
	b := t.tree.Block
	wrong, at := with.Roots.Take(b, eval.LeadsToLoop)
	// A map that refuses unread values is shown every document, and that check speaks first.
	if wrong != nil && !s.program.Document.Spec.RefusesUnread {
		return s.documentError(&xmlscan.Error{Location: at, Fault: s.program.WrongRoot(wrong)})
	}
	if s.delivery.Chunks != nil && with == s.stitcher {
		t.checkpoint = with.Checkpoint(b)
	}
	if overflow := with.Stitch(&t.tree); overflow != nil {
		return s.documentError(&xmlscan.Error{Location: b.Start, Fault: overflow})
	}
	if with.Held > max(crampedBytes, s.options.MaxMemory/2) {
		s.isCramped.Store(true)
	}
	return nil
}

// isReady reports whether the ith task can be walked with a fair chance of finishing.
func (s *schedule) isReady(i int) bool {
	t := s.tasks[i]
	if t.busy || t.stage < stitched || t.stage == walked {
		return false
	}
	if s.stitchedAll && t.errIfWaits == nil {
		t.errIfWaits = s.inputErr
	}
	if t.horizon == 0 {
		switch own := t.tree.Block.Sequence + 1; {
		case i+1 < len(s.tasks) && s.tasks[i+1].stage >= stitched:
			t.horizon = own + 1
		case s.stitchedAll || s.idle:
			t.horizon = own
		}
	}
	return t.horizon != 0 && !t.isWaiting()
}

// skim works out the State at the end of a block, so that the next one can be walked at the same time.
func (s *schedule) skim(w *worker) bool {
	i := slices.IndexFunc(s.tasks, func(t *task) bool { return t.stage < skimmed })
	if i < 0 || s.state == nil || !s.isReady(i) {
		return false
	}
	t := s.tasks[i]
	t.state = s.state
	if !s.hasHelpers || t.tree.Block.Last {
		t.stage, s.state = skimmed, nil // its walk will give the State
		return true
	}
	var next *walk.State
	s.unlocked(t, func() { next = s.walk(w, t, true, nil) })
	t.awaited = w.walker.Awaited()
	if t.awaited == nil || t.errIfWaits != nil {
		t.stage, s.state = skimmed, next
	}
	return true
}

func (s *schedule) walkAny(w *worker, onlyOwn bool) bool {
	for i, t := range s.tasks {
		isDirect := i == 0 && s.isCaller(w)
		if t.stage != skimmed || onlyOwn && t.owner != w || !s.isReady(i) ||
			(t.outcome.IsOversize || t.deliveries > 0) && !isDirect {
			continue
		}
		var deliver func() error
		if isDirect {
			deliver = s.deliverer(t)
		}
		var next *walk.State
		mustNotWait := t.errIfWaits != nil
		s.unlocked(t, func() { next = s.walk(w, t, false, deliver) })
		t.awaited = w.walker.Awaited()
		if t.awaited != nil && mustNotWait {
			t.outcome.Err = t.errIfWaits
		} else if t.awaited != nil || t.outcome.IsOversize {
			return true
		}
		t.stage = walked
		t.size = t.size + t.outcome.Size
		t.awaited = nil
		if !s.hasHelpers {
			s.state = next
		}
		return true
	}
	return false
}

// deliverer hands over the oldest task's rows during its walk. A repeated walk
// pauses at the same places, so it can skip what an earlier one delivered.
func (s *schedule) deliverer(t *task) func() error {
	pauses := 0
	return func() error {
		pauses++
		if pauses <= t.deliveries {
			return s.ctx.Err()
		}
		t.deliveries++
		if err := errors.Join(s.ctx.Err(), s.delivery.checkAssumptions(t.tree.Block.Sequence+1)); err != nil {
			return err
		}
		return s.delivery.deliver(t)
	}
}

// walk returns the State at the block's end, or nil if the walk was halted.
func (s *schedule) walk(with *worker, t *task, skims bool, deliver func() error) *walk.State {
	t.outcome.Reset(s.program, s.delivery.Tables, s.delivery.Chunks != nil)
	t.outcome.Deliver = deliver
	isDone := with.walker.Walk(&t.tree, t.state, &t.outcome, t.horizon, skims)
	if !isDone || t.tree.Block.Last || !skims && s.options.Jobs > 1 {
		return nil
	}
	return with.walker.Snapshot()
}
func (s *schedule) commit(w *worker) bool {
	if !s.isCaller(w) || len(s.tasks) == 0 || s.tasks[0].stage != walked {
		return false
	}
	t := s.tasks[0]
	var err error
	s.unlocked(t, func() { err = s.deliverAll(t) })
	if err != nil || t.tree.Block.Last {
		s.finish(err)
	}
	s.tasks = slices.Delete(s.tasks, 0, 1)
	s.retire(t)
	return true
}

func (s *schedule) deliverAll(t *task) error {
	if t.refusal != nil {
		return t.refusal
	}
	b := t.tree.Block
	err := s.delivery.checkAssumptions(b.Sequence + 1)
	if err != nil {
		return err
	}
	if t.outcome.Err == nil || t.outcome.Size > 0 {
		err = s.delivery.deliver(t)
	}
	s.delivery.count(&t.outcome)
	s.delivery.stats.Blemishes.Add(b.Blemishes()...)
	s.delivery.stats.Bytes = b.Start.Offset + int64(len(b.Raw))
	switch {
	case err != nil:
		return err
	case t.outcome.Err != nil:
		return t.outcome.Err
	}
	return s.documentError(b.Err)
}

func (s *schedule) documentError(e *xmlscan.Error) error {
	if e == nil || s.options.Salvage && e.Fault.Kind == fault.CutOff {
		return nil
	}
	return e.InFile(s.in.Name)
}
