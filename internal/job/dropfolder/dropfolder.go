// Package dropfolder takes the files that arrive in a folder, each exactly once,
// however many watchers there are and wherever one of them is killed.
//
// A file stays where it is while a job works on it (job.go). What the work makes
// waits in hidden folders beside its destination. One write of the job's journal
// then settles the outcome, and every later step can be repeated: the products
// get their names (publish.go), and the file is moved or deleted (dispose.go).
package dropfolder

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
)

const (
	// retryDelay keeps a full disk from filling the log as well.
	retryDelay = 30 * time.Second
	// secondLook is how soon a single pass looks again at what it has found.
	secondLook = 100 * time.Millisecond
)

// ErrLater marks an error of Work that is not the file's fault.
var ErrLater = errors.New("the file stays for another try")

// Watcher is a folder and what to do with its files.
type Watcher struct {
	Folder  string
	Output  string // "" if Work makes no output
	Rejects string // "" if it keeps no rejects
	Archive string // "" deletes the files
	Failed  string

	Wants  func(name string) bool
	MinAge time.Duration
	Poll   time.Duration
	Jobs   int // files at a time
	// Once takes only the files that are there at the start, and waits up to
	// Patience for them to come of age.
	Once     bool
	Patience time.Duration

	// Commits says that Work makes its output final by itself, as in a database, and goes by Task.ID to do so once.
	Commits bool

	Work    Work
	Log     *slog.Logger
	Wording fault.Wording // of the reasons that it logs and stores
}

// Work handles one file. Its error fails the file, unless it is ErrLater or comes
// from the system, as that of a full disk does. Then the file is tried again later.
type Work func(context.Context, Task) (Counts, error)

// Task is one file for Work.
type Task struct {
	File *os.File
	// Unchanged fails if the file has been written to since it was taken.
	Unchanged func() error
	// ID is the same for every try at this arrival of the file, if the watcher Commits, and for no other.
	ID string
	// Output and Rejects are paths to which Work adds an extension, or which it
	// makes a folder. What it writes there must be on the disk when it returns.
	Output, Rejects string
	// State is where Work may keep its progress. While that file exists, the
	// rejects too are kept from one try to the next.
	State string
}

// Counts are what Work did, with an error too.
type Counts struct {
	Rows     int64    `json:"rows"`
	Rejected int64    `json:"rejected"`
	Chunks   int64    `json:"chunks"`
	Guarded  int64    `json:"guarded"`
	Warnings []string `json:"warnings,omitempty"`
	// Unconverted says that the file, or a member of it, holds values and gave no row.
	Unconverted bool `json:"unconverted,omitempty"`
}

// Warn adds a warning, unless there are enough for one line of a log.
func (c *Counts) Warn(message string) {
	const enough = 10
	if len(c.Warnings) < enough {
		c.Warnings = append(c.Warnings, message)
	}
}

// Summary counts the files of a run that did not go through cleanly.
type Summary struct {
	Failed, WithRejects, Postponed int
}

// A sighting is what is known of a name in the folder.
type sighting struct {
	info      fs.FileInfo // nil for a job whose file is gone
	job       string
	since     time.Time // when it was first seen as it is
	notBefore time.Time
	busy      bool
	taken     bool // by a single pass
}

// Run watches until ctx ends, which is no error, or with Once until nothing is left to take.
func (w *Watcher) Run(ctx context.Context) (Summary, error) {
	for _, folder := range []string{w.Output, w.Rejects, w.Archive} {
		if err := makeFolder(folder); err != nil {
			return Summary{}, err
		}
	}
	r := &run{Watcher: w, seen: map[string]*sighting{}, slots: make(chan struct{}, w.Jobs)}
	err := r.watch(ctx)
	r.workers.Wait()
	return r.summary, err
}

type run struct {
	*Watcher
	started time.Time // the first look
	slots   chan struct{}
	workers sync.WaitGroup

	mutex   sync.Mutex
	seen    map[string]*sighting // by the name of the job
	summary Summary
}

func (r *run) watch(ctx context.Context) error {
	for first := true; ; first = false {
		pause := r.Poll
		ready, waiting, err := r.look(first)
		switch {
		case err != nil && (first || r.Once):
			return err
		case err != nil:
			r.Log.Error("folder", "folder", r.Folder, "reason", err.Error())
			pause = retryDelay
		case r.Once:
			pause = secondLook
		}
		for _, s := range ready {
			select {
			case r.slots <- struct{}{}:
				r.workers.Go(func() { r.take(ctx, s) })
			case <-ctx.Done():
				return nil
			}
		}
		if r.Once && !waiting {
			return nil
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil
		}
	}
}

// look returns what can be taken now, oldest first, and whether a single pass has more to wait for.
func (r *run) look(first bool) (ready []*sighting, waiting bool, err error) {
	present, err := r.list()
	if err != nil {
		return nil, false, err
	}
	now := time.Now()
	if first {
		r.started = now
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for job, s := range r.seen {
		if _, there := present[job]; !there && !s.busy {
			delete(r.seen, job)
		}
	}
	for job, info := range present {
		s := r.seen[job]
		if s == nil && r.Once && !first || s != nil && (s.busy || s.taken) {
			continue
		}
		if s == nil || (info != nil || s.info != nil) && !fingerprint.Unchanged(s.info, info) {
			s = &sighting{info: info, job: job, since: now}
			r.seen[job] = s
		}
		if due := r.due(s); !due.After(now) {
			s.busy, s.taken, ready = true, r.Once, append(ready, s)
		} else if due.Before(r.started.Add(r.Patience + 2*secondLook)) {
			waiting = true
		}
	}
	slices.SortFunc(ready, oldestFirst)
	return ready, waiting, nil
}

// due returns when a file that stays as it is may be taken.
func (r *run) due(s *sighting) time.Time {
	due := s.since
	if s.info != nil && r.MinAge > 0 {
		// A copy may carry an old time while it grows, so one look never tells.
		// A time in the future comes from another clock, and counts as now.
		age := min(max(s.since.Sub(s.info.ModTime()), 0), r.MinAge)
		due = due.Add(max(r.MinAge-age, secondLook/2))
	}
	if s.notBefore.After(due) {
		return s.notBefore
	}
	return due
}

func oldestFirst(a, b *sighting) int {
	switch {
	case a.info != nil && b.info != nil:
		return cmp.Or(a.info.ModTime().Compare(b.info.ModTime()), strings.Compare(a.info.Name(), b.info.Name()))
	case a.info != nil:
		return 1
	case b.info != nil:
		return -1
	}
	return 0
}

// list returns the wanted files by the names of their jobs, and nil for each job that has no file.
func (r *run) list() (map[string]fs.FileInfo, error) {
	entries, err := os.ReadDir(r.Folder)
	if err != nil {
		return nil, err
	}
	present := map[string]fs.FileInfo{}
	for _, entry := range entries {
		if entry.IsDir() && isJobName(entry.Name()) {
			present[entry.Name()] = nil
		}
	}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || !entry.Type().IsRegular() {
			continue
		}
		if !r.Wants(name) {
			delete(present, jobName(name)) // another watcher's
			continue
		}
		// Not entry.Info, which on Windows lags behind a file that is being written.
		if info, err := os.Lstat(filepath.Join(r.Folder, name)); err == nil {
			present[jobName(name)] = info
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return present, nil
}

func (r *run) take(ctx context.Context, s *sighting) {
	defer func() { <-r.slots }()
	j := &job{Watcher: r.Watcher, folder: filepath.Join(r.Folder, s.job), seen: s.info, started: time.Now()}
	err := fault.Catch(func() error { return j.run(ctx) })

	r.mutex.Lock()
	defer r.mutex.Unlock()
	s.busy = false
	if j.logged && j.Outcome.Reason != "" {
		r.summary.Failed++
	} else if j.logged && j.Outcome.Rejected > 0 {
		r.summary.WithRejects++
	}
	if err != nil && ctx.Err() == nil {
		r.summary.Postponed++
		s.notBefore = time.Now().Add(retryDelay)
		r.Log.Error("file", "file", j.path(), "status", "postponed", "reason", r.Wording.Error(err))
	}
}
