package xmlindex

import (
	"encoding/binary"
	"iter"
	"unicode/utf8"
)

// Invalid yields the place of each character in src that XML 1.0 forbids, and
// of each byte that starts no complete, valid sequence of UTF-8.
func Invalid(src []byte) iter.Seq[int] {
	return func(yield func(int) bool) { best().invalid(src, yield) }
}

func (k kernel) invalid(src []byte, yield func(int) bool) {
	// Long enough to hide the two padded blocks that each piece costs, and short
	// enough to search bytewise in microseconds.
	const piece = 4096
	var unused [piece/8 + bitmapSpare]byte
	for start, end := 0, 0; start < len(src); start = end {
		end = pieceEnd(src, start+piece)
		if k != portable {
			if _, clean := k.indexVector(src[start:end], unused[:], unused[:]); clean {
				continue
			}
		}
		for {
			at, size := firstInvalidPortable(src[start:end])
			if at < 0 {
				break
			}
			if !yield(start + at) {
				return
			}
			start += at + size
		}
	}
}

// pieceEnd returns a place at or just before end that is inside no valid character.
func pieceEnd(src []byte, end int) int {
	if end >= len(src) {
		return len(src)
	}
	for at := end; at > end-utf8.UTFMax; at-- {
		if utf8.RuneStart(src[at]) {
			return at
		}
	}
	return end
}

func firstInvalidPortable(src []byte) (offset, size int) {
	const spaces, highBits = 0x2020202020202020, 0x8080808080808080
	for i := 0; i < len(src); {
		if len(src)-i >= 8 {
			// A control character borrows, which sets its high bit.
			if w := binary.LittleEndian.Uint64(src[i:]); (w|(w-spaces))&highBits == 0 {
				i += 8
				continue
			}
		}
		for end := min(i+8, len(src)); i < end; {
			c := src[i]
			if c < utf8.RuneSelf {
				if c < ' ' && c != '\n' && c != '\t' && c != '\r' {
					return i, 1
				}
				i++
				continue
			}
			r, n := utf8.DecodeRune(src[i:])
			if n == 1 || r == 0xFFFE || r == 0xFFFF {
				return i, n
			}
			i += n
		}
	}
	return -1, 0
}
