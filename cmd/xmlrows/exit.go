package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/mapper"
)

const (
	statusDone    = 0
	statusFailed  = 1 // bad input or I/O
	statusUsage   = 2 // bad usage or map
	statusRejects = 3
)

// An exitError ends the program with its status, and with a message unless err is nil.
type exitError struct {
	status int
	err    error
}

func (e *exitError) Error() string {
	if e.err == nil {
		return fmt.Sprintf("exit status %d", e.status)
	}
	return e.err.Error()
}

func (e *exitError) Unwrap() error { return e.err }

// asUsage marks an error, if there is one, as a fault in the command line or the map.
func asUsage(err error) error {
	if err == nil {
		return nil
	}
	return &exitError{statusUsage, err}
}

func usagef(format string, args ...any) error { return asUsage(fmt.Errorf(format, args...)) }

// markFailures gives every error that a command returns a status. Those left
// without one are cobra's, about the command line.
func markFailures(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		markFailures(sub)
	}
	if work := cmd.RunE; work != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if err := work(cmd, args); err != nil {
				return classify(cmd.Context(), err)
			}
			return nil
		}
	}
}

func classify(ctx context.Context, err error) *exitError {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit
	}
	// Ctrl-C also ends whatever feeds us, which must not pass for a cut-off file.
	if signalled, ok := errors.AsType[*exitError](context.Cause(ctx)); ok {
		return signalled
	}
	if _, ok := errors.AsType[*mapper.MapError](err); ok {
		return &exitError{statusUsage, err}
	}
	if _, ok := errors.AsType[*mapper.XSDError](err); ok {
		return &exitError{statusUsage, err}
	}
	if _, ok := errors.AsType[*mapper.OverwriteError](err); ok {
		return &exitError{statusUsage, err}
	}
	// For a report, even a closed pipe is a failure, since the tables are not written then.
	if _, isReport := errors.AsType[*mapper.ReportError](err); !isReport && isClosedStdout(err) {
		return &exitError{status: statusDone}
	}
	return &exitError{statusFailed, err}
}

// isClosedStdout reports whether the reader of standard output has had enough, as head does.
func isClosedStdout(err error) bool {
	failure, ok := errors.AsType[*fs.PathError](err)
	if !ok || failure.Path != os.Stdout.Name() {
		return false
	}
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}

// report prints a command's error and returns the exit status.
func report(cmd *cobra.Command, err error) int {
	if err == nil {
		return statusDone
	}
	exit, ok := errors.AsType[*exitError](err)
	if !ok {
		cmd.PrintErrf("xmlrows: %s\nRun '%s --help' for usage.\n", display.Message(strings.TrimSpace(err.Error())), cmd.CommandPath())
		return statusUsage
	}
	if _, placed := errors.AsType[*mapper.MapError](exit.err); placed {
		cmd.PrintErrln(exit.err) // each problem starts its line, for editors to jump to
	} else if exit.err != nil {
		cmd.PrintErrln("xmlrows:", display.Message(inFlags.Error(exit.err))) // file names may hold anything
	}
	return exit.status
}
