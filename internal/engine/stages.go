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
	if s.scouting == nil && !s.hasRoom() || s.scouting != nil && !s.scouting.hasRoom(s.options.Jobs) {
		return false
	}
	j, queue := s.newTask(w), s.queue()
	s.reading, *queue = true, append(*queue, j)
	var b *xmlscan.Block
	var final bool
	s.unlocked(j, func() { b, final = s.stream.Read(s.ctx, w.scanner) })
	s.reading = false
	s.readAll = final
	s.idle = b == nil
	j.tree.Block = b
	if b == nil {
		s.drop(queue, j)
		return true
	}
	if !final {
		s.startHelpers()
	}
	if s.hasHelpers {
		s.unlocked(j, func() { s.stream.Prescan(w.scanner, b) })
	}
	j.stage = scanned
	return true
}

func (s *schedule) stitch(w *worker) bool {
	queue := s.queue()
	i := slices.IndexFunc(*queue, func(j *task) bool { return j.stage < stitched })
	if s.stitching || s.stitchedAll || i < 0 || (*queue)[i].stage != scanned {
		return false
	}
	j := (*queue)[i]
	s.stitching = true
	defer func() { s.stitching = false }()
	if s.scouting != nil {
		return s.stitchAhead(w, j)
	}
	s.unlocked(j, func() {
		j.tree.Block = s.stream.Accept(w.scanner, j.tree.Block)
		if j.tree.Block != nil {
			j.refusal = s.admit(s.stitcher, j)
		}
	})
	b := j.tree.Block
	if b == nil {
		s.drop(queue, j)
		return true
	}
	const nodeSize = 32
	j.stage, j.size = stitched, len(b.Raw)+nodeSize*len(b.Nodes)
	if j.refusal != nil {
		j.stage = walked
		s.stitchedAll = true
		s.inputErr = j.refusal
	} else if b.Last {
		s.stitchedAll, s.inputErr = true, s.documentError(b.Err)
	}
	return true
}

// admit stitches a block, unless it shows that the run cannot go on.
func (s *schedule) admit(with *stitch.Stitcher, j *task) error {
	b := j.tree.Block
	if b.Root != nil {
		if state := eval.ProjectedAt(b.Root); state == nil || !state.LeadsToLoop {
			locator := b.Locator()
			return s.documentError(&xmlscan.Error{
				Location: locator.Locate(b.RootPos), Reason: s.program.WrongRoot(b.Root),
			})
		}
	}
	if s.delivery.Chunks != nil && with == s.stitcher {
		j.checkpoint = with.Checkpoint(b)
	}
	if overflow := with.Stitch(&j.tree); overflow != "" {
		return s.documentError(&xmlscan.Error{Location: b.Start, Reason: overflow})
	}
	return nil
}

// isReady reports whether the ith task can be walked with a fair chance of finishing.
func (s *schedule) isReady(i int) bool {
	j := s.tasks[i]
	if j.busy || j.stage < stitched || j.stage == walked {
		return false
	}
	if s.stitchedAll && j.errIfWaits == nil {
		j.errIfWaits = s.inputErr
	}
	if j.horizon == 0 {
		switch own := j.tree.Block.Sequence + 1; {
		case i+1 < len(s.tasks) && s.tasks[i+1].stage >= stitched:
			j.horizon = own + 1
		case s.stitchedAll || s.idle:
			j.horizon = own
		}
	}
	return j.horizon != 0 && !j.isWaiting()
}

// skim works out the State at the end of a block, so that the next one can be walked at the same time.
func (s *schedule) skim(w *worker) bool {
	i := slices.IndexFunc(s.tasks, func(j *task) bool { return j.stage < skimmed })
	if i < 0 || s.state == nil || !s.isReady(i) {
		return false
	}
	j := s.tasks[i]
	j.state = s.state
	if !s.hasHelpers || j.tree.Block.Last {
		j.stage, s.state = skimmed, nil // its walk will give the State
		return true
	}
	var next *walk.State
	s.unlocked(j, func() { next = s.walk(w, j, true, nil) })
	j.awaited = w.walker.Awaited()
	if j.awaited == nil || j.errIfWaits != nil {
		j.stage, s.state = skimmed, next
	}
	return true
}

func (s *schedule) walkAny(w *worker, onlyOwn bool) bool {
	for i, j := range s.tasks {
		isDirect := i == 0 && s.isCaller(w)
		if j.stage != skimmed || onlyOwn && j.owner != w || !s.isReady(i) ||
			(j.outcome.IsOversize || j.deliveries > 0) && !isDirect {
			continue
		}
		var deliver func() error
		if isDirect {
			deliver = s.deliverer(j)
		}
		var next *walk.State
		mustNotWait := j.errIfWaits != nil
		s.unlocked(j, func() { next = s.walk(w, j, false, deliver) })
		j.awaited = w.walker.Awaited()
		if j.awaited != nil && mustNotWait {
			j.outcome.Err = j.errIfWaits
		} else if j.awaited != nil || j.outcome.IsOversize {
			return true
		}
		j.stage = walked
		j.size = j.size + j.outcome.Size
		j.awaited = nil
		if !s.hasHelpers {
			s.state = next
		}
		return true
	}
	return false
}

// deliverer hands over the oldest task's rows during its walk. A repeated walk
// pauses at the same places, so it can skip what an earlier one delivered.
func (s *schedule) deliverer(j *task) func() error {
	pauses := 0
	return func() error {
		pauses++
		if pauses <= j.deliveries {
			return s.ctx.Err()
		}
		j.deliveries++
		if err := errors.Join(s.ctx.Err(), s.delivery.checkAssumptions(j.tree.Block.Sequence+1)); err != nil {
			return err
		}
		return s.delivery.deliver(j)
	}
}

// walk returns the State at the block's end, or nil if the walk was halted.
func (s *schedule) walk(with *worker, j *task, skims bool, deliver func() error) *walk.State {
	j.outcome.Reset(s.program, s.delivery.Tables, s.delivery.Chunks != nil)
	j.outcome.Deliver = deliver
	isDone := with.walker.Walk(&j.tree, j.state, &j.outcome, j.horizon, skims)
	if !isDone || j.tree.Block.Last || !skims && s.options.Jobs > 1 {
		return nil
	}
	return with.walker.Snapshot()
}
func (s *schedule) commit(w *worker) bool {
	if !s.isCaller(w) || len(s.tasks) == 0 || s.tasks[0].stage != walked {
		return false
	}
	j := s.tasks[0]
	var err error
	s.unlocked(j, func() { err = s.deliverAll(j) })
	if err != nil || j.tree.Block.Last {
		s.finish(err)
	}
	s.tasks = slices.Delete(s.tasks, 0, 1)
	s.retire(j)
	return true
}

func (s *schedule) deliverAll(j *task) error {
	if j.refusal != nil {
		return j.refusal
	}
	b := j.tree.Block
	err := s.delivery.checkAssumptions(b.Sequence + 1)
	if err != nil {
		return err
	}
	if j.outcome.Err == nil || j.outcome.Size > 0 {
		err = s.delivery.deliver(j)
	}
	s.delivery.count(&j.outcome)
	s.delivery.stats.Bytes = b.Start.Offset + int64(len(b.Raw))
	switch {
	case err != nil:
		return err
	case j.outcome.Err != nil:
		return j.outcome.Err
	}
	return s.documentError(b.Err)
}

func (s *schedule) documentError(e *xmlscan.Error) error {
	if e == nil {
		return nil
	}
	return &fault.DocumentError{File: s.in.Name, Line: e.Line, Column: e.Column, Reason: e.Reason, Cause: e.Cause}
}
