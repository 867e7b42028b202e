package textfn

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A dateReader reads one strftime pattern. It is stricter than timefmt's, which
// takes 31 February for March, "24" for the year 24 and an unknown zone for UTC.
type dateReader struct {
	steps []dateStep
	isUTC bool
}

type dateStep struct {
	datePart
	// number describes the directive if it reads a plain number.
	number *dateNumber
	// fullWidth demands every digit: with no separator, 2024111 could be January or November.
	fullWidth bool
	// reserved is how many digits %s leaves for a fraction that follows it directly.
	reserved int
	expected string
}

type dateNumber struct {
	verbs             string
	field             dateField
	digits, low, high int
	description       string
}

var dateNumbers = [...]dateNumber{
	{"Y", fieldYear, 4, 0, maxYear, "a four-digit year"},
	{"y", fieldYear, 2, 0, 99, "a two-digit year"},
	{"G", fieldWeekYear, 4, 0, maxYear, "a four-digit year"},
	{"m", fieldMonth, 2, 1, 12, "a month from 01 to 12"},
	{"de", fieldDay, 2, 1, 31, "a day from 01 to 31"},
	{"j", fieldYearDay, 3, 1, 366, "a day of the year from 001 to 366"},
	{"V", fieldWeek, 2, 1, 53, "a week from 01 to 53"},
	{"u", fieldWeekday, 1, 1, 7, "a weekday from 1 to 7"},
	{"w", fieldWeekday, 1, 0, 6, "a weekday from 0 to 6"},
	{"Hk", fieldHour, 2, 0, 24, "an hour from 00 to 24"},
	{"Il", fieldHour, 2, 1, 12, "an hour from 01 to 12"},
	{"M", fieldMinute, 2, 0, 59, "minutes from 00 to 59"},
	{"S", fieldSecond, 2, 0, 59, "seconds from 00 to 59"},
}

// dateUnits lists, coarsest first, the directives that give each unit and those that need it.
var dateUnits = [...]struct{ name, givenBy, neededBy string }{
	{"year", "YyGs", "YyCGgjAauwVUWs"},
	{"month", "mBbhjVs", "mBbhjAauwVUWs"},
	{"day", "dejVs", "dejAauwVUWs"},
	{"hour", "HkIls", "HkIlpPs"},
	{"minutes", "Ms", "Ms"},
	{"seconds", "Ss", "Ss"},
}

var (
	monthNames   = [...]string{"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"}
	weekdayNames = [...]string{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"}
	halfDayNames = [...]string{"AM", "PM"}
)

// zoneHours holds the zone names of RFC 822, UTC, and common names that stand for one offset.
// Others, such as IST and BST, mean different things in different countries.
var zoneHours = [...]struct {
	name  string
	hours float64
}{
	{"Z", 0}, {"GMT", 0}, {"UTC", 0}, {"UT", 0},
	{"EST", -5}, {"EDT", -4}, {"CST", -6}, {"CDT", -5}, {"MST", -7}, {"MDT", -6}, {"PST", -8}, {"PDT", -7},
	{"WET", 0}, {"WEST", 1}, {"CET", 1}, {"CEST", 2}, {"EET", 2}, {"EEST", 3},
	{"AKST", -9}, {"AKDT", -8}, {"HST", -10}, {"HKT", 8}, {"JST", 9},
	{"AWST", 8}, {"ACST", 9.5}, {"ACDT", 10.5}, {"AEST", 10}, {"AEDT", 11}, {"NZST", 12}, {"NZDT", 13},
}

func newDateReader(pattern string, output []datePart) (dateReader, error) {
	parts, err := splitDatePattern(pattern)
	if err == nil {
		err = checkDateInput(parts, output)
	}
	if err != nil {
		return dateReader{}, err
	}
	r := dateReader{isUTC: claimsUTC(parts) || hasVerb(parts, "s") && !hasVerb(parts, "zZ")}
	for i, part := range parts {
		step := newDateStep(part)
		if i > 0 && step.readsDigits() && r.steps[i-1].readsDigits() {
			before := &r.steps[i-1]
			before.fullWidth, step.fullWidth, before.reserved = true, true, part.width
			if before.verb == 's' && part.width == 0 {
				return dateReader{}, errors.New("a fraction right after %s needs its width, as in %s%3f for milliseconds")
			}
		}
		r.steps = append(r.steps, step)
	}
	return r, nil
}

func checkDateInput(parts, output []datePart) error {
	switch {
	case !hasVerb(parts, dateVerbs):
		return errNoDirective
	case hasVerb(parts, "CgUW"):
		return errors.New("%C, %g, %U and %W can be written but not read; read a year with %Y, or an ISO week with %G and %V")
	case hasVerb(parts, "Il") && !hasVerb(parts, "pP"):
		return errors.New("a 12-hour clock needs %p for AM or PM; %H reads a 24-hour clock")
	case hasVerb(parts, "G") != hasVerb(parts, "V"), hasVerb(parts, "V") && hasVerb(parts, "Yyj"):
		return errors.New("an ISO week, %V, goes with its own year, %G")
	case hasVerb(parts, "s") && hasVerb(parts, "YyGmBbhdejHkIlpPMS"):
		return errors.New("%s is seconds since 1970, and goes only with %f and %z; %S is the seconds of a minute")
	}
	// A missing unit may start at its first value only below the finest that is given.
	invented := !hasVerb(parts, "YyGmBbhdejHkIlMSs")
	for i := len(dateUnits) - 1; i >= 0; i-- {
		if unit := dateUnits[i]; hasVerb(parts, unit.givenBy) {
			invented = true
		} else if invented && hasVerb(output, unit.neededBy) {
			return fmt.Errorf("it does not read the %s, which the output pattern needs (%%m is the month, %%M the minutes)", unit.name)
		}
	}
	return nil
}

// dateNumberOf returns nil unless the part is a number.
func dateNumberOf(part datePart) *dateNumber {
	for i := range dateNumbers {
		if part.isOneOf(dateNumbers[i].verbs) {
			return &dateNumbers[i]
		}
	}
	return nil
}

func newDateStep(part datePart) dateStep {
	step := dateStep{datePart: part, number: dateNumberOf(part), fullWidth: part.isOneOf("YyG")}
	if step.number != nil {
		step.expected = step.number.description
		return step
	}
	switch part.verb {
	case 0:
		step.expected = quoted(part.text)
	case 'B', 'b', 'h':
		step.expected = "the English name of a month"
	case 'A', 'a':
		step.expected = "the English name of a weekday"
	case 'p', 'P':
		step.expected = "AM or PM"
	case 'f':
		step.expected = "the digits of a fraction of a second"
	case 's':
		step.expected = "seconds since 1970, up to the year 9999 (%s%3f reads milliseconds)"
	default:
		step.expected = "an offset such as +01:00, or Z, UTC, GMT or a US zone such as EST"
	}
	return step
}

func (s *dateStep) readsDigits() bool { return s.number != nil || s.isOneOf("fs") }

// A dateMismatch says why a text is not a date. The zero value is a match.
type dateMismatch struct {
	// at is an offset in the text, or is past its end if the fields make no date together.
	at       int
	expected string
}

func (m dateMismatch) describe(text string) string {
	switch {
	case m.at > len(text):
		return "expected " + m.expected
	case m.at == len(text):
		return "expected " + m.expected + ", found the end"
	default:
		return "expected " + m.expected + ", found " + quoted(text[m.at:])
	}
}

// read fills in fields, and settles them.
func (r *dateReader) read(text []byte, fields *dateFields) dateMismatch {
	at := 0
	for i := range r.steps {
		step := &r.steps[i]
		size := step.read(text[at:], fields)
		if size == 0 {
			return dateMismatch{at, step.expected}
		}
		at += size
	}
	if at < len(text) {
		return dateMismatch{at, "nothing more"}
	}
	if r.isUTC {
		fields.set(fieldOffset, 0)
	}
	return dateMismatch{len(text) + 1, fields.settle()}
}

// read returns how many bytes of text the step takes, or 0 if it does not fit.
func (s *dateStep) read(text []byte, fields *dateFields) int {
	if s.number != nil {
		return s.readNumber(text, fields)
	}
	switch s.verb {
	case 0:
		return readPlain(text, s.text)
	case 'B', 'b', 'h':
		return readName(text, fields, fieldMonth, 1, monthNames[:])
	case 'A', 'a':
		return readName(text, fields, fieldWeekday, 0, weekdayNames[:])
	case 'p', 'P':
		return readName(text, fields, fieldHalfDay, 0, halfDayNames[:])
	case 'f':
		return s.readFraction(text, fields)
	case 's':
		return s.readEpoch(text, fields)
	default:
		if size := readOffset(text, fields); size > 0 {
			return size
		}
		return readZoneName(text, fields)
	}
}

func (s *dateStep) readNumber(text []byte, fields *dateFields) int {
	padding := 0
	if len(text) > 0 && text[0] == ' ' && s.isOneOf("ekl") {
		padding = 1
	}
	size, value := padding, 0
	for end := min(len(text), s.number.digits); size < end && isDigit(text[size]); size++ {
		value = value*10 + int(text[size]-'0')
	}
	if size == padding || s.fullWidth && size < s.number.digits || value < s.number.low || value > s.number.high {
		return 0
	}
	switch s.verb {
	case 'y':
		value = 1969 + (value+31)%100 // POSIX reads 69 to 99 as 19xx, and the rest as 20xx.
	case 'u':
		value %= 7
	}
	fields.set(s.number.field, value)
	return size
}

func valueOfDigits(digits []byte) (value int64) {
	for _, c := range digits {
		value = value*10 + int64(c-'0')
	}
	return value
}

// readPlain matches text as written, but any white space for any other.
func readPlain(text []byte, plain string) int {
	at := 0
	for ; at < len(plain) && at < len(text) && isVisibleASCII(plain[at]); at++ {
		if text[at] != plain[at] {
			return 0
		}
	}
	switch plain = plain[at:]; {
	case plain == "":
		return at
	case plain == " " && at+1 < len(text) && text[at] == ' ' && isVisibleASCII(text[at+1]):
		return at + 1
	}
	rest := text[at:]
	for plain != "" {
		wanted, size := utf8.DecodeRuneInString(plain)
		found, foundSize := utf8.DecodeRune(rest)
		switch {
		case unicode.IsSpace(wanted) && unicode.IsSpace(found):
			plain, rest = strings.TrimLeftFunc(plain, unicode.IsSpace), bytes.TrimLeftFunc(rest, unicode.IsSpace)
		case wanted == found && foundSize > 0:
			plain, rest = plain[size:], rest[size:]
		default:
			return 0
		}
	}
	return len(text) - len(rest)
}

func isVisibleASCII(c byte) bool { return '!' <= c && c <= '~' }

// readName takes a name in any case, whole or cut to three letters or more (Sep, Sept, Thurs).
func readName(text []byte, fields *dateFields, field dateField, first int, names []string) int {
	if len(text) == 0 {
		return 0
	}
	for i, name := range names {
		if name[0] != text[0]&^caseBit {
			continue
		}
		if size := sharedLetters(text, name); size >= min(len(name), 3) {
			fields.set(field, first+i)
			return size
		}
	}
	return 0
}

// sharedLetters counts the letters of name that text starts with, in either case.
func sharedLetters(text []byte, name string) int {
	n := 0
	for n < len(name) && n < len(text) && text[n]|caseBit == name[n]|caseBit {
		n++
	}
	return n
}

func (s *dateStep) readFraction(text []byte, fields *dateFields) int {
	size := countDigits(text)
	if s.fullWidth && s.width > 0 {
		if size < s.width {
			return 0
		}
		size = s.width
	}
	nanoseconds := 0
	for i := range maxFractionDigits {
		nanoseconds = nanoseconds*10 + int(digitOrZero(text[:size], i)-'0')
	}
	fields.set(fieldNanosecond, nanoseconds)
	return size
}

func (s *dateStep) readEpoch(text []byte, fields *dateFields) int {
	const firstSecond, lastSecond, maxDigits = -62167219200, 253402300799, 18 // The years 0 to 9999.
	digits, negative := bytes.CutPrefix(text, []byte("-"))
	size := countDigits(digits) - s.reserved
	if size <= 0 || size > maxDigits {
		return 0
	}
	fields.epoch, fields.hasEpoch, fields.beforeEpoch = valueOfDigits(digits[:size]), true, negative
	if negative {
		fields.epoch = -fields.epoch
	}
	if fields.epoch < firstSecond || fields.epoch > lastSecond {
		return 0
	}
	return len(text) - len(digits) + size
}

// readOffset takes +01, +0100 or +01:00.
func readOffset(text []byte, fields *dateFields) int {
	if len(text) < len("+01") || text[0] != '+' && text[0] != '-' {
		return 0
	}
	size, hours, minutes := len("+01"), twoDigits(text[1], text[2]), uint32(0)
	at := size
	if at < len(text) && text[at] == ':' {
		at++
	}
	if at+1 < len(text) && isDigit(text[at]) && isDigit(text[at+1]) {
		size, minutes = at+2, twoDigits(text[at], text[at+1])
	}
	if hours > 23 || minutes > 59 {
		return 0
	}
	seconds := int(hours*3600 + minutes*60)
	if text[0] == '-' {
		seconds = -seconds
	}
	fields.set(fieldOffset, seconds)
	return size
}

func readZoneName(text []byte, fields *dateFields) int {
	size := 0
	for size < len(text) && text[size]|caseBit-'a' < 26 {
		size++
	}
	if next, _ := utf8.DecodeRune(text[size:]); size == 0 || size < len(text) && unicode.IsLetter(next) {
		return 0
	}
	for i := range zoneHours {
		if zone := &zoneHours[i]; len(zone.name) == size && sharedLetters(text, zone.name) == size {
			fields.zoneName = zone.name
			fields.set(fieldOffset, int(zone.hours*3600))
			return size
		}
	}
	return 0
}

// twoDigits gives a value out of every field's range unless both are digits.
func twoDigits(tens, ones byte) uint32 {
	if !isDigit(tens) || !isDigit(ones) {
		return maxYear + 1
	}
	return uint32(tens-'0')*10 + uint32(ones-'0')
}
