package mapper

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/xmlrows/xmlrows/internal/job/convert"
)

// queue starts jobs on a budget, each of which runs until it is told to end.
type queue struct {
	ctx     context.Context
	budget  *Budget
	started chan runningJob
}

type runningJob struct {
	size  int64
	cores int
	end   func()
}

func (q queue) add(size int64) {
	go func() {
		var job convert.Job
		if end, err := q.budget.admit(q.ctx, &job, size); err == nil {
			q.started <- runningJob{size, job.Jobs, end}
		}
	}()
	synctest.Wait()
}

func withQueue(t *testing.T, cores int, memory int64, test func(*testing.T, queue)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, queue{t.Context(), NewBudget(cores, memory), make(chan runningJob, 100)})
	})
}

func TestASmallJobDoesNotWaitBehindLargeOnes(t *testing.T) {
	withQueue(t, 2, 256<<20, func(t *testing.T, q queue) {
		for range 12 {
			q.add(1 << 30)
		}
		q.add(100 << 20)
		q.add(1 << 10)
		if len(q.started) != 2 {
			t.Fatalf("%d jobs run at once", len(q.started))
		}
		large, small := <-q.started, <-q.started
		if large.cores != 2 || small.size != 1<<10 {
			t.Errorf("started %+v and %+v", large, small)
		}
		small.end()
		large.end()
		if next := <-q.started; next.size != 100<<20 {
			t.Errorf("then started %+v", next)
		}
	})
}

func TestALargeJobIsNotOvertakenForEver(t *testing.T) {
	withQueue(t, 1, 0, func(t *testing.T, q queue) {
		q.add(50 << 20)
		q.add(1 << 30)
		time.Sleep(time.Minute)
		q.add(50 << 20)
		(<-q.started).end()
		if next := <-q.started; next.size != 1<<30 {
			t.Errorf("started %+v", next)
		}
	})
}

func TestWaitingJobsDivideTheCores(t *testing.T) {
	withQueue(t, 4, 0, func(t *testing.T, q queue) {
		for range 3 {
			q.add(1 << 30)
		}
		first := <-q.started
		first.end()
		got := []int{first.cores, (<-q.started).cores, (<-q.started).cores}
		if !slices.Equal(got, []int{4, 2, 2}) {
			t.Errorf("got the cores %v", got)
		}
	})
}

func TestAJobThatStopsWaitingTakesNothing(t *testing.T) {
	withQueue(t, 1, 256<<20, func(t *testing.T, q queue) {
		q.add(1 << 30)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := q.budget.admit(ctx, &convert.Job{}, 1<<30); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		if _, err := q.budget.admit(t.Context(), &convert.Job{MaxMemory: 200 << 20}, 0); err == nil {
			t.Error("a job that can never fit was admitted")
		}
		(<-q.started).end()
		q.add(1 << 30)
		if len(q.started) != 1 {
			t.Error("the next job waits")
		}
	})
}
