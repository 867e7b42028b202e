package model

import (
	"math"
	"slices"
)

// Unbounded is the Max of a particle that may repeat without end. A larger count in a schema is read as this.
const Unbounded = math.MaxInt32

// Particle is a term with the number of times that it occurs. Max is never 0: such a particle is left out.
type Particle struct {
	Min, Max int
	Term     Term
	Doc      string // of a reference to an element
	Pos      Pos
}

// Term is an *Element, a *Group or a *Wildcard.
type Term interface{ isTerm() }

func (*Element) isTerm()  {}
func (*Group) isTerm()    {}
func (*Wildcard) isTerm() {}

// Compositor is how a group combines its particles.
type Compositor uint8

// The compositors.
const (
	Sequence Compositor = iota
	Choice
	All
)

// Group is a model group. Every reference to a named group shares one Group, and so its particles.
// An All group is the whole content of its type, and holds only elements that occur at most once.
type Group struct {
	Compositor Compositor
	Particles  []*Particle
	Pos        Pos
}

// Emptiable reports whether the particle matches no elements at all.
func (p *Particle) Emptiable() bool {
	group, ok := p.Term.(*Group)
	switch {
	case p.Min == 0:
		return true
	case !ok:
		return false
	case group.Compositor == Choice:
		return slices.ContainsFunc(group.Particles, (*Particle).Emptiable)
	}
	return !slices.ContainsFunc(group.Particles, func(p *Particle) bool { return !p.Emptiable() })
}

// Process is a wildcard's processContents.
type Process uint8

// The values of processContents.
const (
	Strict Process = iota
	Lax
	Skip
)

// Wildcard allows elements or attributes by their namespace.
type Wildcard struct {
	// Spaces is sorted, with "" for no namespace. It lists what is allowed, or with Not, what is not.
	// So ##any is Not with no Spaces, and ##other is Not with "" and the target namespace.
	Spaces  []string
	Not     bool
	Process Process
	Pos     Pos
}

// Allows reports whether the wildcard takes names in a namespace.
func (w *Wildcard) Allows(space string) bool {
	_, isListed := slices.BinarySearch(w.Spaces, space)
	return isListed != w.Not
}
