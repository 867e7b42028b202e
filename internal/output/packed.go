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
		prefix, width := uint64(rows[at]), 1
		if prefix >= 0x80 {
			prefix, width = binary.Uvarint(rows[at:])
		}
		at += width
		if prefix == 0 {
			cells[i] = nil
			continue
		}
		end := at + int(prefix-1)
		cells[i] = rows[at:end:end]
		at = end
	}
	return rows[at:]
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
