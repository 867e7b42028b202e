package textfn

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// removed stands in for a character that has no replacement.
const removed rune = -1

// Translator is XPath's translate for one pair of character lists.
type Translator struct {
	ascii  [utf8.RuneSelf]rune
	others map[rune]rune
	// bytes holds what each byte becomes, or 0 if it takes more than that to say.
	bytes [256]byte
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
	for c := range t.bytes {
		if c >= utf8.RuneSelf && len(t.others) == 0 {
			t.bytes[c] = byte(c)
		} else if c < utf8.RuneSelf && t.ascii[c] != removed && t.ascii[c] < utf8.RuneSelf {
			t.bytes[c] = byte(t.ascii[c])
		}
	}
	return t
}

// Append appends the translation of s.
func (t *Translator) Append(dst, s []byte) []byte {
	start := len(dst)
	dst = slices.Grow(dst, len(s))[:start+len(s)]
	out := dst[start:][:len(s)]
	for i, c := range s {
		if out[i] = t.bytes[c]; out[i] == 0 {
			return t.appendCharacters(dst[:start+i], s[i:])
		}
	}
	return dst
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
