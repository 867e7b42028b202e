// Package parquet writes a table as a Parquet file in bounded memory.
//
// A file has one type per column, but the scale of a decimal or the offset of
// a time is known only from the values. So rows with such columns wait in a
// spool until Close, when the types that hold them all exactly are known.
package parquet

import (
	"errors"
	"io"
	"slices"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/spool"
)

// Table is an output.Table that writes Parquet.
type Table struct {
	w       io.Writer
	columns []output.Column
	surveys []survey
	cells   [][]byte

	surveying bool
	spooling  bool
	waiting   spool.Buffer
	file      *fileWriter // nil until the types are settled
}

// New returns a table that writes to w. A caller with several tables open sets
// oneOfMany: each then holds its pages only during Close, not all at once.
func New(w io.Writer, columns []output.Column, oneOfMany bool) *Table {
	t := &Table{w: w, columns: columns, cells: make([][]byte, len(columns))}
	for _, column := range columns {
		t.surveys = append(t.surveys, survey{declared: column.Type})
	}
	t.surveying = slices.ContainsFunc(columns, func(c output.Column) bool { return dependsOnValues(c.Type) })
	t.spooling = t.surveying || oneOfMany
	return t
}

// NewEncoder implements output.Rows.
func (t *Table) NewEncoder() output.Encoder { return output.Packer{} }

// Write implements output.Rows.
func (t *Table) Write(rows []byte) error {
	if !t.spooling {
		return t.fileWriter().write(rows)
	}
	for rest := rows; t.surveying && len(rest) > 0; {
		rest = output.Unpack(rest, t.cells)
		for i, cell := range t.cells {
			if cell != nil {
				t.surveys[i].add(cell)
			}
		}
	}
	return t.waiting.Add(0, rows)
}

func (t *Table) fileWriter() *fileWriter {
	if t.file == nil {
		t.file = newFileWriter(t.w, t.columns, t.surveys)
	}
	return t.file
}

// Close completes the file.
func (t *Table) Close() error {
	file := t.fileWriter()
	err := t.waiting.Drain(func(_ int, rows []byte) error { return file.write(rows) })
	if err == nil {
		err = file.close()
	}
	return errors.Join(err, t.Discard())
}

// Discard frees what the table holds, without completing the file.
func (t *Table) Discard() error {
	err := t.waiting.Close()
	if t.file != nil {
		err = errors.Join(err, t.file.pages.clear())
		t.file = nil
	}
	return err
}
