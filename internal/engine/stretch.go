package engine

import (
	"strings"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// stretch is a stretch of a frame's content from which a tally took nodes.
// Feeding it to a cursor in the same state gives those nodes again, so a
// bookmark holds a few sources in place of any number of nodes.
type stretch struct {
	frame          *frame
	active         states
	counters       []int64
	withAttributes bool
	from           xmlscan.Location
	to             int64
	last           *frame // if set, the stretch ends where this does
}

func (s *stretch) isInside(f *frame) bool {
	key := f.node().key()
	if s.last != nil && s.last.node().key() == key {
		return true
	}
	n := s.frame.node()
	for n.tree != nil && n.key() > key {
		n = n.parent()
	}
	return n.tree != nil && n.key() == key
}

// end returns the offset after the stretch, if that is known yet.
func (s *stretch) end() (int64, bool) {
	if s.last == nil {
		return s.to, true
	}
	if s.last.closed.Load() {
		return s.last.end, true
	}
	return 0, false
}

// notRestored is the fault of reading something that hints did not bring back.
// The run then starts again from the document's start. No document can spell it.
const notRestored = "\x00"

func isNotRestored(reason string) bool { return strings.HasSuffix(reason, notRestored) }
