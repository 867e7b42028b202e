package decimal

import (
	"bytes"
	"strconv"

	"github.com/cockroachdb/apd/v3"

	"github.com/xmlrows/xmlrows/internal/xmlchar"
)

// Parse reads a finite number, which may have white space around it, a sign and
// an exponent. It refuses one that is beyond MaxDigits.
func Parse(text []byte) (Number, bool) {
	if len(text) == 0 || len(text) > narrowDigits {
		return parseAnyForm(text)
	}
	digits := text
	if text[0] == '-' {
		digits = text[1:]
	}
	var n Number
	point := -1
	for i, c := range digits {
		switch {
		case c-'0' <= 9:
			n.coefficient = n.coefficient*10 + int64(c-'0')
		case c == '.' && point < 0 && i > 0:
			point, n.exponent = i, i+1-len(digits)
		default:
			return parseAnyForm(text)
		}
	}
	if text[0] == '-' {
		n.coefficient = -n.coefficient
	}
	return n, len(digits) > 0
}

func parseAnyForm(text []byte) (Number, bool) {
	negative, rest := cutSign(xmlchar.Trim(text))
	whole, rest := cutDigits(rest)
	var fraction []byte
	if len(rest) > 0 && rest[0] == '.' {
		fraction, rest = cutDigits(rest[1:])
	}
	exponent, ok := parseExponent(rest)
	if !ok || len(whole)+len(fraction) == 0 {
		return Number{}, false
	}

	// Zeros at either end count towards no limit.
	fraction = bytes.TrimRight(fraction, "0")
	exponent -= int64(len(fraction))
	if len(fraction) == 0 {
		trimmed := bytes.TrimRight(whole, "0")
		whole, exponent = trimmed, exponent+int64(len(whole)-len(trimmed))
	}
	if whole = bytes.TrimLeft(whole, "0"); len(whole) == 0 {
		fraction = bytes.TrimLeft(fraction, "0")
	}
	switch count := int64(len(whole) + len(fraction)); {
	case count == 0:
		return Number{}, true
	case exponent < -MaxDigits || count+exponent > MaxDigits:
		return Number{}, false
	}
	return fromDigits(negative, whole, fraction, int(exponent)), true
}

// fromDigits returns the integer spelled by high and then low, times 10^exponent.
func fromDigits(negative bool, high, low []byte, exponent int) Number {
	if len(high)+len(low) > narrowDigits || !isNarrowExponent(exponent) {
		d := &apd.Decimal{Negative: negative, Exponent: int32(exponent)}
		d.Coeff.SetString(string(high)+string(low), 10)
		return fromWide(d)
	}
	n := Number{exponent: exponent}
	for _, digits := range [...][]byte{high, low} {
		for _, c := range digits {
			n.coefficient = n.coefficient*10 + int64(c-'0')
		}
	}
	if negative {
		return n.Neg()
	}
	return n
}

// parseExponent reads "" or the likes of "E-3".
func parseExponent(text []byte) (exponent int64, ok bool) {
	if len(text) == 0 {
		return 0, true
	}
	negative, rest := cutSign(text[1:])
	digits, rest := cutDigits(rest)
	for _, c := range digits {
		exponent = min(exponent*10+int64(c-'0'), 1e15) // No text has the zeros to make up for this.
	}
	if negative {
		exponent = -exponent
	}
	return exponent, (text[0] == 'e' || text[0] == 'E') && len(digits) > 0 && len(rest) == 0
}

func cutSign(text []byte) (negative bool, rest []byte) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', text[1:]
	}
	return false, text
}

func cutDigits(text []byte) (digits, rest []byte) {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return text[:n], text[n:]
}

// Append appends n with no exponent and no trailing zeros after the point, so
// equal numbers give equal text. The others are NaN, Infinity and -Infinity.
func (n Number) Append(dst []byte) []byte {
	if n.wide != nil {
		return n.wide.Append(dst, 'f')
	}
	if n.exponent == 0 || n.coefficient == 0 {
		return strconv.AppendInt(dst, n.coefficient, 10)
	}
	if n.coefficient < 0 {
		dst = append(dst, '-')
	}
	u, places := magnitude(n.coefficient), -n.exponent
	for places > 0 && u%10 == 0 {
		u, places = u/10, places-1
	}
	if places <= 0 {
		return appendZeros(strconv.AppendUint(dst, u, 10), -places)
	}
	start := len(dst)
	dst = append(dst, make([]byte, max(digitCount(u), places+1)+1)...)
	text := dst[start:]
	point := len(text) - places - 1
	for i := len(text) - 1; i >= 0; i-- {
		if i == point {
			text[i] = '.'
		} else {
			text[i], u = '0'+byte(u%10), u/10
		}
	}
	return dst
}

func appendZeros(dst []byte, count int) []byte {
	for range count {
		dst = append(dst, '0')
	}
	return dst
}

// String returns the text that Append appends.
func (n Number) String() string { return string(n.Append(nil)) }
