package decimal

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/cockroachdb/apd/v3"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// Parse reads a finite number, which may have white space around it, a sign and
// an exponent. It refuses one that is beyond MaxDigits.
func Parse(text []byte) (Number, bool) {
	if len(text) == 0 || text[0] > '9' {
		return Number{}, false
	}
	if len(text) > narrowDigits {
		return parseAnyForm(text)
	}
	first := 0
	if text[0] == '-' {
		first = 1
	}
	var n Number
	end := n.pushDigits(text, first)
	if end == first {
		return parseAnyForm(text)
	}
	if point := end; end < len(text) && text[end] == '.' {
		end = n.pushDigits(text, point+1)
		n.exponent = point + 1 - end
	}
	if end < len(text) {
		exponent, ok := parseExponent(text[end:])
		if !ok || max(exponent, -exponent) > maxNarrowExponent-narrowDigits {
			return parseAnyForm(text)
		}
		n.exponent += int(exponent)
	}
	if first == 1 {
		n.coefficient = -n.coefficient
	}
	return n, true
}

// pushDigits adds the digits at text[at:] to the end of the coefficient, and returns where they stop.
func (n *Number) pushDigits(text []byte, at int) int {
	coefficient := n.coefficient
	for ; uint(at) < uint(len(text)) && text[at]-'0' <= 9; at++ {
		coefficient = coefficient*10 + int64(text[at]-'0')
	}
	n.coefficient = coefficient
	return at
}

func parseAnyForm(text []byte) (Number, bool) {
	negative, rest := cutSign(xmlchar.Trim(text))
	whole, rest := cutDigits(rest)
	var fraction []byte
	if len(rest) > 0 && rest[0] == '.' {
		fraction, rest = cutDigits(rest[1:])
	}
	if len(whole)+len(fraction) == 0 {
		return Number{}, false
	}
	exponent, ok := parseExponent(rest)
	if !ok {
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
	n.pushDigits(high, 0)
	n.pushDigits(low, 0)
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
	n := skipDigits(text, 0)
	return text[:n], text[n:]
}

func skipDigits(text []byte, at int) int {
	for uint(at) < uint(len(text)) && text[at]-'0' <= 9 {
		at++
	}
	return at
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
	start, size := len(dst), max(digitCount(u), places+1)+1
	dst = slices.Grow(dst, size)[:start+size]
	point := len(dst) - places - 1
	dst[point] = '.'
	putLastDigits(dst[start:point], putLastDigits(dst[point+1:], u))
	return dst
}

// NormalPrefix returns the size of the start of text that is what Parse and Append
// would make of it, or 0 if it takes more than dropping zeros from the end.
func NormalPrefix(text []byte) int {
	first := 0
	if len(text) > 0 && text[0] == '-' {
		first = 1
	}
	point := skipDigits(text, first)
	if point == first || text[first] == '0' && point > first+1 || len(text) > MaxDigits {
		return 0
	}
	end := len(text)
	if point < end {
		if text[point] != '.' || skipDigits(text, point+1) < end {
			return 0
		}
		for text[end-1] == '0' {
			end--
		}
		if end == point+1 {
			end--
		}
	}
	if first == 1 && end == len("-0") && text[1] == '0' {
		return 0
	}
	return end
}

// putLastDigits fills dst with the last digits of u, and returns the others.
func putLastDigits(dst []byte, u uint64) uint64 {
	for i := len(dst) - 1; i >= 0; i-- {
		rest := u / 10
		dst[i], u = byte('0'+u-10*rest), rest
	}
	return u
}

func appendZeros(dst []byte, count int) []byte {
	for range count {
		dst = append(dst, '0')
	}
	return dst
}

// String returns the text that Append appends.
func (n Number) String() string { return string(n.Append(nil)) }
