package convert

import (
	"cmp"
	"encoding/binary"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/job/unique"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/sys/keyset"
)

// A keyedRelay is the relay of a table that keeps one row of each key. Only the collector, which
// sees the documents in order, can tell which row that is, so it also counts the table's rows.
type keyedRelay struct{ *relay }

func (r keyedRelay) NewEncoder() output.Encoder {
	table := &r.converter.job.Tables[r.table]
	return unique.NewEncoder(r.Rows.NewEncoder(), table.Columns, table.Unique)
}

func (r keyedRelay) Write(rows []byte) error {
	return r.converter.to(len(r.converter.relays)+r.table, rows)
}

// keyedTable returns what the engine gets for the ith table.
func (c *converter) keyedTable(i int, rowsSoFar func(loop int) int64) engine.Table {
	table := engine.Table{Rows: keyedRelay{&c.relays[i]}}
	if c.job.Limit > 0 {
		table.IsFull = func() bool { return rowsSoFar(c.job.Tables[i].Loop) >= c.job.Limit }
	}
	return table
}

// uncountKeyedRows takes out of the engine's counts what the collector counts.
func (j *Job) uncountKeyedRows(counts *engine.Stats) {
	for _, table := range j.Tables {
		if table.Unique != nil && table.Loop < len(counts.Loops) {
			loop := &counts.Loops[table.Loop]
			loop.Rows, loop.Filled = 0, nil
		}
	}
}

// A keyFilter holds the keys of all a run's tables, each after its table's index.
type keyFilter struct {
	keys      *keyset.Set
	limit     int64
	key, kept []byte
}

func newKeyFilter(j *Job) keyFilter {
	limit := cmp.Or(j.MaxMemory, engine.DefaultMaxMemory)
	return keyFilter{keys: keyset.New(limit), limit: limit}
}

// takeKeyed passes on those rows of the ith table whose keys are new.
func (c *collector) takeKeyed(i int, rows []byte) error {
	table, f := &c.job.Tables[i], &c.filter
	counts := &c.levels[c.depth].counts
	loop := &counts.Loops[table.Loop]
	room := c.job.Limit - c.rowsSoFar(table.Loop)
	var kept int64
	var err error
	f.kept = f.kept[:0]
	for len(rows) > 0 && (c.job.Limit == 0 || kept < room) {
		var row unique.Row
		var isNew bool
		row, rows = unique.Cut(rows)
		f.key = append(binary.AppendUvarint(f.key[:0], uint64(i)), row.Key...)
		if isNew, err = f.keys.Add(f.key); err != nil {
			break
		}
		if !isNew {
			loop.Duplicates++
			counts.Duplicates++
			continue
		}
		kept++
		f.kept = append(f.kept, row.Encoded...)
		counts.Guarded += row.Guarded
		for column := range row.Missing() {
			loop.Filled[column]--
		}
	}
	loop.Rows += kept
	counts.Rows += kept
	for column := range loop.Filled {
		loop.Filled[column] += kept
	}
	if err != nil {
		err = fault.Errorf("table %q is unique, and after %s keys they take more than the %s allowed; "+
			"raise %s, or make the key shorter",
			table.Name, humanize.Comma(int64(f.keys.Len())), humanize.IBytes(uint64(f.limit)), fault.MaxMemory.Name())
	}
	if kept == 0 {
		return err
	}
	return cmp.Or(c.take(i, f.kept), err)
}
