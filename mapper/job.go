package mapper

import (
	"cmp"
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
	// Choices, in place of Map, is what [Chooser.ChooseEach] found for the Inputs. The formats are
	// read in turn and committed together. An [Output] must be a folder, and gets a subfolder for each.
	Choices []*Choice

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
	parts, err := j.parts()
	if err != nil {
		return nil, err
	}
	var all []Schema
	for _, p := range parts {
		tables, err := p.tables()
		if err != nil {
			return nil, err
		}
		for _, schema := range schemasOf(tables) {
			schema.Folder = p.folder
			all = append(all, schema)
		}
	}
	return all, nil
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
	job.XSD = cmp.Or(job.XSD, job.Map.XSD)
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
	parts, err := j.parts()
	if err != nil {
		return err
	}
	granted, err := parts[0].internal()
	if err != nil {
		return err
	}
	if j.Sink == nil {
		return errors.New("mapper: a Job needs a Sink")
	}
	if result.Tables, err = j.Schemas(); err != nil {
		return err
	}
	if err := j.refuseOverwrite(j.targets(result.Tables)); err != nil {
		return err
	}
	release, err := j.Budget.admit(ctx, &granted, j.Inputs.Size())
	if err != nil {
		return err
	}
	defer release()

	schemas, _ := j.Schemas() // the sink's own copy
	out, err := j.begin(ctx, schemas)
	if err != nil {
		return err
	}
	defer out.close()
	if err := j.read(ctx, parts, granted, out, result); err != nil {
		return err
	}
	if err := out.flush(); err != nil {
		return err
	}
	if j.BeforeCommit != nil {
		if err := j.BeforeCommit(result); err != nil {
			return err
		}
	}
	return out.commit(ctx, result)
}

// read runs the parts in turn, with the cores and memory that were granted to the first.
func (j Job) read(ctx context.Context, parts []part, granted convert.Job, out *outputs, result *Result) error {
	progress, stop := j.Inputs.meter(j.Progress)
	defer stop()
	written := 0 // tables
	for i, p := range parts {
		job, err := p.internal()
		if err != nil {
			return err
		}
		tables, err := p.tables()
		if err != nil {
			return err
		}
		for _, table := range tables {
			job.Tables = append(job.Tables, convert.Table{Table: table, Rows: &tableWriter{out.transaction, written}})
			written++
		}
		job.Jobs, job.MaxMemory = granted.Jobs, granted.MaxMemory
		job.Reject, job.Input.Progress = j.rejecter(out.rejects), progress
		files := p.Inputs.files
		if j.Limit == NoRows {
			files = nil
		}
		if i == len(parts)-1 {
			for i := range files {
				files[i].StopRecording() // this reading is the last, so no more of a stream need be kept
			}
		}
		run, err := job.Files(ctx, files)
		if result.take(p, run); err != nil {
			return err
		}
	}
	return nil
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
	if j.Inputs != nil {
		for i := range j.Inputs.files {
			j.Inputs.files[i].Record()
		}
	}
	parts, err := j.parts()
	if err != nil {
		return nil, err
	}
	result := &Result{}
	for _, p := range parts {
		job, err := p.internal()
		if err != nil {
			return nil, err
		}
		run, err := job.FindRowless(ctx, p.Inputs.files)
		if result.take(p, run); err != nil {
			return result, err
		}
	}
	return result, nil
}

// Files lists the paths that the map was read from: its own, and those of the maps that it
// builds on, its lookups and its schema.
func (m *Map) Files() []string { return slices.Clone(m.file.Files) }
