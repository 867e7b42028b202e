package convert

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

const (
	// smallDocument is four of the engine's blocks. Below it, cores are better
	// spent on different documents than on parts of one.
	smallDocument = 1 << 20
	// A bundle is some hundred microseconds of work, against a few to hand it over.
	bundleBytes = 256 << 10
	bundleItems = 256
	// bundlesPerJob gives each converter one bundle to work on and one to go on with.
	bundlesPerJob = 2
)

// A bundle is consecutive small documents, read into memory, and their events.
type bundle struct {
	text   bytes.Buffer
	items  []bundleItem
	events spool.Buffer
	err    error // what stopped the items
	done   chan struct{}
}

// A bundleItem is a document at text[start:end] or, without one, an event to pass on.
type bundleItem struct {
	document   bool
	task       task
	kind       int
	start, end int
}

// A pool converts small documents on several converters and gives their events to
// a sink in order. Its methods belong to one goroutine, which also calls the sink.
type pool struct {
	ctx        context.Context
	cancel     context.CancelFunc
	job        *Job
	to         eventSink
	converters []*converter
	workers    sync.WaitGroup
	work       chan *bundle

	filling *bundle
	sent    []*bundle // oldest first
	err     error     // once set, no more events are given
}

func newPool(ctx context.Context, j *Job, to eventSink) *pool {
	p := &pool{job: j, to: to, work: make(chan *bundle, bundlesPerJob*j.Jobs), filling: newBundle()}
	p.ctx, p.cancel = context.WithCancel(ctx)
	return p
}

func newBundle() *bundle { return &bundle{done: make(chan struct{}, 1)} }

// offer takes a document if it turns out to be small. If not, it leaves t
// ready to be read from its start until the next offer or emit.
func (p *pool) offer(t *task) (taken bool, err error) {
	b := p.filling
	start := b.text.Len()
	size, readErr := b.text.ReadFrom(io.LimitReader(t.Reader, smallDocument+1))
	if readErr == nil && size <= smallDocument {
		small := *t
		small.Reader, small.Reread = nil, nil
		return true, p.add(bundleItem{document: true, task: small, start: start, end: b.text.Len()})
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
func (p *pool) emit(kind int, data []byte) error {
	text := &p.filling.text
	text.Write(data)
	return p.add(bundleItem{kind: kind, start: text.Len() - len(data), end: text.Len()})
}

func (p *pool) add(item bundleItem) error {
	b := p.filling
	b.items = append(b.items, item)
	if b.text.Len() < bundleBytes && len(b.items) < bundleItems {
		return nil
	}
	p.send()
	if len(p.sent) < cap(p.work) {
		p.filling = newBundle()
	} else {
		p.filling = p.collect()
	}
	return p.err
}

func (p *pool) send() {
	if len(p.converters) < p.job.Jobs {
		c := newConverter(p.job, 1)
		p.converters = append(p.converters, c)
		p.workers.Go(func() { p.serve(c) })
	}
	p.sent = append(p.sent, p.filling)
	p.work <- p.filling
}

// collect gives the events of the oldest bundle sent, and returns it empty.
func (p *pool) collect() *bundle {
	b := p.sent[0]
	<-b.done
	if p.err == nil {
		if p.err = b.events.Drain(p.to); p.err == nil {
			p.err = b.err
		}
	}
	p.sent = p.sent[1:]
	b.text.Reset()
	b.items, b.err = b.items[:0], nil
	return b
}

// drain gives the events of everything taken so far.
func (p *pool) drain() error {
	if p.err == nil && len(p.filling.items) > 0 {
		p.send()
		p.filling = newBundle()
	}
	for p.err == nil && len(p.sent) > 0 {
		p.filling = p.collect()
	}
	return p.err
}

// stop ends the workers and drops the events not yet given.
func (p *pool) stop() {
	p.cancel()
	if p.work != nil {
		close(p.work)
		p.workers.Wait()
		p.work = nil
	}
	for _, b := range p.sent {
		_ = b.events.Close() // an error is being reported already
	}
	p.sent = nil
}

func (p *pool) serve(c *converter) {
	var reader bytes.Reader
	for b := range p.work {
		to := b.events.Add
		for _, item := range b.items {
			data := b.text.Bytes()[item.start:item.end]
			if item.document {
				reader.Reset(data)
				item.task.Reader, item.task.Reread = &reader, &reader
				b.err = fault.Catch(func() error { return c.convert(p.ctx, item.task, nil, to) })
			} else {
				b.err = to(item.kind, data)
			}
			if b.err != nil {
				break
			}
		}
		b.done <- struct{}{}
	}
}
