package mapper

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

// Report says where a job's rejects or counts go. The zero value is nowhere.
//
// A file appears whole when the job commits. With an [Output], it and the tables appear together or
// not at all. With another sink it appears just before the commit, so rows are never there without it.
// If that commit fails, the earlier file comes back.
type Report struct {
	Path   string
	Writer io.Writer // used if Path is ""
	// Sync makes the commit wait until the file is on the disk.
	Sync bool
	// OmitEmpty makes no file if there is nothing to put in it.
	OmitEmpty bool
}

// ReportError is a failure to write a [Report].
type ReportError struct{ Err error }

func (e *ReportError) Error() string { return e.Err.Error() }
func (e *ReportError) Unwrap() error { return e.Err }

// outputs is all that a running job writes to.
type outputs struct {
	transaction Transaction
	files       []*openReport
	rejects     *convert.RejectLog // or nil
	stats       io.Writer          // or nil

	committed    bool
	stopWatching func() bool
}

type openReport struct {
	Report
	file    *atomicfile.File
	written bool
}

func (r *openReport) Write(p []byte) (int, error) {
	r.written = true
	n, err := r.Writer.Write(p)
	if err != nil {
		return n, &ReportError{err}
	}
	return n, nil
}

func (j Job) begin(ctx context.Context, tables []Schema) (*outputs, error) {
	transaction, err := j.Sink.Begin(ctx, tables)
	if err != nil {
		return nil, err
	}
	o := &outputs{transaction: transaction}
	// The reports are opened after the sink, which may make their folder.
	rejects, rejectsErr := o.open(j.Rejects)
	stats, statsErr := o.open(j.Stats)
	o.stopWatching = context.AfterFunc(ctx, o.removeFiles) // the job's goroutine may be stuck on a pipe
	if err := errors.Join(rejectsErr, statsErr); err != nil {
		o.close()
		return nil, err
	}
	if rejects != nil {
		limit := int64(-1)
		if j.MaxRejects != nil {
			limit = *j.MaxRejects
		}
		o.rejects = convert.NewRejectLog(rejects, limit, j.Wording)
	}
	o.stats = stats
	return o, nil
}

func (o *outputs) open(r Report) (io.Writer, error) {
	if r.Path == "" && r.Writer == nil {
		return nil, nil
	}
	report := &openReport{Report: r}
	if r.Path != "" {
		file, err := atomicfile.Create(r.Path)
		if err != nil {
			return nil, err
		}
		file.Sync = r.Sync
		report.file, report.Writer = file, file
		o.files = append(o.files, report)
	}
	return report, nil
}

// commit completes the reports before anything is replaced, so that a full disk cannot leave tables without them.
func (o *outputs) commit(ctx context.Context, result *Result) error {
	if o.rejects != nil {
		if err := o.rejects.Flush(); err != nil {
			return err
		}
	}
	if o.stats != nil {
		if err := result.WriteJSON(o.stats); err != nil {
			return err
		}
	}
	var reports atomicfile.Group
	for _, report := range o.files {
		if report.written || !report.OmitEmpty {
			reports = append(reports, report.file)
		}
	}
	err := ctx.Err()
	if files, ok := o.transaction.(*openOutput); ok && err == nil {
		err = files.out.Commit(reports...)
	} else if err == nil {
		err = o.commitAfter(reports, result)
	}
	o.committed = err == nil
	return err
}

func (o *outputs) commitAfter(reports atomicfile.Group, result *Result) error {
	var doubt error
	err := reports.CommitBefore(func() error {
		err := o.transaction.Commit(result)
		if errors.Is(err, ErrInDoubt) { // the rows may be there, so the reports stay
			doubt, err = err, nil
		}
		return err
	})
	return cmp.Or(err, doubt)
}

// flush has a transaction store the rows that it holds back.
func (o *outputs) flush() error {
	if buffered, ok := o.transaction.(interface{ Flush() error }); ok {
		return buffered.Flush()
	}
	return nil
}

// removeFiles discards the files that are not committed. Any goroutine may call it.
func (o *outputs) removeFiles() {
	for _, report := range slices.Backward(o.files) {
		report.file.Abort()
	}
	if files, ok := o.transaction.(*openOutput); ok {
		files.Abort()
	}
}

func (o *outputs) close() {
	o.stopWatching()
	o.removeFiles()
	if !o.committed {
		o.transaction.Abort()
	}
}
