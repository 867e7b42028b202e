package engine

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/engine/stitch"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/schema/validate"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
	"github.com/xmlrows/xmlrows/internal/sys/spool"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// DefaultMaxMemory holds about half a million master records for a join, and
// keeps the whole process under 256 MB.
const DefaultMaxMemory = 128 << 20

// maxDefaultJobs is about where reading and stitching, which one core does at a time, set the pace.
const maxDefaultJobs = 16

// maxWorkerColumns bounds the workers of a very large map. Each needs about a kilobyte for every column.
const maxWorkerColumns = 48 << 10

func countColumns(l *spec.Loop) int {
	count := len(l.Columns)
	for i := range l.Loops {
		count += countColumns(&l.Loops[i])
	}
	return count
}

// Options say how documents are read.
type Options struct {
	Jobs      int   // 0 means one for each core
	MaxMemory int64 // for what is held of unfinished elements; 0 means DefaultMaxMemory
	DTD       *dtd.External
	// Schema, if set, validates: a fault inside a record makes it a bad one, and any other fails the document.
	Schema  *validate.Schema
	Strict  bool // refuse all that XML forbids
	Rejects bool // set bad and ill-formed records aside, and go on
	// Salvage makes a cut-off file give the rows that are certain. The others are rejected, even without
	// Rejects, and a last reject says where the file ended. All these have the kind fault.CutOff.
	Salvage   bool
	BlockSize int // 0 except in tests
	// SpecializeAfter is how many records of one layout it takes to specialize a row for it. It is 0 except in tests.
	SpecializeAfter int32
}

// Input is one file, with one document or several.
type Input struct {
	Name   string      // for messages and source-file()
	Index  int         // its number in the run, for generate-id()
	Reader io.Reader   // UTF-8 without a byte-order mark
	Reread io.ReaderAt // the same bytes, or nil: then input that has to wait goes to a temporary file
	// FitsLabel, if set, reports whether a later document that declares an encoding has been decoded right.
	FitsLabel func(label string) bool
	From      *Bookmark // where to go on from; it needs Output.Chunks
	// IsMislabelled counts as a blemish: the text declares UTF-16, and was read as UTF-8.
	IsMislabelled bool
	// Digest saves generate-id() a reading of the text. It is zero if unknown.
	Digest fingerprint.Digest
	// KeysLackDigest gives the keys that the rows before a version 1 cursor had.
	KeysLackDigest bool

	key string // see makeKey
}

func (in *Input) id() eval.DocumentID { return eval.DocumentID{Name: in.Name, Key: in.key} }

// Output receives what a document gives, in order, on the goroutine that called Run.
type Output struct {
	Tables []walk.Table // by loop number, depth first; one without Rows is not computed
	Reject func(*fault.RecordError) error
	Warn   func(*fault.RecordError)
	Chunks *Chunks // for one table without a limit; it needs Options.Rejects
}

// Stats are the counts of one Run.
type Stats struct {
	Bytes, Guarded int64
	Loops          []walk.LoopStats
	Blemishes      xmlscan.Blemishes
}

// Runner converts one document at a time, and keeps its buffers and the markup it has learnt.
type Runner struct {
	plan    *Plan
	options Options
	tables  []bool
	program *eval.Program
	stream  *xmlscan.Stream
	feeder  *eval.Machine
	workers []*worker
	spare   []*task
	runs    uint64
	judge   *validate.Judge // of the document at hand, if there is a schema
}

// worker is the state of one goroutine.
type worker struct {
	scanner *xmlscan.Scanner
	walker  *walk.Walker
}

// NewRunner returns a Runner for any number of documents.
func (p *Plan) NewRunner(o Options) *Runner {
	o.Jobs = cmp.Or(max(o.Jobs, 0), min(runtime.GOMAXPROCS(0), maxDefaultJobs))
	o.Jobs = min(o.Jobs, max(2, maxWorkerColumns/max(1, countColumns(&p.spec.Document))))
	o.MaxMemory, o.BlockSize = cmp.Or(o.MaxMemory, DefaultMaxMemory), cmp.Or(o.BlockSize, xmlscan.DefaultBlockSize)
	o.SpecializeAfter = cmp.Or(o.SpecializeAfter, walk.DefaultSpecializeAfter)
	return &Runner{plan: p, options: o}
}

// SeenPaths lists the element and attribute paths of the documents so far.
func (r *Runner) SeenPaths() xmlscan.Seen {
	if r.stream == nil {
		return xmlscan.Seen{}
	}
	return r.stream.Seen()
}

// prepare compiles the program for the tables that are written.
func (r *Runner) prepare(out []walk.Table) {
	var room [32]bool
	tables := room[:0]
	for i, hasColumns := range r.plan.tables {
		tables = append(tables, hasColumns && i < len(out) && out[i].Rows != nil)
	}
	if r.program != nil && slices.Equal(tables, r.tables) {
		return
	}
	r.tables = slices.Clone(tables)
	r.program = r.plan.program(r.tables, r.options.Rejects || r.options.Salvage)
	r.stream = xmlscan.NewStream(r.scanOptions())
	r.feeder = eval.NewMachine(r.program.Depth, r.program.Slots, r.program.Spec.KeepSpace)
	r.workers = nil
	r.feeder.Role = eval.Feeding
	r.feeder.Parser = r.program.NewParser(r.scanOptions(), r.options.MaxMemory)
}

func (r *Runner) scanOptions() xmlscan.Options {
	return xmlscan.Options{
		Filter: r.program.Filter, Records: r.program.Records, Strict: r.options.Strict,
		DTD: r.options.DTD, Recover: r.program.Rejects, BlockSize: r.options.BlockSize,
	}
}

// worker readies the nth worker for a document.
func (r *Runner) worker(n int, in *Input, tables []walk.Table) *worker {
	if n == len(r.workers) {
		r.workers = append(r.workers, &worker{
			xmlscan.NewScanner(r.scanOptions()), walk.New(r.program, n, r.options.SpecializeAfter),
		})
		r.workers[n].walker.SetParser(r.program.NewParser(r.scanOptions(), r.options.MaxMemory))
	}
	w := r.workers[n]
	w.walker.SetDocument(in.id())
	for i, isWritten := range r.tables {
		if isWritten {
			w.walker.WriteTo(i, tables[i].Rows)
		}
	}
	return w
}

// Run converts a document. The rows that precede an error are written before it is returned.
func (r *Runner) Run(ctx context.Context, in Input, out Output) (Stats, error) {
	r.prepare(out.Tables)
	if r.program.MakesKeys {
		var kept spool.Text
		defer kept.Close()
		if err := in.makeKey(ctx, r.options.Jobs, &kept); err != nil {
			return newDelivery(r.program, &in, out).stats, err
		}
	}
	defer r.stream.Close()
	defer r.closeJudge()
	if out.Chunks != nil {
		return r.runChunks(ctx, &in, out)
	}
	s := r.start(&in, out)
	err := s.run(ctx)
	return s.delivery.stats, err
}

// start returns a schedule at the start of the document.
func (r *Runner) start(in *Input, out Output) *schedule {
	r.runs++
	r.feeder.Document, r.feeder.Bindings[0].Serial = in.id(), r.runs
	r.stream.Reset(in.Reader, in.Reread)
	r.stream.FitsLabel = in.FitsLabel
	if r.closeJudge(); r.options.Schema != nil {
		r.judge = r.options.Schema.NewJudge(r.options.MaxMemory)
		r.stream.Judge = r.judge
	}
	s := &schedule{
		Runner: r, in: in, state: &walk.State{}, delivery: newDelivery(r.program, in, out),
		stitcher: stitch.New(r.program, r.feeder, r.options.MaxMemory, out.Chunks != nil),
	}
	s.stitcher.Salvages, s.delivery.rejectsAll = r.options.Salvage, r.options.Rejects
	return s
}

func (r *Runner) closeJudge() {
	if r.judge != nil {
		r.judge.Close()
		r.judge, r.stream.Judge = nil, nil
	}
}

type (
	// Table is where one loop's rows go.
	Table = walk.Table
	// LoopStats are the counts of one loop.
	LoopStats = walk.LoopStats
	// TestedPath is a path on which a where, a predicate or a check depends.
	TestedPath = ir.TestedPath
)

// CountSeenPaths is a cheap way to tell that SeenPaths has grown, as long as it has room.
func (r *Runner) CountSeenPaths() (count int, hasRoom bool) {
	if r.stream == nil {
		return 0, true
	}
	return r.stream.CountPaths()
}
