package output

import (
	"bytes"
	"time"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// Number is the digits of an integer or decimal cell. They share its memory.
type Number struct {
	Negative bool   // never set for zero
	Whole    []byte // without leading zeros, so empty below one
	Fraction []byte // as written
}

// ParseNumber splits a valid integer or decimal cell.
func ParseNumber(cell []byte) Number {
	cell = xmlchar.Trim(cell)
	var n Number
	if len(cell) > 0 && (cell[0] == '-' || cell[0] == '+') {
		n.Negative, cell = cell[0] == '-', cell[1:]
	}
	for len(cell) > 0 && cell[0] == '0' {
		cell = cell[1:]
	}
	n.Whole = cell
	if point := bytes.IndexByte(cell, '.'); point >= 0 {
		n.Whole, n.Fraction = cell[:point], cell[point+1:]
	}
	if n.Negative && len(n.Whole) == 0 {
		n.Negative = len(bytes.TrimLeft(n.Fraction, "0")) > 0
	}
	return n
}

// Append writes the number in JSON's syntax, keeping every decimal place.
func (n Number) Append(dst []byte) []byte {
	if n.Negative {
		dst = append(dst, '-')
	}
	if len(n.Whole) == 0 {
		dst = append(dst, '0')
	}
	dst = append(dst, n.Whole...)
	if len(n.Fraction) > 0 {
		dst = append(append(dst, '.'), n.Fraction...)
	}
	return dst
}

// IsTrue reads a valid boolean cell.
func IsTrue(cell []byte) bool {
	cell = xmlchar.Trim(cell)
	return string(cell) == "true" || string(cell) == "1"
}

// Clock is the reading of a date or date-time cell, with no offset applied.
type Clock struct {
	Seconds       int64  // since the start of 1970
	Fraction      []byte // digits after the point, without trailing zeros
	HasOffset     bool
	OffsetMinutes int
}

// SecondsPerDay holds for every day, since XML Schema has no leap seconds.
const SecondsPerDay = 24 * 60 * 60

// ParseClock reads a valid date or date-time cell.
func ParseClock(cell []byte) Clock {
	m, _ := xsd.ParseMoment(cell)
	return Clock{
		Seconds:       time.Date(m.Year, time.Month(m.Month), m.Day, m.Hour, m.Minute, m.Second, 0, time.UTC).Unix(),
		Fraction:      bytes.TrimRight(m.Fraction, "0"),
		HasOffset:     m.HasOffset,
		OffsetMinutes: m.OffsetMinutes,
	}
}

// Ticks counts the reading in units of 10^-places seconds. The caller makes
// sure that the result fits.
func (c Clock) Ticks(places int) int64 {
	ticks := c.Seconds
	for i := range places {
		ticks *= 10
		if i < len(c.Fraction) {
			ticks += int64(c.Fraction[i] - '0')
		}
	}
	return ticks
}
