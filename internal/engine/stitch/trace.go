package stitch

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// mark is a follower just before it is fed. The zero mark traces nothing.
type mark struct {
	eval.Stretch
	into  *eval.Capture
	count int64
}

func (s *Stitcher) mark(l *Level, c Follower) mark {
	if !s.traces || !c.Into.Fold.Reducer.KeepsNodes() {
		return mark{}
	}
	return mark{
		eval.Stretch{Frame: l.Frame, Active: c.Active, Counters: slices.Clone(c.Counters)}, c.Into,
		c.Into.Count,
	}
}

func (k mark) tookNodes() bool { return k.into != nil && k.into.Count > k.count }

// traceChild notes nodes that were taken from a child frame, or are that frame.
func (k mark) traceChild(child *eval.Frame) {
	if k.tookNodes() {
		k.From, k.Last = child.Tree.Origins[0].Start, child
		addStretch(k.into, k.Stretch)
	}
}

// traceRun notes nodes that were taken from the whole children at and after Nodes[first].
func (s *Stitcher) traceRun(k mark, first int32) {
	if !k.tookNodes() {
		return
	}
	nodes := k.into.Nodes
	child := func(n eval.Node) eval.Node {
		for !n.Parent().IsFrame() {
			n = n.Parent()
		}
		return n
	}
	from, to := eval.Node{Tree: s.t, Index: first}, child(nodes[len(nodes)-1])
	if len(k.Counters) == 0 {
		from = child(nodes[max(0, int64(len(nodes))-(k.into.Count-k.count))])
	}
	k.WithAttributes = from.Data().Kind() == xmlscan.Attribute
	for from.Index < to.Index && from.Data().Kind() == xmlscan.Attribute {
		from.Index++
	}
	k.From = s.m.Locate(from)
	k.To = s.t.Block.Start.Offset + int64(to.Data().After)
	if to.Data().Kind() == xmlscan.Attribute {
		k.From = k.Frame.Tree.Origins[0].Start
		k.From.Offset += int64(k.Frame.TagSize) // only right for the offset, but nothing is read there
		k.To = k.From.Offset
	}
	addStretch(k.into, k.Stretch)
}

// addStretch never changes a list in place, since snapshots share them.
func addStretch(c *eval.Capture, next eval.Stretch) {
	const fewNodes = 8
	r, stretches := &c.Fold.Reducer, slices.Clone(c.Stretches)
	if n := len(stretches); n > 0 {
		previous := &stretches[n-1]
		switch {
		case previous.Last != nil && next.IsInside(previous.Last):
			return
		case r.Reduction == eval.FirstNodes && r.Limit > fewNodes && previous.To != previous.From.Offset &&
			next.IsInside(previous.Frame):
			previous.To, previous.Last = next.To, next.Last
			c.Stretches = stretches
			return
		}
	}
	c.Stretches = append(stretches, next)
	if r.Reduction == eval.LastNodes && int64(len(c.Stretches)) > r.Limit {
		c.Stretches = c.Stretches[1:]
	}
}
