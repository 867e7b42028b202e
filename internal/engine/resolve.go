package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

// resolver turns parsed expressions into exprs, and finds every fault in them.
type resolver struct {
	spec      *Spec
	symbols   *symbols
	functions map[string]*signature
	document  *expr
	loops     int
	id        int // of the expression at hand
	faults    []*Error

	pathNotes
}

// context is what ".", position() and last() mean.
type context struct {
	scope *scope
	node  *expr
	inner bool         // in a predicate or a last step, not at the top of an expression
	size  func() *expr // last(), if the nodes are not at hand to be counted
	// streaming keeps every predicate inside its step, for a loop to match.
	streaming bool
	purpose
}

func (in context) on(node *expr) context {
	return context{scope: in.scope, node: node, inner: true, purpose: purpose{tests: in.tests}}
}

func (r *resolver) fail(at int, message string) *expr {
	fault := &Error{ID: r.id, Offset: at, Message: message}
	if !slices.ContainsFunc(r.faults, func(f *Error) bool { return *f == *fault }) {
		r.faults = append(r.faults, fault)
	}
	return r.invalid()
}

// invalid stands for a faulty expression. It fits anywhere, so no further faults follow.
func (r *resolver) invalid() *expr { return newExpr(opUnion, nodesKind, r.document, r.document) }

func (r *resolver) parse(e Expr) xpath.Expr {
	r.id = e.ID
	syntax, err := xpath.Parse(e.Text)
	var fault *xpath.SyntaxError
	if errors.As(err, &fault) {
		r.fail(fault.Offset, fault.Message)
		return nil
	}
	return syntax
}

func (r *resolver) resolveIn(s *scope, e Expr, why purpose) *expr {
	syntax := r.parse(e)
	if syntax == nil {
		return r.invalid()
	}
	return r.bounded(r.resolve(syntax, context{scope: s, node: s.node, purpose: why}))
}

func (r *resolver) bounded(e *expr) *expr {
	if e.weight == maxWeight {
		return r.fail(0, "with its stashes written out, this is too complex; nest fewer stashes, unions and predicates")
	}
	return e
}

func (r *resolver) resolve(syntax xpath.Expr, in context) *expr {
	switch e := syntax.(type) {
	case *xpath.Path:
		path := r.path(e, in)
		r.notePath(e, path, in)
		return path
	case *xpath.Filter:
		return r.filters(r.nodes(e.Base, in, "a predicate"), e.Predicates, in, false)
	case *xpath.ForEach:
		from := present(r.realNodes(e.Nodes, in, "a step"))
		body := in.on(focusOn(from))
		body.streaming = in.streaming
		return each(from, r.resolve(e.Value, body))
	case *xpath.Binary:
		if e.Op == xpath.Union {
			either := in
			either.optional = true
			both := union(r.realNodes(e.Left, either, "|"), r.realNodes(e.Right, either, "|"))
			r.notePath(e, both, in)
			return both
		}
	}
	in.streaming = false
	return r.value(syntax, in)
}

func (r *resolver) value(syntax xpath.Expr, in context) *expr {
	switch e := syntax.(type) {
	case *xpath.Literal:
		return textExpr(e.Value)
	case *xpath.Number:
		if n, ok := decimal.Parse([]byte(e.Text)); ok {
			return numberExpr(n)
		}
		return r.fail(e.At, fmt.Sprintf("a number may have at most %d digits", decimal.MaxDigits))
	case *xpath.Variable:
		if value := in.scope.variable(e.Name); value != nil {
			r.noteStash(value, in)
			return value
		}
		return r.fail(e.At, "unknown variable $"+e.Name+suggest.Hint(e.Name, in.scope.variableNames()))
	case *xpath.Binary:
		left, right := r.operands(e, in)
		return binary(e.Op, left, right)
	case *xpath.Negate:
		operand := r.resolve(e.Operand, in)
		if operand.op == opNumber {
			return numberExpr(operand.number.Neg())
		}
		return binary(xpath.Multiply, operand, numberExpr(decimal.FromInt(-1)))
	case *xpath.If:
		return choice(r.resolve(e.Condition, in), r.resolve(e.Then, in), r.resolve(e.Else, in))
	case *xpath.Call:
		return r.call(e, in)
	}
	return r.document
}

func choice(condition, then, otherwise *expr) *expr {
	e := newExpr(opIf, textKind, condition, then, otherwise)
	if then.kind != otherwise.kind || then.item != otherwise.item {
		return e
	}
	e.mayBeDate = then.mayBeDate || otherwise.mayBeDate
	e.kind, e.item, e.places = then.kind, then.item, then.places.with(otherwise.places...)
	e.single, e.live = then.single && otherwise.single, then.live && otherwise.live
	e.mayBeAbsent = then.mayBeAbsent || otherwise.mayBeAbsent
	return e
}

// nodes resolves what must be nodes or a sequence.
func (r *resolver) nodes(syntax xpath.Expr, in context, user string) *expr {
	e := r.resolve(syntax, in)
	if e.kind != nodesKind {
		return r.fail(syntax.Pos(), fmt.Sprintf("%s needs nodes, but this is %s", user, e.kind))
	}
	return e
}

func (r *resolver) realNodes(syntax xpath.Expr, in context, user string) *expr {
	return r.requireReal(r.nodes(syntax, in, user), syntax.Pos(), user)
}

func (r *resolver) requireReal(e *expr, at int, user string) *expr {
	if e.item != nodesKind {
		return r.fail(at, user+" needs nodes of the document, but these are computed values")
	}
	return e
}

func (r *resolver) position(in context) *expr {
	switch {
	case in.inner:
		return &expr{op: opPosition, kind: numberKind, uses: dependency{position: true}}
	case in.scope.parent == nil:
		return numberExpr(decimal.FromInt(1))
	}
	return &expr{op: opLoopPosition, kind: numberKind, scope: in.scope, uses: in.scope.node.uses}
}

func (r *resolver) size(in context) *expr {
	s := in.scope
	switch {
	case in.size != nil:
		return in.size()
	case in.inner:
		return &expr{op: opSize, kind: numberKind, uses: dependency{size: true}}
	case s.eachSyntax == nil:
		return numberExpr(decimal.FromInt(1))
	case s.count == nil:
		id := r.id
		r.id = s.spec.Each.ID
		s.count = r.apply("count", r.selection(s))
		r.id = id
	}
	return s.count
}
