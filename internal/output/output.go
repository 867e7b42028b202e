// Package output defines what every output format offers: rows are encoded in
// parallel, then written in order.
package output

import (
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// Column is one column of a table.
type Column struct {
	Name   string
	Type   xsd.Type
	Digits xsd.Digits // of a decimal, if the map declares them
}

// Encoder turns cells into the bytes that its table's Write takes. Each
// goroutine needs its own.
type Encoder interface {
	// AppendRow appends one encoded row to dst. A nil cell is missing and a
	// non-nil empty one is empty. Cells are valid UTF-8, and a typed column's
	// cell is nil or valid for its type, perhaps with white space around it.
	// They are within the limits of a LimitedEncoder.
	AppendRow(dst []byte, cells [][]byte) []byte
	// Guarded counts the cells changed so that a spreadsheet does not take
	// them for formulas.
	Guarded() int64
}

// Rows receives the rows of one table.
type Rows interface {
	NewEncoder() Encoder
	// Write takes one or more whole encoded rows, in order, from one
	// goroutine. It does not keep the slice.
	Write(rows []byte) error
}

// Table is Rows that must be closed to be complete. Close leaves the
// underlying writer open.
type Table interface {
	Rows
	Close() error
}
