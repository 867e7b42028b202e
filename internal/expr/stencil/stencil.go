// Package stencil checks the shape of short ASCII text, eight bytes at a time.
package stencil

import "encoding/binary"

// Size is how many bytes a Stencil covers.
const Size = 8

// Stencil holds the least and the greatest value of each byte, the first byte highest. All are ASCII.
type Stencil struct{ Low, High uint64 }

// Between returns the stencil of the first Size bytes of low and high.
func Between(low, high []byte) Stencil {
	return Stencil{binary.BigEndian.Uint64(low), binary.BigEndian.Uint64(high)}
}

// Fits reports whether each of the first Size bytes of text is in its range.
func (s Stencil) Fits(text []byte) bool { return s.FitsWord(binary.BigEndian.Uint64(text)) }

// FitsWord is Fits for text that is loaded already.
func (s Stencil) FitsWord(word uint64) bool {
	// The last byte that is out of range has its top bit set in one of the differences.
	return ((word-s.Low)|(s.High-word))&0x8080808080808080 == 0
}
