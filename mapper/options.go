package mapper

import (
	"context"
	"errors"
	"io"

	"github.com/xmlrows/xmlrows/internal/job/convert"
)

// Options says how to read. The zero value suits most uses.
type Options struct {
	// Name stands for the input in errors and in source-file(). It defaults to "input".
	Name string
	// Tables names the tables wanted. It defaults to the map's main or only
	// table, and for a workbook to all.
	Tables []string
	// Limit is the most rows to give of each table; 0 means all.
	Limit int64
	// Jobs is the number of cores to use; 0 means all. It never changes the result.
	Jobs int
	// MaxMemory bounds the bytes of XML held for one subtree; 0 means 128 MiB.
	MaxMemory int64
	// Encoding overrides the document's byte-order mark and declaration.
	Encoding string
	// Member is a pattern, such as "*.gpx", for the members of an archive to read.
	// It defaults to those that are named as XML.
	Member string
	// Delimiter and HeaderLine describe CSV input, which a map sees as /rows/row.
	// The input is CSV if either is set, or if Name ends in .csv or .tsv.
	Delimiter  rune
	HeaderLine int
	// DTD is the content of an external DTD. Nothing that a document names is ever opened.
	DTD []byte
	// XSD is as in [ReadOptions].
	XSD *XSD
	// StrictXML refuses all that XML forbids, even a blemish that has one meaning.
	StrictXML bool
	// Salvage is as in [ReadOptions]. Stats.CutOffFiles says whether it was needed.
	Salvage bool

	// Reject, if set, takes each bad record in place of stopping the run, unless
	// it returns an error. A failed member of an archive comes here too, and
	// gives no rows.
	Reject func(*RecordError) error
	// Warn, if set, is called at the end of a successful run with the first
	// failures of each warn, with the loops and columns that never matched, and
	// with the members of an archive that were passed over, or held values and gave no row.
	Warn func(message string)
}

// Stats counts what a run did:
//
//	Documents        int64 // more than 1 for an archive
//	Bytes            int64 // of XML
//	Rows             int64
//	Duplicates       int64 // rows that a table's unique dropped
//	Guarded          int64 // CSV cells that got a leading ' so as not to be formulas
//	RejectedRecords  int64
//	RejectedFiles    int64
//	FailedWarns      int64
//	CutOffFiles      int64 // that were salvaged
//	SkippedDocuments int64 // among several in a file, because no loop starts at their root
//	Loops            []LoopStats
//	Blemishes        []Blemish // one for each kind that was met
type Stats = convert.Stats

// Blemish counts one kind of breach of XML's rules that was read, since it has one meaning:
//
//	Kind         string // such as "control-character"
//	Count        int64
//	File         string // of the first
//	Line, Column int
type Blemish = convert.Blemish

// LoopStats counts the iterations of one loop:
//
//	Name                           string
//	Read, Kept, Filtered, Rejected int64   // Read is the sum of the other three
//	Rows, Duplicates               int64   // written, and dropped by unique
//	Filled                         []int64 // for each column, the rows in which it was not missing
type LoopStats = convert.LoopStats

func (m *Map) run(ctx context.Context, r io.Reader, sink Sink, o Options) (Stats, error) {
	job, err := o.job(m, Input{Path: o.Name, Reader: r})
	if err != nil {
		return Stats{}, err
	}
	job.Sink = sink
	result, err := job.Run(ctx)
	if err == nil && o.Warn != nil {
		for _, warning := range result.Warnings() {
			o.Warn(warning)
		}
	}
	return result.Stats, err
}

func (o Options) job(m *Map, inputs ...Input) (job Job, err error) {
	if o.Limit < 0 || o.Jobs < 0 || o.MaxMemory < 0 {
		return job, errors.New("mapper: Limit, Jobs and MaxMemory cannot be negative")
	}
	job = Job{Map: m, Tables: o.Tables, Limit: o.Limit, Cores: o.Jobs, MaxMemory: o.MaxMemory}
	if o.Reject != nil {
		job.Reject = func(r Reject) error { return o.Reject(r.RecordError) }
	}
	job.Inputs, err = Open(ReadOptions{
		Encoding: o.Encoding, Member: o.Member, Delimiter: o.Delimiter, HeaderLine: o.HeaderLine, DTD: o.DTD,
		StrictXML: o.StrictXML, Salvage: o.Salvage, XSD: o.XSD,
	}, inputs...)
	return job, err
}
