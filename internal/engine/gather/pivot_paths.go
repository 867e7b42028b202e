package gather

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A pivotStep is one step of a path that a pivot can follow.
type pivotStep struct {
	sortingKind
	name    string
	place   int
	isAfter bool
}

// pivotPath returns the steps from a loop's node to the nodes of e, or false if it has one of another kind.
func pivotPath(e *ir.Expr) (from *ir.Scope, steps []pivotStep, ok bool) {
	switch {
	case e.Op == ir.OpLoopNode:
		return e.Scope, nil, e.Scope.Depth > 0
	case e.Op == ir.OpDown && len(e.Branches) == 1:
		from, steps, ok = pivotPath(e.Args[0])
		for i := 0; ok && i < len(e.Branches[0]); i++ {
			var step pivotStep
			step, ok = pivotStepOf(&e.Branches[0][i])
			steps = append(steps, step)
		}
		return from, steps, ok
	case e.Op == ir.OpEach && isNextElement(e.Args[1]):
		from, steps, ok = pivotPath(e.Args[0])
		ok = ok && len(steps) > 0 && steps[len(steps)-1].test.Admits(xmlscan.Element)
		return from, append(steps, pivotStep{isAfter: true}), ok
	case e.Op == ir.OpCall && e.Function.Name == ir.CellAt && e.Args[1].Op == ir.OpNumber:
		from, steps, ok = pivotPath(e.Args[0])
		place, isWhole := e.Args[1].Number.Int()
		// With more steps, the cells of several parents would be numbered as one row.
		if !ok || len(steps) != 1 || steps[0].way != takesAll || !isWhole || place < 1 || place > maxPlace {
			return nil, nil, false
		}
		steps[0].way, steps[0].place = byPlace, int(place)
		steps[0].path = []ir.NodeTest{e.Args[2].Branches[0][0].Test}
		return from, steps, true
	}
	return nil, nil, false
}

// isNextElement reports whether e is following-sibling::*[1] from the focus.
func isNextElement(e *ir.Expr) bool {
	if e.Op != ir.OpFilter {
		return false
	}
	later := e.Args[0]
	n, _ := ir.FixedIndex(e.Args[1])
	if n != 1 || !later.IsSiblings() || later.Axis != xpath.FollowingSibling || later.Args[0].Op != ir.OpFocus {
		return false
	}
	b := later.Branches
	return len(b) == 1 && len(b[0]) == 1 && b[0][0].Test == ir.AnyElement() && b[0][0].Predicates == nil
}

func pivotStepOf(s *ir.DownStep) (step pivotStep, ok bool) {
	step.test = s.Test
	if !s.IsNamed() && (s.AnyDepth || s.Test != ir.AnyElement()) || len(s.Predicates) > 1 {
		return step, false
	}
	if len(s.Predicates) == 0 {
		return step, true
	}
	test := s.Predicates[0]
	if n, ok := ir.FixedIndex(test); ok {
		step.way, step.place = byPlace, n
		return step, n <= maxPlace
	}
	if test.Op != ir.OpBinary || test.Operator != xpath.Equal || test.Args[1].Op != ir.OpText ||
		IsPadded([]byte(test.Args[1].Text)) {
		return step, false
	}
	step.way, step.name = byName, test.Args[1].Text
	name := test.Args[0]
	if name.Op == ir.OpFocus {
		return step, true
	}
	path := PlainPath(name)
	for _, s := range path {
		if s.Predicates != nil {
			return step, false
		}
		step.path = append(step.path, s.Test)
	}
	return step, path != nil && name.Args[0].Op == ir.OpFocus
}

func choosesChild(steps []pivotStep) bool {
	return slices.ContainsFunc(steps, func(s pivotStep) bool { return s.way != takesAll })
}

// PivotPathOf returns the path of a column that is a path or the name of one.
func PivotPathOf(column *ir.Expr) *ir.Expr {
	if column.Op == ir.OpCall && column.Function.Rule == ir.NameRule {
		return column.Args[0]
	}
	return column
}

// PivotedFrom returns the loop from whose node a path chooses one child, or nil.
func PivotedFrom(path *ir.Expr) *ir.Scope {
	if from, steps, ok := pivotPath(path); ok && choosesChild(steps) {
		return from
	}
	return nil
}

// IsPivoted reports whether enough of the columns choose one child for a pivot to pay.
func IsPivoted(columns []*ir.Expr) bool {
	n := 0
	for _, e := range columns {
		if PivotedFrom(PivotPathOf(e)) != nil && PlainPath(e) == nil { // a gatherer does as well for [1]
			n++
		}
	}
	return n >= minPivoted && 3*n >= len(columns)
}

// AddPivoted returns the slot of a path, for which PivotedFrom has given this gatherer's loop.
func (g *Gatherer) AddPivoted(e *ir.Expr, slots *int) int32 {
	_, steps, _ := pivotPath(e)
	if g.pivot == nil {
		g.pivot = &pivot{slot: -1}
	}
	p := g.pivot
	var way []*pivot
	for _, step := range steps {
		way, p = append(way, p), p.follow(step)
	}
	if p.slot < 0 {
		p.slot = claim(slots)
	}
	for _, passed := range append(way, p) {
		passed.findShortcut()
	}
	return p.slot
}

// follow returns the pivot at the end of a step, and adds it if it is new.
func (p *pivot) follow(step pivotStep) *pivot {
	at := &p.after
	if !step.isAfter {
		s := p.sorting(step.sortingKind)
		switch at = &s.all; step.way {
		case byName:
			return &s.choice(step.name).pivot
		case byPlace:
			s.byPlace = append(s.byPlace, make([]*pivot, max(0, step.place+1-len(s.byPlace)))...)
			at = &s.byPlace[step.place]
		}
	}
	if *at == nil {
		*at = &pivot{slot: -1}
	}
	return *at
}

func (p *pivot) sorting(kind sortingKind) *sorting {
	for _, s := range p.sorts {
		if s.test == kind.test && s.way == kind.way && slices.Equal(s.path, kind.path) {
			return s
		}
	}
	s := &sorting{sortingKind: kind, byName: map[string]*choice{}}
	p.sorts = append(p.sorts, s)
	return s
}

func (s *sorting) choice(name string) *choice {
	if s.byName[name] == nil {
		c := &choice{pivot: pivot{slot: -1}, name: name}
		s.byName[name], s.choices = c, append(s.choices, c)
		s.choices[max(len(s.choices)-2, 0)].next = c
		c.next = s.choices[0]
	}
	return s.byName[name]
}
