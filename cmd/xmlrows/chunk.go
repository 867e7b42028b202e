package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/chunk"
	"github.com/xmlrows/xmlrows/internal/convert"
	"github.com/xmlrows/xmlrows/internal/fingerprint"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapfile"
)

// chunkFlags are what chunk and watch share.
type chunkFlags struct {
	maps   mapFlags
	input  inputFlags
	format formatFlags
	size   count
	exec   string
}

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
	return cmd
}

func (f *chunkFlags) register(cmd *cobra.Command) {
	cmd.Flags().Var(&f.size, "size", "put N rows in a chunk")
	cmd.Flags().StringVar(&f.exec, "exec", "", "run the shell `COMMAND` for each chunk, with the rows on its standard input")
}

func (f *chunkFlags) validate(cmd *cobra.Command) error {
	switch {
	case f.size.n == 0:
		return usagef("--size N, from 1 up, must say how many rows make a chunk")
	case len(f.format.tables) > 1:
		return usagef("chunks hold one table; give --table once")
	case cmd.Flags().Changed("exec") && isBlank(f.exec):
		return usagef("--exec is empty, so every chunk would be dropped")
	}
	return nil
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
	source, err := c.source(cmd)
	if err != nil {
		return err
	}
	file, err := chunk.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	if source, err = c.forFile(cmd, source, file, mapSearch{quiet: c.cursor != ""}); err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	written := slices.DeleteFunc([]string{c.state, c.rejects, standardStream}, isBlank)
	read := slices.Concat(source.Job.Map.Files, []string{c.input.dtd})
	if err := refuseOverwrite(cmd, []input.File{{Path: path, Info: info}}, read, written); err != nil {
		return err
	}

	var rejected int64
	if reader := chunk.NewReader(source); c.exec == "" {
		rejected, err = c.print(cmd, reader, file, source)
	} else {
		feed.State, feed.Rejects = c.state, c.rejects
		rejected, err = runFeed(cmd, feed, reader, file)
	}
	if err == nil && rejected > 0 {
		return &exitError{status: statusRejects}
	}
	return err
}

func (c *chunkCommand) print(cmd *cobra.Command, reader *chunk.Reader, file *os.File, source chunk.Source) (rejected int64, err error) {
	found, err := reader.Read(cmd.Context(), file, c.cursor)
	if err != nil {
		return 0, err
	}
	for _, warning := range found.Warnings {
		cmd.PrintErrln("warning:", warning)
	}
	return int64(len(found.Rejected)), found.WriteJSON(cmd.OutOrStdout(), source.Table)
}

func runFeed(cmd *cobra.Command, feed chunk.Feed, reader *chunk.Reader, file *os.File) (rejected int64, err error) {
	feed.Warn = func(message string) { cmd.PrintErrln("warning:", message) }
	state, err := feed.Run(cmd.Context(), reader, file)
	if _, failed := errors.AsType[*chunk.CommandError](err); failed {
		return 0, fmt.Errorf("%w; run this again to go on with that chunk", err)
	}
	if err == nil && (state.Rejected > 0 || isTerminal(cmd.ErrOrStderr())) {
		cmd.PrintErrf("%s delivered in %s; %s rejected\n", counted(state.Rows, "row"), counted(state.Chunks, "chunk"), counted(state.Rejected, "record"))
	}
	return state.Rejected, err
}

// feed returns a feed that has yet to be given its files.
func (f *chunkFlags) feed(cmd *cobra.Command) (chunk.Feed, error) {
	format, err := f.format.destination(cmd, standardStream)
	return chunk.Feed{Command: f.exec, Format: format, Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr()}, err
}

// source does all that needs no file, so that a fault shows at once.
func (f *chunkFlags) source(cmd *cobra.Command) (s chunk.Source, err error) {
	s.Size = f.size.n
	if s.Job, err = f.input.job(cmd); err != nil {
		return s, err
	}
	if s.Params, err = f.maps.params(); err != nil || !cmd.Flags().Changed("map") {
		return s, err
	}
	err = f.maps.choose(cmd, &s.Job, nil, mapSearch{})
	return s, err
}

// forFile completes a source with the map for a file, if none was named, and with its table.
func (f *chunkFlags) forFile(cmd *cobra.Command, s chunk.Source, file *os.File, search mapSearch) (_ chunk.Source, err error) {
	if err := f.findMap(cmd, &s.Job, file, search); err != nil {
		return s, err
	}
	s.Table, err = f.table(s.Job.Map)
	return s, err
}

func (f *chunkFlags) table(m *mapfile.Map) (mapfile.Table, error) {
	table, err := m.Table(strings.Join(f.format.tables, ""))
	if err != nil && len(f.format.tables) == 0 {
		return table, usagef("%w; choose one with --table NAME", err)
	}
	return table, asUsage(err)
}

func (f *chunkFlags) findMap(cmd *cobra.Command, job *convert.Job, file *os.File, search mapSearch) error {
	if job.Map != nil {
		return nil
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	err = f.maps.choose(cmd, job, []input.File{{Path: file.Name(), Size: info.Size(), Info: info}}, search)
	if now, statErr := os.Stat(file.Name()); statErr != nil || !os.SameFile(info, now) {
		return &fs.PathError{Op: "read", Path: file.Name(), Err: fingerprint.ErrChanged} // the map may be for another one
	}
	return err
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
