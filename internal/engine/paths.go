package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// This file builds the exprs that select nodes. Wherever it can, it joins steps,
// unions and predicates into one opDown, which is what a fold or a loop can stream.

const (
	// maxSteps leaves a bit of a pattern's states for acceptance.
	maxSteps = 63
	// maxForks bounds the inner steps with predicates: the stitcher follows every
	// combination of their outcomes until they are known.
	maxForks = 6
)

func fitsPattern(branches []branch) bool {
	steps, forks := 0, 0
	for _, b := range branches {
		steps += len(b)
		for _, s := range b[:len(b)-1] {
			if len(s.predicates) > 0 {
				forks++
			}
		}
	}
	return steps <= maxSteps && forks <= maxForks
}

// withBranches returns an expression like e, from the same nodes.
func withBranches(e *expr, branches []branch) *expr {
	from := e.args[0]
	changed := newExpr(e.op, nodesKind, from)
	changed.axis, changed.branches = e.axis, branches
	changed.uses.outside = changed.uses.outside || e.isSiblings()
	for _, b := range branches {
		changed.places = changed.places.with(b[len(b)-1].places...)
		for _, s := range b {
			for _, predicate := range s.predicates {
				changed.uses = changed.uses.with(predicate.uses.apartFromFocus())
				changed.addWeight(predicate.weight + 1)
			}
		}
	}
	return changed
}

func down(from *expr, branches ...branch) *expr {
	if from.branches != nil && len(from.branches)*len(branches) <= maxSteps {
		var joined []branch
		for _, first := range from.branches {
			for _, rest := range branches {
				joined = append(joined, slices.Concat(first, rest))
			}
		}
		if fitsPattern(joined) {
			return withBranches(from, joined)
		}
	}
	return withBranches(newExpr(opDown, nodesKind, from), branches)
}

func stepBelow(from places, test nodeTest, anyDepth bool) downStep {
	return downStep{test: test, anyDepth: anyDepth, places: from.below(test, anyDepth)}
}

func children(from *expr, test nodeTest) *expr {
	return down(from, branch{stepBelow(from.places, test, false)})
}

func descendants(from *expr, test nodeTest) *expr {
	return down(from, branch{stepBelow(from.places, test, true)})
}

func siblings(from *expr, axis xpath.Axis, test nodeTest) *expr {
	e := newExpr(opAxis, nodesKind, from)
	e.axis = axis
	return withBranches(e, []branch{{stepBelow(from.places.parents(), test, false)}})
}

// upward takes the parent, ancestor or ancestor-or-self axis.
func upward(from *expr, axis xpath.Axis, test nodeTest) *expr {
	e := newExpr(opAxis, nodesKind, from)
	e.axis, e.test, e.live, e.mayBeAbsent = axis, test, from.live, from.mayBeAbsent
	if climbsUntested(from) && axis != xpath.AncestorOrSelf {
		e.uses = e.uses.ofParent()
	}
	e.uses.outside = true
	switch axis {
	case xpath.Parent:
		e.places, e.single, e.climbs = from.places.parents(), from.single, from.climbs
	case xpath.Ancestor:
		e.places = from.places.ancestors()
	default:
		e.places = from.places.with(from.places.ancestors()...)
	}
	e.places = e.places.narrowed(test)
	return e
}

// climbsUntested reports whether e is a loop's node or the focus, followed only by "..". After a step
// that tests a name, every later step depends on the ancestor that was tested, however high it goes.
func climbsUntested(e *expr) bool {
	return e.climbs && (e.op != opAxis || e.test == anyNode() && climbsUntested(e.args[0]))
}

// across takes the preceding or following axis. candidates are all such nodes in the document.
func across(from *expr, axis xpath.Axis, candidates *expr) *expr {
	e := newExpr(opAxis, nodesKind, from, candidates)
	e.axis, e.places = axis, candidates.places
	return e
}

// withPredicate adds a predicate to the last step of each branch.
func withPredicate(e, predicate *expr) *expr {
	branches := make([]branch, len(e.branches))
	for i, b := range e.branches {
		branches[i] = slices.Clone(b)
		last := &branches[i][len(b)-1]
		last.predicates = append(slices.Clip(last.predicates), predicate)
	}
	return withBranches(e, branches)
}

func filter(from, predicate *expr, reverse bool) *expr {
	if !predicate.uses.isPositional() {
		if from.branches != nil && predicate.uses.isLocal() {
			return withPredicate(from, predicate)
		}
		if from.op == opAxis && len(from.args) == 2 && predicate.uses.isLocal() {
			return across(from.args[0], from.axis, filter(from.args[1], predicate, false))
		}
		// Apart, the first half may be streamed and the second may use an index.
		if predicate.op == opBinary && predicate.operator == xpath.And {
			return filter(filter(from, predicate.args[0], false), predicate.args[1], false)
		}
	}
	e := newExpr(opFilter, nodesKind, from, predicate)
	e.uses = from.uses.with(predicate.uses.apartFromFocus())
	e.reverse, e.item, e.places, e.live, e.mayBeAbsent = reverse, from.item, from.places, from.live, from.mayBeAbsent
	e.mayBeDate = from.mayBeDate
	_, picksOne := fixedIndex(predicate)
	e.single = from.single || picksOne || picksLast(predicate)
	return e
}

func self(from *expr, test nodeTest) *expr {
	if test == anyNode() {
		return from
	}
	return filter(from, &expr{op: opIs, kind: booleanKind, test: test, uses: dependency{focus: true}}, false)
}

// each evaluates body, whose focus is on from, for every node of from.
func each(from, body *expr) *expr {
	if body.op == opDown && body.args[0].op == opFocus {
		return down(from, body.branches...)
	}
	e := newExpr(opEach, nodesKind, from, body)
	e.uses = from.uses.with(body.uses.apartFromFocus())
	e.item, e.places, e.live, e.mayBeAbsent = body.valueKind(), body.places, body.live, body.mayBeAbsent
	e.mayBeDate = body.mayBeDate
	return e
}

// isSameOrigin sees through the steps to the parent that two paths each spell out.
func isSameOrigin(a, b *expr) bool {
	return a == b || a.op == opAxis && b.op == opAxis && a.climbs && b.climbs && a.test == b.test && isSameOrigin(a.args[0], b.args[0])
}

func union(a, b *expr) *expr {
	if a.op == opDown && b.op == opDown && isSameOrigin(a.args[0], b.args[0]) {
		if branches := slices.Concat(a.branches, b.branches); fitsPattern(branches) {
			return withBranches(a, branches)
		}
	}
	e := newExpr(opUnion, nodesKind, a, b)
	e.places, e.live, e.mayBeAbsent = a.places.with(b.places...), a.live && b.live, a.mayBeAbsent || b.mayBeAbsent
	return e
}

// present hides the absent nodes of an optional loop, which only steps may see.
func present(from *expr) *expr {
	if !from.mayBeAbsent {
		return from
	}
	e := newExpr(opPresent, nodesKind, from)
	e.item, e.places, e.single, e.live = from.item, from.places, from.single, from.live
	return e
}
