package eval

import (
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Stretch is a range of a frame's content from which a tally took nodes. Feeding it to a follower in
// the same state gives those nodes again, so a bookmark holds a few stretches in place of any number
// of nodes.
type Stretch struct {
	Frame          *Frame
	Active         States
	Counters       []int64
	WithAttributes bool
	From           xmlscan.Location
	To             int64
	Last           *Frame // if set, the stretch ends where this does
}

func (s *Stretch) IsInside(f *Frame) bool {
	key := f.Node().Key()
	if s.Last != nil && s.Last.Node().Key() == key {
		return true
	}
	n := s.Frame.Node()
	for n.Tree != nil && n.Key() > key {
		n = n.Parent()
	}
	return n.Tree != nil && n.Key() == key
}

// End returns the offset after the stretch, if that is known yet.
func (s *Stretch) End() (int64, bool) {
	if s.Last == nil {
		return s.To, true
	}
	if s.Last.Closed.Load() {
		return s.Last.End, true
	}
	return 0, false
}

// NotRestored is the fault of reading something that hints did not bring back.
// The run then starts again from the document's start.
var NotRestored = &fault.Error{Reason: "the cursor lacks an earlier part of the document"}
