package mapper

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/xmlrows/xmlrows/internal/job/convert"
)

const (
	// smallJob is the stored size up to which a job is over in about a tenth of a second, unless it is compressed.
	smallJob = 16 << 20
	// assumedSpeed, in bytes a second, turns a job's size into the time by which smaller ones may overtake it.
	assumedSpeed = 100 << 20
	// assumedSize is for a stream of unknown length.
	assumedSize = 1 << 30
)

// Budget shares cores and memory among jobs. Any number of goroutines may use it at once.
//
// A job waits until a core and its MaxMemory are free. Room for one small job, of up to
// 16 MiB as stored, is kept beyond what large ones can take. Otherwise smaller jobs go
// first, but overtake a larger one only for about as long as that would take to run.
type Budget struct {
	cores  int
	memory int64 // that large jobs may take
	share  int64 // a job's default MaxMemory, and what is kept for a small one

	mutex      sync.Mutex
	usedCores  int
	usedMemory int64
	keptIsUsed bool
	waiting    []*ticket // by due
}

// A ticket is one job's claim on a budget.
type ticket struct {
	cores    int // wanted, and then given
	memory   int64
	isSmall  bool
	due      time.Time
	usesKept bool
	admitted chan struct{}
}

// NewBudget returns a budget of so many cores, or all for 0, and so many bytes of
// held XML, or any amount for 0. A job's MaxMemory then defaults to at most half of memory.
func NewBudget(cores int, memory int64) *Budget {
	if cores <= 0 {
		cores = runtime.GOMAXPROCS(0)
	}
	if memory <= 0 {
		memory = math.MaxInt64
	}
	memory = max(memory, 2)
	share := min(memory/2, DefaultMaxMemory)
	return &Budget{cores: cores, memory: memory - share, share: share}
}

// Wait takes a turn for work that has more steps than [Job.Run], such as choosing a map first. The size is
// that of its inputs, or -1. The work should keep to the cores given, set no Budget itself, and end by calling done.
func (b *Budget) Wait(ctx context.Context, size int64) (cores int, done func(), err error) {
	var job convert.Job
	done, err = b.admit(ctx, &job, size)
	return job.Jobs, done, err
}

// admit waits for a job's turn, and sets its cores and memory. A nil budget admits at once.
func (b *Budget) admit(ctx context.Context, job *convert.Job, size int64) (release func(), err error) {
	if b == nil {
		return func() {}, nil
	}
	t := b.newTicket(job, size)
	if t.memory > b.memory {
		return nil, fmt.Errorf("mapper: a MaxMemory of %d is more than the %d that the Budget has for one job",
			t.memory, b.memory)
	}
	b.join(t)
	select {
	case <-t.admitted:
	case <-ctx.Done():
		b.leave(t)
		return nil, ctx.Err()
	}
	job.Jobs, job.MaxMemory = t.cores, t.memory
	return func() { b.leave(t) }, nil
}

func (b *Budget) newTicket(job *convert.Job, size int64) *ticket {
	if size < 0 {
		size = assumedSize
	}
	t := &ticket{
		cores:    cmp.Or(job.Jobs, b.cores),
		memory:   cmp.Or(job.MaxMemory, b.share),
		isSmall:  size <= smallJob,
		due:      time.Now().Add(time.Duration(float64(size) / assumedSpeed * float64(time.Second))),
		admitted: make(chan struct{}),
	}
	if t.isSmall {
		t.cores = 1
	}
	return t
}

func (b *Budget) join(t *ticket) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.waiting = append(b.waiting, t)
	slices.SortStableFunc(b.waiting, func(x, y *ticket) int { return x.due.Compare(y.due) })
	b.dispatch()
}

// leave is for a job that has ended or has given up waiting.
func (b *Budget) leave(t *ticket) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch at := slices.Index(b.waiting, t); {
	case at >= 0:
		b.waiting = slices.Delete(b.waiting, at, at+1)
	case t.usesKept:
		b.keptIsUsed = false
	default:
		b.usedCores -= t.cores
		b.usedMemory -= t.memory
	}
	b.dispatch()
}

// dispatch admits the jobs that have room.
func (b *Budget) dispatch() {
	fitsKept := func(t *ticket) bool { return t.isSmall && t.memory <= b.share }
	if at := slices.IndexFunc(b.waiting, fitsKept); at >= 0 && !b.keptIsUsed {
		b.keptIsUsed = true
		b.waiting[at].usesKept = true
		b.start(at)
	}
	for len(b.waiting) > 0 {
		t := b.waiting[0]
		freeCores := b.cores - b.usedCores
		// The free cores are divided among the waiting jobs that the free memory could hold.
		sharers := int(min((b.memory-b.usedMemory)/t.memory, int64(len(b.waiting))))
		if freeCores == 0 || sharers == 0 {
			return
		}
		t.cores = min(t.cores, max(freeCores/sharers, 1))
		b.usedCores += t.cores
		b.usedMemory += t.memory
		b.start(0)
	}
}

func (b *Budget) start(at int) {
	close(b.waiting[at].admitted)
	b.waiting = slices.Delete(b.waiting, at, at+1)
}
