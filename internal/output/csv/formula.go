package csv

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// guard goes before a formula, so that a spreadsheet takes it as text.
const guard = '\''

// Every formula starts with a byte of formulaStarts and holds one of
// formulaMarks, which lets the kernels pass nearly all cells unexamined.
const (
	formulaStarts = "=+-@" + blankStarts
	formulaMarks  = "=|("

	// The first bytes of the characters that isBlank accepts.
	blankStarts = "\x00\t\n\v\f\r \xC2\xE1\xE2\xE3\xEF"
)

// isFormula reports whether a spreadsheet might run cell: after any white
// space it starts with '=', or starts with '+', '-' or '@' and can call
// something. Signed numbers, phone numbers and handles cannot.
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
		return bytes.IndexByte(cell, '|') >= 0 || holdsCall(cell)
	}
	return false
}

// isBlank reports whether an importer might drop r from the start of a cell:
// Unicode's white space, and the invisible characters that often pass for it.
func isBlank(r rune) bool {
	const zeroWidthSpace = '\u200B'
	return unicode.IsSpace(r) || r == 0 || r == zeroWidthSpace || r == byteOrderMark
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
