package main

import (
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/xmlrows/xmlrows/mapper"
)

const (
	// progressDelay spares short runs a bar that would only flash.
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress draws a bar from its own goroutine, so that reading only sets a counter.
type progress struct {
	read     atomic.Int64
	stopping chan struct{}
	stopped  chan struct{}
}

// progressBar returns a function that draws a bar until stop is called. It is nil away from a terminal.
func progressBar(cmd *cobra.Command, quiet bool) (report func(mapper.Progress), stop func()) {
	if quiet || !isTerminal(cmd.ErrOrStderr()) {
		return nil, func() {}
	}
	p := &progress{stopping: make(chan struct{}), stopped: make(chan struct{})}
	started := false
	report = func(now mapper.Progress) {
		p.read.Store(now.Read)
		if !started {
			started = true
			go p.draw(cmd.ErrOrStderr(), now.Total)
		}
	}
	return report, func() {
		if started {
			p.stop()
		}
	}
}

// draw ignores the bar's errors: a bar that cannot be drawn harms no row.
func (p *progress) draw(w io.Writer, total int64) {
	defer close(p.stopped)
	bar := progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(&lateWriter{w, time.Now().Add(progressDelay)}), // it measures speed from the start
		progressbar.OptionShowBytes(true), progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(24), progressbar.OptionSetSpinnerChangeInterval(0))
	for {
		_ = bar.Set64(p.read.Load())
		select {
		case <-p.stopping:
			_ = bar.Clear()
			return
		case <-time.After(progressInterval):
		}
	}
}

// A lateWriter drops what is written before a certain time.
type lateWriter struct {
	io.Writer
	from time.Time
}

func (w *lateWriter) Write(p []byte) (int, error) {
	if time.Now().Before(w.from) {
		return len(p), nil
	}
	return w.Writer.Write(p)
}

// stop removes the bar.
func (p *progress) stop() {
	close(p.stopping)
	<-p.stopped
}
