package stitch

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
)

const (
	// A list is packed once it holds so many times the size of a block. Shorter ones are read without unpacking.
	packedFromBlocks = 8
	packSize         = 128
)

// packedRun is nodes of the block at hand and their packs, which all the lists with those nodes share.
type packedRun struct {
	nodes []eval.Node
	packs []*eval.Pack
}

// keep makes the nodes that a capture has just taken outlive their block.
func (s *Stitcher) keep(c *eval.Capture) {
	isLong := c.Packed != nil || c.Held > packedFromBlocks*int64(len(s.t.Block.Raw))
	if c.Fold.Packing == nil || !isLong {
		s.detach(c)
		return
	}
	first := s.firstInBlock(c)
	packs := s.pack(c, c.Nodes[first:])
	if packs == nil {
		s.detach(c)
		first = len(c.Nodes)
	}
	if first > 0 {
		c.Packed = c.Packed.With(&eval.Pack{Nodes: slices.Clone(c.Nodes[:first])})
		c.Held += packSize
	}
	for _, p := range packs {
		c.Packed = c.Packed.With(p)
	}
	c.Nodes = nil
}

// pack returns nil unless all the nodes, which have one nearest frame, can be packed.
func (s *Stitcher) pack(c *eval.Capture, nodes []eval.Node) (packs []*eval.Pack) {
	if len(nodes) == 0 || !s.canPack(c.Fold, nodes) {
		return nil
	}
	c.Held += s.indexSize(c.Fold.Packing, nodes)
	for _, run := range s.packed {
		if slices.Equal(run.nodes, nodes) {
			return run.packs
		}
	}
	origin := eval.Origin{Parent: nearestFrame(nodes[0]), Offset: s.t.Block.Start.Offset}
	var size int64
	for k, n := range nodes {
		if !s.packer.Add(&s.t.Tape, n.Index) {
			s.packer.Take()
			return nil
		}
		if s.packer.IsFull() || k == len(nodes)-1 {
			p := &eval.Pack{Records: s.packer.Take(), Origin: origin}
			packs, size = append(packs, p), size+packSize+int64(p.Records.Size())
		}
	}
	c.Held += size
	s.packed = append(s.packed, packedRun{nodes, packs})
	return packs
}

// canPack reports whether each node is all that has to be kept for it, and has an offset of its own.
func (s *Stitcher) canPack(f *eval.Fold, nodes []eval.Node) bool {
	needsParent, end := isClimbed(f), int32(0)
	for _, n := range nodes {
		if _, twins := n.Offset(); twins > 0 || n.Index < end || needsParent && !n.Parent().IsFrame() {
			return false
		}
		end = n.Data().End
	}
	return !s.program.KeepsXML
}

// indexSize estimates from a few of the nodes what the joins' indexes will hold for all of them.
func (s *Stitcher) indexSize(p *eval.Packing, nodes []eval.Node) int64 {
	const samples = 4
	total := 0
	for _, size := range p.IndexSizes {
		for i := range samples {
			total += size(s.m, nodes[i*len(nodes)/samples])
		}
	}
	return int64(total) * int64(len(nodes)) / samples
}
