package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// fixedNode compiles an item of a specialized expression, whose focus is always the record.
func (c *Compiler) fixedNode(e *ir.Expr) NodeFunc {
	switch e.Op {
	case ir.OpNone:
		return func(*Machine, Node) Node { return Node{} }
	case ir.OpIf:
		return choose(c, e, c.origin)
	}
	offset := e.Offset
	return func(_ *Machine, record Node) Node { return Node{record.Tree, record.Index + offset} }
}

//go:noinline
func fixedValue(e *ir.Expr) TextFunc {
	offset, trims := e.Offset, e.Trims
	return func(_ *Machine, record Node) []byte {
		text := record.Tree.Value(&record.Tree.Nodes[record.Index+offset])
		if gather.IsPadded(text) && trims {
			return xmlchar.Trim(text)
		}
		return text
	}
}

// list compiles the items that have a node or a value.
func (c *Compiler) list(e *ir.Expr) NodesFunc {
	slot := Claim(&c.Slots.Lists)
	if e.Item == ir.NodesKind {
		var items []NodeFunc
		for _, item := range e.Args {
			items = append(items, c.origin(item))
		}
		return func(m *Machine, record Node) []Node {
			nodes := m.Lists[slot][:0]
			for _, item := range items {
				if n := item(m, record); n.Tree != nil {
					nodes = append(nodes, n)
				}
			}
			return m.KeepList(slot, nodes)
		}
	}
	items, store := CompileAll(e.Args, c.Cell), Claim(&c.Slots.Values)
	return func(m *Machine, record Node) []Node {
		values, nodes := &m.Values[store], m.Lists[slot][:0]
		values.Reset()
		for _, item := range items {
			if text := item(m, record); text != nil {
				nodes = values.AppendValue(nodes, text)
			}
		}
		return m.KeepList(slot, nodes)
	}
}

// JoinList is string-join without a list between the items and the text.
func (c *Compiler) JoinList(list *ir.Expr, separator TextFunc) TextFunc {
	items, slot := CompileAll(list.Args, c.Cell), Claim(&c.Slots.Buffers)
	if len(items) == 1 {
		return OrEmpty(items[0])
	}
	return func(m *Machine, record Node) []byte {
		text, isFirst := m.Buffers[slot][:0], true
		for _, item := range items {
			if value := item(m, record); value != nil {
				if !isFirst {
					text = append(text, separator(m, record)...)
				}
				text, isFirst = append(text, value...), false
			}
		}
		return m.Keep(slot, text)
	}
}
