package convert

import (
	"fmt"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/mapfile"
)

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
func (j *Job) Unmatched(s Stats, seenPaths func() []string) []Unmatched {
	if s.Documents == 0 {
		return nil
	}
	m := j.Map
	var found []Unmatched
	var seen []string
	add := func(loop mapfile.Loop, column string, e engine.Expr) {
		if seen == nil {
			seen = seenPaths()
		}
		found = append(found, Unmatched{m.Place(e), loop.Name, column, NearestPaths(j.Plan.Wanted(e.ID), seen)})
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
	return found
}
