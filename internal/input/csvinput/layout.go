package csvinput

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
)

const usualDelimiters = ",;\t|"

// declaredDelimiter reads the first line "sep=;" that is written for Excel.
// Some programs put it in quotes, and a spreadsheet pads it like any row.
func declaredDelimiter(head []byte) (rune, bool) {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	line = bytes.TrimSuffix(line, []byte("\r"))
	if bytes.HasPrefix(line, []byte(`"`)) {
		line = bytes.Replace(line, []byte(`"`), nil, 2)
	}
	const key = "sep="
	if len(line) <= len(key) || !bytes.EqualFold(line[:len(key)], []byte(key)) {
		return 0, false
	}
	declared, size := utf8.DecodeRune(line[len(key):])
	isAlone := len(bytes.Trim(line[len(key)+size:], " "+string(declared))) == 0
	return declared, isAlone && declared != 0 && Options{Delimiter: declared}.Validate() == nil
}

// A reading is one way to take the start of a text as a table.
type reading struct {
	delimiter rune
	title     sample // the rows above the header
	table     sample // the header first; never empty
}

func (r reading) width() int   { return len(r.table[0].fields) }
func (r reading) line() int    { return r.table[0].line }
func (r reading) misfits() int { return len(r.table) - r.table.agreement() }

// splitsRows reports whether the delimiter is in the header and, if there are rows, in one of them.
func (r reading) splitsRows() bool {
	isSplit := func(row sampledRow) bool { return len(row.fields) > 1 }
	return r.width() > 1 && (len(r.table) == 1 || slices.ContainsFunc(r.table[1:], isSplit))
}

// beats reports whether r is so much the better table that other is no way to read the text.
func (r reading) beats(other reading) bool {
	switch {
	case !other.splitsRows():
		return true
	case !r.table.isTable():
		return false
	}
	return r.misfits() == 0 && other.misfits() > 0 || !other.table.isTable()
}

// findLayout returns the delimiter and the header's line, which is 0 if there is no title to skip.
// What the options leave open is settled only if the text can be read in one way.
func findLayout(head []byte, firstLine int, usual rune, o Options) (delimiter rune, headerLine int, err error) {
	read := func(delimiter rune) (reading, bool) {
		rows, at := takeSample(head, firstLine, dialect{delimiter: delimiter}), 0
		if o.HeaderLine == 0 {
			at = rows.headerBelowTitle()
		}
		return reading{delimiter, rows[:at], rows[at:]}, len(rows) > 0
	}
	expected, ok := read(usual)
	if !ok {
		return usual, 0, nil
	}
	readings := []reading{expected}
	for _, other := range usualDelimiters {
		if other == usual {
			continue
		}
		if r, ok := read(other); ok && r.rivals(expected, o.Delimiter != 0) {
			readings = append(readings, r)
		}
	}
	best := expected
	if len(readings) > 1 {
		if best, err = chooseReading(readings, o); err != nil {
			return 0, 0, err
		}
	}
	switch numbers := best.table.numbersBelowLabels(); {
	case numbers > 0 && o.HeaderLine == 0:
		err := fault.New(fault.IllFormed, "the numbers from line %d on have no header, only labels above them", numbers)
		return 0, 0, err.Advise("if line "+strconv.Itoa(best.line())+" is the header, give %s",
			fault.HeaderLine.To(strconv.Itoa(best.line())))
	case len(best.title) == 0:
		return best.delimiter, 0, nil
	case !best.hasCertainTitle():
		title, header := strconv.Itoa(best.title[0].line), strconv.Itoa(best.line())
		err := fault.New(fault.IllFormed,
			"line %s may be the header, or a title above the header on line %s", title, header)
		return 0, 0, err.Advise("say which with %s or %s", fault.HeaderLine.To(title), fault.HeaderLine.To(header))
	}
	return best.delimiter, best.line(), nil
}

// rivals reports whether r casts doubt on the expected delimiter.
func (r reading) rivals(expected reading, wasAskedFor bool) bool {
	switch {
	case r.width() <= 1:
		return false
	case expected.width() <= 1:
		return len(r.title) == 0 || !wasAskedFor
	case wasAskedFor:
		return false
	case r.line() != expected.line(): // a title may hold any delimiter
		fitsBetter := r.misfits() < expected.misfits() && (len(r.title) == 0 || r.hasCertainTitle())
		return r.table.isTable() && (fitsBetter || r.table.agreement() > expected.table.agreement())
	}
	return r.width() > expected.width() && r.table.agreement() >= expected.table.agreement() ||
		r.table.isTable() && !expected.table.isTable()
}

// chooseReading takes the expected reading and its rivals, and returns the one that beats all others.
func chooseReading(readings []reading, o Options) (reading, error) {
	for _, r := range readings {
		isLeft := func(other reading) bool { return other.delimiter != r.delimiter && !r.beats(other) }
		if o.Delimiter == 0 && r.splitsRows() && !slices.ContainsFunc(readings, isLeft) {
			return r, nil
		}
	}
	if readings[0].width() <= 1 && len(readings) > 2 && o.Delimiter == 0 {
		readings = readings[1:]
	}
	first, second := readings[0], readings[1]
	if first.width() <= 1 {
		return reading{}, fault.New(fault.IllFormed, "the header on line %d is separated by %s, not %s",
			second.line(), spell(second.delimiter), spell(first.delimiter)).
			Advise("give %s (or, if it is one name, put it in double quotes)", second.option())
	}
	return reading{}, fault.New(fault.IllFormed,
		"the header on line %d can be read in two ways, as %d columns separated by %s or %d separated by %s",
		second.line(), second.width(), spell(second.delimiter), first.width(), spell(first.delimiter)).
		Advise("say which with %s or %s", second.option(), first.option())
}

func (r reading) option() fault.Setting { return fault.Delimiter.To(string(r.delimiter)) }

func spell(delimiter rune) string {
	if delimiter == '\t' {
		return "tab"
	}
	return "'" + string(delimiter) + "'"
}
