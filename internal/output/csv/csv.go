// Package csv writes a table as RFC 4180 text in UTF-8, with any delimiter.
package csv

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/output/csv/fields"
)

const byteOrderMark = '\uFEFF'

// Options chooses the dialect. The zero value gives commas, LF, a header,
// quotes only where needed, and the formula guard.
type Options struct {
	Delimiter rune // 0 means a comma
	CRLF      bool // end rows with CRLF; line breaks inside cells stay as they are
	QuoteAll  bool // quote every cell but the null text
	NoHeader  bool
	BOM       bool // start with a byte-order mark
	Raw       bool // no formula guard
	Excel     bool // BOM, CRLF, and the guard on all that starts like a formula and is not a number

	// Null is written for a missing cell. A value with the same text is quoted.
	Null string
}

// Validate refuses options whose output could not be read back.
func (o Options) Validate() error {
	switch d := o.Delimiter; {
	case !utf8.ValidRune(d) || d == utf8.RuneError:
		return errors.New("the delimiter is not a valid character")
	case d == '"' || d == '\r' || d == '\n' || d == byteOrderMark:
		return fmt.Errorf("%q cannot be the delimiter: it has its own meaning in CSV", d)
	}
	switch null := []byte(o.Null); {
	case !utf8.Valid(null):
		return fmt.Errorf("the null text %q is not valid UTF-8", o.Null)
	case o.fields().NeedsQuotes(null):
		return fmt.Errorf("the null text %q is written without quotes, so it cannot hold the delimiter, a double quote or a line break", o.Null)
	case !o.Raw && isFormula(null):
		return fmt.Errorf("a spreadsheet would run the null text %q as a formula", o.Null)
	}
	return nil
}

func (o Options) fields() *fields.Encoder {
	f := fields.Options{Delimiter: cmp.Or(o.Delimiter, ','), QuoteAll: o.QuoteAll}
	f.Suspects, _ = o.guard()
	return fields.New(f)
}

// guard returns the test for cells that are guarded, and a wider one for the kernels.
func (o Options) guard() ([]fields.Suspect, func(cell []byte) bool) {
	switch {
	case o.Raw:
		return nil, func([]byte) bool { return false }
	case o.Excel:
		return excelSuspects, startsLikeFormula
	}
	return formulaSuspects, isFormula
}

type table struct {
	w       io.Writer
	options Options
	fields  *fields.Encoder
	head    []byte // the byte-order mark and header, until they are written
	err     error  // the first failed write; rows after a gap would mislead
}

// New returns a table that writes to w. Nothing is written before the first
// rows or Close, nothing is buffered, and Close leaves w open.
func New(w io.Writer, columns []output.Column, o Options) (output.Table, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if len(columns) == 0 {
		return nil, errors.New("a CSV table needs at least one column")
	}
	if o.Excel {
		o.BOM, o.CRLF = true, true
	}
	t := &table{w: w, options: o, fields: o.fields()}
	if o.BOM {
		t.head = utf8.AppendRune(t.head, byteOrderMark)
	}
	if !o.NoHeader {
		names := make([][]byte, len(columns))
		for i, c := range columns {
			names[i] = []byte(c.Name)
		}
		t.head = t.NewEncoder().AppendRow(t.head, names)
	}
	return t, nil
}

func (t *table) NewEncoder() output.Encoder {
	_, needsGuard := t.options.guard()
	return &encoder{fields: t.fields, null: []byte(t.options.Null), crlf: t.options.CRLF, needsGuard: needsGuard}
}

func (t *table) Write(rows []byte) error {
	if len(rows) > 0 {
		t.writeHead()
		t.write(rows)
	}
	return t.err
}

func (t *table) Close() error {
	t.writeHead()
	return t.err
}

func (t *table) writeHead() {
	t.write(t.head)
	t.head = nil
}

func (t *table) write(p []byte) {
	if t.err == nil && len(p) > 0 {
		_, t.err = t.w.Write(p)
	}
}
