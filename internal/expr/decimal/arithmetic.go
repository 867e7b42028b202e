package decimal

import (
	"math"
	"math/bits"
)

// quotientDigits is the precision of Div: the least that XML Schema asks of a decimal.
const quotientDigits = 18

// Neg returns -n.
func (n Number) Neg() Number {
	if n.wide != nil {
		return operate(exact.Sub, Number{}, n)
	}
	return Number{coefficient: -n.coefficient, exponent: n.exponent}
}

// Abs returns n without its sign.
func (n Number) Abs() Number {
	if n.Sign() < 0 {
		return n.Neg()
	}
	return n
}

// Add returns n + m.
func (n Number) Add(m Number) Number {
	if n.wide == nil && m.wide == nil {
		a, b, exponent, ok := align(n, m)
		if sum := a + b; ok && (sum^a)&(sum^b) >= 0 && sum != math.MinInt64 {
			return Number{coefficient: sum, exponent: exponent}
		}
	}
	return operate(exact.Add, n, m)
}

// Sub returns n - m.
func (n Number) Sub(m Number) Number { return n.Add(m.Neg()) }

// Mul returns n × m.
func (n Number) Mul(m Number) Number {
	if n.wide == nil && m.wide == nil {
		product, ok := multiply(n.coefficient, m.coefficient)
		exponent := n.exponent + m.exponent
		if !ok { // A quotient times 100 fits once the zeros are out of the way.
			a, b := n.trimmed(), m.trimmed()
			product, ok = multiply(a.coefficient, b.coefficient)
			exponent = a.exponent + b.exponent
		}
		if ok && isNarrowExponent(exponent) {
			return Number{coefficient: product, exponent: exponent}
		}
	}
	return operate(exact.Mul, n, m)
}

// Div returns n ÷ m to 18 significant digits, rounding half to even.
// Dividing by zero gives an infinity, or NaN if n is zero too.
func (n Number) Div(m Number) Number {
	if n.wide == nil && m.wide == nil && m.coefficient != 0 {
		if quotient := divideNarrow(n, m); isNarrowExponent(quotient.exponent) {
			return quotient
		}
	}
	return operate(division.Quo, n, m)
}

func divideNarrow(n, m Number) Number {
	if n.coefficient == 0 {
		return Number{}
	}
	// With both at 19 digits, one comparison tells how long the quotient will be.
	a, b := magnitude(n.coefficient), magnitude(m.coefficient)
	aShift, bShift := 19-digitCount(a), 19-digitCount(b)
	a, b = a*powersOfTen[aShift], b*powersOfTen[bShift]
	places := quotientDigits
	if a >= b {
		places--
	}
	high, low := bits.Mul64(a, powersOfTen[places])
	digits, remainder := bits.Div64(high, low, b)
	if remainder > b-remainder || remainder == b-remainder && digits%2 == 1 {
		digits++
	}
	quotient := Number{coefficient: int64(digits), exponent: n.exponent - aShift - places - m.exponent + bShift}
	if n.coefficient^m.coefficient < 0 {
		quotient.coefficient = -quotient.coefficient
	}
	return quotient.trimmed()
}

// Mod returns what truncating division of n by m leaves. It has the sign of n.
func (n Number) Mod(m Number) Number {
	if n.wide == nil && m.wide == nil && m.coefficient != 0 {
		if a, b, exponent, ok := align(n, m); ok {
			return Number{coefficient: a % b, exponent: exponent}
		}
	}
	return operate(remainders.Rem, n, m)
}

// Floor returns the greatest whole number that is not above n.
func (n Number) Floor() Number { return n.roundDown(0, false) }

// Ceiling returns the least whole number that is not below n.
func (n Number) Ceiling() Number { return n.Neg().Floor().Neg() }

// Round keeps digits places after the point, or clears that many before it if
// digits is negative. As in XPath, a half goes towards positive infinity.
func (n Number) Round(digits int) Number {
	return n.roundDown(max(-MaxDigits-1, min(digits, MaxDigits)), true)
}

// RoundAway is like Round, but a half goes away from zero.
func (n Number) RoundAway(digits int) Number {
	if n.Sign() < 0 {
		return n.Neg().Round(digits).Neg()
	}
	return n.Round(digits)
}

// roundDown floors n to a number of places, first adding half of the last place if asked.
func (n Number) roundDown(places int, addHalf bool) Number {
	dropped := -n.exponent - places
	if n.wide != nil || dropped > narrowDigits || !isNarrowExponent(-places) {
		return roundDownWide(n, places, addHalf)
	}
	if dropped <= 0 {
		return n
	}
	unit := int64(powersOfTen[dropped])
	kept, rest := n.coefficient/unit, n.coefficient%unit
	if rest < 0 {
		kept, rest = kept-1, rest+unit
	}
	if addHalf && 2*rest >= unit {
		kept++
	}
	return Number{coefficient: kept, exponent: -places}
}
