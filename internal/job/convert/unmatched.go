package convert

import (
	"fmt"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Unmatched is a loop that selected nothing, a column that was missing in every row,
// or a path in a test that no document has.
type Unmatched struct {
	Place   string // of its expression in the map
	Loop    string
	Column  string   // or "" for the loop itself
	Nearest []string // paths in the documents that may have been meant

	// For a path in a test, these stand in place of Loop and Column.
	Path      string
	User      string // as in: the where of "rows"
	MayBeText bool
}

func (u Unmatched) String() string {
	text := fmt.Sprintf("%s: loop %q matched nothing", u.Place, u.Loop)
	if u.Column != "" {
		text = fmt.Sprintf("%s: column %q is missing in every row of %q", u.Place, u.Column, u.Loop)
	}
	if u.Path != "" {
		text = fmt.Sprintf("%s: the path %s in %s matched nothing", u.Place, u.Path, u.User)
	}
	switch {
	case u.Path == "true" || u.Path == "false":
		text += fmt.Sprintf("; for the boolean, write %s()", u.Path)
	case u.MayBeText:
		text += fmt.Sprintf("; for text, write '%s'", u.Path)
	}
	if len(u.Nearest) > 0 {
		text += "; nearest in the input: " + strings.Join(u.Nearest, ", ")
	}
	return text
}

// Unmatched lists what never matched, for the job's tables and the loops they
// run in. It leaves out columns with a default, and whatever is inside a loop
// that kept nothing.
func (j *Job) Unmatched(s Stats, seenPaths func() xmlscan.Seen) []Unmatched {
	if s.Documents == 0 {
		return nil
	}
	m := j.Map
	var found []Unmatched
	seen := sync.OnceValue(seenPaths)
	add := func(loop mapfile.Loop, column string, e spec.Expr) {
		nearest := NearestPaths(j.Plan.Wanted(e.ID), seen().Paths)
		found = append(found, Unmatched{Place: m.Place(e), Loop: loop.Name, Column: column, Nearest: nearest})
	}
	needed := make([]bool, len(m.Loops))
	for _, table := range j.Tables {
		for i := table.Loop; i >= 0; i = m.Loops[i].Parent {
			needed[i] = true
		}
	}
	for i, loop := range m.Loops {
		switch counts := s.Loops[i]; {
		case !needed[i], loop.Parent >= 0 && s.Loops[loop.Parent].Kept == 0:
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
	return append(found, j.unmatchedInTests(s, needed, seen)...)
}
