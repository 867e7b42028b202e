package parquet

import (
	"fmt"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
)

const (
	// A page's size is an int32, and compression may add a sixth to it.
	maxTextBytes = 1 << 30

	maxInt64, minInt64 = "9223372036854775807", "9223372036854775808" // their digits

	store = output.Store("Parquet")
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
			limit.Misfit = store.DateMisfit
		case column.Type == xsd.DateTime:
			limit.Misfit = store.DateTimeMisfit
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
	if digits := len(n.Whole); digits < len(limit) || digits == len(limit) && string(n.Whole) <= limit {
		return ""
	}
	return "does not fit Parquet's INT64; " + output.WiderInteger(cell)
}

func decimalMisfit(cell []byte) string {
	if bareDecimal.Holds(cell) {
		return ""
	}
	return "does not fit in Parquet: it " + bareDecimal.Misfit(cell)
}
