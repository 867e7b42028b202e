package validate

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/simple"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// attributeOf returns what a type says of an attribute's name. One that is allowed may have no declaration.
func (c *checker) attributeOf(t *elementType, name model.Name) (_ *attribute, isAllowed bool) {
	if i := slices.IndexFunc(t.attributes, func(a *attribute) bool { return a.name == name }); i >= 0 {
		return t.attributes[i], true
	}
	if name.Space == model.XSI {
		switch name.Local {
		case "type", "nil", "schemaLocation", "noNamespaceSchemaLocation":
			return &attribute{name: name, typ: c.values.Of(c.schema.AnySimpleType)}, true
		}
	}
	if !t.allowsAnyAttributeIn(name.Space) {
		return nil, false
	}
	process, decl := t.complex.AnyAttribute.Process, c.schema.Attributes[name]
	if decl == nil || process == model.Skip {
		return nil, process != model.Strict
	}
	return c.newAttribute(decl, decl.Value), true
}

func (t *elementType) allowsAnyAttributeIn(space string) bool {
	return t.complex != nil && t.complex.AnyAttribute != nil && t.complex.AnyAttribute.Allows(space)
}

// checkAttributes takes the attributes of an element, which end before its first child.
func (c *checker) checkAttributes(element, first int32, p *place) {
	required, ids := 0, 0
	for i := element + 1; i < first; i++ {
		n := &c.nodes[i]
		l := c.linkOf(p, n)
		a := l.attribute
		if a != nil && a.isRequired && !n.MayRepeat() {
			required++
		}
		if len(l.fields) == 0 && (a == nil && l.isAllowed || a != nil && !a.isFixed && a.typ.IsSure(int(n.To-n.From))) {
			continue
		}
		at := c.at(n, p.depth)
		at.found = c.nodes[element].Pos
		c.reader.Scope = at.name.Parent
		switch {
		case !l.isAllowed:
			c.log.fail(at, "%s", describeBadAttribute(p.typ, at.name))
		case a.isFixed:
			c.readValue(a.typ, c.tape.Value(n), a.value, a.fixedKey, l.fields, &at)
		default:
			c.readValue(a.typ, c.tape.Value(n), nil, "", l.fields, &at)
		}
		if a != nil && a.typ.IsID() {
			if ids++; ids == 2 {
				c.log.fail(at, "it is a second attribute of type ID; an element may have one")
			}
		}
	}
	if required < p.typ.required || p.typ.hasDefaultReferences || p.hasAttributeFields {
		c.checkAbsentAttributes(element, first, p)
	}
}

func (c *checker) checkAbsentAttributes(element, first int32, p *place) {
	for _, a := range p.typ.attributes {
		isIt := func(n xmlscan.Node) bool { return nameOf(c.tape.Names[n.Name]) == a.name }
		if !a.isRequired && a.value == nil || slices.ContainsFunc(c.nodes[element+1:first], isIt) {
			continue
		}
		at := c.at(&c.nodes[element], p.depth)
		if a.isRequired {
			c.log.fail(at, "an attribute is missing; expected %s", spellAttribute(a.name))
			continue
		}
		c.reader.Scope = a.value.Bindings
		c.readValue(a.typ, []byte(a.value.Text), nil, "", p.attributeFields(a.name), &at)
	}
}

// readInstanceAttributes applies an element's xsi:type and xsi:nil.
func (c *checker) readInstanceAttributes(element int32, p *place) (_ *place, isNil bool) {
	declared := p
	for i := element + 1; p.decl != skipped && i < c.nodes[element].End && c.nodes[i].Kind() == xmlscan.Attribute; i++ {
		n := &c.nodes[i]
		if n.Symbol&xmlscan.InXSI == 0 {
			continue
		}
		at := c.at(n, p.depth)
		at.found = c.nodes[element].Pos
		switch text := xmlchar.Trim(c.tape.Value(n)); at.name.Local {
		case "type":
			p = c.readType(declared, text, &at)
		case "nil":
			isNil = c.readNil(declared, text, &at)
		}
	}
	return p, isNil
}

func (c *checker) readType(p *place, text []byte, at *event) *place {
	if known := p.spellings[string(text)]; known.scope == at.name.Parent {
		return known.place
	}
	name, ok := simple.ResolveQName(text, at.name.Parent)
	def := c.schema.Types[name]
	blocked := p.decl.Block
	if p.typ.complex != nil {
		blocked |= p.typ.complex.Block
	}
	switch {
	case !ok:
		c.log.fail(*at, "%s is not a name with a declared prefix", simple.Quote(text))
	case def == nil:
		c.log.fail(*at, "the schema has no type %s", name)
	case !model.Derives(def, p.typ.def, 0):
		c.log.fail(*at, "the type %s is not derived from %s", name.Local, describeType(p.typ.def))
	case !model.Derives(def, p.typ.def, blocked):
		c.log.fail(*at, "the schema blocks the type %s from standing for %s", name.Local, describeType(p.typ.def))
	default:
		return p.remember(text, spelling{at.name.Parent, c.retyped(p, def)})
	}
	return p
}

// spelling is what a value of xsi:type gave for the elements of one Name, which fixes the prefixes.
type spelling struct {
	scope *xmlscan.Name
	place *place
}

// maxSpellings is more than the types that one element takes in any known format.
const maxSpellings = 256

func (p *place) remember(text []byte, s spelling) *place {
	if p.spellings == nil || len(p.spellings) > maxSpellings {
		p.spellings = map[string]spelling{}
	}
	p.spellings[string(text)] = s
	return s.place
}

func (c *checker) readNil(p *place, text []byte, at *event) bool {
	isTrue := string(text) == "true" || string(text) == "1"
	switch {
	case !xsd.Boolean.Valid(text):
		c.log.fail(*at, "%s is not a valid boolean, such as true, false, 1 or 0", simple.Quote(text))
	case !isDeclared(p.decl):
	case !p.decl.Nillable:
		c.log.fail(*at, "xsi:nil is not allowed, since <%s> is not nillable", at.name.Parent.Raw)
	case isTrue && p.isFixed():
		c.log.fail(*at, "xsi:nil cannot be true, since <%s> has a fixed value", at.name.Parent.Raw)
	}
	return isTrue && isDeclared(p.decl)
}
