package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/mapper"
)

// readOptions returns valid options, with the DTD's content.
func (f *inputFlags) readOptions(cmd *cobra.Command) (o mapper.ReadOptions, err error) {
	o = mapper.ReadOptions{
		Encoding: f.encoding, Member: f.member, Delimiter: f.delimiter, HeaderLine: int(f.header.n),
		DTDPath: f.dtd, Stdin: cmd.InOrStdin(),
	}
	if err := o.Validate(); err != nil {
		return o, asUsage(err)
	}
	if f.dtd != "" {
		o.DTD, err = os.ReadFile(f.dtd)
	}
	return o, err
}

// inputs opens a command's arguments. None means standard input.
func (f *inputFlags) inputs(cmd *cobra.Command, args []string) (*mapper.Inputs, error) {
	o, err := f.readOptions(cmd)
	if err != nil {
		return nil, err
	}
	if len(args) == 0 {
		if isTerminal(o.Stdin) {
			return nil, usagef("name a file to read, or pipe one in")
		}
		args = []string{standardStream}
	}
	return mapper.OpenPaths(o, args...)
}

// newJob returns a job that has yet to be given its map, inputs and sink.
func (f *inputFlags) newJob() mapper.Job {
	return mapper.Job{Cores: int(min(f.jobs.n, maxJobs)), MaxMemory: int64(f.maxMemory)}
}
