package parquet

import (
	"fmt"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
)

const (
	// The years 1 to 9999, which is all that Python and most databases hold.
	firstSecond, lastSecond = -62135596800, 253402300799
	// A page's size is an int32, and compression may add a sixth to it.
	maxTextBytes = 1 << 30

	maxInt64, minInt64 = "9223372036854775807", "9223372036854775808" // their digits

	keepAsText = `declare type = "string"`
)

// Limits lists what the columns' Parquet types cannot hold exactly.
func Limits(columns []output.Column) []output.Limit {
	var limits []output.Limit
	for i, column := range columns {
		limit := output.Limit{Column: i}
		switch {
		case column.Type == xsd.String:
			limit.SafeLength, limit.Misfit = maxTextBytes, textMisfit
		case column.Type == xsd.Integer:
			limit.SafeLength, limit.Misfit = len(maxInt64)-1, integerMisfit
		case column.Type == xsd.Decimal && !column.Digits.IsSet():
			limit.SafeLength, limit.Misfit = bareDecimal.Scale, decimalMisfit
		case column.Type == xsd.Date:
			limit.Misfit = dateMisfit
		case column.Type == xsd.DateTime:
			limit.Misfit = dateTimeMisfit
		default: // the type that the map declares is the one stored
			continue
		}
		limits = append(limits, limit)
	}
	return limits
}

func textMisfit(cell []byte) string {
	if len(cell) <= maxTextBytes {
		return ""
	}
	return fmt.Sprintf("has %d bytes, and a Parquet value holds %d; shorten it with substring(), or write another format",
		len(cell), maxTextBytes)
}

func integerMisfit(cell []byte) string {
	n, limit := output.ParseNumber(cell), maxInt64
	if n.Negative {
		limit = minInt64
	}
	switch digits := len(n.Whole); {
	case digits < len(limit) || digits == len(limit) && string(n.Whole) <= limit:
		return ""
	case digits <= xsd.MaxPrecision:
		return fmt.Sprintf("does not fit Parquet's INT64; declare type = %q", xsd.Digits{Precision: xsd.MaxPrecision})
	}
	return "does not fit Parquet's INT64; " + keepAsText
}

func decimalMisfit(cell []byte) string {
	if bareDecimal.Holds(cell) {
		return ""
	}
	return "does not fit in Parquet: it " + bareDecimal.Misfit(cell)
}

func dateMisfit(cell []byte) string {
	if len(cell) == len("2000-01-01") && cell[0] != '0' {
		return ""
	}
	c := output.ParseClock(cell)
	if c.Seconds < firstSecond || c.Seconds > lastSecond {
		return "is outside the years 1 to 9999 that Parquet's readers hold; " + keepAsText
	}
	if c.OffsetMinutes != 0 {
		return "has an offset, which Parquet's DATE cannot hold; drop it with substring(VALUE, 1, 10), or " + keepAsText
	}
	return ""
}

func dateTimeMisfit(cell []byte) string {
	// Too short for a seventh decimal place, and too far from the ends of the range for an offset to cross one.
	if len(cell) <= len("2000-01-01T00:00:00.000000") && cell[4] == '-' && cell[0] >= '1' && cell[0] <= '8' {
		return ""
	}
	c := inUTC(cell)
	if c.Seconds < firstSecond || c.Seconds > lastSecond {
		return "is outside the years 1 to 9999, in UTC, that Parquet's readers hold; " + keepAsText
	}
	if len(c.Fraction) > microPlaces {
		return `is finer than the microseconds of Parquet's TIMESTAMP; ` +
			`cut it with replace(VALUE, '(\.\d{6})\d+', '$1'), or ` + keepAsText
	}
	return ""
}
