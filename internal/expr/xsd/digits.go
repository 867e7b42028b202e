package xsd

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// MaxPrecision is what Parquet's readers and most databases hold exactly. DuckDB turns wider decimals into floats.
const MaxPrecision = 38

// Digits bounds a decimal as SQL does: Precision digits in all, Scale of them after the point.
// The zero value is no bound.
type Digits struct{ Precision, Scale int }

var digitsSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*decimal\s*\(\s*(\d{1,9})\s*(?:,\s*(\d{1,9})\s*)?\)\s*$`)
})

// HasDigits reports whether a type's name is meant for ParseDigits.
func HasDigits(name string) bool { return strings.ContainsAny(name, "()") }

// ParseDigits reads "decimal(18,2)", or "decimal(18)" for a scale of 0.
func ParseDigits(name string) (Digits, error) {
	match := digitsSyntax().FindStringSubmatch(name)
	if match == nil {
		return Digits{}, fmt.Errorf(`unknown type %q; only decimal takes numbers, as in "decimal(18,2)": `+
			`18 digits, 2 of them after the point`, name)
	}
	var d Digits
	d.Precision, _ = strconv.Atoi(match[1])
	d.Scale, _ = strconv.Atoi(match[2]) // 0 if it is left out
	switch {
	case d.Precision < 1 || d.Precision > MaxPrecision:
		return Digits{}, fmt.Errorf("type %q: the precision, which counts all digits, must be 1 to %d", name, MaxPrecision)
	case d.Scale > d.Precision:
		return Digits{}, fmt.Errorf("type %q: the scale cannot exceed the precision, "+
			"which comes first and counts the digits on both sides of the point", name)
	}
	return d, nil
}

// IsSet reports whether d is a bound.
func (d Digits) IsSet() bool { return d.Precision > 0 }

// String returns the type as written in a map.
func (d Digits) String() string { return fmt.Sprintf("decimal(%d,%d)", d.Precision, d.Scale) }

// Holds reports whether a valid number is within d. Leading and trailing zeros do not count.
func (d Digits) Holds(number []byte) bool {
	whole, places := NeededDigits(number)
	return whole <= d.Precision-d.Scale && places <= d.Scale
}

// Misfit says, of a valid number that d does not hold, why not and what to do. It follows the number in a message.
func (d Digits) Misfit(number []byte) string {
	whole, places := NeededDigits(number)
	room := d.Precision - d.Scale
	wider := Digits{Scale: max(places, d.Scale)}
	if wider.Precision = max(whole, room) + wider.Scale; wider.Precision > MaxPrecision {
		// Give up digits on the side where this number needs none.
		wider = Digits{MaxPrecision, max(places, min(d.Scale, MaxPrecision-whole))}
	}
	remedy := fmt.Sprintf("declare type = %q", wider)
	if whole+places > MaxPrecision {
		remedy = `declare type = "string"`
	}
	if whole > room {
		return fmt.Sprintf("has %s before the point, and %s holds %d; %s", counted(whole, "digit"), d, room, remedy)
	}
	return fmt.Sprintf("has %s, and %s holds %d; %s, or use round(VALUE, %d)",
		counted(places, "decimal place"), d, d.Scale, remedy, d.Scale)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// NeededDigits counts the digits that a valid number needs on each side of its point.
func NeededDigits(number []byte) (whole, places int) {
	number = unsigned(xmlchar.Trim(number))
	for len(number) > 0 && number[0] == '0' {
		number = number[1:]
	}
	if whole = countDigits(number); whole < len(number) {
		places = len(bytes.TrimRight(number[whole+1:], "0"))
	}
	return whole, places
}
