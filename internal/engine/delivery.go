package engine

import (
	"errors"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// errLimit ends a run whose tables all have the rows that were asked for.
var errLimit = errors.New("enough rows")

// delivery takes the blocks' outcomes in order, on the caller's goroutine.
type delivery struct {
	Output
	in    *Input
	stats Stats
	// assumed are parent values that rows have used and that may yet be upset.
	assumed map[*eval.Capture]bool
	written []int
	chunker *chunker
	// rejectsAll is unset if only what a cut-off file lacks may be rejected.
	rejectsAll bool
}

func newDelivery(p *eval.Program, in *Input, out Output) delivery {
	d := delivery{
		Output: out, in: in, written: make([]int, len(p.Loops)),
		stats: Stats{Loops: make([]LoopStats, len(p.Loops))},
	}
	if in.IsMislabelled {
		start := xmlscan.Location{Line: 1, Column: 1}
		d.stats.Blemishes.Add(xmlscan.BlemishCount{Kind: xmlscan.WrongLabel, Count: 1, First: start})
	}
	return d
}

// checkAssumptions fails if, by the given block, a parent value that earlier rows used has proved
// not to be the only one.
func (d *delivery) checkAssumptions(sequence int) error {
	var first *eval.Result
	for c := range d.assumed {
		switch r := c.Published.Load(); {
		case !r.Final:
		case r.UpsetAt == 0:
			delete(d.assumed, c)
		case r.UpsetAt <= sequence && (first == nil || r.Upset.Offset < first.Upset.Offset):
			first = r
		}
	}
	if first == nil {
		return nil
	}
	var reason string
	switch {
	case len(first.Nodes) > 1:
		reason = eval.Several(first.Nodes[0], first.Nodes[1])
	case first.Fault == eval.NotRestored:
		return first.Fault
	case first.Fault != nil:
		reason = first.Fault.Reason
	}
	return fault.New(fault.BadValue, "earlier rows have used the first %s, but now: %s", first.Nodes[0].Path(), reason).
		InDocument(d.in.Name, first.Upset.Line, first.Upset.Column, nil)
}

// deliver writes an outcome's rows and reports its events.
func (d *delivery) deliver(t *task) error {
	if d.chunker != nil {
		return d.chunker.deliver(d, t)
	}
	o := &t.outcome
	clear(d.written)
	for _, e := range o.Events {
		if err := d.write(o, e.Marks); err != nil {
			return err
		}
		if err := d.report(e); err != nil {
			return err
		}
	}
	return d.write(o, o.LastMarks())
}

func (d *delivery) report(e walk.Event) error {
	if e.Kind == walk.Rejection {
		if !d.rejectsAll && e.Record.Kind != fault.CutOff {
			return e.Record
		}
		return d.Reject(e.Record)
	}
	if d.Warn != nil {
		d.Warn(e.Record)
	}
	return nil
}

// write writes the tables' rows up to their marks.
func (d *delivery) write(o *walk.Outcome, marks []walk.Mark) error {
	hasFilled := false
	for _, mark := range marks {
		i := mark.Loop
		out, stats := &o.Loops[i], &d.stats.Loops[i]
		from, to := d.written[i], mark.End
		if out.Limit != eval.Unlimited {
			first, _ := slices.BinarySearch(out.Ends, from+1)
			end, _ := slices.BinarySearch(out.Ends, to+1)
			rows := min(int64(end-first), out.Limit-stats.Rows)
			stats.Rows, to = stats.Rows+rows, from
			if rows > 0 {
				to = out.Ends[first+int(rows)-1]
			}
		}
		if to > from {
			if err := d.Tables[i].Rows.Write(out.Encoded[from:to]); err != nil {
				return err
			}
		}
		d.written[i] = to
		hasFilled = hasFilled || d.isAtLimit(o, i)
	}
	if hasFilled && d.isFull(o) {
		return errLimit
	}
	return nil
}

func (d *delivery) isAtLimit(o *walk.Outcome, loop int) bool {
	if isFull := d.Tables[loop].IsFull; isFull != nil {
		return isFull()
	}
	return d.stats.Loops[loop].Rows == o.Loops[loop].Limit
}

// isFull reports whether every table is at its limit.
func (d *delivery) isFull(o *walk.Outcome) bool {
	for i := range o.Loops {
		if o.Loops[i].IsTable && !d.isAtLimit(o, i) {
			return false
		}
	}
	return true
}

// count adds a finished outcome to the totals.
func (d *delivery) count(o *walk.Outcome) {
	d.stats.Guarded += o.Guarded
	for i := range o.Loops {
		out, total := &o.Loops[i], &d.stats.Loops[i]
		total.Read, total.Kept = total.Read+out.Read, total.Kept+out.Kept
		total.Filtered, total.Rejected = total.Filtered+out.Filtered, total.Rejected+out.Rejected
		if out.Rows == 0 {
			continue
		}
		if out.Limit == eval.Unlimited {
			total.Rows += out.Rows
		}
		if total.Filled == nil {
			total.Filled = make([]int64, len(out.Missing))
		}
		for k := range total.Filled {
			total.Filled[k] = min(total.Rows, total.Filled[k]+out.Rows-out.Missing[k])
		}
	}
	for _, c := range o.Assumed {
		if d.assumed == nil {
			d.assumed = map[*eval.Capture]bool{}
		}
		d.assumed[c] = true
	}
}
