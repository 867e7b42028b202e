// Package xsd recognises the XML Schema lexical forms that typed columns accept.
package xsd

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// Type is the declared type of a column.
type Type uint8

// The column types. String accepts any text.
const (
	String Type = iota
	Integer
	Decimal
	Boolean
	Date
	DateTime
)

var names = [...]string{"string", "integer", "decimal", "boolean", "date", "datetime"}

// ParseType returns the type that a map calls name.
func ParseType(name string) (Type, bool) {
	i := slices.Index(names[:], name)
	if i < 0 {
		return String, false
	}
	return Type(i), true
}

// Names lists the name of every type.
func Names() []string { return slices.Clone(names[:]) }

// Name returns the type's name as written in a map.
func (t Type) Name() string { return names[t] }

// Valid reports whether text, less any surrounding white space, is a value of the type.
func (t Type) Valid(text []byte) bool {
	cells, first := [][]byte{text}, []int{0}
	switch t {
	case Integer, Decimal:
		return isUsualNumber(text, t == Decimal) || t.validInAnyForm(text)
	case Date:
		return len(text) > 0 && areDates(cells, first) || t.validInAnyForm(text)
	case DateTime:
		return len(text) > 0 && areDateTimes(cells, first) || t.validInAnyForm(text)
	default:
		return t.validInAnyForm(text)
	}
}

func (t Type) validInAnyForm(text []byte) bool {
	switch t {
	case Integer:
		digits := unsigned(xmlchar.Trim(text))
		return len(digits) > 0 && countDigits(digits) == len(digits)
	case Decimal:
		return validDecimal(unsigned(xmlchar.Trim(text)))
	case Boolean:
		return isBoolean(xmlchar.Trim(text))
	case Date:
		m, ok := ParseMoment(text)
		return ok && m.HasDate && !m.HasTime
	case DateTime:
		m, ok := ParseMoment(text)
		return ok && m.HasDate && m.HasTime
	default:
		return true
	}
}

func validDecimal(text []byte) bool {
	whole := countDigits(text)
	if whole == len(text) {
		return whole > 0
	}
	fraction := text[whole+1:]
	return text[whole] == '.' && len(text) > 1 && countDigits(fraction) == len(fraction)
}

func unsigned(text []byte) []byte {
	if len(text) > 0 && (text[0] == '+' || text[0] == '-') {
		return text[1:]
	}
	return text
}

// countDigits returns how many ASCII digits text starts with.
func countDigits(text []byte) int {
	for i, c := range text {
		if c-'0' > 9 {
			return i
		}
	}
	return len(text)
}
