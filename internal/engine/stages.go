package engine

import (
	"errors"
	"slices"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// This file holds the schedule's tasks. Each is called with the lock held, and
// reports whether it found anything to do.

func (s *schedule) read(w *worker) bool {
	if s.reading || s.readAll || s.stitchedAll {
		return false
	}
	if s.scouting == nil && !s.hasRoom() || s.scouting != nil && !s.scouting.hasRoom(s.options.Jobs) {
		return false
	}
	j, queue := s.newJob(w), s.queue()
	s.reading, *queue = true, append(*queue, j)
	var b *xmlscan.Block
	var final bool
	s.unlocked(j, func() { b, final = s.stream.Read(s.ctx, w.scanner) })
	s.reading, s.readAll, s.idle, j.tree.block = false, final, b == nil, b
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
	i := slices.IndexFunc(*queue, func(j *job) bool { return j.stage < stitched })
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
		if j.tree.block = s.stream.Accept(w.scanner, j.tree.block); j.tree.block != nil {
			j.refusal = s.admit(s.stitcher, j)
		}
	})
	b := j.tree.block
	if b == nil {
		s.drop(queue, j)
		return true
	}
	const nodeSize = 32
	j.stage, j.size = stitched, len(b.Raw)+nodeSize*len(b.Nodes)
	if j.refusal != nil {
		j.stage, s.stitchedAll, s.inputErr = walked, true, j.refusal
	} else if b.Last {
		s.stitchedAll, s.inputErr = true, s.documentError(b.Err)
	}
	return true
}

// admit stitches a block, unless it shows that the run cannot go on.
func (s *schedule) admit(with *stitcher, j *job) error {
	b := j.tree.block
	if b.Root != nil {
		if state := projectedAt(b.Root); state == nil || !state.leadsToLoop {
			locator := b.Locator()
			return s.documentError(&xmlscan.Error{Location: locator.Locate(b.RootPos), Reason: s.program.wrongRoot(b.Root)})
		}
	}
	if with.traces && !with.isScout {
		j.moment = with.moment(b)
	}
	if overflow := with.stitch(&j.tree); overflow != "" {
		return s.documentError(&xmlscan.Error{Location: b.Start, Reason: overflow})
	}
	return nil
}

// isReady reports whether the ith job can be walked with a fair chance of finishing.
func (s *schedule) isReady(i int) bool {
	j := s.jobs[i]
	if j.busy || j.stage < stitched || j.stage == walked {
		return false
	}
	if s.stitchedAll && j.doom == nil {
		j.doom = s.inputErr
	}
	if j.horizon == 0 {
		switch own := j.tree.block.Sequence + 1; {
		case i+1 < len(s.jobs) && s.jobs[i+1].stage >= stitched:
			j.horizon = own + 1
		case s.stitchedAll || s.idle:
			j.horizon = own
		}
	}
	return j.horizon != 0 && !j.isWaiting()
}

// skim works out the trail at the end of a block, so that the next one can be walked at the same time.
func (s *schedule) skim(w *worker) bool {
	i := slices.IndexFunc(s.jobs, func(j *job) bool { return j.stage < skimmed })
	if i < 0 || s.trail == nil || !s.isReady(i) {
		return false
	}
	j := s.jobs[i]
	if j.trail = s.trail; !s.hasHelpers || j.tree.block.Last {
		j.stage, s.trail = skimmed, nil // its walk will give the trail
		return true
	}
	var next *trail
	s.unlocked(j, func() { next = s.walk(w, j, true, nil) })
	if j.awaited = w.walker.m.awaited; j.awaited == nil || j.doom != nil {
		j.stage, s.trail = skimmed, next
	}
	return true
}

func (s *schedule) walkAny(w *worker, onlyOwn bool) bool {
	for i, j := range s.jobs {
		isDirect := i == 0 && s.isCaller(w)
		if j.stage != skimmed || onlyOwn && j.owner != w || !s.isReady(i) || (j.outcome.isOversize || j.deliveries > 0) && !isDirect {
			continue
		}
		var deliver func() error
		if isDirect {
			deliver = s.deliverer(j)
		}
		var next *trail
		wasDoomed := j.doom != nil
		s.unlocked(j, func() { next = s.walk(w, j, false, deliver) })
		if j.awaited = w.walker.m.awaited; j.awaited != nil && wasDoomed {
			j.outcome.err = j.doom
		} else if j.awaited != nil || j.outcome.isOversize {
			return true
		}
		if j.stage, j.size, j.awaited = walked, j.size+j.outcome.size, nil; !s.hasHelpers {
			s.trail = next
		}
		return true
	}
	return false
}

// deliverer hands over the oldest job's rows during its walk. A repeated walk
// pauses at the same places, so it can skip what an earlier one delivered.
func (s *schedule) deliverer(j *job) func() error {
	pauses := 0
	return func() error {
		if pauses++; pauses <= j.deliveries {
			return s.ctx.Err()
		}
		j.deliveries++
		if err := errors.Join(s.ctx.Err(), s.sink.checkAssumptions(j.tree.block.Sequence+1)); err != nil {
			return err
		}
		return s.sink.deliver(j)
	}
}

// walk returns the trail at the block's end, or nil if the walk was halted.
func (s *schedule) walk(with *worker, j *job, skims bool, deliver func() error) *trail {
	w, o := with.walker, &j.outcome
	o.reset(s.program, s.sink.Tables, s.sink.Chunks != nil)
	guarded := w.guarded()
	o.deliver, w.skims, w.horizon = deliver, skims, j.horizon
	w.walk(&j.tree, j.trail, o)
	o.guarded, o.assumed = w.guarded()-guarded, append(o.assumed, w.m.assumed...)
	if w.halted || j.tree.block.Last || !skims && s.options.Jobs > 1 {
		return nil
	}
	next := &trail{}
	next.copyFrom(&w.trail)
	return next
}
func (s *schedule) commit(w *worker) bool {
	if !s.isCaller(w) || len(s.jobs) == 0 || s.jobs[0].stage != walked {
		return false
	}
	j := s.jobs[0]
	var err error
	s.unlocked(j, func() { err = s.deliverAll(j) })
	if err != nil || j.tree.block.Last {
		s.finish(err)
	}
	s.jobs = slices.Delete(s.jobs, 0, 1)
	s.retire(j)
	return true
}

func (s *schedule) deliverAll(j *job) error {
	if j.refusal != nil {
		return j.refusal
	}
	b := j.tree.block
	err := s.sink.checkAssumptions(b.Sequence + 1)
	if err != nil {
		return err
	}
	if j.outcome.err == nil || j.outcome.size > 0 {
		err = s.sink.deliver(j)
	}
	s.sink.count(&j.outcome)
	s.sink.stats.Bytes = b.Start.Offset + int64(len(b.Raw))
	switch {
	case err != nil:
		return err
	case j.outcome.err != nil:
		return j.outcome.err
	}
	return s.documentError(b.Err)
}

func (s *schedule) documentError(e *xmlscan.Error) error {
	if e == nil {
		return nil
	}
	return &fault.DocumentError{File: s.in.Name, Line: e.Line, Column: e.Column, Reason: e.Reason, Cause: e.Cause}
}
