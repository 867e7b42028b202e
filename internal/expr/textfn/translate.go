package textfn

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/sys/simd"
)

// removed stands in for a character that has no replacement.
const removed rune = -1

// Translator is XPath's translate for one pair of character lists.
type Translator struct {
	ascii  [utf8.RuneSelf]rune
	others map[rune]rune
	bytes  *simd.ByteMap // nil unless both lists are ASCII
}

// NewTranslator replaces each character of from with the one at its place in
// to, or removes it if to is too short. Of repeated characters the first counts.
func NewTranslator(from, to []byte) *Translator {
	t := &Translator{others: map[rune]rune{}}
	for c := range t.ascii {
		t.ascii[c] = rune(c)
	}
	old, replacements := bytes.Runes(from), bytes.Runes(to)
	for i := len(old) - 1; i >= 0; i-- {
		replacement := removed
		if i < len(replacements) {
			replacement = replacements[i]
		}
		if old[i] < utf8.RuneSelf {
			t.ascii[old[i]] = replacement
		} else {
			t.others[old[i]] = replacement
		}
	}
	if len(t.others) == 0 && slices.Max(t.ascii[:]) < utf8.RuneSelf {
		t.bytes = simd.NewByteMap(func(c byte) byte {
			if t.ascii[c] == removed {
				return simd.Drop
			}
			return byte(t.ascii[c])
		})
	}
	return t
}

// Append appends the translation of s.
func (t *Translator) Append(dst, s []byte) []byte {
	if t.bytes != nil {
		return t.bytes.Append(dst, s)
	}
	return t.appendCharacters(dst, s)
}

func (t *Translator) appendCharacters(dst, s []byte) []byte {
	for i := 0; i < len(s); {
		var r rune
		if c := s[i]; c < utf8.RuneSelf {
			r = t.ascii[c]
			i++
		} else {
			var size int
			r, size = utf8.DecodeRune(s[i:])
			if replacement, ok := t.others[r]; ok {
				r = replacement
			}
			i += size
		}
		if r != removed {
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}
