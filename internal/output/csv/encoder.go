package csv

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/output/csv/fields"
)

type encoder struct {
	fields     *fields.Encoder
	null       []byte
	crlf       bool
	needsGuard func(cell []byte) bool
	guarded    int64
	scratch    []byte // a cell with the guard before it
}

// AppendRow appends one line. It may overwrite any spare capacity of dst, and
// is fastest when there is plenty.
func (e *encoder) AppendRow(dst []byte, cells [][]byte) []byte {
	switch {
	case len(cells) > 1 && len(e.null) == 0:
		var done int
		if dst, done = e.fields.AppendRun(dst, cells); done < len(cells) {
			dst = e.appendValues(dst, cells[done:])
		}
	case len(cells) == 1 && len(cells[0]) == 0 && !e.isNull(cells[0]):
		// Readers skip a blank line, which would lose the row.
		dst = e.fields.AppendQuoted(dst, nil)
	case len(cells) == 1 && string(cells[0]) == `\.`:
		// PostgreSQL takes this line for the end of the data.
		dst = e.fields.AppendQuoted(dst, cells[0])
	default:
		dst = e.appendWithNulls(dst, cells)
	}
	dst = e.fields.TrimDelimiter(dst)
	if e.crlf {
		dst = append(dst, '\r')
	}
	return append(dst, '\n')
}

func (e *encoder) Guarded() int64 { return e.guarded }

func (e *encoder) isNull(cell []byte) bool { return cell == nil && len(e.null) > 0 }

func (e *encoder) looksNull(cell []byte) bool { return len(e.null) > 0 && bytes.Equal(cell, e.null) }

// appendWithNulls keeps from appendValues the cells that the null text affects.
func (e *encoder) appendWithNulls(dst []byte, cells [][]byte) []byte {
	start := 0
	for i, cell := range cells {
		if e.isNull(cell) || e.looksNull(cell) {
			dst = e.appendCell(e.appendValues(dst, cells[start:i]), cell)
			start = i + 1
		}
	}
	return e.appendValues(dst, cells[start:])
}

func (e *encoder) appendValues(dst []byte, cells [][]byte) []byte {
	for len(cells) > 0 {
		var done int
		if dst, done = e.fields.AppendRun(dst, cells); done == len(cells) {
			break
		}
		dst = e.appendCell(dst, cells[done])
		cells = cells[done+1:]
	}
	return dst
}

// appendCell is the slow path, which is right for every cell.
func (e *encoder) appendCell(dst, cell []byte) []byte {
	if e.isNull(cell) {
		return e.fields.AppendBare(dst, e.null)
	}
	if e.needsGuard(cell) {
		e.guarded++
		e.scratch = append(append(e.scratch[:0], guard), cell...)
		cell = e.scratch
	}
	if e.looksNull(cell) {
		return e.fields.AppendQuoted(dst, cell)
	}
	return e.fields.Append(dst, cell)
}
