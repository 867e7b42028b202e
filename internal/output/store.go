package output

import (
	"fmt"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

const (
	// MicroPlaces is the places of a second that a typed store keeps.
	// Nanoseconds would reach only from 1677 to 2262, and many readers refuse them.
	MicroPlaces = 6
	// The years 1 to 9999, which is all that Python and most databases hold.
	firstSecond, lastSecond = -62135596800, 253402300799

	keepAsText = `declare type = "string"`
)

// Store names an output that keeps a date without an offset, and a time in microseconds of UTC.
// Its methods are for a Limit.
type Store string

// DateMisfit says why the store cannot hold a valid date, or returns "".
func (s Store) DateMisfit(cell []byte) string {
	if len(cell) == len("2000-01-01") && cell[0] != '0' {
		return ""
	}
	c := ParseClock(cell)
	if c.Seconds < firstSecond || c.Seconds > lastSecond {
		return fmt.Sprintf("is outside the years 1 to 9999 that %s's readers hold; %s", s, keepAsText)
	}
	if c.OffsetMinutes != 0 {
		return fmt.Sprintf("has an offset, which %s's DATE cannot hold; drop it with substring(VALUE, 1, 10), or %s",
			s, keepAsText)
	}
	return ""
}

// DateTimeMisfit says why the store cannot hold a valid date and time, or returns "".
func (s Store) DateTimeMisfit(cell []byte) string {
	// Too short for a seventh decimal place, and too far from the ends of the range for an offset to cross one.
	if len(cell) <= len("2000-01-01T00:00:00.000000") && cell[4] == '-' && cell[0] >= '1' && cell[0] <= '8' {
		return ""
	}
	c := ParseClock(cell).InUTC()
	if c.Seconds < firstSecond || c.Seconds > lastSecond {
		return fmt.Sprintf("is outside the years 1 to 9999, in UTC, that %s's readers hold; %s", s, keepAsText)
	}
	if len(c.Fraction) > MicroPlaces {
		return fmt.Sprintf(`is finer than the microseconds of %s's TIMESTAMP; `+
			`cut it with replace(VALUE, '(\.\d{6})\d+', '$1'), or %s`, s, keepAsText)
	}
	return ""
}

// WiderInteger returns the remedy for an integer past 64 bits.
func WiderInteger(cell []byte) string {
	if len(ParseNumber(cell).Whole) <= xsd.MaxPrecision {
		return fmt.Sprintf("declare type = %q", xsd.Digits{Precision: xsd.MaxPrecision})
	}
	return keepAsText
}

// InUTC applies the reading's offset, if it has one.
func (c Clock) InUTC() Clock {
	c.Seconds -= int64(c.OffsetMinutes) * 60
	c.OffsetMinutes = 0
	return c
}
