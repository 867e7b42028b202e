package conform

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/shape"
)

// A place is a path in the schema. There is one for each, so places compare by address.
// An element without a parent stands for that child wherever it is.
type place struct {
	parent  *place
	child   *shape.Child // of an element
	shape   *shape.Shape // of an element or the document
	name    model.Name   // of an element or attribute; text has none
	isNamed bool         // a step comes here by name

	elements map[*shape.Child]*place
	leaves   map[model.Name]*place
}

func (p *place) element(c *shape.Child) *place {
	if p.elements[c] == nil {
		if p.elements == nil {
			p.elements = map[*shape.Child]*place{}
		}
		p.elements[c] = &place{parent: p, child: c, shape: c.Shape(), name: c.Name}
	}
	return p.elements[c]
}

// leaf gives an attribute, or with no name the text.
func (p *place) leaf(name model.Name) *place {
	if p.leaves[name] == nil {
		if p.leaves == nil {
			p.leaves = map[model.Name]*place{}
		}
		p.leaves[name] = &place{parent: p, name: name}
	}
	return p.leaves[name]
}

func (c *checker) placeAnywhere(child *shape.Child) *place {
	if c.anywhere[child] == nil {
		c.anywhere[child] = &place{child: child, shape: child.Shape(), name: child.Name}
	}
	return c.anywhere[child]
}

func (p *place) liesIn(outer *place) bool {
	return p.parent != nil && (p.parent == outer || p.parent.liesIn(outer))
}

// label gives the last step.
func (p *place) label() string {
	switch {
	case p.child != nil:
		return p.name.Local
	case p.name.Local != "":
		return "@" + p.name.Local
	}
	return "text()"
}

func (p *place) String() string {
	switch {
	case p.parent == nil && p.child == nil:
		return "the document"
	case p.parent == nil:
		return "//" + p.label()
	case p.parent.parent == nil && p.parent.child == nil:
		return "/" + p.label()
	}
	return p.parent.String() + "/" + p.label()
}

// parents lists the places that may hold one.
func (c *checker) parents(p *place) []*place {
	if p.parent != nil {
		return []*place{p.parent}
	}
	if p.child == nil {
		return nil
	}
	if c.holders == nil {
		c.holders = map[*shape.Child][]*shape.Child{}
		for _, holder := range shape.Reach(nil, c.index.Document) {
			for _, held := range holder.Shape().Children {
				c.holders[held] = append(c.holders[held], holder)
			}
		}
	}
	var found []*place
	if c.index.Document.Child(p.name) == p.child {
		found = append(found, c.document)
	}
	for _, holder := range c.holders[p.child] {
		found = append(found, c.placeAnywhere(holder))
	}
	return found
}

func (c *checker) ancestors(from []*place) []*place {
	var found []*place
	seen := map[*place]bool{}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, parent := range c.parents(queue[0]) {
			if !seen[parent] {
				seen[parent] = true
				found = append(found, parent)
				queue = append(queue, parent)
			}
		}
	}
	return found
}

func distinct(places []*place) []*place {
	var kept []*place
	seen := map[*place]bool{}
	for _, p := range places {
		if !seen[p] {
			seen[p] = true
			kept = append(kept, p)
		}
	}
	return kept
}
