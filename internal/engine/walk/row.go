package walk

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// rowBuilder is a walker's storage for the rows of one loop.
type rowBuilder struct {
	cells [][]byte
	// missing lists the columns without a value, the inherited ones first.
	missing []int32

	// The inherited cells hold while siblings does.
	siblings         source
	inherited        []inheritedCell
	parentsMissing   int
	inheritedMissing int
	inheritance      uint64 // counts the runs

	Layouts     layouts
	specialized *specializedRow // has the row that was built last, unless it is nil

	absent  eval.Tree
	value   eval.Tree // of a loop over computed values
	rows    output.Rows
	encoder output.Encoder
	guarded int64          // by the encoder, before this walk
	limits  []output.Limit // of the columns' declared digits, and of the output
}

func (r *rowBuilder) prepare(t *eval.Table, specializeAfter int32, room *layoutRoom) {
	r.Layouts.room = room
	r.Layouts.throttle = newThrottle(specializeAfter)
	if t != nil {
		r.cells = make([][]byte, len(t.Columns))
		r.missing = make([]int32, 0, len(t.Columns))
		r.inherited = newInheritedCells(t)
	}
}

// WriteTo makes the walker encode a loop's rows for the given table.
func (w *Walker) WriteTo(loop int, rows output.Rows) {
	r := &w.Rows[loop]
	if r.rows == rows {
		return
	}
	r.rows, r.encoder = rows, rows.NewEncoder()
	r.guarded = 0
	r.limits = append(declaredLimits(w.program.Loops[loop].Table), output.LimitsOf(r.encoder)...)
	if watcher, ok := r.encoder.(MissingWatcher); ok {
		watcher.WatchMissing(r.missingColumns)
	}
}

// buildRow computes the cells for the bound node. If the machine stops, it returns the column's name.
func (w *Walker) buildRow(l *eval.Loop, n eval.Node) (field string) {
	m := w.m
	t := l.Table
	r := &w.Rows[l.Number]
	if t.Shared != nil {
		run := source{m.Epoch, m.Bindings[l.Depth-1].Serial, n.Data().Parent}
		if run != r.siblings || n.Tree != w.t {
			keepsParents := run.epoch == r.siblings.epoch && run.iteration == r.siblings.iteration && n.Tree == w.t
			r.siblings = source{}
			field = w.inherit(l, r, n, keepsParents)
			if m.Stopped {
				return field
			}
			if n.Tree == w.t {
				r.siblings = run
			}
		}
	}
	whole := eval.IsWhole(n.Data().Symbol)
	r.specialized = nil
	if t.Specializes && whole && n.Tree == w.t && !r.Layouts.rests() {
		r.specialized = w.specializedRow(l, &r.Layouts, n)
		if r.specialized != nil && w.fill(l, r, n) {
			return ""
		}
		r.specialized = nil
	}
	r.missing = r.missing[:r.inheritedMissing]
	if l.OnlyWrites && whole {
		w.gather(l, n)
	}
	if rest := r.takePlain(t.Plain, &m.Bindings[l.Depth]); rest != nil {
		field = r.finishPlain(m, t, rest, &m.Bindings[l.Depth], n)
		if m.Stopped {
			return field
		}
	}
	for _, i := range t.Computed {
		if !r.compute(m, t.Cells, i, n) {
			return t.Columns[i].Name
		}
	}
	if pending := t.Checks.Pending(r.cells); pending != nil {
		field = t.Check(m, r.cells, pending, n)
		if m.Stopped {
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
func (r *rowBuilder) takePlain(plain []eval.PlainColumn, of *eval.Binding) (rest []eval.PlainColumn) {
	cells, missing := r.cells, r.missing
	slots := of.Slots
	t := of.Node.Tree
	for k, c := range plain {
		i, cell := slots[c.Slot], &cells[c.Column]
		if i <= 0 {
			if i == gather.AskAgain {
				rest = plain[k:]
				break
			}
			if *cell != nil { // in a wide table most cells stay missing
				*cell = nil
			}
			missing = missing[:len(missing)+1]
			missing[len(missing)-1] = c.Column
			continue
		}
		d := &t.Nodes[i]
		text := t.Value(d)
		*cell = text
		if d.Symbol&xmlscan.Nil != 0 || gather.IsPadded(text) {
			rest = plain[k:]
			break
		}
	}
	r.missing = r.missing[:len(missing)]
	return rest
}

// finishPlain goes on where takePlain has stopped.
func (r *rowBuilder) finishPlain(
	m *eval.Machine, t *eval.Table, plain []eval.PlainColumn, of *eval.Binding, n eval.Node,
) (field string) {
	for ; plain != nil; plain = r.takePlain(plain[1:], of) {
		if column := int(plain[0].Column); !r.compute(m, t.Cells, column, n) {
			return t.Columns[column].Name
		}
	}
	return ""
}

func (r *rowBuilder) compute(m *eval.Machine, cells []eval.TextFunc, column int, n eval.Node) bool {
	text := cells[column](m, n)
	r.cells[column] = text
	if text == nil {
		r.missing = append(r.missing, int32(column))
	}
	return !m.Stopped
}

// writeRow encodes the row that was built last.
func (w *Walker) writeRow(l *eval.Loop) {
	out, r := &w.out.Loops[l.Number], &w.Rows[l.Number]
	if w.skims || out.Rows == out.Limit {
		return
	}
	w.encode(out, r)
}

func (w *Walker) encode(out *loopOutcome, r *rowBuilder) {
	size, cells := len(out.Encoded), r.cells
	if r.specialized != nil {
		cells = r.specialized.cells
	}
	out.Encoded = r.encoder.AppendRow(out.Encoded, cells)
	out.Rows++
	if !out.hasGrown {
		out.hasGrown, w.out.grown = true, append(w.out.grown, Mark{Loop: out.number})
	}
	for _, i := range r.missing {
		out.Missing[i]++
	}
	if r.specialized != nil {
		r.specialized.rows++
	}
	if out.marksRows {
		out.Ends, out.Offsets = append(out.Ends, len(out.Encoded)), append(out.Offsets, w.offset)
		w.halted = out.Rows >= out.Limit && w.out.isFull()
	}
	w.grew(len(out.Encoded) - size)
}

// finishRows ends a walk.
func (w *Walker) finishRows() {
	for i := range w.Rows {
		r, out := &w.Rows[i], &w.out.Loops[i]
		for _, row := range r.Layouts.finish() {
			row.finish(w.program.Loops[i].Table, out.Missing)
		}
		if out.Rows > 0 {
			guarded := r.encoder.Guarded()
			w.out.Guarded += guarded - r.guarded
			r.guarded = guarded
		}
	}
}
