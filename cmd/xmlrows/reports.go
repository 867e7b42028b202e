package main

import (
	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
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

// apply gives a job its reports.
func (f *reportFlags) apply(cmd *cobra.Command, job *mapper.Job) error {
	if f.maxRejects.given {
		if f.rejects == "" {
			return usagef("--max-rejects needs --rejects FILE, so that no record is dropped without a trace")
		}
		job.MaxRejects = &f.maxRejects.n
	}
	job.Rejects, job.Stats = reportTo(cmd, f.rejects), reportTo(cmd, f.stats)
	return nil
}

func reportTo(cmd *cobra.Command, path string) mapper.Report {
	if path == standardStream {
		return mapper.Report{Writer: cmd.OutOrStdout()}
	}
	return mapper.Report{Path: path}
}
