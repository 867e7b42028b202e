package engine

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/xmlscan"
)

// tailoredRow builds the rows of one form. The cells that the form decides are filled once.
type tailoredRow struct {
	cells    [][]byte
	copied   []copiedCell
	computed []tailoredCell
	varying  []tailoredCell // both, for a record with a value that cannot be copied
	checks   checks
	missing  []int32
	searches bool

	inheritance uint64 // the rowBuilder's, when the inherited cells were filled
	rows        int64  // in this walk
	isUsed      bool
}

type copiedCell struct {
	column, offset int32
	mayBeEmpty     bool
}

type tailoredCell struct {
	column int
	value  textFunc
}

const (
	// tailorBudget bounds the work on one column, and maxTailoredWeight what comes of it.
	tailorBudget      = 2000
	maxTailoredWeight = 400
)

// tailorRow returns the row for a record's form, or nil if no record of it is good.
func (p *program) tailorRow(m *machine, l *loop, n node) *tailoredRow {
	table := l.table
	t := &tailor{program: p, m: m, scope: table.scope, record: n, stashes: map[*expr]*expr{}}
	t.c = &compiler{spec: p.spec, prepared: p.prepared, slots: p.slots}
	row := &tailoredRow{cells: make([][]byte, len(table.columns))}
	var settled checks
	isSettled := make([]bool, len(table.columns))
	for _, column := range table.own {
		isSettled[column] = t.addColumn(row, table, column)
	}
	for _, column := range table.checks.all {
		if isSettled[column] {
			settled.add(table, column)
		} else {
			row.checks.add(table, column)
		}
	}
	m.makeRoom(t.c.slots)
	defer m.resume()
	if row.searches = t.searches; settled.run(m, table, row.cells, n) != "" || m.stopped {
		return nil
	}
	return row
}

func (t *tailor) addColumn(row *tailoredRow, table *table, column int) (isSettled bool) {
	t.budget, t.c.lacksFunction = tailorBudget, false
	e, cell := t.operand(table.values[column], focus{}), tailoredCell{column, table.cells[column]}
	if e.isSettled() {
		if text, ok := settle(t, e, t.c.cell); ok {
			if row.cells[column] = bytes.Clone(text); text == nil {
				row.missing = append(row.missing, int32(column))
			}
			return true
		}
	}
	var value textFunc
	if e.weight <= maxTailoredWeight {
		value = t.c.cell(e)
	}
	if value == nil || t.c.lacksFunction {
		t.searches, t.c.functions, t.stashes = true, functionsOf{}, map[*expr]*expr{}
	} else {
		cell.value = value
	}
	row.varying = append(row.varying, cell)
	if fixed := lead(e); fixed != nil && t.nodeOf(fixed).data().Symbol&xmlscan.Nil == 0 {
		row.copied = append(row.copied, copiedCell{int32(column), fixed.offset, fixed == e})
	} else {
		row.computed = append(row.computed, cell)
	}
	return false
}

// copyCells reports whether every value could be used as it stands.
func (row *tailoredRow) copyCells(t *tree, record int32) bool {
	cells, nodes := row.cells, t.Nodes[record:]
	for i := range row.copied {
		c := &row.copied[i]
		text := t.Value(unchecked(nodes, c.offset))
		if *unchecked(cells, c.column) = text; len(text) == 0 && !c.mayBeEmpty || isPadded(text) {
			return false
		}
	}
	return true
}

// build fills the cells that are the record's own. If the machine stops, they are worthless.
func (row *tailoredRow) build(m *machine, t *table, r *rowBuilder, n node) {
	if row.inheritance != r.inheritance {
		row.inheritance = r.inheritance
		for _, column := range t.shared {
			row.cells[column] = r.cells[column]
		}
	}
	rest := row.computed
	if !row.copyCells(n.t, n.i) {
		rest = row.varying
	}
	for _, cell := range rest {
		text := cell.value(m, n)
		if row.cells[cell.column] = text; m.stopped {
			return
		} else if text == nil {
			r.missing = append(r.missing, int32(cell.column))
		}
	}
	row.checks.run(m, t, row.cells, n)
}

// finish counts the missing cells of a walk's rows, and lets go of its block.
func (row *tailoredRow) finish(t *table, missing []int64) {
	for _, column := range row.missing {
		missing[column] += row.rows
	}
	for _, cell := range row.varying {
		row.cells[cell.column] = nil
	}
	for _, column := range t.shared {
		row.cells[column] = nil
	}
	row.rows, row.inheritance, row.isUsed = 0, 0, false
}
