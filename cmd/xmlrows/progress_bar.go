package main

import (
	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
)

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
