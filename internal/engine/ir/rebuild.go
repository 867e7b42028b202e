package ir

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// WithOrigin returns the step, filter or computed step e, taken from other nodes.
func WithOrigin(e, from *Expr) *Expr {
	switch e.Op {
	case OpDown:
		return down(from, e.Branches...)
	case OpFilter:
		return Filter(from, e.Args[1], e.Reverse)
	default:
		return each(from, e.Args[1])
	}
}

// IsSideways reports whether e is a step on a sibling axis, or on preceding or following.
func (e *Expr) IsSideways() bool {
	return e.IsSiblings() || e.Op == OpAxis && (e.Axis == xpath.Preceding || e.Axis == xpath.Following)
}

// FoldsEarlier reports whether e is the earlier siblings of a node that the stream is at, which need no wait.
func (e *Expr) FoldsEarlier() bool {
	return e.Op == OpAxis && e.Axis == xpath.PrecedingSibling && e.Args[0].Single && e.Args[0].Live
}

// IsComparison reports whether e is one of =, !=, <, <=, > and >=.
func (e *Expr) IsComparison() bool {
	return e.Op == OpBinary && e.Kind == BooleanKind && e.Operator != xpath.And && e.Operator != xpath.Or
}

// Same reports whether two expressions are written alike, so that they have the same value on the same focus.
func Same(a, b *Expr) bool {
	sameStep := func(a, b DownStep) bool {
		return a.Test == b.Test && a.AnyDepth == b.AnyDepth && slices.EqualFunc(a.Predicates, b.Predicates, Same)
	}
	return a == b || a.Op == b.Op && a.Op != OpGeneral && a.Text == b.Text && a.Number == b.Number &&
		a.Scope == b.Scope && a.Axis == b.Axis && a.Test == b.Test && a.Reverse == b.Reverse &&
		a.Operator == b.Operator && a.Function == b.Function && a.Holds == b.Holds &&
		slices.EqualFunc(a.Args, b.Args, Same) &&
		slices.EqualFunc(a.Branches, b.Branches, func(a, b Branch) bool { return slices.EqualFunc(a, b, sameStep) })
}
