package ir

import (
	"cmp"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// TestedPath is a path on which a where, a predicate or a check depends.
type TestedPath struct {
	User       int // the ID of the expression with the test
	ID, Offset int // where it is written, which may be in a stash
	// MayBeText is set for a lone name where text is usual, as in @status = void.
	MayBeText bool

	syntax   xpath.Expr
	from, to Places
}

func (t *TestedPath) String() string { return t.syntax.String() }

// Context lists the paths, such as /a/b, at which the test is made.
func (t *TestedPath) Context() []string { return namedPaths(t.from) }

// Wanted lists the paths at which it may match.
func (t *TestedPath) Wanted() []string { return namedPaths(t.to) }

// namedPaths spells places by elements and attributes alone. Text and the like count as their parent.
func namedPaths(ps Places) []string {
	paths := ps.Names()
	for i, path := range paths {
		if at := strings.Index(path, "()"); at >= 0 {
			parent := path[:strings.LastIndexByte(path[:at], '/')]
			paths[i] = cmp.Or(strings.TrimRight(parent, "/"), "/")
		}
	}
	return paths
}

// purpose is what an expression is there for.
type purpose struct {
	tests     bool // it is part of a where, a predicate or a check
	optional  bool // it is one of several alternatives
	takesText bool // text in quotes is usual here
}

// pathNotes is the paths that a resolver has met.
type pathNotes struct {
	tested       []TestedPath
	stashedPaths map[*Expr][]TestedPath // those outside any test
	untested     []TestedPath           // the same for the stash at hand
	inStash      bool
	noted        map[pathNote]bool
}

type pathNote struct {
	user, id, offset int
	isTested         bool
}

// notePath records a path, or a union of paths, that has been resolved to e.
func (r *resolver) notePath(syntax xpath.Expr, e *Expr, in context) {
	if in.optional || e.Places.AnyEmbedded() || in.node.Places.AnyEmbedded() { // only the input's paths are surveyed
		return
	}
	path := TestedPath{ID: r.id, Offset: syntax.Pos(), syntax: syntax, from: in.node.Places, to: e.Places}
	path.MayBeText = in.takesText && isLoneName(syntax)
	r.note(path, in.tests)
}

// noteStash records the paths of a stash at a use of it.
func (r *resolver) noteStash(value *Expr, in context) {
	if !in.optional {
		for _, path := range r.stashedPaths[value] {
			r.note(path, in.tests)
		}
	}
}

func (r *resolver) note(path TestedPath, isTested bool) {
	key := pathNote{r.id, path.ID, path.Offset, isTested}
	if !isTested && !r.inStash || r.noted[key] {
		return
	}
	if r.noted == nil {
		r.noted = map[pathNote]bool{}
	}
	path.User, r.noted[key] = r.id, true
	if isTested {
		r.tested = append(r.tested, path)
	} else {
		r.untested = append(r.untested, path)
	}
}

// resolveStash keeps the stash's paths, in case a test reads it.
func (r *resolver) resolveStash(s *Scope, e spec.Expr) *Expr {
	r.inStash, r.untested = true, nil
	value := r.resolveIn(s, e, purpose{})
	if r.stashedPaths == nil {
		r.stashedPaths = map[*Expr][]TestedPath{}
	}
	r.inStash, r.stashedPaths[value] = false, r.untested
	return value
}

func isLoneName(syntax xpath.Expr) bool {
	p, ok := syntax.(*xpath.Path)
	if !ok || p.Start != nil || len(p.Steps) > 1 {
		return false
	}
	s := p.Steps[0]
	return s.Axis == xpath.Child && s.Test.Kind == xpath.NameTest && s.Test.Local != "*" && s.Predicates == nil
}

// operands resolves both sides of an operator. Beside a path, = usually has text.
func (r *resolver) operands(e *xpath.Binary, in context) (left, right *Expr) {
	_, rightIsPath := e.Right.(*xpath.Path)
	in.takesText = IsEquality(e.Op) && rightIsPath && !isLoneName(e.Right)
	left = r.resolve(e.Left, in)
	in.takesText = IsEquality(e.Op)
	// A lone name here counts as a test even in a column: if it is a typo, no empty cell would show that.
	in.tests = in.tests || in.takesText && isLoneName(e.Right)
	return left, r.resolve(e.Right, in)
}
