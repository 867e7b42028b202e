package join

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// analysis takes a predicate apart into what depends only on the node and what depends only on the row.
// If no such part fails, and what joins them cannot, the predicate cannot fail on that pair.
type analysis struct {
	c            *eval.Compiler
	lasts        ir.Dependency // what the index may depend on
	comparisons  int
	readsOutside bool // the index depends on more than what is in the nodes

	// Of the predicate at hand.
	checks
	isLoose bool             // its keys are not all there is to it
	via     []eval.NodesFunc // the steps from the node to the focus of an inner predicate
}

// checks evaluate the parts of a predicate, and note the values of those that are compared.
type checks struct{ onNode, onRow []check }

type check func(m *eval.Machine, n eval.Node, into []values)

// alternatives are sets of equalities, by their numbers. A node that passes has all those of some set.
// With no sets, any node may pass.
type alternatives [][]int

// maxAlternatives bounds the entries that a node has in the index.
const maxAlternatives = 16

// and reports false if it had to leave out the other's equalities.
func (a alternatives) and(other alternatives) (both alternatives, isWhole bool) {
	switch {
	case len(a) == 0:
		return other, true
	case len(other) == 0 || len(a)*len(other) > maxAlternatives:
		return a, len(other) == 0
	}
	for _, first := range a {
		for _, second := range other {
			both = append(both, slices.Concat(first, second))
		}
	}
	return both, true
}

func (a *analysis) isOwn(e *ir.Expr) bool {
	return !e.Uses.IsPositional() && !a.lasts.ChangesLessThan(e.Uses.ApartFromFocus())
}

// isPart reports whether e depends on only one of the node and the row.
func (a *analysis) isPart(e *ir.Expr) bool { return !e.Uses.NeedsFocus() || a.isOwn(e) }

// comparesParts reports whether a comparison is between a value of the node and one of the row.
func (a *analysis) comparesParts(e *ir.Expr) bool {
	return !a.isPart(e) && a.isPart(e.Args[0]) && a.isPart(e.Args[1])
}

// add compiles the check of a part.
func (a *analysis) add(e *ir.Expr, compile func() check) {
	if !e.Uses.NeedsFocus() {
		a.onRow = append(a.onRow, compile())
		return
	}
	a.readsOutside = a.readsOutside || e.Uses.Outside
	defer a.c.AtRate(ir.Everything())()
	f := compile()
	for _, step := range slices.Backward(a.via) {
		inner := f
		f = func(m *eval.Machine, n eval.Node, into []values) {
			for _, child := range step(m, n) {
				inner(m, child, into)
			}
		}
	}
	a.onNode = append(a.onNode, f)
}

// try adds a part whose value is of no use to the index.
func try[T bool | []byte | []eval.Node, F ~func(*eval.Machine, eval.Node) T](
	a *analysis, e *ir.Expr, mode func(*ir.Expr) F,
) {
	a.isLoose = true
	a.add(e, func() check {
		f := mode(e)
		return func(m *eval.Machine, n eval.Node, _ []values) { f(m, n) }
	})
}

// condition reports false if it cannot foresee the faults of e.
func (a *analysis) condition(e *ir.Expr) (keys alternatives, ok bool) {
	switch {
	case e.IsComparison() && e.Operator == xpath.Equal && e.Args[1].Op == ir.OpText && e.Uses.Focus && a.isOwn(e) &&
		e.Args[0].Kind == ir.NodesKind && isPlainOperand(e.Args[0]):
		return a.comparison(e) // a key, so that it may be one side of an or
	case a.isPart(e):
		try(a, e, a.c.Boolean)
		return nil, true
	case e.Uses.IsPositional():
		return nil, false
	case e.IsComparison():
		return a.comparison(e)
	case e.Op == ir.OpBinary && e.Kind == ir.BooleanKind:
		return a.logic(e)
	case e.Kind == ir.NodesKind:
		_, keys, ok = a.nodes(e)
		return keys, ok
	case e.Op == ir.OpCall && (e.Function.Rule == ir.TruthRule ||
		e.Function.Rule == ir.ExistenceRule && e.Args[0].Kind == ir.NodesKind):
		if keys, ok = a.condition(e.Args[0]); e.Function.Negates {
			keys, a.isLoose = nil, true
		}
		return keys, ok
	}
	return nil, a.text(e)
}

func (a *analysis) logic(e *ir.Expr) (keys alternatives, ok bool) {
	left, leftOK := a.condition(e.Args[0])
	right, rightOK := a.condition(e.Args[1])
	isWhole := len(left) > 0 && len(right) > 0 && len(left)+len(right) <= maxAlternatives
	if e.Operator == xpath.And {
		keys, isWhole = left.and(right)
		isWhole = isWhole && len(a.via) == 0 // two children may each have one of the keys
	} else if isWhole {
		keys = slices.Concat(left, right)
	}
	a.isLoose = a.isLoose || !isWhole
	return keys, leftOK && rightOK
}

// nodes takes a path from the node that has a predicate about the row, such as Item[@c = current()/@id].
// all is the path without such predicates, and keys are what it takes for the path to have a node.
func (a *analysis) nodes(e *ir.Expr) (all *ir.Expr, keys alternatives, ok bool) {
	switch {
	case e.Item != ir.NodesKind:
		return nil, nil, false
	case a.isOwn(e):
		return e, nil, e.Single || !e.Uses.Outside // any other may be as long as the list
	case e.Op != ir.OpDown && e.Op != ir.OpFilter:
		return nil, nil, false
	}
	if all, keys, ok = a.nodes(e.Args[0]); !ok {
		return nil, nil, false
	}
	if e.Op == ir.OpDown {
		all = ir.WithOrigin(e, all)
		try(a, all, a.c.Origins)
		return all, keys, true
	}
	a.isLoose = a.isLoose || all != e.Args[0]
	a.readsOutside = a.readsOutside || all.Uses.Outside
	a.via = append(a.via, eval.Repeatedly(a.c, all, a.c.Origins))
	inner, ok := a.condition(e.Args[1])
	a.via = a.via[:len(a.via)-1]
	if len(inner) == 0 {
		try(a, all, a.c.Origins)
	}
	keys, _ = keys.and(inner)
	return all, keys, ok
}

func (a *analysis) comparison(e *ir.Expr) (keys alternatives, ok bool) {
	own, row := e.Args[0], e.Args[1]
	if !own.Uses.NeedsFocus() {
		own, row = row, own
	}
	how := eval.ComparingOf(e.Operator, own, row)
	if counted := countedIfAny(e); counted != nil {
		_, keys, ok = a.nodes(counted)
		a.isLoose = true
		return keys, ok
	}
	if !isPlainOperand(own) || !isPlainOperand(row) {
		return nil, false
	}
	if own.Kind == ir.NodesKind && !a.isPart(own) {
		if own, keys, ok = a.nodes(own); !ok {
			return nil, false
		}
		a.isLoose = true
	}
	if !a.isOwn(own) || row.Uses.NeedsFocus() {
		return keys, how == eval.AsText && a.text(own) && a.text(row) ||
			how == eval.AsNumbers && a.number(own) && a.number(row)
	}
	number := eval.Claim(&a.comparisons)
	for _, side := range []*ir.Expr{own, row} {
		a.add(side, func() check { return collect(a.c.Operands(side), how, number) })
	}
	if e.Operator != xpath.Equal || how == eval.ByOrder {
		a.isLoose = true
		return keys, true
	}
	keys, _ = keys.and(alternatives{{number}})
	return keys, true
}

// countedIfAny returns the nodes of count(nodes) > 0, and of other tests that fail for a count of 0.
func countedIfAny(e *ir.Expr) *ir.Expr {
	call, limit := e.Args[0], e.Args[1]
	if call.Op != ir.OpCall || call.Function.Rule != ir.CountRule || limit.Op != ir.OpNumber ||
		eval.Satisfies(e.Operator, -limit.Number.Sign()) {
		return nil
	}
	return call.Args[0]
}

// isPlainOperand reports whether comparing e is comparing the values that it would put in cells.
func isPlainOperand(e *ir.Expr) bool {
	if e.Op == ir.OpIf && e.Kind == ir.TextKind {
		return !slices.ContainsFunc(e.Args[1:], func(branch *ir.Expr) bool {
			return branch.Kind == ir.NumberKind || !isPlainOperand(branch) // NaN is text to =, but no cell
		})
	}
	return e.ValueKind() != ir.BooleanKind
}

// text takes an expression that is used as text.
func (a *analysis) text(e *ir.Expr) bool {
	if a.isPart(e) {
		try(a, e, a.c.Cell)
		return true
	}
	return e.Op == ir.OpCall && e.Function.Infallible && e.Kind != ir.NumberKind && !e.Function.ReadsNodes() &&
		e.Function.Rule != ir.TruthRule && e.Function.Rule != ir.CoalesceRule &&
		!slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return !a.text(arg) })
}

// number takes an expression that is used as a number.
func (a *analysis) number(e *ir.Expr) bool {
	if a.isPart(e) {
		a.isLoose = true
		a.add(e, func() check {
			f := a.c.Number(e)
			return func(m *eval.Machine, n eval.Node, _ []values) { f(m, n) }
		})
		return true
	}
	return (e.Op == ir.OpBinary && e.Kind == ir.NumberKind || e.Op == ir.OpCall && e.Function.Name == "abs") &&
		!slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return !a.number(arg) })
}
