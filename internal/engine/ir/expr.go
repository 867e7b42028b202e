package ir

import (
	"math"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// Kind is the static type of an expression.
type Kind uint8

const (
	NodesKind Kind = iota
	TextKind
	NumberKind
	BooleanKind
)

func (k Kind) String() string { return [...]string{"nodes", "text", "a number", "true or false"}[k] }

// Op is the operation of an Expr.
type Op uint8

const (
	OpText Op = iota
	OpNumber
	OpLoopNode     // the node of scope; for the outermost scope, the document
	OpLoopPosition // position() in scope
	OpFocus        // the node that a predicate or a last step is about
	OpTruth        // specialized: the constant Holds
	OpFixed        // specialized: the node at Offset from the record
	OpNone         // specialized: no node
	OpPosition
	OpSize
	OpDown    // branches from Args[0]
	OpAxis    // any other axis from Args[0]; on a sibling axis, the branches start at the parent
	OpFilter  // Args[0] where Args[1] holds
	OpEach    // Args[1] for each of Args[0]
	OpUnion   // of args
	OpPresent // Args[0] without absent nodes
	OpIs      // whether the focus passes Test
	OpIf
	OpBinary
	OpCall
	OpList    // specialized: those of args that have a node or a value
	OpGeneral // specialized: an expression left as it is
)

// Expr is an expression with its names resolved and its paths rewritten so that they can be streamed.
// A variable is replaced by its stash's Expr, so expressions form a graph. They do not change once
// built.
type Expr struct {
	Op   Op
	Kind Kind
	Args []*Expr

	Text     string
	Number   decimal.Number
	Scope    *Scope
	Branches []Branch
	Axis     xpath.Axis
	Test     NodeTest
	Reverse  bool // a filter that counts from the end
	Operator xpath.Op
	Function *Signature
	Holds    bool

	// Of OpFixed only.
	Offset       int32
	IsNil, Trims bool

	Uses      Dependency
	Shared    bool // a stash's value
	Weight    int  // how many parts compiling it may take
	Settled   bool // see IsSettled
	MayBeDate bool // a number from min() or max(), which also take dates

	// Of NodesKind only.
	Item        Kind // of a sequence of computed values; NodesKind for real nodes
	Places      Places
	Single      bool // it is at most one node
	Climbs      bool // it is a loop node or the focus, then only parent steps
	Live        bool // its nodes are ones the stream is at or inside, never copies
	MayBeAbsent bool
}

// Branch is a path that only goes down.
type Branch []DownStep

// DownStep is one step of a Branch.
type DownStep struct {
	Test       NodeTest
	AnyDepth   bool
	Predicates []*Expr
	Places     Places
	// SkipsDamage makes the path pass over ill-formed records, where it would fail.
	SkipsDamage bool
}

// ValueKind is the kind of the expression's value, or of each of its values.
func (e *Expr) ValueKind() Kind {
	if e.Kind == NodesKind {
		return e.Item
	}
	return e.Kind
}

// IsSiblings reports whether e is a step on a sibling axis.
func (e *Expr) IsSiblings() bool {
	return e.Op == OpAxis && (e.Axis == xpath.PrecedingSibling || e.Axis == xpath.FollowingSibling)
}

// NewExpr returns an expression with the combined dependency and weight of its arguments.
func NewExpr(o Op, k Kind, args ...*Expr) *Expr {
	e := &Expr{Op: o, Kind: k, Args: args}
	for _, arg := range args {
		e.Uses = e.Uses.With(arg.Uses)
		e.addWeight(arg.Weight + 1)
	}
	return e
}

// maxWeight is about fifty times that of the heaviest expression in the catalog.
// Stashes of stashes, and nested unions with predicates, can double without end.
const maxWeight = 100_000

func (e *Expr) addWeight(weight int) { e.Weight = min(e.Weight+weight, maxWeight) }

func TextExpr(text string) *Expr { return &Expr{Op: OpText, Kind: TextKind, Text: text} }

func NumberExpr(n decimal.Number) *Expr { return &Expr{Op: OpNumber, Kind: NumberKind, Number: n} }

func Binary(operator xpath.Op, left, right *Expr) *Expr {
	e := NewExpr(OpBinary, BooleanKind, left, right)
	e.Operator = operator
	if operator >= xpath.Add {
		e.Kind = NumberKind
	} else if operator > xpath.And {
		e.addWeight(e.Weight) // a comparison has a quick form and a general one
	}
	return e
}

// FocusOn returns the expression "." for a predicate on the given nodes.
func FocusOn(of *Expr) *Expr {
	return &Expr{
		Op: OpFocus, Uses: Dependency{Focus: true}, Single: true, Climbs: true,
		MayBeDate: of.MayBeDate, Item: of.Item, Places: of.Places, Live: of.Live, MayBeAbsent: of.MayBeAbsent,
	}
}

// FixedIndex returns n for the predicate [n].
func FixedIndex(predicate *Expr) (int, bool) {
	if !comparesPosition(predicate) || predicate.Args[1].Op != OpNumber {
		return 0, false
	}
	n, ok := predicate.Args[1].Number.Int()
	return int(n), ok && n > 0 && n < math.MaxInt32
}

// ComputedIndex returns i for the predicate [i], where i is one number that is the same for every node.
func ComputedIndex(predicate *Expr) *Expr {
	if !comparesPosition(predicate) {
		return nil
	}
	i := predicate.Args[1]
	if i.Uses.Focus || i.Uses.Position || i.Kind == BooleanKind || i.Kind == NodesKind && !i.Single {
		return nil
	}
	return i
}

// PicksLast reports whether the predicate is [last()].
func PicksLast(predicate *Expr) bool {
	return comparesPosition(predicate) && predicate.Args[1].Op == OpSize
}

func comparesPosition(e *Expr) bool {
	return e.Op == OpBinary && e.Operator == xpath.Equal && e.Args[0].Op == OpPosition
}

// HasComputedStep reports whether e is a path whose last step gives one value for each node.
func (e *Expr) HasComputedStep() bool { return e.Op == OpEach && e.Args[1].Kind != NodesKind }

// IsSettled reports whether a rewritten expression is the same for every record of the layout.
func (e *Expr) IsSettled() bool { return e.Settled || e.Op == OpText || e.Op == OpNumber }

// IsItem reports whether e is a specialized expression of at most one node: a fixed node, none, or a choice of those.
func (e *Expr) IsItem() bool {
	return e.Op == OpFixed || e.Op == OpNone || e.Op == OpIf && e.Args[1].IsItem() && e.Args[2].IsItem()
}

// Argument returns an optional text argument, which is empty if it is not given.
func Argument(call *Expr, i int) *Expr {
	if i < len(call.Args) {
		return call.Args[i]
	}
	return TextExpr("")
}

func IsEquality(operator xpath.Op) bool { return operator == xpath.Equal || operator == xpath.NotEqual }
