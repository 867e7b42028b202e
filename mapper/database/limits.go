package database

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

const (
	// maxValue is the default of SQLITE_MAX_LENGTH, and a little under PostgreSQL's bound.
	maxValue = 1_000_000_000
	// maxPostgresKey is what an entry of a B-tree holds, 2704 bytes, less its headers.
	maxPostgresKey = 2692
	// The digits that PostgreSQL's numeric holds before and after the point.
	maxWholeDigits, maxPlaces = 131072, 16383
	// The decimal digits that always come back from a float as they went in.
	float32Digits, float64Digits = 6, 15
	// maxFloatDigits keeps a number within the range of the smallest float.
	maxFloatDigits = 37

	postgresTypes = output.Store("PostgreSQL")
)

// misfit says why a column cannot hold a cell exactly, or returns "".
func (c *column) misfit(cell []byte) string {
	h := &c.holds
	if h.kind == xsd.String {
		return c.textMisfit(cell)
	}
	if cell = xmlchar.Trim(cell); len(cell) == 0 {
		return ""
	}
	if c.kind == xsd.String && !h.kind.Valid(cell) {
		return fmt.Sprintf("is no %s, and the table's column is %s", h.kind.Name(), h.declared)
	}
	switch form := c.form(); {
	case form == xsd.Boolean:
		return ""
	case h.kind == xsd.Integer:
		return h.integerMisfit(cell)
	case h.kind == xsd.Decimal:
		return h.decimalMisfit(cell)
	case !h.parsed:
		return ""
	case h.kind == xsd.Date:
		return postgresTypes.DateMisfit(cell)
	case h.places < output.MicroPlaces && len(output.ParseClock(cell).Fraction) > h.places:
		return h.wouldRound()
	}
	return postgresTypes.DateTimeMisfit(cell)
}

func (c *column) textMisfit(cell []byte) string {
	h := &c.holds
	if h.characters > 0 && c.kind != xsd.String {
		cell = c.appendValue(nil, xmlchar.Trim(cell))
	}
	switch {
	case bytes.IndexByte(cell, 0) >= 0:
		return "holds a NUL, which text in a database cannot"
	case len(cell) > maxValue:
		return fmt.Sprintf("has %d bytes, and a database's value holds %d", len(cell), maxValue)
	case h.keyBytes > 0 && len(cell) > h.keyBytes:
		return fmt.Sprintf("has %d bytes, and a key in PostgreSQL holds %d", len(cell), h.keyBytes)
	case h.characters > 0 && utf8.RuneCount(cell) > h.characters:
		return fmt.Sprintf("has %d characters, and the table's column is %s", utf8.RuneCount(cell), h.declared)
	}
	return ""
}

func (h *capacity) integerMisfit(cell []byte) string {
	if _, err := strconv.ParseInt(string(cell), 10, h.bits); err == nil {
		return ""
	}
	if h.bits < 64 {
		return "does not fit the table's column, which is " + h.declared
	}
	return "does not fit the database's " + h.declared + "; " + output.WiderInteger(cell)
}

func (h *capacity) decimalMisfit(cell []byte) string {
	n := output.ParseNumber(cell)
	switch {
	case h.digits.IsSet() && !h.digits.Holds(cell):
		return "does not fit the table's column, which is " + h.declared
	case len(n.Whole) > maxWholeDigits || len(n.Fraction) > maxPlaces:
		return `has more digits than the database's numbers; declare type = "string"`
	case h.significant == 0:
		return ""
	}
	digits := append(bytes.Clone(n.Whole), bytes.TrimRight(n.Fraction, "0")...)
	if len(digits) > maxFloatDigits || len(bytes.TrimLeft(digits, "0")) > h.significant {
		return h.wouldRound()
	}
	return ""
}

func (h *capacity) wouldRound() string {
	return "would be rounded in the table's column, which is " + h.declared
}
