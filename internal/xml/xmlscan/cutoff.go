package xmlscan

import (
	"bytes"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// rescanIfCutOff follows a scan that has failed in the file's last block. If a cut explains the failure,
// even one in the middle of a character or a reference, it leaves a tape of only the nodes that are whole.
func (s *Scanner) rescanIfCutOff() (newlines int) {
	b := s.block
	whole, end := b.input, len(b.input)
	if last := lastCharacter(whole); !utf8.FullRune(whole[last:]) {
		end = last
	}
	partial := bytes.Clone(whole[end:])

	b.input, s.mayBeCut = whole[:end], true
	newlines = s.scanChecked()
	b.input, s.mayBeCut = whole, false
	copy(whole[end:], partial)
	if s.failure != nil && s.failure.err.Kind == fault.CutOff {
		return newlines
	}
	return s.scanChecked()
}

// endFile checks that nothing is left open. The scan stopped at pos.
func (s *Scanner) endFile(pos int) {
	switch {
	case s.awaits == "-->" || s.awaits == "]]>" || s.awaits == "?>":
		s.fail(pos, "the file ends before the %s that closes what starts here; it may be cut off", s.awaits)
	case s.shape.parent != nil:
		s.fail(len(s.src), "the file ends inside <%s>, which is not closed; it may be cut off", s.shape.name.Raw)
	case s.awaits != "":
		s.fail(s.pos, "the file ends inside this markup; it may be cut off")
	case s.sawRoot || s.isLater && !s.started: // an empty file may add a byte-order mark
		return
	case s.isLater:
		s.fail(s.pos, "the file ends before the root element of its last document; it may be cut off")
	case !s.started:
		s.fail(s.pos, "the file is empty")
	default:
		s.fail(s.pos, "the file ends before any element")
	}
	if s.hasElement() {
		asCutOff(s.failure.err)
	}
}

// hasElement reports whether any root element has started. A file that ends earlier has nothing to salvage.
func (c *context) hasElement() bool { return c.sawRoot || c.isLater }

// asCutOff makes a fault of its own say that the file is cut off, and how to keep what came before.
func asCutOff(err *fault.Error) {
	err.Kind = fault.CutOff
	err.Remedy = fault.NewRemedy("%s keeps what is certain", fault.Salvage.Name())
}

// IsCutOff reports whether the block ends a file in the middle of a document, or of compressed data.
// Its tape then has no node that the cut has shortened, apart from the open elements.
func (b *Block) IsCutOff() bool { return b.Err != nil && b.Err.Fault.Kind == fault.CutOff }
