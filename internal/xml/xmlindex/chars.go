package xmlindex

import (
	"encoding/binary"
	"unicode/utf8"
)

// FirstInvalid returns the place of the first bytes in src that are not an
// XML 1.0 Char in UTF-8, or -1 and 0. The size is that of the forbidden
// character, or 1 for a byte that starts no complete, valid sequence.
func FirstInvalid(src []byte) (offset, size int) { return best().firstInvalid(src) }

func (k kernel) firstInvalid(src []byte) (offset, size int) {
	start := 0
	if k != portable && len(src) >= blockSize {
		start = k.cleanPrefix(src)
	}
	offset, size = firstInvalidPortable(src[start:])
	if offset >= 0 {
		offset += start
	}
	return offset, size
}

// cleanPrefix returns the length of a run of valid characters that ends at
// most one piece before the first fault.
func (k kernel) cleanPrefix(src []byte) int {
	// Long enough to hide the two padded blocks that each piece costs, and short
	// enough to search bytewise in microseconds.
	const piece = 4096
	var unused [piece/8 + bitmapSpare]byte
	start := 0
	for start < len(src) {
		end := min(start+piece, len(src))
		for least := end - (utf8.UTFMax - 1); end < len(src) && end > least && !utf8.RuneStart(src[end]); {
			end--
		}
		if _, clean := k.indexVector(src[start:end], unused[:], unused[:]); !clean {
			break
		}
		start = end
	}
	return start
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
