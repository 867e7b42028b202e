package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// projection turns the tree of places into an automaton over element names,
// one state at a time as documents call for them.
type projection struct {
	symbols *symbols
	folds   []*fold // by id
	mu      sync.Mutex
	states  map[string]*projected
}

// projected is the set of places that one element is at. It is the scanner's Filter.
type projected struct {
	owner *projection
	edges places // the places that a child may be at
	next  map[xmlscan.Symbol]*projected

	wanted        xmlscan.Wants
	folds         []*fold // in order of id
	mayBeRejected bool
	leadsToLoop   bool
}

func project(r *resolved, folds []*fold) *projected {
	p := &projection{symbols: r.symbols, folds: folds, states: map[string]*projected{}}
	return p.state(places{r.root()}, nil)
}

// state returns the state of an element that is at some places, and is inside
// elements from which others can be reached at any depth.
func (p *projection) state(at, inherited places) *projected {
	var key strings.Builder
	for _, set := range []places{at, inherited} {
		for _, one := range set {
			fmt.Fprintf(&key, "%p", one)
		}
		key.WriteByte('|')
	}
	if s := p.states[key.String()]; s != nil {
		return s
	}
	s := &projected{owner: p, edges: inherited, next: map[xmlscan.Symbol]*projected{}}
	for _, one := range at {
		s.wanted |= one.wants
		for _, id := range one.folds {
			s.folds = append(s.folds, p.folds[id])
		}
		s.mayBeRejected = s.mayBeRejected || one.mayBeRejected
		s.leadsToLoop = s.leadsToLoop || one.leadsToLoop
		for _, child := range one.children {
			if child.needed && !slices.Contains(inherited, child) {
				s.edges = append(slices.Clip(s.edges), child)
			}
		}
	}
	slices.SortFunc(s.folds, func(a, b *fold) int { return cmp.Compare(a.id, b.id) })
	s.folds = slices.Compact(s.folds)
	for _, edge := range s.edges {
		s.wanted |= leavesWanted(&edge.test)
		s.leadsToLoop = s.leadsToLoop || edge.anyDepth && edge.leadsToLoop
	}
	p.states[key.String()] = s
	return s
}

func leavesWanted(test *nodeTest) (wants xmlscan.Wants) {
	if test.admits(xmlscan.Text) {
		wants |= xmlscan.WantText
	}
	if test.admits(xmlscan.Comment) {
		wants |= xmlscan.WantComments
	}
	if test.admits(xmlscan.Instruction) {
		wants |= xmlscan.WantInstructions
	}
	return wants
}

// Child implements xmlscan.Filter.
func (s *projected) Child(local, uri string) xmlscan.Filter {
	symbol := xmlscan.Element | s.Symbol(local, uri)
	s.owner.mu.Lock()
	defer s.owner.mu.Unlock()
	next, known := s.next[symbol]
	if !known {
		var at, inherited places
		for _, edge := range s.edges {
			if edge.test.matches(symbol) {
				at = append(at, edge)
			}
			if edge.anyDepth {
				inherited = append(inherited, edge)
			}
		}
		if len(at)+len(inherited) > 0 {
			next = s.owner.state(at, inherited)
		}
		s.next[symbol] = next
	}
	if next == nil {
		return nil
	}
	return next
}

// Attribute implements xmlscan.Filter.
func (s *projected) Attribute(local, uri string) bool {
	symbol := xmlscan.Attribute | s.Symbol(local, uri)
	return slices.ContainsFunc(s.edges, func(edge *place) bool { return edge.test.matches(symbol) })
}

// Symbol implements xmlscan.Filter.
func (s *projected) Symbol(local, uri string) xmlscan.Symbol { return s.owner.symbols.of(local, uri) }

// Wants implements xmlscan.Filter.
func (s *projected) Wants() xmlscan.Wants { return s.wanted }

// projectedAt returns the state of an element that the scanner has named, or nil.
func projectedAt(name *xmlscan.Name) *projected {
	state, _ := name.Filter.(*projected)
	return state
}
