package uploads

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

const (
	// retryPause is the wait before another try at a database or a history that cannot be written.
	retryPause = 5 * time.Second
	// diskInterval is how often a running job looks at the free space. It writes some hundred MB meanwhile, at most.
	diskInterval = 100 * time.Millisecond
	// usualRatio is about how far XML compresses.
	usualRatio = 10
)

var errCancelled = errors.New("cancelled")

// A task is a job that has not ended. Only its goroutine changes that job in the history.
type task struct {
	cancel context.CancelCauseFunc
	ended  chan struct{}

	mutex    sync.Mutex
	progress progress
	began    time.Time // of the phase
}

type progress struct {
	Phase       string   `json:"phase"` // detecting or converting
	Read        int64    `json:"read"`
	Total       int64    `json:"total"`
	SecondsLeft *float64 `json:"seconds_left,omitempty"` // of the phase
}

// meter returns the function that takes the progress of a phase.
func (t *task) meter(phase string) func(mapper.Progress) {
	return func(p mapper.Progress) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if p.Read == 0 {
			t.began = time.Now()
		}
		t.progress = progress{Phase: phase, Read: p.Read, Total: p.Total}
	}
}

// progressOf returns nil for a job that is not reading.
func (s *Service) progressOf(j job) *progress {
	t := s.taskOf(j.ID)
	if t == nil || j.State != running {
		return nil
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	p := t.progress
	if p.Phase == "" {
		return nil
	}
	if spent := time.Since(t.began).Seconds(); p.Read > 0 && spent > 0.5 { // before that, the speed is a guess
		p.SecondsLeft = new(spent * float64(p.Total-p.Read) / float64(p.Read))
	}
	return &p
}

func (s *Service) taskOf(id string) *task {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.tasks[id]
}

// start sees a queued job through to its end.
func (s *Service) start(j job) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancelCause(s.ctx)
	t := &task{cancel: cancel, ended: make(chan struct{})}
	s.tasks[j.ID] = t
	s.workers.Go(func() {
		defer close(t.ended)
		defer cancel(nil)
		s.work(ctx, t, j)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.tasks[j.ID] == t { // a retry may have taken its place
			delete(s.tasks, j.ID)
		}
	})
}

// halt cancels a job if it has not ended, and waits until its end is in the history.
func (s *Service) halt(ctx context.Context, id string) error {
	t := s.taskOf(id)
	if t == nil {
		return nil
	}
	t.cancel(errCancelled)
	select {
	case <-t.ended:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Service) work(ctx context.Context, t *task, j job) {
	err := s.attempt(ctx, t, &j)
	for isOutage(err) && ctx.Err() == nil {
		if j.State == running {
			waiting := j.requeued()
			waiting.Error = "the database is not available; the job will be tried again"
			s.config.Log.Printf("job %s waits: %v", j.ID, err)
			s.record(&j, waiting)
		}
		pause(ctx)
		err = s.attempt(ctx, t, &j)
	}
	end := j
	switch cause := context.Cause(ctx); {
	case err == nil: // even if it was cancelled too late to stop it
		end.State = done
	case errors.Is(cause, errCancelled):
		end.State, end.outcome = cancelled, outcome{}
	case s.ctx.Err() != nil:
		return
	case cause != nil:
		end.State, end.outcome = failed, outcome{Error: s.explain(j.ID, cause)}
	default:
		end.State, end.outcome = failed, outcome{Error: s.explain(j.ID, err)}
	}
	if end.State != done {
		s.logFailure(s.folder.removeResults(j.ID))
	}
	end.Finished = now()
	if s.record(&j, end) && end.State == done {
		s.logFailure(s.folder.removeUpload(j.ID))
	}
}

func isOutage(err error) bool {
	failure, ok := errors.AsType[*database.Error](err)
	return ok && failure.Cause == database.Unavailable
}

func pause(ctx context.Context) {
	select {
	case <-time.After(retryPause):
	case <-ctx.Done():
	}
}

// record moves a job on to its next state. It keeps trying until the service closes, and reports whether it could.
func (s *Service) record(j *job, next job) bool {
	for {
		err := s.history.update(next, j.State)
		if err == nil {
			*j = next
			return true
		}
		s.config.Log.Printf("job %s: cannot write to the history: %v", j.ID, err)
		if pause(s.ctx); s.ctx.Err() != nil {
			return false
		}
	}
}

// attempt waits for the job's turn, which covers loading or finding its map too, and converts it.
func (s *Service) attempt(ctx context.Context, t *task, j *job) error {
	cores, leave, err := s.budget.Wait(ctx, s.expectedSize(*j))
	if err != nil {
		return err
	}
	defer leave()
	started := j.requeued()
	started.State, started.Started = running, now()
	if !s.record(j, started) {
		return s.ctx.Err()
	}
	stop := s.watchDisk(t)
	defer stop()
	return fault.Catch(func() (err error) {
		j.outcome, err = (&conversion{service: s, job: *j, task: t, cores: cores}).run(ctx)
		return err
	})
}

// expectedSize guesses the bytes of XML, so that a compressed file does not take the place that is kept for small ones.
func (s *Service) expectedSize(j job) int64 {
	file, err := os.Open(s.folder.upload(j.ID, uploadName))
	if err != nil {
		return j.Size // converting reports it
	}
	defer file.Close() //nolint:errcheck // only read
	head, _ := io.ReadAll(io.LimitReader(file, 512))
	if strings.HasPrefix(http.DetectContentType(head), "text/") {
		return j.Size
	}
	return j.Size * usualRatio
}

// watchDisk fails a running job before its tables fill the disk.
func (s *Service) watchDisk(t *task) (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for ticks := time.Tick(diskInterval); ; {
			select {
			case <-stopped:
				return
			case <-ticks:
				if err := s.checkDisk(0); err != nil {
					t.cancel(err)
				}
			}
		}
	}()
	return func() { close(stopped) }
}
