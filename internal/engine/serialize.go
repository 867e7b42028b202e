package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xmlscan"
)

// serializer writes nodes back as XML.
type serializer struct {
	children *fold // for frames
}

func (c *compiler) serializer(of *expr) serializer {
	elements := of.places.with(of.places.below(anyElement(), true)...)
	s := serializer{c.fold([]branch{{stepBelow(elements, anyChild(), false)}}, allNodes(), allChildren)}
	c.plant(s.children, elements)
	of.places.below(anyAttribute(), true).want(xmlscan.WantSelf)
	c.notes.addValues(of.places.with(of.places.below(anyAttribute(), true)...))
	return s
}

func serialize(c *compiler, e *expr) textFunc {
	all, s, slot := c.nodes(e.args[0]), c.serializer(e.args[0]), claim(&c.slots.buffers)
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
		return appendEscaped(dst, m.raw(n), false)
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
	if f := n.t.frame; n.isFrame() {
		children, _ := m.read(&f.captures[f.slot(s.children)], &tally{})
		for _, child := range children.nodes {
			dst = s.appendNode(m, dst, child, child.name().Bindings)
		}
		return dst
	}
	for i := n.i + 1; i < n.data().End; i = n.t.Nodes[i].End {
		if child := (node{n.t, i}); child.data().Kind() != xmlscan.Attribute {
			dst = s.appendNode(m, dst, child, child.name().Bindings)
		}
	}
	return dst
}

func appendStartTag(dst []byte, n node, bindings []xmlscan.Binding) []byte {
	dst = appendBindings(append(append(dst, '<'), n.name().Raw...), bindings)
	for i := n.i + 1; i < n.data().End && n.t.Nodes[i].Kind() == xmlscan.Attribute; i++ {
		dst = appendAttribute(append(dst, ' '), node{n.t, i}.name().Raw, n.t.Value(&n.t.Nodes[i]))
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
	return append(appendEscaped(append(append(dst, name...), `="`...), value, true), '"')
}

// escapes lists the references by the numbers in escapeOf. Those after lastInText are needed only in attributes.
var (
	escapes  = [...]string{1: "&amp;", "&lt;", "&gt;", "&#13;", "&quot;", "&#10;", "&#9;"}
	escapeOf = [256]uint8{'&': 1, '<': 2, '>': 3, '\r': lastInText, '"': 5, '\n': 6, '\t': 7}
)

const lastInText = 4

// appendEscaped escapes no more than it must, which encoding/xml cannot be told to do.
func appendEscaped(dst, text []byte, inAttribute bool) []byte {
	done := 0
	for i := skipUnescaped(text, 0); i < len(text); i = skipUnescaped(text, i+1) {
		if escape := escapeOf[text[i]]; inAttribute || escape <= lastInText {
			dst, done = append(append(dst, text[done:i]...), escapes[escape]...), i+1
		}
	}
	return append(dst, text[done:]...)
}

func skipUnescaped(text []byte, at int) int {
	rest := text[at:]
	for ; len(rest) >= 8; rest = rest[8:] {
		b := (*[8]byte)(rest)
		if escapeOf[b[0]]|escapeOf[b[1]]|escapeOf[b[2]]|escapeOf[b[3]]|escapeOf[b[4]]|escapeOf[b[5]]|escapeOf[b[6]]|escapeOf[b[7]] != 0 {
			break
		}
	}
	at = len(text) - len(rest)
	for uint(at) < uint(len(text)) && escapeOf[text[at]] == 0 {
		at++
	}
	return at
}
