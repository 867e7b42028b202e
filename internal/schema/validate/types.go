package validate

import (
	"github.com/xmlrows/xmlrows/internal/expr/counting"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/simple"
)

// These stand in for the declaration of an element that has none.
var (
	skipped    = &model.Element{} // nothing in it is checked
	undeclared = &model.Element{} // what is declared in it is checked
	unknown    = &model.Element{} // likewise, but it is a fault unless it has xsi:type
)

func isDeclared(e *model.Element) bool { return e != skipped && e != undeclared && e != unknown }

// contentKind says how an element's children are matched.
type contentKind uint8

const (
	noChildren contentKind = iota
	byMachine
	inAnyOrder
	anyRoot // the document's
)

// elementType is a type as an element has it.
type elementType struct {
	def     model.Type
	complex *model.ComplexType // nil for a simple type
	value   *simple.Type       // nil unless its content is simple
	isMixed bool

	content contentKind
	machine *counting.Machine[model.Term]
	all     []*model.Particle
	terms   []model.Term // its elements and wildcards

	attributes []*attribute
	required   int
	// hasDefaultReferences is set if an absent attribute may yet be an IDREF or an ENTITY.
	hasDefaultReferences bool
}

// attribute is an attribute as one type has it.
type attribute struct {
	name       model.Name
	typ        *simple.Type
	value      *model.Value
	fixedKey   string
	isFixed    bool
	isRequired bool
}

func (c *checker) typeOf(def model.Type) *elementType {
	if t := c.types[def]; t != nil {
		return t
	}
	t := &elementType{def: def}
	c.types[def] = t
	if value := model.ValueType(def); value != nil {
		t.value = c.values.Of(value)
	}
	if t.complex, _ = def.(*model.ComplexType); t.complex == nil {
		return t
	}
	for _, use := range t.complex.Attributes {
		a := c.newAttribute(use.Attribute, use.Value)
		if a.isRequired = use.Required; a.isRequired {
			t.required++
		}
		t.attributes = append(t.attributes, a)
		t.hasDefaultReferences = t.hasDefaultReferences || a.value != nil && a.typ.HasReferences()
	}
	t.isMixed = t.complex.Content == model.Mixed
	if p := t.complex.Particle; p != nil {
		t.content, t.machine = byMachine, counting.New(t.expression(p, map[*model.Particle]*contentExpr{}))
		if group := p.Term.(*model.Group); group.Compositor == model.All {
			t.content, t.all = inAnyOrder, group.Particles
		}
	}
	return t
}

type contentExpr = counting.Expr[model.Term]

// expression translates a particle, once for all the references to its group.
func (t *elementType) expression(p *model.Particle, done map[*model.Particle]*contentExpr) *contentExpr {
	if done[p] != nil {
		return done[p]
	}
	group, isGroup := p.Term.(*model.Group)
	if !isGroup {
		t.terms = append(t.terms, p.Term)
		done[p] = counting.NewLeaf(p.Term, p.Min, p.Max)
		return done[p]
	}
	items := make([]*contentExpr, len(group.Particles))
	for i, inner := range group.Particles {
		items[i] = t.expression(inner, done)
	}
	kind := counting.Sequence
	if group.Compositor == model.Choice {
		kind = counting.Choice
	}
	done[p] = counting.NewGroup(kind, items, p.Min, p.Max)
	return done[p]
}

func (c *checker) newAttribute(decl *model.Attribute, value *model.Value) *attribute {
	a := &attribute{name: decl.Name, typ: c.values.Of(decl.Type), value: value}
	if a.isFixed = value != nil && value.Fixed; a.isFixed {
		a.fixedKey, _ = a.typ.KeyOf(value.Text, value.Bindings) // if it is no value of the type, none equals it
	}
	return a
}

// declarationIn returns the declaration that a term gives an element, or nil if it does not take the name.
func (c *checker) declarationIn(term model.Term, name model.Name) *model.Element {
	switch term := term.(type) {
	case *model.Element:
		if term.Name == name {
			return term
		}
		return c.substitute(term, name)
	case *model.Wildcard:
		if term.Allows(name.Space) {
			return c.global(name, term.Process)
		}
	}
	return nil
}

func (c *checker) substitute(head *model.Element, name model.Name) *model.Element {
	if len(head.Substitutes) == 0 {
		return nil
	}
	if c.substitutes[head] == nil {
		c.substitutes[head] = map[model.Name]*model.Element{}
		for _, e := range head.Substitutes {
			c.substitutes[head][e.Name] = e
		}
	}
	return c.substitutes[head][name]
}

func (c *checker) global(name model.Name, process model.Process) *model.Element {
	switch decl := c.schema.Elements[name]; {
	case process == model.Skip:
		return skipped
	case decl != nil:
		return decl
	case process == model.Lax:
		return undeclared
	}
	return unknown
}

// likelyDeclaration goes by the name alone. A type gives each name one type, but for its wildcards.
func (c *checker) likelyDeclaration(t *elementType, name model.Name) *model.Element {
	if t.content == anyRoot {
		return c.global(name, model.Strict)
	}
	likely := skipped
	for _, term := range t.terms {
		decl := c.declarationIn(term, name)
		if _, isElement := term.(*model.Element); decl != nil && isElement {
			return decl
		} else if decl != nil {
			likely = decl
		}
	}
	return likely
}
