package specialize

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

const (
	// specializeBudget bounds the work on one column, and maxSpecializedWeight what comes of it.
	specializeBudget     = 2000
	maxSpecializedWeight = 400
)

// New returns a specializer for the layout of a record, which must be bound on the machine.
func New(p *eval.Program, m *eval.Machine, s *ir.Scope, record eval.Node) *specializer {
	return &specializer{program: p, c: p.Extend(), m: m, scope: s, record: record, stashes: map[*ir.Expr]*ir.Expr{}}
}

// columnPlan is how a column is computed for the records of one layout.
type columnPlan struct {
	IsConstant bool
	Constant   []byte // nil is missing
	Value      eval.TextFunc
	// Lead is a fixed node whose value is the column's, or nil. With onlyLeads, that holds only if it is not empty.
	Lead      *ir.Expr
	OnlyLeads bool
}

// Column rewrites a column's expression. general computes it for any record.
func (t *specializer) Column(original *ir.Expr, general eval.TextFunc) columnPlan {
	t.budget, t.c.LacksFunction = specializeBudget, false
	e := t.operand(original, focus{})
	if e.IsSettled() {
		if text, ok := settle(t, e, t.c.Cell); ok {
			return columnPlan{IsConstant: true, Constant: bytes.Clone(text)}
		}
	}
	column := columnPlan{Lead: lead(e)}
	column.OnlyLeads = column.Lead != e
	if e.Weight <= maxSpecializedWeight {
		column.Value = t.c.Cell(e)
	}
	if column.Value == nil || t.c.LacksFunction {
		column.Value, t.Searches = general, true
		t.c.Functions = eval.FunctionsOf{}
		clear(t.stashes)
	}
	t.m.MakeRoom(t.c.Slots)
	return column
}
