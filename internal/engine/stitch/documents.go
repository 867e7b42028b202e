package stitch

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Of the documents in a block, only the first and the last are frames. The others are whole, and need no stitching.

// takeRoot shows walkers the root element of the open document, if that starts in this block.
func (s *Stitcher) takeRoot() {
	b, document := s.t.Block, &s.Levels[0]
	if root := b.RootOf(document.index); root != nil {
		settleRoot(document.Frame, b.Names[root.Name])
	}
}

// settleRoot is given no root for a document that has ended without one.
func settleRoot(document *eval.Frame, root *xmlscan.Name) {
	if !document.RootKnown.Load() { // a scout may have been here
		document.Root = root
		document.RootKnown.Store(true)
	}
}

// cutOff closes the open frames of a file that has ended too soon. Whatever
// their missing content could have changed becomes a fault.
func (s *Stitcher) cutOff() {
	settleRoot(s.Levels[0].Frame, nil)
	for i := range s.Levels {
		l := &s.Levels[i]
		if f := l.Frame; !f.Ended { // a scout may have been here
			f.Ended, f.IsCutOff = true, len(s.Levels) > 1
			if f.MayBeDamaged() && f.Damage == nil {
				f.Damage = eval.CutOffRecord
			}
		}
		l.eachCapture(func(c *eval.Capture) {
			if !c.Done {
				c.Done, c.Fault = true, eval.CutOffValue
			}
		})
	}
	s.closed, s.Levels = append(s.closed, s.Levels...), s.Levels[:0]
}
