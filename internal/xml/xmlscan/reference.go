package xmlscan

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// characterReference is reference for what starts with "&#".
func (s *Scanner) characterReference(pos int, dst []byte, keep bool) (int, []byte) {
	r, n := xmlchar.CodePointRef(s.src[pos:])
	if n == 0 || !xmlchar.IsChar(r) {
		r, n = s.forbiddenReference(pos, r, n)
		if n < 0 {
			return -1, dst
		}
	}
	if keep {
		dst = utf8.AppendRune(dst, r)
	}
	return pos + n, dst
}

// forbiddenReference takes a character reference that XML forbids, whose length n is 0 if
// it is malformed. It returns the character and the length taken, which is -1 after a failure.
func (s *Scanner) forbiddenReference(pos int, r rune, n int) (rune, int) {
	rest := s.src[pos:]
	var problem string
	switch {
	case n == 0:
		n = len("&#") + xmlchar.TokenLength(rest[len("&#"):])
		if n == len(rest) || rest[n] != ';' {
			return '&', max(s.bareAmpersand(pos)-pos, -1)
		}
		n, problem = n+1, "is malformed or past the last character; one reads &#233; or &#xE9;, and a plain & is &amp;"
	case xmlchar.IsControl(r) && s.tolerate(ControlCharacter, pos):
		return r, n
	case utf16.IsSurrogate(r):
		low, size := xmlchar.CodePointRef(rest[n:])
		if size == 0 && s.mayGoOn(pos+n) {
			s.short("<")
			return 0, -1
		}
		problem = "is half of a surrogate pair, so the text may have been cut; delete it, or add the other half"
		if whole := utf16.DecodeRune(r, low); whole != unicode.ReplacementChar {
			if n += size; s.tolerate(SurrogatePair, pos) {
				return whole, n
			}
			problem = "is a surrogate pair, which XML does not allow; write the character as one reference"
		}
	default:
		problem = "names a character that XML does not allow; delete it"
	}
	reason := sprintf("the character reference %s "+problem, []string{string(rest[:n])})
	if !s.badCharacters(pos, illFormed(reason)) {
		return 0, -1
	}
	return unicode.ReplacementChar, n
}

// bareAmpersand takes an & that starts no reference. It returns the position after it, or -1 after a failure.
func (s *Scanner) bareAmpersand(pos int) (next int) {
	// If the block ends in the middle of a reference, it ends in this text too, which is then scanned again.
	if s.tolerate(BareAmpersand, pos) {
		return pos + 1
	}
	const longest = 40
	word := s.src[pos:min(pos+longest, len(s.src))]
	if end := bytes.IndexAny(word, referenceEnds); end >= 0 {
		word = word[:end]
	}
	shown := strings.ToValidUTF8(string(word), "")
	return s.badReference(pos, illFormed("\""+shown+"\" starts no reference; write its & as &amp;"))
}

// referenceEnds are bytes that no reference goes past.
const referenceEnds = ";< "

// mayGoOn reports whether a reference at pos may be finished by the next block.
func (s *Scanner) mayGoOn(pos int) bool {
	return !s.endsBeforeMarkup() && !bytes.ContainsAny(s.src[pos:], referenceEnds)
}
