package engine

import (
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
)

// outcome is what a walk of one block gives.
type outcome struct {
	loops   []loopOutcome
	events  []event
	size    int // of rows and events not yet delivered
	guarded int64
	assumed []*capture
	err     error // it ends the run, after the rows and events

	// deliver, if set, takes the rows and events whenever they pass maxOutcome.
	// Without it the walk stops there, with isOversize set.
	deliver    func() error
	isOversize bool
}

type loopOutcome struct {
	LoopStats
	missing []int64
	isTable bool
	encoded []byte
	limit   int64
	// Only for a limit or for chunks: where each row ends, and where in the document it arose.
	marksRows bool
	ends      []int
	offsets   []int64
}

type eventKind uint8

const (
	rejection eventKind = iota
	warning
)

type event struct {
	kind   eventKind
	record *fault.RecordError
	offset int64
	marks  []int // how many bytes of each loop's rows come before it
}

// maxOutcome is eight times a block. Only a map that repeats or multiplies its input passes it.
const maxOutcome = 2 << 20

// reset readies it for a walk. forChunks has the end of every row noted.
func (o *outcome) reset(p *program, tables []Table, forChunks bool) {
	if len(o.loops) != len(p.loops) {
		o.loops = make([]loopOutcome, len(p.loops))
	}
	for i, l := range p.loops {
		out := &o.loops[i]
		out.LoopStats, out.isTable, out.limit = LoopStats{}, l != nil && l.table != nil, unlimited
		if !out.isTable {
			continue
		}
		if out.missing = append(out.missing[:0], make([]int64, len(l.table.columns))...); tables[i].Limit > 0 {
			out.limit = tables[i].Limit
		}
		out.marksRows = out.limit != unlimited || forChunks
	}
	o.drain()
	o.guarded, o.assumed, o.err, o.deliver, o.isOversize = 0, o.assumed[:0], nil, nil, false
}

// makeRoom expects about as many bytes of rows as of XML. Room that is never written
// costs no memory, but growing by steps would touch five times the rows.
func (o *outcome) makeRoom(size int) {
	tables := 0
	for i := range o.loops {
		if o.loops[i].isTable {
			tables++
		}
	}
	for i := range o.loops {
		if out := &o.loops[i]; out.isTable && out.encoded == nil {
			out.encoded = make([]byte, 0, min(size, maxOutcome)/tables)
		}
	}
}

// drain forgets the rows and events.
func (o *outcome) drain() {
	for i := range o.loops {
		out := &o.loops[i]
		if out.encoded, out.ends, out.offsets = out.encoded[:0], out.ends[:0], out.offsets[:0]; cap(out.encoded) > 2*maxOutcome {
			out.encoded = nil
		}
	}
	clear(o.events)
	o.events, o.size = o.events[:0], 0
}

// isFull reports whether this block alone brings every table to its limit.
func (o *outcome) isFull() bool {
	for i := range o.loops {
		if out := &o.loops[i]; out.isTable && out.Rows < out.limit {
			return false
		}
	}
	return true
}

func (w *walker) record(kind eventKind, record *fault.RecordError) {
	const eventSize = 256
	marks := make([]int, len(w.out.loops))
	for i := range marks {
		marks[i] = len(w.out.loops[i].encoded)
	}
	w.out.events = append(w.out.events, event{kind, record, w.offset, marks})
	w.grew(eventSize + len(record.Reason) + len(record.XML))
}

func (w *walker) grew(size int) {
	if w.out.size += size; w.out.size > maxOutcome && !w.halted {
		w.overflow()
	}
}

func (w *walker) overflow() {
	o := w.out
	if o.deliver == nil {
		o.isOversize, w.halted = true, true
		return
	}
	o.err = o.deliver()
	w.halted = o.err != nil
	o.drain()
}

// Table is where one loop's rows go.
type Table struct {
	Rows  output.Rows // must be comparable
	Limit int64       // 0 means none. Run stops once every table is at its limit.
}

// LoopStats are the counts of one loop. Read is Kept + Filtered + Rejected.
type LoopStats struct {
	Read, Kept, Filtered, Rejected, Rows int64
	Filled                               []int64 // for each column, the rows in which it was not missing
}
