package engine

import "github.com/xmlrows/xmlrows/internal/xml/xmlchar"

// This file compiles the nodes of specialized expressions, whose focus is always the record.

func (c *compiler) fixedNode(e *expr) nodeFunc {
	switch e.op {
	case opNone:
		return func(*machine, node) node { return node{} }
	case opIf:
		return choose(c, e, c.origin)
	}
	offset := e.offset
	return func(_ *machine, record node) node { return node{record.tree, record.index + offset} }
}

//go:noinline
func fixedValue(e *expr) textFunc {
	offset, trims := e.offset, e.trims
	return func(_ *machine, record node) []byte {
		text := record.tree.Value(&record.tree.Nodes[record.index+offset])
		if isPadded(text) && trims {
			return xmlchar.Trim(text)
		}
		return text
	}
}

// list compiles the items that have a node or a value.
func (c *compiler) list(e *expr) nodesFunc {
	slot := claim(&c.slots.lists)
	if e.item == nodesKind {
		var items []nodeFunc
		for _, item := range e.args {
			items = append(items, c.origin(item))
		}
		return func(m *machine, record node) []node {
			nodes := m.lists[slot][:0]
			for _, item := range items {
				if n := item(m, record); n.tree != nil {
					nodes = append(nodes, n)
				}
			}
			return m.keepList(slot, nodes)
		}
	}
	items, store := compileAll(e.args, c.cell), claim(&c.slots.values)
	return func(m *machine, record node) []node {
		values, nodes := &m.values[store], m.lists[slot][:0]
		values.Reset()
		for _, item := range items {
			if text := item(m, record); text != nil {
				nodes = values.appendValue(nodes, text)
			}
		}
		return m.keepList(slot, nodes)
	}
}

// joinList is string-join without a list between the items and the text.
func (c *compiler) joinList(list *expr, separator textFunc) textFunc {
	items, slot := compileAll(list.args, c.cell), claim(&c.slots.buffers)
	if len(items) == 1 {
		return orEmpty(items[0])
	}
	return func(m *machine, record node) []byte {
		text, isFirst := m.buffers[slot][:0], true
		for _, item := range items {
			if value := item(m, record); value != nil {
				if !isFirst {
					text = append(text, separator(m, record)...)
				}
				text, isFirst = append(text, value...), false
			}
		}
		return m.keep(slot, text)
	}
}
