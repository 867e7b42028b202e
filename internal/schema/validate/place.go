package validate

import (
	"github.com/xmlrows/xmlrows/internal/expr/counting"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/simple"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// place is all that follows from an element's declaration and type, and from the declarations of its ancestors.
type place struct {
	// leaf is the type of its text, if an element with no attributes or children needs no other check.
	leaf  *simple.Type
	decl  *model.Element
	typ   *elementType
	depth int32
	// isPlain is set unless its start may be a fault or an event, whatever its attributes.
	isPlain  bool
	fixedKey string
	selected
	retypings map[model.Type]*place
	spellings map[string]spelling
}

// link is a name at the children or attributes of a place.
type link struct {
	parent *place
	place  *place // the latest that it led to
	// quick has recent steps of the parent's content model that lead to place and need no counts.
	quick  [quickSteps]quickStep
	name   model.Name
	moves  *moves
	others map[*model.Element]*place

	attribute *attribute // nil if nothing declares it
	isAllowed bool
	fields    []selection
}

const quickSteps = 8

// quickStep holds its from position plus one, so that the zero value is no step.
type quickStep struct{ after, to counting.Position }

type linkKey struct {
	parent *place
	name   model.Name
	kind   xmlscan.Symbol
}

func (c *checker) linkOf(parent *place, n *xmlscan.Node) *link {
	if l := c.links[n.Name]; l != nil && l.parent == parent {
		return l
	}
	return c.findLink(parent, n)
}

func (c *checker) findLink(parent *place, n *xmlscan.Node) *link {
	key := linkKey{parent, nameOf(c.tape.Names[n.Name]), n.Kind()}
	l := c.byName[key]
	if l == nil {
		l = &link{parent: parent, name: key.name}
		if key.kind == xmlscan.Attribute {
			if l.attribute, l.isAllowed = c.attributeOf(parent.typ, l.name); l.attribute != nil {
				l.fields = parent.attributeFields(l.name) // only a value that has a type can be a field
			}
		} else {
			l.moves = c.movesOf(parent.typ, key.name)
		}
		c.byName[key] = l
		c.remembered++
	}
	c.links[n.Name] = l
	return l
}

func (c *checker) placeOf(l *link, decl *model.Element) *place {
	if l.place != nil && l.place.decl == decl {
		return l.place
	}
	if l.place != nil {
		if l.others == nil {
			l.others = map[*model.Element]*place{}
		}
		l.others[l.place.decl] = l.place
	}
	l.quick = [quickSteps]quickStep{}
	if l.place = l.others[decl]; l.place == nil {
		l.place = &place{decl: decl, depth: l.parent.depth + 1}
		if decl != skipped {
			l.place.selected = l.parent.child(l.name, decl, l.place.depth)
			if len(l.place.paths) > maxPaths+pathsPerIdentity*len(c.schema.AllIdentities) {
				l.place.selected = selected{isOverLimit: true}
			}
			c.remembered += len(l.place.paths) / 4
		}
		if isDeclared(decl) {
			c.setType(l.place, decl.Type)
		} else {
			c.setType(l.place, c.schema.AnyType)
		}
	}
	return l.place
}

// retyped returns the place of an element that has xsi:type.
func (c *checker) retyped(p *place, def model.Type) *place {
	if def == p.typ.def && p.decl != unknown {
		return p
	}
	if other := p.retypings[def]; other != nil {
		return other
	}
	other := &place{decl: p.decl, depth: p.depth, selected: p.selected}
	c.setType(other, def)
	if p.retypings == nil {
		p.retypings = map[model.Type]*place{}
	}
	p.retypings[def] = other
	return other
}

func (c *checker) setType(p *place, def model.Type) {
	c.remembered++
	if p.decl == skipped {
		p.typ = &elementType{def: def, isMixed: true}
		return
	}
	t := c.typeOf(def)
	p.typ = t
	isAbstract := p.decl.Abstract || t.complex != nil && t.complex.Abstract
	p.isPlain = p.decl != unknown && !isAbstract && !p.hasEvents() && !t.hasDefaultReferences && p.depth > 1
	if t.value == nil {
		return
	}
	if v := p.decl.Value; v != nil {
		p.fixedKey, _ = t.value.KeyOf(v.Text, v.Bindings) // if it is no value of the type, none equals it
	} else if p.isPlain && t.required == 0 && !t.value.HasReferences() {
		p.leaf = t.value
	}
}
