package deflate64

import (
	"errors"
	"io"
	"math/bits"
)

const (
	maxCodeLength = 15
	quickBits     = 10 // codes up to this long take one lookup
)

// A code is a canonical Huffman code.
type code struct {
	quick   [1 << quickBits]uint16 // symbol<<4 | length, by the next bits; 0 for a longer code
	counts  [maxCodeLength + 1]int // of codes, by length
	symbols [lengthCodes + 2]uint16
}

// build reports false if there are more codes than their lengths allow.
func (c *code) build(lengths []uint8) bool {
	*c = code{}
	for _, length := range lengths {
		c.counts[length]++
	}
	c.counts[0] = 0
	var next, place [maxCodeLength + 1]int
	for length := 1; length <= maxCodeLength; length++ {
		next[length] = (next[length-1] + c.counts[length-1]) << 1
		place[length] = place[length-1] + c.counts[length-1]
		if next[length]+c.counts[length] > 1<<length {
			return false
		}
	}
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		c.symbols[place[length]] = uint16(symbol)
		first := int(bits.Reverse16(uint16(next[length])) >> (16 - length))
		for i := first; length <= quickBits && i < len(c.quick); i += 1 << length {
			c.quick[i] = uint16(symbol)<<4 | uint16(length)
		}
		place[length]++
		next[length]++
	}
	return true
}

// A bitReader gives the low bits of each byte first. What it gives after err is set means nothing.
type bitReader struct {
	source io.ByteReader
	held   uint64
	count  uint
	ended  error // the source's, which matters only once held runs out
	err    error
}

func (b *bitReader) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *bitReader) fill() {
	for b.count <= 56 && b.ended == nil {
		next, err := b.source.ReadByte()
		switch {
		case err == nil:
			b.held |= uint64(next) << b.count
			b.count += 8
		case errors.Is(err, io.EOF):
			b.ended = io.ErrUnexpectedEOF
		default:
			b.ended = err
		}
	}
}

func (b *bitReader) take(n uint) int {
	if b.count < n {
		if b.fill(); b.count < n {
			b.fail(b.ended)
			return 0
		}
	}
	value := int(b.held & (1<<n - 1))
	b.held >>= n
	b.count -= n
	return value
}

func (b *bitReader) symbol(c *code) int {
	if b.count < maxCodeLength {
		b.fill()
	}
	if entry := c.quick[b.held%(1<<quickBits)]; entry != 0 {
		b.take(uint(entry & 15))
		return int(entry >> 4)
	}
	rank, shorter := 0, 0 // among the codes of this length, and how many come before those
	for _, count := range c.counts[1:] {
		if rank = rank<<1 | b.take(1); rank < count {
			return int(c.symbols[shorter+rank])
		}
		rank -= count
		shorter += count
	}
	b.fail(errDamaged)
	return 0
}
