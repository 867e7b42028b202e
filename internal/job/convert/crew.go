package convert

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

const (
	// smallDocument is four of the engine's blocks. Below it, cores are better
	// spent on different documents than on parts of one.
	smallDocument = 1 << 20
	// A bundle is some hundred microseconds of work, against a few to hand it over.
	bundleBytes = 256 << 10
	bundleSteps = 256
	// bundlesPerJob gives each lane one bundle to work on and one to go on with.
	bundlesPerJob = 2
)

// A bundle is consecutive small documents, read into memory, and their events.
type bundle struct {
	text   bytes.Buffer
	steps  []step
	events spool.Buffer
	err    error // what stopped the steps
	done   chan struct{}
}

// A step is a document at text[start:end] or, without one, an event to pass on.
type step struct {
	document   bool
	task       task
	kind       int
	start, end int
}

// A crew converts small documents on several lanes and gives their events to
// a sink in order. Its methods belong to one goroutine, which also calls the sink.
type crew struct {
	ctx     context.Context
	cancel  context.CancelFunc
	job     *Job
	to      sink
	lanes   []*lane
	workers sync.WaitGroup
	work    chan *bundle

	filling *bundle
	sent    []*bundle // oldest first
	err     error     // once set, no more events are given
}

func newCrew(ctx context.Context, j *Job, to sink) *crew {
	c := &crew{job: j, to: to, work: make(chan *bundle, bundlesPerJob*j.Jobs), filling: newBundle()}
	c.ctx, c.cancel = context.WithCancel(ctx)
	return c
}

func newBundle() *bundle { return &bundle{done: make(chan struct{}, 1)} }

// offer takes a document if it turns out to be small. If not, it leaves t
// ready to be read from its start until the next offer or emit.
func (c *crew) offer(t *task) (taken bool, err error) {
	b := c.filling
	start := b.text.Len()
	size, readErr := b.text.ReadFrom(io.LimitReader(t.Reader, smallDocument+1))
	if readErr == nil && size <= smallDocument {
		small := *t
		small.Reader, small.Reread = nil, nil
		return true, c.add(step{document: true, task: small, start: start, end: b.text.Len()})
	}
	if readErr != nil {
		t.Reader = failingReader{readErr} // so that the engine says where it happened
	}
	t.Reader = io.MultiReader(bytes.NewReader(b.text.Bytes()[start:]), t.Reader)
	b.text.Truncate(start)
	return false, nil
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

// emit puts an event after the documents taken so far.
func (c *crew) emit(kind int, data []byte) error {
	text := &c.filling.text
	text.Write(data)
	return c.add(step{kind: kind, start: text.Len() - len(data), end: text.Len()})
}

func (c *crew) add(s step) error {
	b := c.filling
	b.steps = append(b.steps, s)
	if b.text.Len() < bundleBytes && len(b.steps) < bundleSteps {
		return nil
	}
	c.send()
	if len(c.sent) < cap(c.work) {
		c.filling = newBundle()
	} else {
		c.filling = c.collect()
	}
	return c.err
}

func (c *crew) send() {
	if len(c.lanes) < c.job.Jobs {
		l := newLane(c.job, 1)
		c.lanes = append(c.lanes, l)
		c.workers.Go(func() { c.serve(l) })
	}
	c.sent = append(c.sent, c.filling)
	c.work <- c.filling
}

// collect gives the events of the oldest bundle sent, and returns it empty.
func (c *crew) collect() *bundle {
	b := c.sent[0]
	<-b.done
	if c.err == nil {
		if c.err = b.events.Drain(c.to); c.err == nil {
			c.err = b.err
		}
	}
	c.sent = c.sent[1:]
	b.text.Reset()
	b.steps, b.err = b.steps[:0], nil
	return b
}

// drain gives the events of everything taken so far.
func (c *crew) drain() error {
	if c.err == nil && len(c.filling.steps) > 0 {
		c.send()
		c.filling = newBundle()
	}
	for c.err == nil && len(c.sent) > 0 {
		c.filling = c.collect()
	}
	return c.err
}

// stop ends the workers and drops the events not yet given.
func (c *crew) stop() {
	c.cancel()
	if c.work != nil {
		close(c.work)
		c.workers.Wait()
		c.work = nil
	}
	for _, b := range c.sent {
		_ = b.events.Close() // an error is being reported already
	}
	c.sent = nil
}

func (c *crew) serve(l *lane) {
	var reader bytes.Reader
	for b := range c.work {
		to := b.events.Add
		for _, s := range b.steps {
			data := b.text.Bytes()[s.start:s.end]
			if s.document {
				reader.Reset(data)
				s.task.Reader, s.task.Reread = &reader, &reader
				b.err = l.convert(c.ctx, s.task, nil, to)
			} else {
				b.err = to(s.kind, data)
			}
			if b.err != nil {
				break
			}
		}
		b.done <- struct{}{}
	}
}
