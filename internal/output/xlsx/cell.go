package xlsx

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

const (
	// Excel keeps 15 significant digits, and shows at most 30 decimal places.
	maxDigits = 15
	maxPlaces = 30

	// Excel counts days from the end of 1899 as if 1900 had a 29 February, so
	// spreadsheets agree on dates only from 1 March 1900. They end with 9999.
	epochSecond             = -2209161600
	firstSecond, lastSecond = -2203891200, 253402300799
	milliPlaces             = 3 // the finest time that Excel shows
)

// appendValue appends the rest of a c element that is open after its reference.
func appendValue(dst, cell []byte, valueType xsd.Type, styles *styles) []byte {
	switch valueType {
	case xsd.String:
		return appendText(dst, cell, styles.text)
	case xsd.Boolean:
		if output.IsTrue(cell) {
			return append(dst, ` t="b"><v>1</v></c>`...)
		}
		return append(dst, ` t="b"><v>0</v></c>`...)
	case xsd.Integer, xsd.Decimal:
		if n := output.ParseNumber(cell); holdsNumber(n) {
			dst = append(dst, styles.numbers[len(n.Fraction)]...)
			return append(n.Append(append(dst, "><v>"...)), "</v></c>"...)
		}
	case xsd.Date, xsd.DateTime:
		if c := output.ParseClock(cell); holdsClock(c) {
			return appendClock(dst, c, valueType, styles)
		}
	}
	return appendText(dst, xmlchar.Trim(cell), styles.text)
}

// holdsNumber reports whether Excel would show every digit of n as written.
func holdsNumber(n output.Number) bool {
	digits := len(n.Whole) + len(n.Fraction)
	if len(n.Whole) == 0 {
		digits = len(bytes.TrimLeft(n.Fraction, "0"))
	}
	return digits <= maxDigits && len(n.Fraction) <= maxPlaces
}

func holdsClock(c output.Clock) bool {
	return !c.HasOffset && len(c.Fraction) <= milliPlaces && c.Seconds >= firstSecond && c.Seconds <= lastSecond
}

func appendClock(dst []byte, c output.Clock, valueType xsd.Type, styles *styles) []byte {
	c.Seconds -= epochSecond
	if valueType == xsd.Date {
		dst = append(append(dst, styles.date...), "><v>"...)
		return append(strconv.AppendInt(dst, c.Seconds/output.SecondsPerDay, 10), "</v></c>"...)
	}
	style := styles.seconds
	if len(c.Fraction) > 0 {
		style = styles.milliseconds
	}
	days := float64(c.Ticks(milliPlaces)) / (output.SecondsPerDay * 1000)
	dst = append(append(dst, style...), "><v>"...)
	return append(strconv.AppendFloat(dst, days, 'f', -1, 64), "</v></c>"...)
}

// appendText writes an inline string, which is never a formula.
//
// Spreadsheets read _xHHHH_ as one character (ST_Xstring in ECMA-376). Text that
// looks like that is cut into runs after the underscore. The standard's way,
// _x005F_, would be read literally by openpyxl, and so by pandas.
func appendText(dst, text []byte, style string) []byte {
	dst = append(append(dst, style...), ` t="inlineStr"><is>`...)
	end := runEnd(text)
	if end == len(text) {
		return append(appendRun(dst, text), "</is></c>"...)
	}
	for ; len(text) > 0; end = runEnd(text) {
		dst = append(appendRun(append(dst, "<r>"...), text[:end]), "</r>"...)
		text = text[end:]
	}
	return append(dst, "</is></c>"...)
}

// runEnd returns the position after the first underscore that could start an
// escape, or else the length of text.
func runEnd(text []byte) int {
	for end := 0; ; {
		i := bytes.IndexByte(text[end:], '_')
		if i < 0 {
			return len(text)
		}
		if end += i + 1; looksEscaped(text[end-1:]) {
			return end
		}
	}
}

// appendRun writes a t element. What XML cannot carry goes as _xHHHH_.
func appendRun(dst, text []byte) []byte {
	dst = append(dst, "<t"...)
	if len(xmlchar.Trim(text)) < len(text) || bytes.IndexByte(text, '\n') >= 0 {
		dst = append(dst, ` xml:space="preserve"`...)
	}
	dst = append(dst, '>')
	start := 0
	for i, c := range text {
		if !mayNeedEscape[c] {
			continue
		}
		if escaped, width := escape(text[i:]); width > 0 {
			dst = append(append(dst, text[start:i]...), escaped...)
			start = i + width
		}
	}
	return append(append(dst, text[start:]...), "</t>"...)
}

var mayNeedEscape = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' && c != '\t' && c != '\n' || c == '&' || c == '<' || c == '>' || c == 0xEF
	}
	return table
}()

// escape returns what replaces the first width bytes of text, if anything does.
func escape(text []byte) (escaped string, width int) {
	switch r, width := utf8.DecodeRune(text); {
	case r == '&':
		return "&amp;", 1
	case r == '<':
		return "&lt;", 1
	case r == '>':
		return "&gt;", 1
	case r == '\r':
		return "&#13;", 1
	case r < ' ' || r == 0xFFFE || r == 0xFFFF:
		return fmt.Sprintf("_x%04X_", r), width
	}
	return "", 0
}

// looksEscaped reports whether text starts like an escape. It asks only for
// "_x" and a hexadecimal digit: LibreOffice reads fewer than four digits too,
// and the closing underscore may come from the next character's escape.
func looksEscaped(text []byte) bool {
	return len(text) > 2 && text[0] == '_' && text[1] == 'x' && (text[2]-'0' < 10 || (text[2]|0x20)-'a' < 6)
}

// excelLength counts characters as Excel does, in UTF-16 units.
func excelLength(text string) (length int) {
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}
