package load

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// typeOf gives the type that a node defines. A complex one is filled in later, or by fill.
func (l *loader) typeOf(n *node) model.Type {
	if t := l.types[n]; t != nil {
		return t
	}
	if n.kind == "complexType" {
		l.types[n] = l.complexType(n)
	} else {
		l.types[n] = l.simpleType(n)
	}
	return l.types[n]
}

// namedType gives the type that a QName at a node refers to.
func (l *loader) namedType(n *node, text string) model.Type {
	if t := l.schema.Types[l.qualify(n, text)]; t != nil && t.Def().Builtin {
		return t
	}
	if found := l.find(n, "type", text); found != nil {
		return l.typeOf(found)
	}
	return l.schema.AnySimpleType
}

// givenType gives the type that a node names in an attribute or holds as a child, or nil if it does neither.
func (l *loader) givenType(n *node, attribute string) model.Type {
	child := n.child("simpleType", "complexType")
	switch {
	case child != nil && n.has(attribute):
		l.fail(n, "%s has both the attribute %s and a <%s>", n, attribute, child.kind)
	case child != nil:
		return l.typeOf(child)
	case n.has(attribute):
		return l.namedType(n, n.get(attribute))
	}
	return nil
}

// asSimple gives a type that a node needs to be simple.
func (l *loader) asSimple(n *node, t model.Type) *model.SimpleType {
	switch t := t.(type) {
	case *model.SimpleType:
		return t
	case nil:
		l.fail(n, "%s names no type and holds no <simpleType>", n)
	default:
		l.fail(n, "%s needs a simple type, and %s is complex", n, typeName(t))
	}
	return l.schema.AnySimpleType
}

func typeName(t model.Type) string {
	if t.Def().Name.Local == "" {
		return "the type at " + t.Def().Pos.String()
	}
	return `"` + t.Def().Name.Local + `"`
}

func definition(n *node) model.Definition {
	d := model.Definition{Derived: model.ByRestriction, Doc: n.doc, Pos: n.pos()}
	if n.isGlobal() {
		d.Name = n.globalName()
	}
	return d
}

func (l *loader) simpleType(n *node) *model.SimpleType {
	if !l.enter(n) {
		return l.schema.AnySimpleType
	}
	defer l.leave(n)
	t := &model.SimpleType{Definition: definition(n)}
	t.Base = l.schema.AnySimpleType
	t.Final = l.derivations(n, "final", model.ByExtension|model.ByRestriction|model.ByList|model.ByUnion)
	switch step := n.children[0]; step.kind {
	case "restriction":
		base := l.asSimple(step, l.givenType(step, "base"))
		if base == l.schema.AnySimpleType && n.file.space != model.XSD {
			l.fail(step, "anySimpleType cannot be restricted; use string")
		}
		l.restrict(t, base, step)
	case "list":
		t.Variety = model.List
		t.WhiteSpace = model.Collapse
		t.Item = l.asSimple(step, l.givenType(step, "itemType"))
		l.derive(step, t, t.Item, model.ByList)
		if l.err == nil && holdsList(t.Item) {
			l.fail(step, "the items of a list cannot be lists")
		}
	case "union":
		l.unite(t, step)
	}
	l.schema.AllSimpleTypes = append(l.schema.AllSimpleTypes, t)
	return t
}

func holdsList(t *model.SimpleType) bool {
	return t.Variety == model.List || slices.ContainsFunc(t.Members, holdsList)
}

// derive checks that a type may be made from another in some way, and within the limits.
func (l *loader) derive(step *node, t, from model.Type, way model.Derivation) {
	if from.Def().Final&way != 0 {
		l.fail(step, "%s is final for %s", typeName(from), step.kind)
	}
	s := l.typeSizes[t]
	s.include(l.typeSizes[from])
	l.typeSizes[t] = s
	l.checkSize(step, s)
	l.expand(step.pos(), l.typeSizes[from].parts)
}

func (l *loader) unite(t *model.SimpleType, union *node) {
	t.Variety = model.Union
	for name := range strings.FieldsSeq(union.get("memberTypes")) {
		t.Members = append(t.Members, l.asSimple(union, l.namedType(union, name)))
	}
	for _, child := range union.children {
		t.Members = append(t.Members, l.asSimple(union, l.typeOf(child)))
	}
	if len(t.Members) == 0 {
		l.fail(union, "the union has no member types")
	}
	for _, member := range t.Members {
		l.derive(union, t, member, model.ByUnion)
	}
}

// restrict makes t a restriction of base by the facets in a node.
func (l *loader) restrict(t, base *model.SimpleType, restriction *node) {
	l.derive(restriction, t, base, model.ByRestriction)
	t.Base = base
	t.Variety = base.Variety
	t.Primitive = base.Primitive
	t.Item = base.Item
	t.Members = base.Members
	t.WhiteSpace = base.WhiteSpace
	for _, n := range restriction.children {
		value, isFacet := n.raw("value")
		if !isFacet {
			continue
		}
		kind := model.FacetKind(n.kind)
		t.Facets = append(t.Facets, model.Facet{
			Kind: kind, Value: value, Fixed: n.isTrue("fixed"), Bindings: n.bindings, Pos: n.pos(),
		})
		if kind == model.WhiteSpaceFacet {
			t.WhiteSpace = l.whiteSpace(n, base)
		}
	}
}

func (l *loader) whiteSpace(facet *node, base *model.SimpleType) model.WhiteSpace {
	names := []string{model.Preserve: "preserve", model.Replace: "replace", model.Collapse: "collapse"}
	value := facet.get("value")
	i := slices.Index(names, value)
	if i < 0 {
		l.fail(facet, "whiteSpace %q is not one of %s", value, strings.Join(names, ", "))
		return base.WhiteSpace
	}
	// libxml2 lets a schema ask for less than its base does. The base's still applies.
	return max(model.WhiteSpace(i), base.WhiteSpace)
}
