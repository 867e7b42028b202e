package engine

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

// Estimates of what the stitcher's own records cost, in bytes.
const (
	followerSize = 64
	nodeSize     = 16
	writtenSize  = 48
	frameSize    = 1024
)

// detach replaces the nodes that a capture has just taken from the block with copies.
func (s *stitcher) detach(c *capture) {
	first := len(c.nodes)
	for first > 0 && c.nodes[first-1].tree == s.t {
		first--
	}
	if first == len(c.nodes) {
		return
	}
	// A long list gets a tree of its own, so that it keeps nothing else alive.
	if s.copies == nil {
		s.copies = &tree{}
	}
	into := s.copies
	if c.fold.reducer.keepsAll() {
		into = &tree{}
	}
	size, withSurroundings := into.footprint(), isClimbed(c.fold)
	var copied node
	var from, to int32
	for k, n := range c.nodes[first:] {
		if n.index >= to {
			for from = n.index; withSurroundings && !s.t.at(s.t.Nodes[from].Parent).isFrame(); {
				from = s.t.Nodes[from].Parent
			}
			to, copied = s.t.Nodes[from].End, s.copy(into, from, c)
		}
		c.nodes[first+k] = node{into, copied.index + n.index - from}
	}
	if into != s.copies {
		into.Shrink()
		into.origins = slices.Clone(into.origins)
	}
	if c.fold.reducer.reduction == firstNodes {
		c.held += into.footprint() - size + nodeSize*int64(len(c.nodes)-first)
	}
}

func isClimbed(f *fold) bool {
	for _, p := range f.results {
		if p.climbed {
			return true
		}
	}
	return false
}

// copy gives the copy its nearest frame as its parent, which is right wherever a step goes there.
func (s *stitcher) copy(into *tree, i int32, holder *capture) node {
	original := node{s.t, i}
	parent := original.parent()
	for !parent.isFrame() {
		parent = parent.parent()
	}
	copied := into.adopt(s.t, i, original.data().End, parent)
	if d := original.data(); s.program.keepsXML {
		from := &into.origins[len(into.origins)-1]
		from.written = &written{s.m.locate(original), bytes.Clone(s.t.block.Raw[d.Pos:max(d.Pos, d.After)])}
		if holder.fold.reducer.keepsAll() {
			holder.held += writtenSize + int64(len(from.xml))
		}
	}
	return copied
}

func heldBy(f *frame) int64 {
	held := frameSize + int64(len(f.text)+len(f.xml))
	for i := range f.captures {
		held += f.captures[i].held
	}
	return held
}

// chargeKeepers counts what an ended frame holds against the lists that keep it.
func chargeKeepers(f *frame) {
	for _, c := range f.keepers {
		c.held += heldBy(f)
	}
	f.keepers = nil
}

func (l *level) held() int64 {
	held := heldBy(l.frame) + followerSize*int64(len(l.followers))
	for _, option := range l.options {
		held += option.into.held
	}
	for _, c := range l.earlier {
		if c != nil {
			held += c.held
		}
	}
	return held
}

func (s *stitcher) held() (held int64) {
	for i := range s.levels {
		held += s.levels[i].held()
	}
	return held
}

// overflow names the element that holds the most, and what of it is held.
func (s *stitcher) overflow() string {
	worst := &s.levels[0]
	for i := range s.levels {
		if s.levels[i].held() > worst.held() {
			worst = &s.levels[i]
		}
	}
	what, most := "its text", int64(len(worst.frame.text))
	for _, l := range s.levels {
		for _, c := range l.followers {
			if c.into.held >= most {
				what, most = "every "+strings.Join(c.into.fold.results.names(), " and "), c.into.held
			}
		}
	}
	return fmt.Sprintf("the map needs more than %s of memory for %s, since it holds %s; "+
		"raise --max-memory, or read these nodes in a loop of their own", humanize.IBytes(uint64(s.limit)), worst.frame.node().path(), what)
}
