package engine

import (
	"strconv"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

func nameOf(c *compiler, e *expr) textFunc {
	one, part, slot := c.one(e.args[0]), e.function.namePart, claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		return m.keep(slot, append(m.buffers[slot][:0], one(m, at).namePart(part)...))
	}
}

func raw(c *compiler, e *expr) textFunc {
	c.readValues(e.args[0])
	one := c.one(e.args[0])
	return func(m *machine, at node) []byte {
		if n := one(m, at); n.tree != nil {
			return m.raw(n)
		}
		return nil
	}
}

func sourceLine(c *compiler, e *expr) numberFunc {
	c.keepsXML = c.keepsXML || !e.args[0].live
	one := c.one(e.args[0])
	return func(m *machine, at node) (decimal.Number, bool) {
		if n := one(m, at); n.tree != nil {
			return decimal.FromInt(int64(m.locate(n).Line)), true
		}
		return decimal.Number{}, false
	}
}

func sourceOffset(c *compiler, e *expr) numberFunc {
	one := c.one(e.args[0])
	return func(m *machine, at node) (decimal.Number, bool) {
		if n := one(m, at); n.tree != nil {
			offset, _ := n.offset()
			return decimal.FromInt(offset), true
		}
		return decimal.Number{}, false
	}
}

func sourceFile(c *compiler, _ *expr) textFunc {
	slot := claim(&c.slots.buffers)
	return func(m *machine, _ node) []byte {
		text := m.buffers[slot][:0]
		for _, r := range m.document.name { // a file's name need not be valid UTF-8
			text = append(text, string(r)...)
		}
		return m.keep(slot, text)
	}
}

func isID(*compiler, *expr) booleanFunc {
	return func(_ *machine, at node) bool { return at.name().IsID }
}

func withValueIn(c *compiler, e *expr) nodesFunc {
	return c.lookUp(e.args[0], focusOn(e.args[0]), e.args[1], false, false)
}

func writtenName(n *xmlscan.Name) string  { return n.Raw }
func localName(n *xmlscan.Name) string    { return n.Local }
func namespaceURI(n *xmlscan.Name) string { return n.URI }

// generateID spells the document's key and the node's byte offset, so a node
// has the same id whatever the map reads.
func generateID(c *compiler, e *expr) textFunc {
	c.makesKeys = true
	one, slot := c.one(e.args[0]), claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		n := one(m, at)
		if n.tree == nil {
			return nil
		}
		id := append(m.buffers[slot][:0], m.document.key...)
		if n.data().Kind() != xmlscan.Document {
			offset, twins := n.offset()
			if id = strconv.AppendInt(append(id, 'n'), offset, 10); twins > 0 {
				id = strconv.AppendInt(append(id, 'x'), int64(twins), 10)
			}
		}
		return m.keep(slot, id)
	}
}
