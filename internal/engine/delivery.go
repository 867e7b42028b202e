package engine

import (
	"errors"
	"slices"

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
	assumed map[*capture]bool
	written []int
	chunker *chunker
}

func newDelivery(p *program, in *Input, out Output) delivery {
	s := delivery{Output: out, in: in, written: make([]int, len(p.loops)), stats: Stats{Loops: make([]LoopStats, len(p.loops))}}
	for i, l := range p.loops {
		if l != nil && l.table != nil {
			s.stats.Loops[i].Filled = make([]int64, len(l.table.columns))
		}
	}
	return s
}

// checkAssumptions fails if, by the given block, a parent value that earlier rows used has proved not to be the only one.
func (s *delivery) checkAssumptions(sequence int) error {
	var first *result
	for c := range s.assumed {
		switch r := c.published.Load(); {
		case !r.final:
		case r.upsetAt == 0:
			delete(s.assumed, c)
		case r.upsetAt <= sequence && (first == nil || r.upset.Offset < first.upset.Offset):
			first = r
		}
	}
	if first == nil {
		return nil
	}
	reason := first.fault
	if len(first.nodes) > 1 {
		reason = several(first.nodes[0], first.nodes[1])
	}
	return &fault.DocumentError{
		File: s.in.Name, Line: first.upset.Line, Column: first.upset.Column,
		Reason: "earlier rows have used the first " + first.nodes[0].path() + ", but now: " + reason,
	}
}

// deliver writes an outcome's rows and reports its events.
func (s *delivery) deliver(j *task) error {
	if s.chunker != nil {
		return s.chunker.deliver(s, j)
	}
	o := &j.outcome
	clear(s.written)
	for _, e := range o.events {
		if err := s.write(o, e.marks); err != nil {
			return err
		}
		if err := s.report(e); err != nil {
			return err
		}
	}
	return s.write(o, nil)
}

func (s *delivery) report(e event) error {
	if e.kind == rejection {
		return s.Reject(e.record)
	}
	if s.Warn != nil {
		s.Warn(e.record)
	}
	return nil
}

// write writes each table's rows up to its mark, or all of them.
func (s *delivery) write(o *outcome, marks []int) error {
	hasTables, isFull := false, true
	for i := range o.loops {
		out, stats := &o.loops[i], &s.stats.Loops[i]
		if !out.isTable {
			continue
		}
		from, to := s.written[i], len(out.encoded)
		if marks != nil {
			to = marks[i]
		}
		if out.limit != unlimited {
			first, _ := slices.BinarySearch(out.ends, from+1)
			end, _ := slices.BinarySearch(out.ends, to+1)
			rows := min(int64(end-first), out.limit-stats.Rows)
			if stats.Rows, to = stats.Rows+rows, from; rows > 0 {
				to = out.ends[first+int(rows)-1]
			}
		}
		if to > from {
			if err := s.Tables[i].Rows.Write(out.encoded[from:to]); err != nil {
				return err
			}
		}
		s.written[i], hasTables, isFull = to, true, isFull && stats.Rows == out.limit
	}
	if hasTables && isFull {
		return errLimit
	}
	return nil
}

// count adds a finished outcome to the totals.
func (s *delivery) count(o *outcome) {
	s.stats.Guarded += o.guarded
	for i := range o.loops {
		out, total := &o.loops[i], &s.stats.Loops[i]
		total.Read, total.Kept = total.Read+out.Read, total.Kept+out.Kept
		total.Filtered, total.Rejected = total.Filtered+out.Filtered, total.Rejected+out.Rejected
		if out.limit == unlimited {
			total.Rows += out.Rows
		}
		for k := range total.Filled {
			total.Filled[k] = min(total.Rows, total.Filled[k]+out.Rows-out.missing[k])
		}
	}
	for _, c := range o.assumed {
		if s.assumed == nil {
			s.assumed = map[*capture]bool{}
		}
		s.assumed[c] = true
	}
}
