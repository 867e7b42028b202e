package main

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

// reportFlags ask for the files that tell what became of the records.
type reportFlags struct {
	rejects    string
	maxRejects count
	stats      string
}

func (f *reportFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.rejects, "rejects", "", "write bad records to `FILE` as JSON Lines, and go on")
	flags.Var(&f.maxRejects, "max-rejects", "fail if there are more than N rejects")
	flags.StringVar(&f.stats, "stats", "", "write each loop's counts to `FILE` as JSON")
}

func (f *reportFlags) validate() error {
	if f.maxRejects.given && f.rejects == "" {
		return usagef("--max-rejects needs --rejects FILE, so that no record is dropped without a trace")
	}
	return nil
}

func (f *reportFlags) paths() []string {
	return slices.DeleteFunc([]string{f.rejects, f.stats}, func(path string) bool { return path == "" })
}

// reports are the open files of reportFlags.
type reports struct {
	files   atomicfile.Group
	rejects *convert.RejectLog // or nil
	stats   io.Writer          // or nil
}

func (f *reportFlags) open(cmd *cobra.Command) (*reports, error) {
	r := &reports{}
	rejects, rejectsErr := r.create(cmd, f.rejects)
	stats, statsErr := r.create(cmd, f.stats)
	if err := errors.Join(rejectsErr, statsErr); err != nil {
		r.abort()
		return nil, err
	}
	r.stats = stats
	if rejects != nil {
		limit := int64(-1)
		if f.maxRejects.given {
			limit = f.maxRejects.n
		}
		r.rejects = convert.NewRejectLog(rejects, limit, inFlags)
	}
	return r, nil
}

func (r *reports) create(cmd *cobra.Command, path string) (io.Writer, error) {
	switch path {
	case "":
		return nil, nil
	case standardStream:
		return essential{cmd.OutOrStdout()}, nil
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	r.files = append(r.files, file)
	return essential{file}, nil
}

// essential makes even a closed pipe a failure, since the tables are not written then.
type essential struct{ io.Writer }

func (w essential) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		return n, &exitError{statusFailed, err}
	}
	return n, nil
}

// reject returns the function for convert.Job.Reject.
func (r *reports) reject() func(convert.Reject) error {
	if r.rejects == nil {
		return nil
	}
	return r.rejects.Add
}

// finish writes all that is left, so that commit needs no more space.
func (r *reports) finish(stats convert.Stats) error {
	if r.rejects != nil {
		if err := r.rejects.Flush(); err != nil {
			return err
		}
	}
	if r.stats == nil {
		return nil
	}
	return stats.WriteJSON(r.stats)
}

func (r *reports) abort() { r.files.Abort() }
