package ir

import (
	"errors"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

func (r *resolver) path(p *xpath.Path, in context) *Expr {
	from := in.node
	if p.Start != nil {
		start := in
		start.optional = true // the whole path is noted
		from = r.realNodes(p.Start, start, "a step")
	}
	anyDepth := false // a // is waiting for its next step
	for _, s := range p.Steps {
		bare := s.Test.Kind == xpath.AnyNode && len(s.Predicates) == 0
		if bare && s.Axis == xpath.Self {
			continue
		}
		from = r.requireReal(from, s.At, "a step")
		if bare && s.Axis == xpath.DescendantOrSelf {
			anyDepth = true
			continue
		}
		test, err := r.symbols.test(s.Axis, s.Test)
		if err != nil {
			if placed, ok := errors.AsType[*spec.Error](err); ok {
				return r.report(s.At, placed)
			}
			return r.fail(s.At, err.Error())
		}
		switch {
		case s.Axis == xpath.Child || s.Axis == xpath.Attribute:
			from = r.childStep(from, s, test, anyDepth, in)
		case anyDepth:
			from = r.axisStep(withDescendants(from), s, test, in)
		default:
			from = r.axisStep(from, s, test, in)
		}
		anyDepth = false
	}
	if anyDepth {
		return withDescendants(from)
	}
	return from
}

func withDescendants(from *Expr) *Expr { return union(from, descendants(from, AnyChild())) }

func (r *resolver) predicate(syntax xpath.Expr, in context) *Expr {
	in.tests = true
	e := r.resolve(syntax, in)
	if e.Kind == NumberKind || e.Item == NumberKind && e.Single && !e.Uses.Focus { // such as the value of a range
		return Binary(xpath.Equal, r.position(in), e)
	}
	return e
}

func (r *resolver) predicates(syntax []xpath.Expr, of *Expr, in context) []*Expr {
	focus := FocusOn(of)
	focus.Live = focus.Live || in.streaming
	resolved := make([]*Expr, len(syntax))
	for i, one := range syntax {
		resolved[i] = r.predicate(one, in.on(focus))
	}
	return resolved
}

func (r *resolver) filters(from *Expr, syntax []xpath.Expr, in context, reverse bool) *Expr {
	return applyFilters(from, r.predicates(syntax, from, in), in.streaming, reverse)
}

func applyFilters(from *Expr, predicates []*Expr, streaming, reverse bool) *Expr {
	for _, predicate := range predicates {
		if streaming && from.Op == OpDown && !predicate.Uses.IsPositional() {
			from = withPredicate(from, predicate)
		} else {
			from = Filter(from, predicate, reverse)
		}
	}
	return from
}

func anyPositional(predicates []*Expr) bool {
	return slices.ContainsFunc(predicates, func(p *Expr) bool { return p.Uses.IsPositional() })
}

// perNode applies a step whose predicates count nodes to each node of from.
func perNode(from *Expr, build func(from *Expr) *Expr) *Expr {
	if from.Single {
		return build(from)
	}
	return each(from, build(FocusOn(from)))
}

func (r *resolver) childStep(from *Expr, s xpath.Step, test NodeTest, anyDepth bool, in context) *Expr {
	next := StepBelow(from.Places, test, anyDepth)
	if in.streaming {
		next.Predicates = r.streamedPredicates(s, next.Places, in)
		return down(from, Branch{next})
	}
	rest := r.predicates(s.Predicates, &Expr{Places: next.Places}, in)
	for len(rest) > 0 && rest[0].Uses.IsLocal() {
		next.Predicates, rest = append(next.Predicates, rest[0]), rest[1:]
	}
	if !anyPositional(rest) {
		return applyFilters(down(from, Branch{next}), rest, false, false)
	}
	if anyDepth {
		parents := descendants(from, AnyElement())
		from = union(from, Filter(parents, children(FocusOn(parents), test), false))
		next.AnyDepth, next.Places = false, next.Places.With(from.Places.Below(test, false)...)
	}
	return perNode(from, func(from *Expr) *Expr { return applyFilters(down(from, Branch{next}), rest, false, false) })
}

// streamedPredicates resolves the predicates of a step that a loop matches. The
// later siblings are not at hand, so last() asks the parent to count them.
func (r *resolver) streamedPredicates(s xpath.Step, at Places, in context) []*Expr {
	focus := FocusOn(&Expr{Places: at, Live: true})
	resolved := make([]*Expr, len(s.Predicates))
	for i, syntax := range s.Predicates {
		inner, earlier := in.on(focus), s
		earlier.Predicates = s.Predicates[:i]
		var count *Expr
		inner.size = func() *Expr {
			if count == nil {
				parent := xpath.Step{At: s.At, Axis: xpath.Parent, Test: xpath.NodeTest{Kind: xpath.AnyNode}}
				count = r.apply("count", r.path(&xpath.Path{Steps: []xpath.Step{parent, earlier}}, in.on(focus)))
			}
			return count
		}
		resolved[i] = r.predicate(syntax, inner)
	}
	return resolved
}

func (r *resolver) axisStep(from *Expr, s xpath.Step, test NodeTest, in context) *Expr {
	if s.Axis == xpath.Parent && from.Op == OpLoopNode && from.MayBeAbsent && from.Scope.FixedPath == nil {
		return r.fail(s.At, "this loop is optional and its nodes lie at varying depths, so \"..\" has no meaning "+
			"where there is none; stash the value in the parent loop")
	}
	all := r.axis(from, s.Axis, test)
	predicates := r.predicates(s.Predicates, all, in)
	if !anyPositional(predicates) {
		return applyFilters(all, predicates, in.streaming, false)
	}
	reverse := slices.Contains([]xpath.Axis{
		xpath.Ancestor, xpath.AncestorOrSelf, xpath.PrecedingSibling, xpath.Preceding,
	}, s.Axis)
	return perNode(from, func(from *Expr) *Expr {
		return applyFilters(r.axis(from, s.Axis, test), predicates, false, reverse)
	})
}

func (r *resolver) axis(from *Expr, axis xpath.Axis, test NodeTest) *Expr {
	switch axis {
	case xpath.Self:
		return self(from, test)
	case xpath.Descendant:
		return descendants(from, test)
	case xpath.DescendantOrSelf:
		if test == AnyChild() {
			return withDescendants(from)
		}
		return union(self(from, test), descendants(from, test))
	case xpath.PrecedingSibling, xpath.FollowingSibling:
		return siblings(from, axis, test)
	case xpath.Preceding, xpath.Following:
		return across(from, axis, descendants(r.rootOf(FocusOn(from)), test))
	}
	return Upward(from, axis, test)
}
