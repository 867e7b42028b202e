package xmlscan

import (
	"strconv"
	"unicode/utf8"
)

// strayText reports the text at s.pos, which is outside any element.
func (s *Scanner) strayText() bool {
	text, mayGoOn := firstWords(s.block.input[s.pos:])
	if mayGoOn && s.block.ending == endsAnywhere && s.block.readErr == nil && len(s.src) == len(s.block.input) {
		return s.short("<")
	}
	shown := strconv.Quote(string(text))
	switch {
	case s.sawRoot:
		return s.fail(s.pos, "text follows the end of the root element: %s; delete it", shown)
	case s.started:
		return s.fail(s.pos, "text stands before the root element: %s; delete it", shown)
	}
	return s.fail(s.pos,
		"this is not XML: it starts with %s, not with \"<\"; if XML follows, delete what is before it", shown)
}

// firstWords returns enough of a text to find it by, and whether more bytes could add to that.
func firstWords(text []byte) (words []byte, mayGoOn bool) {
	const enough = 40
	end := 0
	for end < len(text) {
		r, size := utf8.DecodeRune(text[end:])
		if end >= enough || end > 0 && (r == '<' || !strconv.IsPrint(r) || r == utf8.RuneError) {
			return text[:end], false
		}
		end += size
	}
	return text, true
}
