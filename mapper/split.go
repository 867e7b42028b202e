package mapper

import (
	"context"
	"errors"
	"fmt"

	"github.com/xmlrows/xmlrows/internal/job/split"
)

// Splitter cuts one XML document into well-formed parts. Each holds some of the
// records, with their ancestors and the ancestors' other fields.
type Splitter struct {
	// Each is an XPath that selects the records. A fault in it gives an [*EachError].
	Each       string
	Namespaces map[string]string // prefixes for Each

	// Exactly one of these is set.
	Records int64 // in each part but the last
	Bytes   int64 // at most, in each part that has more than one record

	// MaxTotal bounds the size of all parts together; 0 means ten times the XML, plus 1 GiB.
	MaxTotal int64
	// Cores and MaxMemory are as in [Job].
	Cores     int
	MaxMemory int64
}

// SplitResult describes the parts:
//
//	Records, Parts int64
//	Bytes          int64 // of all parts
//	Warnings       []error
type SplitResult = split.Result

// Validate returns an error if no document could be split so.
func (s Splitter) Validate() error {
	_, err := s.options()
	return err
}

func (s Splitter) options() (split.Options, error) {
	o := split.Options{Records: s.Records, Bytes: s.Bytes, MaxTotal: s.MaxTotal, Jobs: s.Cores, MaxMemory: s.MaxMemory}
	switch {
	case min(s.Records, s.Bytes, s.MaxTotal, s.MaxMemory, int64(s.Cores)) < 0:
		return o, errors.New("mapper: a Splitter's numbers cannot be negative")
	case (s.Records > 0) == (s.Bytes > 0):
		return o, errors.New("mapper: a Splitter needs either Records or Bytes")
	}
	var err error
	if o.Each, err = split.ParseEach(s.Each, s.Namespaces); err != nil {
		return o, &EachError{err}
	}
	return o, nil
}

// Split writes the parts of the one input into a folder: all or none, and over no other file.
func (s Splitter) Split(ctx context.Context, in *Inputs, folder string) (SplitResult, error) {
	o, err := s.options()
	if err != nil {
		return SplitResult{}, err
	}
	if in.Len() != 1 {
		return SplitResult{}, fmt.Errorf("mapper: Split takes one file, not %d", in.Len())
	}
	o.Input, o.DTD = in.job.Input, in.job.DTD
	return split.File(ctx, in.files[0], folder, o)
}

// Len returns the number of files and readers.
func (in *Inputs) Len() int { return len(in.files) }
