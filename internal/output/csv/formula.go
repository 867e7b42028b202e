package csv

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output/csv/fields"
)

// guard goes before a formula, so that a spreadsheet takes it as text.
const guard = '\''

const (
	// The first bytes of the characters that isBlank accepts.
	blankStarts = "\x00\x01\x02\x03\x04\x05\x06\a\b\t\n\v\f\r\x0E\x0F" +
		"\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1A\x1B\x1C\x1D\x1E\x1F \xC2\xE1\xE2\xE3\xEF"
	letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
)

// These cover all that isFormula and startsLikeFormula accept, and let the kernels pass nearly all cells unexamined.
var (
	formulaSuspects = []fields.Suspect{
		{Starts: "=" + blankStarts, Marks: "=+-"},
		{Starts: blankStarts, Marks: "@"},
		{Starts: "+-@", Marks: "(!$"},
		{Starts: "+-@", Marks: "|" + letters},
	}
	excelSuspects = []fields.Suspect{
		{Starts: "=+-" + blankStarts, Marks: "=+-"},
		{Starts: "@" + blankStarts, Marks: "@"},
	}
)

// writtenNumber has a point or a comma before its fraction, perhaps the other between its thousands, or an exponent.
var writtenNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+](?:(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?|` +
		`\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,3}(?:\.\d{3})+(?:,\d+)?)$`)
})

// startsLikeFormula reports whether Excel would try cell as a formula, if only to show an error or a sum in its place.
func startsLikeFormula(cell []byte) bool {
	cell = bytes.TrimFunc(cell, isBlank)
	return len(cell) > 0 && strings.IndexByte("=+-@", cell[0]) >= 0 &&
		!xsd.Decimal.Valid(cell) && !writtenNumber().Match(cell)
}

// isFormula reports whether a spreadsheet might run cell: after any white
// space it starts with '=', or starts with '+', '-' or '@' and can call
// something or read another cell. Signed numbers, phone numbers and handles cannot.
func isFormula(cell []byte) bool {
	cell = bytes.TrimLeftFunc(cell, isBlank)
	if len(cell) == 0 {
		return false
	}
	switch cell[0] {
	case '=':
		return true
	case '+', '-', '@':
		// A bar is how a DDE link names a program: cmd|' /c calc'!A0.
		return bytes.IndexByte(cell, '|') >= 0 || holdsCall(cell) || readsAsFormula(cell)
	}
	return false
}

// isBlank reports whether an importer might drop r from the start of a cell:
// Unicode's white space, control characters, and the invisible characters that often pass for it.
func isBlank(r rune) bool {
	const zeroWidthSpace = '\u200B'
	return unicode.IsSpace(r) || r < ' ' || r == zeroWidthSpace || r == byteOrderMark
}

// holdsCall reports whether a name is directly followed by '('.
func holdsCall(cell []byte) bool {
	for {
		open := bytes.IndexByte(cell, '(')
		if open < 0 {
			return false
		}
		if endsInName(cell[:open]) {
			return true
		}
		cell = cell[open+1:]
	}
}

// endsInName reports whether text ends in a name. A name starts with a letter
// of any script or '_', and goes on with those, digits, dots and combining
// marks: SUM, LOG10, _xlfn.CONCAT, СУММ, but not the 31 of +31(0)6.
func endsInName(text []byte) bool {
	for len(text) > 0 {
		r, size := utf8.DecodeLastRune(text)
		if r == '_' || unicode.IsLetter(r) {
			return true
		}
		if r != '.' && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			return false
		}
		text = text[:len(text)-size]
	}
	return false
}
