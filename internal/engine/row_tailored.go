package engine

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/sys/simd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// tailoredRow builds the rows of one form. The cells that the form decides are filled once.
type tailoredRow struct {
	cells [][]byte
	filling
	short        lineRow
	missing      []int32
	gathers      bool
	hasDeepMatch bool

	inheritance uint64 // the rowBuilder's, when the inherited cells were filled
	rows        int64  // in this walk
	isUsed      bool
}

// filling fills and checks the cells that vary.
type filling struct {
	picks    []xmlscan.Pick
	computed []tailoredCell
	varying  []tailoredCell // both, for a record with a value that cannot be picked
	checks   checks
}

type tailoredCell struct {
	column int32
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
	row.short.sources, row.short.credit = make([]simd.Source, len(table.columns)), lineCredit
	var settled []int
	isSettled := make([]bool, len(table.columns))
	for _, column := range table.own {
		isSettled[column] = t.addColumn(row, table, column)
	}
	for _, column := range table.checks.all {
		if isSettled[column] {
			settled = append(settled, column)
			continue
		}
		if row.checks.add(table, column); row.short.sources[column].From == simd.FromCell {
			row.short.checks.add(table, column)
		}
	}
	m.makeRoom(t.c.slots)
	defer m.resume()
	end := n.data().End
	row.gathers, row.hasDeepMatch = t.searches && l.onlyWrites, p.nextDeepMatch(n.t.Nodes[:end], n.i+1, p.deepNames) < end
	if table.check(m, row.cells, settled, n); m.stopped {
		return nil
	}
	for column, text := range row.cells {
		if isSettled[column] && len(text) == 0 {
			row.short.sources[column].From = simd.AlwaysEmpty
		}
	}
	return row
}

func (t *tailor) addColumn(row *tailoredRow, table *table, column int) (isSettled bool) {
	t.budget, t.c.lacksFunction = tailorBudget, false
	e, cell := t.operand(table.values[column], focus{}), tailoredCell{int32(column), table.cells[column]}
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
	spec, fixed := &table.columns[column], lead(e)
	if row.add(spec, cell, fixed, fixed != e); fixed == nil || !row.short.take(spec, cell, fixed, fixed != e) {
		row.short.add(spec, cell, fixed, fixed != e)
	}
	return false
}

// add picks the fixed node, if there is one. If that only leads the cell's value, it must not be empty.
func (f *filling) add(column *Column, cell tailoredCell, fixed *expr, onlyLeads bool) {
	if f.varying = append(f.varying, cell); fixed == nil {
		f.computed = append(f.computed, cell)
		return
	}
	empty := xmlscan.KeepEmpty
	if onlyLeads {
		empty = xmlscan.GiveUpOnEmpty
	} else if column.Type != xsd.String && !column.Required {
		empty = xmlscan.EmptyToNil // as its check would, at more cost
	}
	f.picks = append(f.picks, xmlscan.NewPick(fixed.offset, int(cell.column), fixed.trims, empty))
}

// fill computes cells of r.tailored. If the machine stops, it leaves the general way to say why.
func (w *walker) fill(l *loop, r *rowBuilder, f *filling, n node) (ok bool) {
	m, row := w.m, r.tailored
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
	rest := f.computed
	if f.picks != nil && !n.t.Pick(unchecked(n.t.Nodes, n.i), f.picks, row.cells) {
		rest = f.varying
	}
	if rest != nil {
		r.computeAll(m, rest, n)
	}
	if f.checks.all != nil && !m.stopped {
		if pending := f.checks.pending(row.cells); pending != nil {
			l.table.check(m, row.cells, pending, n)
		}
	}
	if r.limits != nil && !m.stopped {
		l.table.checkLimits(m, row.cells, r.limits)
	}
	if !m.stopped {
		return true
	}
	m.resume()
	return false
}

func (r *rowBuilder) computeAll(m *machine, cells []tailoredCell, n node) {
	for _, cell := range cells {
		text := cell.value(m, n)
		if *unchecked(r.tailored.cells, cell.column) = text; m.stopped {
			return
		} else if text == nil {
			r.missing = append(r.missing, cell.column)
		}
	}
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
	row.rows, row.inheritance, row.isUsed, row.short.credit = 0, 0, false, lineCredit
}
