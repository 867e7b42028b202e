package main

import (
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

type convertCommand struct {
	maps    mapFlags
	input   inputFlags
	format  formatFlags
	reports reportFlags
	output  string
	limit   count
	quiet   bool
}

func newConvertCommand() *cobra.Command {
	var c convertCommand
	cmd := &cobra.Command{
		Use:   "convert [-m MAP] [-o OUT] [FILE...]",
		Short: "Turn XML into the tables that a map describes",
		Long: `Turn XML into the tables that a map describes.

A FILE may be compressed, an archive, a folder or a glob. With none, or -, the
input is standard input. Rows come in document order and files in argument
order, under one header. Output files appear whole or not at all.

Without -m, a ready map is chosen by the start of the input. If none reads the
substance of its records, or with --infer, the input is read twice: first to infer
the map that 'xmlrows init' would print.`,
		Example: `  xmlrows convert statement.xml
  xmlrows convert -m orders.toml orders.xml > orders.csv
  xmlrows convert -m orders.toml --limit 10 huge.xml.gz
  xmlrows convert -m orders.toml -o orders.parquet 'inbox/**/*.xml'
  xmlrows convert -m payroll.toml -o tables/ --set period=2026-03 payroll.zip
  xmlrows convert -m orders.toml -o orders.csv --rejects bad.jsonl inbox/`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.maps.register(cmd)
	flags.StringVarP(&c.output, "output", "o", "", "write to the file `OUT`, or to the folder OUT/ with a file per table")
	c.format.register(cmd, &c.maps)
	flags.Var(&c.limit, "limit", "stop after N rows of each table")
	c.reports.register(cmd)
	c.input.register(cmd)
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print errors only: no progress, warnings or summary")
	return cmd
}

func (c *convertCommand) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("output") && c.output == "" {
		return usagef("-o needs a file name; - is standard output")
	}
	if at := slices.IndexFunc(args, isMapName); at >= 0 {
		return usagef("%s is a map, not an input; give it as -m %[1]s", args[at])
	}
	where, err := c.format.destination(cmd, c.output)
	if err != nil {
		return err
	}
	if err := c.reports.validate(); err != nil {
		return err
	}
	job, err := c.input.job(cmd)
	if err != nil {
		return err
	}
	files, err := inputFiles(args, job.Listing())
	if err != nil {
		return err
	}
	job.Limit = c.limit.n
	defer closeFiles(files)
	var unread string // kept for the end, so that it does not break into the progress line
	search := mapSearch{rejects: c.reports.rejects != "", quiet: c.quiet, note: func(note string) { unread = note }}
	if err := c.maps.choose(cmd, &job, files, search); err != nil {
		return err
	}
	tables, err := c.format.chooseTables(job.Map, where)
	if err != nil {
		return err
	}
	written := where.Files(convert.Specs(tables))
	if written == nil {
		written = []string{standardStream}
	}
	read := slices.Concat(job.Map.Files, []string{c.input.dtd})
	if err := refuseOverwrite(cmd, files, read, slices.Concat(written, c.reports.paths())); err != nil {
		return err
	}
	if c.limit.given && c.limit.n == 0 {
		files = nil // just the header
	}

	started := time.Now()
	result, err := c.write(cmd, job, files, where, tables)
	if err != nil {
		return err
	}
	if !c.quiet {
		if unread != "" {
			printNote(cmd, unread)
		}
		if len(c.format.tables) == 0 {
			noteOtherTables(cmd, job.Map, tables, result.Stats)
		}
		printOutcome(cmd, result, time.Since(started))
	}
	if result.RejectedRecords+result.RejectedFiles > 0 {
		return &exitError{status: statusRejects}
	}
	return nil
}

// write runs the job and puts every output in place, or none.
func (c *convertCommand) write(cmd *cobra.Command, job convert.Job, files []input.File, where destination.Options, tables []mapfile.Table) (*convert.Result, error) {
	ctx := cmd.Context()
	out, opened, err := convert.Open(where, tables)
	if err != nil {
		return nil, err
	}
	defer out.Abort()
	// After the destination, which may make their folder.
	reports, err := c.reports.open(cmd)
	if err != nil {
		return nil, err
	}
	defer reports.abort()
	defer context.AfterFunc(ctx, func() { // this goroutine may be stuck on a pipe
		reports.abort()
		out.Abort()
	})()
	job.Tables, job.Reject = opened, reports.reject()

	rowsOnTerminal := (c.output == "" || c.output == standardStream) && isTerminal(where.Stdout)
	defer showProgress(cmd, &job.Input, files, c.quiet || rowsOnTerminal)()
	result, err := job.Files(ctx, files)
	if err != nil {
		return nil, err
	}
	// The reports are complete before the tables replace anything, so that a
	// full disk cannot leave one without the other.
	if err := reports.finish(result.Stats); err != nil {
		return nil, err
	}
	return result, out.Commit(reports.files...)
}
