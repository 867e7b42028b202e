package engine

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"github.com/xmlrows/xmlrows/internal/sys/simd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// tree is a tape and what ties it into the document. It is one of: a block's
// tape; a frame's element and attributes; copies that outlive their block;
// absent nodes; or computed values.
type tree struct {
	xmlscan.Tape

	block *xmlscan.Block
	spans []span // a block's Spanning nodes, whose After is their index here

	frame   *frame
	origins []origin // of each root, whose Parent is -1 less its index here
}

// origin is where the root of a copy came from.
type origin struct {
	parent   node
	offset   int64 // of the block
	twins    int
	*written // for a frame, and for a copy that can be a record
}

// written is where and how a node stands in the document.
type written struct {
	start xmlscan.Location
	xml   []byte
}

// node is a node of the document. A Spanning node is always its frame's.
type node struct {
	tree  *tree
	index int32
}

func (n node) data() *xmlscan.Node { return &n.tree.Nodes[n.index] }
func (n node) name() *xmlscan.Name { return n.tree.Names[n.data().Name] }
func (n node) isFrame() bool       { return n.data().Symbol&xmlscan.Spanning != 0 }
func (n node) isAbsent() bool      { return n.data().Symbol&xmlscan.Absent != 0 }

// at returns the node for an index of the tape.
func (t *tree) at(i int32) node {
	if d := &t.Nodes[i]; d.Symbol&xmlscan.Spanning != 0 && t.block != nil {
		return t.spans[d.After].frame.node()
	}
	return node{t, i}
}

// parent returns the zero node for the document.
func (n node) parent() node {
	p := n.data().Parent
	if p < 0 {
		return n.tree.origins[-1-p].parent
	}
	return n.tree.at(p)
}

// copyRoot returns the root of the copy that holds n, and its origin.
func (n node) copyRoot() (int32, *origin) {
	root := n.index
	for n.tree.Nodes[root].Parent >= 0 {
		root = n.tree.Nodes[root].Parent
	}
	return root, &n.tree.origins[-1-n.tree.Nodes[root].Parent]
}

// twinBits is room for the nodes of the largest entity that the scanner allows.
const twinBits = 20

func keyAt(offset int64, twins int) uint64 { return uint64(offset+1)<<twinBits | uint64(twins) }

// key orders and identifies the document's nodes, however it is cut into blocks
// and whether or not they are copies. A computed value has key 0.
func (n node) key() uint64 {
	switch {
	case n.tree.block == nil && n.tree.origins == nil:
		return 0
	case n.data().Kind() == xmlscan.Document:
		return 1
	}
	return keyAt(n.offset())
}

func compareNodes(a, b node) int { return cmp.Compare(a.key(), b.key()) }

// inDocumentOrder sorts the nodes and drops repeats.
func inDocumentOrder(nodes []node) []node {
	if len(nodes) < 2 {
		return nodes
	}
	if !slices.IsSortedFunc(nodes, compareNodes) {
		slices.SortFunc(nodes, compareNodes)
	}
	return slices.CompactFunc(nodes, func(a, b node) bool { return a.key() == b.key() })
}

// countBefore returns how many of the ordered nodes have a key below the given one.
func countBefore(nodes []node, key uint64) int {
	i, _ := slices.BinarySearchFunc(nodes, key, func(n node, key uint64) int { return cmp.Compare(n.key(), key) })
	return i
}

// offset returns the node's byte offset in the document, and how many earlier
// nodes share it, as those from one entity do.
func (n node) offset() (offset int64, twins int) {
	pos, first := n.data().Pos, int32(0)
	var from *origin
	if b := n.tree.block; b != nil {
		offset, first = b.Start.Offset, b.Inherited
	} else {
		first, from = n.copyRoot()
		offset = from.offset
	}
	i := n.index
	if i > first && n.tree.Nodes[i-1].Pos == pos {
		i = first + int32(sort.Search(int(i-first), func(k int) bool { return n.tree.Nodes[int(first)+k].Pos >= pos }))
	}
	if twins = int(n.index - i); from != nil && i == first {
		twins += from.twins
	}
	return offset + int64(pos), twins
}

// maxRecordXML is how much of a bad record is shown.
const maxRecordXML = 64 << 10

// xml returns the node as written, if that is at hand.
func (n node) xml() []byte {
	d := n.data()
	var text []byte
	switch {
	case n.isAbsent():
	case n.isFrame():
		text = n.tree.frame.xml
	case d.Kind() != xmlscan.Element:
		text = n.tree.Value(d)
	case n.tree.block != nil:
		text = n.tree.block.Raw[d.Pos:d.After]
	default:
		if root, from := n.copyRoot(); from.written != nil {
			start := n.tree.Nodes[root].Pos
			text = from.xml[d.Pos-start : d.After-start]
		}
	}
	return text[:min(len(text), maxRecordXML)]
}

// locate returns where a node starts, or failing that where its parent does.
func (m *machine) locate(n node) xmlscan.Location {
	if b := n.tree.block; b != nil {
		if m.located != b {
			m.located, m.locator = b, b.Locator()
		}
		return m.locator.Locate(int(n.data().Pos))
	}
	root, from := n.copyRoot()
	if from.written == nil {
		return m.locate(from.parent)
	}
	at := from.start
	before := from.xml[:min(len(from.xml), int(n.data().Pos-n.tree.Nodes[root].Pos))]
	at.Offset, at.Line, at.Column = at.Offset+int64(len(before)), at.Line+simd.Newlines(before), at.Column+len(before)
	if lineEnd := bytes.LastIndexAny(before, "\r\n"); lineEnd >= 0 {
		at.Column = len(before) - lineEnd
	}
	return at
}

// path spells the node's place for a message.
func (n node) path() string {
	if n.isAbsent() {
		return n.parent().path()
	}
	return n.name().Path()
}

// adopt copies Nodes[first:end] of a block, whose parent is given, and returns the copy's root.
func (t *tree) adopt(from *tree, first, end int32, parent node) node {
	_, twins := node{from, first}.offset()
	root := t.AppendCopy(&from.Tape, first, end)
	t.origins = append(t.origins, origin{parent: parent, offset: from.block.Start.Offset, twins: twins})
	t.Nodes[root].Parent = int32(-len(t.origins))
	return node{t, root}
}

// footprint estimates the memory that a tree of copies holds, apart from any xml.
func (t *tree) footprint() int64 {
	const originSize = 40
	return int64(t.Size() + originSize*cap(t.origins))
}

// appendValue adds a computed value to a tree of them, and to the list.
func (t *tree) appendValue(list []node, value []byte) []node {
	return append(list, node{t, t.AppendLeaf(xmlscan.Text, -1, value)})
}

func (n node) namePart(part func(*xmlscan.Name) string) string {
	if n.tree == nil || n.name().Kind != n.data().Kind() {
		return ""
	}
	return part(n.name())
}

func isWhole(symbol xmlscan.Symbol) bool { return symbol&(xmlscan.Spanning|xmlscan.Tainted) == 0 }
