// Package xmlindex makes the first pass over XML: it checks the characters, marks the
// bytes at which the scanner must stop, and decodes the usual references by those marks.
//
// Each loop has a portable twin that defines the right answer. Index has kernels for
// AVX-512, AVX2 and NEON, and References has one for AVX-512.
package xmlindex

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/sys/simd"
)

// BitmapLen returns the size in bytes of each bitmap that Index needs for n
// bytes of input.
func BitmapLen(n int) int { return n/8 + bitmapSpare }

// The byte that holds bit n and 128 sentinel bits make 17 more bytes; the rest
// lets a caller load a word from the last of them.
const bitmapSpare = 32

// Index finds in one pass the bytes of src at which an XML scanner must stop.
//
// Bit i&7 of byte i>>3 of a bitmap stands for src[i]. The text bitmap marks
// '<', '&', ']' and CR. The attr bitmap marks '<', '&', both quotes, TAB, LF
// and CR. Each must hold BitmapLen(len(src)) bytes, in which every bit from
// len(src) on is set, so a search for the next stop needs no end test.
//
// newlines is simd.Newlines(src), and clean says that Invalid finds nothing.
func Index(src []byte, text, attr []byte) (newlines int, clean bool) {
	return best().index(src, text, attr)
}

func (k kernel) index(src []byte, text, attr []byte) (newlines int, clean bool) {
	last := BitmapLen(len(src)) - 1
	_, _ = text[last], attr[last] // the kernels check no bounds
	if k == portable {
		newlines, clean = indexPortable(src, text, attr)
	} else {
		newlines, clean = k.indexVector(src, text, attr)
	}
	setFrom(text, len(src))
	setFrom(attr, len(src))
	return newlines, clean
}

const (
	// blockSize is the number of bytes that an index kernel takes per step.
	blockSize = 64
	// lookBehind is how far before a block a kernel may read: one UTF-8
	// sequence of the greatest length.
	lookBehind = 4
)

// indexVector gives the kernel padded copies of the first and last block, so
// that it never reads outside src. The last block always ends in padding,
// which exposes a cut-off sequence and a final CR: the kernels count a line end
// at each LF and at each other byte that follows a CR.
func (k kernel) indexVector(src []byte, text, attr []byte) (newlines int, clean bool) {
	whole := len(src) &^ (blockSize - 1)
	newlines, clean = k.indexPadded(src, whole, text, attr)
	if whole > 0 {
		n, ok := k.indexPadded(src, 0, text, attr)
		newlines, clean = newlines+n, clean && ok
	}
	if whole > blockSize {
		n, ok := k.indexBlocks(&src[blockSize], whole/blockSize-1, &text[blockSize/8], &attr[blockSize/8])
		newlines, clean = newlines+n, clean && ok
	}
	return newlines, clean
}

var blankBlock = [lookBehind + blockSize]byte(bytes.Repeat([]byte{' '}, lookBehind+blockSize))

// indexPadded indexes the block at src[at:], with spaces for what src lacks.
func (k kernel) indexPadded(src []byte, at int, text, attr []byte) (newlines int, clean bool) {
	block := blankBlock
	behind := min(at, lookBehind)
	copy(block[lookBehind-behind:], src[at-behind:])
	return k.indexBlocks(&block[lookBehind], 1, &text[at/8], &attr[at/8])
}

// setFrom sets the given bit and the rest of the bitmapSpare bytes it starts.
func setFrom(bitmap []byte, bit int) {
	bitmap[bit/8] |= 0xFF << (bit % 8)
	*(*[len(sentinels)]byte)(bitmap[bit/8+1:]) = sentinels
}

var sentinels = [bitmapSpare - 1]byte(bytes.Repeat([]byte{0xFF}, bitmapSpare-1))

// The classes lie a byte apart, so that eight shifted entries ORed together
// give one byte of each bitmap.
const (
	textStop = 1 << 0
	attrStop = 1 << 8
)

var stops = [256]uint16{
	'<': textStop | attrStop, '&': textStop | attrStop, '\r': textStop | attrStop,
	']': textStop,
	'"': attrStop, '\'': attrStop, '\t': attrStop, '\n': attrStop,
}

func indexPortable(src []byte, text, attr []byte) (newlines int, clean bool) {
	whole := len(src) / 8
	for i := range whole {
		b := (*[8]byte)(src[i*8:])
		bits := stops[b[0]] | stops[b[1]]<<1 | stops[b[2]]<<2 | stops[b[3]]<<3 |
			stops[b[4]]<<4 | stops[b[5]]<<5 | stops[b[6]]<<6 | stops[b[7]]<<7
		text[i], attr[i] = byte(bits), byte(bits>>8)
	}
	var bits uint16
	for i, c := range src[whole*8:] {
		bits |= stops[c] << i
	}
	text[whole], attr[whole] = byte(bits), byte(bits>>8)
	invalid, _ := firstInvalidPortable(src)
	return simd.Newlines(src), invalid < 0
}
