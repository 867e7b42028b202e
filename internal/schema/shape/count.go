package shape

import (
	"cmp"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// counts says how often each child stands in some content, up to Many.
type counts map[*Child]bounds

type bounds struct{ least, most int }

// count adds a particle's names and wildcards to a shape.
func (x *Index) count(s *Shape, p *model.Particle) counts {
	var parts []counts
	isChoice := true
	switch term := p.Term.(type) {
	case *model.Wildcard:
		s.AnyElements = appendNew(s.AnyElements, term)
	case *model.Element:
		for _, e := range standIns(term) {
			parts = append(parts, counts{x.addChild(s, e, p.Doc): {1, 1}})
		}
	case *model.Group:
		isChoice = term.Compositor == model.Choice
		for _, inner := range term.Particles {
			if x.work > maxWork {
				inner = x.schema.AnyType.Particle.Term.(*model.Group).Particles[0]
			}
			parts = append(parts, x.count(s, inner))
		}
	}
	var found counts
	if isChoice {
		found = either(parts)
	} else {
		found = together(parts)
	}
	for c, n := range found {
		found[c] = bounds{min(n.least*min(p.Min, Many), Many), min(n.most*min(p.Max, Many), Many)}
	}
	x.work += len(found)
	return found
}

// standIns lists the elements that may stand where one is expected.
func standIns(e *model.Element) []*model.Element {
	if e.Abstract {
		return e.Substitutes
	}
	return append([]*model.Element{e}, e.Substitutes...)
}

func (x *Index) addChild(s *Shape, e *model.Element, doc string) *Child {
	c := s.children[e.Name]
	if c == nil {
		c = &Child{Name: e.Name, Doc: cmp.Or(doc, e.Doc, e.Type.Def().Doc), index: x}
		s.children[c.Name] = c
		s.Children = append(s.Children, c)
	}
	x.work += len(c.Elements)
	c.Elements = appendNew(c.Elements, e)
	return c
}

func together(parts []counts) counts {
	all := counts{}
	for _, part := range parts {
		for c, n := range part {
			all[c] = bounds{min(all[c].least+n.least, Many), min(all[c].most+n.most, Many)}
		}
	}
	return all
}

func either(parts []counts) counts {
	all := counts{}
	in := map[*Child]int{}
	for _, part := range parts {
		for c, n := range part {
			if in[c]++; in[c] > 1 {
				n = bounds{min(all[c].least, n.least), max(all[c].most, n.most)}
			}
			all[c] = n
		}
	}
	for c, n := range all {
		if in[c] < len(parts) {
			all[c] = bounds{0, n.most}
		}
	}
	return all
}

// Most gives the greatest sum, up to Many, of the weights of one element's children.
// Two names that the schema offers as a choice do not add up.
func (s *Shape) Most(weight func(*Child) int) int {
	var weigh func(p *model.Particle) int
	weigh = func(p *model.Particle) (sum int) {
		switch term := p.Term.(type) {
		case *model.Element:
			for _, e := range standIns(term) {
				if c := s.children[e.Name]; c != nil {
					sum = max(sum, weight(c))
				}
			}
		case *model.Group:
			for _, inner := range term.Particles {
				if term.Compositor == model.Choice {
					sum = max(sum, weigh(inner))
				} else {
					sum += weigh(inner)
				}
			}
		}
		return min(sum*min(p.Max, Many), Many)
	}
	most := 0
	for _, p := range s.particles {
		most = max(most, weigh(p))
	}
	return most
}
