package mapper

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// DefaultMaxMemory is the bytes of XML that a job may hold for one subtree, unless it says otherwise.
const DefaultMaxMemory = engine.DefaultMaxMemory

// NoRows as a job's Limit reads nothing, and gives tables without rows.
const NoRows = -1

// Job runs a map over inputs and into a sink. Those three are needed; the rest is optional.
// Every callback but Progress is called on the goroutine that calls [Job.Run].
type Job struct {
	Map    *Map
	Inputs *Inputs
	Sink   Sink

	// Tables names the tables wanted; the others are not computed. See [Sink] for the default.
	Tables []string
	// Limit is the most rows to give of each table; 0 means all.
	Limit int64
	// Cores is the most cores to use; 0 means all. It never changes the result.
	Cores int
	// MaxMemory bounds the bytes of XML held for one subtree; 0 means [DefaultMaxMemory].
	MaxMemory int64
	// Budget, if set, makes the job wait for its turn among those that share it.
	Budget *Budget

	// Reject and Rejects, if either is set, take what would otherwise stop the job: a bad
	// record, or a failed file among several or in an archive, which then gives no rows.
	// Reject is called first, and its error stops the job. Rejects gets JSON Lines.
	Reject  func(Reject) error
	Rejects Report
	// MaxRejects, if set, fails the job when Rejects would get more than so many.
	MaxRejects *int64
	// Wording, if set, names the options in the reasons that are written.
	Wording Wording
	// Stats gets the result's counts as JSON.
	Stats Report

	// Progress is called when reading starts and after each read, on any goroutine,
	// one call at a time and never after Run returns. It should be quick.
	Progress func(Progress)
	// BeforeCommit sees the result once all is read. Its error undoes the job.
	BeforeCommit func(*Result) error
}

// Progress counts the bytes of the inputs as they are stored, so before any unpacking.
type Progress struct {
	Read  int64
	Total int64 // -1 if unknown
}

// Schemas describes the tables that the sink will get. It needs no Inputs.
func (j Job) Schemas() ([]Schema, error) {
	tables, err := j.tables()
	return schemasOf(tables), err
}

func (j Job) tables() ([]mapfile.Table, error) {
	if j.Map == nil {
		return nil, errors.New("mapper: a Job needs a Map")
	}
	sink, says := j.Sink.(interface{ HoldsMany() bool })
	return convert.ChooseTables(j.Map.file, j.Tables, !says || sink.HoldsMany())
}

// internal returns the job without its tables and callbacks.
func (j Job) internal() (convert.Job, error) {
	switch {
	case j.Map == nil || j.Inputs == nil:
		return convert.Job{}, errors.New("mapper: a Job needs a Map and Inputs")
	case j.Limit < NoRows || j.Cores < 0 || j.MaxMemory < 0:
		return convert.Job{}, errors.New("mapper: Limit, Cores and MaxMemory cannot be negative")
	}
	job := j.Inputs.job
	job.Map, job.Plan = j.Map.file, j.Map.plan
	job.Jobs, job.MaxMemory = j.Cores, j.MaxMemory
	job.Limit = max(j.Limit, 0)
	return job, nil
}

// Run converts the inputs in order, and commits the tables and the reports. After an
// error nothing is committed, and the result, which is never nil, counts what came before.
// It refuses, with an [*OverwriteError], to write over a file that it reads.
//
// Ending ctx stops the job, but does not interrupt a Read or Write in progress.
func (j Job) Run(ctx context.Context) (*Result, error) {
	result := &Result{}
	err := j.run(ctx, result)
	if ctx.Err() != nil && errors.Is(err, fs.ErrClosed) { // ending ctx closes the files
		err = ctx.Err()
	}
	return result, err
}

func (j Job) run(ctx context.Context, result *Result) error {
	job, err := j.internal()
	if err != nil {
		return err
	}
	if j.Sink == nil {
		return errors.New("mapper: a Job needs a Sink")
	}
	tables, err := j.tables()
	if err != nil {
		return err
	}
	result.Tables = schemasOf(tables)
	if err := j.refuseOverwrite(j.targets(result.Tables)); err != nil {
		return err
	}
	release, err := j.Budget.admit(ctx, &job, j.Inputs.Size())
	if err != nil {
		return err
	}
	defer release()

	out, err := j.begin(ctx, schemasOf(tables))
	if err != nil {
		return err
	}
	defer out.close()
	for i, table := range tables {
		job.Tables = append(job.Tables, convert.Table{Table: table, Rows: &tableWriter{out.transaction, i}})
	}
	job.Reject = j.rejecter(out.rejects)
	if err := j.read(ctx, job, result); err != nil {
		return err
	}
	if j.BeforeCommit != nil {
		if err := j.BeforeCommit(result); err != nil {
			return err
		}
	}
	return out.commit(ctx, result)
}

func (j Job) read(ctx context.Context, job convert.Job, result *Result) error {
	files := j.Inputs.files
	if j.Limit == NoRows {
		files = nil
	}
	for i := range files {
		files[i].StopRecording() // this reading is the last, so no more of a stream need be kept
	}
	var stop func()
	job.Input.Progress, stop = j.Inputs.meter(j.Progress)
	defer stop()
	run, err := job.Files(ctx, files)
	result.take(run)
	return err
}

func (j Job) rejecter(log *convert.RejectLog) func(Reject) error {
	switch {
	case log == nil:
		return j.Reject
	case j.Reject == nil:
		return log.Add
	}
	return func(r Reject) error {
		if err := j.Reject(r); err != nil {
			return err
		}
		return log.Add(r)
	}
}

// meter returns a function for input.Options.Progress, which is nil if report is.
// A read that was given up on may end after the job, so stop silences it.
func (in *Inputs) meter(report func(Progress)) (add func(n int64), stop func()) {
	if report == nil {
		return nil, func() {}
	}
	var mutex sync.Mutex
	now := Progress{Total: in.Size()}
	report(now)
	add = func(n int64) {
		mutex.Lock()
		defer mutex.Unlock()
		now.Read += n
		if now.Total >= 0 {
			now.Read = min(now.Read, now.Total) // a zip's directory is read twice
		}
		report(now)
	}
	return add, func() {
		mutex.Lock()
		defer mutex.Unlock()
		report = func(Progress) {}
	}
}

// FindRowless reads each document only as far as its first row in any table of the map, to find
// those whose values would be lost. It writes nothing, and leaves faults for Run to report.
// The result has only Rowless and PassedOver. The inputs can still be run afterwards.
func (j Job) FindRowless(ctx context.Context) (*Result, error) {
	job, err := j.internal()
	if err != nil {
		return nil, err
	}
	for i := range j.Inputs.files {
		j.Inputs.files[i].Record()
	}
	run, err := job.FindRowless(ctx, j.Inputs.files)
	result := &Result{}
	result.take(run)
	return result, err
}

// Files lists the paths that the map was read from: its own and those of its lookups.
func (m *Map) Files() []string { return slices.Clone(m.file.Files) }
