package parquet

import (
	"cmp"
	"encoding/binary"
	"math/bits"

	"github.com/parquet-go/parquet-go"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
)

const (
	// The most digits that Parquet's DECIMAL holds in 4 and in 8 bytes. The rest take wideBytes.
	int32Digits, int64Digits = 9, 18
	wideBytes                = 16
)

// bareDecimal is how a decimal with no declared digits is stored. It is also Spark's default.
var bareDecimal = xsd.Digits{Precision: xsd.MaxPrecision, Scale: 18}

// storage is a Parquet type and the way from a cell to a value of it.
type storage struct {
	node parquet.Node
	// convert may keep the value's bytes in room, which has wideBytes. Text needs none.
	convert func(cell, room []byte) parquet.Value
}

func storageOf(column output.Column) storage {
	switch column.Type {
	case xsd.Boolean:
		return storage{parquet.Leaf(parquet.BooleanType), func(cell, _ []byte) parquet.Value {
			return parquet.BooleanValue(output.IsTrue(cell))
		}}
	case xsd.Integer:
		return storage{parquet.Int(64), func(cell, _ []byte) parquet.Value {
			return parquet.Int64Value(int64(unscaled(cell, 0).low))
		}}
	case xsd.Decimal:
		return decimalStorage(cmp.Or(column.Digits, bareDecimal))
	case xsd.Date:
		return storage{parquet.Date(), func(cell, _ []byte) parquet.Value {
			return parquet.Int32Value(int32(output.ParseClock(cell).Seconds / output.SecondsPerDay))
		}}
	case xsd.DateTime:
		// Not marked as UTC, or readers would move a time without an offset into their own zone.
		return storage{parquet.TimestampAdjusted(parquet.Microsecond, false), func(cell, _ []byte) parquet.Value {
			return parquet.Int64Value(output.ParseClock(cell).InUTC().Ticks(output.MicroPlaces))
		}}
	}
	return storage{node: parquet.String()}
}

func decimalStorage(d xsd.Digits) storage {
	switch {
	case d.Precision <= int32Digits:
		return storage{parquet.Decimal(d.Scale, d.Precision, parquet.Int32Type), func(cell, _ []byte) parquet.Value {
			return parquet.Int32Value(int32(unscaled(cell, d.Scale).low))
		}}
	case d.Precision <= int64Digits:
		return storage{parquet.Decimal(d.Scale, d.Precision, parquet.Int64Type), func(cell, _ []byte) parquet.Value {
			return parquet.Int64Value(int64(unscaled(cell, d.Scale).low))
		}}
	}
	node := parquet.Decimal(d.Scale, d.Precision, parquet.FixedLenByteArrayType(wideBytes))
	return storage{node, func(cell, room []byte) parquet.Value {
		n := unscaled(cell, d.Scale)
		binary.BigEndian.PutUint64(room, n.high)
		binary.BigEndian.PutUint64(room[8:], n.low)
		return parquet.FixedLenByteArrayValue(room)
	}}
}

// int128 is an integer in two's complement.
type int128 struct{ high, low uint64 }

// unscaled returns a cell's number times 10^places. Any further places hold zeros.
func unscaled(cell []byte, places int) (result int128) {
	n := output.ParseNumber(cell)
	n.Fraction = n.Fraction[:min(len(n.Fraction), places)]
	for _, digit := range n.Whole {
		result = result.shiftIn(digit)
	}
	for _, digit := range n.Fraction {
		result = result.shiftIn(digit)
	}
	for zeros := places - len(n.Fraction); zeros > 0; zeros -= int64Digits {
		result = result.times(powersOfTen[min(zeros, int64Digits)])
	}
	if n.Negative {
		low, borrow := bits.Sub64(0, result.low, 0)
		return int128{-result.high - borrow, low}
	}
	return result
}

var powersOfTen = [int64Digits + 1]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

func (n int128) times(factor uint64) int128 {
	overflow, low := bits.Mul64(n.low, factor)
	return int128{n.high*factor + overflow, low}
}

func (n int128) shiftIn(digit byte) int128 {
	n = n.times(10)
	low, carry := bits.Add64(n.low, uint64(digit-'0'), 0)
	return int128{n.high + carry, low}
}
