package mapper

import (
	"cmp"
	"io"
	"os"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/input/csvinput"
	"github.com/xmlrows/xmlrows/internal/job/chunk"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/job/split"
)

// ReadOptions says how to find and decode documents. The zero value suits most uses.
type ReadOptions struct {
	// Encoding overrides the document's byte-order mark and declaration.
	Encoding string
	// Member is a pattern, such as "*.gpx", for the members of an archive to read.
	// It defaults to those that are named as XML.
	Member string
	// Delimiter and HeaderLine describe CSV input, which a map sees as /rows/row.
	// An input is CSV if either is set, or if its name ends in .csv or .tsv.
	Delimiter  rune
	HeaderLine int
	// DTD is the content of an external DTD. Nothing that a document names is ever opened.
	DTD []byte
	// DTDPath is where DTD came from: messages name it, and no job overwrites it.
	DTDPath string
	// XSD, if set, validates each document as a job reads it, in place of the map's own xsd. A fault inside
	// a record makes it a bad record, and any other fails the document. Both have the kind [Invalid].
	XSD *XSD
	// StrictXML refuses all that XML forbids, even a blemish that has one meaning.
	StrictXML bool
	// Salvage makes a cut-off file give the rows that are certain, in place of an error. Those that wait
	// for a value are rejected with the kind [CutOff], or only counted if nothing takes rejects.
	Salvage bool
	// MaxUnpacked, unless it is 0, is the most bytes that one compressed file or archive may unpack to.
	// Past it come faults of the kind [OverLimit], with the Label "MaxUnpacked".
	MaxUnpacked int64
	// Stdin is what the path "-" stands for. It defaults to os.Stdin.
	Stdin io.Reader
}

// Validate returns an error if no input could be read with the options. It does not parse the DTD.
func (o ReadOptions) Validate() error { return o.internal().Validate() }

func (o ReadOptions) internal() input.Options {
	return input.Options{
		Encoding: o.Encoding, Member: o.Member, Stdin: o.Stdin, StrictXML: o.StrictXML, Salvage: o.Salvage,
		CSV: csvinput.Options{Delimiter: o.Delimiter, HeaderLine: o.HeaderLine}, MaxUnpacked: o.MaxUnpacked,
	}
}

// Input is a path or a reader. What it holds may be compressed or an archive.
type Input struct {
	// Path is a file, a folder, a glob pattern, or "-" for standard input.
	// With Reader, it is only the name in messages and in source-file().
	Path   string
	Reader io.Reader
}

// Inputs is a list of files and readers, and how to read them. One goroutine
// may use it at a time, and one job may run on it.
type Inputs struct {
	files []input.File
	// job has what concerns reading: Input, DTD, Admit and the files that folders left out.
	job convert.Job
	// others is the files of the DTD and the schema.
	others []string
	// passedOverMembers is what ChooseEach left out of archives, since no one format reads them all.
	passedOverMembers Names
	// only is the one input, if that is an open file. It is what chunks are read from.
	only     *os.File
	ownsOnly bool
}

// Open lists the files that the inputs stand for, in order. Each path must
// name at least one. Nothing is read yet, and no reader is ever closed.
func Open(o ReadOptions, inputs ...Input) (*Inputs, error) {
	in := &Inputs{job: convert.Job{Input: o.internal()}, others: []string{o.DTDPath}}
	if o.XSD != nil {
		in.job.XSD, in.others = o.XSD.validator, append(in.others, o.XSD.schema.Files...)
	}
	err := o.Validate()
	if err == nil && o.DTD != nil {
		in.job.DTD, err = convert.ParseDTD(cmp.Or(o.DTDPath, "DTD"), o.DTD)
	}
	if err != nil {
		return nil, err
	}
	// Consecutive paths are listed together, so that a file which one passes over and another names is not reported.
	var paths []string
	for _, next := range inputs {
		if next.Reader == nil {
			paths = append(paths, next.Path)
			continue
		}
		if err := in.list(paths); err != nil {
			return nil, err
		}
		paths = nil
		in.files = append(in.files, input.Stream(cmp.Or(next.Path, "input"), next.Reader))
	}
	if len(inputs) == 1 {
		in.only, _ = inputs[0].Reader.(*os.File)
	}
	if err := in.list(paths); err != nil {
		return nil, err
	}
	return in, nil
}

// OpenPaths is [Open] for paths alone.
func OpenPaths(o ReadOptions, paths ...string) (*Inputs, error) {
	inputs := make([]Input, len(paths))
	for i, path := range paths {
		inputs[i].Path = path
	}
	return Open(o, inputs...)
}

// OpenFile opens one regular file, which is what [Job.WriteChunk] and [Job.Feed] need.
func OpenFile(o ReadOptions, path string) (*Inputs, error) {
	file, err := chunk.Open(path)
	if err != nil {
		return nil, err
	}
	in, err := Open(o, Input{Path: path, Reader: file})
	if err != nil {
		_ = file.Close() // only read
		return nil, err
	}
	in.ownsOnly = true
	return in, nil
}

func (in *Inputs) list(paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	files, err := input.Expand(paths, in.job.Listing())
	for _, file := range files {
		if err := split.RefuseMarker(file.Path); err != nil {
			return err
		}
	}
	in.files = append(in.files, files...)
	return err
}

// Size returns the bytes of all the inputs as they are stored, or -1 if one is a stream of unknown length.
func (in *Inputs) Size() int64 {
	var total int64
	for _, file := range in.files {
		if file.Size < 0 {
			return -1
		}
		total += file.Size
	}
	return total
}

// Close frees the files that were opened, and what was kept of streams so that they could be read twice.
func (in *Inputs) Close() {
	for i := range in.files {
		in.files[i].Close()
	}
	if in.ownsOnly {
		_ = in.only.Close() // only read
	}
}

// IsInputName reports whether a folder's file of this name is read: XML or CSV, perhaps compressed or archived.
func IsInputName(name string) bool { return input.IsInputName(name) }
