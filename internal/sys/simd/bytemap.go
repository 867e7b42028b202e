package simd

import (
	"slices"
	"unicode/utf8"
)

// Drop is what a ByteMap makes of a character that it removes.
const Drop = 0x80

// ByteMap replaces or removes ASCII characters, and leaves all others. It never
// changes, so goroutines may share it.
type ByteMap struct {
	to       [utf8.RuneSelf]byte
	squeezed byte // Drop for none
	shortens bool
	kernel   Level
}

// NewByteMap takes what each ASCII character becomes: another one, or Drop.
func NewByteMap(to func(c byte) byte) *ByteMap {
	m := &ByteMap{squeezed: Drop, kernel: Best()}
	for c := range m.to {
		m.to[c] = to(byte(c))
		m.shortens = m.shortens || m.to[c] == Drop
	}
	return m
}

// Squeezing returns a map that also writes just one c for neighbours that all become c.
func (m ByteMap) Squeezing(c byte) *ByteMap {
	m.squeezed, m.shortens = c, true
	return &m
}

// Append appends the mapped text. It may overwrite any spare capacity of dst.
func (m *ByteMap) Append(dst, text []byte) []byte {
	start := len(dst)
	room := slices.Grow(dst, len(text)+moveSize)[:start+len(text)+moveSize]
	if m.kernel == AVX512 {
		return room[:start+mapBytes(m, &room[start], text)]
	}
	return room[:start+m.mapPortable(room[start:], text)]
}

func (m *ByteMap) mapPortable(dst, text []byte) (length int) {
	previous := byte(Drop)
	for _, c := range text {
		to := byte(Drop)
		if c < utf8.RuneSelf {
			if to = m.to[c]; to == Drop || to == m.squeezed && to == previous {
				previous = to
				continue
			}
			c = to
		}
		dst[length], length, previous = c, length+1, to
	}
	return length
}
