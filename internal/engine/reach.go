package engine

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

// Reach is what a plan does at one path of a document. It goes by local names, and ignores predicates.
type Reach struct {
	at, edges ir.Places
	plan      *eval.Explained
}

// Reach returns the reach at the document itself.
func (p *Plan) Reach() Reach {
	e := p.explain()
	return Reach{at: ir.Places{e.Root}, plan: e}
}

// Child returns the reach at an element's name, "@name" or "text()".
func (r Reach) Child(label string) Reach {
	edges := slices.DeleteFunc(slices.Clone(r.edges), func(edge *ir.Place) bool { return !edge.AnyDepth })
	for _, one := range r.at {
		for _, edge := range one.Children {
			if !edge.AnyDepth || !slices.Contains(edges, edge) {
				edges = append(edges, edge)
			}
		}
	}
	r.at, r.edges = nil, edges
	for _, edge := range edges {
		if edge.Test.FitsLabel(label) {
			r.at = append(r.at, edge)
		}
	}
	return r
}

// IsRead reports whether an expression takes the node's value, which for an element is all the text inside it.
func (r Reach) IsRead() bool {
	return slices.ContainsFunc(r.at, func(p *ir.Place) bool { return r.plan.Values[p] })
}

// IsNamed reports whether a step comes to the node by its name, not by a wildcard.
func (r Reach) IsNamed() bool {
	return slices.ContainsFunc(r.at, func(p *ir.Place) bool { return p.Test.IsNamed() })
}

// IsRecord reports whether the node gives a row of some table.
func (r Reach) IsRecord() bool {
	for loop := range r.plan.Rows {
		if r.IsRecordOf(loop) {
			return true
		}
	}
	return false
}

// IsRecordOf is IsRecord for one loop.
func (r Reach) IsRecordOf(loop int) bool {
	return slices.ContainsFunc(r.at, func(p *ir.Place) bool { return slices.Contains(r.plan.Rows[loop], p) })
}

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
