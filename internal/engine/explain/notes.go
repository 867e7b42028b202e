// Package explain collects what an expression reads, waits for, holds and goes through, as it is compiled.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// Notes is what the compiler finds of one expression. Its methods accept nil.
type Notes struct {
	spec.Explanation
	record       ir.Places // what the expression is about: all of it is read anyway
	Paths        ir.Places
	Values       ir.Places
	ends         []ir.Places // of each, only the one that the record is in
	late         []lateValue
	inFolds      int
	ignoresScans bool
}

type lateValue struct {
	in   ir.Places
	what string
}

// NewNotes starts on an expression that is evaluated in the given scope.
func NewNotes(id int, in *ir.Scope) *Notes {
	n := &Notes{Explanation: spec.Explanation{ID: id}}
	if len(in.Inner) == 0 && in.Parent != nil {
		n.record = in.Node.Places
	}
	return n
}

func addOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func isWithin(p *ir.Place, outer ir.Places) bool {
	for p != nil && !slices.Contains(outer, p) {
		p = p.Parent
	}
	return p != nil
}

// Fold is what a streamed path costs.
type Fold struct {
	From, Results ir.Places
	LooksBack     bool // it takes only earlier siblings
	EndsEarly     bool // a few nodes settle it
	Holds         bool // it keeps its nodes
	DropsRepeats  bool // but only the first with each value
}

func (n *Notes) AddFold(f Fold) {
	if n == nil {
		return
	}
	n.AddPaths(f.Results)
	at := slices.DeleteFunc(slices.Clone(f.From), func(p *ir.Place) bool {
		return n.inFolds > 0 || isWithin(p, n.record) || p.IsEmbedded()
	})
	if len(at) == 0 {
		return
	}
	what := spellAll(f.Results.Names())
	switch {
	case f.LooksBack:
	case f.EndsEarly:
		n.late = append(n.late, lateValue{at, what})
	default:
		n.ends = append(n.ends, at)
	}
	if f.Holds && f.DropsRepeats {
		n.Holds = addOnce(n.Holds, "one "+what+" for each distinct value until "+endOf(at))
	} else if f.Holds {
		n.Holds = addOnce(n.Holds, "every "+what+" until "+endOf(at))
	}
}

// spellAll names the first few of several paths.
func spellAll(names []string) string {
	const most = 2
	if len(names) > most+1 {
		names = append(names[:most], fmt.Sprintf("one of %d more", len(names)-most))
	}
	return strings.Join(names, " or ")
}

func endOf(ps ir.Places) string {
	if slices.ContainsFunc(ps, func(p *ir.Place) bool { return p.Parent == nil }) {
		return "the end of the document"
	}
	return "the end of " + spellAll(ps.Names())
}

// InsideFold marks what is compiled until leave is called as evaluated by a fold on each of its nodes.
// Such an expression adds no wait of its own.
func (n *Notes) InsideFold() (leave func()) {
	if n == nil {
		return func() {}
	}
	n.inFolds++
	return func() { n.inFolds-- }
}

// Explain leaves out what comes before an end that is waited for anyway.
func (n *Notes) Explain() spec.Explanation {
	e, ends := n.Explanation, slices.Concat(n.ends...)
	for _, value := range n.late {
		if slices.ContainsFunc(value.in, func(p *ir.Place) bool { return !isWithin(p, ends) }) {
			e.Waits = addOnce(e.Waits, value.what+" if it comes late, or "+endOf(value.in)+" if there is none")
		}
	}
	for _, at := range n.ends {
		if slices.ContainsFunc(at, func(p *ir.Place) bool { return !isWithin(p.Parent, ends) }) {
			e.Waits = addOnce(e.Waits, endOf(at))
		}
	}
	return e
}

func (n *Notes) AddPaths(ps ir.Places) {
	if n != nil {
		n.Paths = n.Paths.With(ps.InInput()...)
	}
}

func (n *Notes) AddValues(ps ir.Places) {
	if n != nil {
		n.AddPaths(ps)
		n.Values = n.Values.With(ps...)
	}
}
