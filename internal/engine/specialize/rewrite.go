package specialize

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// Specializer rewrites expressions for the layout of one record. Paths become fixed
// nodes, and what the layout decides is decided once.
//
// A rewritten expression has the original's value, and fails wherever that
// does. Whatever is not known to be safe gives nil, and stays as it is.
type Specializer struct {
	program *eval.Program
	c       *eval.Compiler
	m       *eval.Machine
	scope   *ir.Scope
	record  eval.Node
	stashes map[*ir.Expr]*ir.Expr
	budget  int
	// Searches is set once something is left that searches the record.
	Searches bool
}

// focus is the fixed node of a predicate or a last step. A position or size of 0 depends on values.
type focus struct {
	node           *ir.Expr
	position, size int
}

// derive returns an expression of e's type that is computed for each record.
func (s *Specializer) derive(e *ir.Expr, o ir.Op, args ...*ir.Expr) *ir.Expr {
	d := ir.NewExpr(o, e.Kind, args...)
	d.Uses = s.scope.Node.Uses
	d.Item = e.Item
	d.Single = e.Single
	d.MayBeDate = e.MayBeDate
	d.Operator, d.Function = e.Operator, e.Function
	d.Settled = !slices.ContainsFunc(args, func(arg *ir.Expr) bool { return !arg.IsSettled() })
	return d
}

func (s *Specializer) truthOf(holds bool) *ir.Expr {
	e := s.derive(&ir.Expr{Kind: ir.BooleanKind}, ir.OpTruth)
	e.Holds = holds
	return e
}

// general wraps an expression that is not rewritten, so that it reuses the program's compiled functions.
func (s *Specializer) general(e *ir.Expr) *ir.Expr {
	g := s.derive(e, ir.OpGeneral)
	g.Settled = false
	g.Shared = true
	g.MayBeAbsent = e.MayBeAbsent
	s.c.Functions.Borrow(g, &s.program.Functions, e)
	s.Searches = s.Searches || !s.isAboutParents(e) && e.Op != ir.OpLoopPosition
	return g
}

func (s *Specializer) isAboutParents(e *ir.Expr) bool {
	return e.Uses.ChangesLessThan(s.scope.Node.Uses)
}

// operand rewrites e, or else keeps it if that can be done without its focus.
func (s *Specializer) operand(e *ir.Expr, at focus) *ir.Expr {
	if known := s.stashes[e]; known != nil {
		return known
	}
	var r *ir.Expr
	s.budget--
	if s.budget > 0 {
		r = s.rewrite(e, at)
	}
	if e.Uses.NeedsFocus() {
		return r
	}
	if r == nil || !r.IsSettled() && s.isAboutParents(e) {
		r = s.general(e)
	}
	if e.Shared {
		s.stashes[e] = r
		if r.Op > ir.OpSize && (lead(r) == nil || r.Weight > 1) {
			r.Shared = true
		}
	}
	return r
}

func (s *Specializer) rewrite(e *ir.Expr, at focus) *ir.Expr {
	switch {
	case e.Op == ir.OpText || e.Op == ir.OpNumber:
		return e
	case e.Op == ir.OpPosition && at.position > 0:
		return ir.NumberExpr(decimal.FromInt(int64(at.position)))
	case e.Op == ir.OpSize && at.size > 0:
		return ir.NumberExpr(decimal.FromInt(int64(at.size)))
	case e.Op == ir.OpIs && at.node != nil:
		return s.truthOf(e.Test.Matches(s.nodeOf(at.node).Data().Symbol))
	case e.Op == ir.OpIf:
		return s.choice(e, at)
	case e.Op == ir.OpBinary && e.Operator <= xpath.And:
		return s.logic(e, at)
	case e.Op == ir.OpBinary:
		return s.binary(e, at)
	case e.Kind == ir.NodesKind:
		if items, ok := s.items(e, at); ok {
			return s.sequence(e, items)
		}
	}
	if e.Op == ir.OpCall {
		return s.call(e, at)
	}
	return nil
}

// operands rewrites all the arguments, or returns nil.
func (s *Specializer) operands(args []*ir.Expr, at focus) []*ir.Expr {
	rewritten := make([]*ir.Expr, len(args))
	for i, arg := range args {
		rewritten[i] = s.operand(arg, at)
		if rewritten[i] == nil {
			return nil
		}
	}
	return rewritten
}

// condition rewrites e where only its truth counts.
func (s *Specializer) condition(e *ir.Expr, at focus) *ir.Expr {
	if e.Kind == ir.NodesKind && e.Item == ir.NodesKind {
		if exists := s.existence(e, at); exists != nil {
			return exists
		}
	}
	r := s.operand(e, at)
	if r == nil || !r.IsSettled() || r.Op == ir.OpTruth {
		return r
	}
	if holds, ok := settle(s, r, s.c.Boolean); ok {
		return s.truthOf(holds)
	}
	return r
}

// settle evaluates an expression that the layout decides.
func settle[T []byte | bool, F ~func(*eval.Machine, eval.Node) T](
	s *Specializer, e *ir.Expr, mode func(*ir.Expr) F,
) (value T, ok bool) {
	f := mode(e)
	s.m.MakeRoom(s.c.Slots)
	value = f(s.m, s.record)
	ok = !s.m.Stopped
	s.m.Resume()
	return value, ok
}

func (s *Specializer) choice(e *ir.Expr, at focus) *ir.Expr {
	condition := s.condition(e.Args[0], at)
	if condition == nil {
		return nil
	}
	if condition.Op != ir.OpTruth {
		if branches := s.operands(e.Args[1:], at); branches != nil {
			return s.derive(e, ir.OpIf, condition, branches[0], branches[1])
		}
		return nil
	}
	taken := e.Args[2]
	if condition.Holds {
		taken = e.Args[1]
	}
	r := s.operand(taken, at)
	if r == nil ||
		r.Kind == e.Kind && r.Item == e.Item && r.MayBeDate == e.MayBeDate &&
			(r.Single == e.Single || r.Item == ir.NodesKind) {
		return r
	}
	return s.derive(e, ir.OpIf, s.truthOf(true), r, r) // keep e's static type, which decides how it is compared
}

func (s *Specializer) logic(e *ir.Expr, at focus) *ir.Expr {
	left := s.condition(e.Args[0], at)
	if left == nil || left.Op == ir.OpTruth && left.Holds == (e.Operator == xpath.Or) {
		return left
	}
	if right := s.condition(e.Args[1], at); right != nil {
		return s.connect(e.Operator, left, right)
	}
	return nil
}

// connect joins two conditions with and or or.
func (s *Specializer) connect(operator xpath.Op, left, right *ir.Expr) *ir.Expr {
	decisive := operator == xpath.Or
	switch {
	case left.Op == ir.OpTruth && left.Holds == decisive:
		return left
	case left.Op == ir.OpTruth && right.Kind == ir.BooleanKind:
		return right
	case right.Op == ir.OpTruth && left.Kind == ir.BooleanKind && right.Holds != decisive:
		return left
	case right.Op == ir.OpTruth && right.Holds == decisive && isInfallible(left):
		return right
	}
	return s.derive(&ir.Expr{Kind: ir.BooleanKind, Operator: operator}, ir.OpBinary, left, right)
}

func (s *Specializer) binary(e *ir.Expr, at focus) *ir.Expr {
	args := s.operands(e.Args, at)
	if args == nil {
		return nil
	}
	// Whether a side is evaluated at all depends on how many nodes the other has.
	if e.Kind == ir.BooleanKind && slices.ContainsFunc(e.Args, eval.IsMany) && !areInfallible(args) {
		return nil
	}
	return s.derive(e, ir.OpBinary, args...)
}

// isInfallible reports whether a rewritten expression reads only the record, and gives a result whatever is in it.
func isInfallible(e *ir.Expr) bool {
	switch e.Op {
	case ir.OpText, ir.OpNumber, ir.OpTruth, ir.OpFixed, ir.OpNone:
		return true
	case ir.OpIf:
		return areInfallible(e.Args)
	case ir.OpBinary:
		isText := ir.IsEquality(e.Operator) && eval.ComparingOf(e.Operator, e.Args[0], e.Args[1]) == eval.AsText
		isCounted := e.Kind == ir.BooleanKind && e.Args[0].Op == ir.OpNumber && e.Args[1].Op == ir.OpNumber
		return (e.Operator <= xpath.And || isText || isCounted) && areInfallible(e.Args)
	case ir.OpCall:
		return e.Function.Infallible && areInfallible(e.Args)
	default:
		return false
	}
}

func areInfallible(all []*ir.Expr) bool {
	return !slices.ContainsFunc(all, func(e *ir.Expr) bool { return !isInfallible(e) })
}
