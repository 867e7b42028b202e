package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// projection turns the tree of places into an automaton over element names,
// one state at a time as documents call for them.
type projection struct {
	symbols *ir.Symbols
	folds   []*Fold // by id
	mu      sync.Mutex
	states  map[string]*Projected
}

// Projected is the set of places that one element is at. It is the scanner's Filter.
type Projected struct {
	owner *projection
	edges ir.Places // the places that a child may be at
	next  map[xmlscan.Symbol]*Projected

	Wanted        xmlscan.Wants
	Folds         []*Fold // in order of id
	MayBeRejected bool
	LeadsToLoop   bool
}

func project(r *ir.Resolved, folds []*Fold) *Projected {
	p := &projection{symbols: r.Symbols, folds: folds, states: map[string]*Projected{}}
	return p.state(ir.Places{r.Root()}, nil)
}

// state returns the state of an element that is at some places, and is inside
// elements from which others can be reached at any depth.
func (p *projection) state(at, inherited ir.Places) *Projected {
	var key strings.Builder
	for _, set := range []ir.Places{at, inherited} {
		for _, one := range set {
			fmt.Fprintf(&key, "%p", one)
		}
		key.WriteByte('|')
	}
	if s := p.states[key.String()]; s != nil {
		return s
	}
	s := &Projected{owner: p, edges: inherited, next: map[xmlscan.Symbol]*Projected{}}
	for _, one := range at {
		s.Wanted |= one.Wants
		for _, id := range one.Folds {
			s.Folds = append(s.Folds, p.folds[id])
		}
		s.MayBeRejected = s.MayBeRejected || one.MayBeRejected
		s.LeadsToLoop = s.LeadsToLoop || one.LeadsToLoop
		for _, child := range one.Children {
			if child.Needed && !slices.Contains(inherited, child) {
				s.edges = append(slices.Clip(s.edges), child)
			}
		}
	}
	slices.SortFunc(s.Folds, func(a, b *Fold) int { return cmp.Compare(a.ID, b.ID) })
	s.Folds = slices.Compact(s.Folds)
	for _, edge := range s.edges {
		s.Wanted |= leavesWanted(&edge.Test)
		s.LeadsToLoop = s.LeadsToLoop || edge.AnyDepth && edge.LeadsToLoop
	}
	p.states[key.String()] = s
	return s
}

func leavesWanted(test *ir.NodeTest) (wants xmlscan.Wants) {
	if test.Admits(xmlscan.Text) {
		wants |= xmlscan.WantText
	}
	if test.Admits(xmlscan.Comment) {
		wants |= xmlscan.WantComments
	}
	if test.Admits(xmlscan.Instruction) {
		wants |= xmlscan.WantInstructions
	}
	return wants
}

// Child implements xmlscan.Filter.
func (s *Projected) Child(local, uri string) xmlscan.Filter {
	symbol := xmlscan.Element | s.Symbol(local, uri)
	s.owner.mu.Lock()
	defer s.owner.mu.Unlock()
	next, known := s.next[symbol]
	if !known {
		var at, inherited ir.Places
		for _, edge := range s.edges {
			if edge.Test.Matches(symbol) {
				at = append(at, edge)
			}
			if edge.AnyDepth {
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
func (s *Projected) Attribute(local, uri string) bool {
	symbol := xmlscan.Attribute | s.Symbol(local, uri)
	return slices.ContainsFunc(s.edges, func(edge *ir.Place) bool { return edge.Test.Matches(symbol) })
}

// GuessNamespace implements xmlscan.PrefixGuesser. The prefix means what it does in the
// map. Failing that, the name is in the one namespace in which the map looks for it here.
func (s *Projected) GuessNamespace(kind xmlscan.Symbol, prefix, local string) string {
	if uri, ok := s.owner.symbols.Namespace(prefix); ok {
		return uri
	}
	fitting := slices.DeleteFunc(s.owner.symbols.URIs(), func(uri string) bool {
		symbol := kind | s.Symbol(local, uri)
		return !slices.ContainsFunc(s.edges, func(edge *ir.Place) bool {
			return edge.Test.IsNamed() && edge.Test.Mask&xmlscan.URIMask != 0 && edge.Test.Matches(symbol)
		})
	})
	if len(fitting) != 1 {
		return ""
	}
	return fitting[0]
}

// Symbol implements xmlscan.Filter.
func (s *Projected) Symbol(local, uri string) xmlscan.Symbol { return s.owner.symbols.Of(local, uri) }

// Wants implements xmlscan.Filter.
func (s *Projected) Wants() xmlscan.Wants { return s.Wanted }

// LeadsToLoop reports whether some loop can start at or below a root element.
func LeadsToLoop(root *xmlscan.Name) bool {
	state := ProjectedAt(root)
	return state != nil && state.LeadsToLoop
}

// ProjectedAt returns the state of an element that the scanner has named, or nil.
func ProjectedAt(name *xmlscan.Name) *Projected {
	state, _ := name.Filter.(*Projected)
	return state
}
