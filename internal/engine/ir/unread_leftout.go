package ir

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A predicate of each may pick one type of record, and a new type would then pass unnoticed. So the parent
// looks into the records that no loop takes, for a value at a path that nothing reads.

// unreadInLeftOut returns the first such value for each of the parent's loops.
func (r *resolver) unreadInLeftOut(parent *Scope, records []*Scope) (found []*Expr) {
	for _, s := range parent.Inner {
		own := s.testedStep()
		if own == nil {
			continue
		}
		takers := s.takers(own, records)
		if takers == nil || takers[0] != s {
			continue
		}
		// This test comes first, so that the others give no fault on a record that is otherwise of no concern.
		holdsUnread := r.apply("exists", s.judged(IsUnread, valuesInside(FocusOn(s.Each))))
		step := *own
		step.Predicates, step.SkipsDamage = []*Expr{holdsUnread}, true
		for _, taker := range takers {
			predicates := taker.testedStep().Predicates
			takes := predicates[0]
			for _, next := range predicates[1:] {
				takes = Binary(xpath.And, takes, next)
			}
			step.Predicates = append(step.Predicates, r.apply("not", takes))
		}
		path := slices.Clone(s.Each.Branches[0])
		path[len(path)-1] = step
		found = append(found, first(s.judged(IsUnread, valuesInside(down(parent.Node, path)))))
	}
	return found
}

// testedStep returns the last step of each, if only that has predicates and they look only inside their node.
func (s *Scope) testedStep() *DownStep {
	if !s.Streamed || len(s.Each.Branches) != 1 {
		return nil
	}
	path := s.Each.Branches[0]
	last := &path[len(path)-1]
	looksOutside := func(p *Expr) bool { return !p.Uses.IsLocal() || p.Uses.IsPositional() }
	if len(last.Predicates) == 0 || path[:len(path)-1].hasPredicates() ||
		slices.ContainsFunc(last.Predicates, looksOutside) {
		return nil
	}
	return last
}

// takers returns the loops that may take the step's nodes, or nil unless their predicates alone tell them apart.
func (s *Scope) takers(step *DownStep, records []*Scope) (takers []*Scope) {
	mayMeet := func(b Branch) bool {
		test := b[len(b)-1].Test
		return !test.IsNamed() || !step.Test.IsNamed() || (test.Want^step.Test.Want)&xmlscan.LocalMask == 0
	}
	for _, other := range records {
		if other.Parent == nil || other.isInside(s) || s.isInside(other) ||
			!slices.ContainsFunc(other.Each.Branches, mayMeet) {
			continue
		}
		if other.Parent != s.Parent || other.testedStep() == nil || !slices.Equal(other.Each.Places, s.Each.Places) {
			return nil
		}
		takers = append(takers, other)
	}
	return takers
}

func (s *Scope) isInside(outer *Scope) bool {
	return s.Parent != nil && (s.Parent == outer || s.Parent.isInside(outer))
}
