package ir

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// The functions below build the expressions that select nodes. Where they can, they join steps,
// unions and predicates into one OpDown, which is what a fold or a loop can stream.

const (
	// MaxSteps leaves a bit of a pattern's states for acceptance.
	MaxSteps = 63
	// maxForks bounds the inner steps with predicates: the stitcher follows every
	// combination of their outcomes until they are known.
	maxForks = 6
)

func fitsPattern(branches []Branch) bool {
	steps, forks := 0, 0
	for _, b := range branches {
		steps += len(b)
		for _, s := range b[:len(b)-1] {
			if len(s.Predicates) > 0 {
				forks++
			}
		}
	}
	return steps <= MaxSteps && forks <= maxForks
}

// WithBranches returns an expression like e, from the same nodes.
func WithBranches(e *Expr, branches []Branch) *Expr {
	from := e.Args[0]
	changed := NewExpr(e.Op, NodesKind, from)
	changed.Axis, changed.Branches = e.Axis, branches
	changed.Uses.Outside = changed.Uses.Outside || e.IsSiblings()
	for _, b := range branches {
		changed.Places = changed.Places.With(b[len(b)-1].Places...)
		for _, s := range b {
			for _, predicate := range s.Predicates {
				changed.Uses = changed.Uses.With(predicate.Uses.ApartFromFocus())
				changed.addWeight(predicate.Weight + 1)
			}
		}
	}
	return changed
}

func down(from *Expr, branches ...Branch) *Expr {
	if from.Branches != nil && len(from.Branches)*len(branches) <= MaxSteps {
		var joined []Branch
		for _, first := range from.Branches {
			for _, rest := range branches {
				joined = append(joined, slices.Concat(first, rest))
			}
		}
		if fitsPattern(joined) {
			return WithBranches(from, joined)
		}
	}
	return WithBranches(NewExpr(OpDown, NodesKind, from), branches)
}

func StepBelow(from Places, test NodeTest, anyDepth bool) DownStep {
	return DownStep{Test: test, AnyDepth: anyDepth, Places: from.Below(test, anyDepth)}
}

func children(from *Expr, test NodeTest) *Expr {
	return down(from, Branch{StepBelow(from.Places, test, false)})
}

func descendants(from *Expr, test NodeTest) *Expr {
	return down(from, Branch{StepBelow(from.Places, test, true)})
}

func siblings(from *Expr, axis xpath.Axis, test NodeTest) *Expr {
	e := NewExpr(OpAxis, NodesKind, from)
	e.Axis = axis
	return WithBranches(e, []Branch{{StepBelow(from.Places.Parents(), test, false)}})
}

// Upward takes the parent, ancestor or ancestor-or-self axis.
func Upward(from *Expr, axis xpath.Axis, test NodeTest) *Expr {
	e := NewExpr(OpAxis, NodesKind, from)
	e.Axis = axis
	e.Test = test
	e.Live = from.Live
	e.MayBeAbsent = from.MayBeAbsent
	if climbsUntested(from) && axis != xpath.AncestorOrSelf {
		e.Uses = e.Uses.ofParent()
	}
	e.Uses.Outside = true
	switch axis {
	case xpath.Parent:
		e.Places = from.Places.Parents()
		e.Single = from.Single
		e.Climbs = from.Climbs
	case xpath.Ancestor:
		e.Places = from.Places.Ancestors()
	default:
		e.Places = from.Places.With(from.Places.Ancestors()...)
	}
	e.Places = e.Places.narrowed(test)
	return e
}

// climbsUntested reports whether e is a loop's node or the focus, followed only by "..". After a step
// that tests a name, every later step depends on the ancestor that was tested, however high it goes.
func climbsUntested(e *Expr) bool {
	return e.Climbs && (e.Op != OpAxis || e.Test == AnyNode() && climbsUntested(e.Args[0]))
}

// across takes the preceding or following axis. candidates are all such nodes in the focus's document.
func across(from *Expr, axis xpath.Axis, candidates *Expr) *Expr {
	e := NewExpr(OpAxis, NodesKind, from, candidates)
	e.Axis, e.Places = axis, candidates.Places
	e.Uses = from.Uses.With(candidates.Uses.ApartFromFocus())
	return e
}

// withPredicate adds a predicate to the last step of each branch.
func withPredicate(e, predicate *Expr) *Expr {
	branches := make([]Branch, len(e.Branches))
	for i, b := range e.Branches {
		branches[i] = slices.Clone(b)
		last := &branches[i][len(b)-1]
		last.Predicates = append(slices.Clip(last.Predicates), predicate)
	}
	return WithBranches(e, branches)
}

// Filter returns from[predicate]. Where it can, it moves the predicate into the last step, so that it is streamed.
func Filter(from, predicate *Expr, reverse bool) *Expr {
	if !predicate.Uses.IsPositional() {
		if from.Branches != nil && predicate.Uses.IsLocal() {
			return withPredicate(from, predicate)
		}
		if from.Op == OpAxis && len(from.Args) == 2 && predicate.Uses.IsLocal() {
			return across(from.Args[0], from.Axis, Filter(from.Args[1], predicate, false))
		}
		// As two filters, the first half may be streamed and the second may use an index.
		if predicate.Op == OpBinary && predicate.Operator == xpath.And {
			return Filter(Filter(from, predicate.Args[0], false), predicate.Args[1], false)
		}
	}
	e := NewExpr(OpFilter, NodesKind, from, predicate)
	e.Uses = from.Uses.With(predicate.Uses.ApartFromFocus())
	e.Reverse = reverse
	e.Item = from.Item
	e.Places = from.Places
	e.Live = from.Live
	e.MayBeAbsent = from.MayBeAbsent
	e.MayBeDate = from.MayBeDate
	_, picksOne := FixedIndex(predicate)
	e.Single = from.Single || picksOne || PicksLast(predicate)
	return e
}

func self(from *Expr, test NodeTest) *Expr {
	if test == AnyNode() {
		return from
	}
	return Filter(from, &Expr{Op: OpIs, Kind: BooleanKind, Test: test, Uses: Dependency{Focus: true}}, false)
}

// each evaluates body, whose focus is on from, for every node of from.
func each(from, body *Expr) *Expr {
	if body.Op == OpDown && body.Args[0].Op == OpFocus {
		return down(from, body.Branches...)
	}
	e := NewExpr(OpEach, NodesKind, from, body)
	e.Uses = from.Uses.With(body.Uses.ApartFromFocus())
	e.Item = body.ValueKind()
	e.Places = body.Places
	e.Live = body.Live
	e.MayBeAbsent = body.MayBeAbsent
	e.MayBeDate = body.MayBeDate
	return e
}

// isSameOrigin reports whether two paths start at the same node, even if each has its own steps to the parent.
func isSameOrigin(a, b *Expr) bool {
	return a == b ||
		a.Op == OpAxis && b.Op == OpAxis && a.Climbs && b.Climbs && a.Test == b.Test &&
			isSameOrigin(a.Args[0], b.Args[0])
}

func union(a, b *Expr) *Expr {
	if a.Op == OpDown && b.Op == OpDown && isSameOrigin(a.Args[0], b.Args[0]) {
		if branches := slices.Concat(a.Branches, b.Branches); fitsPattern(branches) {
			return WithBranches(a, branches)
		}
	}
	e := NewExpr(OpUnion, NodesKind, a, b)
	e.Places = a.Places.With(b.Places...)
	e.Live = a.Live && b.Live
	e.MayBeAbsent = a.MayBeAbsent || b.MayBeAbsent
	return e
}

// Present drops the placeholder nodes of an optional loop that matched nothing. Only path steps may see those.
func Present(from *Expr) *Expr {
	if !from.MayBeAbsent {
		return from
	}
	e := NewExpr(OpPresent, NodesKind, from)
	e.Item = from.Item
	e.Places = from.Places
	e.Single = from.Single
	e.Live = from.Live
	return e
}
