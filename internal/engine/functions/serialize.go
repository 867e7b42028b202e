package functions

import (
	"slices"
	"strconv"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/sys/simd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// serializer writes nodes back as XML.
type serializer struct {
	children *eval.Fold // for frames
}

func newSerializer(c *eval.Compiler, of *ir.Expr) serializer {
	elements := of.Places.With(of.Places.Below(ir.AnyElement(), true)...)
	s := serializer{c.Fold([]ir.Branch{{ir.StepBelow(elements, ir.AnyChild(), false)}}, eval.AllNodes(),
		eval.AllChildren)}
	c.Plant(s.children, elements)
	of.Places.Below(ir.AnyAttribute(), true).Want(xmlscan.WantSelf)
	c.Notes.AddValues(of.Places.With(of.Places.Below(ir.AnyAttribute(), true)...))
	return s
}

func serialize(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	all := c.Nodes(e.Args[0])
	s := newSerializer(c, e.Args[0])
	slot := eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		nodes, text := all(m, at), m.Buffers[slot][:0]
		if len(nodes) == 0 {
			return nil
		}
		var scratch [8]xmlscan.Binding
		for _, n := range nodes {
			text = s.appendNode(m, text, n, bindingsInScope(scratch[:], n.Name()))
		}
		return m.Keep(slot, text)
	}
}

// bindingsInScope returns the declarations that an element needs to stand alone.
func bindingsInScope(scratch []xmlscan.Binding, name *xmlscan.Name) []xmlscan.Binding {
	found := scratch[:0]
	for ; name != nil; name = name.Parent {
		for _, b := range name.Bindings {
			if !slices.ContainsFunc(found, func(inner xmlscan.Binding) bool { return inner.Prefix == b.Prefix }) {
				found = append(found, b)
			}
		}
	}
	return slices.DeleteFunc(found, func(b xmlscan.Binding) bool { return b.URI == "" })
}

func (s serializer) appendNode(m *eval.Machine, dst []byte, n eval.Node, bindings []xmlscan.Binding) []byte {
	if m.IsTainted(n) {
		m.Raise(eval.ReadsDamage)
	}
	switch n.Data().Kind() {
	case xmlscan.Attribute:
		return appendAttribute(dst, n.Name().Raw, m.Raw(n))
	case xmlscan.Text:
		return appendEscaped(dst, m.Raw(n), escapedInText)
	case xmlscan.Comment:
		return append(append(append(dst, "<!--"...), m.Raw(n)...), "-->"...)
	case xmlscan.Instruction:
		dst = append(append(dst, "<?"...), n.Name().Raw...)
		if len(m.Raw(n)) > 0 {
			dst = append(append(dst, ' '), m.Raw(n)...)
		}
		return append(dst, "?>"...)
	case xmlscan.Document:
		return s.appendChildren(m, dst, n)
	}
	dst = appendStartTag(dst, n, bindings)
	bare := len(dst)
	if dst = s.appendChildren(m, dst, n); len(dst) == bare {
		return append(dst[:bare-1], "/>"...)
	}
	return appendEndTag(dst, n)
}

func (s serializer) appendChildren(m *eval.Machine, dst []byte, n eval.Node) []byte {
	if f := n.Tree.Frame; n.IsFrame() {
		children, _ := m.Read(&f.Captures[f.Slot(s.children)], &eval.Tally{})
		for _, child := range children.Nodes {
			dst = s.appendNode(m, dst, child, child.Name().Bindings)
		}
		return dst
	}
	for i := n.Index + 1; i < n.Data().End; i = n.Tree.Nodes[i].End {
		switch child := &n.Tree.Nodes[i]; {
		case child.Symbol&(xmlscan.KindMask|xmlscan.Tainted) == xmlscan.Text:
			dst = appendEscaped(dst, n.Tree.Value(child), escapedInText)
		case child.Kind() != xmlscan.Attribute:
			dst = s.appendNode(m, dst, eval.Node{Tree: n.Tree, Index: i}, n.Tree.Names[child.Name].Bindings)
		}
	}
	return dst
}

func appendStartTag(dst []byte, n eval.Node, bindings []xmlscan.Binding) []byte {
	dst = AppendBindings(append(append(dst, '<'), n.Name().Raw...), bindings)
	for i := n.Index + 1; i < n.Data().End && n.Tree.Nodes[i].Kind() == xmlscan.Attribute; i++ {
		dst = appendAttribute(append(dst, ' '), eval.Node{Tree: n.Tree, Index: i}.Name().Raw,
			n.Tree.Value(&n.Tree.Nodes[i]))
	}
	return append(dst, '>')
}

// AppendBindings appends namespace declarations as they stand in a start tag.
func AppendBindings(dst []byte, bindings []xmlscan.Binding) []byte {
	for _, b := range bindings {
		dst = append(dst, " xmlns"...)
		if b.Prefix != "" {
			dst = append(dst, ':')
		}
		dst = appendAttribute(dst, b.Prefix, []byte(b.URI))
	}
	return dst
}

func appendEndTag(dst []byte, n eval.Node) []byte {
	return append(append(append(dst, "</"...), n.Name().Raw...), '>')
}

func appendAttribute(dst []byte, name string, value []byte) []byte {
	return append(appendEscaped(append(append(dst, name...), `="`...), value, escapedInAttributes), '"')
}

var (
	escapes = [...]string{
		'&': "&amp;", '<': "&lt;", '>': "&gt;", '\r': "&#13;", '"': "&quot;", '\n': "&#10;", '\t': "&#9;",
	}
	escapedInText, escapedInAttributes = simd.NewSet(controls + "&<>\r"), simd.NewSet(controls + "&<>\r\"\n\t")
)

// controls have no spelling in XML 1.0. They are written as references, which XML 1.1 allows and we read.
const controls = "\x01\x02\x03\x04\x05\x06\x07\x08\x0b\x0c\x0e\x0f" +
	"\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e\x1f"

// appendEscaped escapes no more than it must, which encoding/xml cannot be told to do.
func appendEscaped(dst, text []byte, escaped *simd.Set) []byte {
	for {
		var done int
		dst, done = escaped.AppendUntil(dst, text)
		if done == len(text) {
			return dst
		}
		if c := text[done]; escapes[c] != "" {
			dst = append(dst, escapes[c]...)
		} else {
			dst = append(strconv.AppendInt(append(dst, "&#"...), int64(c), 10), ';')
		}
		text = text[done+1:]
	}
}
