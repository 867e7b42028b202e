package decimal

import (
	"github.com/cockroachdb/apd/v3"
)

// The contexts trap nothing, so what is undefined gives NaN or an infinity.
var (
	exact      = apd.Context{MaxExponent: apd.MaxExponent, MinExponent: apd.MinExponent}
	division   = apd.Context{MaxExponent: apd.MaxExponent, MinExponent: apd.MinExponent, Precision: quotientDigits, Rounding: apd.RoundHalfEven}
	remainders = apd.Context{MaxExponent: apd.MaxExponent, MinExponent: apd.MinExponent, Precision: 2 * MaxDigits}
)

// widen returns n for apd to read, in scratch if need be.
func (n Number) widen(scratch *apd.Decimal) *apd.Decimal {
	if n.wide != nil {
		return n.wide
	}
	return scratch.SetFinite(n.coefficient, int32(n.exponent))
}

// fromWide takes over d, and narrows it if it can.
func fromWide(d *apd.Decimal) Number {
	if d.Form == apd.Finite {
		d.Reduce(d)
		exponent := int(d.Exponent)
		if d.Coeff.IsInt64() && isNarrowExponent(exponent) {
			n := Number{coefficient: d.Coeff.Int64(), exponent: exponent}
			if d.Negative {
				n.coefficient = -n.coefficient
			}
			return n
		}
		if exponent >= -MaxDigits && int(d.NumDigits())+exponent <= MaxDigits {
			return Number{wide: d}
		}
	}
	switch {
	case d.Form == apd.NaN:
		return NaN()
	case d.Negative:
		return Number{wide: &negativeInfinity}
	default:
		return Number{wide: &positiveInfinity}
	}
}

func operate(operation func(result, x, y *apd.Decimal) (apd.Condition, error), n, m Number) Number {
	var d [3]apd.Decimal // One allocation for all three.
	if _, err := operation(&d[0], n.widen(&d[1]), m.widen(&d[2])); err != nil {
		return NaN()
	}
	return fromWide(&d[0])
}

func compareWide(n, m Number) int {
	var x, y apd.Decimal
	return n.widen(&x).Cmp(m.widen(&y))
}

func roundDownWide(n Number, places int, addHalf bool) Number {
	if n.IsNaN() || n.IsInf() {
		return n
	}
	var shifted, result apd.Decimal
	shifted.Set(n.widen(&shifted))
	shifted.Exponent += int32(places)
	if addHalf {
		if _, err := exact.Add(&shifted, &shifted, apd.New(5, -1)); err != nil {
			return NaN()
		}
	}
	if _, err := exact.Floor(&result, &shifted); err != nil {
		return NaN()
	}
	result.Exponent -= int32(places)
	return fromWide(&result)
}
