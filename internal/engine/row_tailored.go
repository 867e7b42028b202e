package engine

import (
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// specializedRow builds the rows of one layout. The cells that the layout decides are filled once.
type specializedRow struct {
	cells   [][]byte
	missing []int32 // the columns that no record of the layout has

	// The cells that vary are picked from the tape or computed.
	picks    []xmlscan.Pick
	computed []specializedCell
	varying  []specializedCell // both, for a record with a value that cannot be picked
	checks   checks

	gathers      bool
	hasDeepMatch bool

	inheritance uint64 // the rowBuilder's, when the inherited cells were filled
	rows        int64  // in this walk
	isUsed      bool
}

type specializedCell struct {
	column int32
	value  textFunc
}

// specializeRow returns the row for a record's layout, or nil if no record of it is good.
func (w *walker) specializeRow(l *loop, n node) *specializedRow {
	m, table := w.m, l.table
	t := New(w.program, m, table.scope, n)
	row := &specializedRow{cells: make([][]byte, len(table.columns))}
	isConstant := make([]bool, len(table.columns))
	for _, i := range table.own {
		column := t.column(table.values[i], table.cells[i])
		isConstant[i] = column.isConstant
		if !column.isConstant {
			row.add(&table.columns[i], specializedCell{int32(i), column.value}, column.lead, column.onlyLeads)
			continue
		}
		row.cells[i] = column.constant
		if column.constant == nil {
			row.missing = append(row.missing, int32(i))
		}
	}
	var constants []int
	for _, i := range table.checks.all {
		if isConstant[i] {
			constants = append(constants, i)
		} else {
			row.checks.add(table, i)
		}
	}
	end := n.data().End
	row.gathers = t.searches && l.onlyWrites
	row.hasDeepMatch = w.program.nextDeepMatch(n.tree.Nodes[:end], n.index+1, w.program.deepNames) < end

	defer m.resume()
	table.check(m, row.cells, constants, n)
	if m.stopped {
		return nil
	}
	return row
}

// add picks the fixed node, if there is one. If that only leads the cell's value, it must not be empty.
func (row *specializedRow) add(column *Column, cell specializedCell, fixed *expr, onlyLeads bool) {
	if row.varying = append(row.varying, cell); fixed == nil {
		row.computed = append(row.computed, cell)
		return
	}
	empty := xmlscan.KeepEmpty
	if onlyLeads {
		empty = xmlscan.GiveUpOnEmpty
	} else if column.Type != xsd.String && !column.Required {
		empty = xmlscan.EmptyToNil // as its check would, at more cost
	}
	row.picks = append(row.picks, xmlscan.NewPick(fixed.offset, int(cell.column), fixed.trims, empty))
}

// fill computes cells of r.specialized. If the machine stops, it leaves the general way to say why.
func (w *walker) fill(l *loop, r *rowBuilder, n node) (ok bool) {
	m, row := w.m, r.specialized
	if row.gathers {
		w.gather(l, n)
	}
	if row.inheritance != r.inheritance {
		row.inheritance = r.inheritance
		for _, column := range l.table.shared {
			row.cells[column] = r.cells[column]
		}
	}
	r.missing = r.missing[:r.inheritedMissing]
	rest := row.computed
	if row.picks != nil && !n.tree.Pick(&n.tree.Nodes[n.index], row.picks, row.cells) {
		rest = row.varying
	}
	if rest != nil {
		r.computeAll(m, rest, n)
	}
	if row.checks.all != nil && !m.stopped {
		if pending := row.checks.pending(row.cells); pending != nil {
			l.table.check(m, row.cells, pending, n)
		}
	}
	if r.limits != nil && !m.stopped {
		checkLimits(l.table, m, row.cells, r.limits)
	}
	if !m.stopped {
		return true
	}
	m.resume()
	return false
}

func (r *rowBuilder) computeAll(m *machine, cells []specializedCell, n node) {
	for _, cell := range cells {
		text := cell.value(m, n)
		if r.specialized.cells[cell.column] = text; m.stopped {
			return
		} else if text == nil {
			r.missing = append(r.missing, cell.column)
		}
	}
}

// finish counts the missing cells of a walk's rows, and lets go of its block.
func (row *specializedRow) finish(t *table, missing []int64) {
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
