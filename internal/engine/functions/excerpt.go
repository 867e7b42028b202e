package functions

import (
	"encoding/binary"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// ParseExcerpt splits the cell of an Excerpt column. The document holds the
// record, its ancestors with their attributes, and the nodes that the table's
// columns select. path leads from the document to the record, or to its parent if
// it is no element: at each level, the number of elements to pass over.
func ParseExcerpt(cell []byte) (document []byte, path []int) {
	depth, size := binary.Uvarint(cell)
	for cell = cell[size:]; depth > 0; depth-- {
		var passed uint64
		passed, size = binary.Uvarint(cell)
		cell, path = cell[size:], append(path, int(passed))
	}
	return cell, path
}

// excerpt compiles the cell of an Excerpt column. Its arguments are the record and then the table's columns.
func excerpt(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	var parts []eval.NodeFunc
	var all ir.Places
	for _, arg := range e.Args {
		if arg.Kind == ir.NodesKind && arg.Item == ir.NodesKind && !arg.Places.AnyEmbedded() &&
			(len(parts) == 0 || !arg.Live) {
			c.ClimbFrom(arg)
			parts, all = append(parts, c.One(arg)), all.With(arg.Places...)
		}
	}
	all.Ancestors().Below(ir.AnyAttribute(), false).Want(xmlscan.WantSelf)
	s := newSerializer(c, &ir.Expr{Places: all})
	slot := eval.Claim(&c.Slots.Buffers)
	list := eval.Claim(&c.Slots.Lists)
	return func(m *eval.Machine, at eval.Node) []byte {
		nodes := m.Lists[list][:0]
		for _, part := range parts {
			if n := part(m, at); n.Tree != nil {
				nodes = append(nodes, n)
			}
		}
		m.KeepList(list, nodes)
		if m.Stopped {
			return nil
		}
		x := excerptWriter{serializer: s, m: m, record: nodes[0], text: m.Buffers[slot][:0], elements: []int{0}}
		for _, n := range eval.InDocumentOrder(nodes) {
			x.add(n)
		}
		x.moveTo(nil)
		head := binary.AppendUvarint(nil, uint64(len(x.path)))
		for _, passed := range x.path {
			head = binary.AppendUvarint(head, uint64(passed))
		}
		return m.Keep(slot, slices.Insert(x.text, 0, head...))
	}
}

// excerptWriter writes nodes, given in document order, inside their ancestors' tags.
type excerptWriter struct {
	serializer
	m        *eval.Machine
	record   eval.Node
	text     []byte
	open     []eval.Node
	elements []int // how many elements have been written in the document and in each of open
	path     []int
	written  uint64 // the key after what has been written whole
}

func (x *excerptWriter) add(n eval.Node) {
	isRecord := n.Key() == x.record.Key()
	if n.Key() < x.written || !isRecord && n.Key() < x.record.Key() && x.record.Key() < x.m.EndKey(n) {
		return
	}
	var ancestors []eval.Node
	for p := n.Parent(); p.Tree != nil && p.Data().Kind() == xmlscan.Element; p = p.Parent() {
		ancestors = append(ancestors, p)
	}
	slices.Reverse(ancestors)
	x.moveTo(ancestors)
	kind := n.Data().Kind()
	if isRecord {
		x.path = slices.Clone(x.elements[:len(x.open)])
		if kind == xmlscan.Element {
			x.path = slices.Clone(x.elements)
		}
	}
	if kind != xmlscan.Attribute {
		x.text, x.written = x.appendNode(x.m, x.text, n, n.Name().Bindings), x.m.EndKey(n)
	}
	if kind == xmlscan.Element {
		x.elements[len(x.open)]++
	}
}

// moveTo closes and opens tags until just these elements are open.
func (x *excerptWriter) moveTo(ancestors []eval.Node) {
	for last := len(x.open) - 1; last >= 0; last-- {
		if last < len(ancestors) && x.open[last].Key() == ancestors[last].Key() {
			break
		}
		x.text = appendEndTag(x.text, x.open[last])
		x.open = x.open[:last]
		x.elements = x.elements[:last+1]
		x.elements[last]++
	}
	for _, n := range ancestors[len(x.open):] {
		x.text = appendStartTag(x.text, n, n.Name().Bindings)
		x.open = append(x.open, n)
		x.elements = append(x.elements, 0)
	}
}
