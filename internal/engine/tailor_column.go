package engine

import "bytes"

const (
	// specializeBudget bounds the work on one column, and maxSpecializedWeight what comes of it.
	specializeBudget     = 2000
	maxSpecializedWeight = 400
)

// New returns a specializer for the layout of a record, which must be bound on the machine.
func New(p *program, m *machine, s *scope, record node) *specializer {
	return &specializer{program: p, c: p.extend(), m: m, scope: s, record: record, stashes: map[*expr]*expr{}}
}

// columnPlan is how a column is computed for the records of one layout.
type columnPlan struct {
	isConstant bool
	constant   []byte // nil is missing
	value      textFunc
	// lead is a fixed node whose value is the column's, or nil. With onlyLeads, that holds only if it is not empty.
	lead      *expr
	onlyLeads bool
}

// column rewrites a column's expression. general computes it for any record.
func (t *specializer) column(original *expr, general textFunc) columnPlan {
	t.budget, t.c.lacksFunction = specializeBudget, false
	e := t.operand(original, focus{})
	if e.isSettled() {
		if text, ok := settle(t, e, t.c.cell); ok {
			return columnPlan{isConstant: true, constant: bytes.Clone(text)}
		}
	}
	column := columnPlan{lead: lead(e)}
	column.onlyLeads = column.lead != e
	if e.weight <= maxSpecializedWeight {
		column.value = t.c.cell(e)
	}
	if column.value == nil || t.c.lacksFunction {
		column.value, t.searches = general, true
		t.c.functions = functionsOf{}
		clear(t.stashes)
	}
	t.m.makeRoom(t.c.slots)
	return column
}
