package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// mark is a cursor just before it is fed. The zero mark traces nothing.
type mark struct {
	stretch
	into  *capture
	count int64
}

func (s *stitcher) mark(l *level, c follower) mark {
	if !s.traces || !c.into.fold.reducer.keepsNodes() {
		return mark{}
	}
	return mark{stretch{frame: l.frame, active: c.active, counters: slices.Clone(c.counters)}, c.into, c.into.count}
}

func (k mark) tookNodes() bool { return k.into != nil && k.into.count > k.count }

// traceChild notes nodes that were taken from a child frame, or are that frame.
func (k mark) traceChild(child *frame) {
	if k.tookNodes() {
		k.from, k.last = child.tree.origins[0].start, child
		addStretch(k.into, k.stretch)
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
	for from.index < to.index && from.data().Kind() == xmlscan.Attribute {
		from.index++
	}
	k.from = s.m.locate(from)
	if k.to = s.t.block.Start.Offset + int64(to.data().After); to.data().Kind() == xmlscan.Attribute {
		k.from = k.frame.tree.origins[0].start
		k.from.Offset += int64(k.frame.tagSize) // only right for the offset, but nothing is read there
		k.to = k.from.Offset
	}
	addStretch(k.into, k.stretch)
}

// addStretch never changes a list in place, since snapshots share them.
func addStretch(c *capture, next stretch) {
	const fewNodes = 8
	r, sources := &c.fold.reducer, slices.Clone(c.stretches)
	if n := len(sources); n > 0 {
		previous := &sources[n-1]
		switch {
		case previous.last != nil && next.isInside(previous.last):
			return
		case r.reduction == firstNodes && r.limit > fewNodes && previous.to != previous.from.Offset && next.isInside(previous.frame):
			previous.to, previous.last = next.to, next.last
			c.stretches = sources
			return
		}
	}
	if c.stretches = append(sources, next); r.reduction == lastNodes && int64(len(c.stretches)) > r.limit {
		c.stretches = c.stretches[1:]
	}
}
