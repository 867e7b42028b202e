package load

import "github.com/xmlrows/xmlrows/internal/schema/model"

// complexType gives a type that is yet to be filled in, since its content may refer back to it.
func (l *loader) complexType(n *node) *model.ComplexType {
	const ways = model.ByExtension | model.ByRestriction
	t := &model.ComplexType{Definition: definition(n), Abstract: n.isTrue("abstract")}
	t.Final = l.derivations(n, "final", ways)
	t.Block = l.derivations(n, "block", ways)
	l.schema.AllComplexTypes = append(l.schema.AllComplexTypes, t)
	l.unfilled[t] = n
	l.queue = append(l.queue, func() { l.fill(t) })
	return t
}

// fill gives a type its base, content and attributes, unless it has them.
func (l *loader) fill(t *model.ComplexType) {
	n := l.unfilled[t]
	if n == nil || !l.enter(n) {
		return
	}
	defer l.leave(n)
	defer delete(l.unfilled, t)

	step, isMixed := n, n.isTrue("mixed")
	var base model.Type = l.schema.AnyType
	content := n.child("simpleContent", "complexContent")
	if content != nil {
		if len(n.children) > 1 {
			l.fail(n.children[1], "<%s> belongs inside the <%s> above", n.children[1].kind, content.children[0].kind)
		}
		if content.has("mixed") {
			isMixed = content.isTrue("mixed")
		}
		step = content.children[0]
		base = l.namedType(step, step.get("base"))
		t.Derived = derivationNamed(step.kind)
	}
	complexBase, _ := base.(*model.ComplexType)
	l.fill(complexBase)
	l.derive(step, t, base, t.Derived)
	if l.err != nil {
		return
	}
	t.Base = base
	switch {
	case content != nil && content.kind == "simpleContent":
		l.simpleContent(t, step)
	case complexBase == nil:
		l.fail(step, "%s is a simple type, so it needs <simpleContent>", typeName(base))
	default:
		l.complexContent(t, complexBase, step, isMixed)
	}
	l.inheritAttributes(t, complexBase, step)
}

func (l *loader) simpleContent(t *model.ComplexType, step *node) {
	t.Content = model.SimpleContent
	t.Simple = model.ValueType(t.Base)
	base, isComplex := t.Base.(*model.ComplexType)
	inner := step.child("simpleType")
	if t.Derived == model.ByRestriction {
		switch {
		case !isComplex:
			l.fail(step, "%s is a simple type, so a complex type can only extend it", typeName(t.Base))
		case inner != nil && (t.Simple != nil || base.Content == model.Mixed && base.Particle.Emptiable()):
			t.Simple = l.asSimple(step, l.typeOf(inner))
		}
	}
	if t.Simple == nil {
		l.fail(step, "%s has no simple content, so it needs <complexContent>", typeName(t.Base))
		return
	}
	if t.Derived == model.ByRestriction {
		restricted := &model.SimpleType{Definition: model.Definition{Derived: model.ByRestriction, Pos: step.pos()}}
		if l.restrict(restricted, t.Simple, step); len(restricted.Facets) > 0 {
			t.Simple = restricted
			l.schema.AllSimpleTypes = append(l.schema.AllSimpleTypes, restricted)
		}
	}
}

func (l *loader) complexContent(t, base *model.ComplexType, step *node, isMixed bool) {
	own := l.content(step)
	t.Particle = own
	switch {
	case isMixed:
		t.Content = model.Mixed
	case own != nil:
		t.Content = model.ElementOnly
	}
	if l.err != nil {
		return
	}
	if t.Derived == model.ByExtension {
		l.extendContent(t, base, step)
	} else {
		l.checkRestrictedContent(t, base, step)
	}
	if t.Content == model.Mixed && t.Particle == nil {
		t.Particle = sequenceOf(step.pos())
	}
	if t.Particle != nil {
		l.expand(step.pos(), l.sizeOf(t.Particle).parts)
	}
}

func (l *loader) extendContent(t, base *model.ComplexType, step *node) {
	own := t.Particle
	switch {
	case base.Content == model.Empty:
	case t.Content == model.Empty, own == nil && t.Content == base.Content:
		t.Content = base.Content
		t.Simple = base.Simple
		t.Particle = base.Particle
	case base.Content == model.SimpleContent:
		l.fail(step, "%s has simple content, so an extension can add only attributes", typeName(base))
	case base.Content != t.Content:
		l.fail(step, "an extension and its base %s must both be mixed, or neither", typeName(base))
	case isEmptySequence(base.Particle):
	case isAll(base.Particle) || isAll(own):
		l.fail(step, "an extension that joins <all> to other elements %s", needs11)
	default:
		t.Particle = sequenceOf(step.pos(), base.Particle, own)
		l.measure(step, t.Particle.Term.(*model.Group))
	}
}

func (l *loader) checkRestrictedContent(t, base *model.ComplexType, step *node) {
	switch {
	case t.Content == model.Mixed && base.Content != model.Mixed:
		l.fail(step, "a restriction cannot be mixed unless its base %s is", typeName(base))
	case base.Content == model.SimpleContent:
		l.fail(step, "%s has simple content, so it needs <simpleContent>", typeName(base))
	case t.Content == model.Empty && base.Particle != nil && !base.Particle.Emptiable():
		l.fail(step, "a restriction cannot be empty, since its base %s requires elements", typeName(base))
	case t.Content != model.Empty && base.Content == model.Empty:
		l.fail(step, "a restriction cannot have elements, since its base %s is empty", typeName(base))
	}
}
