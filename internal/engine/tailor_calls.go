package engine

import (
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
)

func (t *specializer) call(e *expr, at focus) *expr {
	f := e.function
	switch f.rule {
	case constantRule:
		return t.truthOf(!f.negates)
	case nameRule:
		return t.name(e, at)
	case truthRule:
		return t.truth(e, t.condition(e.args[0], at))
	case existenceRule:
		if e.args[0].kind == nodesKind && e.args[0].item == nodesKind {
			return t.truth(e, t.existence(e.args[0], at))
		}
	case coalesceRule:
		return t.coalesce(e, at)
	case joinRule:
		return t.stringJoin(e, at)
	case sumRule:
		if e.args[0].hasComputedStep() { // a list would drop NaN
			if items, ok := t.items(e.args[0], at); !ok || len(items) > 0 {
				return nil
			}
		}
	case countRule:
		if items, ok := t.items(e.args[0], at); ok && areFixed(items) && e.args[0].item == nodesKind {
			return numberExpr(decimal.FromInt(int64(len(items))))
		}
	}
	if f.hidden || len(e.args) == 0 { // it may read more than its arguments
		return nil
	}
	args := t.operands(e.args, at)
	if args == nil || args[0].op == opGeneral && args[0].kind == nodesKind && f.readsNodes() {
		return nil
	}
	return t.derive(e, opCall, args...)
}

func (t *specializer) name(e *expr, at focus) *expr {
	n, ok := t.climb(e.args[0], at)
	if !ok {
		items, ok := t.items(e.args[0], at)
		if !ok || len(items) > 1 || !areFixed(items) {
			return nil
		}
		if len(items) == 1 {
			n = t.nodeOf(items[0])
		}
	}
	return textExpr(n.namePart(e.function.namePart))
}

// truth rewrites a call that gives the truth of a condition, or its opposite.
func (t *specializer) truth(e, condition *expr) *expr {
	switch {
	case condition == nil:
		return nil
	case condition.op == opTruth:
		return t.truthOf(condition.holds != e.function.negates)
	}
	r := t.derive(e, opCall, condition)
	r.function = t.program.signatures["boolean"]
	if e.function.negates {
		r.function = t.program.signatures["not"]
	}
	return r
}

// coalesce drops the arguments that the layout leaves empty, and those that it never reaches.
func (t *specializer) coalesce(e *expr, at focus) *expr {
	var args []*expr
	for i, arg := range e.args {
		r := t.operand(arg, at)
		if r == nil {
			return nil
		}
		if r.isSettled() {
			if text, ok := settle(t, r, t.c.cell); ok && len(text) > 0 {
				return t.derive(e, opCall, append(args, r)...)
			} else if ok && i+1 < len(e.args) {
				continue
			}
		}
		args = append(args, r)
	}
	return t.derive(e, opCall, args...)
}

func (t *specializer) stringJoin(e *expr, at focus) *expr {
	var all *expr
	if items, ok := t.items(e.args[0], at); ok {
		all = t.derive(e.args[0], opList, items...)
	} else if all = t.operand(e.args[0], at); all == nil || all.op == opGeneral {
		return nil
	}
	if separator := t.operand(argument(e, 1), at); separator != nil {
		return t.derive(e, opCall, all, separator)
	}
	return nil
}

// lead returns the fixed node whose value, unless it is empty, is that of a rewritten expression.
func lead(e *expr) *expr {
	switch {
	case e.op == opFixed && !e.isNil:
		return e
	case e.op == opIf && e.args[0].op == opTruth:
		return lead(e.args[1])
	case e.op == opList && len(e.args) == 1:
		return lead(e.args[0])
	case e.op == opCall && e.function.passesFirst:
		return lead(e.args[0])
	}
	return nil
}
