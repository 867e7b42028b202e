package csvinput

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

const (
	rootStart, rootEnd = "<rows>", "</rows>"
	rowStart, rowEnd   = "<row>", "</row>"
)

// A transcoder reads records as XML.
type transcoder struct {
	layout  *Layout
	rows    *records
	pending []byte // made but not yet read
	buffer  []byte
	err     error // follows pending
	// passed, if set, is told of the places on either side of each record.
	passed func(from, to LineStart)
}

func (l *Layout) transcode(rows *records, fromStart bool) *transcoder {
	t := &transcoder{layout: l, rows: rows}
	if fromStart {
		t.pending = []byte(rootStart + strings.Repeat("\n", l.first.Line-1))
	}
	return t
}

func (t *transcoder) Read(p []byte) (n int, err error) {
	for {
		copied := copy(p[n:], t.pending)
		switch n, t.pending = n+copied, t.pending[copied:]; {
		case n == len(p):
			return n, nil
		case t.err != nil:
			return n, t.err
		}
		t.advance()
	}
}

// advance makes the XML of one record, with as many line breaks as its text has.
func (t *transcoder) advance() {
	from := t.rows.at
	found, err := t.rows.next()
	xml := appendBreaks(t.buffer[:0], found.line-from.Line)
	switch t.err = err; {
	case errors.Is(err, io.EOF):
		xml = append(xml, rootEnd...)
	case err != nil:
	case found.flaw == "" && found.isBlank():
		xml = append(xml, '\n')
	default:
		xml = append(t.appendRow(append(xml, rowStart...), found), rowEnd+"\n"...)
	}
	t.buffer, t.pending = xml, xml
	if t.rows.at.XML += int64(len(xml)); t.passed != nil && err == nil {
		t.passed(from, t.rows.at)
	}
}

func appendBreaks(dst []byte, n int) []byte {
	for range n {
		dst = append(dst, '\n')
	}
	return dst
}

func (t *transcoder) appendRow(dst []byte, r record) []byte {
	columns := t.layout.Columns
	if r.flaw == "" && len(r.fields) != len(columns) {
		r.flaw = widthFlaw(len(r.fields), len(columns))
	}
	start := len(dst)
	for i := 0; i < len(r.fields) && r.flaw == ""; i++ {
		dst, r.flaw = appendText(append(dst, columns[i].start...), r.fields[i], !t.layout.RefusesControls)
		dst = append(dst, columns[i].end...)
	}
	if r.flaw != "" {
		return appendFaulty(dst[:start], r.flaw, r.text)
	}
	return dst
}

// isPlainControl reports whether a character can only be meant as itself. NUL and escape show that the text
// has another encoding, and Ctrl-Z may end the file.
func isPlainControl(r rune) bool { return r < ' ' && r != 0 && r != '\x1b' && r != '\x1a' }

// appendText escapes a field, unless it holds what the scanner cannot read.
func appendText(dst []byte, field string, keepsControls bool) ([]byte, flaw) {
	copied := 0
	for i := 0; i < len(field); i++ {
		var escape string
		switch c := field[i]; {
		case c > '>' && c < utf8.RuneSelf, c >= ' ' && c < '<' && c != '&':
			continue
		case c == '&':
			escape = "&amp;"
		case c == '<':
			escape = "&lt;"
		case c == '>':
			escape = "&gt;"
		case c == '\r':
			escape = "&#13;"
		default:
			r, size := utf8.DecodeRuneInString(field[i:])
			if r == utf8.RuneError && size == 1 {
				return dst, encodingFlaw
			}
			if !xmlchar.IsChar(r) && (!keepsControls || !isPlainControl(r)) {
				return dst, characterFlaw(r)
			}
			i += size - 1
			continue
		}
		dst, copied = append(append(dst, field[copied:i]...), escape...), i+1
	}
	return append(dst, field[copied:]...), ""
}
