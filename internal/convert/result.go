package convert

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/mapfile"
)

// shownFailures of one warn are enough to see what they have in common.
const shownFailures = 5

// Result is what is known once a run has ended.
type Result struct {
	Stats

	job    *Job
	lanes  []*lane
	checks []failedCheck
}

// A failedCheck gathers the failures of one warn.
type failedCheck struct {
	loop, label string
	first       []*engine.RecordError
	count       int64
}

func noteFailure(checks []failedCheck, e *engine.RecordError) []failedCheck {
	label, _ := strconv.QuotedPrefix(strings.TrimPrefix(e.Reason, "warn ")) // the engine starts the reason with it
	at := slices.IndexFunc(checks, func(c failedCheck) bool { return c.loop == e.Loop && c.label == label })
	if at < 0 {
		at, checks = len(checks), append(checks, failedCheck{loop: e.Loop, label: label})
	}
	if checks[at].count++; checks[at].count <= shownFailures {
		checks[at].first = append(checks[at].first, e)
	}
	return checks
}

// Warnings lists the first failures of each warn, then, unless the map turns
// that off, what never matched.
func (r *Result) Warnings() []string {
	var warnings []string
	for _, check := range r.checks {
		for _, failure := range check.first {
			warnings = append(warnings, failure.Error())
		}
		if more := check.count - shownFailures; more > 0 {
			warnings[len(warnings)-1] += fmt.Sprintf(" (and %d more like it)", more)
		}
	}
	if r.job.Map.WarnUnmatched {
		for _, u := range r.Unmatched() {
			warnings = append(warnings, u.String())
		}
	}
	return warnings
}

// SeenPaths lists the element and attribute paths of every document, sorted.
func (r *Result) SeenPaths() []string {
	var paths []string
	for _, l := range r.lanes {
		paths = append(paths, l.runner.SeenPaths()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Unmatched is a loop that selected nothing, or a column that was missing in every row.
type Unmatched struct {
	Place   string // of its expression in the map
	Loop    string
	Column  string   // or "" for the loop itself
	Nearest []string // paths in the documents that may have been meant
}

func (u Unmatched) String() string {
	text := fmt.Sprintf("%s: loop %q matched nothing", u.Place, u.Loop)
	if u.Column != "" {
		text = fmt.Sprintf("%s: column %q is missing in every row of %q", u.Place, u.Column, u.Loop)
	}
	if len(u.Nearest) > 0 {
		text += "; nearest in the input: " + strings.Join(u.Nearest, ", ")
	}
	return text
}

// Unmatched lists what never matched, for the job's tables and the loops they
// run in. It leaves out columns with a default, and whatever is inside a loop
// that kept nothing.
func (r *Result) Unmatched() []Unmatched {
	if r.Documents == 0 {
		return nil
	}
	m := r.job.Map
	var found []Unmatched
	var seen []string
	add := func(loop mapfile.Loop, column string, e engine.Expr) {
		if seen == nil {
			seen = r.SeenPaths()
		}
		found = append(found, Unmatched{m.Place(e), loop.Name, column, NearestPaths(r.job.Plan.Wanted(e.ID), seen)})
	}
	needed := make([]bool, len(m.Loops))
	for _, table := range r.job.Tables {
		for i := table.Loop; i >= 0; i = m.Loops[i].Parent {
			needed[i] = true
		}
	}
	for i, loop := range m.Loops {
		switch counts := r.Loops[i]; {
		case !needed[i], loop.Parent >= 0 && r.Loops[loop.Parent].Kept == 0:
		case counts.Read == 0:
			add(loop, "", loop.Each)
		case counts.Rows > 0:
			for c, column := range loop.Columns {
				if counts.Filled[c] == 0 && !column.HasDefault {
					add(loop, column.Name, column.Value)
				}
			}
		}
	}
	return found
}
