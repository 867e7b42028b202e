package engine

import (
	"math/bits"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/sys/simd"
)

// lineRow is a tailored row whose picked values go from the tape to the output in one step.
type lineRow struct {
	filling // of the other cells
	sources []simd.Source
	typed   []typedSource // by their bit of doubt

	line    *simd.Line // nil if the encoder has none
	encoder uint64     // the rowBuilder's count, when line was made
	// credit falls with each row that has to be built again, and ends the short cut for the walk.
	credit int
}

type typedSource struct {
	typedColumns
	offset int32
}

const refusalCost, lineCredit = 4, 64

// take reports whether the line can write a picked column and check it.
func (r *lineRow) take(column *Column, cell tailoredCell, fixed *expr, onlyLeads bool) bool {
	source := simd.Source{From: simd.FromSpan, Offset: fixed.offset, Trims: fixed.trims, Stencils: column.Type.Stencils()}
	source.RefusesEmpty = onlyLeads || column.Required || column.HasDefault
	if column.Type == xsd.String && source.RefusesEmpty && !source.Trims {
		return false // white space would pass for a value
	}
	if column.Type != xsd.String {
		if source.Stencils == nil || len(r.typed) == simd.MaxDoubts {
			return false
		}
		source.Doubt = uint8(len(r.typed))
		r.typed = append(r.typed, typedSource{typedColumns{column.Type, column.Type.AllUsual(), []int{int(cell.column)}}, fixed.offset})
	}
	r.sources[cell.column] = source
	return true
}

// writeLine is fill and encode by the short cut. If it fails, it has written nothing.
func (w *walker) writeLine(l *loop, r *rowBuilder, out *loopOutcome, n node) (ok bool) {
	row := r.tailored
	short := &row.short
	if short.encoder != r.encoders {
		short.line, short.encoder = nil, r.encoders
		if encoder, ok := r.encoder.(output.LineEncoder); ok && short.suits(r.limits) {
			short.line = encoder.NewLine(short.sources)
		}
	}
	if short.line == nil || short.credit < 0 {
		return false
	}
	if w.fill(l, r, &short.filling, n) {
		size := len(out.rows)
		spans, areas := n.t.Spans(unchecked(n.t.Nodes, n.i))
		rows, doubts, ok := short.line.Append(out.rows, spans, areas, row.cells)
		if ok && (doubts == 0 || short.areUsual(doubts, row.cells, n)) {
			out.rows, short.credit = rows, min(short.credit+1, lineCredit)
			w.countRow(out, r, size)
			return true
		}
		out.rows = rows[:size]
	}
	short.credit -= refusalCost
	return false
}

// suits reports whether a line would spare any cell, and none that a limit must see.
func (r *lineRow) suits(limits []output.Limit) bool {
	return slices.ContainsFunc(r.sources, func(s simd.Source) bool { return s.From != simd.FromCell }) &&
		!slices.ContainsFunc(limits, func(l output.Limit) bool { return r.sources[l.Column].From == simd.FromSpan })
}

// areUsual checks the values that the stencils have not passed, as they were written.
func (r *lineRow) areUsual(doubts uint64, cells [][]byte, n node) bool {
	for ; doubts != 0; doubts &= doubts - 1 {
		typed := &r.typed[bits.TrailingZeros64(doubts)]
		if cells[typed.columns[0]] = n.t.Value(&n.t.Nodes[n.i+typed.offset]); !typed.areUsual(cells, typed.columns) {
			return false
		}
	}
	return true
}
