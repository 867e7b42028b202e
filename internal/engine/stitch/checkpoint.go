package stitch

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Checkpoint is the stitcher's state at the start of a block.
type Checkpoint struct {
	Start    xmlscan.Location
	Opened   *xmlscan.Name
	Doubts   xmlscan.Doubts
	Levels   []Level
	Progress map[*eval.Capture]Progress
}

// Checkpoint records the state before b is stitched. It returns nil outside a root element.
func (s *Stitcher) Checkpoint(b *xmlscan.Block) *Checkpoint {
	if len(s.Levels) < 2 {
		return nil
	}
	checkpoint := &Checkpoint{Start: b.Start, Progress: s.progress()}
	checkpoint.Opened, checkpoint.Doubts = b.Opened()
	for _, l := range s.Levels {
		checkpoint.Levels = append(checkpoint.Levels, Level{
			Frame: l.Frame, Followers: cloneFollowers(l.Followers), Options: l.Options, Earlier: l.Earlier,
		})
		for _, c := range l.Earlier {
			if c != nil {
				checkpoint.Progress[c] = progressOf(c)
			}
		}
	}
	return checkpoint
}

// Rereader returns a stitcher for the pieces of a document that restoring a checkpoint reads again.
func (s *Stitcher) Rereader() *Stitcher {
	return &Stitcher{program: s.program, m: s.m, limit: s.limit, isScout: true, traces: true}
}

// FeedAttributes feeds a frame's attributes to a follower.
func (s *Stitcher) FeedAttributes(c Follower, f *eval.Frame) {
	s.settle(c.Into, s.m.Feed(c.Into.Fold, &c.Into.Tally, c.Active, &f.Tree, 1, f.Tree.Nodes[0].End, c.Counters))
}
