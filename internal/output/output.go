// Package output defines what every output format offers: rows are encoded in
// parallel, then written in order.
package output

import (
	"github.com/xmlrows/xmlrows/internal/simd"
	"github.com/xmlrows/xmlrows/internal/xsd"
)

// Column is one column of a table.
type Column struct {
	Name string
	Type xsd.Type
}

// Encoder turns cells into the bytes that its table's Write takes. Each
// goroutine needs its own.
type Encoder interface {
	// AppendRow appends one encoded row to dst. A nil cell is missing and a
	// non-nil empty one is empty. Cells are valid UTF-8, and a typed column's
	// cell is nil or valid for its type, perhaps with white space around it.
	AppendRow(dst []byte, cells [][]byte) []byte
	// Guarded counts the cells changed so that a spreadsheet does not take
	// them for formulas.
	Guarded() int64
}

// LineEncoder is an Encoder with a short cut for rows that all have the same sources.
type LineEncoder interface {
	// NewLine returns nil if there is none after all.
	NewLine(sources []simd.Source) Line
}

// Line appends what AppendRow would, on the terms of simd.Line.
type Line interface {
	Append(dst []byte, record *simd.Span, areas *simd.Areas, cells [][]byte) (out []byte, doubts uint64, ok bool)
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
