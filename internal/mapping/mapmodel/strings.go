package mapmodel

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/text/display"
)

// Opener returns the quotes that open the string at the start of text, or "".
func Opener(text string) string {
	for _, quotes := range [...]string{`"""`, `'''`, `"`, `'`} {
		if strings.HasPrefix(text, quotes) {
			return quotes
		}
	}
	return ""
}

// writtenOffset maps an offset in the value of a valid TOML string to the
// offset in the string as written, with its quotes and escapes.
func writtenOffset(written string, offset int) int {
	quotes := Opener(written)
	at, end := len(quotes), len(written)-len(quotes)
	if len(quotes) == 3 && written[at] == '\n' {
		at++
	}
	for at < end {
		length, decoded := 1, 1
		if quotes[0] == '"' && written[at] == '\\' {
			length, decoded = escapeLengths(written[at:])
		}
		if decoded > offset {
			break
		}
		at, offset = at+length, offset-decoded
	}
	return at
}

// escapeLengths measures the escape at the start of text, as written and as decoded.
func escapeLengths(text string) (written, decoded int) {
	switch text[1] {
	case ' ', '\t', '\n':
		return len(text) - len(strings.TrimLeft(text[1:], " \t\n")), 0
	case 'x':
		written = 4
	case 'u':
		written = 6
	case 'U':
		written = 10
	default:
		return 2, 1
	}
	code, _ := strconv.ParseInt(text[2:written], 16, 32) // the library has checked the digits
	return written, utf8.RuneLen(rune(code))
}

// escaped spells text as it stands between double quotes.
func escaped(text string) string {
	quoted := display.Quote(text)
	return quoted[1 : len(quoted)-1]
}
