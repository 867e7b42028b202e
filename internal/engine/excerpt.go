package engine

import (
	encoding "encoding/binary"
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// ParseExcerpt splits the cell of an Excerpt column. The document holds the
// record, its ancestors with their attributes, and the nodes that the table's
// columns select. path leads from the document to the record, or to its parent if
// it is no element: at each level, the number of elements to pass over.
func ParseExcerpt(cell []byte) (document []byte, path []int) {
	depth, size := encoding.Uvarint(cell)
	for cell = cell[size:]; depth > 0; depth-- {
		var passed uint64
		passed, size = encoding.Uvarint(cell)
		cell, path = cell[size:], append(path, int(passed))
	}
	return cell, path
}

// excerpt takes the record, and then the table's columns.
func excerpt(c *compiler, e *expr) textFunc {
	var parts []nodeFunc
	var all places
	for _, arg := range e.args {
		if arg.kind == nodesKind && arg.item == nodesKind && (len(parts) == 0 || !arg.live) {
			c.climbFrom(arg)
			parts, all = append(parts, c.one(arg)), all.with(arg.places...)
		}
	}
	all.ancestors().below(anyAttribute(), false).want(xmlscan.WantSelf)
	s, slot, list := newSerializer(c, &expr{places: all}), claim(&c.slots.buffers), claim(&c.slots.lists)
	return func(m *machine, at node) []byte {
		nodes := m.lists[list][:0]
		for _, part := range parts {
			if n := part(m, at); n.tree != nil {
				nodes = append(nodes, n)
			}
		}
		if m.keepList(list, nodes); m.stopped {
			return nil
		}
		x := excerptWriter{serializer: s, m: m, record: nodes[0], text: m.buffers[slot][:0], elements: []int{0}}
		for _, n := range inDocumentOrder(nodes) {
			x.add(n)
		}
		x.moveTo(nil)
		head := encoding.AppendUvarint(nil, uint64(len(x.path)))
		for _, passed := range x.path {
			head = encoding.AppendUvarint(head, uint64(passed))
		}
		return m.keep(slot, slices.Insert(x.text, 0, head...))
	}
}

// excerptWriter writes nodes, given in document order, inside their ancestors' tags.
type excerptWriter struct {
	serializer
	m        *machine
	record   node
	text     []byte
	open     []node
	elements []int // how many elements have been written in the document and in each of open
	path     []int
	written  uint64 // the key after what has been written whole
}

func (x *excerptWriter) add(n node) {
	isRecord := n.key() == x.record.key()
	if n.key() < x.written || !isRecord && n.key() < x.record.key() && x.record.key() < x.m.endKey(n) {
		return
	}
	var ancestors []node
	for p := n.parent(); p.tree != nil && p.data().Kind() == xmlscan.Element; p = p.parent() {
		ancestors = append(ancestors, p)
	}
	slices.Reverse(ancestors)
	x.moveTo(ancestors)
	kind := n.data().Kind()
	if isRecord {
		x.path = slices.Clone(x.elements[:len(x.open)])
		if kind == xmlscan.Element {
			x.path = slices.Clone(x.elements)
		}
	}
	if kind != xmlscan.Attribute {
		x.text, x.written = x.appendNode(x.m, x.text, n, n.name().Bindings), x.m.endKey(n)
	}
	if kind == xmlscan.Element {
		x.elements[len(x.open)]++
	}
}

// moveTo closes and opens tags until just these elements are open.
func (x *excerptWriter) moveTo(ancestors []node) {
	for last := len(x.open) - 1; last >= 0 && (last >= len(ancestors) || x.open[last].key() != ancestors[last].key()); last-- {
		x.text, x.open, x.elements = appendEndTag(x.text, x.open[last]), x.open[:last], x.elements[:last+1]
		x.elements[last]++
	}
	for _, n := range ancestors[len(x.open):] {
		x.text, x.open, x.elements = appendStartTag(x.text, n, n.name().Bindings), append(x.open, n), append(x.elements, 0)
	}
}
