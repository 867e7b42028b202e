package engine

import (
	"cmp"
	"math"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// kind is the static type of an expression.
type kind uint8

const (
	nodesKind kind = iota
	textKind
	numberKind
	booleanKind
)

func (k kind) String() string { return [...]string{"nodes", "text", "a number", "true or false"}[k] }

type op uint8

const (
	opText op = iota
	opNumber
	opLoopNode     // the node of scope; for the outermost scope, the document
	opLoopPosition // position() in scope
	opFocus        // the node that a predicate or a last step is about
	opTruth        // of a specializer: holds
	opFixed        // of a specializer: the node at offset from the record
	opNone         // of a specializer: no node
	opPosition
	opSize
	opDown    // branches from args[0]
	opAxis    // any other axis from args[0]; on a sibling axis, the branches start at the parent
	opFilter  // args[0] where args[1] holds
	opEach    // args[1] for each of args[0]
	opUnion   // of args
	opPresent // args[0] without absent nodes
	opIs      // whether the focus passes test
	opIf
	opBinary
	opCall
	opList    // of a specializer: those of args that have a node or a value
	opGeneral // of a specializer: an expression that it has left as it is
)

// expr is an expression with its names resolved and its paths in the forms that
// can be streamed. A variable is replaced by its stash's expr, so exprs form a
// graph. They do not change once built.
type expr struct {
	op   op
	kind kind
	args []*expr

	text     string
	number   decimal.Number
	scope    *scope
	branches []branch
	axis     xpath.Axis
	test     nodeTest
	reverse  bool // a filter that counts from the end
	operator xpath.Op
	function *signature
	holds    bool

	// Of opFixed only.
	offset       int32
	isNil, trims bool

	uses      dependency
	shared    bool // a stash's value
	weight    int  // how many parts compiling it may take
	settled   bool // see isSettled
	mayBeDate bool // a number from min() or max(), which also take dates

	// Of nodesKind only.
	item        kind // of a sequence of computed values; nodesKind for real nodes
	places      places
	single      bool // it is at most one node
	climbs      bool // it is a loop node or the focus, then only parent steps
	live        bool // its nodes are ones the stream is at or inside, never copies
	mayBeAbsent bool
}

// branch is a path that only goes down.
type branch []downStep

type downStep struct {
	test       nodeTest
	anyDepth   bool
	predicates []*expr
	places     places
}

// valueKind is the kind of the expression's value, or of each of its values.
func (e *expr) valueKind() kind {
	if e.kind == nodesKind {
		return e.item
	}
	return e.kind
}

func (e *expr) isSiblings() bool {
	return e.op == opAxis && (e.axis == xpath.PrecedingSibling || e.axis == xpath.FollowingSibling)
}

// dependency says what the value of an expression can depend on.
type dependency struct {
	focus, position, size bool
	focusUp               int  // it depends only on this ancestor of the focus
	loop                  int  // the depth of the innermost loop that it reads, or 0
	loopUp                int  // and only on this ancestor of that loop's node
	outside               bool // it may read more than the focus and what is inside it
}

func (u dependency) with(v dependency) dependency {
	if v.focus && (!u.focus || v.focusUp < u.focusUp) {
		u.focus, u.focusUp = true, v.focusUp
	}
	if v.loop > u.loop || v.loop == u.loop && v.loopUp < u.loopUp {
		u.loop, u.loopUp = v.loop, v.loopUp
	}
	u.position, u.size, u.outside = u.position || v.position, u.size || v.size, u.outside || v.outside
	return u
}

// apartFromFocus is what a predicate adds to the uses of its path.
func (u dependency) apartFromFocus() dependency {
	return dependency{loop: u.loop, loopUp: u.loopUp, outside: u.outside}
}

// ofParent is the uses of the parent of a node that climbs.
func (u dependency) ofParent() dependency {
	if u.focus {
		u.focusUp++
	} else if u.loop > 0 {
		u.loopUp++
	}
	return u
}

func (u dependency) isPositional() bool { return u.position || u.size }
func (u dependency) needsFocus() bool   { return u.focus || u.isPositional() }
func (u dependency) isConstant() bool   { return !u.needsFocus() && !u.outside }

// isLocal reports whether a predicate can be settled from its node alone, as the stream passes.
func (u dependency) isLocal() bool { return !u.outside && !u.size }

// changesLessThan reports whether the value may stay the same while one that uses v changes.
func (u dependency) changesLessThan(v dependency) bool {
	focusRank := func(u dependency) int {
		switch {
		case u.isPositional() || u.focus && u.focusUp == 0:
			return 2
		case u.focus:
			return 1
		}
		return 0
	}
	return focusRank(u) < 2 && cmp.Or(cmp.Compare(focusRank(u), focusRank(v)), cmp.Compare(u.loop, v.loop), cmp.Compare(v.loopUp, u.loopUp)) < 0
}

// everything changes more often than any expression that ignores the focus.
func everything() dependency { return dependency{focus: true, loop: math.MaxInt} }

func newExpr(o op, k kind, args ...*expr) *expr {
	e := &expr{op: o, kind: k, args: args}
	for _, arg := range args {
		e.uses = e.uses.with(arg.uses)
		e.addWeight(arg.weight + 1)
	}
	return e
}

// maxWeight is about fifty times that of the heaviest expression in the catalog.
// Stashes of stashes, and nested unions with predicates, can double without end.
const maxWeight = 100_000

func (e *expr) addWeight(weight int) { e.weight = min(e.weight+weight, maxWeight) }

func textExpr(text string) *expr { return &expr{op: opText, kind: textKind, text: text} }

func numberExpr(n decimal.Number) *expr { return &expr{op: opNumber, kind: numberKind, number: n} }

func binary(operator xpath.Op, left, right *expr) *expr {
	e := newExpr(opBinary, booleanKind, left, right)
	if e.operator = operator; operator >= xpath.Add {
		e.kind = numberKind
	} else if operator > xpath.And {
		e.addWeight(e.weight) // a comparison has a quick form and a general one
	}
	return e
}

// focusOn returns the expression "." for a predicate on the given nodes.
func focusOn(of *expr) *expr {
	return &expr{
		op: opFocus, uses: dependency{focus: true}, single: true, climbs: true,
		mayBeDate: of.mayBeDate, item: of.item, places: of.places, live: of.live, mayBeAbsent: of.mayBeAbsent,
	}
}

// fixedIndex returns n for the predicate [n].
func fixedIndex(predicate *expr) (int, bool) {
	if !comparesPosition(predicate) || predicate.args[1].op != opNumber {
		return 0, false
	}
	n, ok := predicate.args[1].number.Int()
	return int(n), ok && n > 0 && n < math.MaxInt32
}

func picksLast(predicate *expr) bool {
	return comparesPosition(predicate) && predicate.args[1].op == opSize
}

func comparesPosition(e *expr) bool {
	return e.op == opBinary && e.operator == xpath.Equal && e.args[0].op == opPosition
}

// hasComputedStep reports whether e is a path whose last step gives one value for each node.
func (e *expr) hasComputedStep() bool { return e.op == opEach && e.args[1].kind != nodesKind }

// isSettled reports whether a rewritten expression is the same for every record of the layout.
func (e *expr) isSettled() bool { return e.settled || e.op == opText || e.op == opNumber }

// isItem reports whether fixedNode compiles it.
func (e *expr) isItem() bool {
	return e.op == opFixed || e.op == opNone || e.op == opIf && e.args[1].isItem() && e.args[2].isItem()
}

// argument returns an optional text argument, which is empty if it is not given.
func argument(call *expr, i int) *expr {
	if i < len(call.args) {
		return call.args[i]
	}
	return textExpr("")
}

func isEquality(operator xpath.Op) bool { return operator == xpath.Equal || operator == xpath.NotEqual }
