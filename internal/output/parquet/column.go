package parquet

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/parquet-go/parquet-go"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xsd"
)

const (
	// The most digits that Parquet's DECIMAL holds in 8 and in 16 bytes. Few
	// readers go further: DuckDB, for one, rounds wider decimals to floats.
	narrowDigits = 18
	wideDigits   = 38
	wideBytes    = 16

	microPlaces = 6
	nanoPlaces  = 9
	// Nanoseconds in an int64 reach from 1677 to 2262.
	nanoReach = math.MaxInt64/1_000_000_000 - 1
	// The years 1 to 9999, which is all that Python and most databases hold.
	firstSecond, lastSecond = -62135596800, 253402300799
)

// survey learns what a column's values need, to find a type that holds every
// one of them exactly.
type survey struct {
	declared      xsd.Type
	whole, places int  // the most digits before and after the point
	beyondInt64   bool // of a number, or of a time in nanoseconds
	local, utc    bool // times without an offset, and with an offset of zero
	needsText     bool
}

// dependsOnValues reports whether the Parquet type is unknown until all rows are seen.
func dependsOnValues(t xsd.Type) bool { return t != xsd.String && t != xsd.Boolean }

func (s *survey) add(cell []byte) {
	switch s.declared {
	case xsd.Integer, xsd.Decimal:
		n := output.ParseNumber(cell)
		s.whole, s.places = max(s.whole, len(n.Whole)), max(s.places, len(n.Fraction))
		s.beyondInt64 = s.beyondInt64 || !fitsInt64(n)
	case xsd.Date, xsd.DateTime:
		c := output.ParseClock(cell)
		s.places = max(s.places, len(c.Fraction))
		s.local, s.utc = s.local || !c.HasOffset, s.utc || c.HasOffset
		s.beyondInt64 = s.beyondInt64 || c.Seconds < -nanoReach || c.Seconds > nanoReach
		s.needsText = s.needsText || c.OffsetMinutes != 0 || c.Seconds < firstSecond || c.Seconds > lastSecond
	}
}

func fitsInt64(n output.Number) bool {
	limit := "9223372036854775807"
	if n.Negative {
		limit = "9223372036854775808"
	}
	return len(n.Whole) < len(limit) || len(n.Whole) == len(limit) && string(n.Whole) <= limit
}

// storage is a Parquet type and the way from a cell to a value of it.
type storage struct {
	node    parquet.Node
	convert func(cell []byte) parquet.Value
}

func (s *survey) storage() storage {
	switch s.declared {
	case xsd.String:
		return storage{parquet.String(), parquet.ByteArrayValue}
	case xsd.Boolean:
		return storage{parquet.Leaf(parquet.BooleanType), func(cell []byte) parquet.Value {
			return parquet.BooleanValue(output.IsTrue(cell))
		}}
	case xsd.Integer, xsd.Decimal:
		return s.numberStorage()
	}
	return s.clockStorage()
}

func (s *survey) numberStorage() storage {
	switch digits := s.whole + s.places; {
	case s.declared == xsd.Integer && !s.beyondInt64:
		return storage{parquet.Int(64), s.narrowNumber}
	case digits <= narrowDigits:
		return storage{parquet.Decimal(s.places, narrowDigits, parquet.Int64Type), s.narrowNumber}
	case digits <= wideDigits:
		return storage{parquet.Decimal(s.places, wideDigits, parquet.FixedLenByteArrayType(wideBytes)), s.wideNumber}
	}
	return textStorage()
}

func (s *survey) clockStorage() storage {
	switch {
	case s.needsText || s.utc && (s.local || s.declared == xsd.Date):
		return textStorage()
	case s.declared == xsd.Date:
		return storage{parquet.Date(), func(cell []byte) parquet.Value {
			return parquet.Int32Value(int32(output.ParseClock(cell).Seconds / output.SecondsPerDay))
		}}
	case s.places <= microPlaces:
		return timestampStorage(parquet.Microsecond, microPlaces, s.utc)
	case s.places <= nanoPlaces && !s.beyondInt64:
		return timestampStorage(parquet.Nanosecond, nanoPlaces, s.utc)
	}
	return textStorage()
}

func timestampStorage(unit parquet.TimeUnit, places int, utc bool) storage {
	return storage{parquet.TimestampAdjusted(unit, utc), func(cell []byte) parquet.Value {
		return parquet.Int64Value(output.ParseClock(cell).Ticks(places))
	}}
}

// textStorage is for a typed column that no Parquet type holds exactly.
func textStorage() storage {
	return storage{parquet.String(), func(cell []byte) parquet.Value {
		return parquet.ByteArrayValue(xmlchar.Trim(cell))
	}}
}

func (s *survey) narrowNumber(cell []byte) parquet.Value {
	return parquet.Int64Value(int64(unscaled(output.ParseNumber(cell), s.places).low))
}

func (s *survey) wideNumber(cell []byte) parquet.Value {
	n := unscaled(output.ParseNumber(cell), s.places)
	bigEndian := binary.BigEndian.AppendUint64(make([]byte, 0, wideBytes), n.high)
	return parquet.FixedLenByteArrayValue(binary.BigEndian.AppendUint64(bigEndian, n.low))
}

// int128 is an integer in two's complement.
type int128 struct{ high, low uint64 }

// unscaled returns n times 10^places.
func unscaled(n output.Number, places int) (result int128) {
	for _, digit := range n.Whole {
		result = result.shiftIn(digit)
	}
	for _, digit := range n.Fraction {
		result = result.shiftIn(digit)
	}
	for range places - len(n.Fraction) {
		result = result.shiftIn('0')
	}
	if n.Negative {
		low, borrow := bits.Sub64(0, result.low, 0)
		return int128{-result.high - borrow, low}
	}
	return result
}

func (n int128) shiftIn(digit byte) int128 {
	overflow, low := bits.Mul64(n.low, 10)
	low, carry := bits.Add64(low, uint64(digit-'0'), 0)
	return int128{n.high*10 + overflow + carry, low}
}
