package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// Explained collects what compiling finds out about each expression, for Plan.Explain and Plan.Reach.
type Explained struct {
	Root   *ir.Place
	Notes  []*Notes
	Rows   map[int]ir.Places  // of the loops that are tables, by their numbers
	Values map[*ir.Place]bool // of all the notes
}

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

// about starts on an expression that is evaluated in the given scope.
func (c *Compiler) about(e spec.Expr, in *ir.Scope) {
	if c.explained == nil {
		return
	}
	c.Notes, c.Functions = &Notes{Explanation: spec.Explanation{ID: e.ID}}, FuncCache{}
	if c.optimize != nil {
		c.optimizer = c.optimize(c)
	}
	if len(in.Inner) == 0 && in.Parent != nil {
		c.Notes.record = in.Node.Places
	}
	if in.Parent != nil && len(in.Spec.Columns) > 0 {
		c.explained.Rows[in.Number] = in.Node.Places
	}
	c.explained.Notes = append(c.explained.Notes, c.Notes)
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

func (n *Notes) addFold(f *Fold, at ir.Places) {
	if n == nil {
		return
	}
	n.addPaths(f.Results)
	at = slices.DeleteFunc(slices.Clone(at), func(p *ir.Place) bool {
		return n.inFolds > 0 || isWithin(p, n.record) || p.IsEmbedded()
	})
	if len(at) == 0 {
		return
	}
	what := spellAll(f.Results.Names())
	switch r := &f.Reducer; {
	case f.Side == EarlierChildren:
	case r.Limit != Unlimited && r.Reduction != LastNodes && !r.ReadsValue():
		n.late = append(n.late, lateValue{at, what})
	default:
		n.ends = append(n.ends, at)
	}
	if f.Reducer.KeepsAll() && f.Reducer.Text != nil {
		n.Holds = addOnce(n.Holds, "one "+what+" for each distinct value until "+endOf(at))
	} else if f.Reducer.KeepsAll() {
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

func (n *Notes) addPaths(ps ir.Places) {
	if n != nil {
		n.Paths = n.Paths.With(ps.InInput()...)
	}
}

func (n *Notes) AddValues(ps ir.Places) {
	if n != nil {
		n.addPaths(ps)
		n.Values = n.Values.With(ps...)
	}
}
