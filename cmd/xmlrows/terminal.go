package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/xmlrows/xmlrows/internal/convert"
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

// printOutcome prints a run's warnings and its summary. Away from a terminal,
// the summary appears only if a record was rejected or a cell changed.
func printOutcome(cmd *cobra.Command, result *convert.Result, took time.Duration) {
	for _, warning := range result.Warnings() {
		cmd.PrintErrln("warning:", warning)
	}
	if isTerminal(cmd.ErrOrStderr()) || result.RejectedRecords+result.RejectedFiles+result.Guarded > 0 {
		cmd.PrintErrln(summary(result.Stats, took))
	}
}

func summary(s convert.Stats, took time.Duration) string {
	parts := []string{fmt.Sprintf("%s from %s (%s) in %.2f s",
		counted(s.Rows, "row"), counted(s.Documents, "file"), humanize.Bytes(uint64(s.Bytes)), took.Seconds())}
	if s.RejectedRecords > 0 {
		parts = append(parts, counted(s.RejectedRecords, "record")+" rejected")
	}
	if s.RejectedFiles > 0 {
		parts = append(parts, counted(s.RejectedFiles, "file")+" rejected")
	}
	if s.Guarded > 0 {
		parts = append(parts, counted(s.Guarded, "cell")+" guarded with ' against running as a formula (--raw turns this off)")
	}
	return strings.Join(parts, "; ")
}

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(n) + " " + noun
}
