package ir

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// A read is some nodes whose values an expression takes. An element's value is all the text inside it.
type read struct {
	nodes          *Expr
	places         Places
	withAttributes bool // those inside the nodes too
	isTested       bool // by a predicate
	// scope is set if only some nodes at the places are read, and each iteration of scope can tell which.
	scope *Scope
}

// use is what an expression takes of the nodes that a part of it gives.
type use uint8

const (
	presence use = iota
	values
	markup
)

// readFinder lists the reads of a map. In its methods, focus is all the nodes that "." stands for in
// a last step, or nil in a predicate.
type readFinder struct {
	reads []read
	isMet map[visit]bool
}

type visit struct {
	e, focus *Expr
	use      use
}

func findReads(document *Scope) []read {
	f := readFinder{isMet: map[visit]bool{}}
	f.inScope(document)
	return f.reads
}

func (f *readFinder) inScope(s *Scope) {
	for _, e := range slices.Concat([]*Expr{s.Each, s.Where}, s.Asserts, s.Warns) {
		if e != nil {
			f.visit(e, nil, presence)
		}
	}
	for _, e := range s.Columns {
		f.visit(e, nil, values)
	}
	for _, inner := range s.Inner {
		f.inScope(inner)
	}
}

func (f *readFinder) visit(e, focus *Expr, u use) {
	if f.isMet[visit{e, focus, u}] {
		return
	}
	f.isMet[visit{e, focus, u}] = true
	switch e.Op {
	case OpIf:
		f.visit(e.Args[0], focus, presence)
		if e.Kind != NodesKind {
			u = values
		}
		f.visit(e.Args[1], focus, u)
		f.visit(e.Args[2], focus, u)
		return
	case OpUnion, OpPresent:
		for _, arg := range e.Args {
			f.visit(arg, focus, u)
		}
		return
	case OpFilter:
		f.visit(e.Args[0], focus, presence)
		f.visit(e.Args[1], nil, presence)
	case OpEach:
		f.visit(e.Args[0], focus, presence)
		f.visit(e.Args[1], fromFocus(e.Args[0], focus), presence)
	default:
		for i, arg := range e.Args {
			f.visit(arg, focus, useOfArgument(e, i))
		}
	}
	for _, step := range slices.Concat(e.Branches...) {
		for _, predicate := range step.Predicates {
			f.visit(predicate, nil, presence)
		}
	}
	if u != presence && e.Kind == NodesKind && e.Item == NodesKind {
		f.add(e, focus, u)
	}
}

func useOfArgument(e *Expr, i int) use {
	if e.Op == OpBinary && e.Operator > xpath.And {
		return values
	}
	if e.Op != OpCall {
		return presence
	}
	switch f := e.Function; {
	case i > 0:
	case f.Name == "serialize":
		return markup
	case f.Takes == TakesNodes || f.Name == "root-of" || f.Name == "is-id",
		f.Rule == TruthRule || f.Rule == ExistenceRule || f.Rule == CountRule:
		return presence
	}
	return values
}

// fromFocus returns the nodes of e for every focus, or nil if those are not known.
func fromFocus(e, focus *Expr) *Expr {
	switch {
	case !e.Uses.NeedsFocus():
		return e
	case focus == nil || e.Uses.IsPositional():
		return nil
	case e.Op == OpFocus:
		return focus
	}
	return each(focus, e)
}

func (f *readFinder) add(e, focus *Expr, u use) {
	r := read{places: e.Places, withAttributes: u == markup, isTested: focus == nil && e.Uses.Focus}
	if all := fromFocus(e, focus); all != nil && picksSome(all) {
		r.nodes = fromOuterLoop(all)
		if in := locate(r.nodes, position{}); in.scope != nil && r.nodes.Uses.Loop <= in.scope.Depth {
			r.scope = in.scope
		}
	}
	f.reads = append(f.reads, r)
}

// picksSome reports whether a path may pass over some nodes at its places.
func picksSome(e *Expr) bool {
	return e.Op == OpFilter || e.Op == OpAxis && !e.Climbs || slices.ContainsFunc(e.Args, picksSome) ||
		slices.ContainsFunc(slices.Concat(e.Branches...), func(s DownStep) bool { return s.Predicates != nil })
}

// fromOuterLoop makes a path that first climbs to an outer loop's node start at that node.
func fromOuterLoop(e *Expr) *Expr {
	switch {
	case e.Climbs && e.Op == OpAxis:
		start := e
		for start.Op == OpAxis {
			start = start.Args[0]
		}
		for s := start.Scope; s != nil; s = s.Parent {
			if len(e.Places) == 1 && slices.Equal(e.Places, s.Node.Places) {
				return s.Node
			}
		}
	case e.Branches != nil:
		return WithBranches(&Expr{Op: e.Op, Axis: e.Axis, Args: []*Expr{fromOuterLoop(e.Args[0])}}, e.Branches)
	case e.Op == OpFilter:
		return Filter(fromOuterLoop(e.Args[0]), e.Args[1], e.Reverse)
	case e.Op == OpEach:
		return each(fromOuterLoop(e.Args[0]), e.Args[1])
	}
	return e
}

// position says that nodes lie at least so many levels inside a scope's node. The zero value says nothing.
type position struct {
	scope  *Scope
	levels int
}

func locate(e *Expr, focus position) position {
	switch {
	case e.Op == OpLoopNode && e.Scope.Streamed:
		return position{scope: e.Scope}
	case e.Op == OpFocus:
		return focus
	case len(e.Args) == 0:
		return position{}
	}
	from := locate(e.Args[0], focus)
	switch {
	case e.Op == OpDown:
		return position{from.scope, from.levels + 1}
	case e.Op == OpFilter || e.Op == OpPresent || e.IsSiblings() && from.levels > 0:
		return from
	case e.Op == OpAxis && e.Axis == xpath.Parent && from.levels > 0:
		return position{from.scope, from.levels - 1}
	case e.Op == OpEach:
		return locate(e.Args[1], from)
	case e.Op == OpUnion:
		if other := locate(e.Args[1], focus); other.scope == from.scope {
			return position{from.scope, min(from.levels, other.levels)}
		}
	}
	return position{}
}
