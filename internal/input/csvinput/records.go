package csvinput

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// maxRow is 500 full spreadsheet cells. It stops a quote that was left open
// from pulling the rest of a large file into memory.
const maxRow = 16 << 20

var errLongRow = fault.New(fault.OverLimit,
	"the row is longer than %d MB, which is the limit; is a quote left open?", maxRow>>20)

// A record is valid until the next is read.
type record struct {
	line   int
	fields []string
	text   []byte // as written, without the line break at its end
	flaw   flaw
}

// records splits a text from some place on.
type records struct {
	reader *csv.Reader
	source *recorder
	start  LineStart
	at     LineStart // after the last record; its XML is the transcoder's to keep
}

// A dialect says how a line is split.
type dialect struct {
	delimiter  rune
	trimsSpace bool // at the start of a field, so that a quote may follow it
}

func (d dialect) newReader(text io.Reader) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.TrimLeadingSpace, reader.FieldsPerRecord = d.delimiter, d.trimsSpace, -1
	return reader
}

func newRecords(text io.Reader, d dialect, at LineStart) *records {
	source := &recorder{reader: text}
	reader := d.newReader(source)
	reader.ReuseRecord = true
	return &records{reader: reader, source: source, start: at, at: at}
}

// next returns an error only if there is no telling where the row after it starts.
func (r *records) next() (record, error) {
	fields, err := r.reader.Read()
	end := r.start.CSV + r.reader.InputOffset()
	text := r.source.take(int(end - r.at.CSV))
	found := record{line: r.at.Line, fields: fields}
	r.at.CSV, r.at.Line = end, r.at.Line+bytes.Count(text, []byte("\n"))
	for len(text) > 0 && (text[0] == '\n' || bytes.HasPrefix(text, []byte("\r\n"))) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
		found.line++
	}
	found.text = bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("\n")), []byte("\r"))
	if err == nil {
		return found, nil
	}

	syntax, ok := errors.AsType[*csv.ParseError](err)
	switch {
	case !ok:
		return found, err
	case r.source.failure != nil && len(r.source.kept) == r.source.taken: // the row was cut short
		return found, r.source.failure
	case errors.Is(err, csv.ErrQuote) && syntax.Line > syntax.StartLine, opensQuote(found.text, r.reader.Comma):
		return found, fmt.Errorf(`a double quote in the row on line %d is not closed, so the rows after it cannot be told apart`, found.line)
	}
	found.flaw = quoteFlaw
	return found, nil
}

// opensQuote reports whether a faulty line's last quote starts a field, which
// may then go on in the next line.
func opensQuote(text []byte, delimiter rune) bool {
	last := bytes.LastIndexByte(text, '"')
	return last == 0 || last > 0 && bytes.HasSuffix(text[:last], []byte(string(delimiter)))
}

// isBlank also holds for separators alone, which is how a spreadsheet saves an
// empty row, and for the mark with which DOS ends a file.
func (r record) isBlank() bool {
	filled := func(field string) bool { return strings.Trim(field, " \t\r\x1a") != "" }
	return !slices.ContainsFunc(r.fields, filled) && !bytes.Contains(r.text, []byte(`"`))
}

// A recorder keeps what has been read until it is taken, since encoding/csv
// does not give a row's own text.
type recorder struct {
	reader  io.Reader
	kept    []byte
	taken   int
	failure error
}

func (r *recorder) Read(p []byte) (int, error) {
	if r.taken > 0 {
		r.kept, r.taken = r.kept[:copy(r.kept, r.kept[r.taken:])], 0
	}
	if len(r.kept) > maxRow {
		r.failure = errLongRow
	}
	if r.failure != nil {
		return 0, r.failure
	}
	n, err := r.reader.Read(p)
	if r.kept = append(r.kept, p[:n]...); !errors.Is(err, io.EOF) {
		r.failure = err
	}
	return n, err
}

func (r *recorder) take(n int) []byte {
	r.taken += n
	return r.kept[r.taken-n : r.taken]
}

// endsLinesWithCR reports whether the first line break outside quotes is a CR
// with no LF, as in Excel's "CSV (Macintosh)".
func endsLinesWithCR(head []byte) bool {
	quoted := false
	for i, c := range head {
		if quoted = quoted != (c == '"'); !quoted && (c == '\n' || c == '\r') {
			return c == '\r' && i+1 < len(head) && head[i+1] != '\n'
		}
	}
	return false
}

// crLines turns each CR that no LF follows into LF.
type crLines struct{ reader *bufio.Reader }

func (c crLines) Read(p []byte) (int, error) {
	n, err := c.reader.Read(p)
	for i := range n {
		next := p[i+1 : n]
		if p[i] == '\r' && len(next) == 0 && err == nil {
			next, err = c.reader.Peek(1)
		}
		if p[i] == '\r' && (len(next) == 0 || next[0] != '\n') {
			p[i] = '\n'
		}
	}
	return n, err
}
