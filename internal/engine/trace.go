package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// source is a stretch of a frame's content from which a tally took nodes.
// Feeding it to a cursor in the same state gives those nodes again, so a
// bookmark holds a few sources in place of any number of nodes.
type source struct {
	frame          *frame
	active         states
	counters       []int64
	withAttributes bool
	from           xmlscan.Location
	to             int64
	last           *frame // if set, the stretch ends where this does
}

// mark is a cursor just before it is fed. The zero mark traces nothing.
type mark struct {
	source
	into  *capture
	count int64
}

func (s *stitcher) mark(l *level, c cursor) mark {
	if !s.traces || !c.into.fold.reducer.keepsNodes() {
		return mark{}
	}
	return mark{source{frame: l.frame, active: c.active, counters: slices.Clone(c.counters)}, c.into, c.into.count}
}

func (k mark) tookNodes() bool { return k.into != nil && k.into.count > k.count }

// traceChild notes nodes that were taken from a child frame, or are that frame.
func (k mark) traceChild(child *frame) {
	if k.tookNodes() {
		k.from, k.last = child.tree.origins[0].start, child
		k.into.trace(k.source)
	}
}

// traceRun notes nodes that were taken from the whole children at and after Nodes[first].
func (s *stitcher) traceRun(k mark, first int32) {
	if !k.tookNodes() {
		return
	}
	nodes := k.into.nodes
	child := func(n node) node {
		for !n.parent().isFrame() {
			n = n.parent()
		}
		return n
	}
	from, to := node{s.t, first}, child(nodes[len(nodes)-1])
	if len(k.counters) == 0 {
		from = child(nodes[max(0, int64(len(nodes))-(k.into.count-k.count))])
	}
	k.withAttributes = from.data().Kind() == xmlscan.Attribute
	for from.i < to.i && from.data().Kind() == xmlscan.Attribute {
		from.i++
	}
	k.from = s.m.locate(from)
	if k.to = s.t.block.Start.Offset + int64(to.data().After); to.data().Kind() == xmlscan.Attribute {
		k.from = k.frame.tree.origins[0].start
		k.from.Offset += int64(k.frame.tagSize) // only right for the offset, but nothing is read there
		k.to = k.from.Offset
	}
	k.into.trace(k.source)
}

// trace never changes a list in place, since snapshots share them.
func (c *capture) trace(next source) {
	const fewNodes = 8
	r, sources := &c.fold.reducer, slices.Clone(c.sources)
	if n := len(sources); n > 0 {
		previous := &sources[n-1]
		switch {
		case previous.last != nil && next.isInside(previous.last):
			return
		case r.reduction == firstNodes && r.limit > fewNodes && previous.to != previous.from.Offset && next.isInside(previous.frame):
			previous.to, previous.last = next.to, next.last
			c.sources = sources
			return
		}
	}
	if c.sources = append(sources, next); r.reduction == lastNodes && int64(len(c.sources)) > r.limit {
		c.sources = c.sources[1:]
	}
}

func (s *source) isInside(f *frame) bool {
	key := f.node().key()
	if s.last != nil && s.last.node().key() == key {
		return true
	}
	n := s.frame.node()
	for n.t != nil && n.key() > key {
		n = n.parent()
	}
	return n.t != nil && n.key() == key
}

// end returns the offset after the stretch, if that is known yet.
func (s *source) end() (int64, bool) {
	if s.last == nil {
		return s.to, true
	}
	if s.last.closed.Load() {
		return s.last.end, true
	}
	return 0, false
}
