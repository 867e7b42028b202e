package load

import (
	"strings"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

func (l *loader) element(n *node) *model.Element {
	if e := l.elements[n]; e != nil {
		return e
	}
	const ways = model.ByExtension | model.ByRestriction
	e := &model.Element{
		Name: n.declaredName(), Type: l.schema.AnyType, Value: l.value(n),
		Global: n.isGlobal(), Nillable: n.isTrue("nillable"), Abstract: n.isTrue("abstract"),
		Block: l.derivations(n, "block", ways|model.BySubstitution), Final: l.derivations(n, "final", ways),
		Doc: n.doc, Pos: n.pos(),
	}
	if !l.enter(n) {
		return e
	}
	defer l.leave(n)
	if head := n.get("substitutionGroup"); n.has("substitutionGroup") {
		if strings.Contains(head, " ") {
			l.fail(n, "more than one substitutionGroup %s", needs11)
		}
		if found := l.find(n, n.kind, head); found != nil {
			e.Head = l.element(found)
			e.Type = e.Head.Type
		}
	}
	if t := l.givenType(n, "type"); t != nil {
		e.Type = t
	}
	for _, child := range n.children {
		if child.has("name") {
			e.Identities = append(e.Identities, l.identity(child))
		}
	}
	l.elements[n] = e
	l.schema.AllElements = append(l.schema.AllElements, e)
	return e
}

// findSubstitutes adds each element to the substitution groups of all its heads.
func (l *loader) findSubstitutes() {
	for _, e := range l.schema.AllElements {
		if e.Head == nil || l.err != nil {
			continue
		}
		switch {
		case !model.Derives(e.Type, e.Head.Type, 0):
			l.failAt(e.Pos, "%q cannot substitute for %q: its type is not derived from %s",
				e.Name.Local, e.Head.Name.Local, typeName(e.Head.Type))
		case !model.Derives(e.Type, e.Head.Type, e.Head.Final):
			l.failAt(e.Pos, "%q cannot substitute for %q, which is final", e.Name.Local, e.Head.Name.Local)
		}
		depth := 0
		for head := e.Head; head != nil && depth <= maxDepth; head = head.Head {
			depth++
			if !e.Abstract && maySubstitute(e, head) {
				head.Substitutes = append(head.Substitutes, e)
			}
		}
		if depth > maxDepth {
			l.failAt(e.Pos, "substitution groups are nested more than %d deep, which is the limit", maxDepth)
		}
		l.expand(e.Pos, depth*(1+l.typeSizes[e.Type].depth+l.typeSizes[e.Head.Type].parts))
	}
}

// maySubstitute reports whether neither the head, its type nor a type in between blocks a member.
func maySubstitute(member, head *model.Element) bool {
	blocked := head.Block
	for t := member.Type; t != head.Type && t.Def().Base != nil; {
		t = t.Def().Base
		if complexType, ok := t.(*model.ComplexType); ok {
			blocked |= complexType.Block
		}
	}
	return blocked&model.BySubstitution == 0 && model.Derives(member.Type, head.Type, blocked)
}
