package engine

import (
	"fmt"
	"slices"
	"strings"
)

type explained struct {
	root   *place
	notes  []*notes
	rows   map[int]places  // of the loops that are tables, by their numbers
	values map[*place]bool // of all the notes
}

// notes is what the compiler finds of one expression. Its methods accept nil.
type notes struct {
	Explanation
	record  places // what the expression is about: all of it is read anyway
	paths   places
	values  places
	ends    []places // of each, only the one that the record is in
	late    []lateValue
	inFolds int
}

type lateValue struct {
	in   places
	what string
}

// about starts on an expression that is evaluated in the given scope.
func (c *compiler) about(e Expr, in *scope) {
	if c.explained == nil {
		return
	}
	c.notes, c.functions = &notes{Explanation: Explanation{ID: e.ID}}, functionsOf{}
	if len(in.inner) == 0 && in.parent != nil {
		c.notes.record = in.node.places
	}
	if in.parent != nil && len(in.spec.Columns) > 0 {
		c.explained.rows[in.number] = in.node.places
	}
	c.explained.notes = append(c.explained.notes, c.notes)
}

func addOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func isWithin(p *place, outer places) bool {
	for p != nil && !slices.Contains(outer, p) {
		p = p.parent
	}
	return p != nil
}

func (n *notes) addFold(f *fold, at places) {
	if n == nil {
		return
	}
	n.addPaths(f.results)
	at = slices.DeleteFunc(slices.Clone(at), func(p *place) bool { return n.inFolds > 0 || isWithin(p, n.record) })
	if len(at) == 0 {
		return
	}
	what := spellAll(f.results.names())
	switch r := &f.reducer; {
	case f.side == earlierChildren:
	case r.limit != unlimited && r.reduction != lastNodes && !r.readsValue():
		n.late = append(n.late, lateValue{at, what})
	default:
		n.ends = append(n.ends, at)
	}
	if f.reducer.keepsAll() {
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

func endOf(ps places) string {
	if slices.ContainsFunc(ps, func(p *place) bool { return p.parent == nil }) {
		return "the end of the document"
	}
	return "the end of " + spellAll(ps.names())
}

// insideFold is deferred around what a fold evaluates on each of its nodes, which waits for nothing more.
func (n *notes) insideFold() (leave func()) {
	if n == nil {
		return func() {}
	}
	n.inFolds++
	return func() { n.inFolds-- }
}

// explain leaves out what comes before an end that is waited for anyway.
func (n *notes) explain() Explanation {
	e, ends := Explanation{ID: n.ID, Holds: n.Holds}, slices.Concat(n.ends...)
	for _, value := range n.late {
		if slices.ContainsFunc(value.in, func(p *place) bool { return !isWithin(p, ends) }) {
			e.Waits = addOnce(e.Waits, value.what+" if it comes late, or "+endOf(value.in)+" if there is none")
		}
	}
	for _, at := range n.ends {
		if slices.ContainsFunc(at, func(p *place) bool { return !isWithin(p.parent, ends) }) {
			e.Waits = addOnce(e.Waits, endOf(at))
		}
	}
	return e
}

func (n *notes) addPaths(ps places) {
	if n != nil {
		n.paths = n.paths.with(ps...)
	}
}

func (n *notes) addValues(ps places) {
	if n != nil {
		n.addPaths(ps)
		n.values = n.values.with(ps...)
	}
}
