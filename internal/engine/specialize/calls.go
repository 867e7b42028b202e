package specialize

import (
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
)

func (s *Specializer) call(e *ir.Expr, at focus) *ir.Expr {
	f := e.Function
	switch f.Rule {
	case ir.ConstantRule:
		return s.truthOf(!f.Negates)
	case ir.NameRule:
		return s.name(e, at)
	case ir.TruthRule:
		return s.truth(e, s.condition(e.Args[0], at))
	case ir.ExistenceRule:
		if e.Args[0].Kind == ir.NodesKind && e.Args[0].Item == ir.NodesKind {
			return s.truth(e, s.existence(e.Args[0], at))
		}
	case ir.CoalesceRule:
		return s.coalesce(e, at)
	case ir.JoinRule:
		return s.stringJoin(e, at)
	case ir.SumRule:
		if e.Args[0].HasComputedStep() { // a list would drop NaN
			if items, ok := s.items(e.Args[0], at); !ok || len(items) > 0 {
				return nil
			}
		}
	case ir.CountRule:
		if items, ok := s.items(e.Args[0], at); ok && areFixed(items) && e.Args[0].Item == ir.NodesKind {
			return ir.NumberExpr(decimal.FromInt(int64(len(items))))
		}
	}
	if f.Hidden || len(e.Args) == 0 { // it may read more than its arguments
		return nil
	}
	args := s.operands(e.Args, at)
	if args == nil || args[0].Op == ir.OpGeneral && args[0].Kind == ir.NodesKind && f.ReadsNodes() {
		return nil
	}
	return s.derive(e, ir.OpCall, args...)
}

func (s *Specializer) name(e *ir.Expr, at focus) *ir.Expr {
	n, ok := s.climb(e.Args[0], at)
	if !ok {
		items, ok := s.items(e.Args[0], at)
		if !ok || len(items) > 1 || !areFixed(items) {
			return nil
		}
		if len(items) == 1 {
			n = s.nodeOf(items[0])
		}
	}
	return ir.TextExpr(n.NamePart(e.Function.NamePart))
}

// truth rewrites a call that gives the truth of a condition, or its opposite.
func (s *Specializer) truth(e, condition *ir.Expr) *ir.Expr {
	switch {
	case condition == nil:
		return nil
	case condition.Op == ir.OpTruth:
		return s.truthOf(condition.Holds != e.Function.Negates)
	}
	r := s.derive(e, ir.OpCall, condition)
	r.Function = s.program.Signatures["boolean"]
	if e.Function.Negates {
		r.Function = s.program.Signatures["not"]
	}
	return r
}

// coalesce drops the arguments that the layout leaves empty, and those that it never reaches.
func (s *Specializer) coalesce(e *ir.Expr, at focus) *ir.Expr {
	var args []*ir.Expr
	for i, arg := range e.Args {
		r := s.operand(arg, at)
		if r == nil {
			return nil
		}
		if r.IsSettled() {
			if text, ok := settle(s, r, s.c.Cell); ok && len(text) > 0 {
				return s.derive(e, ir.OpCall, append(args, r)...)
			} else if ok && i+1 < len(e.Args) {
				continue
			}
		}
		args = append(args, r)
	}
	return s.derive(e, ir.OpCall, args...)
}

func (s *Specializer) stringJoin(e *ir.Expr, at focus) *ir.Expr {
	var all *ir.Expr
	if items, ok := s.items(e.Args[0], at); ok {
		all = s.derive(e.Args[0], ir.OpList, items...)
	} else if all = s.operand(e.Args[0], at); all == nil || all.Op == ir.OpGeneral {
		return nil
	}
	if separator := s.operand(ir.Argument(e, 1), at); separator != nil {
		return s.derive(e, ir.OpCall, all, separator)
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
