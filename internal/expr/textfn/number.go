package textfn

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
)

// ParseNumber reads a number written with the given marks, either of which may
// be empty. A minus may lead or trail. Digits are grouped in threes, in the
// Indian way (12,34,567) or not at all, so that marks mistaken for each other
// are an error wherever the text can show it.
func ParseNumber(text, decimalMark, groupMark []byte) (decimal.Number, error) {
	if !isMark(decimalMark) || !isMark(groupMark) || len(groupMark) > 0 && bytes.Equal(decimalMark, groupMark) {
		return decimal.Number{}, fmt.Errorf("expected a decimal mark and a different group mark, each one character that is no digit or sign, found %s and %s", quoted(decimalMark), quoted(groupMark))
	}
	negative, rest := cutSign(bytes.TrimSpace(text))
	var scratch [48]byte
	plain, rest, wellGrouped := appendUngrouped(scratch[:0], rest, groupMark)
	if after, ok := bytes.CutPrefix(rest, decimalMark); ok && len(decimalMark) > 0 {
		n := countDigits(after)
		plain, rest = append(append(plain, '.'), after[:n]...), after[n:]
	}
	if len(rest) == 0 || rest[0] == 'e' || rest[0] == 'E' {
		if n, ok := decimal.Parse(append(plain, rest...)); ok && wellGrouped {
			if negative {
				n = n.Neg()
			}
			return n, nil
		}
	}
	example := fmt.Sprintf("1%s234%[1]s567", groupMark)
	if len(decimalMark) > 0 {
		example += string(decimalMark) + "89"
	}
	return decimal.Number{}, fmt.Errorf("expected a number written like %s, found %s", example, quoted(text))
}

func isMark(mark []byte) bool {
	r, size := utf8.DecodeRune(mark)
	return size == len(mark) && r != '-' && r != '+' && (r < '0' || r > '9')
}

func cutSign(text []byte) (negative bool, rest []byte) {
	if len(text) == 0 || isDigit(text[0]) && isDigit(text[len(text)-1]) {
		return false, text
	}
	for _, sign := range [...]string{"-", "+", "\u2212"} {
		rest, ok := bytes.CutPrefix(text, []byte(sign))
		if !ok {
			rest, ok = bytes.CutSuffix(text, []byte(sign))
		}
		if ok {
			return sign != "+", bytes.TrimSpace(rest)
		}
	}
	return false, text
}

// appendUngrouped moves the digits before the decimal mark from text to dst.
func appendUngrouped(dst, text, groupMark []byte) (digits, rest []byte, wellGrouped bool) {
	first := countDigits(text)
	dst, rest = append(dst, text[:first]...), text[first:]
	last, pairs, triples := 0, 0, 0
	for size := groupMarkSize(rest, groupMark); size > 0; size = groupMarkSize(rest, groupMark) {
		rest = rest[size:]
		switch last = countDigits(rest); last {
		case 2:
			pairs++
		case 3:
			triples++
		default:
			return dst, rest, false
		}
		dst, rest = append(dst, rest[:last]...), rest[last:]
	}
	if last == 0 {
		return dst, rest, true
	}
	if first == 0 || last != 3 || text[0] == '0' { // 0.125 is no grouped number.
		return dst, rest, false
	}
	return dst, rest, pairs == 0 && first <= 3 || triples == 1 && first <= 2
}

// lookalikes lists the marks that typesetting swaps for one another.
var lookalikes = [...][]rune{{' ', '\u00a0', '\u2009', '\u202f'}, {'\'', '’'}}

// groupMarkSize measures the mark at the start of text, or returns 0.
func groupMarkSize(text, mark []byte) int {
	if len(text) == 0 || len(mark) == 0 {
		return 0
	}
	found, size := utf8.DecodeRune(text)
	wanted, _ := utf8.DecodeRune(mark)
	if found == wanted {
		return size
	}
	for _, marks := range lookalikes {
		if slices.Contains(marks, wanted) && slices.Contains(marks, found) {
			return size
		}
	}
	return 0
}
