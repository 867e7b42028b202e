package load

import (
	"cmp"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// attributeSet is the attributes that a group or a type's definition lists, with its groups written out.
type attributeSet struct {
	uses       []*model.AttributeUse
	byName     map[model.Name]*model.AttributeUse
	prohibited map[model.Name]bool
	wildcard   *model.Wildcard
}

func (l *loader) attribute(n *node) *model.Attribute {
	if a := l.attributes[n]; a != nil {
		return a
	}
	a := &model.Attribute{
		Name: n.declaredName(), Type: l.schema.AnySimpleType, Value: l.value(n),
		Global: n.isGlobal(), Doc: n.doc, Pos: n.pos(),
	}
	if t := l.givenType(n, "type"); t != nil {
		a.Type = l.asSimple(n, t)
	}
	if a.Name.Local == "xmlns" {
		l.fail(n, "xmlns declares a namespace, so it cannot be an attribute")
	}
	l.attributes[n] = a
	l.schema.AllAttributes = append(l.schema.AllAttributes, a)
	return a
}

// value gives a node's default or fixed value, or nil.
func (l *loader) value(n *node) *model.Value {
	text, isFixed := n.raw("fixed")
	if byDefault, ok := n.raw("default"); ok {
		text = byDefault
		if isFixed {
			l.fail(n, "%s has both a default and a fixed value", n)
		}
	} else if !isFixed {
		return nil
	}
	return &model.Value{Text: text, Fixed: isFixed, Bindings: n.bindings, Pos: n.pos()}
}

// attributeUse gives nil after a fault.
func (l *loader) attributeUse(n *node) *model.AttributeUse {
	use := &model.AttributeUse{Required: n.get("use") == "required", Pos: n.pos()}
	if n.has("default") && n.has("use") && n.get("use") != "optional" {
		l.fail(n, "%s has a default, so it must be optional", n)
	}
	if !n.has("ref") {
		use.Attribute = l.attribute(n)
		use.Value = use.Attribute.Value
		return use
	}
	found := l.find(n, n.kind, n.get("ref"))
	if found == nil {
		return nil
	}
	use.Attribute = l.attribute(found)
	use.Doc = n.doc
	declared := use.Attribute.Value
	use.Value = cmp.Or(l.value(n), declared)
	if declared != nil && declared.Fixed && !use.Value.Fixed {
		l.fail(n, "%s is fixed at %s, so it cannot have a default", found, declared.Pos)
	}
	return use
}

func (l *loader) attributeGroup(n *node) *attributeSet {
	if l.attributeGroups[n] == nil {
		if !l.enter(n) {
			return &attributeSet{}
		}
		l.attributeGroups[n] = l.listedAttributes(n)
		l.leave(n)
	}
	return l.attributeGroups[n]
}

func (l *loader) listedAttributes(parent *node) *attributeSet {
	set := &attributeSet{byName: map[model.Name]*model.AttributeUse{}, prohibited: map[model.Name]bool{}}
	for _, n := range parent.children {
		switch n.kind {
		case "attribute":
			switch use := l.attributeUse(n); {
			case use == nil:
			case n.get("use") == "prohibited":
				set.prohibited[use.Attribute.Name] = true
			default:
				l.addUse(set, n, use)
			}
		case "attributeGroup":
			if found := l.find(n, n.kind, n.get("ref")); found != nil {
				group := l.attributeGroup(found)
				l.expand(n.pos(), len(group.uses))
				for _, use := range group.uses {
					l.addUse(set, n, use)
				}
				set.wildcard = l.combine(set.wildcard, group.wildcard, intersection)
			}
		case "anyAttribute":
			set.wildcard = l.combine(l.wildcard(n), set.wildcard, intersection)
		}
	}
	return set
}

func (l *loader) addUse(set *attributeSet, at *node, use *model.AttributeUse) {
	name := use.Attribute.Name
	switch first := set.byName[name]; {
	case first == nil:
		set.byName[name] = use
		set.uses = append(set.uses, use)
	case first != use:
		l.fail(at, "the attribute %q is already listed at %s", name.Local, first.Pos)
	}
}

// inheritAttributes gives a type its own attributes and those of its base, which is nil if it is simple.
func (l *loader) inheritAttributes(t, base *model.ComplexType, step *node) {
	own := l.listedAttributes(step)
	if base == nil {
		base = &model.ComplexType{}
	}
	l.expand(step.pos(), len(base.Attributes))
	isExtension := t.Derived == model.ByExtension
	for _, inherited := range base.Attributes {
		name := inherited.Attribute.Name
		use := own.byName[name]
		delete(own.byName, name)
		switch {
		case use == nil && own.prohibited[name] && !isExtension:
			if inherited.Required {
				l.fail(step, "the base requires the attribute %q, so it cannot be prohibited", name.Local)
			}
			continue
		case use == nil, use == inherited:
			use = inherited
		case isExtension:
			l.failAt(use.Pos, "the base already has the attribute %q, from %s", name.Local, inherited.Pos)
		case inherited.Required && !use.Required:
			l.failAt(use.Pos, "the base requires the attribute %q, so it cannot be optional", name.Local)
		case !model.Derives(use.Attribute.Type, inherited.Attribute.Type, 0):
			l.failAt(use.Pos, "the type of the attribute %q is not derived from %s, which it has in the base",
				name.Local, typeName(inherited.Attribute.Type))
		}
		t.Attributes = append(t.Attributes, use)
	}
	for _, use := range own.uses {
		name := use.Attribute.Name
		if own.byName[name] == nil {
			continue
		}
		if !isExtension && (base.AnyAttribute == nil || !base.AnyAttribute.Allows(name.Space)) {
			l.failAt(use.Pos, "a restriction cannot add the attribute %q, which its base lacks", name.Local)
		}
		t.Attributes = append(t.Attributes, use)
	}
	t.AnyAttribute = own.wildcard
	if isExtension {
		t.AnyAttribute = l.combine(own.wildcard, base.AnyAttribute, union)
	} else if own.wildcard != nil {
		if added := l.combine(own.wildcard, base.AnyAttribute, difference); added.Not || len(added.Spaces) > 0 {
			l.failAt(own.wildcard.Pos, "a restriction's <anyAttribute> cannot allow more than its base's does")
		}
	}
}
