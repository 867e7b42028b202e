package eval

import (
	"slices"
	"sort"
	"sync"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/packed"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Packing lets the stitcher pack a long list that only joins read. They unpack the nodes that they find.
type Packing struct {
	// IndexSizes estimate, for each join, the bytes that a node takes in its index.
	IndexSizes []func(m *Machine, n Node) int
	fold       *Fold
}

// PackedList is the start of a tally's nodes, or all of them once the stitcher has settled it.
type PackedList struct {
	parts []listPart
	// Indexes are what the joins know of the finished list. Walkers share them.
	Indexes *sync.Map
}

type listPart struct {
	*Pack
	end int // the position after its last node
}

// Pack is part of a list: either ordinary copies, or packed records with one origin.
type Pack struct {
	Nodes   []Node
	Records packed.Records
	Origin  Origin
}

// Len returns the number of nodes. A nil list has none.
func (l *PackedList) Len() int {
	if l == nil {
		return 0
	}
	return l.parts[len(l.parts)-1].end
}

// With returns a longer list, and leaves l as it is. Only the latest list may be made longer; see clipped.
func (l *PackedList) With(p *Pack) *PackedList {
	part := listPart{p, l.Len() + len(p.Nodes) + p.Records.Len()}
	if l == nil {
		return &PackedList{[]listPart{part}, new(sync.Map)}
	}
	return &PackedList{append(l.parts, part), l.Indexes}
}

// clipped returns a list that can be made longer apart from l.
func (l *PackedList) clipped() *PackedList {
	if l == nil {
		return nil
	}
	return &PackedList{slices.Clip(l.parts), l.Indexes}
}

// Unpacker gives the nodes of packed lists. It never reuses a tree, so they stay valid like any other copies.
type Unpacker struct {
	tree *Tree
	part int // of the last node, near which the next one often is
}

// unpackedNodes in one tree make allocations rare, and are little for one kept node to keep alive.
const unpackedNodes = 256

// At returns the node at a position.
func (u *Unpacker) At(l *PackedList, position int) Node {
	if u.part >= len(l.parts) || position >= l.parts[u.part].end || u.part > 0 && position < l.parts[u.part-1].end {
		u.part = sort.Search(len(l.parts), func(i int) bool { return l.parts[i].end > position })
	}
	p := &l.parts[u.part]
	if p.Nodes != nil {
		return p.Nodes[len(p.Nodes)-(p.end-position)]
	}
	if u.tree == nil || len(u.tree.Nodes) >= unpackedNodes*7/8 {
		u.tree = &Tree{Origins: make([]Origin, 0, unpackedNodes/2)}
		u.tree.Nodes, u.tree.Names = make([]xmlscan.Node, 0, unpackedNodes), make([]*xmlscan.Name, 0, unpackedNodes)
	}
	t := u.tree
	root := p.Records.Unpack(p.Records.Len()-(p.end-position), &t.Tape)
	t.Origins = append(t.Origins, p.Origin)
	t.Nodes[root].Parent = int32(-len(t.Origins))
	return Node{t, root}
}

// absorbPacked is Absorb for the packed nodes of a later tally.
func (m *Machine) absorbPacked(r *Reducer, t *Tally, later *PackedList) {
	if t.Floor != 0 {
		var u Unpacker
		for position := range later.Len() {
			m.Add(r, t, u.At(later, position))
		}
		return
	}
	if len(t.Nodes) > 0 {
		t.Packed, t.Nodes = t.Packed.With(&Pack{Nodes: t.Nodes}), nil
	}
	for _, part := range later.parts {
		t.Packed = t.Packed.With(part.Pack)
	}
	t.Count += int64(later.Len())
}

// LastNode returns the zero node if the tally has none.
func (t *Tally) LastNode() Node {
	switch {
	case len(t.Nodes) > 0:
		return t.Nodes[len(t.Nodes)-1]
	case t.Packed != nil:
		return new(Unpacker).At(t.Packed, t.Packed.Len()-1)
	}
	return Node{}
}

// PackedWindow compiles a path down to elements, from one node, to a window on its nodes, which may be packed.
// Paths that are written alike may share a Packing, and then hold one list.
func (c *Compiler) PackedWindow(e *ir.Expr, p *Packing) WindowFunc {
	if p.fold == nil {
		p.fold = c.Fold(e.Branches, AllNodes(), AllChildren)
		p.fold.Packing = p
	}
	from, s := c.origin(e.Args[0]), &selector{fold: p.fold, cache: Claim(&c.Slots.Caches)}
	c.Plant(p.fold, e.Args[0].Places)
	return func(m *Machine, at Node, w *Window) {
		t := s.from(m, from(m, at))
		w.Nodes, w.Packed = t.Nodes, t.Packed
		w.To, w.Holes = t.Packed.Len()+len(t.Nodes), w.Holes[:0]
	}
}

// At returns the node at a position of the window's list.
func (w *Window) At(position int32) Node {
	if w.Packed == nil {
		return w.Nodes[position]
	}
	return w.unpacker.At(w.Packed, int(position))
}
