package output

import "encoding/binary"

// Packer is an Encoder whose rows Unpack reads back. Each cell is a varint,
// 0 for missing and else its length plus one, followed by its bytes.
type Packer struct{}

// AppendRow implements Encoder.
func (Packer) AppendRow(dst []byte, cells [][]byte) []byte {
	for _, cell := range cells {
		if cell == nil {
			dst = append(dst, 0)
			continue
		}
		dst = append(binary.AppendUvarint(dst, uint64(len(cell))+1), cell...)
	}
	return dst
}

// Guarded implements Encoder. Packing changes no cell.
func (Packer) Guarded() int64 { return 0 }

// Unpack fills cells from the first of the packed rows and returns the rows
// after it. The cells share rows' memory.
func Unpack(rows []byte, cells [][]byte) (rest []byte) {
	at := 0
	for i := range cells {
		var prefix int
		prefix, at = prefixAt(rows, at)
		if prefix == 0 {
			cells[i] = nil
			continue
		}
		end := at + prefix - 1
		cells[i] = rows[at:end:end]
		at = end
	}
	return rows[at:]
}

// A Span is where a cell's bytes lie among packed rows. From is 0 for a missing cell.
type Span struct{ From, To int }

// Locate is Unpack for the row that starts at the given byte, and returns where the next does. It
// fills every stride-th span, so that each column's can lie together. Spans cost the collector nothing.
func Locate(rows []byte, at int, spans []Span, stride int) (next int) {
	for i := 0; i < len(spans); i += stride {
		prefix, from := prefixAt(rows, at)
		if prefix == 0 {
			spans[i], at = Span{}, from
			continue
		}
		at = from + prefix - 1
		spans[i] = Span{from, at}
	}
	return at
}

// prefixAt returns the varint that starts a cell, and where it ends.
func prefixAt(rows []byte, at int) (prefix, end int) {
	for shift := 0; ; shift += 7 {
		b := rows[at]
		at++
		prefix |= int(b&0x7f) << (shift & 63)
		if b < 0x80 {
			return prefix, at
		}
	}
}

// Unpacker is Rows that hands each row to a function.
type Unpacker struct {
	Cells [][]byte     // one for each column
	Take  func() error // called with a row in Cells, which is valid until it returns
}

// NewEncoder implements Rows.
func (*Unpacker) NewEncoder() Encoder { return Packer{} }

// Write implements Rows.
func (u *Unpacker) Write(rows []byte) error {
	for len(rows) > 0 {
		rows = Unpack(rows, u.Cells)
		if err := u.Take(); err != nil {
			return err
		}
	}
	return nil
}
