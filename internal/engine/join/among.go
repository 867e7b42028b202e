package join

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// Equal compiles @k = preceding::a/@k as the test for a node preceding::a[@k = current()/@k].
func (o *optimizer) Equal(left, right *ir.Expr, compile func() eval.BooleanFunc) eval.BooleanFunc {
	if !isSidewaysPath(right) {
		left, right = right, left
	}
	if !isSidewaysPath(right) || left.Uses.NeedsFocus() || isSidewaysPath(left) ||
		left.Uses.ChangesLessThan(right.Uses) && eval.IsMany(left) {
		return compile()
	}
	nodes, value := right, ir.FocusOn(right)
	if right.Op == ir.OpDown {
		nodes = right.Args[0]
		value = ir.WithOrigin(right, ir.FocusOn(nodes))
	}
	wanted := o.c.Operands(left)
	exists := o.c.Exists(ir.Filter(nodes, ir.Binary(xpath.Equal, value, left), false))
	restore := o.c.Notes.IgnoreScans()
	plain := compile()
	restore()
	return func(m *eval.Machine, at eval.Node) bool {
		if m.Stopped {
			return false
		}
		values := wanted(m, at)
		for _, n := range values {
			m.Value(n)
		}
		isFound := len(values) > 0 && exists(m, at)
		if m.Recovers() || len(values) == 0 {
			return plain(m, at)
		}
		return isFound
	}
}

// isSidewaysPath reports whether e is a sideways step from one node, then perhaps filters and steps down.
func isSidewaysPath(e *ir.Expr) bool {
	if e.Kind != ir.NodesKind || e.Item != ir.NodesKind || e.MayBeAbsent {
		return false
	}
	if e.Op == ir.OpDown {
		e = e.Args[0]
	}
	source, _ := splitFilters(e)
	return !e.Single && source.IsSideways() && source.Args[0].Single
}
