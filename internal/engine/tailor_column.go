package engine

import "bytes"

const (
	// tailorBudget bounds the work on one column, and maxTailoredWeight what comes of it.
	tailorBudget      = 2000
	maxTailoredWeight = 400
)

// newTailor returns a tailor for the form of a record, which must be bound on the machine.
func newTailor(p *program, m *machine, s *scope, record node) *tailor {
	return &tailor{program: p, c: p.extend(), m: m, scope: s, record: record, stashes: map[*expr]*expr{}}
}

// tailoredColumn is how a column is computed for the records of one form.
type tailoredColumn struct {
	isConstant bool
	constant   []byte // nil is missing
	value      textFunc
	// lead is a fixed node whose value is the column's, or nil. With onlyLeads, that holds only if it is not empty.
	lead      *expr
	onlyLeads bool
}

// column rewrites a column's expression. general computes it for any record.
func (t *tailor) column(original *expr, general textFunc) tailoredColumn {
	t.budget, t.c.lacksFunction = tailorBudget, false
	e := t.operand(original, focus{})
	if e.isSettled() {
		if text, ok := settle(t, e, t.c.cell); ok {
			return tailoredColumn{isConstant: true, constant: bytes.Clone(text)}
		}
	}
	column := tailoredColumn{lead: lead(e)}
	column.onlyLeads = column.lead != e
	if e.weight <= maxTailoredWeight {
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
