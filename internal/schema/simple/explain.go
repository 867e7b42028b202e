package simple

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/text/display"
)

type problem uint8

const (
	wrongForm problem = iota
	notListed
	unmatched
	tooAmbiguous
	wrongLength
	unboundPrefix
	tooManyPlaces
	tooManyDigits
	tooLong
	tooLow
	tooHigh
)

// failure is why the latest value was refused. It is worded only if asked for, since a union's members often fail.
type failure struct {
	of      *Type
	problem problem
	text    []byte
	number  int // a length, a count of digits, or the index of a pattern
	isItem  bool
}

func (r *Reader) fail(t *Type, p problem, text []byte) bool { return r.failAt(t, p, text, 0) }

func (r *Reader) failAt(t *Type, p problem, text []byte, number int) bool {
	r.failure = failure{of: t, problem: p, text: text, number: number}
	return false
}

// Explain says why the text, which is the latest to be read, was refused.
func (r *Reader) Explain(text []byte) error {
	if f := &r.failure; f.isItem {
		return errors.New("in the list " + Quote(text) + ", " + Quote(f.text) + " " + f.predicate())
	}
	return errors.New(Quote(text) + " " + r.failure.predicate())
}

func (f *failure) predicate() string {
	switch t := f.of; f.problem {
	case notListed:
		return "is not allowed; expected " + Alternatives(quoteAll(t.choices.written))
	case unmatched:
		return "does not match the pattern " + cut(strings.Join(t.patterns[f.number].written, "|"), 200)
	case tooAmbiguous:
		return "cannot be checked: the counts in its pattern overlap in more ways than the limit"
	case wrongLength:
		return fmt.Sprintf("has %s; expected %s", counted(f.number, t.unit()), t.lengths(f.number))
	case unboundPrefix:
		return "has a prefix that is not declared"
	case tooManyPlaces:
		return fmt.Sprintf("has %s; expected at most %d", counted(f.number, "decimal place"), t.fractionDigits)
	case tooManyDigits:
		return fmt.Sprintf("has %d digits; expected at most %d", f.number, t.totalDigits)
	case tooLong:
		return fmt.Sprintf("has more than %d digits on one side of the point, which is the limit", decimal.MaxDigits)
	case tooLow:
		return "is out of range; expected " + t.lower.describe("at least ", "more than ")
	case tooHigh:
		return "is out of range; expected " + t.upper.describe("at most ", "less than ")
	default:
		if t.example != "" {
			return "is not " + t.describe() + ", such as " + t.example
		}
		return "is not " + t.describe()
	}
}

func (b *bound) describe(inclusive, exclusive string) string {
	if b.isExclusive() {
		return exclusive + b.written
	}
	return inclusive + b.written
}

func (t *Type) describe() string {
	switch t.kind {
	case listKind:
		return "a list"
	case unionKind:
		return "a value of any member of the union (" + Alternatives(t.memberNames()) + ")"
	}
	return "a valid " + t.name
}

func (t *Type) memberNames() (names []string) {
	for _, member := range t.members {
		switch {
		case member.choices != nil:
			names = append(names, quoteAll(member.choices.written)...)
		case member.patterns != nil:
			names = append(names, "the pattern "+cut(strings.Join(member.patterns[0].written, "|"), 60))
		case member.kind == unionKind:
			names = append(names, member.memberNames()...)
		case member.kind == listKind:
			names = append(names, "a list")
		default:
			names = append(names, member.name)
		}
	}
	return names
}

func (t *Type) unit() string {
	switch t.kind {
	case listKind:
		return "item"
	case hexKind, base64Kind:
		return "byte"
	}
	return "character"
}

func (t *Type) lengths(found int) string {
	switch {
	case t.minLength == t.maxLength:
		return strconv.Itoa(t.minLength)
	case found < t.minLength:
		return "at least " + strconv.Itoa(t.minLength)
	}
	return "at most " + strconv.Itoa(t.maxLength)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// shownAlternatives is as many as a reader takes in from one line.
const shownAlternatives = 12

// Alternatives joins names as "a, b or c", and counts those past a dozen.
func Alternatives(names []string) string {
	switch last := len(names) - 1; {
	case last >= shownAlternatives:
		const shown = shownAlternatives - 2
		return fmt.Sprintf("%s or one of %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	case last > 0:
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}

// quoteAll quotes the values that Alternatives will show.
func quoteAll(values []string) []string {
	quoted := make([]string, len(values))
	for i, text := range values[:min(len(values), shownAlternatives)] {
		quoted[i] = Quote([]byte(text))
	}
	return quoted
}

// Quote gives a value for a message, cut short if it is long.
func Quote(text []byte) string {
	const longest = 80
	return display.Quote(cut(string(text[:min(len(text), longest+1)]), longest))
}

func cut(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "..."
}
