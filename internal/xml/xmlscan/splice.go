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

// Doubts is what the scanner knows at some place that the open start tags do not show.
type Doubts struct {
	Crowded       int64 // what recovery knows of the open records
	HasOtherLabel bool
}

// Opened returns the innermost element that is open where the block starts.
func (b *Block) Opened() (*Name, Doubts) {
	return b.from.open, Doubts{int64(b.from.crowded), b.from.hasOtherLabel}
}

// Doubts returns those with which the root's document can be read from its start.
func (r *Root) Doubts() Doubts { return Doubts{HasOtherLabel: r.hasOtherLabel} }

// Restore gives what has been spliced in the doubts that it had.
func (s *Stream) Restore(d Doubts) {
	s.context.crowded, s.context.hasOtherLabel = uint64(d.Crowded), d.HasOtherLabel
}

// SkipDocuments tells a stream that has read nothing that it will start at a later document of its file.
func (s *Stream) SkipDocuments() { s.context.isLater = true }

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
