package engine

import (
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// checkpoint is the stitcher's state at the start of a block.
type checkpoint struct {
	start    xmlscan.Location
	opened   *xmlscan.Name
	doubts   xmlscan.Doubts
	levels   []level
	progress map[*capture]progress
}

// checkpoint returns nil outside the root element, where there is nothing to skip or no way to.
func (s *stitcher) checkpoint(b *xmlscan.Block) *checkpoint {
	if len(s.levels) < 2 {
		return nil
	}
	m := &checkpoint{start: b.Start, progress: s.progress()}
	m.opened, m.doubts = b.Opened()
	for _, l := range s.levels {
		m.levels = append(m.levels, level{frame: l.frame, followers: cloneFollowers(l.followers), options: l.options, earlier: l.earlier})
		for _, c := range l.earlier {
			if c != nil {
				m.progress[c] = progressOf(c)
			}
		}
	}
	return m
}

// rereader returns a stitcher for the pieces of a document that restoring a checkpoint reads again.
func (s *stitcher) rereader() *stitcher {
	return &stitcher{program: s.program, m: s.m, limit: s.limit, isScout: true, traces: true}
}

// feedAttributes feeds a frame's attributes to a cursor.
func (s *stitcher) feedAttributes(c follower, f *frame) {
	s.settle(c.into, s.m.feed(c.into.fold, &c.into.tally, c.active, &f.tree, 1, f.tree.Nodes[0].End, c.counters))
}
