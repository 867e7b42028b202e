package simd

import (
	"encoding/binary"
	"slices"
)

// MaxStencil is the length of the longest text that a stencil can describe.
const MaxStencil = 32

// Stencils holds some shapes of text, by their length.
type Stencils [MaxStencil + 1]*stencil

// stencil has a range for each byte and the one after it, read as a big-endian number.
type stencil struct {
	low, width [MaxStencil]uint16
	next       *stencil // of the same length
	_          [56]byte // keeps the vectors aligned
}

// NewStencils takes the likeliest shapes first. In a shape, each byte stands for itself unless
// ranges has the least and greatest text for it. Those are one byte each, or two digits each.
func NewStencils(shapes []string, ranges map[byte][2]string) *Stencils {
	all := new(Stencils)
	for _, shape := range slices.Backward(shapes) {
		s, size := new(stencil), 0
		add := func(low, high uint16) { s.low[size], s.width[size], size = low, high-low, size+1 }
		addByte := func(low, high byte) { add(uint16(low)<<8, uint16(high)<<8|0xFF) }
		for _, c := range []byte(shape) {
			switch r := ranges[c]; len(r[0]) {
			case 0:
				addByte(c, c)
			case 1:
				addByte(r[0][0], r[1][0])
			default:
				add(binary.BigEndian.Uint16([]byte(r[0])), binary.BigEndian.Uint16([]byte(r[1])))
				addByte('0', '9')
			}
		}
		s.next, all[size] = all[size], s
	}
	return all
}

// pairOrder is the shuffle that makes those numbers of a text.
var pairOrder = func() (order [2 * MaxStencil]byte) { //nolint:unused // the assembly reads it
	for i := range byte(MaxStencil) {
		order[2*i], order[2*i+1] = i+1, i
	}
	return order
}()
