package specialize

import (
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
)

func (t *specializer) call(e *ir.Expr, at focus) *ir.Expr {
	f := e.Function
	switch f.Rule {
	case ir.ConstantRule:
		return t.truthOf(!f.Negates)
	case ir.NameRule:
		return t.name(e, at)
	case ir.TruthRule:
		return t.truth(e, t.condition(e.Args[0], at))
	case ir.ExistenceRule:
		if e.Args[0].Kind == ir.NodesKind && e.Args[0].Item == ir.NodesKind {
			return t.truth(e, t.existence(e.Args[0], at))
		}
	case ir.CoalesceRule:
		return t.coalesce(e, at)
	case ir.JoinRule:
		return t.stringJoin(e, at)
	case ir.SumRule:
		if e.Args[0].HasComputedStep() { // a list would drop NaN
			if items, ok := t.items(e.Args[0], at); !ok || len(items) > 0 {
				return nil
			}
		}
	case ir.CountRule:
		if items, ok := t.items(e.Args[0], at); ok && areFixed(items) && e.Args[0].Item == ir.NodesKind {
			return ir.NumberExpr(decimal.FromInt(int64(len(items))))
		}
	}
	if f.Hidden || len(e.Args) == 0 { // it may read more than its arguments
		return nil
	}
	args := t.operands(e.Args, at)
	if args == nil || args[0].Op == ir.OpGeneral && args[0].Kind == ir.NodesKind && f.ReadsNodes() {
		return nil
	}
	return t.derive(e, ir.OpCall, args...)
}

func (t *specializer) name(e *ir.Expr, at focus) *ir.Expr {
	n, ok := t.climb(e.Args[0], at)
	if !ok {
		items, ok := t.items(e.Args[0], at)
		if !ok || len(items) > 1 || !areFixed(items) {
			return nil
		}
		if len(items) == 1 {
			n = t.nodeOf(items[0])
		}
	}
	return ir.TextExpr(n.NamePart(e.Function.NamePart))
}

// truth rewrites a call that gives the truth of a condition, or its opposite.
func (t *specializer) truth(e, condition *ir.Expr) *ir.Expr {
	switch {
	case condition == nil:
		return nil
	case condition.Op == ir.OpTruth:
		return t.truthOf(condition.Holds != e.Function.Negates)
	}
	r := t.derive(e, ir.OpCall, condition)
	r.Function = t.program.Signatures["boolean"]
	if e.Function.Negates {
		r.Function = t.program.Signatures["not"]
	}
	return r
}

// coalesce drops the arguments that the layout leaves empty, and those that it never reaches.
func (t *specializer) coalesce(e *ir.Expr, at focus) *ir.Expr {
	var args []*ir.Expr
	for i, arg := range e.Args {
		r := t.operand(arg, at)
		if r == nil {
			return nil
		}
		if r.IsSettled() {
			if text, ok := settle(t, r, t.c.Cell); ok && len(text) > 0 {
				return t.derive(e, ir.OpCall, append(args, r)...)
			} else if ok && i+1 < len(e.Args) {
				continue
			}
		}
		args = append(args, r)
	}
	return t.derive(e, ir.OpCall, args...)
}

func (t *specializer) stringJoin(e *ir.Expr, at focus) *ir.Expr {
	var all *ir.Expr
	if items, ok := t.items(e.Args[0], at); ok {
		all = t.derive(e.Args[0], ir.OpList, items...)
	} else if all = t.operand(e.Args[0], at); all == nil || all.Op == ir.OpGeneral {
		return nil
	}
	if separator := t.operand(ir.Argument(e, 1), at); separator != nil {
		return t.derive(e, ir.OpCall, all, separator)
	}
	return nil
}

// lead returns the fixed node whose value, unless it is empty, is that of a rewritten expression.
func lead(e *ir.Expr) *ir.Expr {
	switch {
	case e.Op == ir.OpFixed && !e.IsNil:
		return e
	case e.Op == ir.OpIf && e.Args[0].Op == ir.OpTruth:
		return lead(e.Args[1])
	case e.Op == ir.OpList && len(e.Args) == 1:
		return lead(e.Args[0])
	case e.Op == ir.OpCall && e.Function.PassesFirst:
		return lead(e.Args[0])
	}
	return nil
}
