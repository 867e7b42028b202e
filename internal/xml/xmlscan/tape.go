// Package xmlscan checks XML and projects it onto a tape: a flat tree of just
// the nodes that a Filter asks for.
//
// A document is cut into blocks, and each block becomes a small tree of its
// own, under stand-ins for the elements that were open where it starts. Memory
// is a few blocks, whatever the document's size.
//
// The scanner has two layers. predict is a call-free loop that matches the
// markup it has seen before at the same place. Whatever it cannot match goes to
// the general routines in tag.go and text.go, which do every check and teach
// predict the result.
package xmlscan

import (
	"slices"
	"unsafe"
)

// Symbol packs a node's kind, the Filter's numbers for its name, and flags, so
// that a name test is one masked comparison.
type Symbol uint32

// The fields of a Symbol.
const (
	LocalMask Symbol = 1<<14 - 1
	URIShift         = 14
	URIMask   Symbol = 0xff << URIShift
	KindMask  Symbol = 7 << 22

	areaShift        = 25
	areaMask  Symbol = 3 << areaShift
)

// Kinds of node.
const (
	Document Symbol = (iota + 1) << 22
	Element
	Attribute
	Text
	Comment
	Instruction
)

// Flags of a node.
const (
	Nil      Symbol = 1 << (iota + 27) // has xsi:nil="true"
	Spanning                           // starts before its block or ends after it
	Damaged                            // an ill-formed record, or one that a Judge has refused
	Tainted                            // is or holds an ill-formed record, so its text is unreliable
	Absent                             // stands for a node that is not there; never set by the scanner
)

// A value lies in one of a tape's areas.
const (
	rawArea     = iota // the block's own bytes, for values that need no decoding
	textArea           // character data in document order, shared by nested elements
	decodedArea        // everything else

	inText    Symbol = textArea << areaShift
	inDecoded Symbol = decodedArea << areaShift
)

// Node is one entry of a tape. An element is followed by its attributes and
// then by its children, so its subtree is Nodes[i:End].
type Node struct {
	Symbol   Symbol
	Name     int32 // index in Tape.Names
	End      int32
	Parent   int32 // -1 for a root
	From, To int32 // the value, within the area that Symbol names
	Pos      int32 // where the node starts in the block; for an attribute, its value
	After    int32 // where it ends; for an attribute, 0 or mayRepeat
}

const mayRepeat = -1

// MayRepeat reports whether another attribute of the element may have this one's name.
func (n *Node) MayRepeat() bool { return n.After == mayRepeat }

// Kind returns Element, Attribute or another kind.
func (n *Node) Kind() Symbol { return n.Symbol & KindMask }

// Mark is all that a node has apart from its value and its offsets. Among blocks
// with the same Names[0], subtrees with the same marks have the same structure and ancestry.
func (n *Node) Mark() uint64 { return n.rawMark() &^ uint64(areaMask) }

func (n *Node) rawMark() uint64 { return uint64(n.Symbol) | uint64(uint32(n.Name))<<32 }

// HaveMarks reports whether the nodes have just these marks.
func HaveMarks(nodes []Node, marks []uint64) bool {
	if len(nodes) != len(marks) {
		return false
	}
	var differences uint64
	for i := 1; i < len(marks); i += 2 {
		pair := (*[2]Node)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(nodes)), uintptr(i-1)*unsafe.Sizeof(Node{})))
		differences |= (pair[0].rawMark() ^ marks[i-1]) | (pair[1].rawMark() ^ marks[i])
	}
	last := len(marks) - 1
	return (differences|(nodes[last].rawMark()^marks[last]))&^uint64(areaMask) == 0
}

// Tape is a tree of nodes in document order.
type Tape struct {
	Nodes []Node
	Names []*Name
	areas [4][]byte // one more than there are, so that two bits index it unchecked
}

// Value returns the string value of a node whose value the Filter asked for.
// It is never nil, and is valid as long as the tape.
func (t *Tape) Value(n *Node) []byte {
	return t.areas[n.Symbol>>areaShift&3][n.From:n.To]
}

// AppendCopy adds from.Nodes[first:end] as a new root with its own copy of the
// values, and returns the root's index.
func (t *Tape) AppendCopy(from *Tape, first, end int32) int32 {
	root := int32(len(t.Nodes))
	shift := root - first
	values := nonNil(t.areas[rawArea])
	t.Nodes, t.Names = slices.Grow(t.Nodes, int(end-first)), slices.Grow(t.Names, int(end-first))
	// Nested elements share their text, and so do the copies.
	var sharedFrom, sharedTo, sharedShift int32
	for _, n := range from.Nodes[first:end] {
		at := int32(len(values))
		if shared := n.Symbol&areaMask == inText; shared && n.From >= sharedFrom && n.To <= sharedTo {
			at = n.From + sharedShift
		} else {
			values = append(values, from.Value(&n)...)
			if shared {
				sharedFrom, sharedTo, sharedShift = n.From, n.To, at-n.From
			}
		}
		n.From, n.To = at, at+n.To-n.From
		n.Symbol &^= areaMask
		n.End, n.Parent = min(n.End, end)+shift, n.Parent+shift
		t.Names = append(t.Names, from.Names[n.Name])
		n.Name = int32(len(t.Nodes))
		t.Nodes = append(t.Nodes, n)
	}
	t.Nodes[root].Parent = -1
	t.areas[rawArea] = values
	return root
}

// AppendLeaf adds a nameless node with a copy of the value, and returns its index.
func (t *Tape) AppendLeaf(symbol Symbol, parent int32, value []byte) int32 {
	i, from := int32(len(t.Nodes)), int32(len(t.areas[rawArea]))
	t.areas[rawArea] = append(nonNil(t.areas[rawArea]), value...)
	t.Nodes = append(t.Nodes, Node{Symbol: symbol, End: i + 1, Parent: parent, From: from, To: from + int32(len(value))})
	return i
}

// Reset empties a tape of leaves for reuse.
func (t *Tape) Reset() { t.Nodes, t.areas[rawArea] = t.Nodes[:0], t.areas[rawArea][:0] }

// nonNil matters because a nil value means missing.
func nonNil(buf []byte) []byte {
	if buf == nil {
		return []byte{}
	}
	return buf
}

// Shrink frees the spare room of a tape of copies.
func (t *Tape) Shrink() {
	t.Nodes, t.Names, t.areas[rawArea] = slices.Clone(t.Nodes), slices.Clone(t.Names), slices.Clone(t.areas[rawArea])
}

// Size estimates the bytes that a tape of copies holds.
func (t *Tape) Size() int { return 40*cap(t.Nodes) + cap(t.areas[rawArea]) }
