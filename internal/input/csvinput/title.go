package csvinput

import (
	"slices"
	"strings"
	"unicode"
)

// headerBelowTitle returns the index of the header if the rows above it may be a title, or else 0.
func (s sample) headerBelowTitle() int {
	for at := 1; at < len(s); at++ {
		header, table := s[at].fields, s[at:]
		widest, filled := 0, 0
		for _, row := range s[:at] {
			widest, filled = max(widest, len(row.fields)), max(filled, filledWidth(row.fields))
		}
		// A spreadsheet pads its title to the width of the table.
		isPadded := len(header) == widest && (2*filled <= widest || at == 1 && groupsColumns(s[0].fields))
		if len(header) < 2 || len(header) <= widest && !isPadded || !isHeaderLike(header, filled == 1) {
			continue
		}
		// One wide row among the others is just a ragged row.
		rows := table.agreement()
		isSetApart := rows >= 2 && s[at].followsGap && table.hasTypedColumn()
		if table.isTable() && (rows >= max(2, at) || isSetApart || at == 1 && widest == 1) {
			return at
		}
	}
	return 0
}

// groupsColumns reports whether a row has a few headings far apart, as merged cells above a header are saved.
func groupsColumns(fields []string) bool {
	headings := len(slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "" }))
	return headings > 1 && 2*headings < len(fields) && filledWidth(fields) > headings
}

// isHeaderLike reports whether the fields are all words. Below a lone field,
// which is seldom a header, some of them will do: the rest may be years.
func isHeaderLike(fields []string, belowLoneField bool) bool {
	words := 0
	for _, field := range fields {
		if strings.ContainsFunc(field, unicode.IsLetter) {
			words++
		}
	}
	width := filledWidth(fields)
	if width < 2 || width < len(fields)-1 { // some programs end every line with a delimiter
		return false
	}
	return words == width || belowLoneField && words > 0 && width == len(fields)
}

// hasCertainTitle reports whether the rows above the header cannot be a header and data themselves.
func (r reading) hasCertainTitle() bool {
	header := r.table[0]
	switch {
	case r.title.holdsTable(), groupsColumns(r.title[len(r.title)-1].fields) && !header.followsGap:
		return false
	case header.followsGap && !slices.ContainsFunc(header.fields, isNumber), r.table.hasTypedColumn():
		return true
	}
	// "Name" above "Smith, J" is a column whose values lack their quotes.
	isProse := slices.ContainsFunc(header.fields, func(field string) bool { return strings.HasPrefix(field, " ") })
	first := r.title[0].fields
	isPhrase := filledWidth(first) == 1 && len(strings.Fields(first[0])) > 1
	return isPhrase && r.width() > 2 && !isProse && !slices.ContainsFunc(header.fields, hasDigit)
}

// holdsTable reports whether two rows in a row have the same several fields, and are not "Label:" and value.
func (s sample) holdsTable() bool {
	for i := 1; i < len(s); i++ {
		above, width := s[i-1].fields, filledWidth(s[i].fields)
		if width > 1 && width == filledWidth(above) && !strings.HasSuffix(strings.TrimSpace(above[0]), ":") {
			return true
		}
	}
	return false
}

// numbersBelowLabels returns the line at which bare numbers start below a block of "label,value"
// rows and a gap, as instruments write them, or else 0. A decimal comma would pass for a delimiter there.
func (s sample) numbersBelowLabels() int {
	const fewestLabels, fewestNumbers = 3, 2
	hasLetter := func(field string) bool { return strings.ContainsFunc(field, unicode.IsLetter) }
	hasWord := func(row sampledRow) bool { return slices.ContainsFunc(row.fields, hasLetter) }
	at := slices.IndexFunc(s, func(row sampledRow) bool {
		return len(row.fields) == 0 || len(row.fields) > 2 || !hasLetter(row.fields[0])
	})
	if at < fewestLabels || len(s)-at < fewestNumbers || !s[at].followsGap || slices.ContainsFunc(s[at:], hasWord) {
		return 0
	}
	return s[at].line
}

// hasTypedColumn reports whether some column has a word in the first row, and digits in all its values below.
func (s sample) hasTypedColumn() bool {
	for column, heading := range s[0].fields {
		values, typed := 0, 0
		for _, row := range s[1:] {
			if len(row.fields) != len(s[0].fields) || strings.TrimSpace(row.fields[column]) == "" {
				continue
			}
			if values++; hasDigit(row.fields[column]) {
				typed++
			}
		}
		if values > 0 && typed == values && !hasDigit(heading) && strings.ContainsFunc(heading, unicode.IsLetter) {
			return true
		}
	}
	return false
}

func hasDigit(field string) bool { return strings.ContainsFunc(field, unicode.IsDigit) }

func isNumber(field string) bool {
	const yearLength = 4 // years are common as headings
	return hasDigit(field) && !strings.ContainsFunc(field, unicode.IsLetter) && len(field) != yearLength
}
