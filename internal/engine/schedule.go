package engine

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/stitch"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/fault"
)

// task is one block on its way through the stages.
type task struct {
	tree  eval.Tree
	stage stage
	busy  bool
	owner *worker // the worker that read it, in whose processor cache it probably is
	size  int

	state      *walk.State        // at its start, once that is known
	checkpoint *stitch.Checkpoint // the stitcher at its start, for bookmarks
	horizon    int
	awaited    *atomic.Bool // what its last walk stopped for
	// errIfWaits is the error with which the run ends if this task has to wait.
	errIfWaits error
	refusal    error // the run ends here, without the block's rows
	outcome    walk.Outcome
	deliveries int // made by earlier walks
}

type stage uint8

const (
	unscanned stage = iota
	scanned
	stitched
	skimmed // the next task has its State
	walked
)

// schedule runs one document. Every goroutine, the caller's included, takes
// whichever task is ready; only the caller's delivers rows.
//
// Reading, stitching and skimming each go in order. Scanning and walking, which
// are nearly all of the work, go in any order.
type schedule struct {
	*Runner
	in       *Input
	stitcher *stitch.Stitcher
	delivery delivery

	ctx     context.Context
	cancel  context.CancelFunc
	helpers sync.WaitGroup

	mu        sync.Mutex
	wake      sync.Cond
	changes   atomic.Uint64
	tasks     []*task
	isCramped atomic.Bool // see crampedBytes
	// state is where the loops stand at the start of the first task that is not yet skimmed.
	state *walk.State

	reading, stitching bool
	readAll            bool
	idle               bool // a slow reader has nothing for now
	stitchedAll        bool
	inputErr           error // why the document ended early
	scouting           *scouting
	hasHelpers         bool
	hasWatcher         bool
	finished           bool
	err                error
}

func (s *schedule) run(ctx context.Context) error {
	s.wake.L = &s.mu
	s.ctx, s.cancel = context.WithCancel(ctx)
	defer s.stop() // also if a callback panics
	s.work(s.worker(0, s.in, s.delivery.Tables))
	switch {
	case errors.Is(s.err, errLimit):
		return nil
	case s.err != nil && ctx.Err() != nil:
		return ctx.Err()
	}
	return s.err
}

func (s *schedule) stop() {
	s.mu.Lock()
	s.finish(nil)
	s.mu.Unlock()
	s.helpers.Wait()
	for _, t := range s.tasks {
		s.retire(t)
	}
}

func (s *schedule) finish(err error) {
	if !s.finished {
		s.finished, s.err = true, err
		s.cancel()
		s.announce()
	}
}

// work is for the caller's goroutine, whose panics, such as a callback's, are the caller's.
func (s *schedule) work(w *worker) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.takeTasks(w)
}

// help is for the other goroutines. After a panic it keeps the lock until the
// run has failed, so that nobody takes up the task that was left half done.
func (s *schedule) help(w *worker) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finish(fault.Catch(func() error {
		s.takeTasks(w)
		return nil
	}))
}

func (s *schedule) takeTasks(w *worker) {
	for !s.finished {
		if err := s.ctx.Err(); err != nil {
			s.finish(err)
		} else if s.step(w) {
			s.announce()
		} else {
			s.await()
		}
	}
}

// announce says that there may be something new to do.
func (s *schedule) announce() {
	s.changes.Add(1)
	s.wake.Broadcast()
}

// briefWait is longer than a read from the page cache, and shorter than waking a core that has gone to sleep.
const briefWait = 100 * time.Microsecond

// await returns after the next announcement. When the input is a file, one goroutine spins briefly before it sleeps.
func (s *schedule) await() {
	seen := s.changes.Load()
	if s.in.Reread != nil && !s.hasWatcher {
		s.hasWatcher = true
		s.mu.Unlock()
		for start := time.Now(); s.changes.Load() == seen && time.Since(start) < briefWait; {
		}
		s.mu.Lock()
		s.hasWatcher = false
	}
	if s.changes.Load() == seen {
		s.wake.Wait()
	}
}

// unlocked marks a task busy and runs work without the lock.
func (s *schedule) unlocked(t *task, work func()) {
	t.busy = true
	s.announce()
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		t.busy = false
	}()
	work()
}

// step runs one stage of one task, and reports whether it found any. Stages that free memory or
// unblock other goroutines come first.
func (s *schedule) step(w *worker) bool {
	return s.commit(w) || s.stitch(w) || s.skim(w) || s.walkAny(w, true) || s.read(w) || s.walkAny(w, false) ||
		s.scout()
}

func (s *schedule) isCaller(w *worker) bool { return w == s.workers[0] }

func (s *schedule) newTask(w *worker) *task {
	t := &task{}
	if len(s.spare) > 0 { // prefer a task that this worker had before, whose buffers are in its cache
		at := max(0, slices.IndexFunc(s.spare, func(t *task) bool { return t.owner == w }))
		t = s.spare[at]
		s.spare = slices.Delete(s.spare, at, at+1)
	}
	t.owner, t.size = w, 2*s.options.BlockSize // until it is scanned
	return t
}

func (s *schedule) retire(t *task) {
	if s.isCramped.Load() && len(s.spare) >= crampedJobs {
		return
	}
	if t.tree.Block != nil {
		s.stream.Release(t.tree.Block)
	}
	clear(t.tree.Spans)
	clear(t.outcome.Assumed)
	*t = task{tree: eval.Tree{Spans: t.tree.Spans[:0]}, outcome: t.outcome, owner: t.owner}
	s.spare = append(s.spare, t)
}

// waitingBlocks is how many blocks' worth of memory may be held while the
// oldest one waits. Past that, the later ones are read twice.
const waitingBlocks = 32

// Once the frames hold crampedBytes and half their limit, only crampedJobs get blocks, at some 4 MB a job.
// That keeps the process within 128 MB of the limit on any number of cores.
const crampedBytes, crampedJobs = 32 << 20, 4

func (s *schedule) busyJobs() int {
	if s.isCramped.Load() {
		return min(s.options.Jobs, crampedJobs)
	}
	return s.options.Jobs
}

// hasRoom reports whether another block may be read.
func (s *schedule) hasRoom() bool {
	window, size := 2*s.busyJobs()+1, 0
	for _, t := range s.tasks {
		size += t.size
	}
	switch {
	case len(s.tasks) < 2:
		return true
	case s.tasks[0].isWaiting():
		return size < max(waitingBlocks, window)*s.options.BlockSize
	}
	return len(s.tasks) < window && size < max(waitingBlocks, 4*window)*s.options.BlockSize
}

func (t *task) isWaiting() bool {
	return !t.busy && t.awaited != nil && !t.awaited.Load() && t.errIfWaits == nil
}

// queue returns the tasks that new blocks join.
func (s *schedule) queue() *[]*task {
	if s.scouting != nil {
		return &s.scouting.tasks
	}
	return &s.tasks
}

func (s *schedule) drop(queue *[]*task, t *task) {
	*queue = slices.DeleteFunc(*queue, func(other *task) bool { return other == t })
	s.retire(t)
}

func (s *schedule) startHelpers() {
	if s.hasHelpers || s.finished {
		return
	}
	for n := 1; n < s.options.Jobs; n++ {
		w := s.worker(n, s.in, s.delivery.Tables)
		s.hasHelpers = true
		s.helpers.Go(func() { s.help(w) })
	}
}
