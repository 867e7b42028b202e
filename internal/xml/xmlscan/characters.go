package xmlscan

import (
	"bytes"
	"iter"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlindex"
)

// invalidCharacters yields where src, the start of the block, has bytes that
// cannot be read. The control characters that it passes are marked as blemishes.
func (s *Scanner) invalidCharacters(src []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for pos := range xmlindex.Invalid(src) {
			isBlemish := xmlchar.IsControl(rune(src[pos])) && s.tolerate(ControlCharacter, pos)
			if !isBlemish && !yield(pos) {
				return
			}
		}
	}
}

// checkCharacters looks at a block that the index found unclean. It returns the first fault, if there is one.
func (s *Scanner) checkCharacters() (first *failure) {
	for pos := range s.invalidCharacters(s.src) {
		if first == nil {
			first = &failure{pos: pos, err: describeInvalid(s.src[pos:])}
		}
		if !s.options.Recover {
			break
		}
	}
	return first
}

func describeInvalid(b []byte) *fault.Error {
	r, size := utf8.DecodeRune(b)
	switch {
	case r == utf8.RuneError && size == 1:
		return fault.New(fault.BadEncoding, "byte 0x%02X is not valid UTF-8", b[0]).
			Advise("if the file is in another encoding, name it with %s", fault.Encoding.Name())
	case r == 0:
		return illFormed("character U+0000 is not allowed in XML, and may stand where data was lost").
			Advise("get a new copy of the file or, if it is in another encoding, name that with %s", fault.Encoding.Name())
	}
	return fault.New(fault.IllFormed, "character U+%04X is not allowed in XML; delete it", r)
}

// isPadding reports whether text holds only what fills a disk block or ends a DOS file, and white space.
func isPadding(text []byte) bool { return len(bytes.TrimLeft(text, "\x00\x1a \t\r\n")) == 0 }

// takePadding takes the rest of the block, if the scan has failed at padding after the last element.
func (s *Scanner) takePadding() {
	b := s.block
	if s.options.Strict || s.shape.parent != nil || !s.sawRoot || !isPadding(b.input[s.pos:]) {
		return
	}
	b.padding, s.failure, s.awaits, s.pos = s.failure, nil, "", len(b.input)
	s.finish(s.current, s.pos)
	if b.ending == endsDocument {
		b.Open = -1
	}
}

// dropAfterPadding empties a block that goes on after padding, and returns the fault.
// Zeroes in the middle of a file are no padding: they may stand where records were.
func (s *Stream) dropAfterPadding(b *Block) *Error {
	if s.padding == nil || isPadding(b.input) {
		return nil
	}
	b.input, b.ending, b.scanned, s.unfinished = b.input[:0], endsAnywhere, false, nil
	return s.padding
}

// notePadding counts the padding in the block where it starts.
func (s *Stream) notePadding(b *Block) {
	if b.padding == nil || s.padding != nil {
		return
	}
	locator := b.Locator()
	s.padding = &Error{Location: locator.Locate(b.padding.pos), Fault: b.padding.err}
	b.blemishes.Add(BlemishCount{Kind: Padding, Count: 1, First: Location{Offset: int64(b.padding.pos)}})
}
