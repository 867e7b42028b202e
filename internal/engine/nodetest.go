package engine

import (
	"fmt"
	"maps"
	"slices"

	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// nodeTest is an XPath node test as one masked comparison.
type nodeTest struct {
	mask, want xmlscan.Symbol
	invert     bool
	label      string // as in a path, without a prefix
}

func (t *nodeTest) matches(s xmlscan.Symbol) bool { return (s&t.mask == t.want) != t.invert }

// admits reports whether some node of this kind may match.
func (t *nodeTest) admits(kind xmlscan.Symbol) bool {
	return (kind&t.mask == t.want&xmlscan.KindMask) != t.invert
}

func (t *nodeTest) isNamed() bool { return t.mask&xmlscan.LocalMask != 0 }

func kindTest(kind xmlscan.Symbol, label string) nodeTest {
	return nodeTest{mask: xmlscan.KindMask, want: kind, label: label}
}

func anyElement() nodeTest   { return kindTest(xmlscan.Element, "*") }
func anyAttribute() nodeTest { return kindTest(xmlscan.Attribute, "@*") }
func anyNode() nodeTest      { return nodeTest{label: "node()"} }

func anyChild() nodeTest {
	test := kindTest(xmlscan.Attribute, "node()")
	test.invert = true
	return test
}

// symbols numbers the names that a map mentions. All other names share number 0.
type symbols struct {
	locals, uris map[string]xmlscan.Symbol
	prefixes     map[string]string
}

func newSymbols(namespaces map[string]string) *symbols {
	prefixes := map[string]string{"xml": xmlscan.XMLNamespace, "xsi": xmlscan.XSINamespace}
	maps.Copy(prefixes, namespaces)
	return &symbols{locals: map[string]xmlscan.Symbol{}, uris: map[string]xmlscan.Symbol{}, prefixes: prefixes}
}

func (s *symbols) of(local, uri string) xmlscan.Symbol {
	return s.locals[local] | s.uris[uri]<<xmlscan.URIShift
}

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
func (s *symbols) test(axis xpath.Axis, t xpath.NodeTest) (nodeTest, error) {
	switch {
	case t.Kind == xpath.NameTest && axis == xpath.Attribute:
		return s.nameTest(anyAttribute(), t)
	case t.Kind == xpath.NameTest:
		return s.nameTest(anyElement(), t)
	case t.Kind == xpath.AnyNode && axis == xpath.Attribute:
		return anyAttribute(), nil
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
		return anyNode(), nil
	}
	return anyChild(), nil
}

func (s *symbols) nameTest(test nodeTest, t xpath.NodeTest) (nodeTest, error) {
	isAttribute := test.want == xmlscan.Attribute
	uri, pinned := s.prefixes[t.Prefix]
	switch {
	case t.Prefix == "*" || t.Prefix == "" && t.Local == "*":
		pinned = false
	case t.Prefix == "" && isAttribute:
		uri, pinned = "", true
	case t.Prefix != "" && !pinned:
		return test, fmt.Errorf("the prefix %q is not declared under [namespaces]%s",
			t.Prefix, suggest.Hint(t.Prefix, slices.Sorted(maps.Keys(s.prefixes))))
	}
	if pinned {
		number, err := intern(s.uris, uri, xmlscan.URIMask>>xmlscan.URIShift, "namespaces")
		if err != nil {
			return test, err
		}
		test.mask, test.want = test.mask|xmlscan.URIMask, test.want|number<<xmlscan.URIShift
	}
	if t.Local == "*" {
		return test, nil
	}
	if test.label = t.Local; isAttribute {
		test.label = "@" + t.Local
	}
	return s.withLocal(test, t.Local)
}

func (s *symbols) withLocal(test nodeTest, local string) (nodeTest, error) {
	number, err := intern(s.locals, local, xmlscan.LocalMask, "names")
	test.mask, test.want = test.mask|xmlscan.LocalMask, test.want|number
	return test, err
}

func (t *nodeTest) fitsLabel(label string) bool {
	kind := xmlscan.Element
	if label == "text()" {
		kind = xmlscan.Text
	} else if strings.HasPrefix(label, "@") {
		kind = xmlscan.Attribute
	}
	return t.admits(kind) && (!t.isNamed() || t.label == label)
}

// isNamed reports whether the step takes the children or attributes of one name.
func (s *downStep) isNamed() bool {
	return !s.anyDepth && s.test.isNamed() && !s.test.admits(xmlscan.Instruction)
}
