package textfn

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A datePart is one directive of a strftime pattern, or the text between two.
type datePart struct {
	text  string // as written
	verb  byte   // the directive's letter, or 0 for plain text
	width int
}

const (
	dateFlags = "-_0^#"
	dateVerbs = "YyCGgmBbhdejAauwVUWHkIlpPMSfszZ"
	// maxFractionDigits reaches nanoseconds, the finest that a time.Time holds.
	maxFractionDigits = 9
)

// dateShorthands spells out the directives that stand for several, as in the C locale.
var dateShorthands = [...][2]string{
	{"F", "%Y-%m-%d"}, {"T", "%H:%M:%S"}, {"X", "%H:%M:%S"}, {"R", "%H:%M"}, {"r", "%I:%M:%S %p"},
	{"D", "%m/%d/%y"}, {"x", "%m/%d/%y"}, {"v", "%e-%b-%Y"}, {"c", "%a %b %e %H:%M:%S %Y"},
	{"+", "%a %b %e %H:%M:%S %Z %Y"}, {"n", "\n"}, {"t", "\t"},
}

func splitDatePattern(pattern string) ([]datePart, error) {
	var parts []datePart
	for {
		plain, rest, found := strings.Cut(pattern, "%")
		if plain != "" {
			parts = append(parts, datePart{text: plain})
		}
		if !found {
			return parts, nil
		}
		afterFlags := strings.TrimLeft(rest, dateFlags)
		digits := afterFlags[:min(countDigits(afterFlags), 2)]
		afterColons := strings.TrimLeft(afterFlags[len(digits):], ":")
		colons := len(afterFlags) - len(digits) - len(afterColons)
		verb, size := utf8.DecodeRuneInString(afterColons)
		width, _ := strconv.Atoi(digits) // No digits is no width.
		part := datePart{text: pattern[len(plain) : len(pattern)-len(afterColons)+size], verb: byte(verb), width: width}
		pattern = afterColons[size:]
		switch shorthand := dateShorthand(part.text[1:]); {
		case shorthand != "":
			pattern = shorthand + pattern
		case part.text == "%%":
			parts = append(parts, datePart{text: "%"})
		case !strings.ContainsRune(dateVerbs, verb), colons > 0 && verb != 'z', colons > 3, verb == 'f' && width > maxFractionDigits:
			return nil, fmt.Errorf("unknown directive %s; expected the likes of %%Y %%m %%d %%H %%M %%S %%f %%z, or %%%% for a percent sign", quoted(part.text))
		default:
			parts = append(parts, part)
		}
	}
}

func dateShorthand(letter string) string {
	for _, shorthand := range dateShorthands {
		if shorthand[0] == letter {
			return shorthand[1]
		}
	}
	return ""
}

func (p datePart) isOneOf(verbs string) bool { return strings.IndexByte(verbs, p.verb) >= 0 }

func hasVerb(parts []datePart, verbs string) bool {
	for _, part := range parts {
		if part.isOneOf(verbs) {
			return true
		}
	}
	return false
}

// claimsUTC reports whether plain text after the time of day names UTC, as the Z of %H:%M:%SZ does.
func claimsUTC(parts []datePart) bool {
	for i, part := range parts {
		word := strings.TrimFunc(part.text, func(r rune) bool { return !unicode.IsLetter(r) })
		if part.verb == 0 && isUTCName(word) && hasVerb(parts[:i], "HkIl") {
			return !hasVerb(parts, "zZ")
		}
	}
	return false
}

func isUTCName(word string) bool { return word == "Z" || word == "UTC" || word == "GMT" }
