package xmlscan

import "slices"

// ScanWhole scans XML that is all in memory as one block, none of whose nodes is Spanning. The block
// owns its memory, so it outlasts later scans. The scanner must not be set to Recover.
func (s *Scanner) ScanWhole(text []byte) (*Block, *Error) {
	b := &Block{input: append(padded(nil, len(text)), text...), ending: endsDocument, Last: true}
	b.Start = Location{Line: 1, Column: 1}
	// A small text is scanned into the last scan's room, since a new tape starts far larger than it needs.
	isSmall := len(text) <= DefaultBlockSize
	if isSmall {
		b.Nodes = s.nodes
		b.areas[textArea] = s.text
		b.areas[decodedArea] = s.decoded
	}
	s.scan(b, context{})
	if isSmall {
		b.Nodes = slices.Clone(b.Nodes)
		b.areas[textArea] = slices.Clone(s.text)
		b.areas[decodedArea] = slices.Clone(s.decoded)
	} else {
		s.nodes, s.text, s.decoded = nil, nil, nil
	}
	if b.failure != nil {
		locator := b.Locator()
		return nil, &Error{Location: locator.Locate(b.failure.pos), Fault: b.failure.err}
	}
	for i := int32(0); int(i) < len(b.Nodes); i = b.Nodes[i].End {
		b.Nodes[i].Symbol &^= Spanning
	}
	return b, nil
}
