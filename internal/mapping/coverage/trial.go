package coverage

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/output"
)

const (
	// shown rows and bad records are enough to see what they have in common.
	shown = 5
	// maxCellBytes keeps the first rows small even if their values are whole files.
	maxCellBytes = 4 << 10
)

// Trial is what came of running a map on some files.
type Trial struct {
	Result  *convert.Result
	Tables  []TableTrial // in written order
	Bad     []convert.Reject
	Unread  []Unread
	Partial bool // a fault cut the search for unread values short, and parents were not counted
}

// TableTrial is what a trial saw of one table, beyond the Result's counts.
type TableTrial struct {
	FirstRows [][][]byte
	Parents   Parents
}

// Unread is a place in the documents whose values no expression reads.
type Unread struct {
	Path    string
	Filled  int64
	Samples []string

	isAboutDocument bool
}

// firstRows keeps the start of a table.
type firstRows struct {
	columns int
	rows    *[][][]byte
}

func (*firstRows) NewEncoder() output.Encoder { return output.Packer{} }

func (f *firstRows) Write(rows []byte) error {
	for len(rows) > 0 && len(*f.rows) < shown {
		cells := make([][]byte, f.columns)
		rows = output.Unpack(rows, cells)
		for i, cell := range cells {
			end := min(len(cell), maxCellBytes)
			for end < len(cell) && !utf8.RuneStart(cell[end]) {
				end--
			}
			cells[i] = bytes.Clone(cell[:end])
		}
		*f.rows = append(*f.rows, cells)
	}
	return nil
}

// Try reads the files with the job's map, then for their outline, and then for the
// parents of its rows. Pipes must have been recorded.
func Try(ctx context.Context, job convert.Job, files []input.File) (t *Trial, err error) {
	t = &Trial{Tables: make([]TableTrial, len(job.Map.Tables))}
	quiet := *job.Map
	quiet.WarnUnmatched = false // the Result lists these apart from its warnings
	job.Map, job.Tables = &quiet, nil
	for i, table := range job.Map.Tables {
		first := &firstRows{len(table.Columns), &t.Tables[i].FirstRows}
		job.Tables = append(job.Tables, convert.Table{Table: table, Rows: first})
	}
	job.Reject = func(r convert.Reject) error {
		if len(t.Bad) < shown {
			t.Bad = append(t.Bad, r)
		}
		return nil
	}
	if t.Result, err = job.Files(ctx, files); err != nil {
		return nil, err
	}

	survey := outline.NewSurvey(job.DTD, job.Input)
	err = survey.AddFiles(ctx, files, job.Input)
	t.Partial = err != nil
	if t.Partial && (len(t.Bad) == 0 || ctx.Err() != nil) {
		return nil, err
	}
	t.Unread = findUnread(survey.Unfolded(), job.Plan)
	if t.Partial {
		return t, nil
	}
	counts, err := countParents(ctx, job, files, survey.Unfolded())
	for i, count := range counts {
		t.Tables[i].Parents = count.Parents
	}
	return t, err
}

func findUnread(o *outline.Outline, plan *engine.Plan) (found []Unread) {
	o.Document.Walk(func(way []*outline.Element) {
		var locals, written []string
		for _, e := range way {
			locals, written = append(locals, e.Local), append(written, e.Written)
		}
		e, path := way[len(way)-1], "/"+strings.Join(written, "/")
		if e.Text.Filled > 0 && !plan.Reads(locals) {
			found = append(found, Unread{Path: path, Filled: e.Text.Filled, Samples: e.Text.Samples})
		}
		for _, a := range e.Attributes {
			if a.Filled > 0 && !plan.Reads(append(slices.Clip(locals), "@"+a.Local)) {
				found = append(found, Unread{path + "/@" + a.Written, a.Filled, a.Samples, isAboutDocument(a, len(way))})
			}
		}
	})
	return found
}
