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
func (s Stencil) Fits(text []byte) bool { return s.Misfit(binary.BigEndian.Uint64(text)) == 0 }

// Misfit is zero if each byte of the word is in its range, so several can be tested at once.
func (s Stencil) Misfit(word uint64) uint64 {
	// The last byte that is out of range has its top bit set in one of the differences.
	return ((word - s.Low) | (s.High - word)) & 0x8080808080808080
}
