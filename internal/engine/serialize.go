package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/sys/simd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// serializer writes nodes back as XML.
type serializer struct {
	children *fold // for frames
}

func newSerializer(c *compiler, of *expr) serializer {
	elements := of.places.with(of.places.below(anyElement(), true)...)
	s := serializer{c.fold([]branch{{stepBelow(elements, anyChild(), false)}}, allNodes(), allChildren)}
	c.plant(s.children, elements)
	of.places.below(anyAttribute(), true).want(xmlscan.WantSelf)
	c.notes.addValues(of.places.with(of.places.below(anyAttribute(), true)...))
	return s
}

func serialize(c *compiler, e *expr) textFunc {
	all, s, slot := c.nodes(e.args[0]), newSerializer(c, e.args[0]), claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		nodes, text := all(m, at), m.buffers[slot][:0]
		if len(nodes) == 0 {
			return nil
		}
		var scratch [8]xmlscan.Binding
		for _, n := range nodes {
			text = s.appendNode(m, text, n, bindingsInScope(scratch[:], n.name()))
		}
		return m.keep(slot, text)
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

func (s serializer) appendNode(m *machine, dst []byte, n node, bindings []xmlscan.Binding) []byte {
	if m.isTainted(n) {
		m.fail(readsDamage)
	}
	switch n.data().Kind() {
	case xmlscan.Attribute:
		return appendAttribute(dst, n.name().Raw, m.raw(n))
	case xmlscan.Text:
		return appendEscaped(dst, m.raw(n), escapedInText)
	case xmlscan.Comment:
		return append(append(append(dst, "<!--"...), m.raw(n)...), "-->"...)
	case xmlscan.Instruction:
		if dst = append(append(dst, "<?"...), n.name().Raw...); len(m.raw(n)) > 0 {
			dst = append(append(dst, ' '), m.raw(n)...)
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

func (s serializer) appendChildren(m *machine, dst []byte, n node) []byte {
	if f := n.tree.frame; n.isFrame() {
		children, _ := m.read(&f.captures[f.slot(s.children)], &tally{})
		for _, child := range children.nodes {
			dst = s.appendNode(m, dst, child, child.name().Bindings)
		}
		return dst
	}
	for i := n.index + 1; i < n.data().End; i = n.tree.Nodes[i].End {
		switch child := &n.tree.Nodes[i]; {
		case child.Symbol&(xmlscan.KindMask|xmlscan.Tainted) == xmlscan.Text:
			dst = appendEscaped(dst, n.tree.Value(child), escapedInText)
		case child.Kind() != xmlscan.Attribute:
			dst = s.appendNode(m, dst, node{n.tree, i}, n.tree.Names[child.Name].Bindings)
		}
	}
	return dst
}

func appendStartTag(dst []byte, n node, bindings []xmlscan.Binding) []byte {
	dst = appendBindings(append(append(dst, '<'), n.name().Raw...), bindings)
	for i := n.index + 1; i < n.data().End && n.tree.Nodes[i].Kind() == xmlscan.Attribute; i++ {
		dst = appendAttribute(append(dst, ' '), node{n.tree, i}.name().Raw, n.tree.Value(&n.tree.Nodes[i]))
	}
	return append(dst, '>')
}

func appendBindings(dst []byte, bindings []xmlscan.Binding) []byte {
	for _, b := range bindings {
		if dst = append(dst, " xmlns"...); b.Prefix != "" {
			dst = append(dst, ':')
		}
		dst = appendAttribute(dst, b.Prefix, []byte(b.URI))
	}
	return dst
}

func appendEndTag(dst []byte, n node) []byte {
	return append(append(append(dst, "</"...), n.name().Raw...), '>')
}

func appendAttribute(dst []byte, name string, value []byte) []byte {
	return append(appendEscaped(append(append(dst, name...), `="`...), value, escapedInAttributes), '"')
}

var (
	escapes                            = [...]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '\r': "&#13;", '"': "&quot;", '\n': "&#10;", '\t': "&#9;"}
	escapedInText, escapedInAttributes = simd.NewSet("&<>\r"), simd.NewSet("&<>\r\"\n\t")
)

// appendEscaped escapes no more than it must, which encoding/xml cannot be told to do.
func appendEscaped(dst, text []byte, escaped *simd.Set) []byte {
	for {
		var done int
		if dst, done = escaped.AppendUntil(dst, text); done == len(text) {
			return dst
		}
		dst, text = append(dst, escapes[text[done]]...), text[done+1:]
	}
}
