package mapper

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
)

// Row is one row of a table. It is valid until the iteration goes on or its [RowFunc] returns,
// and so are the slices that Bytes returns; strings are copies.
type Row struct {
	table *Schema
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
	for i := range r.table.Fields {
		if r.table.Fields[i].Name == column {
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
		stopped := false
		sink := mainTable{func(row *Row) error {
			if stopped = stopped || !yield(row, nil); stopped {
				return errStopped
			}
			return nil
		}}
		if _, err := m.run(ctx, r, sink, o); err != nil && !stopped {
			yield(nil, err)
		}
	}
}

// mainTable is a RowFunc that by default gets only the map's main table.
type mainTable struct{ RowFunc }

func (mainTable) HoldsMany() bool { return false }

var errStopped = errors.New("the caller left the loop")
