package main

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

type convertCommand struct {
	maps     mapFlags
	input    inputFlags
	format   formatFlags
	database databaseFlags
	reports  reportFlags
	output   string
	limit    count
	quiet    bool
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
the map that 'xmlrows init' would print. With -o FOLDER/, an input of several
formats gives a subfolder for each.`,
		Example: `  xmlrows convert statement.xml
  xmlrows convert -o tables/ export.zip
  xmlrows convert -m orders.toml orders.xml > orders.csv
  xmlrows convert -m orders.toml --limit 10 huge.xml.gz
  xmlrows convert -m orders.toml -o orders.parquet 'inbox/**/*.xml'
  xmlrows convert -m payroll.toml -o tables/ --set period=2026-03 payroll.zip
  xmlrows convert -m orders.toml -o postgres://host/shop --if-exists append orders.xml
  xmlrows convert -m orders.toml -o orders.csv --rejects bad.jsonl inbox/`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.maps.register(cmd)
	flags.StringVarP(&c.output, "output", "o", "",
		"write to the file `OUT`, the folder OUT/ with a file per table, postgres://... or FILE.sqlite")
	c.format.register(cmd, &c.maps)
	c.database.register(cmd, "fail, append, replace or merge (default fail)")
	flags.Var(&c.limit, "limit", "stop after N rows of each table")
	c.reports.register(cmd)
	c.input.register(cmd)
	c.input.registerXSD(cmd)
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print errors only: no progress, warnings or summary")
	return cmd
}

// sink returns where the tables go, and whether that takes those of several formats.
func (c *convertCommand) sink(cmd *cobra.Command) (sink mapper.Sink, mixed bool, err error) {
	if isDatabase, err := c.database.aim(cmd, c.output); isDatabase || err != nil {
		return c.database.Sink, true, err
	}
	out, err := c.format.output(cmd, c.output)
	return out, out.IsFolder(), err
}

func (c *convertCommand) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("output") && c.output == "" {
		return usagef("-o needs a file name; - is standard output")
	}
	if at := slices.IndexFunc(args, isMapName); at >= 0 {
		return usagef("%s is a map, not an input; give it as -m %[1]s", args[at])
	}
	if at := slices.IndexFunc(args, database.IsURL); at >= 0 {
		return usagef("%s is not an input; give it after -o", withoutPassword(args[at]))
	}
	sink, mixed, err := c.sink(cmd)
	if err != nil {
		return err
	}
	job := c.input.newJob()
	job.Sink, job.Tables, job.Limit = sink, c.format.tables, c.limit.n
	if c.limit.given && c.limit.n == 0 {
		job.Limit = mapper.NoRows
	}
	if err := c.reports.apply(cmd, &job); err != nil {
		return err
	}
	if job.Inputs, err = c.input.inputs(cmd, args); err != nil {
		return err
	}
	defer job.Inputs.Close()
	var unread []string // kept for the end, so that it does not break into the progress line
	search := mapSearch{rejects: c.reports.rejects != "", quiet: c.quiet, mixed: mixed}
	search.note = func(note string) { unread = append(unread, note) }
	if err := c.maps.complete(cmd, &job, search); err != nil {
		return err
	}
	if _, err := countTables(job, sink); err != nil {
		return err
	}

	started := time.Now()
	rowsOnTerminal := (c.output == "" || c.output == standardStream) && isTerminal(cmd.OutOrStdout())
	var stop func()
	job.Progress, stop = progressBar(cmd, c.quiet || rowsOnTerminal)
	result, err := job.Run(cmd.Context())
	stop()
	if err != nil {
		return err
	}
	if !c.quiet {
		for _, note := range unread {
			printNote(cmd, note)
		}
		if len(c.format.tables) == 0 && job.Map != nil {
			noteOtherTables(cmd, job.Map, result)
		}
		printOutcome(cmd, result, time.Since(started))
	}
	if result.RejectedRecords+result.RejectedFiles+result.CutOffFiles > 0 {
		return &exitError{status: statusRejects}
	}
	return nil
}
