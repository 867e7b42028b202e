package convert

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/detect"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Rowless is a document that holds values, and gave no row in any table of the map and no reject.
type Rowless struct {
	Name  string
	Cause RowlessCause
}

// RowlessCause says why a document gave no row.
type RowlessCause byte

// The causes.
const (
	NothingMatched RowlessCause = iota
	AllFiltered
	// NoneWritten is for a long stream, of which only the head can be tried on the tables that were not written.
	NoneWritten
)

func (r Rowless) String() string {
	switch r.Cause {
	case AllFiltered:
		return r.Name + " gave no row: where left out every record"
	case NoneWritten:
		return r.Name + " gave no row in the tables that were written"
	}
	return r.Name + " holds values, but gave no row in any table of the map"
}

func (r Rowless) pack() []byte { return append([]byte{byte(r.Cause)}, r.Name...) }

func unpackRowless(data []byte) Rowless { return Rowless{string(data[1:]), RowlessCause(data[0])} }

// RowlessFiles is the start of a list of them, and its length.
type RowlessFiles struct {
	First []Rowless
	Count int64
}

func (f *RowlessFiles) add(r Rowless) {
	if f.Count++; f.Count <= shownFiles {
		f.First = append(f.First, r)
	}
}

// Warnings gives a line for each of the first, and counts the rest.
func (f RowlessFiles) Warnings() []string {
	var warnings []string
	for _, r := range f.First {
		warnings = append(warnings, r.String())
	}
	if more := f.Count - int64(len(f.First)); more > 0 {
		warnings[len(warnings)-1] += fmt.Sprintf(" (and %s more gave none)", humanize.Comma(more))
	}
	return warnings
}

// FindRowless reads each document as far as its first row in any table of the map. The
// result has only Rowless and PassedOver. Faults are left for the conversion to report.
func (j Job) FindRowless(ctx context.Context, files []input.File) (*Result, error) {
	var passedOver sharedNames
	j.Input.Context, j.Input.Progress, j.Input.PassOver = ctx, nil, passedOver.add
	j.Input.Cores = j.Jobs
	result, p := &Result{job: &j}, probe{job: &j, cores: j.Jobs}
	for _, file := range files {
		for d, err := range file.Documents(j.Input) {
			if err != nil {
				break
			}
			in := engine.Input{
				Name: d.Name, Reader: d.Reader, Reread: d.Reread, FitsLabel: d.FitsLabel,
			}
			p.watch(&in)
			counts, err := p.tryAllTables(ctx, in)
			if err != nil {
				continue
			}
			if rowless, found := p.judge(ctx, in, counts); found {
				result.Rowless.add(rowless)
			}
		}
	}
	result.PassedOver = passedOver.get()
	return result, ctx.Err()
}

// A probe takes a second look at documents that gave no row.
type probe struct {
	job   *Job
	cores int
	head  *headKeeper // of a document that cannot be read again

	// These are nil until needed.
	runner  *Runner
	out     engine.Output
	stream  *xmlscan.Stream
	scanner *xmlscan.Scanner
}

// watch comes before a document is read.
func (p *probe) watch(in *engine.Input) {
	if in.Reread == nil {
		p.head = &headKeeper{} // a read that was given up on may still write to the last one
		in.Reader = io.TeeReader(in.Reader, p.head)
	}
}

// again returns the document from its start, or its head if that is all there is.
func (p *probe) again(in engine.Input) (_ engine.Input, isWhole bool) {
	isWhole = in.Reread != nil || len(*p.head) < detect.HeadSize
	if in.Reread == nil {
		in.Reread = bytes.NewReader(*p.head)
	}
	in.Reader = io.NewSectionReader(in.Reread, 0, math.MaxInt64)
	return in, isWhole
}

// explain is for a document that gave nothing in the job's tables, with these counts.
func (p *probe) explain(ctx context.Context, in engine.Input, counts engine.Stats) (_ Rowless, found bool) {
	if len(p.job.Tables) == len(p.job.Map.Tables) {
		return p.judge(ctx, in, counts)
	}
	again, isWhole := p.again(in)
	counts, err := p.tryAllTables(ctx, again)
	switch {
	case err == nil:
		return p.judge(ctx, in, counts)
	case errors.Is(err, errRecord), isWhole:
		return Rowless{}, false
	}
	return Rowless{in.Name, NoneWritten}, true
}

// judge is for a document that gave nothing in any table, with these counts.
func (p *probe) judge(ctx context.Context, in engine.Input, counts engine.Stats) (_ Rowless, found bool) {
	rowless := Rowless{Name: in.Name}
	for _, loop := range counts.Loops {
		if loop.Filtered > 0 {
			rowless.Cause = AllFiltered
		}
	}
	again, _ := p.again(in)
	return rowless, p.mayHoldValues(ctx, again)
}

// errRecord ends a probe at its first row or reject.
var errRecord = errors.New("the document has a record")

type stopAtRow struct{}

func (stopAtRow) NewEncoder() output.Encoder { return output.Packer{} }
func (stopAtRow) Write([]byte) error         { return errRecord }

// tryAllTables returns nil only for a sound document without any record.
func (p *probe) tryAllTables(ctx context.Context, in engine.Input) (engine.Stats, error) {
	if j := p.job; p.runner == nil {
		p.runner = j.NewRunner(engine.Options{
			Jobs: p.cores, MaxMemory: j.MaxMemory, DTD: j.DTD, Rejects: true, Salvage: j.Input.Salvage,
		})
		p.out.Reject = func(*fault.RecordError) error { return errRecord }
		p.out.Tables = make([]engine.Table, len(j.Map.Loops))
		for _, table := range j.Map.Tables {
			p.out.Tables[table.Loop].Rows = stopAtRow{}
		}
	}
	return p.runner.Run(ctx, in, p.out)
}

// mayHoldValues is false only for a whole document whose texts and attributes are all blank.
func (p *probe) mayHoldValues(ctx context.Context, in engine.Input) bool {
	if p.stream == nil {
		options := xmlscan.Options{Filter: values{}, DTD: p.job.DTD, BlockSize: probeBlock}
		p.stream, p.scanner = xmlscan.NewStream(options), xmlscan.NewScanner(options)
	}
	p.stream.Reset(in.Reader, in.Reread)
	defer p.stream.Close()
	for block := range p.stream.Blocks(ctx, p.scanner) {
		if block.Err != nil {
			return true
		}
		for i := range block.Nodes {
			n := &block.Nodes[i]
			isValue := n.Kind() == xmlscan.Text || n.Kind() == xmlscan.Attribute
			if isValue && len(xmlchar.Trim(block.Value(n))) > 0 {
				return true
			}
		}
	}
	return false
}

// probeBlock is small because the first value is seldom far.
const probeBlock = 4 << 10

// values is the filter for all text, and all attributes but those that say how to read the document.
type values struct{}

func (values) Child(_, _ string) xmlscan.Filter  { return values{} }
func (values) Symbol(_, _ string) xmlscan.Symbol { return 0 }
func (values) Wants() xmlscan.Wants              { return xmlscan.WantSelf | xmlscan.WantText }

func (values) Attribute(_, uri string) bool {
	return uri != xmlscan.XSINamespace && uri != xmlscan.XMLNamespace
}
