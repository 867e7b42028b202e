// Package unique keeps the first row of each key.
//
// An Encoder, on any core, puts each row's key beside its encoding. The rows then come in order to one
// goroutine, which cuts them apart again and asks a keyset.Set whether each key is new.
package unique

import (
	"bytes"
	"encoding/binary"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
)

// appendValue appends one spelling for all the cells that a store takes for the same value of the type.
func appendValue(dst []byte, of xsd.Type, cell []byte) []byte {
	switch of {
	case xsd.Integer, xsd.Decimal:
		number := output.ParseNumber(cell)
		number.Fraction = bytes.TrimRight(number.Fraction, "0")
		return number.Append(dst)
	case xsd.Boolean:
		if output.IsTrue(cell) {
			return append(dst, '1')
		}
		return append(dst, '0')
	case xsd.Date: // a store's date has no offset
		return binary.AppendVarint(dst, output.ParseClock(cell).Seconds/output.SecondsPerDay)
	case xsd.DateTime:
		clock := output.ParseClock(cell)
		return append(binary.AppendVarint(dst, clock.Seconds-60*int64(clock.OffsetMinutes)), clock.Fraction...)
	}
	return append(dst, cell...)
}
