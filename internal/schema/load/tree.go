package load

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

const versioningNamespace = "http://www.w3.org/2007/XMLSchema-versioning"

// node is an element of a schema document. Its annotations are not among its children.
type node struct {
	kind     string // its local name
	attrs    []attr
	children []*node
	parent   *node
	bindings *model.Bindings
	doc      string
	file     *document
	line     int

	original *node // what a child of <redefine> replaces
	isOpen   bool  // its component is being built
}

type attr struct{ name, value string }

func (n *node) pos() model.Pos { return model.Pos{File: n.file.path, Line: n.line} }

// String names the node in a message.
func (n *node) String() string {
	if name := n.get("name"); name != "" {
		return n.kind + " " + strconv.Quote(name)
	}
	return "<" + n.kind + ">"
}

// raw gives an attribute's value with its outer white space.
func (n *node) raw(name string) (value string, ok bool) {
	for _, a := range n.attrs {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (n *node) get(name string) string {
	value, _ := n.raw(name)
	return strings.Trim(value, " \t\r\n")
}

func (n *node) has(name string) bool {
	_, ok := n.raw(name)
	return ok
}

func (n *node) isTrue(name string) bool {
	value := n.get(name)
	return value == "true" || value == "1"
}

// child gives the first child of one of the kinds, or nil.
func (n *node) child(kinds ...string) *node {
	for _, c := range n.children {
		for _, kind := range kinds {
			if c.kind == kind {
				return c
			}
		}
	}
	return nil
}

func (n *node) isGlobal() bool {
	return n.parent != nil && (n.parent.kind == "schema" || n.parent.kind == "redefine")
}

// part is the scanner's filter for one part of a schema document.
type part uint8

const (
	inSchema part = iota
	inAnnotation
	inDocumentation
)

func (p part) Child(local, uri string) xmlscan.Filter {
	switch {
	case p == inSchema && local == "annotation" && uri == model.XSD:
		return inAnnotation
	case p == inSchema:
		return inSchema
	case p == inAnnotation && local == "documentation":
		return inDocumentation
	case p == inDocumentation && (local == "Component" || local == "Definition"):
		return inDocumentation
	}
	return nil
}

func (p part) Attribute(_, uri string) bool {
	return p == inSchema && (uri == "" || uri == versioningNamespace)
}

func (part) Symbol(_, _ string) xmlscan.Symbol { return 0 }

func (p part) Wants() xmlscan.Wants {
	switch p {
	case inSchema:
		return xmlscan.WantSelf | xmlscan.WantText
	case inDocumentation:
		return xmlscan.WantSelf | xmlscan.WantValue
	}
	return xmlscan.WantSelf
}

// parse gives a document's root, or nil after a fault.
func (l *loader) parse(d *document, data []byte) *node {
	start := model.Pos{File: d.path, Line: 1}
	text, err := input.DecodeValue(data, "")
	if err != nil {
		l.failAt(start, "%v", err)
		return nil
	}
	if l.tags += bytes.Count(text, []byte("<")); l.tags > maxTags {
		l.failAt(start, "the schema has more than %d tags, which is the limit", maxTags)
		return nil
	}
	block, fault := l.scanner.ScanWhole(text)
	if fault != nil {
		l.failAt(model.Pos{File: d.path, Line: fault.Line}, "%s", fault.Fault.Reason)
		return nil
	}
	t := treeBuilder{loader: l, file: d, block: block, locator: block.Locator()}
	if len(block.Roots) > 1 {
		l.failAt(t.posOf(block.Roots[1].Pos), "a second document starts here; a schema file holds one")
		return nil
	}
	for i := range block.Nodes {
		if at := &block.Nodes[i]; at.Kind() == xmlscan.Element {
			if name := block.Names[at.Name]; name.Local != "schema" || name.URI != model.XSD {
				l.failAt(t.posOf(at.Pos), "this is not an XML Schema: its root is %s, not %s",
					model.Name{Space: name.URI, Local: name.Local}, model.Name{Space: model.XSD, Local: "schema"})
				return nil
			}
			return t.element(int32(i), nil)
		}
	}
	l.failAt(start, "this is not an XML Schema: it has no elements")
	return nil
}

// treeBuilder turns a tape into nodes.
type treeBuilder struct {
	*loader
	file    *document
	block   *xmlscan.Block
	locator xmlscan.Locator
}

func (t *treeBuilder) posOf(offset int32) model.Pos {
	return model.Pos{File: t.file.path, Line: t.locator.Locate(int(offset)).Line}
}

// element gives nil for an element that is meant for another version of XSD.
func (t *treeBuilder) element(index int32, parent *node) *node {
	nodes := t.block.Nodes
	name := t.block.Names[nodes[index].Name]
	n := &node{kind: name.Local, parent: parent, file: t.file, line: t.posOf(nodes[index].Pos).Line}
	t.bind(n, name.Bindings)
	switch {
	case name.URI != model.XSD:
		t.fail(n, "<%s> is not in XML Schema's namespace, so it belongs in an <appinfo>", name.Raw)
	case name.Depth > maxDepth:
		t.fail(n, "tags are nested more than %d deep, which is the limit", maxDepth)
	}
	for i := index + 1; i < nodes[index].End && t.err == nil; i = nodes[i].End {
		at := &nodes[i]
		switch at.Kind() {
		case xmlscan.Attribute:
			key, value := t.block.Names[at.Name], string(t.block.Value(at))
			if key.URI == "" {
				n.attrs = append(n.attrs, attr{key.Local, value})
			} else if parent != nil && excludesVersion1(key.Local, value) {
				// Editors put minVersion="1.1" on the root of schemas that do not need it.
				return nil
			}
		case xmlscan.Text:
			if len(xmlchar.Trim(t.block.Value(at))) > 0 {
				t.fail(n, "%s holds text, which belongs in a <documentation>", n)
			}
		case xmlscan.Element:
			if t.block.Names[at.Name].Filter == inAnnotation {
				n.doc = t.documentation(i)
			} else if child := t.element(i, n); child != nil {
				n.children = append(n.children, child)
			}
		}
	}
	return n
}

func (t *treeBuilder) bind(n *node, bindings []xmlscan.Binding) {
	if n.parent != nil {
		n.bindings = n.parent.bindings
	}
	for _, b := range bindings {
		n.bindings = &model.Bindings{Prefix: b.Prefix, Space: b.URI, Outer: n.bindings}
		if b.Prefix != "" && t.schema.Prefixes[b.URI] == "" {
			t.schema.Prefixes[b.URI] = b.Prefix
		}
	}
}

func excludesVersion1(attribute, value string) bool {
	version, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	return err == nil && (attribute == "minVersion" && version > 1 || attribute == "maxVersion" && version <= 1)
}

// documentation gives an annotation's texts, a line each. Where one is a record of UN/CEFACT's core
// components, as in UBL, only its Definition is prose.
func (t *treeBuilder) documentation(annotation int32) string {
	nodes := t.block.Nodes
	var texts [][]byte
	for i := annotation + 1; i < nodes[annotation].End; i = nodes[i].End {
		prose := &nodes[i]
		for j := i + 1; j < nodes[i].End; j++ {
			if t.block.Names[nodes[j].Name].Local == "Definition" {
				prose = &nodes[j]
			}
		}
		if text := xmlchar.Trim(t.block.Value(prose)); len(text) > 0 {
			texts = append(texts, text)
		}
	}
	return string(bytes.Join(texts, []byte("\n")))
}
