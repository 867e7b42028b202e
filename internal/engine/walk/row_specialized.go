package walk

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/engine/specialize"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// specializedRow builds the rows of one layout. The cells that the layout decides are filled once.
type specializedRow struct {
	marks   []uint64 // its layout's
	cells   [][]byte
	missing []int32 // the columns that no record of the layout has

	// The cells that vary are picked from the tape or computed.
	picks    []xmlscan.Pick
	computed []specializedCell
	varying  []specializedCell // both, for a record with a value that cannot be picked
	checks   eval.Checks

	gathers      bool
	hasDeepMatch bool

	inheritance uint64 // the rowBuilder's, when the inherited cells were filled
	rows        int64  // in this walk
	isUsed      bool
}

type specializedCell struct {
	column int32
	value  eval.TextFunc
}

// specializeRow returns the row for a record's layout, or nil if no record of it is good.
func (w *Walker) specializeRow(l *eval.Loop, n eval.Node) *specializedRow {
	m, table := w.m, l.Table
	specializer := specialize.New(w.program, m, table.Scope, n)
	row := &specializedRow{cells: make([][]byte, len(table.Columns))}
	isConstant := make([]bool, len(table.Columns))
	for _, i := range table.Own {
		column := specializer.Column(table.Values[i], table.Cells[i])
		isConstant[i] = column.IsConstant
		if !column.IsConstant {
			row.add(&table.Columns[i], specializedCell{int32(i), column.Value}, column.Lead, column.OnlyLeads)
			continue
		}
		row.cells[i] = column.Constant
		if column.Constant == nil {
			row.missing = append(row.missing, int32(i))
		}
	}
	var constants []int
	for _, i := range table.Checks.All {
		if isConstant[i] {
			constants = append(constants, i)
		} else {
			row.checks.Add(table, i)
		}
	}
	end := n.Data().End
	row.gathers = specializer.Searches && l.OnlyWrites
	row.hasDeepMatch = w.deep.next(n.Tree.Nodes[:end], n.Index+1, w.deep.names) < end

	defer m.Resume()
	table.Check(m, row.cells, constants, n)
	if m.Stopped {
		return nil
	}
	return row
}

// add plans a cell that varies: picked from the fixed node if there is one, or else computed. With
// onlyLeads, the node gives the value only if it is not empty.
func (row *specializedRow) add(column *spec.Column, cell specializedCell, fixed *ir.Expr, onlyLeads bool) {
	row.varying = append(row.varying, cell)
	if fixed == nil {
		row.computed = append(row.computed, cell)
		return
	}
	empty := xmlscan.KeepEmpty
	if onlyLeads {
		empty = xmlscan.GiveUpOnEmpty
	} else if column.Type != xsd.String && !column.Required {
		empty = xmlscan.EmptyToNil // as its check would, at more cost
	}
	row.picks = append(row.picks, xmlscan.NewPick(fixed.Offset, int(cell.column), fixed.Trims, empty))
}

// fill computes the cells of r.specialized. On a fault it returns false, and the caller builds the
// general row to get the message.
func (w *Walker) fill(l *eval.Loop, r *rowBuilder, n eval.Node) (ok bool) {
	m, row := w.m, r.specialized
	if row.gathers {
		w.gather(l, n)
	}
	if row.inheritance != r.inheritance {
		row.inheritance = r.inheritance
		for _, column := range l.Table.Shared {
			row.cells[column] = r.cells[column]
		}
	}
	r.missing = r.missing[:r.inheritedMissing]
	rest := row.computed
	if row.picks != nil && !n.Tree.Pick(n.Index, row.picks, row.cells) {
		rest = row.varying
	}
	if rest != nil {
		r.computeAll(m, rest, n)
	}
	if row.checks.All != nil && !m.Stopped {
		if pending := row.checks.Pending(row.cells); pending != nil {
			l.Table.Check(m, row.cells, pending, n)
		}
	}
	if r.limits != nil && !m.Stopped {
		checkLimits(l.Table, m, row.cells, r.limits)
	}
	if !m.Stopped {
		return true
	}
	m.Resume()
	return false
}

func (r *rowBuilder) computeAll(m *eval.Machine, cells []specializedCell, n eval.Node) {
	for _, cell := range cells {
		text := cell.value(m, n)
		r.specialized.cells[cell.column] = text
		if m.Stopped {
			return
		} else if text == nil {
			r.missing = append(r.missing, cell.column)
		}
	}
}

// finish counts the missing cells of a walk's rows, and lets go of its block.
func (row *specializedRow) finish(t *eval.Table, missing []int64) {
	for _, column := range row.missing {
		missing[column] += row.rows
	}
	for _, cell := range row.varying {
		row.cells[cell.column] = nil
	}
	for _, column := range t.Shared {
		row.cells[column] = nil
	}
	row.rows = 0
	row.inheritance = 0
	row.isUsed = false
}
