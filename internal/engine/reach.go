package engine

import (
	"slices"
	"strings"
)

// Reach is what a plan does at one path of a document. It goes by local names, and ignores predicates.
type Reach struct {
	at, edges places
	plan      *explained
}

// Reach returns the reach at the document itself.
func (p *Plan) Reach() Reach {
	e := p.explain()
	return Reach{at: places{e.root}, plan: e}
}

// Child returns the reach at an element's name, "@name" or "text()".
func (r Reach) Child(label string) Reach {
	edges := slices.DeleteFunc(slices.Clone(r.edges), func(edge *place) bool { return !edge.anyDepth })
	for _, one := range r.at {
		for _, edge := range one.children {
			if !edge.anyDepth || !slices.Contains(edges, edge) {
				edges = append(edges, edge)
			}
		}
	}
	r.at, r.edges = nil, edges
	for _, edge := range edges {
		if edge.test.fitsLabel(label) {
			r.at = append(r.at, edge)
		}
	}
	return r
}

// IsRead reports whether an expression takes the node's value, which for an element is all the text inside it.
func (r Reach) IsRead() bool {
	return slices.ContainsFunc(r.at, func(p *place) bool { return r.plan.values[p] })
}

// IsNamed reports whether a step comes to the node by its name, not by a wildcard.
func (r Reach) IsNamed() bool {
	return slices.ContainsFunc(r.at, func(p *place) bool { return p.test.isNamed() })
}

// IsRecord reports whether the node gives a row of some table.
func (r Reach) IsRecord() bool {
	for loop := range r.plan.rows {
		if r.IsRecordOf(loop) {
			return true
		}
	}
	return false
}

// IsRecordOf is IsRecord for one loop.
func (r Reach) IsRecordOf(loop int) bool {
	return slices.ContainsFunc(r.at, func(p *place) bool { return slices.Contains(r.plan.rows[loop], p) })
}

// Spec returns what the plan was compiled from. Its maps and slices must not be changed.
func (p *Plan) Spec() Spec { return p.spec }

// Reads reports whether any expression reads the value at a path of local
// names, the last of which may be "@name".
func (p *Plan) Reads(path []string) bool {
	isAttribute := len(path) > 0 && strings.HasPrefix(path[len(path)-1], "@")
	r := p.Reach()
	for _, name := range path {
		if !isAttribute && r.IsRead() {
			return true
		}
		r = r.Child(name)
	}
	return r.IsRead() || !isAttribute && r.Child("text()").IsRead()
}

// CountSeenPaths is a cheap way to tell that SeenPaths has grown, as long as it has room.
func (r *Runner) CountSeenPaths() (count int, hasRoom bool) {
	if r.stream == nil {
		return 0, true
	}
	return r.stream.CountPaths()
}
