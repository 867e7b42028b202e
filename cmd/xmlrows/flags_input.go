package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/sys/heap"
	"github.com/xmlrows/xmlrows/mapper"
)

// maxJobs is above the cores of any one machine, and keeps a slip from
// allocating buffers for a million jobs.
const maxJobs = 1024

// standardStream in place of a path means standard input or output.
const standardStream = "-"

// inputFlags say how to read XML.
type inputFlags struct {
	encoding  string
	member    string
	delimiter rune
	header    count
	dtd       string
	xsd       []string
	strictXML bool
	salvage   bool
	jobs      count
	maxMemory byteSize
}

func (f *inputFlags) register(cmd *cobra.Command) {
	f.registerReading(cmd)
	f.maxMemory = mapper.DefaultMaxMemory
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
	flags.BoolVar(&f.strictXML, "strict-xml", false, "refuse all that XML forbids, even a blemish that has one meaning")
	flags.BoolVar(&f.salvage, "salvage", false, "of a cut-off file, keep what is certain")
	complete(cmd, "encoding", cobra.ShellCompDirectiveNoFileComp, "utf-8", "utf-16le", "utf-16be", "windows-1252", "iso-8859-1", "shift_jis", "gb18030")
}

func (f *inputFlags) registerXSD(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.xsd, "xsd", nil, "validate against the XML Schema in `FILE`; repeat it to supply imports")
}

// readOptions returns valid options, with the DTD's content and the schema.
func (f *inputFlags) readOptions(cmd *cobra.Command) (o mapper.ReadOptions, err error) {
	o = mapper.ReadOptions{
		Encoding: f.encoding, Member: f.member, Delimiter: f.delimiter, HeaderLine: int(f.header.n),
		DTDPath: f.dtd, StrictXML: f.strictXML, Salvage: f.salvage, Stdin: cmd.InOrStdin(),
	}
	if err := o.Validate(); err != nil {
		return o, asUsage(err)
	}
	if f.dtd != "" {
		o.DTD, err = os.ReadFile(f.dtd)
	}
	if f.xsd != nil && err == nil {
		o.XSD, err = mapper.LoadXSD(f.xsd...)
	}
	return o, err
}

// inputs opens a command's arguments. None means standard input.
func (f *inputFlags) inputs(cmd *cobra.Command, args []string) (*mapper.Inputs, error) {
	o, err := f.readOptions(cmd)
	if err != nil {
		return nil, err
	}
	return openArguments(o, args)
}

func openArguments(o mapper.ReadOptions, args []string) (*mapper.Inputs, error) {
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
	heap.SetLimit(uint64(f.maxMemory))
	return mapper.Job{Cores: int(min(f.jobs.n, maxJobs)), MaxMemory: int64(f.maxMemory), Wording: inFlags}
}
