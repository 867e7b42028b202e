package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

func (r *resolver) path(p *xpath.Path, in context) *expr {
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

func withDescendants(from *expr) *expr { return union(from, descendants(from, anyChild())) }

func (r *resolver) predicate(syntax xpath.Expr, in context) *expr {
	in.tests = true
	e := r.resolve(syntax, in)
	if e.kind == numberKind {
		return binary(xpath.Equal, r.position(in), e)
	}
	return e
}

func (r *resolver) predicates(syntax []xpath.Expr, of *expr, in context) []*expr {
	focus := focusOn(of)
	focus.live = focus.live || in.streaming
	resolved := make([]*expr, len(syntax))
	for i, one := range syntax {
		resolved[i] = r.predicate(one, in.on(focus))
	}
	return resolved
}

func (r *resolver) filters(from *expr, syntax []xpath.Expr, in context, reverse bool) *expr {
	return applyFilters(from, r.predicates(syntax, from, in), in.streaming, reverse)
}

func applyFilters(from *expr, predicates []*expr, streaming, reverse bool) *expr {
	for _, predicate := range predicates {
		if streaming && from.op == opDown && !predicate.uses.isPositional() {
			from = withPredicate(from, predicate)
		} else {
			from = filter(from, predicate, reverse)
		}
	}
	return from
}

func anyPositional(predicates []*expr) bool {
	return slices.ContainsFunc(predicates, func(p *expr) bool { return p.uses.isPositional() })
}

// perNode applies a step whose predicates count nodes to each node of from.
func perNode(from *expr, build func(from *expr) *expr) *expr {
	if from.single {
		return build(from)
	}
	return each(from, build(focusOn(from)))
}

func (r *resolver) childStep(from *expr, s xpath.Step, test nodeTest, anyDepth bool, in context) *expr {
	next := stepBelow(from.places, test, anyDepth)
	if in.streaming {
		next.predicates = r.streamedPredicates(s, next.places, in)
		return down(from, branch{next})
	}
	rest := r.predicates(s.Predicates, &expr{places: next.places}, in)
	for len(rest) > 0 && rest[0].uses.isLocal() {
		next.predicates, rest = append(next.predicates, rest[0]), rest[1:]
	}
	if !anyPositional(rest) {
		return applyFilters(down(from, branch{next}), rest, false, false)
	}
	if anyDepth {
		parents := descendants(from, anyElement())
		from = union(from, filter(parents, children(focusOn(parents), test), false))
		next.anyDepth, next.places = false, next.places.with(from.places.below(test, false)...)
	}
	return perNode(from, func(from *expr) *expr { return applyFilters(down(from, branch{next}), rest, false, false) })
}

// streamedPredicates resolves the predicates of a step that a loop matches. The
// later siblings are not at hand, so last() asks the parent to count them.
func (r *resolver) streamedPredicates(s xpath.Step, at places, in context) []*expr {
	focus := focusOn(&expr{places: at, live: true})
	resolved := make([]*expr, len(s.Predicates))
	for i, syntax := range s.Predicates {
		inner, earlier := in.on(focus), s
		earlier.Predicates = s.Predicates[:i]
		var count *expr
		inner.size = func() *expr {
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

func (r *resolver) axisStep(from *expr, s xpath.Step, test nodeTest, in context) *expr {
	if s.Axis == xpath.Parent && from.op == opLoopNode && from.mayBeAbsent && from.scope.fixedPath == nil {
		return r.fail(s.At, "this loop is optional and its nodes lie at varying depths, so \"..\" has no meaning "+
			"where there is none; stash the value in the parent loop")
	}
	all := r.axis(from, s.Axis, test)
	predicates := r.predicates(s.Predicates, all, in)
	if !anyPositional(predicates) {
		return applyFilters(all, predicates, in.streaming, false)
	}
	reverse := slices.Contains([]xpath.Axis{xpath.Ancestor, xpath.AncestorOrSelf, xpath.PrecedingSibling, xpath.Preceding}, s.Axis)
	return perNode(from, func(from *expr) *expr { return applyFilters(r.axis(from, s.Axis, test), predicates, false, reverse) })
}

func (r *resolver) axis(from *expr, axis xpath.Axis, test nodeTest) *expr {
	switch axis {
	case xpath.Self:
		return self(from, test)
	case xpath.Descendant:
		return descendants(from, test)
	case xpath.DescendantOrSelf:
		if test == anyChild() {
			return withDescendants(from)
		}
		return union(self(from, test), descendants(from, test))
	case xpath.PrecedingSibling, xpath.FollowingSibling:
		return siblings(from, axis, test)
	case xpath.Preceding, xpath.Following:
		return across(from, axis, descendants(r.document, test))
	}
	return upward(from, axis, test)
}
