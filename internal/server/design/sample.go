package design

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/input/csvinput"
	"github.com/xmlrows/xmlrows/internal/server/design/edit"
	"github.com/xmlrows/xmlrows/mapper"
)

var errNoFile = errors.New("open an XML file first")

// A sample is the open files, and what is known of them so far.
type sample struct {
	files  []input.File
	paths  []string // as they were named
	upload string   // where the one file is kept, if it came from the page; paths then has only its name
	read   mapper.ReadOptions
	size   int64

	short, long func() *head
	detected    func() string

	stop     context.CancelFunc
	stopped  chan struct{}
	progress atomic.Int64
	survey   atomic.Pointer[survey]
}

// A survey is the outline at one time.
type survey struct {
	outline  *mapper.Outline // nil until something has been read
	tree     func() *edit.Tree
	version  int64
	isDone   bool
	fault    error
	outdated chan struct{}
}

// versions start from the clock, so that they also grow across a restart.
var versions atomic.Int64

func inputOptions(o mapper.ReadOptions) input.Options {
	return input.Options{
		Encoding: o.Encoding, Member: o.Member, StrictXML: o.StrictXML, Salvage: o.Salvage,
		CSV: csvinput.Options{Delimiter: o.Delimiter, HeaderLine: o.HeaderLine},
	}
}

func namedFiles(paths []string, o mapper.ReadOptions) (*sample, error) {
	s := &sample{paths: paths, read: o}
	if len(paths) == 0 {
		return s, nil
	}
	var err error
	if s.files, err = input.Expand(paths, inputOptions(o)); err != nil {
		return nil, err
	}
	for _, file := range s.files {
		if file.Size < 0 || file.Path == "-" {
			return nil, fmt.Errorf("%s is a stream, and the designer reads its input many times; save it as a file",
				file.Path)
		}
		s.size += file.Size
	}
	return s, nil
}

// withInputs opens the files afresh for one reading.
func (s *sample) withInputs(use func(*mapper.Inputs) error) error {
	inputs := make([]mapper.Input, len(s.paths))
	for i, path := range s.paths {
		inputs[i].Path = path
	}
	if s.upload != "" {
		file, err := os.Open(s.upload)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // only read
		inputs[0].Reader = file
	}
	in, err := mapper.Open(s.read, inputs...)
	if err != nil {
		return err
	}
	defer in.Close()
	return use(in)
}

// open puts files in the place of the open ones.
func (s *Server) open(next *sample) {
	ctx, stop := context.WithCancel(s.ctx)
	next.stop, next.stopped = stop, make(chan struct{})
	next.short = sync.OnceValue(func() *head { return next.readHead(ctx, shortHead) })
	next.long = sync.OnceValue(func() *head { return next.readHead(ctx, longHead) })
	next.detected = sync.OnceValue(func() string { return next.detect(ctx, s.config.Catalog) })
	versions.CompareAndSwap(0, time.Now().UnixMilli())

	s.mutex.Lock()
	old := s.sample
	s.sample = next
	next.publish(nil, len(next.files) == 0, nil)
	s.mutex.Unlock()
	go next.inspect(ctx)
	if old != nil {
		old.discard()
		old.publish(nil, true, nil) // wakes the pages that wait for its next outline
	}
}

func (s *Server) current() *sample {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.sample
}

func (s *sample) discard() {
	if s == nil {
		return
	}
	s.stop()
	<-s.stopped
	if s.upload != "" {
		_ = os.Remove(s.upload) // a run may have it open; it goes with the scratch folder
	}
}

func (s *sample) inspect(ctx context.Context) {
	defer close(s.stopped)
	if len(s.files) == 0 {
		return
	}
	// The head is unpacked first, and once for both the outline and the rows.
	var first, found *mapper.Outline
	if h := s.short(); !h.isWhole {
		first = h.outline(ctx)
		s.publish(first, false, nil)
	}
	err := s.withInputs(func(in *mapper.Inputs) (err error) {
		found, err = mapper.Inspect(ctx, in, mapper.InspectOptions{
			Partial: func(o *mapper.Outline) {
				if first == nil || o.Bytes > first.Bytes {
					s.publish(o, false, nil)
				}
			},
			Progress: func(p mapper.Progress) { s.progress.Store(p.Read) },
		})
		return err
	})
	if ctx.Err() == nil {
		s.publish(found, true, err)
	}
}

func (s *sample) publish(o *mapper.Outline, isDone bool, fault error) {
	next := &survey{outline: o, version: versions.Add(1), isDone: isDone, fault: fault, outdated: make(chan struct{})}
	next.tree = sync.OnceValue(func() *edit.Tree {
		if o == nil {
			return edit.NewTree(nil)
		}
		return edit.NewTree(o.Paths)
	})
	if old := s.survey.Swap(next); old != nil {
		close(old.outdated)
	}
}

// surveyed waits for the first outline.
func (s *sample) surveyed(ctx context.Context) (*survey, error) {
	for {
		now := s.survey.Load()
		if now.isDone || now.outline != nil && len(now.outline.Paths) > 0 {
			return now, nil
		}
		select {
		case <-now.outdated:
		case <-s.stopped:
			return s.survey.Load(), nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
