package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// stopGrace is how long interrupted work gets to clean up. It needs
// milliseconds, unless it is stuck on a pipe, and then it never ends.
const stopGrace = 500 * time.Millisecond

// watchSignals returns a context that SIGINT, SIGTERM or SIGHUP ends, with an
// *exitError as the cause. A second signal ends the process at once.
func watchSignals() context.Context {
	// A closed pipe then fails the write, so that unfinished files are removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		// The statuses are the shell's: 128 plus the signal's number.
		cause := &exitError{130, errors.New("interrupted")}
		switch <-signals {
		case syscall.SIGTERM:
			cause = &exitError{143, errors.New("terminated")}
		case syscall.SIGHUP:
			cause = &exitError{129, errors.New("hung up")}
		}
		signal.Stop(signals)
		cancel(cause)
	}()
	return ctx
}

// interruptible runs work, but does not wait for it long after ctx has ended:
// no context wakes a read or write of a pipe.
func interruptible(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(stopGrace):
		return ctx.Err()
	}
}
