package simd

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
)

// FirstInvalid returns the place of the first bytes in src that are not an
// XML 1.0 Char in UTF-8, or -1 and 0. The size is that of the forbidden
// character, or 1 for a byte that starts no complete, valid sequence.
func FirstInvalid(src []byte) (offset, size int) {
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

// Newlines counts line ends as XML does: LF, CRLF and a lone CR count once
// each. A CR at the very end counts, so do not split src inside a CRLF.
func Newlines(src []byte) int {
	n := bytes.Count(src, []byte{'\n'})
	for {
		cr := bytes.IndexByte(src, '\r')
		if cr < 0 {
			return n
		}
		src = src[cr+1:]
		if len(src) == 0 || src[0] != '\n' {
			n++
		}
	}
}
