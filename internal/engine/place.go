package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// place is a path from the document, without predicates, at which some
// expression may arrive. Places form a tree, from which the scanner learns what
// to keep and the stitcher what to fold.
type place struct {
	parent   *place
	test     nodeTest
	anyDepth bool // reached by //
	children []*place

	wants         xmlscan.Wants
	folds         []int // the ids of those that start here
	needed        bool  // something is wanted here or below
	climbed       bool  // a step goes up or sideways from here or below, from a node that may be a copy
	leadsToLoop   bool
	mayBeRejected bool
}

// places is a set, in a stable order.
type places []*place

// maxPlaces keeps paths that go up and down many times from multiplying places.
const maxPlaces = 64

func (p *place) child(test nodeTest, anyDepth bool) *place {
	for _, child := range p.children {
		if child.test == test && child.anyDepth == anyDepth {
			return child
		}
	}
	child := &place{parent: p, test: test, anyDepth: anyDepth}
	p.children = append(p.children, child)
	return child
}

func (p *place) root() *place {
	for p.parent != nil {
		p = p.parent
	}
	return p
}

func (p *place) String() string {
	switch {
	case p.parent == nil:
		return "/"
	case p.parent.parent == nil && p.anyDepth:
		return "//" + p.test.label
	case p.parent.parent == nil:
		return "/" + p.test.label
	case p.anyDepth:
		return p.parent.String() + "//" + p.test.label
	}
	return p.parent.String() + "/" + p.test.label
}

func (ps places) with(more ...*place) places {
	ps = slices.Clip(ps)
	for _, p := range more {
		if !slices.Contains(ps, p) {
			ps = append(ps, p)
		}
	}
	return ps
}

func (ps places) below(test nodeTest, anyDepth bool) places {
	if len(ps) > maxPlaces {
		ps.markClimbed() // what follows no longer shows in the tree below them
		return places{ps[0].root().child(test, true)}
	}
	var found places
	for _, p := range ps {
		found = found.with(p.child(test, anyDepth))
	}
	return found
}

func (ps places) parents() places {
	var found places
	for _, p := range ps {
		if p.parent == nil {
			continue
		}
		if found = found.with(p.parent); p.anyDepth {
			found = found.with(p.parent.child(anyElement(), true))
		}
	}
	return found
}

func (ps places) ancestors() places {
	found := ps.parents()
	for i := 0; i < len(found); i++ {
		found = found.with(found[i : i+1].parents()...)
	}
	return found
}

// narrowed keeps the places at which an element may pass the test.
func (ps places) narrowed(test nodeTest) places {
	if !test.isNamed() {
		return ps
	}
	var found places
	for _, p := range ps {
		switch {
		case p.parent == nil:
		case p.test == anyElement():
			found = found.with(p.parent.child(test, p.anyDepth))
		case !p.test.isNamed() || p.test.want&xmlscan.LocalMask == test.want&xmlscan.LocalMask:
			found = found.with(p)
		}
	}
	return found
}

// upward calls mark for each of the places and their ancestors in the tree.
func (ps places) upward(mark func(*place)) {
	for _, p := range ps {
		for ; p != nil; p = p.parent {
			mark(p)
		}
	}
}

func (ps places) want(w xmlscan.Wants) {
	for _, p := range ps {
		p.wants |= w
	}
	ps.upward(func(p *place) { p.needed = true })
}

func (ps places) markClimbed() { ps.upward(func(p *place) { p.climbed = true }) }

func (ps places) names() []string {
	names := make([]string, len(ps))
	for i, p := range ps {
		names[i] = p.String()
	}
	return names
}
