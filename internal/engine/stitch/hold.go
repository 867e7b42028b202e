package stitch

import (
	"bytes"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/fault"
)

// Estimates of what the stitcher's own records cost, in bytes.
const (
	followerSize = 64
	nodeSize     = 16
	writtenSize  = 48
	frameSize    = 1024
)

// detach replaces the nodes that a capture has just taken from the block with copies.
func (s *Stitcher) detach(c *eval.Capture) {
	first := s.firstInBlock(c)
	if first == len(c.Nodes) {
		return
	}
	// A long list gets a tree of its own, so that it keeps nothing else alive.
	if s.copies == nil {
		s.copies = &eval.Tree{}
	}
	into := s.copies
	if c.Fold.Reducer.KeepsAll() {
		into = &eval.Tree{}
	}
	size, withSurroundings := into.Footprint(), isClimbed(c.Fold)
	var copied eval.Node
	var from, to int32
	for k, n := range c.Nodes[first:] {
		if n.Index >= to {
			for from = n.Index; withSurroundings && !s.t.At(s.t.Nodes[from].Parent).IsFrame(); {
				from = s.t.Nodes[from].Parent
			}
			to, copied = s.t.Nodes[from].End, s.copy(into, from, c)
		}
		c.Nodes[first+k] = eval.Node{Tree: into, Index: copied.Index + n.Index - from}
	}
	if into != s.copies {
		into.Shrink()
		into.Origins = slices.Clone(into.Origins)
	}
	if c.Fold.Reducer.Reduction == eval.FirstNodes {
		c.Held += into.Footprint() - size + nodeSize*int64(len(c.Nodes)-first)
	}
}

// firstInBlock returns where the nodes start that a capture has just taken from the block.
func (s *Stitcher) firstInBlock(c *eval.Capture) int {
	first := len(c.Nodes)
	for first > 0 && c.Nodes[first-1].Tree == s.t {
		first--
	}
	return first
}

func nearestFrame(n eval.Node) eval.Node {
	for n = n.Parent(); !n.IsFrame(); {
		n = n.Parent()
	}
	return n
}

func isClimbed(f *eval.Fold) bool {
	for _, p := range f.Results {
		if p.Climbed {
			return true
		}
	}
	return false
}

// copy copies a subtree out of the block. The copy's parent is the nearest frame; where a step could
// tell the difference, detach copies the ancestors in between too.
func (s *Stitcher) copy(into *eval.Tree, i int32, holder *eval.Capture) eval.Node {
	original := eval.Node{Tree: s.t, Index: i}
	copied := into.Adopt(s.t, i, original.Data().End, nearestFrame(original))
	if d := original.Data(); s.program.KeepsXML {
		from := &into.Origins[len(into.Origins)-1]
		from.Written = &eval.Written{
			Start: s.m.Locate(original), XML: bytes.Clone(s.t.Block.Raw[d.Pos:max(d.Pos, d.After)]),
		}
		if holder.Fold.Reducer.KeepsAll() {
			holder.Held += writtenSize + int64(len(from.XML))
		}
	}
	return copied
}

func heldBy(f *eval.Frame) int64 {
	held := frameSize + int64(len(f.Text)+len(f.XML))
	for i := range f.Captures {
		held += f.Captures[i].Held
	}
	return held
}

// chargeKeepers counts what an ended frame holds against the lists that keep it.
func chargeKeepers(f *eval.Frame) {
	for _, c := range f.Keepers {
		c.Held += heldBy(f)
	}
	f.Keepers = nil
}

func (l *Level) held() int64 {
	held := heldBy(l.Frame) + followerSize*int64(len(l.Followers))
	for _, option := range l.Options {
		held += option.Into.Held
	}
	for _, c := range l.Earlier {
		if c != nil {
			held += c.Held
		}
	}
	return held
}

func (s *Stitcher) held() (held int64) {
	for i := range s.Levels {
		held += s.Levels[i].held()
	}
	return held
}

// overflow names the element that holds the most, and what of it is held.
func (s *Stitcher) overflow() *fault.Error {
	worst := &s.Levels[0]
	for i := range s.Levels {
		if s.Levels[i].held() > worst.held() {
			worst = &s.Levels[i]
		}
	}
	what, most := "its text", int64(len(worst.Frame.Text))
	for _, l := range s.Levels {
		for _, c := range l.Followers {
			if c.Into.Held >= most {
				what, most = "every "+strings.Join(c.Into.Fold.Results.Names(), " and "), c.Into.Held
			}
		}
	}
	return fault.New(fault.OverLimit, "the map needs more than %s of memory for %s, since it holds %s",
		humanize.IBytes(uint64(s.limit)), worst.Frame.Node().Path(), what).
		Advise("raise %s, or read these nodes in a loop of their own", fault.MaxMemory.Name())
}
