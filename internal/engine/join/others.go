package join

import (
	"bytes"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// An exclusion is a filter such as @id != current()/@id, which leaves the others of a group.
// The few nodes that it drops become holes in the window.

// maxHoles bounds the time that a row spends on holes.
const maxHoles = 32

// addExclusion takes the predicate that has just been analysed, if it is the query's first exclusion.
func (q *query) addExclusion(a *analysis, e *ir.Expr, f *filter) bool {
	if q.hasExclusion || !e.IsComparison() || e.Operator != xpath.NotEqual || !a.comparesParts(e) ||
		eval.ComparingOf(e.Operator, e.Args[0], e.Args[1]) != eval.AsText {
		return false
	}
	q.hasExclusion, f.excludes = true, true
	q.exclusion = a.comparisons - 1
	return true
}

// indexExcluded notes which value of the row would drop the node at hand. One with two values differs from any.
func (s *state) indexExcluded(own *values) {
	for i := range own.ends {
		if !bytes.Equal(own.at(i), own.at(0)) {
			return
		}
	}
	s.excluded.Add(own.at(0), s.indexed)
}

// exclude makes the holes, and reports false if the nodes have to be tested instead.
func (q *query) exclude(s *state) bool {
	if !q.hasExclusion {
		return true
	}
	wanted := &s.wanted[q.exclusion]
	if len(wanted.ends) == 0 {
		s.runs = s.runs[:0]
		return true
	}
	r := s.withinWindow(s.excluded.Find(wanted.at(0)))
	if len(wanted.ends) > 1 || r.to-r.from > maxHoles {
		return false
	}
	s.Holes = append(s.Holes, r.members[r.from:r.to]...)
	slices.Sort(s.Holes)
	s.Holes = slices.Compact(s.Holes)
	return true
}
