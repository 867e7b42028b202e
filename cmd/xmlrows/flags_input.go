package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/input/csvinput"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/job/split"
)

// maxJobs is above the cores of any one machine, and keeps a slip from
// allocating buffers for a million jobs.
const maxJobs = 1024

// inputFlags say how to read XML.
type inputFlags struct {
	encoding  string
	member    string
	delimiter rune
	header    count
	dtd       string
	jobs      count
	maxMemory byteSize
}

func (f *inputFlags) register(cmd *cobra.Command) {
	f.registerReading(cmd)
	f.maxMemory = engine.DefaultMaxMemory
	flags := cmd.Flags()
	flags.VarP(&f.jobs, "jobs", "j", "use N cores (default all); the result is the same")
	flags.Var(&f.maxMemory, "max-memory", "the most XML to hold in memory for one subtree")
}

// registerReading leaves out the flags that only running a map needs.
func (f *inputFlags) registerReading(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.encoding, "encoding", "", "read the input in the encoding `NAME`, whatever it declares")
	flags.Var((*delimiter)(&f.delimiter), "input-delimiter", `read the input as CSV with this separator, or "tab"`)
	flags.Var(&f.header, "header-line", "read the input as CSV whose header is on line N")
	flags.StringVar(&f.member, "member", "", "of an archive, read only the members whose name matches `GLOB`")
	flags.StringVar(&f.dtd, "dtd", "", "take entities and attribute defaults from this DTD `FILE`")
	complete(cmd, "encoding", cobra.ShellCompDirectiveNoFileComp, "utf-8", "utf-16le", "utf-16be", "windows-1252", "iso-8859-1", "shift_jis", "gb18030")
}

// job returns a job that has yet to be given its map and tables.
func (f *inputFlags) job(cmd *cobra.Command) (convert.Job, error) {
	job := convert.Job{
		Input: input.Options{
			Encoding: f.encoding, Member: f.member, Stdin: cmd.InOrStdin(),
			CSV: csvinput.Options{Delimiter: f.delimiter, HeaderLine: int(f.header.n)},
		},
		Jobs:      int(min(f.jobs.n, maxJobs)),
		MaxMemory: int64(f.maxMemory),
	}
	if err := job.Input.Validate(); err != nil {
		return job, asUsage(err)
	}
	if f.dtd == "" {
		return job, nil
	}
	data, err := os.ReadFile(f.dtd)
	if err == nil {
		job.DTD, err = convert.ParseDTD(f.dtd, data)
	}
	return job, err
}

// open returns such a job, and the files that a command's arguments stand for.
func (f *inputFlags) open(cmd *cobra.Command, args []string) (convert.Job, []input.File, error) {
	job, err := f.job(cmd)
	if err != nil {
		return job, nil, err
	}
	files, err := inputFiles(args, job.Input)
	return job, files, err
}

// inputFiles expands a command's arguments. None means standard input.
func inputFiles(args []string, o input.Options) ([]input.File, error) {
	if len(args) == 0 && isTerminal(o.Stdin) {
		return nil, usagef("name a file to read, or pipe one in")
	}
	return expand(args, o)
}

// expand lists the files that args name, unless they are only some of a document's parts.
func expand(args []string, o input.Options) ([]input.File, error) {
	files, err := input.Expand(args, o)
	for _, file := range files {
		if err := split.RefuseMarker(file.Path); err != nil {
			return nil, err
		}
	}
	return files, err
}
