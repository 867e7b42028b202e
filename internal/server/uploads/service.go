// Package uploads is the upload service: it takes files over HTTP, converts them in turn and keeps the results.
//
// The history is the record of what has happened. An upload is on the disk before its job is in the history,
// and results are there before the job is marked done. So after a crash, files without a job are removed,
// and a job that has not ended runs again from its start.
package uploads

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/xmlrows/xmlrows/internal/sys/filelock"
	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

// Config says where a service keeps its data, and what it accepts.
type Config struct {
	Data    string
	Catalog *mapper.Catalog
	// Database, if set, takes the rows in place of files.
	Database *database.Sink
	Limits   Limits
	Keep     time.Duration // how long a job stays after it has ended

	Cores     int   // for all jobs together; 0 means all
	MaxMemory int64 // as in mapper.Job

	// Log is for the operator, and may name the server's paths.
	Log *log.Logger
}

// Limits bound what users can make the service store. All must be above zero.
type Limits struct {
	Upload   int64 `json:"upload"`   // bytes of one file
	Unpacked int64 `json:"unpacked"` // bytes that it may unpack to
	Queue    int   `json:"queue"`    // jobs that are being uploaded, waiting or running
	MinFree  int64 `json:"-"`        // bytes to leave free on the disk
}

// jobsAtOnce is how many jobs hold memory at once. The budget keeps one of the places for a small job.
const jobsAtOnce = 3

// Service is an open data folder, and the jobs that are at work in it.
type Service struct {
	config  Config
	folder  folder
	lock    *filelock.Lock
	history *history
	budget  *mapper.Budget
	maps    []mapInfo

	ctx     context.Context // ends at Close
	stop    context.CancelFunc
	workers sync.WaitGroup

	mutex    sync.Mutex
	tasks    map[string]*task // by the id of each job that has not ended
	arriving int              // places in the queue that are held for jobs without a task yet
	promised int64            // bytes that uploads have announced and not yet written
}

// Open takes the data folder, which it makes if need be, and goes on with the jobs that had not ended.
func Open(c Config) (_ *Service, err error) {
	c.Catalog = c.Catalog.Confined()
	s := &Service{config: c, folder: folder(c.Data), tasks: map[string]*task{}}
	s.budget = mapper.NewBudget(c.Cores, jobsAtOnce*mapper.DefaultMaxMemory)
	if s.maps, err = describeMaps(c.Catalog); err != nil {
		return nil, err
	}
	if err := s.folder.create(); err != nil {
		return nil, err
	}
	if s.lock, err = filelock.Try(s.folder.lock()); errors.Is(err, filelock.ErrHeld) {
		return nil, fmt.Errorf("another server is using %s", c.Data)
	} else if err != nil {
		return nil, err
	}
	if s.history, err = openHistory(s.folder.history()); err != nil {
		s.lock.Release()
		return nil, fmt.Errorf("%s: %w", s.folder.history(), err)
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	if err := s.resume(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.workers.Go(s.expireRegularly)
	return s, nil
}

// resume clears away what a crash has left, and starts the jobs that had not ended.
func (s *Service) resume() error {
	ids, err := s.folder.uploadIDs()
	if err != nil {
		return err
	}
	for _, id := range ids {
		j, err := s.history.find(s.ctx, id)
		if errors.Is(err, errNoJob) || err == nil && j.State == done {
			err = s.folder.removeUpload(id)
		}
		if err != nil {
			return err
		}
	}
	jobs, err := s.history.unfinished(s.ctx)
	if err != nil {
		return err
	}
	for _, j := range jobs {
		if j.State == running {
			if err := s.history.update(j.requeued(), running); err != nil {
				return err
			}
		}
		s.start(j.requeued())
	}
	return nil
}

// Close stops the jobs, which the next Open runs again.
func (s *Service) Close() error {
	s.mutex.Lock()
	s.stop()
	s.mutex.Unlock()
	s.workers.Wait()
	defer s.lock.Release()
	return s.history.close()
}

func (s *Service) expireRegularly() {
	ticks := time.Tick(min(max(s.config.Keep/2, 100*time.Millisecond), time.Minute))
	for {
		if err := s.expire(); err != nil && s.ctx.Err() == nil {
			s.config.Log.Printf("cannot remove old jobs: %v", err)
		}
		select {
		case <-ticks:
		case <-s.ctx.Done():
			return
		}
	}
}

// expire removes old jobs, and those whose deletion was cut short.
func (s *Service) expire() error {
	for {
		ids, err := s.history.markExpired(s.ctx, time.Now().Add(-s.config.Keep))
		if err != nil || len(ids) == 0 {
			return err
		}
		if err := s.erase(ids...); err != nil {
			return err
		}
	}
}

// erase removes jobs that are marked as deleted. Their files go first, so that none is ever forgotten.
func (s *Service) erase(ids ...string) error {
	for _, id := range ids {
		if err := errors.Join(s.folder.removeUpload(id), s.folder.removeResults(id)); err != nil {
			return err
		}
	}
	return s.history.forget(ids)
}
