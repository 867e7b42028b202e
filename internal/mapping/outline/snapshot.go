package outline

import "slices"

// Snapshot returns a copy of what has been counted so far, as if the open elements ended here.
// The copy is unfolded, and shares nothing with the survey, which may go on.
func (s *Survey) Snapshot() *Outline { return &Outline{Document: s.tally.snapshot(), Bytes: s.bytes} }

func (t *tally) snapshot() *Element {
	c := newCopier()
	document := c.element(t.document)

	// A Child holds the count of its innermost open parent, and each run that of the next one out.
	outer := map[*Child]int64{}
	for _, r := range slices.Backward(t.runs) {
		n, isOuter := outer[r.child]
		if !isOuter {
			n = r.child.run
		}
		outer[r.child] = r.run
		if child := c.children[r.child]; child != nil { // what lies inside an Other is not listed
			least := n
			if t.labeller != nil && child.Parents > 0 { // an unfinished row is not a short one
				least = child.least
			}
			child.count(n, 1, least, n)
			child.isOpen = true
		}
	}
	return document
}

// Fold merges the outline's recursive elements in place, and returns it.
func (o *Outline) Fold() *Outline {
	fold(o.Document)
	return o
}

// A copier remembers its copies, since a Nest leads in a circle.
type copier struct {
	elements map[*Element]*Element
	children map[*Child]*Child
	nests    map[*Nest]*Nest
}

func newCopier() copier {
	return copier{map[*Element]*Element{}, map[*Child]*Child{}, map[*Nest]*Nest{}}
}

func (c copier) element(from *Element) *Element {
	if made := c.elements[from]; made != nil {
		return made
	}
	e := *from
	c.elements[from] = &e
	e.Attributes, e.attributes = nil, nil
	e.Children, e.children = nil, nil
	e.inside, e.sightings = nil, nil
	e.Text.Samples = slices.Clone(from.Text.Samples)
	e.Nest = c.nest(from.Nest)
	for _, a := range from.Attributes {
		twin := e.addAttribute(a.Name, a.Written)
		twin.Count, twin.Most = a.Count, a.Most
		twin.merge(a.Values)
	}
	for _, child := range from.Children {
		c.child(e.addChild(c.element(child.Element)), child)
	}
	return &e
}

func (c copier) child(twin, from *Child) *Child {
	twin.labelling = from.labelling
	twin.addCounts(from)
	c.children[from] = twin
	if s := from.split; s != nil {
		twin.split = &split{way: s.way, by: s.by, forced: s.forced, isReordered: s.isReordered}
		for _, v := range s.variants {
			twin.split.add(v.key, c.child(&Child{Element: c.element(v.Element)}, v))
		}
	}
	return twin
}

func (c copier) nest(from *Nest) *Nest {
	if made := c.nests[from]; made != nil || from == nil {
		return made
	}
	n := &Nest{byName: map[Name]*Element{}}
	c.nests[from] = n
	for _, member := range from.Members {
		twin := c.element(member)
		n.Members = append(n.Members, twin)
		n.byName[twin.Name] = twin
	}
	return n
}
