package join

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// maxParts bounds the work of proving that no two parts of a union share a node.
const maxParts = 8

// partsOf splits a union, and takes any steps and filters after it into each part.
// isMoved is set if that moved a predicate, whose faults may then come in another order.
func partsOf(e *ir.Expr) (parts []*ir.Expr, isMoved bool) {
	switch {
	case e.Op == ir.OpUnion:
		left, leftMoved := partsOf(e.Args[0])
		right, rightMoved := partsOf(e.Args[1])
		return append(left, right...), leftMoved || rightMoved
	case e.Op == ir.OpDown && ir.HasFixedDepth(e.Branches), e.Op == ir.OpFilter && !e.Args[1].Uses.IsPositional():
		if parts, isMoved = partsOf(e.Args[0]); len(parts) > 1 && len(parts) <= maxParts {
			for i, part := range parts {
				parts[i] = ir.WithOrigin(e, part)
			}
			hasPredicates := func(s ir.DownStep) bool { return len(s.Predicates) > 0 }
			steps := slices.Concat(e.Branches...)
			return parts, isMoved || e.Op == ir.OpFilter || slices.ContainsFunc(steps, hasPredicates)
		}
	}
	return []*ir.Expr{e}, false
}

// sideOf returns a node, and whether all the nodes of e are before it (-1), it or inside it (0), or after it (1).
func sideOf(e *ir.Expr) (origin *ir.Expr, side int) {
	for e.Op == ir.OpDown || e.Op == ir.OpFilter {
		e = e.Args[0]
	}
	switch {
	case !e.IsSideways() || !e.Args[0].Single:
		return e, 0
	case e.Axis == xpath.PrecedingSibling || e.Axis == xpath.Preceding:
		return e.Args[0], -1
	}
	return e.Args[0], 1
}

// areOnOtherSides reports whether all the nodes of one come before all those of the other.
func areOnOtherSides(a, b *ir.Expr) bool {
	first, side := sideOf(a)
	second, otherSide := sideOf(b)
	return side != otherSide && first.Single && ir.Same(first, second)
}

// haveOtherNames reports whether the nodes of a and b, or their ancestors at some distance, differ in name.
func haveOtherNames(a, b *ir.Expr) bool {
	differ := func(p, q *ir.Place) bool {
		for ; p.Parent != nil && q.Parent != nil; p, q = p.Parent, q.Parent {
			if p.Test.IsNamed() && q.Test.IsNamed() && (p.Test.Want^q.Test.Want)&xmlscan.LocalMask != 0 {
				return true
			}
			if p.AnyDepth || q.AnyDepth {
				break
			}
		}
		return false
	}
	return !slices.ContainsFunc(a.Places, func(p *ir.Place) bool {
		return slices.ContainsFunc(b.Places, func(q *ir.Place) bool { return !differ(p, q) })
	})
}

// isLong reports whether a part may have nodes from all over a list that the rows share.
func isLong(part *ir.Expr, rate ir.Dependency) bool {
	for !part.Single && !part.IsSideways() && !part.Uses.ChangesLessThan(rate) {
		if part.Op != ir.OpDown && part.Op != ir.OpFilter {
			return false
		}
		part = part.Args[0]
	}
	return !part.Single
}

// byParts compiles an aggregate of a union whose parts share no node, without listing the long ones.
func (o *optimizer) byParts(e *ir.Expr, r eval.Reducer) eval.TallyFunc {
	if r.KeepsNodes() || r.Limit != eval.Unlimited || e.MayBeAbsent || !e.Uses.Outside {
		return nil
	}
	parts, needsPlain := partsOf(e)
	if len(parts) < 2 || len(parts) > maxParts ||
		!slices.ContainsFunc(parts, func(part *ir.Expr) bool { return isLong(part, e.Uses) }) {
		return nil
	}
	for i, a := range parts {
		for _, b := range parts[:i] {
			if !areOnOtherSides(a, b) {
				if needsPlain = true; !haveOtherNames(a, b) {
					return nil
				}
			}
		}
	}
	explainFault := o.faultOfUnion(e, parts, r, needsPlain)
	slices.SortStableFunc(parts, func(a, b *ir.Expr) int {
		_, side := sideOf(a)
		_, otherSide := sideOf(b)
		return side - otherSide
	})
	adders := make([]adder, len(parts))
	for i, part := range parts {
		adders[i] = o.adder(part, r, e.Uses)
	}
	slot := eval.Claim(&o.c.Slots.Caches)
	return func(m *eval.Machine, at eval.Node) *eval.Tally {
		total, wasStopped := m.Scratch(slot), m.Stopped
		for i := 0; i < len(adders) && !m.Stopped; i++ {
			adders[i](m, at, total)
		}
		if m.Fault != nil && !wasStopped {
			return explainFault(m, at)
		}
		return total
	}
}

type adder func(m *eval.Machine, at eval.Node, into *eval.Tally)

func (o *optimizer) adder(part *ir.Expr, r eval.Reducer, rate ir.Dependency) adder {
	if isLong(part, rate) {
		reduced := o.c.Reduce(part, r)
		return func(m *eval.Machine, at eval.Node, into *eval.Tally) { m.Absorb(&r, into, reduced(m, at)) }
	}
	list := o.c.Origins(part)
	return func(m *eval.Machine, at eval.Node, into *eval.Tally) {
		m.ForEach(list(m, at), false, func(n eval.Node) { m.Add(&r, into, n) })
	}
}

// faultOfUnion returns what replaces a fault with the one that the plain evaluation meets first.
// That lists every part before it reads a value.
func (o *optimizer) faultOfUnion(e *ir.Expr, parts []*ir.Expr, r eval.Reducer, needsPlain bool) eval.TallyFunc {
	if needsPlain {
		defer o.c.Notes.IgnoreScans()()
		plain := o.c.ReducePlainly(e, r)
		return func(m *eval.Machine, at eval.Node) *eval.Tally {
			m.Resume()
			return plain(m, at)
		}
	}
	counts := make([]eval.TallyFunc, len(parts))
	for i, part := range parts {
		counts[i] = o.c.Reduce(part, eval.Reducer{Reduction: eval.Counting, Limit: eval.Unlimited})
	}
	return func(m *eval.Machine, at eval.Node) *eval.Tally {
		fault := m.Fault
		m.Resume()
		for _, count := range counts {
			count(m, at)
		}
		m.Raise(fault)
		return &eval.Tally{}
	}
}
