package convert

import (
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// unmatchedInTests lists the paths in wheres, predicates and checks that no document has. It
// compares them with the outline that the scanner keeps anyway, so rows pay nothing for it.
func (j *Job) unmatchedInTests(s Stats, needed []bool, seen func() xmlscan.Seen) []Unmatched {
	tested := j.Plan.TestedPaths()
	if len(tested) == 0 || seen().Partial {
		return nil
	}
	known := map[string]bool{"/": true}
	isSeen := func(path string) bool {
		if _, ok := known[path]; !ok {
			matches := pathMatcher(path)
			known[path] = slices.ContainsFunc(seen().Paths, matches) || slices.ContainsFunc(seen().Unsure, matches)
		}
		return known[path]
	}
	var found []Unmatched
	users, reported := j.evaluated(s, needed), map[[2]int]bool{}
	for _, path := range tested {
		user, wasEvaluated := users[path.User]
		at := [2]int{path.ID, path.Offset}
		if !wasEvaluated || reported[at] {
			continue
		}
		if slices.ContainsFunc(path.Wanted(), isSeen) || !slices.ContainsFunc(path.Context(), isSeen) {
			continue
		}
		reported[at] = true
		found = append(found, Unmatched{
			Place: j.Map.PlaceIn(path.ID, path.Offset), Path: path.String(), User: user, MayBeText: path.MayBeText,
			Nearest: NearestPaths(path.Wanted(), seen().Paths),
		})
	}
	return found
}

// evaluated describes, by ID, the expressions that the run has had a use for.
func (j *Job) evaluated(s Stats, needed []bool) map[int]string {
	users := map[int]string{}
	addNamed := func(l *spec.Loop) {
		for kind, all := range map[string][]spec.Named{"stash": l.Stash, "assert": l.Asserts, "warn": l.Warns} {
			for _, named := range all {
				users[named.Expr.ID] = fmt.Sprintf("%s %q", kind, named.Name)
			}
		}
	}
	addNamed(&j.Map.Spec.Document)
	for i, loop := range j.Map.Loops {
		counts := s.Loops[i]
		if counts.Read > 0 || needed[i] && (loop.Parent < 0 || s.Loops[loop.Parent].Kept > 0) {
			users[loop.Each.ID] = fmt.Sprintf("the each of %q", loop.Name)
		}
		if counts.Read > 0 {
			users[loop.Where.ID] = fmt.Sprintf("the where of %q", loop.Name)
			addNamed(loop.Loop)
		}
		if counts.Rows > 0 {
			for _, column := range loop.Columns {
				users[column.Value.ID] = fmt.Sprintf("column %q", column.Name)
			}
		}
	}
	return users
}
