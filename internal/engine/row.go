package engine

import (
	"fmt"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xmlscan"
	"github.com/xmlrows/xmlrows/internal/xsd"
)

// rowBuilder is a walker's storage for the rows of one loop.
type rowBuilder struct {
	values, cells [][]byte // before and after defaults and types
	isSparse      bool     // some value may be missing

	// The inherited values hold while this does.
	siblings        siblingRun
	inherited       []byte
	inheritedSparse bool

	absent  tree
	rows    output.Rows
	encoder output.Encoder
}

type siblingRun struct {
	epoch, iteration uint64
	parent           int32
}

func (r *rowBuilder) prepare(t *table) {
	if t == nil {
		return
	}
	r.values = make([][]byte, len(t.columns))
	if r.cells = r.values; t.isChecked {
		r.cells = make([][]byte, len(t.columns))
	}
}

// buildRow computes the cells for the bound node. If the machine stops, it returns the column's name.
func (w *walker) buildRow(l *loop, n node) (field string) {
	m, t, r := w.m, l.table, &w.rows[l.number]
	if len(t.inherited) > 0 {
		run := siblingRun{m.epoch, m.bindings[l.depth-1].serial, n.data().Parent}
		if run != r.siblings || n.t != w.t {
			if r.siblings = (siblingRun{}); !r.inherit(m, t, n, &field) {
				return field
			}
			if n.t == w.t {
				r.siblings = run
			}
		}
	}
	values, slots, nodes, sparse := r.values, m.bindings[l.depth].slots, n.t.Nodes, r.inheritedSparse
	for _, c := range t.plain {
		var text []byte
		switch i := slots[c.slot]; {
		case i > 0 && nodes[i].Symbol&xmlscan.Nil == 0:
			if text = n.t.Value(&nodes[i]); isPadded(text) && !m.keepSpace {
				text = xmlchar.Trim(text)
			}
		case i == askAgain:
			if text, sparse = t.cells[c.column](m, n), true; m.stopped {
				return t.columns[c.column].Name
			}
		default:
			sparse = true
		}
		values[c.column] = text
	}
	for _, i := range t.computed {
		if values[i] = t.cells[i](m, n); m.stopped {
			return t.columns[i].Name
		}
		sparse = sparse || values[i] == nil
	}
	if r.isSparse = sparse; t.isChecked {
		return r.check(m, t, n.isAbsent())
	}
	return ""
}

// inherit computes the values that siblings share, and keeps copies of them.
func (r *rowBuilder) inherit(m *machine, t *table, n node, field *string) bool {
	r.inherited, r.inheritedSparse = nonNil(r.inherited[:0]), false
	for _, i := range t.inherited {
		text := t.cells[i](m, n)
		if m.stopped {
			*field = t.columns[i].Name
			return false
		}
		r.inherited = append(r.inherited, text...)
		if r.values[i] = r.inherited[len(r.inherited)-len(text):]; text == nil {
			r.values[i], r.inheritedSparse = nil, true
		}
	}
	return true
}

// check applies defaults, required and types.
func (r *rowBuilder) check(m *machine, t *table, isAbsent bool) (field string) {
	for i, text := range r.values {
		column := &t.columns[i]
		isTyped := column.Type != xsd.String
		isEmpty := len(text) == 0 || isTyped && isBlank(text)
		if isEmpty && column.HasDefault {
			text = t.defaults[i]
			isEmpty = len(text) == 0
		}
		switch {
		case isEmpty && column.Required && !isAbsent && text == nil:
			m.fail("a value is required, but it is missing")
		case isEmpty && column.Required && !isAbsent:
			m.fail("a value is required, but it is empty")
		case isEmpty && isTyped:
			text = nil
		case isTyped && !column.Type.Valid(text):
			m.fail(fmt.Sprintf("%s is not a valid %s", quote(text), column.Type.Name()))
		}
		if m.stopped {
			return column.Name
		}
		r.cells[i] = text
	}
	return ""
}

// writeRow encodes the row that was built last.
func (w *walker) writeRow(l *loop) {
	out, r := &w.out.loops[l.number], &w.rows[l.number]
	if w.skims || out.Rows == out.limit {
		return
	}
	if out.Rows++; r.isSparse {
		for i, text := range r.values {
			if text == nil {
				out.missing[i]++
			}
		}
	}
	size := len(out.rows)
	out.rows = r.encoder.AppendRow(out.rows, r.cells)
	if out.marksRows {
		out.ends, out.offsets = append(out.ends, len(out.rows)), append(out.offsets, w.offset)
		w.halted = w.out.isFull()
	}
	w.grew(len(out.rows) - size)
}
