package engine

import (
	"errors"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/fault"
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
}

func newDelivery(p *eval.Program, in *Input, out Output) delivery {
	s := delivery{
		Output: out, in: in, written: make([]int, len(p.Loops)),
		stats: Stats{Loops: make([]LoopStats, len(p.Loops))},
	}
	for i, l := range p.Loops {
		if l != nil && l.Table != nil {
			s.stats.Loops[i].Filled = make([]int64, len(l.Table.Columns))
		}
	}
	return s
}

// checkAssumptions fails if, by the given block, a parent value that earlier rows used has proved
// not to be the only one.
func (s *delivery) checkAssumptions(sequence int) error {
	var first *eval.Result
	for c := range s.assumed {
		switch r := c.Published.Load(); {
		case !r.Final:
		case r.UpsetAt == 0:
			delete(s.assumed, c)
		case r.UpsetAt <= sequence && (first == nil || r.Upset.Offset < first.Upset.Offset):
			first = r
		}
	}
	if first == nil {
		return nil
	}
	reason := first.Fault
	if len(first.Nodes) > 1 {
		reason = eval.Several(first.Nodes[0], first.Nodes[1])
	}
	return &fault.DocumentError{
		File: s.in.Name, Line: first.Upset.Line, Column: first.Upset.Column,
		Reason: "earlier rows have used the first " + first.Nodes[0].Path() + ", but now: " + reason,
	}
}

// deliver writes an outcome's rows and reports its events.
func (s *delivery) deliver(j *task) error {
	if s.chunker != nil {
		return s.chunker.deliver(s, j)
	}
	o := &j.outcome
	clear(s.written)
	for _, e := range o.Events {
		if err := s.write(o, e.Marks); err != nil {
			return err
		}
		if err := s.report(e); err != nil {
			return err
		}
	}
	return s.write(o, nil)
}

func (s *delivery) report(e walk.Event) error {
	if e.Kind == walk.Rejection {
		return s.Reject(e.Record)
	}
	if s.Warn != nil {
		s.Warn(e.Record)
	}
	return nil
}

// write writes each table's rows up to its mark, or all of them.
func (s *delivery) write(o *walk.Outcome, marks []int) error {
	hasTables, isFull := false, true
	for i := range o.Loops {
		out, stats := &o.Loops[i], &s.stats.Loops[i]
		if !out.IsTable {
			continue
		}
		from, to := s.written[i], len(out.Encoded)
		if marks != nil {
			to = marks[i]
		}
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
			if err := s.Tables[i].Rows.Write(out.Encoded[from:to]); err != nil {
				return err
			}
		}
		s.written[i] = to
		hasTables = true
		isFull = isFull && stats.Rows == out.Limit
	}
	if hasTables && isFull {
		return errLimit
	}
	return nil
}

// count adds a finished outcome to the totals.
func (s *delivery) count(o *walk.Outcome) {
	s.stats.Guarded += o.Guarded
	for i := range o.Loops {
		out, total := &o.Loops[i], &s.stats.Loops[i]
		total.Read, total.Kept = total.Read+out.Read, total.Kept+out.Kept
		total.Filtered, total.Rejected = total.Filtered+out.Filtered, total.Rejected+out.Rejected
		if out.Limit == eval.Unlimited {
			total.Rows += out.Rows
		}
		for k := range total.Filled {
			total.Filled[k] = min(total.Rows, total.Filled[k]+out.Rows-out.Missing[k])
		}
	}
	for _, c := range o.Assumed {
		if s.assumed == nil {
			s.assumed = map[*eval.Capture]bool{}
		}
		s.assumed[c] = true
	}
}
