package main

import (
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/xmlrows/xmlrows/internal/input"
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

// progress draws a bar from its own goroutine, so that reading only adds to a counter.
type progress struct {
	read     atomic.Int64
	stopping chan struct{}
	stopped  chan struct{}
}

// showProgress draws a bar, on a terminal, for what is read with the options until stop is called.
func showProgress(cmd *cobra.Command, o *input.Options, files []input.File, quiet bool) (stop func()) {
	if quiet || !isTerminal(cmd.ErrOrStderr()) {
		return func() {}
	}
	bar := startProgress(cmd.ErrOrStderr(), files)
	o.Progress = bar.add
	return bar.stop
}

func startProgress(w io.Writer, files []input.File) *progress {
	var total int64
	for _, file := range files {
		if file.Size < 0 {
			total = -1 // the bar becomes a spinner
			break
		}
		total += file.Size
	}
	p := &progress{stopping: make(chan struct{}), stopped: make(chan struct{})}
	go p.draw(w, total)
	return p
}

func (p *progress) add(n int64) { p.read.Add(n) }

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
