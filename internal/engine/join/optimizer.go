package join

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

type optimizer struct {
	c       *eval.Compiler
	queries map[*ir.Expr]*query // so that all uses of a stash share an index
	sources []*packedSource
}

// New returns the optimizer for a compiler.
func New(c *eval.Compiler) eval.Optimizer { return &optimizer{c: c} }

func (o *optimizer) Filter(e *ir.Expr) eval.NodesFunc {
	if e.Args[1].Uses.IsPositional() {
		return o.byPosition(e)
	}
	q := o.query(e)
	if q == nil {
		return nil
	}
	o.explain(q, len(q.keys) == 0 && len(q.bounds) < 2 || q.hasOtherTests)
	slot := eval.Claim(&o.c.Slots.Lists)
	return func(m *eval.Machine, at eval.Node) []eval.Node {
		return m.KeepList(slot, q.appendAll(m, q.search(m, at), m.Lists[slot][:0]))
	}
}

func (o *optimizer) Reduce(e *ir.Expr, r eval.Reducer) eval.TallyFunc {
	if parts := o.byParts(e, r); parts != nil {
		return parts
	}
	if e.Op != ir.OpDown && (r.KeepsNodes() || r.Reduction == eval.Counting && r.Limit != eval.Unlimited) {
		return o.nearest(e, r)
	}
	if r.KeepsNodes() {
		return o.nearestBelow(e, r)
	}
	return o.total(e, r)
}

// explain notes that each row goes through all the nodes that the query's index leaves.
func (o *optimizer) explain(q *query, scans bool) {
	if scans {
		o.c.Notes.AddScan(q.expr, len(q.keys) > 0)
	}
}
