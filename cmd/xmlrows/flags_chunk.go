package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/chunk"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// chunkFlags are what chunk and watch share.
type chunkFlags struct {
	maps   mapFlags
	input  inputFlags
	format formatFlags
	size   count
	exec   string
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

// feed returns a feed that has yet to be given its files.
func (f *chunkFlags) feed(cmd *cobra.Command) (chunk.Feed, error) {
	format, err := f.format.destination(cmd, standardStream)
	return chunk.Feed{
		Command: f.exec, Format: format, Wording: inFlags,
		Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(),
	}, err
}

// source does all that needs no file, so that a fault shows at once.
func (f *chunkFlags) source(cmd *cobra.Command) (s chunk.Config, err error) {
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
func (f *chunkFlags) forFile(cmd *cobra.Command, s chunk.Config, file *os.File, search mapSearch) (_ chunk.Config, err error) {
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
	opened, err := input.Opened(file)
	if err != nil {
		return err
	}
	return f.maps.choose(cmd, job, []input.File{opened}, search)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
