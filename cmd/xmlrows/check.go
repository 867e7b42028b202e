package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/coverage"
)

type checkCommand struct {
	maps  mapFlags
	input inputFlags
}

func newCheckCommand() *cobra.Command {
	var c checkCommand
	cmd := &cobra.Command{
		Use:   "check MAP [FILE...]",
		Short: "Find the mistakes in a map, and try it on files",
		Long: `Report every mistake in a map at once. If there is none, say for each loop and
column whether it is streamed, what it waits for and what it holds in memory.

With files (- is standard input), also show the first rows, how often each column
is filled, how many parents gave no row, the bad records, what never matched, and
the values that the map does not read. The exit status is then 3 if there are bad
records.`,
		Example: `  xmlrows check orders.toml
  xmlrows check orders.toml orders.xml
  xmlrows check camt053 statement.xml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args[0], args[1:]) })
		},
	}
	cmd.Flags().SortFlags = false
	c.maps.registerSettings(cmd)
	c.input.register(cmd)
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, name string, paths []string) error {
	job, err := c.input.job(cmd)
	if err != nil {
		return err
	}
	if job.Map, err = chooseMap(name); err != nil {
		return err
	}
	if job.Plan, err = c.maps.compile(job.Map); err != nil {
		return err
	}
	if len(paths) == 0 {
		printWarnings(cmd, job.Map.Warnings...)
	}
	if _, err := io.WriteString(cmd.OutOrStdout(), coverage.Explain(job.Map, job.Plan)); err != nil || len(paths) == 0 {
		return err
	}
	return try(cmd, job, paths)
}

func try(cmd *cobra.Command, job convert.Job, paths []string) error {
	files, err := input.Expand(paths, job.Listing())
	if err != nil {
		return err
	}
	defer closeFiles(files)
	for i := range files {
		files[i].Record()
	}
	trial, err := coverage.Try(cmd.Context(), job, files)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(cmd.OutOrStdout(), trial.Report()); err != nil || !trial.HasRejects() {
		return err
	}
	return &exitError{status: statusRejects}
}
