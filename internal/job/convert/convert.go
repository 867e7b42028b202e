// Package convert runs one map over many documents. Rows, rejects and counts
// come in the order of the documents, whatever the number of jobs, and memory
// grows with the number of jobs alone.
//
// A converter turns a document into events (event.go). Small documents go to
// several converters at once, which queue their events (pool.go); a large one gets
// every core. The collector takes all events in order, and holds back those of a
// file that may yet be rejected as a whole (collector.go).
package convert

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/schema/validate"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
)

// Job is a map, where its rows go, and how to read. Writes and callbacks all
// happen on the goroutine that runs the job.
type Job struct {
	Map    *mapfile.Map
	Plan   *engine.Plan // compiled from Map
	Tables []Table      // the others are not computed

	Input     input.Options
	DTD       *dtd.External
	XSD       *validate.Schema
	Jobs      int   // 0 means one for each core
	MaxMemory int64 // 0 means engine.DefaultMaxMemory
	Limit     int64 // rows of each table; 0 means all

	// Reject takes what would otherwise stop the run: a bad record, or a failed
	// file among several or in an archive. Its error stops the run.
	Reject func(Reject) error
	// Admit, if set, sees each document before it is converted, and may replace its
	// Reader. An *fault.DocumentError fails the document, and any other error the run.
	Admit func(*input.Document) error

	passedOver Names // by the listing of its files
}

// Table is one of the map's tables and the taker of its rows.
type Table struct {
	mapfile.Table
	Rows output.Rows
}

// Files converts the files in order. The result covers what was done before
// any error.
func (j Job) Files(ctx context.Context, files []input.File) (*Result, error) {
	r := newRun(ctx, j, len(files) > 1)
	defer r.close()
	for documents := range input.Sequence(files, r.job.Input) {
		if err := r.file(documents); err != nil {
			return r.finish(err)
		}
	}
	return r.finish(nil)
}

// errAtLimit ends a run whose tables have all the rows that were asked for.
var errAtLimit = errors.New("every table is at its limit")

// unopened is a fault before a document's first byte, so its text has no line.
type unopened struct{ *fault.DocumentError }

func (e unopened) Error() string { return e.Cause.Error() }
func (e unopened) Unwrap() error { return e.DocumentError }

// A run is a Job in progress.
type run struct {
	ctx        context.Context
	job        Job
	manyFiles  bool
	documents  int // begun so far
	hasSigned  bool
	passedOver sharedNames
	collector  *collector
	converter  *converter // for documents that get every core
	pool       *pool      // nil until a second document calls for it
}

func newRun(ctx context.Context, j Job, manyFiles bool) *run {
	j.Input.Context, j.Input.Cores = ctx, j.Jobs
	r := &run{ctx: ctx, job: j, manyFiles: manyFiles}
	r.passedOver.names = Names{First: slices.Clone(j.passedOver.First), Count: j.passedOver.Count}
	r.job.Input.PassOver = r.passedOver.add
	r.collector, r.converter = newCollector(&r.job), newConverter(&r.job, j.Jobs) // the engine has its own default
	r.job.Jobs = cmp.Or(j.Jobs, runtime.GOMAXPROCS(0))
	return r
}

// file converts the documents of one file.
func (r *run) file(documents iter.Seq2[input.Document, error]) error {
	rejectable := r.job.Reject != nil && r.manyFiles
	held := false
	for document, err := range documents {
		if err != nil {
			if fault.IsPanic(err) {
				return err
			}
			failure := input.Fault(document.Name, err)
			if !rejectable || r.ctx.Err() != nil || errors.Is(err, fingerprint.ErrChanged) {
				return cmp.Or(r.ctx.Err(), error(unopened{failure}))
			}
			return r.rejectFile(failure, held)
		}
		// An archive may break after its first members, and must then give no rows.
		if rejectable && document.InArchive && !held {
			held = true
			if err := r.emit(eventHold, nil); err != nil {
				return err
			}
		}
		if err := r.document(document); err != nil {
			if errors.Is(err, errAtLimit) {
				err = cmp.Or(document.CheckUnchanged(), err)
			}
			if errors.Is(err, errAtLimit) && held {
				return cmp.Or(r.emit(eventRelease, nil), err)
			}
			return err
		}
	}
	if held {
		return r.emit(eventRelease, nil)
	}
	return nil
}

func (r *run) rejectFile(failure *fault.DocumentError, held bool) error {
	if held {
		if err := r.emit(eventDiscard, nil); err != nil {
			return err
		}
	}
	return r.emit(eventRejectFile, packRecord(nil, failure.AsRecord()))
}

// emit puts an event after those of every document begun so far.
func (r *run) emit(kind int, data []byte) error {
	if r.pool != nil {
		return r.pool.emit(kind, data)
	}
	return r.collector.take(kind, data)
}

func (r *run) document(d input.Document) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	rejectable := r.job.Reject != nil && (r.manyFiles || d.InArchive)
	if r.job.Admit != nil {
		err := r.job.Admit(&d)
		if failure, ok := errors.AsType[*fault.DocumentError](err); ok && rejectable {
			return r.rejectFile(failure, false)
		} else if err != nil {
			return err
		}
	}
	t := task{
		Input: engine.Input{
			Name: d.Name, Index: r.documents, Reader: d.Reader, Reread: d.Reread, FitsLabel: d.FitsLabel,
		},
		isCSV:       d.CSV != nil,
		inArchive:   d.InArchive,
		rejectable:  rejectable,
		isOneOfMany: r.manyFiles || d.InArchive,
	}
	t.IsMislabelled = d.IsMislabelled
	r.documents++
	r.hasSigned = r.hasSigned || d.IsSigned
	// Under a limit, each document must know how many rows those before it gave.
	if r.documents == 2 && r.job.Jobs > 1 && r.job.Limit == 0 {
		r.pool = newPool(r.ctx, &r.job, r.collector.take)
	}
	if r.pool != nil {
		if d.Size <= smallDocument {
			if taken, err := r.pool.offer(&t); taken || err != nil {
				return err
			}
		}
		if err := r.pool.drain(); err != nil {
			return err
		}
	}
	if err := r.converter.convert(r.ctx, t, r.collector.rowsSoFar, r.collector.take); err != nil {
		return err
	}
	if r.collector.atLimit() {
		return errAtLimit
	}
	return nil
}

// finish waits for the documents that came before the end or the error.
func (r *run) finish(err error) (*Result, error) {
	converters := []*converter{r.converter}
	if r.pool != nil {
		err = cmp.Or(r.pool.drain(), err)
		r.pool.stop()
		converters = append(converters, r.pool.converters...)
	}
	if errors.Is(err, errAtLimit) {
		err = nil
	}
	return &Result{
		Stats: r.collector.stats(), Rowless: r.collector.rowless, PassedOver: r.passedOver.get(),
		job: &r.job, converters: converters, checks: r.collector.checks, hasSigned: r.hasSigned,
	}, err
}

// close also runs when a callback panics.
func (r *run) close() {
	if r.pool != nil {
		r.pool.stop()
	}
	r.collector.close()
}
