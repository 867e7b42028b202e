package ir

import (
	"errors"
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

// resolver turns parsed expressions into expressions, and finds every fault in them.
type resolver struct {
	spec      *spec.Spec
	symbols   *Symbols
	functions map[string]*Signature
	document  *Expr
	embedded  *Place
	loops     int
	id        int // of the expression at hand
	faults    []*spec.Error

	pathNotes
}

// context is what ".", position() and last() mean.
type context struct {
	scope *Scope
	node  *Expr
	inner bool         // in a predicate or a last step, not at the top of an expression
	size  func() *Expr // last(), if the nodes are not at hand to be counted
	call  *xpath.Call  // that is being rewritten
	// streaming keeps every predicate inside its step, for a loop to match.
	streaming bool
	purpose
}

func (in context) on(node *Expr) context {
	return context{scope: in.scope, node: node, inner: true, purpose: purpose{tests: in.tests}}
}

func (r *resolver) fail(at int, message string) *Expr {
	return r.report(at, &spec.Error{Message: message})
}

func (r *resolver) report(at int, fault *spec.Error) *Expr {
	fault.ID, fault.Offset = r.id, at
	if !slices.ContainsFunc(r.faults, func(f *spec.Error) bool { return *f == *fault }) {
		r.faults = append(r.faults, fault)
	}
	return r.invalid()
}

// invalid stands for a faulty expression. It fits anywhere, so no further faults follow.
func (r *resolver) invalid() *Expr { return NewExpr(OpUnion, NodesKind, r.document, r.document) }

func (r *resolver) parse(e spec.Expr) xpath.Expr {
	r.id = e.ID
	syntax, err := xpath.Parse(e.Text)
	var fault *xpath.SyntaxError
	if errors.As(err, &fault) {
		r.fail(fault.Offset, fault.Message)
		return nil
	}
	return syntax
}

func (r *resolver) resolveIn(s *Scope, e spec.Expr, why purpose) *Expr {
	syntax := r.parse(e)
	if syntax == nil {
		return r.invalid()
	}
	return r.bounded(r.resolve(syntax, context{scope: s, node: s.Node, purpose: why}))
}

func (r *resolver) bounded(e *Expr) *Expr {
	if e.Weight == maxWeight {
		return r.fail(0, "with its stashes written out, this is too complex; nest fewer stashes, unions and predicates")
	}
	return e
}

func (r *resolver) resolve(syntax xpath.Expr, in context) *Expr {
	switch e := syntax.(type) {
	case *xpath.Path:
		path := r.path(e, in)
		r.notePath(e, path, in)
		return path
	case *xpath.Filter:
		return r.filters(r.nodes(e.Base, in, "a predicate"), e.Predicates, in, false)
	case *xpath.ForEach:
		from := Present(r.realNodes(e.Nodes, in, "a step"))
		body := in.on(FocusOn(from))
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

func (r *resolver) value(syntax xpath.Expr, in context) *Expr {
	switch e := syntax.(type) {
	case *xpath.Literal:
		return TextExpr(e.Value)
	case *xpath.Number:
		if n, ok := decimal.Parse([]byte(e.Text)); ok {
			return NumberExpr(n)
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
		if e.Op == xpath.Range {
			numbers := r.apply("range", left, right)
			numbers.Item = NumberKind
			return numbers
		}
		return Binary(e.Op, left, right)
	case *xpath.Negate:
		operand := r.resolve(e.Operand, in)
		if operand.Op == OpNumber {
			return NumberExpr(operand.Number.Neg())
		}
		return Binary(xpath.Multiply, operand, NumberExpr(decimal.FromInt(-1)))
	case *xpath.If:
		return choice(r.resolve(e.Condition, in), r.resolve(e.Then, in), r.resolve(e.Else, in))
	case *xpath.Call:
		return r.call(e, in)
	}
	return r.rootIn(in)
}

func choice(condition, then, otherwise *Expr) *Expr {
	e := NewExpr(OpIf, TextKind, condition, then, otherwise)
	if then.Kind != otherwise.Kind || then.Item != otherwise.Item {
		return e
	}
	e.MayBeDate = then.MayBeDate || otherwise.MayBeDate
	e.Kind = then.Kind
	e.Item = then.Item
	e.Places = then.Places.With(otherwise.Places...)
	e.Single, e.Live = then.Single && otherwise.Single, then.Live && otherwise.Live
	e.MayBeAbsent = then.MayBeAbsent || otherwise.MayBeAbsent
	return e
}

// nodes resolves what must be nodes or a sequence.
func (r *resolver) nodes(syntax xpath.Expr, in context, user string) *Expr {
	e := r.resolve(syntax, in)
	if e.Kind != NodesKind {
		return r.fail(syntax.Pos(), fmt.Sprintf("%s needs nodes, but this is %s", user, e.Kind))
	}
	return e
}

func (r *resolver) realNodes(syntax xpath.Expr, in context, user string) *Expr {
	return r.requireReal(r.nodes(syntax, in, user), syntax.Pos(), user)
}

func (r *resolver) requireReal(e *Expr, at int, user string) *Expr {
	if e.Item != NodesKind && e.Op == OpLoopNode {
		return r.fail(at, user+" needs a node, but this loop runs over computed values; "+
			"\".\" is the value, and a stash of the parent loop brings in anything else")
	}
	if e.Item != NodesKind {
		return r.fail(at, user+" needs nodes of the document, but these are computed values")
	}
	return e
}

func (r *resolver) position(in context) *Expr {
	switch {
	case in.inner:
		return &Expr{Op: OpPosition, Kind: NumberKind, Uses: Dependency{Position: true}}
	case in.scope.Parent == nil:
		return NumberExpr(decimal.FromInt(1))
	}
	return &Expr{Op: OpLoopPosition, Kind: NumberKind, Scope: in.scope, Uses: in.scope.Node.Uses}
}

func (r *resolver) size(in context) *Expr {
	s := in.scope
	switch {
	case in.size != nil:
		return in.size()
	case in.inner:
		return &Expr{Op: OpSize, Kind: NumberKind, Uses: Dependency{size: true}}
	case s.eachSyntax == nil:
		return NumberExpr(decimal.FromInt(1))
	case s.count == nil:
		id := r.id
		r.id = s.Spec.Each.ID
		s.count = r.apply("count", r.selection(s))
		r.id = id
	}
	return s.count
}
