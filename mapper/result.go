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

	runs []*convert.Result // one for each map; none if the job failed before it read
}

func (r *Result) take(p part, run *convert.Result) {
	r.runs = append(r.runs, run)
	if !p.isFormat {
		r.Stats, r.Rowless, r.PassedOver = run.Stats, run.Rowless, run.PassedOver
		return
	}
	convert.AddFormat(&r.Stats, p.folder, run.Stats)
	r.Rowless = convert.JoinRowless(r.Rowless, run.Rowless)
	r.PassedOver = convert.JoinNames(p.Inputs.job.PassedOver(), p.Inputs.passedOverMembers)
}

// Unmatched lists the loops, columns and paths that never matched.
func (r *Result) Unmatched() (all []Unmatched) {
	for _, run := range r.runs {
		all = append(all, run.Unmatched()...)
	}
	return all
}

// Warnings words all that deserves a look, a line for each: the map's own warnings, the first
// failures of each warn, what never matched, and the files that gave no row or were passed over.
func (r *Result) Warnings() (all []string) {
	for i, part := range r.runs {
		run := *part
		run.Rowless, run.PassedOver = RowlessFiles{}, Names{}
		if i == len(r.runs)-1 {
			run.Rowless, run.PassedOver = r.Rowless, r.PassedOver
		}
		all = append(all, run.Warnings()...)
	}
	return all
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

// Rowless is a document that holds values, but gave no row and no reject. Its String method gives the cause.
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
