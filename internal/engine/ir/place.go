package ir

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Place is a path from the document, without predicates, at which some
// expression may arrive. Places form a tree, from which the scanner learns what
// to keep and the stitcher what to fold.
type Place struct {
	Parent   *Place
	Test     NodeTest
	AnyDepth bool // reached by //
	Children []*Place

	Wants         xmlscan.Wants
	Folds         []int // the ids of those that start here
	Needed        bool  // something is wanted here or below
	Climbed       bool  // a step goes up or sideways from here or below, from a node that may be a copy
	LeadsToLoop   bool
	MayBeRejected bool

	isEmbeddedRoot bool
}

// Places is a set, in a stable order.
type Places []*Place

// maxPlaces keeps paths that go up and down many times from multiplying places.
const maxPlaces = 64

func (p *Place) Child(test NodeTest, anyDepth bool) *Place {
	for _, child := range p.Children {
		if child.Test == test && child.AnyDepth == anyDepth {
			return child
		}
	}
	child := &Place{Parent: p, Test: test, AnyDepth: anyDepth}
	p.Children = append(p.Children, child)
	return child
}

func (p *Place) root() *Place {
	for p.Parent != nil {
		p = p.Parent
	}
	return p
}

func (p *Place) String() string {
	switch {
	case p.isEmbeddedRoot:
		return "parse-xml()"
	case p.Parent == nil:
		return "/"
	case p.AnyDepth:
		return strings.TrimSuffix(p.Parent.String(), "/") + "//" + p.Test.Label
	}
	return strings.TrimSuffix(p.Parent.String(), "/") + "/" + p.Test.Label
}

func (ps Places) With(more ...*Place) Places {
	ps = slices.Clip(ps)
	for _, p := range more {
		if !slices.Contains(ps, p) {
			ps = append(ps, p)
		}
	}
	return ps
}

// Below returns the places that one step down reaches, and adds them to the tree.
func (ps Places) Below(test NodeTest, anyDepth bool) Places {
	if len(ps) > maxPlaces {
		ps.MarkClimbed() // later steps hang from the root instead, so copies must keep their ancestors
		return ps.roots().Below(test, true)
	}
	var found Places
	for _, p := range ps {
		found = found.With(p.Child(test, anyDepth))
	}
	return found
}

func (ps Places) Parents() Places {
	var found Places
	for _, p := range ps {
		if p.Parent == nil {
			continue
		}
		found = found.With(p.Parent)
		if p.AnyDepth {
			found = found.With(p.Parent.Child(AnyElement(), true))
		}
	}
	return found
}

func (ps Places) Ancestors() Places {
	found := ps.Parents()
	for i := 0; i < len(found); i++ {
		found = found.With(found[i : i+1].Parents()...)
	}
	return found
}

// narrowed keeps the places at which an element may pass the test.
func (ps Places) narrowed(test NodeTest) Places {
	if !test.IsNamed() {
		return ps
	}
	var found Places
	for _, p := range ps {
		switch {
		case p.Parent == nil:
		case p.Test == AnyElement():
			found = found.With(p.Parent.Child(test, p.AnyDepth))
		case !p.Test.IsNamed() || p.Test.Want&xmlscan.LocalMask == test.Want&xmlscan.LocalMask:
			found = found.With(p)
		}
	}
	return found
}

// Upward calls mark for each of the places and their ancestors in the tree.
func (ps Places) Upward(mark func(*Place)) {
	for _, p := range ps {
		for ; p != nil; p = p.Parent {
			mark(p)
		}
	}
}

// Want tells the scanner what to keep at these places.
func (ps Places) Want(w xmlscan.Wants) {
	for _, p := range ps {
		p.Wants |= w
	}
	ps.Upward(func(p *Place) { p.Needed = true })
}

// MarkClimbed notes that a step goes up or sideways from here, so copies must include their ancestors.
func (ps Places) MarkClimbed() { ps.Upward(func(p *Place) { p.Climbed = true }) }

func (ps Places) Names() []string {
	names := make([]string, len(ps))
	for i, p := range ps {
		names[i] = p.String()
	}
	return names
}
