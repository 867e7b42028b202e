package load

import (
	"slices"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// rule is what one element of XSD may have, apart from an id and annotations.
type rule struct {
	attrs    []string
	required []string
	slots    []slot // in order
}

// slot is a place for children of some kinds.
type slot struct {
	kinds               []string
	isOptional, repeats bool
}

// newRule reads lists such as "name! type", where ! is required, and "a|b? c* d+ e".
func newRule(attrs, children string) *rule {
	r := &rule{attrs: []string{"id"}}
	for word := range strings.FieldsSeq(attrs) {
		name, isRequired := strings.CutSuffix(word, "!")
		r.attrs = append(r.attrs, name)
		if isRequired {
			r.required = append(r.required, name)
		}
	}
	for word := range strings.FieldsSeq(children) {
		r.slots = append(r.slots, slot{
			kinds:      strings.Split(strings.TrimRight(word, "?*+"), "|"),
			isOptional: strings.ContainsAny(word, "?*"),
			repeats:    strings.ContainsAny(word, "*+"),
		})
	}
	return r
}

const facetKinds = "length|minLength|maxLength|pattern|enumeration|whiteSpace|" +
	"maxInclusive|maxExclusive|minInclusive|minExclusive|totalDigits|fractionDigits"

// ruleKey is a kind of element in a context: "global", "ref", its parent's kind, or "" for any other.
type ruleKey struct{ context, kind string }

var rules = sync.OnceValue(func() map[ruleKey]*rule {
	const (
		occurs       = " minOccurs maxOccurs"
		attributes   = " attribute|attributeGroup* anyAttribute?"
		content      = "group|all|choice|sequence?" + attributes
		particles    = "element|group|choice|sequence|any*"
		inElement    = "simpleType|complexType? unique|key|keyref*"
		inComplex    = "simpleContent|complexContent|" + content
		inSimple     = "restriction|list|union"
		facets       = "simpleType? " + facetKinds + "*"
		redefinables = "simpleType|complexType|group|attributeGroup"
		topLevel     = "include|import|redefine* " + redefinables + "|element|attribute|notation*"
	)
	all := map[ruleKey]*rule{
		{"", "schema"}: newRule(
			"targetNamespace version elementFormDefault attributeFormDefault blockDefault finalDefault", topLevel),
		{"", "include"}:  newRule("schemaLocation!", ""),
		{"", "import"}:   newRule("namespace schemaLocation", ""),
		{"", "redefine"}: newRule("schemaLocation!", redefinables+"*"),
		{"", "notation"}: newRule("name! public system", ""),

		{"global", "element"}: newRule(
			"name! type default fixed nillable abstract block final substitutionGroup", inElement),
		{"ref", "element"}:           newRule("ref"+occurs, ""),
		{"", "element"}:              newRule("name! type default fixed nillable block form"+occurs, inElement),
		{"global", "attribute"}:      newRule("name! type default fixed", "simpleType?"),
		{"ref", "attribute"}:         newRule("ref use default fixed", ""),
		{"", "attribute"}:            newRule("name! type use default fixed form", "simpleType?"),
		{"global", "attributeGroup"}: newRule("name!", attributes),
		{"", "attributeGroup"}:       newRule("ref!", ""),
		{"", "anyAttribute"}:         newRule("namespace processContents", ""),

		{"global", "group"}: newRule("name!", "all|choice|sequence"),
		{"", "group"}:       newRule("ref!"+occurs, ""),
		{"", "all"}:         newRule(occurs, "element*"),
		{"", "choice"}:      newRule(occurs, particles),
		{"", "sequence"}:    newRule(occurs, particles),
		{"", "any"}:         newRule("namespace processContents"+occurs, ""),

		{"global", "complexType"}:         newRule("name! mixed abstract block final", inComplex),
		{"", "complexType"}:               newRule("mixed", inComplex),
		{"", "simpleContent"}:             newRule("", "restriction|extension"),
		{"", "complexContent"}:            newRule("mixed", "restriction|extension"),
		{"simpleContent", "restriction"}:  newRule("base!", facets+attributes),
		{"simpleContent", "extension"}:    newRule("base!", attributes),
		{"complexContent", "restriction"}: newRule("base!", content),
		{"complexContent", "extension"}:   newRule("base!", content),

		{"global", "simpleType"}: newRule("name! final", inSimple),
		{"", "simpleType"}:       newRule("", inSimple),
		{"", "restriction"}:      newRule("base", facets),
		{"", "list"}:             newRule("itemType", "simpleType?"),
		{"", "union"}:            newRule("memberTypes", "simpleType*"),

		{"", "unique"}:   newRule("name!", "selector field+"),
		{"", "key"}:      newRule("name!", "selector field+"),
		{"", "keyref"}:   newRule("name! refer!", "selector field+"),
		{"", "selector"}: newRule("xpath!", ""),
		{"", "field"}:    newRule("xpath!", ""),
	}
	for kind := range strings.SplitSeq(facetKinds, "|") {
		all[ruleKey{"", kind}] = newRule("value! fixed", "")
	}
	return all
})

func ruleOf(n *node) *rule {
	var context string
	switch {
	case n.isGlobal():
		context = "global"
	case n.has("ref"):
		context = "ref"
	case n.parent != nil:
		context = n.parent.kind
	}
	if r := rules()[ruleKey{context, n.kind}]; r != nil {
		return r
	}
	return rules()[ruleKey{"", n.kind}]
}

// isVersion11 reports whether an element or attribute is one that XSD 1.1 adds.
func isVersion11(name string) bool {
	switch name {
	case "assert", "assertion", "alternative", "openContent", "defaultOpenContent", "override", "explicitTimezone",
		"defaultAttributes", "defaultAttributesApply", "xpathDefaultNamespace", "inheritable", "notNamespace",
		"notQName", "targetNamespace":
		return true
	}
	return false
}

const needs11 = "needs XSD 1.1, and only 1.0 is read"

// checkGrammar checks a tree, so that the later steps can rely on its shape.
func (l *loader) checkGrammar(n *node) {
	r := ruleOf(n)
	for _, a := range n.attrs {
		switch {
		case slices.Contains(r.attrs, a.name):
			l.checkAttribute(n, a.name)
		case isVersion11(a.name):
			l.fail(n, "the attribute %s on <%s> %s", a.name, n.kind, needs11)
		case n.kind == "element" && n.isGlobal() && strings.HasSuffix(a.name, "Occurs"):
			l.fail(n, "a global element cannot have %s; put it on the references to %s", a.name, n)
		default:
			l.fail(n, "%s cannot have the attribute %s here%s", n, a.name, suggest.Hint(a.name, r.attrs))
		}
	}
	for _, name := range r.required {
		if !n.has(name) {
			l.fail(n, "%s lacks the attribute %s", n, name)
		}
	}
	l.checkChildren(n, r.slots)
	for _, child := range n.children {
		if l.err == nil {
			l.checkGrammar(child)
		}
	}
}

func (l *loader) checkChildren(n *node, slots []slot) {
	rest := n.children
	var lacking, allowed []string
	for _, s := range slots {
		count := 0
		for len(rest) > 0 && slices.Contains(s.kinds, rest[0].kind) && (s.repeats || count == 0) {
			rest = rest[1:]
			count++
		}
		if count == 0 && !s.isOptional && lacking == nil {
			lacking = s.kinds
		}
	}
	if len(rest) == 0 {
		if lacking != nil {
			l.fail(n, "%s lacks a <%s>", n, strings.Join(lacking, "> or <"))
		}
		return
	}
	for _, s := range slots {
		allowed = append(allowed, s.kinds...)
	}
	switch extra := rest[0]; {
	case isVersion11(extra.kind):
		l.fail(extra, "<%s> %s", extra.kind, needs11)
	case n.kind == "all" && (extra.kind == "any" || extra.kind == "group"):
		l.fail(extra, "<%s> in <all> %s", extra.kind, needs11)
	case slices.Contains(allowed, extra.kind):
		l.fail(extra, "<%s> is out of order in %s, or one too many", extra.kind, n)
	default:
		l.fail(extra, "%s cannot hold <%s> here%s", n, extra.kind, suggest.Hint(extra.kind, allowed))
	}
}

// checkAttribute checks the values whose form does not depend on other components.
func (l *loader) checkAttribute(n *node, name string) {
	value := n.get(name)
	var choices []string
	switch name {
	case "name":
		if !isNCName(value) {
			l.fail(n, "name=%q is not an XML name without a colon", value)
		}
	case "nillable", "abstract", "mixed":
		choices = []string{"true", "false", "1", "0"}
	case "form", "elementFormDefault", "attributeFormDefault":
		choices = []string{"qualified", "unqualified"}
	case "use":
		choices = []string{"optional", "required", "prohibited"}
	case "processContents":
		choices = []string{"strict", "lax", "skip"}
	}
	if choices != nil && !slices.Contains(choices, value) {
		l.fail(n, "%s=%q is not one of %s", name, value, strings.Join(choices, ", "))
	}
}

func isNCName(text string) bool {
	return text != "" && xmlchar.NameLength([]byte(text)) == len(text) && !strings.Contains(text, ":")
}
