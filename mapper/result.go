package mapper

import "github.com/xmlrows/xmlrows/internal/job/convert"

// Result is what a job did.
type Result struct {
	Stats
	Tables []Schema // those that the sink got
	// Rowless is looked for only among several files and in archives, and not under a limit.
	Rowless RowlessFiles
	// PassedOver is the files of folders and archives that were not read.
	PassedOver Names

	run *convert.Result // nil if the job failed before it read
}

func (r *Result) take(run *convert.Result) {
	r.run = run
	r.Stats, r.Rowless, r.PassedOver = run.Stats, run.Rowless, run.PassedOver
}

// Unmatched lists the loops, columns and paths that never matched.
func (r *Result) Unmatched() []Unmatched {
	if r.run == nil {
		return nil
	}
	return r.run.Unmatched()
}

// Warnings words all that deserves a look, a line for each: the map's own warnings, the first
// failures of each warn, what never matched, and the files that gave no row or were passed over.
func (r *Result) Warnings() []string {
	if r.run == nil {
		return nil
	}
	run := *r.run
	run.Rowless, run.PassedOver = r.Rowless, r.PassedOver
	return run.Warnings()
}

// Reject is a bad record, or a file that failed and gave no rows. Its method
// WriteJSON(io.Writer, Wording) writes it as a line of [Job.Rejects].
//
//	*RecordError
//	WholeFile bool
type Reject = convert.Reject

// Names is the start of a list of files, and its length:
//
//	First []string
//	Count int64
type Names = convert.Names

// RowlessFiles is the documents that hold values, but gave no row in any table of the map and no reject:
//
//	First []Rowless
//	Count int64
type RowlessFiles = convert.RowlessFiles

// Rowless is one such document. Its String method gives the cause.
//
//	Name string
type Rowless = convert.Rowless

// Unmatched is a loop that selected nothing, a column that was missing in every row,
// or a path in a test that no document has:
//
//	Place        string   // of its expression in the map
//	Loop, Column string   // Column is "" for the loop itself
//	Path, User   string   // in place of those, for a path in a test
//	Nearest      []string // paths in the documents that may have been meant
type Unmatched = convert.Unmatched
