// Package xmlchar holds the character classes of XML 1.0, fifth edition.
package xmlchar

import "unicode/utf8"

// IsSpace reports whether b is XML white space.
func IsSpace(b byte) bool {
	return b == ' ' || b == '\n' || b == '\t' || b == '\r'
}

// IsChar reports whether r may appear in a document.
func IsChar(r rune) bool {
	if r < ' ' {
		return r == '\n' || r == '\t' || r == '\r'
	}
	return r <= 0xD7FF || 0xE000 <= r && r <= 0xFFFD || 0x10000 <= r && r <= utf8.MaxRune
}

// IsControl reports whether r is a control character that XML 1.0 forbids, other than NUL.
func IsControl(r rune) bool { return 0 < r && r < ' ' && !IsSpace(byte(r)) }

// Trim returns b without leading and trailing white space. A non-nil slice stays non-nil.
func Trim(b []byte) []byte {
	for len(b) > 0 && IsSpace(b[len(b)-1]) {
		b = b[:len(b)-1]
	}
	for len(b) > 0 && IsSpace(b[0]) {
		b = b[1:]
	}
	return b
}

// asciiClass marks each byte that may start a name (s) or only continue one (c).
const asciiClass = "" +
	"................................" +
	".............cc.ccccccccccs....." +
	".ssssssssssssssssssssssssss....s" +
	".ssssssssssssssssssssssssss....." +
	"................................" +
	"................................" +
	"................................" +
	"................................"

// NameLength returns the length of the Name at the start of b, colons included, or 0 if there is none.
func NameLength(b []byte) int {
	if len(b) == 0 {
		return 0
	}
	if asciiClass[b[0]] != 's' {
		if r, _ := utf8.DecodeRune(b); !isWideNameStart(r) {
			return 0
		}
	}
	return TokenLength(b)
}

// TokenLength returns the length of the run of name characters (an Nmtoken) at the start of b.
func TokenLength(b []byte) int {
	n := 0
	for {
		for n < len(b) && asciiClass[b[n]] != '.' {
			n++
		}
		if n == len(b) || b[n] < utf8.RuneSelf {
			return n
		}
		r, size := utf8.DecodeRune(b[n:])
		if size == 1 || !isWideNameChar(r) {
			return n
		}
		n += size
	}
}

func isWideNameStart(r rune) bool {
	return 0xC0 <= r && r <= 0x2FF && r != 0xD7 && r != 0xF7 ||
		0x370 <= r && r <= 0x1FFF && r != 0x37E ||
		r == 0x200C || r == 0x200D ||
		0x2070 <= r && r <= 0x218F ||
		0x2C00 <= r && r <= 0x2FEF ||
		0x3001 <= r && r <= 0xD7FF ||
		0xF900 <= r && r <= 0xFDCF ||
		0xFDF0 <= r && r <= 0xFFFD ||
		0x10000 <= r && r <= 0xEFFFF
}

func isWideNameChar(r rune) bool {
	return isWideNameStart(r) || r == 0xB7 || 0x300 <= r && r <= 0x36F || r == 0x203F || r == 0x2040
}

// CharRef reads the character reference at the start of b, which begins with "&#".
// The length n is 0 if the reference is malformed or names a character that XML forbids.
func CharRef(b []byte) (r rune, n int) {
	if r, n = CodePointRef(b); !IsChar(r) {
		return 0, 0
	}
	return r, n
}

// CodePointRef is CharRef for any code point, and for any b.
func CodePointRef(b []byte) (r rune, n int) {
	if len(b) < len("&#0;") || string(b[:2]) != "&#" {
		return 0, 0
	}
	base, first := rune(10), len("&#")
	if b[first] == 'x' {
		base, first = 16, first+1
	}
	for i := first; i < len(b) && r <= utf8.MaxRune; i++ {
		switch c := rune(b[i]); {
		case '0' <= c && c <= '9':
			r = r*base + c - '0'
		case base == 16 && 'a' <= c|0x20 && c|0x20 <= 'f':
			r = r*base + (c | 0x20) - 'a' + 10
		case c == ';' && i > first:
			return r, i + 1
		default:
			return 0, 0
		}
	}
	return 0, 0
}
