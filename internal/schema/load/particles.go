package load

import (
	"errors"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// content gives the particle that a type's definition holds, or nil if that makes its content empty.
func (l *loader) content(step *node) *model.Particle {
	n := step.child("group", "all", "choice", "sequence")
	if n == nil {
		return nil
	}
	p := l.particle(n)
	if p == nil || n.kind != "group" && len(n.children) == 0 && (n.kind != "choice" || p.Min == 0) {
		return nil
	}
	if isAll(p) && p.Max > 1 {
		l.fail(n, "<all> cannot repeat")
	}
	return p
}

// particle gives nil for one that may not occur.
func (l *loader) particle(n *node) *model.Particle {
	p := &model.Particle{Min: l.occurs(n, "minOccurs"), Max: l.occurs(n, "maxOccurs"), Pos: n.pos()}
	if p.Min > p.Max {
		l.fail(n, "minOccurs is %d, which is more than maxOccurs, %d", p.Min, p.Max)
	}
	if p.Max == 0 {
		return nil
	}
	switch {
	case n.kind == "any":
		p.Term = l.wildcard(n)
	case n.kind == "element" && !n.has("ref"):
		p.Term = l.element(n)
	case n.kind == "element":
		p.Doc = n.doc
		if found := l.find(n, n.kind, n.get("ref")); found != nil {
			p.Term = l.element(found)
		}
	case n.kind == "group":
		if found := l.find(n, n.kind, n.get("ref")); found != nil {
			p.Term = l.namedGroup(found)
		}
	default:
		p.Term = l.group(n)
	}
	if l.err != nil {
		return nil
	}
	return p
}

func (l *loader) occurs(n *node, attribute string) int {
	if !n.has(attribute) {
		return 1
	}
	text := n.get(attribute)
	if text == "unbounded" && attribute == "maxOccurs" {
		return model.Unbounded
	}
	count, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		l.fail(n, "%s=%q is not a count", attribute, text)
	}
	return int(min(count, model.Unbounded))
}

func (l *loader) namedGroup(n *node) *model.Group {
	if l.groups[n] == nil && l.enter(n) {
		l.groups[n] = l.group(n.children[0])
		l.leave(n)
	}
	return l.groups[n]
}

func (l *loader) group(n *node) *model.Group {
	g := &model.Group{Pos: n.pos()}
	switch n.kind {
	case "choice":
		g.Compositor = model.Choice
	case "all":
		g.Compositor = model.All
	}
	for _, child := range n.children {
		switch p := l.particle(child); {
		case p == nil:
		case isAll(p):
			l.fail(child, "a group with <all> must be the whole content of a type")
		case g.Compositor == model.All && p.Max > 1:
			l.fail(child, "an element that repeats in <all> %s", needs11)
		default:
			g.Particles = append(g.Particles, p)
		}
	}
	l.measure(n, g)
	return g
}

// measure records the size of a new group, and checks it.
func (l *loader) measure(n *node, g *model.Group) {
	var s size
	for _, p := range g.Particles {
		s.include(l.sizeOf(p))
	}
	l.groupSizes[g] = s
	l.checkSize(n, s)
}

func (l *loader) sizeOf(p *model.Particle) size {
	if g, ok := p.Term.(*model.Group); ok {
		return l.groupSizes[g]
	}
	return size{}
}

func sequenceOf(at model.Pos, particles ...*model.Particle) *model.Particle {
	return &model.Particle{Min: 1, Max: 1, Term: &model.Group{Particles: particles, Pos: at}, Pos: at}
}

func isAll(p *model.Particle) bool {
	g, ok := p.Term.(*model.Group)
	return ok && g.Compositor == model.All
}

func isEmptySequence(p *model.Particle) bool {
	g, ok := p.Term.(*model.Group)
	return ok && g.Compositor != model.Choice && len(g.Particles) == 0
}
