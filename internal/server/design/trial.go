package design

import (
	"context"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/mapper"
)

const (
	shownRows    = 200
	shownRejects = 20
	shownBytes   = 1000 // of a cell
	// fewRows leave most of a screen empty, so more is read.
	fewRows = 10
)

// A trial is a map's run on a head.
type trial struct {
	head    *head
	result  *mapper.Result
	fault   error
	rows    map[string][][]*string
	rejects []mapper.Reject
	// rejected counts bad records, and withheld those that only the end of the head cut short.
	rejected int64
	withheld map[string]int64 // by loop
}

// try runs a map on the short head, or on the long one if that gives a table too few rows.
func (s *sample) try(ctx context.Context, m *mapper.Map) *trial {
	t := s.short().try(ctx, m)
	var counts []int
	for _, table := range m.Tables() {
		counts = append(counts, len(t.rows[table.Name]))
	}
	isSparse := slices.Min(counts) == 0 || slices.Max(counts) < fewRows
	if isSparse && !t.head.isWhole && t.fault == nil && t.rejected < fewRows {
		return s.long().try(ctx, m)
	}
	return t
}

func (h *head) try(ctx context.Context, m *mapper.Map) *trial {
	t := &trial{head: h, result: &mapper.Result{}, rows: map[string][][]*string{}, withheld: map[string]int64{}}
	if len(h.documents) > 0 {
		t.result, t.fault = h.run(ctx, mapper.Job{Map: m, Sink: mapper.RowFunc(t.takeRow), Reject: t.takeReject})
	}
	if t.fault != nil { // a file that fails gives no rows
		t.result, t.rows = &mapper.Result{}, nil
	} else {
		t.fault = h.fault
	}
	return t
}

func (t *trial) takeRow(row *mapper.Row) error {
	if len(t.rows[row.Table()]) == shownRows {
		return nil
	}
	cells := make([]*string, row.Len())
	for i := range cells {
		switch cell := row.Bytes(i); {
		case len(cell) > shownBytes:
			cells[i] = new(t.head.cells.Replace(strings.ToValidUTF8(string(cell[:shownBytes]), "")) + "…")
		case cell != nil:
			cells[i] = new(t.head.cells.Replace(string(cell)))
		}
	}
	t.rows[row.Table()] = append(t.rows[row.Table()], cells)
	return nil
}

func (t *trial) takeReject(r mapper.Reject) error {
	if h := t.head; h.isCut && r.Kind == mapper.CutOff && r.File == h.documents[len(h.documents)-1].name {
		t.withheld[r.Loop]++
		return nil
	}
	if t.rejected++; len(t.rejects) < shownRejects {
		record := *r.RecordError
		record.XML = slices.Clone(record.XML)
		t.rejects = append(t.rejects, mapper.Reject{RecordError: &record, WholeFile: r.WholeFile})
	}
	return nil
}

func (t *trial) counts(loop string) mapper.LoopStats {
	if at := slices.IndexFunc(t.result.Loops, func(l mapper.LoopStats) bool { return l.Name == loop }); at >= 0 {
		return t.result.Loops[at]
	}
	return mapper.LoopStats{}
}
