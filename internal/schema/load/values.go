package load

import (
	"errors"

	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/simple"
)

// checkValues checks every facet, default and fixed value against its type.
func (l *loader) checkValues() {
	var types simple.Set
	for _, t := range l.schema.AllSimpleTypes {
		if len(t.Facets) == 0 {
			continue
		}
		if fault, ok := errors.AsType[*model.Error](types.Verify(t)); ok {
			l.err = fault
			return
		}
	}
	checked := map[*model.Value]bool{}
	check := func(name model.Name, v *model.Value, def *model.SimpleType) {
		if v == nil || def == nil || checked[v] || l.err != nil {
			return
		}
		checked[v] = true
		t := types.Of(def)
		if _, err := t.KeyOf(v.Text, v.Bindings); err != nil {
			l.failAt(v.Pos, "the default or fixed value of %q does not fit its type: %v", name.Local, err)
		} else if t.IsID() {
			l.failAt(v.Pos, "%q is an ID, so it cannot have a default or fixed value", name.Local)
		}
	}
	for _, e := range l.schema.AllElements {
		l.checkAllowsText(e)
		check(e.Name, e.Value, model.ValueType(e.Type))
	}
	for _, a := range l.schema.AllAttributes {
		check(a.Name, a.Value, a.Type)
	}
	for _, t := range l.schema.AllComplexTypes {
		for _, use := range t.Attributes {
			check(use.Attribute.Name, use.Value, use.Attribute.Type)
		}
	}
}

// checkAllowsText checks that an element with a default or fixed value may hold text alone.
func (l *loader) checkAllowsText(e *model.Element) {
	t, isComplex := e.Type.(*model.ComplexType)
	if e.Value == nil || !isComplex || t.Simple != nil || l.err != nil {
		return
	}
	if t.Content != model.Mixed || !t.Particle.Emptiable() {
		l.failAt(e.Pos, "%q has a default or fixed value, but its type does not allow text alone", e.Name.Local)
		return
	}
	l.expand(e.Pos, l.sizeOf(t.Particle).parts)
}
