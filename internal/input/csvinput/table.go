package csvinput

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
)

// Table gives the rows of a text as fields, for a caller that knows some of its headings.
type Table struct {
	// Header is the row that was looked for or, if there is none, the widest. Next needs the former.
	Header     []string
	HeaderLine int

	rows *records
}

// FindTable looks for the header among the first rows. That row settles the delimiter too, so
// nothing is guessed. A space after a delimiter is dropped, as such files are often typed by hand.
func FindTable(text string, isHeader func(fields []string) bool) *Table {
	t := &Table{HeaderLine: 1}
	delimiters := usualDelimiters
	_, head, _ := openLines(strings.NewReader(text))
	if declared, ok := declaredDelimiter(head); ok {
		delimiters = string(declared)
	}
	for _, delimiter := range delimiters {
		d := dialect{delimiter: delimiter, trimsSpace: delimiter != '\t' && delimiter != ' '}
		for _, row := range takeSample(head, 1, d) {
			found := isHeader(row.fields)
			if found || len(row.fields) > len(t.Header) {
				t.Header, t.HeaderLine = slices.Clone(row.fields), row.line
			}
			if found {
				lines, _, _ := openLines(strings.NewReader(text))
				t.skipHeader(lines, d)
				return t
			}
		}
	}
	return t
}

// skipHeader cannot fail: the text is in memory, and the header has been read once.
func (t *Table) skipHeader(lines *bufio.Reader, d dialect) {
	at := LineStart{Line: 1}
	_ = skipTo(lines, &at, t.HeaderLine)
	t.rows = newRecords(lines, d, at)
	_, _ = t.rows.next()
}

// Next returns the next row that holds anything, or io.EOF. The fields are valid until the next call.
// Those past the header's width are an error unless they are empty.
func (t *Table) Next() (line int, fields []string, err error) {
	for {
		r, err := t.rows.next()
		switch {
		case errors.Is(err, io.EOF):
			return 0, nil, io.EOF
		case err != nil:
			return r.line, nil, err
		case r.flaw != "":
			return r.line, nil, r.flaw.fault()
		case r.isBlank(), filledWidth(r.fields) == 0:
		case filledWidth(r.fields) > len(t.Header):
			return r.line, nil, t.Misfit(r.fields)
		default:
			return r.line, r.fields, nil
		}
	}
}

// Misfit is the error for a row of the wrong width.
func (t *Table) Misfit(fields []string) error {
	return widthFlaw(len(fields), len(t.Header)).fault()
}
