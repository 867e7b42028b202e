// Package parquet writes a table as a Parquet file, in one pass and in bounded memory.
//
// The schema follows from the columns' declared types alone, so files from one
// map can be read together. A value that its type cannot hold exactly is outside
// the table's Limits.
package parquet

import (
	"errors"
	"io"

	"github.com/xmlrows/xmlrows/internal/output"
)

// Table is an output.Table that writes Parquet.
type Table struct {
	file   *writeBehind // nil once discarded
	limits []output.Limit
}

// New returns a table that writes to w. It is one of so many that are open at once, and takes that share of memory.
func New(w io.Writer, columns []output.Column, tables int) *Table {
	return &Table{&writeBehind{file: newFileWriter(w, columns, tables), size: behindBytes / tables}, Limits(columns)}
}

// NewEncoder implements output.Rows.
func (t *Table) NewEncoder() output.Encoder { return output.LimitedPacker{Of: t.limits} }

// Write implements output.Rows.
func (t *Table) Write(rows []byte) error { return t.file.write(rows) }

// Close completes the file.
func (t *Table) Close() error { return errors.Join(t.file.close(), t.Discard()) }

// Discard frees what the table holds, without completing the file.
func (t *Table) Discard() error {
	file := t.file
	if file == nil {
		return nil
	}
	t.file = nil
	return file.discard()
}
