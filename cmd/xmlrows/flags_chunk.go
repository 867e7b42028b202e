package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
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
func (f *chunkFlags) feed(cmd *cobra.Command) (mapper.Feed, error) {
	out, err := f.format.output(cmd, standardStream)
	return mapper.Feed{
		Size: f.size.n, Command: f.exec, Format: out.Format,
		Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(),
	}, err
}

// prepare does all that needs no file, so that a fault shows at once. The job has a map if one was named.
func (f *chunkFlags) prepare(cmd *cobra.Command) (job mapper.Job, o mapper.ReadOptions, err error) {
	job = f.input.newJob()
	job.Tables = f.format.tables
	if o, err = f.input.readOptions(cmd); err != nil {
		return job, o, err
	}
	if _, err := mapper.Open(o); err != nil { // which parses the DTD
		return job, o, err
	}
	if _, err := f.maps.params(); err != nil || !cmd.Flags().Changed("map") {
		return job, o, err
	}
	job.Map, err = f.maps.find(cmd, nil, mapSearch{})
	return job, o, err
}

// completeJob gives a job the map for its inputs, if none was named.
func (f *chunkFlags) completeJob(cmd *cobra.Command, job *mapper.Job, search mapSearch) (err error) {
	if job.Map == nil {
		job.Map, err = f.maps.find(cmd, job.Inputs, search)
	}
	return err
}

// checkOneTable fails unless it is clear which table a job's chunks hold.
func checkOneTable(job mapper.Job) error {
	job.Sink = mapper.Output{} // a stream, which holds one
	_, err := job.Schemas()
	if err != nil && len(job.Tables) == 0 {
		return usagef("%w; choose one with --table NAME", err)
	}
	return asUsage(err)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
