package ir

import (
	"fmt"
	"maps"
	"slices"

	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// NodeTest is an XPath node test as one masked comparison.
type NodeTest struct {
	Mask, Want xmlscan.Symbol
	invert     bool
	Label      string // as in a path, without a prefix
}

func (t *NodeTest) Matches(s xmlscan.Symbol) bool { return (s&t.Mask == t.Want) != t.invert }

// Admits reports whether some node of this kind may match.
func (t *NodeTest) Admits(kind xmlscan.Symbol) bool {
	return (kind&t.Mask == t.Want&xmlscan.KindMask) != t.invert
}

func (t *NodeTest) IsNamed() bool { return t.Mask&xmlscan.LocalMask != 0 }

func kindTest(kind xmlscan.Symbol, label string) NodeTest {
	return NodeTest{Mask: xmlscan.KindMask, Want: kind, Label: label}
}

func AnyElement() NodeTest   { return kindTest(xmlscan.Element, "*") }
func AnyAttribute() NodeTest { return kindTest(xmlscan.Attribute, "@*") }
func AnyNode() NodeTest      { return NodeTest{Label: "node()"} }

func AnyChild() NodeTest {
	test := kindTest(xmlscan.Attribute, "node()")
	test.invert = true
	return test
}

// Symbols numbers the names that a map mentions. All other names share number 0.
type Symbols struct {
	locals, uris map[string]xmlscan.Symbol
	prefixes     map[string]string
}

func newSymbols(namespaces map[string]string) *Symbols {
	prefixes := map[string]string{"xml": xmlscan.XMLNamespace, "xsi": xmlscan.XSINamespace}
	maps.Copy(prefixes, namespaces)
	return &Symbols{locals: map[string]xmlscan.Symbol{}, uris: map[string]xmlscan.Symbol{}, prefixes: prefixes}
}

func (s *Symbols) Of(local, uri string) xmlscan.Symbol {
	return s.locals[local] | s.uris[uri]<<xmlscan.URIShift
}

// Namespace returns what the map binds a prefix to.
func (s *Symbols) Namespace(prefix string) (uri string, ok bool) {
	uri, ok = s.prefixes[prefix]
	return uri, ok
}

// URIs returns the namespaces that the map's tests name, sorted.
func (s *Symbols) URIs() []string { return slices.Sorted(maps.Keys(s.uris)) }

func intern(numbers map[string]xmlscan.Symbol, name string, most xmlscan.Symbol, what string) (xmlscan.Symbol, error) {
	if _, known := numbers[name]; !known {
		if len(numbers) == int(most) {
			return 0, fmt.Errorf("a map may mention at most %d different %s", most, what)
		}
		numbers[name] = xmlscan.Symbol(len(numbers) + 1)
	}
	return numbers[name], nil
}

// test compiles the node test of a step.
func (s *Symbols) test(axis xpath.Axis, t xpath.NodeTest) (NodeTest, error) {
	switch {
	case t.Kind == xpath.NameTest && axis == xpath.Attribute:
		return s.nameTest(AnyAttribute(), t)
	case t.Kind == xpath.NameTest:
		return s.nameTest(AnyElement(), t)
	case t.Kind == xpath.AnyNode && axis == xpath.Attribute:
		return AnyAttribute(), nil
	case axis == xpath.Attribute:
		return kindTest(xmlscan.KindMask, "@"), nil // no node has this kind
	case t.Kind == xpath.TextNode:
		return kindTest(xmlscan.Text, "text()"), nil
	case t.Kind == xpath.CommentNode:
		return kindTest(xmlscan.Comment, "comment()"), nil
	case t.Kind == xpath.InstructionNode && t.Local == "":
		return kindTest(xmlscan.Instruction, "processing-instruction()"), nil
	case t.Kind == xpath.InstructionNode:
		return s.withLocal(kindTest(xmlscan.Instruction, "processing-instruction()"), t.Local)
	case slices.Contains([]xpath.Axis{xpath.Self, xpath.Parent, xpath.Ancestor, xpath.AncestorOrSelf}, axis):
		return AnyNode(), nil
	}
	return AnyChild(), nil
}

func (s *Symbols) nameTest(test NodeTest, t xpath.NodeTest) (NodeTest, error) {
	isAttribute := test.Want == xmlscan.Attribute
	uri, pinned := s.prefixes[t.Prefix]
	switch {
	case t.Prefix == "*" || t.Prefix == "" && t.Local == "*":
		pinned = false
	case t.Prefix == "" && isAttribute:
		uri, pinned = "", true
	case t.Prefix != "" && !pinned:
		return test, &spec.Error{UndeclaredPrefix: t.Prefix, Message: fmt.Sprintf(
			"the prefix %q is not declared under [namespaces]%s",
			t.Prefix, suggest.Hint(t.Prefix, slices.Sorted(maps.Keys(s.prefixes))))}
	}
	if pinned {
		number, err := intern(s.uris, uri, xmlscan.URIMask>>xmlscan.URIShift, "namespaces")
		if err != nil {
			return test, err
		}
		test.Mask, test.Want = test.Mask|xmlscan.URIMask, test.Want|number<<xmlscan.URIShift
	}
	if t.Local == "*" {
		return test, nil
	}
	test.Label = t.Local
	if isAttribute {
		test.Label = "@" + t.Local
	}
	return s.withLocal(test, t.Local)
}

func (s *Symbols) withLocal(test NodeTest, local string) (NodeTest, error) {
	number, err := intern(s.locals, local, xmlscan.LocalMask, "names")
	test.Mask, test.Want = test.Mask|xmlscan.LocalMask, test.Want|number
	return test, err
}

// FitsLabel reports whether a node spelt as name, @name or text() may match, whatever its namespace.
func (t *NodeTest) FitsLabel(label string) bool {
	kind := xmlscan.Element
	if label == "text()" {
		kind = xmlscan.Text
	} else if strings.HasPrefix(label, "@") {
		kind = xmlscan.Attribute
	}
	return t.Admits(kind) && (!t.IsNamed() || t.Label == label)
}

// IsNamed reports whether the step takes the children or attributes of one name.
func (s *DownStep) IsNamed() bool {
	return !s.AnyDepth && s.Test.IsNamed() && !s.Test.Admits(xmlscan.Instruction)
}
