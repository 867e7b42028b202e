package coverage

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/output"
)

// shown rows and bad records are enough to see what they have in common.
const shown = 5

// Trial is what came of running a map on some files.
type Trial struct {
	job     convert.Job
	result  *convert.Result
	firsts  []*firstRows // by job.Tables
	bad     []convert.Reject
	unread  []unread
	parents []parentCount // by job.Tables; nil if partial
	partial bool          // a fault cut the search for unread values short
}

// unread is a place in the documents whose values no expression reads.
type unread struct {
	path string
	outline.Values
	isAboutDocument bool
}

// firstRows keeps the start of a table.
type firstRows struct {
	columns int
	rows    [][]string
}

func (*firstRows) NewEncoder() output.Encoder { return output.Packer{} }

func (f *firstRows) Write(rows []byte) error {
	for len(rows) > 0 && len(f.rows) < shown {
		cells, row := make([][]byte, f.columns), make([]string, f.columns)
		rows = output.Unpack(rows, cells)
		for i, cell := range cells {
			row[i] = cellText(cell)
		}
		f.rows = append(f.rows, row)
	}
	return nil
}

// Try reads the files with the job's map, then for their outline, and then for the
// parents of its rows. Pipes must have been recorded.
func Try(ctx context.Context, job convert.Job, files []input.File) (t *Trial, err error) {
	t = &Trial{}
	quiet := *job.Map
	quiet.WarnUnmatched = false // the report has a section for these
	job.Map, job.Tables = &quiet, nil
	for _, table := range job.Map.Tables {
		first := &firstRows{columns: len(table.Columns)}
		t.firsts, job.Tables = append(t.firsts, first), append(job.Tables, convert.Table{Table: table, Rows: first})
	}
	job.Reject = func(r convert.Reject) error {
		if len(t.bad) < shown {
			t.bad = append(t.bad, r)
		}
		return nil
	}
	t.job = job
	if t.result, err = job.Files(ctx, files); err != nil {
		return nil, err
	}

	survey := outline.NewSurvey(job.DTD)
	err = survey.AddFiles(ctx, files, job.Input)
	if t.partial = err != nil; t.partial && (!t.HasRejects() || errors.Is(err, context.Canceled)) {
		return nil, err
	}
	t.unread = findUnread(survey.Unfolded(), job.Plan)
	if t.partial {
		return t, nil
	}
	t.parents, err = countParents(ctx, job, files, survey.Unfolded())
	return t, err
}

// HasRejects reports whether any record or file was bad.
func (t *Trial) HasRejects() bool { return len(t.bad) > 0 }

func findUnread(o *outline.Outline, plan *engine.Plan) (found []unread) {
	o.Document.Walk(func(way []*outline.Element) {
		var locals, written []string
		for _, e := range way {
			locals, written = append(locals, e.Local), append(written, e.Written)
		}
		e, path := way[len(way)-1], "/"+strings.Join(written, "/")
		if e.Text.Filled > 0 && !plan.Reads(locals) {
			found = append(found, unread{path: path, Values: e.Text})
		}
		for _, a := range e.Attributes {
			if a.Filled > 0 && !plan.Reads(append(slices.Clip(locals), "@"+a.Local)) {
				found = append(found, unread{path + "/@" + a.Written, a.Values, isAboutDocument(a, len(way))})
			}
		}
	})
	return found
}
