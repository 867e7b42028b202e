// Package decimal is the arithmetic of map expressions: decimal, and exact but
// for division. Numbers of up to 18 digits are worked on without allocating.
package decimal

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/cockroachdb/apd/v3"
)

// MaxDigits is how many digits a number may have on each side of the point.
// It is the most that a PostgreSQL column can declare, and covers every double.
// Parse refuses more, and arithmetic that needs more gives an infinity.
const MaxDigits = 1000

const (
	// narrowDigits is how many digits always fit in an int64.
	narrowDigits = 18
	// maxNarrowExponent keeps any int64 coefficient within MaxDigits.
	maxNarrowExponent = MaxDigits - narrowDigits - 1
)

// Number is an immutable decimal number, an infinity or NaN. The zero value is 0.
// Equal numbers may be stored differently: compare them with Cmp.
type Number struct {
	// A narrow number is coefficient × 10^exponent. The coefficient is never math.MinInt64.
	coefficient int64
	exponent    int
	// wide holds the value instead if it is not nil. It is never zero.
	wide *apd.Decimal
}

var (
	notANumber       = apd.Decimal{Form: apd.NaN}
	positiveInfinity = apd.Decimal{Form: apd.Infinite}
	negativeInfinity = apd.Decimal{Form: apd.Infinite, Negative: true}
)

var powersOfTen = [...]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// FromInt returns i as a Number.
func FromInt(i int64) Number {
	if i == math.MinInt64 {
		return Number{wide: apd.New(i, 0)}
	}
	return Number{coefficient: i}
}

// NaN returns the number that is not one.
func NaN() Number { return Number{wide: &notANumber} }

// IsNaN reports whether n is NaN.
func (n Number) IsNaN() bool { return n.wide == &notANumber }

// IsInf reports whether n is either infinity.
func (n Number) IsInf() bool { return n.wide != nil && n.wide.Form == apd.Infinite }

// IsZero reports whether n is 0.
func (n Number) IsZero() bool { return n.wide == nil && n.coefficient == 0 }

// Sign returns -1, 0 or 1. It is 0 for NaN.
func (n Number) Sign() int {
	switch {
	case n.wide == nil:
		return cmp.Compare(n.coefficient, 0)
	case n.IsNaN():
		return 0
	default:
		return n.wide.Sign()
	}
}

// Int returns n if it is a whole number that fits an int64.
func (n Number) Int() (int64, bool) {
	switch {
	case n.wide != nil:
		if n.IsNaN() || n.Cmp(FromInt(math.MinInt64)) != 0 {
			return 0, false
		}
		return math.MinInt64, true // Every other int64 is narrow.
	case n.exponent == 0:
		return n.coefficient, true
	}
	if n = n.trimmed(); n.exponent < 0 {
		return 0, false
	}
	return scaleUp(n.coefficient, n.exponent)
}

// Cmp orders n and m as -1, 0 or 1. Neither may be NaN.
func (n Number) Cmp(m Number) int {
	if n.wide != nil || m.wide != nil {
		return compareWide(n, m)
	}
	a, b, _, ok := align(n, m)
	switch {
	case ok:
		return cmp.Compare(a, b)
	case n.exponent > m.exponent: // The one that overflowed is the further from zero.
		return n.Sign()
	default:
		return -m.Sign()
	}
}

// align gives two narrow numbers the same exponent, unless a coefficient would overflow.
func align(n, m Number) (a, b int64, exponent int, ok bool) {
	switch {
	case n.exponent == m.exponent:
		return n.coefficient, m.coefficient, n.exponent, true
	case n.exponent > m.exponent:
		a, ok = scaleUp(n.coefficient, n.exponent-m.exponent)
		return a, m.coefficient, m.exponent, ok
	default:
		b, ok = scaleUp(m.coefficient, m.exponent-n.exponent)
		return n.coefficient, b, n.exponent, ok
	}
}

func scaleUp(coefficient int64, places int) (int64, bool) {
	if places > narrowDigits {
		return 0, coefficient == 0
	}
	return multiply(coefficient, int64(powersOfTen[places]))
}

func multiply(a, b int64) (int64, bool) {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	return a * b, high|low>>63 == 0
}

func magnitude(i int64) uint64 { return uint64(max(i, -i)) }

func isNarrowExponent(exponent int) bool {
	return -maxNarrowExponent <= exponent && exponent <= maxNarrowExponent
}

// trimmed moves a narrow number's trailing zeros to its exponent, which may then be out of range.
func (n Number) trimmed() Number {
	if n.coefficient == 0 {
		return Number{}
	}
	for n.coefficient%10 == 0 {
		if n.coefficient%1e4 == 0 {
			n.coefficient, n.exponent = n.coefficient/1e4, n.exponent+4
		} else {
			n.coefficient, n.exponent = n.coefficient/10, n.exponent+1
		}
	}
	return n
}

// digitCount counts the digits of u, which is not 0.
func digitCount(u uint64) int {
	n := bits.Len64(u) * 1233 >> 12 // 1233/4096 is just under log10(2).
	if u >= powersOfTen[n] {
		n++
	}
	return n
}
