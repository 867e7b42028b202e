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
func New(p *eval.Program, m *eval.Machine, s *ir.Scope, record eval.Node) *Specializer {
	return &Specializer{program: p, c: p.Extend(), m: m, scope: s, record: record, stashes: map[*ir.Expr]*ir.Expr{}}
}

// ColumnPlan is how a column is computed for the records of one layout.
type ColumnPlan struct {
	IsConstant bool
	Constant   []byte // nil is missing
	Value      eval.TextFunc
	// Lead is a fixed node whose value is the column's, or nil. With OnlyLeads, that holds only if it is not empty.
	Lead      *ir.Expr
	OnlyLeads bool
}

// Column rewrites a column's expression. general computes it for any record.
func (s *Specializer) Column(original *ir.Expr, general eval.TextFunc) ColumnPlan {
	s.budget, s.c.LacksFunction = specializeBudget, false
	e := s.operand(original, focus{})
	if e.IsSettled() {
		if text, ok := settle(s, e, s.c.Cell); ok {
			return ColumnPlan{IsConstant: true, Constant: bytes.Clone(text)}
		}
	}
	column := ColumnPlan{Lead: lead(e)}
	column.OnlyLeads = column.Lead != e
	if e.Weight <= maxSpecializedWeight {
		column.Value = s.c.Cell(e)
	}
	if column.Value == nil || s.c.LacksFunction {
		column.Value, s.Searches = general, true
		s.c.Functions = eval.FuncCache{}
		clear(s.stashes)
	}
	s.m.MakeRoom(s.c.Slots)
	return column
}
