// Package csvinput shows a CSV text to the engine as XML: /rows/row, with the
// fields as children. Each row keeps its line, so every position that the engine
// reports is the CSV's own. A row that cannot be split into the header's columns
// becomes an ill-formed record, which Explain puts back into words.
//
// Cursors hold offsets in this XML. Changing a byte of it needs a new cursor version.
package csvinput

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

// Options say how a CSV text is laid out. The zero value is the usual.
type Options struct {
	// Delimiter is what the user asked for, or 0 for the one that the text shows.
	Delimiter rune
	// HeaderLine is where the header is, or 0 for the first row below any title.
	HeaderLine int
}

// Validate refuses a delimiter that CSV cannot have.
func (o Options) Validate() error {
	if d := o.Delimiter; !utf8.ValidRune(d) || d == utf8.RuneError || d == '"' || d == '\r' || d == '\n' {
		return fmt.Errorf("%q cannot separate the fields of a CSV file", o.Delimiter)
	}
	return nil
}

// Layout is what the start of a text says about the rest.
type Layout struct {
	Columns []Column // none if the text is empty
	// RefusesControls makes a faulty row of any with a control character. Set it before reading the XML.
	RefusesControls bool

	dialect
	bareCR bool      // lines end in CR alone
	first  LineStart // just after the header
}

// LineStart is the start of a line that is not inside a row.
type LineStart struct {
	XML, CSV int64 // offsets
	Line     int
}

// Open reads the header of a UTF-8 text, and returns the whole text as XML.
// A reader that fails must keep failing. usual is the delimiter unless the options or the text show another.
// If the header is at fault, the layout is empty and reading the XML gives the error.
func Open(text io.Reader, usual rune, o Options) (*Layout, io.Reader) {
	l := &Layout{dialect: dialect{delimiter: cmp.Or(o.Delimiter, usual)}}
	rows, err := l.readHeader(text, o)
	if err != nil {
		return &Layout{}, &transcoder{err: err}
	}
	return l, l.transcode(rows, true)
}

// openLines returns a text with LF in its line breaks, and its start, which is valid until the text is read.
func openLines(text io.Reader) (lines *bufio.Reader, head []byte, bareCR bool) {
	lines = bufio.NewReaderSize(text, sampleSize)
	head, _ = lines.Peek(sampleSize) // a fault shows again after the rows before it
	if bareCR = endsLinesWithCR(head); bareCR {
		lines = bufio.NewReaderSize(crLines{lines}, sampleSize)
		head, _ = lines.Peek(sampleSize)
	}
	return lines, head, bareCR
}

// skipTo moves at to the start of the header's line, unless it is past that.
func skipTo(lines *bufio.Reader, at *LineStart, headerLine int) error {
	for at.Line < headerLine {
		line, err := lines.ReadSlice('\n')
		switch at.CSV += int64(len(line)); {
		case err == nil:
			at.Line++
		case errors.Is(err, io.EOF):
			return fmt.Errorf("the header should be on line %d, but the file ends on line %d", headerLine, at.Line)
		case !errors.Is(err, bufio.ErrBufferFull):
			return err
		}
	}
	return nil
}

// findHeader settles the layout, and returns the records from the header on.
func (l *Layout) findHeader(text io.Reader, o Options) (*records, error) {
	lines, head, bareCR := openLines(text)
	l.bareCR = bareCR
	headerLine := o.HeaderLine
	if declared, ok := declaredDelimiter(head); ok {
		l.delimiter, o.Delimiter, headerLine = declared, declared, max(headerLine, 2)
	}
	at := LineStart{Line: 1}
	err := skipTo(lines, &at, headerLine)
	if err != nil {
		return nil, err
	}
	head, _ = lines.Peek(sampleSize)
	if l.delimiter, headerLine, err = findLayout(head, at.Line, l.delimiter, o); err != nil {
		return nil, err
	}
	if err := skipTo(lines, &at, headerLine); err != nil {
		return nil, err
	}
	return newRecords(lines, l.dialect, at), nil
}

func (l *Layout) readHeader(text io.Reader, o Options) (*records, error) {
	rows, err := l.findHeader(text, o)
	if err != nil {
		return nil, err
	}
	header, err := rows.next()
	for err == nil && header.flaw == "" && filledWidth(header.fields) == 0 {
		header, err = rows.next()
	}
	switch {
	case errors.Is(err, io.EOF):
	case err != nil:
		return nil, err
	case header.flaw != "":
		return nil, fmt.Errorf("the header on line %d: %w", header.line, header.flaw.fault())
	default:
		if l.Columns, err = columnsOf(header.fields); err != nil {
			return nil, fmt.Errorf("the header on line %d: %w", header.line, err)
		}
	}
	rows.at.XML = int64(len(rootStart) + rows.at.Line - 1)
	l.first = rows.at
	return rows, nil
}
