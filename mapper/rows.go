package mapper

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output"
)

// Row is one row of a table. It is valid until the iteration goes on, and so
// are the slices that Bytes returns; strings are copies.
type Row struct {
	table *mapfile.Table
	cells [][]byte
}

// Table returns the name of the row's table.
func (r *Row) Table() string { return r.table.Name }

// Len returns the number of columns.
func (r *Row) Len() int { return len(r.cells) }

// Bytes returns the value of column i without copying it: nil if it is missing,
// and an empty slice that is not nil if it is empty.
func (r *Row) Bytes(i int) []byte { return r.cells[i] }

// Get returns the value of the named column, and false if it is missing. It
// panics if the table has no such column.
func (r *Row) Get(column string) (string, bool) {
	for i := range r.table.Columns {
		if r.table.Columns[i].Name == column {
			return string(r.cells[i]), r.cells[i] != nil
		}
	}
	panic(fmt.Sprintf("mapper: table %q has no column %q", r.table.Name, column))
}

// Strings returns every value, with "" for the missing ones.
func (r *Row) Strings() []string {
	values := make([]string, len(r.cells))
	for i, cell := range r.cells {
		values[i] = string(cell)
	}
	return values
}

// Rows reads XML from r, which may be compressed or an archive, and yields each
// table's rows in document order, allocating nothing per row. Values are as in
// the document, with no formula guard. An error comes last, with a nil row.
//
// The sequence can be ranged over once. A Read in progress is not interrupted
// when ctx ends.
func (m *Map) Rows(ctx context.Context, r io.Reader, o Options) iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		chosen, err := convert.ChooseTables(m.file, o.Tables, false)
		if err != nil {
			yield(nil, err)
			return
		}
		stopped := false
		tables := make([]convert.Table, len(chosen))
		for i, table := range chosen {
			row := &Row{&chosen[i], make([][]byte, len(table.Columns))}
			tables[i] = convert.Table{Table: table, Rows: &output.Unpacker{Cells: row.cells, Take: func() error {
				if stopped = stopped || !yield(row, nil); stopped {
					return errStopped
				}
				return nil
			}}}
		}
		if _, err := m.run(ctx, r, tables, o); err != nil && !stopped {
			yield(nil, err)
		}
	}
}

var errStopped = errors.New("the caller left the loop")
