package database

import (
	"bytes"
	"cmp"
	"strconv"
	"time"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/mapper"
)

// An encoder rewrites typed cells as the database reads them, before the store's own encoder gets the row.
type encoder struct {
	table   *table
	next    mapper.Encoder
	typed   []int
	cells   [][]byte
	scratch []byte
}

func newEncoder(t *table, next mapper.Encoder) *encoder {
	e := &encoder{table: t, next: next}
	for i, c := range t.columns {
		if c.form() != xsd.String {
			e.typed = append(e.typed, i)
		}
	}
	return e
}

// form is the type by which a cell is read. Text that goes to a typed column is taken for that type.
func (c *column) form() xsd.Type { return cmp.Or(c.kind, c.holds.kind) }

func (e *encoder) AppendRow(dst []byte, cells [][]byte) []byte {
	if len(e.typed) == 0 {
		return e.next.AppendRow(dst, cells)
	}
	e.cells, e.scratch = append(e.cells[:0], cells...), e.scratch[:0]
	for _, i := range e.typed {
		cell := xmlchar.Trim(cells[i])
		if len(cell) == 0 {
			e.cells[i] = nil
			continue
		}
		start := len(e.scratch)
		e.scratch = e.table.columns[i].appendValue(e.scratch, cell)
		e.cells[i] = e.scratch[start:]
	}
	return e.next.AppendRow(dst, e.cells)
}

func (c *column) appendValue(dst, cell []byte) []byte {
	switch form := c.form(); {
	case form == xsd.Integer || form == xsd.Decimal:
		return output.ParseNumber(cell).Append(dst)
	case form == xsd.Boolean && c.holds.kind == xsd.String:
		return strconv.AppendBool(dst, output.IsTrue(cell))
	case form == xsd.Boolean && output.IsTrue(cell):
		return append(dst, '1')
	case form == xsd.Boolean:
		return append(dst, '0')
	case !c.holds.parsed:
		return append(dst, cell...)
	case form == xsd.Date:
		return append(dst, cell[:len(time.DateOnly)]...) // the limits leave no other offset than zero
	case len(cell) == len(time.DateTime) && !bytes.HasPrefix(cell, []byte("0000")):
		return append(dst, cell...)
	}
	// PostgreSQL's timestamp would drop an offset, not apply it.
	clock := output.ParseClock(cell).InUTC()
	dst = time.Unix(clock.Seconds, 0).UTC().AppendFormat(dst, time.DateTime)
	if len(clock.Fraction) > 0 {
		dst = append(append(dst, '.'), clock.Fraction...)
	}
	return dst
}

func (e *encoder) Limits() (limits []mapper.Limit) {
	for i := range e.table.columns {
		limits = append(limits, mapper.Limit{Column: i, Misfit: e.table.columns[i].misfit})
	}
	return limits
}
