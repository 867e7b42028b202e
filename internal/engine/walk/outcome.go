package walk

import (
	"cmp"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
)

// Outcome is what a walk of one block gives.
type Outcome struct {
	Loops   []loopOutcome
	Events  []Event
	grown   []Mark // the loops with rows since the last event
	Size    int    // of rows and events not yet delivered
	Guarded int64
	Assumed []*eval.Capture
	Err     error // it ends the run, after the rows and events

	// Deliver, if set, takes the rows and events whenever they pass MaxOutcome.
	// Without it the walk stops there, with IsOversize set.
	Deliver    func() error
	IsOversize bool
}

type loopOutcome struct {
	LoopStats
	Missing  []int64
	IsTable  bool
	hasGrown bool
	number   int
	Encoded  []byte
	Limit    int64
	// Only for a limit or for chunks: where each row ends, and where in the document it arose.
	marksRows bool
	Ends      []int
	Offsets   []int64
}

type eventKind uint8

const (
	Rejection eventKind = iota
	warning
)

// Event is a rejected record or a warning, with its position among the rows.
type Event struct {
	Kind   eventKind
	Record *fault.RecordError
	Offset int64
	Marks  []Mark // of the loops that have rows between the previous event and this one
}

// Mark is a position in a loop's encoded rows.
type Mark struct{ Loop, End int }

// LastMarks returns the ends of the loops that have rows after the last event.
func (o *Outcome) LastMarks() []Mark {
	for i := range o.grown {
		o.grown[i].End = len(o.Loops[o.grown[i].Loop].Encoded)
	}
	slices.SortFunc(o.grown, func(a, b Mark) int { return cmp.Compare(a.Loop, b.Loop) })
	return o.grown
}

// MaxOutcome is eight times a block. Only a map that repeats or multiplies its input passes it.
const MaxOutcome = 2 << 20

// Reset empties the outcome for a walk. With forChunks, the walk notes where every row ends.
func (o *Outcome) Reset(p *eval.Program, tables []Table, forChunks bool) {
	if len(o.Loops) != len(p.Loops) {
		o.Loops = make([]loopOutcome, len(p.Loops))
	}
	for i, l := range p.Loops {
		out := &o.Loops[i]
		if out.Rows > 0 {
			clear(out.Missing)
		}
		out.LoopStats, out.number = LoopStats{}, i
		out.IsTable = l != nil && l.Table != nil
		out.Limit = eval.Unlimited
		if !out.IsTable {
			continue
		}
		if len(out.Missing) != len(l.Table.Columns) {
			out.Missing = make([]int64, len(l.Table.Columns))
		}
		if tables[i].Limit > 0 {
			out.Limit = tables[i].Limit
		}
		out.marksRows = out.Limit != eval.Unlimited || forChunks
	}
	o.drain()
	o.Guarded = 0
	o.Assumed = o.Assumed[:0]
	o.Err = nil
	o.Deliver = nil
	o.IsOversize = false
}

// makeRoom allocates about as many bytes for rows as the block has of XML. Pages that are never
// written cost no memory, whereas growing by append would touch five times the size of the rows.
func (o *Outcome) makeRoom(size int) {
	tables := 0
	for i := range o.Loops {
		if o.Loops[i].IsTable {
			tables++
		}
	}
	for i := range o.Loops {
		if out := &o.Loops[i]; out.IsTable && out.Encoded == nil {
			out.Encoded = make([]byte, 0, min(size, MaxOutcome)/tables)
		}
	}
}

// drain forgets the rows and events.
func (o *Outcome) drain() {
	room, largest := 0, 0
	for i := range o.Loops {
		out := &o.Loops[i]
		out.Encoded = out.Encoded[:0]
		out.Ends = out.Ends[:0]
		out.Offsets = out.Offsets[:0]
		out.hasGrown = false
		if cap(out.Encoded) > 2*MaxOutcome {
			out.Encoded = nil
		}
		room, largest = room+cap(out.Encoded), max(largest, cap(out.Encoded))
	}
	if len(o.Loops) > fewLoops && room-largest > MaxOutcome/2 {
		o.shrink(MaxOutcome / 4 / len(o.Loops))
	}
	clear(o.Events)
	o.Events, o.grown, o.Size = o.Events[:0], o.grown[:0], 0
}

// shrink frees the buffers above a size. Tables that come one after another would each keep room for a whole block.
func (o *Outcome) shrink(size int) {
	for i := range o.Loops {
		if out := &o.Loops[i]; cap(out.Encoded) > size {
			out.Encoded, out.Ends, out.Offsets = nil, nil, nil
		}
	}
}

// isFull reports whether this block alone brings every table to its limit.
func (o *Outcome) isFull() bool {
	for i := range o.Loops {
		if out := &o.Loops[i]; out.IsTable && out.Rows < out.Limit {
			return false
		}
	}
	return true
}

func (w *Walker) record(kind eventKind, record *fault.RecordError) {
	const eventSize = 256
	marks := slices.Clone(w.out.LastMarks())
	for _, mark := range marks {
		w.out.Loops[mark.Loop].hasGrown = false
	}
	w.out.grown = w.out.grown[:0]
	w.out.Events = append(w.out.Events, Event{kind, record, w.offset, marks})
	w.grew(eventSize + len(record.Reason) + len(record.XML))
}

func (w *Walker) grew(size int) {
	w.out.Size += size
	if w.out.Size > MaxOutcome && !w.halted {
		w.overflow()
	}
}

func (w *Walker) overflow() {
	o := w.out
	if o.Deliver == nil {
		o.IsOversize, w.halted = true, true
		return
	}
	o.Err = o.Deliver()
	w.halted = o.Err != nil
	o.drain()
}

// Table is where one loop's rows go.
type Table struct {
	Rows  output.Rows // must be comparable
	Limit int64       // 0 means none. Run stops once every table is at its limit.
	// IsFull stands in for Limit where Rows drops some rows.
	IsFull func() bool
}

// LoopStats are the counts of one loop. Read is Kept + Filtered + Rejected.
type LoopStats struct {
	Read, Kept, Filtered, Rejected, Rows int64
	Filled                               []int64 // for each column, the rows in which it was not missing; nil without rows
}
