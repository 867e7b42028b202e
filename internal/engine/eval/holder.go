package eval

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Holder ties a tree that is no part of the input to the node that it came from. The
// tree is an embedded document, which has a Block, or the current value of a loop over values.
type Holder struct {
	Host Node // the zero node if it came from constants
	// Call is the source of the call that computed the document's text, or "" if that is the host's value.
	Call string
	// Number is the value's position, or tells the documents of one host apart.
	Number int64
	Digest uint64 // of Call and the text, once generate-id() needs it

	order  []uint64 // the host's, then Number
	serial uint64   // no other embedded tree has the anchors from here to its last node
}

// anchors counts those given to embedded nodes. They lie above the keys of all other nodes.
var anchors atomic.Uint64

const firstEmbeddedAnchor = 3 << 62

func (h *Holder) settle() {
	for h.Host.Tree != nil && h.Host.isAbsent() {
		h.Host = h.Host.Parent()
	}
	h.order = append(h.Host.appendOrder(h.order[:0]), uint64(h.Number))
}

// Embed returns the tree of a block that was scanned from a value.
func Embed(b *xmlscan.Block, h Holder) *Tree {
	h.settle()
	size := uint64(len(b.Nodes))
	h.serial = firstEmbeddedAnchor + anchors.Add(size) - size
	return &Tree{Tape: b.Tape, Block: b, Origins: noParent, Holder: &h}
}

// Hold makes the tree a copy of one computed value, at a position in a loop under the host.
func (t *Tree) Hold(value, host Node, position int64) Node {
	if t.Holder == nil {
		t.Holder = &Holder{}
	}
	t.Holder.Host, t.Holder.Number = host, position
	t.Holder.settle()
	t.Reset()
	return Node{t, t.AppendLeaf(xmlscan.Text, -1, value.Tree.Value(value.Data()))}
}

// IsEmbedded reports whether the node is in a document that was read from a value.
func (n Node) IsEmbedded() bool { return n.Tree.Holder != nil && n.Tree.Block != nil }

// isValue reports whether the node is a computed value.
func (n Node) isValue() bool { return n.Tree.Block == nil && n.Tree.Origins == nil }

// NearestNode returns the node itself, or for a loop's value the node that the loop runs under.
func (n Node) NearestNode() Node {
	for n.isValue() {
		n = n.Tree.Holder.Host
	}
	return n
}

// InInput returns the node, or else the node of the input that it came from, or else the zero node.
func (n Node) InInput() Node {
	for n.Tree != nil && n.Tree.Holder != nil {
		n = n.Tree.Holder.Host
	}
	return n
}

// appendOrder spells the node's place in document order, in which what came from a node follows that node.
func (n Node) appendOrder(dst []uint64) []uint64 {
	switch {
	case n.Tree == nil:
		return append(dst, 0)
	case n.Tree.Holder == nil:
		return append(dst, n.Key())
	}
	return append(append(dst, n.Tree.Holder.order...), uint64(n.Index))
}

func compareHeld(a, b Node) int {
	if a.Tree == b.Tree {
		return cmp.Compare(a.Index, b.Index)
	}
	var x, y [8]uint64
	return slices.Compare(a.appendOrder(x[:0]), b.appendOrder(y[:0]))
}

// heldPath spells a held node's place for a message, as in /Reply/data/parse-xml()/Q/Rec.
func (n Node) heldPath() string {
	path := "/"
	if host := n.Tree.Holder.Host; host.Tree != nil {
		path = host.Path()
	}
	if !n.IsEmbedded() {
		return path
	}
	if path != "/" {
		path += "/"
	}
	if n.Data().Kind() == xmlscan.Document {
		return path + "parse-xml()"
	}
	return path + "parse-xml()" + n.Name().Path()
}

// HostOf returns the node on which a value with this dependency depends most closely.
func (c *Compiler) HostOf(uses ir.Dependency) NodeFunc {
	c.KeepsXML = true
	return func(m *Machine, at Node) Node {
		switch {
		case uses.IsPositional() && !at.isValue():
			return at
		case uses.Focus && !at.isValue():
			return at.ancestor(uses.FocusUp)
		case uses.Outside:
			return m.Bindings[uses.Loop].Node.ancestor(uses.LoopUp)
		}
		return Node{}
	}
}

// Parser is a machine's means of reading embedded documents.
type Parser struct {
	Scanner   *xmlscan.Scanner
	MaxMemory int64
	Last      *xmlscan.Block // spares the columns that read one value a scan each

	located *xmlscan.Block
	locator xmlscan.Locator
}

// NewParser returns nil unless the program reads embedded documents. The options are the input's.
func (p *Program) NewParser(o xmlscan.Options, maxMemory int64) *Parser {
	if p.embedded == nil {
		return nil
	}
	o.Filter, o.Recover = p.embedded, false
	return &Parser{Scanner: xmlscan.NewScanner(o), MaxMemory: maxMemory}
}

// Whereabouts starts a message about a held node, whose location is only its host's. For any other it is "".
func (m *Machine) Whereabouts(n Node) string {
	switch {
	case n.Tree.Holder == nil:
		return ""
	case !n.IsEmbedded():
		return fmt.Sprintf("value %d, %s: ", n.Tree.Holder.Number, Quote(n.Tree.Value(n.Data())))
	}
	if p := m.Parser; p.located != n.Tree.Block {
		p.located, p.locator = n.Tree.Block, n.Tree.Block.Locator()
	}
	at := m.Parser.locator.Locate(int(n.Data().Pos))
	return fmt.Sprintf("at line %d, column %d of the value: ", at.Line, at.Column)
}
