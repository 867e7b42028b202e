package xmlscan

import "io"

// Splice makes the stream go on with r, which never blocks and stands at the
// given place in the document. Unless r runs to the document's end, isPiece is
// set, and Read reports r's last block as final. With the start tags of its
// ancestors spliced in before it, any stretch of a document can be read alone.
func (s *Stream) Splice(r io.Reader, at Location, isPiece bool) {
	s.cutter.reader, s.cutter.isPiece, s.cutter.spent = r, isPiece, false
	s.location = at
}

// Doubts is what recovery knows of the records that are open at some place.
type Doubts uint64

// Opened returns the innermost element that is open where the block starts.
func (b *Block) Opened() (*Name, Doubts) { return b.from.open, Doubts(b.from.crowded) }

// Restore gives the elements that have been spliced in the doubts that they had.
func (s *Stream) Restore(d Doubts) { s.context.crowded = uint64(d) }

// TagLength returns the length of the well-formed tag at the start of markup.
func TagLength(markup []byte) int {
	var quote byte
	for i, c := range markup {
		switch {
		case quote == 0 && c == '>':
			return i + 1
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == quote:
			quote = 0
		}
	}
	return len(markup)
}
