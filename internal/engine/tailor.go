package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// specializer rewrites expressions for the layout of one record. Paths become fixed
// nodes, and what the layout decides is decided once.
//
// A rewritten expression has the original's value, and fails wherever that
// does. Whatever is not known to be safe gives nil, and stays as it is.
type specializer struct {
	program *program
	c       *compiler
	m       *machine
	scope   *scope
	record  node
	stashes map[*expr]*expr
	budget  int
	// searches is set once something is left that searches the record.
	searches bool
}

// focus is the fixed node of a predicate or a last step. A position or size of 0 depends on values.
type focus struct {
	node           *expr
	position, size int
}

// derive returns an expression of e's type that is computed for each record.
func (t *specializer) derive(e *expr, o op, args ...*expr) *expr {
	d := newExpr(o, e.kind, args...)
	d.uses, d.item, d.single, d.mayBeDate = t.scope.node.uses, e.item, e.single, e.mayBeDate
	d.operator, d.function = e.operator, e.function
	d.settled = !slices.ContainsFunc(args, func(arg *expr) bool { return !arg.isSettled() })
	return d
}

func (t *specializer) truthOf(holds bool) *expr {
	e := t.derive(&expr{kind: booleanKind}, opTruth)
	e.holds = holds
	return e
}

// general stands for an expression that keeps the functions it has.
func (t *specializer) general(e *expr) *expr {
	g := t.derive(e, opGeneral)
	g.settled, g.shared, g.mayBeAbsent = false, true, e.mayBeAbsent
	t.c.functions.borrow(g, &t.program.functions, e)
	t.searches = t.searches || !t.isAboutParents(e) && e.op != opLoopPosition
	return g
}

func (t *specializer) isAboutParents(e *expr) bool { return e.uses.changesLessThan(t.scope.node.uses) }

// operand rewrites e, or else keeps it if that can be done without its focus.
func (t *specializer) operand(e *expr, at focus) *expr {
	if known := t.stashes[e]; known != nil {
		return known
	}
	var r *expr
	if t.budget--; t.budget > 0 {
		r = t.rewrite(e, at)
	}
	if e.uses.needsFocus() {
		return r
	}
	if r == nil || !r.isSettled() && t.isAboutParents(e) {
		r = t.general(e)
	}
	if e.shared {
		if t.stashes[e] = r; r.op > opSize && (lead(r) == nil || r.weight > 1) {
			r.shared = true
		}
	}
	return r
}

func (t *specializer) rewrite(e *expr, at focus) *expr {
	switch {
	case e.op == opText || e.op == opNumber:
		return e
	case e.op == opPosition && at.position > 0:
		return numberExpr(decimal.FromInt(int64(at.position)))
	case e.op == opSize && at.size > 0:
		return numberExpr(decimal.FromInt(int64(at.size)))
	case e.op == opIs && at.node != nil:
		return t.truthOf(e.test.matches(t.nodeOf(at.node).data().Symbol))
	case e.op == opIf:
		return t.choice(e, at)
	case e.op == opBinary && e.operator <= xpath.And:
		return t.logic(e, at)
	case e.op == opBinary:
		return t.binary(e, at)
	case e.kind == nodesKind:
		if items, ok := t.items(e, at); ok {
			return t.sequence(e, items)
		}
	}
	if e.op == opCall {
		return t.call(e, at)
	}
	return nil
}

// operands rewrites all the arguments, or returns nil.
func (t *specializer) operands(args []*expr, at focus) []*expr {
	rewritten := make([]*expr, len(args))
	for i, arg := range args {
		if rewritten[i] = t.operand(arg, at); rewritten[i] == nil {
			return nil
		}
	}
	return rewritten
}

// condition rewrites e where only its truth counts.
func (t *specializer) condition(e *expr, at focus) *expr {
	if e.kind == nodesKind && e.item == nodesKind {
		if exists := t.existence(e, at); exists != nil {
			return exists
		}
	}
	r := t.operand(e, at)
	if r == nil || !r.isSettled() || r.op == opTruth {
		return r
	}
	if holds, ok := settle(t, r, t.c.boolean); ok {
		return t.truthOf(holds)
	}
	return r
}

// settle evaluates an expression that the layout decides.
func settle[T []byte | bool, F ~func(*machine, node) T](t *specializer, e *expr, mode func(*expr) F) (value T, ok bool) {
	f := mode(e)
	t.m.makeRoom(t.c.slots)
	value = f(t.m, t.record)
	ok = !t.m.stopped
	t.m.resume()
	return value, ok
}

func (t *specializer) choice(e *expr, at focus) *expr {
	condition := t.condition(e.args[0], at)
	if condition == nil {
		return nil
	}
	if condition.op != opTruth {
		if branches := t.operands(e.args[1:], at); branches != nil {
			return t.derive(e, opIf, condition, branches[0], branches[1])
		}
		return nil
	}
	taken := e.args[2]
	if condition.holds {
		taken = e.args[1]
	}
	r := t.operand(taken, at)
	if r == nil || r.kind == e.kind && r.item == e.item && r.mayBeDate == e.mayBeDate && (r.single == e.single || r.item == nodesKind) {
		return r
	}
	return t.derive(e, opIf, t.truthOf(true), r, r) // the type decides how it compares
}

func (t *specializer) logic(e *expr, at focus) *expr {
	left := t.condition(e.args[0], at)
	if left == nil || left.op == opTruth && left.holds == (e.operator == xpath.Or) {
		return left
	}
	if right := t.condition(e.args[1], at); right != nil {
		return t.connect(e.operator, left, right)
	}
	return nil
}

// connect joins two conditions with and or or.
func (t *specializer) connect(operator xpath.Op, left, right *expr) *expr {
	decisive := operator == xpath.Or
	switch {
	case left.op == opTruth && left.holds == decisive:
		return left
	case left.op == opTruth && right.kind == booleanKind:
		return right
	case right.op == opTruth && left.kind == booleanKind && right.holds != decisive:
		return left
	case right.op == opTruth && right.holds == decisive && isInfallible(left):
		return right
	}
	return t.derive(&expr{kind: booleanKind, operator: operator}, opBinary, left, right)
}

func (t *specializer) binary(e *expr, at focus) *expr {
	args := t.operands(e.args, at)
	if args == nil {
		return nil
	}
	// Whether a side is evaluated at all depends on how many nodes the other has.
	if e.kind == booleanKind && slices.ContainsFunc(e.args, isMany) && !areInfallible(args) {
		return nil
	}
	return t.derive(e, opBinary, args...)
}

// isInfallible reports whether a rewritten expression reads only the record, and gives a result whatever is in it.
func isInfallible(e *expr) bool {
	switch e.op {
	case opText, opNumber, opTruth, opFixed, opNone:
		return true
	case opIf:
		return areInfallible(e.args)
	case opBinary:
		isText := isEquality(e.operator) && comparingOf(e.operator, e.args[0], e.args[1]) == asText
		isCounted := e.kind == booleanKind && e.args[0].op == opNumber && e.args[1].op == opNumber
		return (e.operator <= xpath.And || isText || isCounted) && areInfallible(e.args)
	case opCall:
		return e.function.infallible && areInfallible(e.args)
	default:
		return false
	}
}

func areInfallible(all []*expr) bool {
	return !slices.ContainsFunc(all, func(e *expr) bool { return !isInfallible(e) })
}
