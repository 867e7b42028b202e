package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
)

type chunkCommand struct {
	chunkFlags
	cursor  string
	state   string
	rejects string
}

func newChunkCommand() *cobra.Command {
	var c chunkCommand
	cmd := &cobra.Command{
		Use:   "chunk [-m MAP] --size N [--cursor TOKEN | --exec COMMAND --state FILE] FILE",
		Short: "Read an XML or CSV file N rows at a time",
		Long: `Read an XML or CSV file N rows at a time.

Prints one JSON object with rows, cursor, line, column, eof, no_data and
rejected. Given that cursor, a later run goes on from there.

With --exec, runs COMMAND once for each chunk, with the rows on its standard
input. After a failure or a kill, the same command line goes on with the first
unfinished chunk.`,
		Example: `  xmlrows chunk -m orders.toml --size 500 orders.xml
  xmlrows chunk -m orders.toml --size 500 --cursor "$cursor" orders.xml
  xmlrows chunk --size 500 --input-delimiter ';' customers.csv
  xmlrows chunk -m orders.toml --size 500 --exec ./load.sh --state orders.state orders.xml`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if c.exec != "" { // it waits for its command
				return c.run(cmd, args[0])
			}
			return interruptible(cmd.Context(), func() error { return c.run(cmd, args[0]) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.maps.register(cmd)
	c.register(cmd)
	flags.StringVar(&c.cursor, "cursor", "", "go on from the `TOKEN` that the last read gave")
	flags.StringVar(&c.state, "state", "", "keep the progress of --exec in `FILE`")
	flags.StringVar(&c.rejects, "rejects", "", "with --exec, append bad records to `FILE` and go on")
	c.format.register(cmd, &c.maps)
	c.input.register(cmd)
	c.input.registerXSD(cmd)
	return cmd
}

func (c *chunkCommand) validate(cmd *cobra.Command, path string) error {
	given := cmd.Flags().Changed
	execOnly := []string{"state", "rejects", "format", "delimiter", "crlf", "quote-all", "no-header", "null", "excel"}
	switch at := slices.IndexFunc(execOnly, given); {
	case path == standardStream:
		return usagef("chunk needs a file: a cursor could not lead back into standard input")
	case c.exec == "" && given("delimiter"):
		return usagef("--delimiter is for the rows that --exec gets; a CSV file's own is --input-delimiter")
	case !given("exec") && at >= 0:
		return usagef("--%s needs --exec; without it, a chunk is printed as JSON, rejects included", execOnly[at])
	case c.exec != "" && c.state == "":
		return usagef("--exec needs --state FILE, to keep its progress in")
	case c.exec != "" && given("cursor"):
		return usagef("--exec goes on from --state, not from --cursor")
	case c.state == standardStream, c.rejects == standardStream:
		return usagef("--state and --rejects need files")
	}
	return c.chunkFlags.validate(cmd)
}

func (c *chunkCommand) run(cmd *cobra.Command, path string) error {
	if err := c.validate(cmd, path); err != nil {
		return err
	}
	feed, err := c.feed(cmd)
	if err != nil {
		return err
	}
	job, reading, err := c.prepare(cmd)
	if err != nil {
		return err
	}
	if job.Inputs, err = mapper.OpenFile(reading, path); err != nil {
		return err
	}
	defer job.Inputs.Close()
	if err := c.completeJob(cmd, &job, mapSearch{quiet: c.cursor != ""}); err != nil {
		return err
	}
	if err := checkOneTable(job); err != nil {
		return err
	}

	var rejected int64
	if c.exec == "" {
		rejected, err = c.print(cmd, job)
	} else {
		feed.State, feed.Rejects = c.state, c.rejects
		rejected, err = runFeed(cmd, job, feed)
	}
	if err == nil && rejected > 0 {
		return &exitError{status: statusRejects}
	}
	return err
}

func (c *chunkCommand) print(cmd *cobra.Command, job mapper.Job) (rejected int64, err error) {
	found, warnings, err := job.WriteChunk(cmd.Context(), cmd.OutOrStdout(), c.size.n, c.cursor)
	printWarnings(cmd, warnings...)
	return int64(len(found.Rejected)), err
}

func runFeed(cmd *cobra.Command, job mapper.Job, feed mapper.Feed) (rejected int64, err error) {
	feed.Warn = warner(cmd)
	state, err := job.Feed(cmd.Context(), feed)
	if _, failed := errors.AsType[*mapper.CommandError](err); failed {
		return 0, fmt.Errorf("%w; run this again to go on with that chunk", err)
	}
	if err == nil && (state.Rejected > 0 || isTerminal(cmd.ErrOrStderr())) {
		cmd.PrintErrf("%s delivered in %s; %s rejected\n", counted(state.Rows, "row"), counted(state.Chunks, "chunk"), counted(state.Rejected, "record"))
	}
	return state.Rejected, err
}
