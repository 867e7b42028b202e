package ir

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// readPlaces is what a whole map reads and ignores, whichever of its tables are written.
type readPlaces struct {
	symbols *Symbols
	root    *Place
	reads   []read
	ignored []Branch
	records []*Scope // the document and the streamed loops
}

// Standing is what a value's path says of it to one check.
type Standing uint8

// The standings.
const (
	Settled Standing = iota // it is read, ignored, or another record's
	Unread
	Doubtful
	Tested // it is text that a predicate reads
)

// Verdict is a standing, and what goes with it.
type Verdict struct {
	Standing
	RecordDepth int  // of the element that the value belongs to
	IsMixed     bool // it is text, and the map looks for other nodes beside it
}

// Judge gives the verdict on an attribute of this name, or on the text in an element of this name.
func (c *UnreadCheck) Judge(name *xmlscan.Name) Verdict {
	isAttribute := name.Kind == xmlscan.Attribute
	if isAttribute && (name.URI == xmlscan.XSINamespace || name.URI == xmlscan.XMLNamespace && name.Local == "space") {
		return Verdict{} // these say how to read the document
	}
	path := make([]xmlscan.Symbol, name.Depth, name.Depth+1)
	for at := name; at.Parent != nil; at = at.Parent {
		path[at.Depth-1] = at.Kind | c.symbols.Of(at.Local, at.URI)
	}
	if !isAttribute {
		path = append(path, xmlscan.Text)
	}
	levels := follow(Places{c.root}, path)
	depth := len(path) - 1
	for !slices.ContainsFunc(c.records, func(s *Scope) bool { return levels[depth].meet(s.recordPlaces()) }) {
		depth--
	}
	own := c.scope.recordPlaces()
	if !levels[depth].meet(own) {
		return Verdict{}
	}

	verdict := Verdict{Standing: Unread, RecordDepth: depth}
	verdict.IsMixed = !isAttribute &&
		slices.ContainsFunc(levels[len(path)-1], func(p *Place) bool { return len(p.Children) > 0 })
	for _, b := range c.ignored {
		if slices.ContainsFunc(levels, b[len(b)-1].Places.meet) {
			if !b.hasPredicates() {
				return Verdict{}
			}
			verdict.Standing = Doubtful
		}
	}
	tests := func(r read) bool { return r.isTested && r.covers(levels, false) }
	if !isAttribute && slices.ContainsFunc(c.reads, tests) {
		return Verdict{Standing: Tested}
	}
	for _, r := range c.reads {
		if !r.covers(levels, isAttribute) {
			continue
		}
		// A record cannot tell what another selects, so any value that may be selected counts.
		if r.scope != c.scope {
			return Verdict{}
		}
		for outer := range depth {
			if levels[outer].meet(own) && r.covers(follow(own, path[outer:]), isAttribute) {
				return Verdict{}
			}
		}
		verdict.Standing = Doubtful
	}
	return verdict
}

func (s *Scope) recordPlaces() Places {
	if s.Parent == nil {
		return s.Node.Places
	}
	return s.Each.Places
}

// covers reports whether the read may take the value at the last of the levels.
func (r *read) covers(levels []Places, isAttribute bool) bool {
	if isAttribute && !r.withAttributes {
		levels = levels[len(levels)-1:]
	}
	return slices.ContainsFunc(levels, r.places.meet)
}

func (ps Places) meet(others Places) bool {
	return slices.ContainsFunc(ps, func(p *Place) bool { return slices.Contains(others, p) })
}

// follow returns the start, and the places of each node on a path down from there.
func follow(start Places, path []xmlscan.Symbol) []Places {
	levels := []Places{start}
	var edges Places
	for _, symbol := range path {
		edges = slices.DeleteFunc(edges, func(edge *Place) bool { return !edge.AnyDepth })
		for _, p := range levels[len(levels)-1] {
			edges = edges.With(p.Children...)
		}
		levels = append(levels, slices.DeleteFunc(slices.Clone(edges), func(edge *Place) bool {
			return !edge.Test.Matches(symbol)
		}))
	}
	return levels
}
