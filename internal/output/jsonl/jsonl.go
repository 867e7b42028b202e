// Package jsonl writes a table as JSON Lines: one object per row.
package jsonl

import (
	"encoding/binary"
	"io"
	"slices"
	"strconv"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

type table struct {
	w      io.Writer
	fields encoder
}

// New returns a table that writes to w, unbuffered.
func New(w io.Writer, columns []output.Column) output.Table {
	fields := make(encoder, len(columns))
	for i, column := range columns {
		var key []byte
		if i > 0 {
			key = append(key, ',')
		}
		key = append(appendString(key, []byte(column.Name)), ':')
		fields[i] = field{slices.Grow(key, vectorSize), column.Type, hasKernel && column.Type == xsd.String}
	}
	return &table{w, fields}
}

func (t *table) NewEncoder() output.Encoder { return t.fields }

func (t *table) Write(rows []byte) error {
	_, err := t.w.Write(rows)
	return err
}

func (t *table) Close() error { return nil }

type field struct {
	key       []byte // all that comes between the previous value and this one, with vectorSize bytes to spare
	valueType xsd.Type
	inKernel  bool // copyStrings may write it
}

// The kernel moves vectorSize bytes at a time, and reads past a cell only within a page.
const vectorSize, pageSize = 32, 4096

type encoder []field

func (encoder) Guarded() int64 { return 0 }

func (e encoder) AppendRow(dst []byte, cells [][]byte) []byte {
	dst = append(dst, '{')
	for i := 0; i < len(cells); i++ {
		if e[i].inKernel {
			length, done := copyStrings(dst, e[i:len(cells)], cells[i:])
			dst, i = dst[:length], i+done
			if i == len(cells) {
				break
			}
		}
		dst = e[i].append(dst, cells[i])
	}
	return append(dst, '}', '\n')
}

func (f *field) append(dst, cell []byte) []byte {
	dst = append(dst, f.key...)
	switch {
	case cell == nil:
		return append(dst, "null"...)
	case f.valueType == xsd.String:
		return appendString(dst, cell)
	case f.valueType == xsd.Integer || f.valueType == xsd.Decimal:
		return output.ParseNumber(cell).Append(dst)
	case f.valueType == xsd.Boolean:
		return strconv.AppendBool(dst, output.IsTrue(cell))
	}
	return appendString(dst, xmlchar.Trim(cell))
}

func appendString(dst, text []byte) []byte {
	dst = append(dst, '"')
	for {
		plain := plainPrefix(text)
		dst = append(dst, text[:plain]...)
		if plain == len(text) {
			return append(dst, '"')
		}
		dst = appendEscape(dst, text[plain])
		text = text[plain+1:]
	}
}

// plainPrefix counts the bytes before the first that JSON must escape.
func plainPrefix(text []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(text); i += 8 {
		// Each subtraction sets the high bit of an ASCII byte of one kind.
		word := binary.LittleEndian.Uint64(text[i:])
		if ((word-ones*' ')|((word^ones*'"')-ones)|((word^ones*'\\')-ones))&^word&highs != 0 {
			break
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

func appendEscape(dst []byte, c byte) []byte {
	switch c {
	case '"', '\\':
		return append(dst, '\\', c)
	case '\n':
		return append(dst, `\n`...)
	case '\r':
		return append(dst, `\r`...)
	case '\t':
		return append(dst, `\t`...)
	}
	const hex = "0123456789abcdef"
	return append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
}
