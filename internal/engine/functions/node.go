package functions

import (
	"strconv"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

func nameOf(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	one := c.One(e.Args[0])
	part := e.Function.NamePart
	slot := eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		return m.Keep(slot, append(m.Buffers[slot][:0], one(m, at).NamePart(part)...))
	}
}

func raw(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	c.ReadValues(e.Args[0])
	one := c.One(e.Args[0])
	return func(m *eval.Machine, at eval.Node) []byte {
		if n := one(m, at); n.Tree != nil {
			return m.Raw(n)
		}
		return nil
	}
}

func sourceLine(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	c.KeepsXML = c.KeepsXML || !e.Args[0].Live
	one := c.One(e.Args[0])
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		if n := one(m, at); n.Tree != nil {
			return decimal.FromInt(int64(m.Locate(n).Line)), true
		}
		return decimal.Number{}, false
	}
}

func sourceOffset(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	one := c.One(e.Args[0])
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		if n := one(m, at); n.Tree != nil {
			var offset int64
			if n = n.InInput(); n.Tree != nil {
				offset, _ = n.Offset()
			}
			return decimal.FromInt(offset), true
		}
		return decimal.Number{}, false
	}
}

func sourceFile(c *eval.Compiler, _ *ir.Expr) eval.TextFunc {
	slot := eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, _ eval.Node) []byte {
		text := m.Buffers[slot][:0]
		for _, r := range m.Document.Name { // a file's name need not be valid UTF-8
			text = append(text, string(r)...)
		}
		return m.Keep(slot, text)
	}
}

func isID(*eval.Compiler, *ir.Expr) eval.BooleanFunc {
	return func(_ *eval.Machine, at eval.Node) bool { return at.Name().IsID }
}

func withValueIn(c *eval.Compiler, e *ir.Expr) eval.NodesFunc {
	return c.LookUp(e.Args[0], ir.FocusOn(e.Args[0]), e.Args[1], false, false)
}

func writtenName(n *xmlscan.Name) string  { return n.Raw }
func localName(n *xmlscan.Name) string    { return n.Local }
func namespaceURI(n *xmlscan.Name) string { return n.URI }

// generateID spells the document's key and the node's byte offset, so a node
// has the same id whatever the map reads.
func generateID(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	c.MakesKeys = true
	one, slot := c.One(e.Args[0]), eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		n := one(m, at)
		if n.Tree == nil {
			return nil
		}
		return m.Keep(slot, appendID(append(m.Buffers[slot][:0], m.Document.Key...), n))
	}
}

// appendID spells a node's offset. That of an embedded node follows its host's.
func appendID(id []byte, n eval.Node) []byte {
	if h := n.Tree.Holder; h != nil {
		if h.Host.Tree != nil {
			id = appendID(id, h.Host)
		}
		if id = appendHolderID(id, n.Tree); !n.IsEmbedded() {
			return id
		}
	}
	offset, twins := n.Offset()
	if n.Data().Kind() == xmlscan.Document {
		if offset > 0 { // a later one of the file, which may start where its root does
			id = strconv.AppendInt(append(id, 'r'), offset, 10)
		}
		return id
	}
	id = strconv.AppendInt(append(id, 'n'), offset, 10)
	if twins > 0 {
		id = strconv.AppendInt(append(id, 'x'), int64(twins), 10)
	}
	return id
}
