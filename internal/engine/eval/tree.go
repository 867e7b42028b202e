package eval

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"github.com/xmlrows/xmlrows/internal/sys/simd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Tree is a tape and what ties it into the document. It is one of: a block's
// tape; a frame's element and attributes; copies that outlive their block;
// absent nodes; computed values; or an embedded document.
type Tree struct {
	xmlscan.Tape

	Block      *xmlscan.Block
	IsSalvaged bool   // the block ends a cut-off file, and has closed every frame
	Spans      []Span // a block's Spanning nodes, whose After is their index here

	Frame   *Frame
	Origins []Origin // of each root, whose Parent is -1 less its index here
	Holder  *Holder
}

// Origin is where the root of a copy came from.
type Origin struct {
	Parent   Node
	Offset   int64 // of the block
	twins    int
	*Written // for a frame, and for a copy that can be a record
}

// Written is where and how a node stands in the document.
type Written struct {
	Start xmlscan.Location
	XML   []byte
}

// Node is a node of the document. A Spanning node is always its frame's.
type Node struct {
	Tree  *Tree
	Index int32
}

func (n Node) Data() *xmlscan.Node { return &n.Tree.Nodes[n.Index] }
func (n Node) Name() *xmlscan.Name { return n.Tree.Names[n.Data().Name] }
func (n Node) IsFrame() bool       { return n.Data().Symbol&xmlscan.Spanning != 0 }
func (n Node) isAbsent() bool      { return n.Data().Symbol&xmlscan.Absent != 0 }

// ForBlock makes t the tree of its block. The documents there have no parent.
func (t *Tree) ForBlock() {
	t.Tape, t.Spans, t.Origins = t.Block.Tape, t.Spans[:0], noParent
}

var noParent = []Origin{{}}

// At returns the node for an index of the tape.
func (t *Tree) At(i int32) Node {
	if d := &t.Nodes[i]; d.Symbol&xmlscan.Spanning != 0 && t.Block != nil {
		return t.Spans[d.After].Frame.Node()
	}
	return Node{t, i}
}

// Parent returns the zero node for the document.
func (n Node) Parent() Node {
	p := n.Data().Parent
	if p < 0 {
		return n.Tree.Origins[-1-p].Parent
	}
	return n.Tree.At(p)
}

// copyRoot returns the root of the copy that holds n, and its origin.
func (n Node) copyRoot() (int32, *Origin) {
	root := n.Index
	for n.Tree.Nodes[root].Parent >= 0 {
		root = n.Tree.Nodes[root].Parent
	}
	return root, &n.Tree.Origins[-1-n.Tree.Nodes[root].Parent]
}

// twinBits is room for the nodes of the largest entity that the scanner allows.
const twinBits = 20

func keyAt(offset int64, twins int) uint64 { return uint64(offset+1)<<twinBits | uint64(twins) }

// Key orders and identifies the document's nodes, however it is cut into blocks
// and whether or not they are copies. A computed value has key 0. The key of an embedded
// node holds only within its own document.
func (n Node) Key() uint64 {
	switch {
	case n.isValue():
		return 0
	case n.Data().Kind() == xmlscan.Document: // just before its first child, which may start where it does
		return keyAt(n.Offset()) - 1
	}
	return keyAt(n.Offset())
}

func compareNodes(a, b Node) int {
	if a.Tree.Holder != nil || b.Tree.Holder != nil {
		return compareHeld(a, b)
	}
	return cmp.Compare(a.Key(), b.Key())
}

// InDocumentOrder sorts the nodes and drops repeats.
func InDocumentOrder(nodes []Node) []Node {
	for i := 1; i < len(nodes); i++ {
		if compareNodes(nodes[i-1], nodes[i]) >= 0 {
			slices.SortFunc(nodes, compareNodes)
			return slices.CompactFunc(nodes, func(a, b Node) bool { return compareNodes(a, b) == 0 })
		}
	}
	return nodes
}

// countBefore returns how many of the ordered nodes have a key below the given one.
func countBefore(nodes []Node, key uint64) int {
	i, _ := slices.BinarySearchFunc(nodes, key, func(n Node, key uint64) int { return cmp.Compare(n.Key(), key) })
	return i
}

// Offset returns the node's byte offset in the document, and how many earlier
// nodes share it, as those from one entity do.
func (n Node) Offset() (offset int64, twins int) {
	pos, first := n.Data().Pos, int32(0)
	var from *Origin
	if b := n.Tree.Block; b != nil {
		offset, first = b.Start.Offset, b.Inherited
	} else {
		first, from = n.copyRoot()
		offset = from.Offset
	}
	i := n.Index
	if i > first && n.Tree.Nodes[i-1].Pos == pos && n.Tree.Nodes[i-1].Kind() != xmlscan.Document {
		i = first + int32(sort.Search(int(i-first), func(k int) bool { return n.Tree.Nodes[int(first)+k].Pos >= pos }))
	}
	twins = int(n.Index - i)
	if from != nil && i == first {
		twins += from.twins
	}
	return offset + int64(pos), twins
}

// MaxRecordXML is how much of a bad record is shown.
const MaxRecordXML = 64 << 10

// XML returns the node as written, if that is at hand.
func (n Node) XML() []byte {
	d := n.Data()
	var text []byte
	switch {
	case n.isAbsent():
	case d.Kind() == xmlscan.Document && !n.IsEmbedded(): // one that spans blocks keeps no text
	case n.IsFrame():
		text = n.Tree.Frame.XML
	case d.Kind() > xmlscan.Element:
		text = n.Tree.Value(d)
	case n.Tree.Block != nil:
		text = n.Tree.Block.Raw[d.Pos:d.After]
	default:
		if root, from := n.copyRoot(); from.Written != nil {
			start := n.Tree.Nodes[root].Pos
			text = from.XML[d.Pos-start : d.After-start]
		}
	}
	return text[:min(len(text), MaxRecordXML)]
}

// Locate returns where a node starts, or failing that where its parent or its host does.
func (m *Machine) Locate(n Node) xmlscan.Location {
	if n = n.InInput(); n.Tree == nil {
		return xmlscan.Location{Line: 1, Column: 1}
	}
	if b := n.Tree.Block; b != nil {
		if m.located != b {
			m.located, m.locator = b, b.Locator()
		}
		return m.locator.Locate(int(n.Data().Pos))
	}
	root, from := n.copyRoot()
	if from.Written == nil {
		return m.Locate(from.Parent)
	}
	at := from.Start
	before := from.XML[:min(len(from.XML), int(n.Data().Pos-n.Tree.Nodes[root].Pos))]
	at.Offset = at.Offset + int64(len(before))
	at.Line = at.Line + simd.Newlines(before)
	at.Column = at.Column + len(before)
	if lineEnd := bytes.LastIndexAny(before, "\r\n"); lineEnd >= 0 {
		at.Column = len(before) - lineEnd
	}
	return at
}

// Path spells the node's place for a message.
func (n Node) Path() string {
	if n.isAbsent() {
		return n.Parent().Path()
	}
	if n.Tree.Holder != nil {
		return n.heldPath()
	}
	return n.Name().Path()
}

// Adopt copies Nodes[first:end] of a block, whose parent is given, and returns the copy's root.
func (t *Tree) Adopt(from *Tree, first, end int32, parent Node) Node {
	_, twins := Node{from, first}.Offset()
	root := t.AppendCopy(&from.Tape, first, end)
	t.Origins = append(t.Origins, Origin{Parent: parent, Offset: from.Block.Start.Offset, twins: twins})
	t.Nodes[root].Parent = int32(-len(t.Origins))
	return Node{t, root}
}

// Footprint estimates the memory that a tree of copies holds, apart from any XML.
func (t *Tree) Footprint() int64 {
	const originSize = 40
	return int64(t.Size() + originSize*cap(t.Origins))
}

// AppendValue adds a computed value to a tree of them, and to the list.
func (t *Tree) AppendValue(list []Node, value []byte) []Node {
	return append(list, Node{t, t.AppendLeaf(xmlscan.Text, -1, value)})
}

// NamePart returns part of the node's name, or "" if it has no name.
func (n Node) NamePart(part func(*xmlscan.Name) string) string {
	if n.Tree == nil || n.Name().Kind != n.Data().Kind() {
		return ""
	}
	return part(n.Name())
}

// IsWhole reports whether a node lies within one block and holds no ill-formed record.
func IsWhole(symbol xmlscan.Symbol) bool { return symbol&(xmlscan.Spanning|xmlscan.Tainted) == 0 }
