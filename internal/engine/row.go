package engine

import (
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// rowBuilder is a walker's storage for the rows of one loop.
type rowBuilder struct {
	cells [][]byte
	// missing lists the columns without a value, the inherited ones first.
	missing []int32

	// The inherited cells hold while siblings does.
	siblings         siblingRun
	inherited        []byte
	inheritedMissing int
	inheritance      uint64 // counts the runs

	layouts     layouts
	specialized *specializedRow // has the row that was built last, unless it is nil

	absent  tree
	rows    output.Rows
	encoder output.Encoder
	limits  []output.Limit // of the columns' declared digits, and of the output
}

type siblingRun struct {
	epoch, iteration uint64
	parent           int32
}

func (r *rowBuilder) prepare(t *table, specializeAfter int32) {
	if r.layouts.throttle = newThrottle(specializeAfter); t != nil {
		r.cells, r.missing, r.inherited = make([][]byte, len(t.columns)), make([]int32, 0, len(t.columns)), []byte{}
	}
}

// writeTo makes the walker encode a loop's rows for the given table.
func (w *walker) writeTo(loop int, rows output.Rows) {
	r := &w.rows[loop]
	if r.rows == rows {
		return
	}
	r.rows, r.encoder = rows, rows.NewEncoder()
	r.limits = append(declaredLimits(w.program.loops[loop].table), output.LimitsOf(r.encoder)...)
}

// buildRow computes the cells for the bound node. If the machine stops, it returns the column's name.
func (w *walker) buildRow(l *loop, n node) (field string) {
	m, t, r := w.m, l.table, &w.rows[l.number]
	if t.shared != nil {
		run := &r.siblings
		if iteration, parent := m.bindings[l.depth-1].serial, n.data().Parent; run.iteration != iteration || run.parent != parent || run.epoch != m.epoch || n.tree != w.t {
			run.iteration = 0
			if field = r.inherit(m, t, &m.bindings[l.depth-1], n); m.stopped {
				return field
			}
			if n.tree == w.t {
				run.epoch, run.iteration, run.parent = m.epoch, iteration, parent
			}
		}
	}
	whole := isWhole(n.data().Symbol)
	if r.specialized = nil; t.specializes && whole && n.tree == w.t && !r.layouts.rests() {
		if r.specialized = w.specializedRow(l, &r.layouts, n); r.specialized != nil && w.fill(l, r, n) {
			return ""
		}
		r.specialized = nil
	}
	if r.missing = r.missing[:r.inheritedMissing]; l.onlyWrites && whole {
		w.gather(l, n)
	}
	if rest := r.takePlain(t.plain, &m.bindings[l.depth]); rest != nil {
		if field = r.finishPlain(m, t, rest, &m.bindings[l.depth], n); m.stopped {
			return field
		}
	}
	for _, i := range t.computed {
		if !r.compute(m, t.cells, i, n) {
			return t.columns[i].Name
		}
	}
	if pending := t.checks.pending(r.cells); pending != nil {
		if field = t.check(m, r.cells, pending, n); m.stopped {
			return field
		}
	}
	if r.limits != nil {
		return checkLimits(t, m, r.cells, r.limits)
	}
	return ""
}

// takePlain fills cells straight from the tape, and returns the columns from the
// first that needs more. It makes no calls, so that its loop stays in registers.
func (r *rowBuilder) takePlain(plain []plainColumn, of *binding) []plainColumn {
	cells, slots, t := r.cells, of.slots, of.node.tree
	for k, c := range plain {
		i, cell := slots[c.slot], &cells[c.column]
		if i <= 0 {
			if i == askAgain {
				return plain[k:]
			}
			*cell, r.missing = nil, r.missing[:len(r.missing)+1]
			r.missing[len(r.missing)-1] = c.column
			continue
		}
		d := &t.Nodes[i]
		text := t.Value(d)
		if *cell = text; d.Symbol&xmlscan.Nil != 0 || isPadded(text) {
			return plain[k:]
		}
	}
	return nil
}

// finishPlain goes on where takePlain has stopped.
func (r *rowBuilder) finishPlain(m *machine, t *table, plain []plainColumn, of *binding, n node) (field string) {
	for ; plain != nil; plain = r.takePlain(plain[1:], of) {
		if column := int(plain[0].column); !r.compute(m, t.cells, column, n) {
			return t.columns[column].Name
		}
	}
	return ""
}

func (r *rowBuilder) compute(m *machine, cells []textFunc, column int, n node) bool {
	text := cells[column](m, n)
	if r.cells[column] = text; text == nil {
		r.missing = append(r.missing, int32(column))
	}
	return !m.stopped
}

// inherit computes the cells that siblings share.
func (r *rowBuilder) inherit(m *machine, t *table, parent *binding, n node) (field string) {
	r.inherited, r.missing, r.inheritance = r.inherited[:0], r.missing[:0], r.inheritance+1
	if field = r.finishPlain(m, t, r.takePlain(t.parents, parent), parent, n); m.stopped {
		return field
	}
	cells := t.cells
	if n.tree.block != nil && isWhole(n.tree.Nodes[n.data().Parent].Symbol) {
		cells = t.afresh // the run is all the use that a memo would have
	}
	for _, i := range t.inherited {
		if !r.compute(m, cells, i, n) {
			return t.columns[i].Name
		}
		if text := r.cells[i]; text != nil { // a copy, since another table may share the function
			r.inherited = append(r.inherited, text...)
			r.cells[i] = r.inherited[len(r.inherited)-len(text):]
		}
	}
	r.inheritedMissing = len(r.missing)
	return t.check(m, r.cells, t.inheritedChecks.pending(r.cells), n)
}

// writeRow encodes the row that was built last.
func (w *walker) writeRow(l *loop) {
	out, r := &w.out.loops[l.number], &w.rows[l.number]
	if w.skims || out.Rows == out.limit {
		return
	}
	w.encode(out, r)
}

func (w *walker) encode(out *loopOutcome, r *rowBuilder) {
	size, cells := len(out.encoded), r.cells
	if r.specialized != nil {
		cells = r.specialized.cells
	}
	out.encoded = r.encoder.AppendRow(out.encoded, cells)
	out.Rows++
	for _, i := range r.missing {
		out.missing[i]++
	}
	if r.specialized != nil {
		r.specialized.rows++
	}
	if out.marksRows {
		out.ends, out.offsets = append(out.ends, len(out.encoded)), append(out.offsets, w.offset)
		w.halted = w.out.isFull()
	}
	w.grew(len(out.encoded) - size)
}

// finishRows ends a walk.
func (w *walker) finishRows() {
	for i := range w.rows {
		for _, row := range w.rows[i].layouts.finish() {
			row.finish(w.program.loops[i].table, w.out.loops[i].missing)
		}
	}
}
