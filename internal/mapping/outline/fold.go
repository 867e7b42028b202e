package outline

import (
	"maps"
	"slices"
)

// maxUnlike is how often a name may stand on one path, for things that have
// nothing else in common, and not count as recursive. The European Central Bank
// nests three kinds of Cube, and ISO 20022 three kinds of Id.
const maxUnlike = 3

// fold turns each outermost recursive element below the document into a Nest.
func fold(document *Element) {
	recursive := findRecursive(document)
	var visit func(*Element)
	visit = func(parent *Element) {
		for _, c := range parent.Children {
			if recursive[c.Element] || c.Nest != nil {
				c.Element = nest(c.Element, recursive)
			} else {
				visit(c.Element)
			}
		}
	}
	visit(document)
}

// findRecursive returns the elements that hold others of their own kind.
func findRecursive(document *Element) map[*Element]bool {
	recursive, seen, above := map[*Element]bool{}, map[*Element]bool{}, map[Name][]*Element{}
	var visit func(*Element)
	visit = func(e *Element) {
		seen[e] = true
		if e.Label != nil { // what has a name of its own is not of a kind with what is around it
			outer := above
			above = map[Name][]*Element{}
			defer func() { above = outer }()
		}
		namesakes := above[e.Name]
		if len(namesakes) >= maxUnlike {
			recursive[namesakes[0]] = true
		} else if at := slices.IndexFunc(namesakes, e.resembles); at >= 0 {
			recursive[namesakes[at]] = true
		}
		above[e.Name] = append(namesakes, e)
		for _, c := range e.Children {
			if !seen[c.Element] {
				visit(c.Element)
			}
		}
		above[e.Name] = namesakes
	}
	visit(document)
	dropWrappers(document, recursive)
	return recursive
}

// dropWrappers unmarks the elements that only bracket recursive ones, as
// <children> does in a tree of <node>. Merging those is enough.
func dropWrappers(document *Element, recursive map[*Element]bool) {
	all := document.Reach()
	recurs, hasSubstance := map[Name]bool{}, map[Name]bool{}
	for _, e := range all {
		recurs[e.Name] = recurs[e.Name] || recursive[e] || e.IsRecursive()
		hasSubstance[e.Name] = hasSubstance[e.Name] || len(e.Attributes) > 0 || e.Text.Filled > 0
		for _, c := range e.Children {
			hasSubstance[c.Name] = hasSubstance[c.Name] || c.Most > 1
		}
	}
	holdsMore := map[Name]bool{}
	for _, e := range all {
		holdsMore[e.Name] = holdsMore[e.Name] || slices.ContainsFunc(e.Children, func(c *Child) bool { return !recurs[c.Name] })
	}
	isBare := func(c *Child) bool { return !hasSubstance[c.Name] && !holdsMore[c.Name] }
	maps.DeleteFunc(recursive, func(e *Element, _ bool) bool {
		return !hasSubstance[e.Name] && !holdsMore[e.Name] && !slices.ContainsFunc(e.Children, isBare)
	})
}

func (e *Element) resembles(outer *Element) bool {
	return slices.ContainsFunc(e.Attributes, func(a *Attribute) bool { return outer.attributes[a.Name] != nil }) ||
		slices.ContainsFunc(e.Children, func(c *Child) bool { return c.Name != e.Name && outer.children[c.Name] != nil })
}

// A nester copies elements into a new Nest.
type nester struct {
	*Nest
	names  map[Name]bool // the recursive ones
	merged map[*Element]bool
	depth  int
}

func nest(outermost *Element, recursive map[*Element]bool) *Element {
	n := nester{&Nest{byName: map[Name]*Element{}}, map[Name]bool{}, map[*Element]bool{}, outermost.depth}
	for _, e := range outermost.Reach() {
		if recursive[e] || e.IsRecursive() {
			n.names[e.Name] = true
		}
	}
	member := n.place(outermost, nil)
	n.merge(member, outermost)
	return member
}

// place returns the Element that takes over from e as a new child of parent.
func (n nester) place(e, parent *Element) *Element {
	if member := n.byName[e.Name]; member != nil {
		return member
	}
	made := &Element{Name: e.Name, Written: e.Written, Nest: n.Nest, depth: n.depth}
	if n.names[e.Name] {
		n.byName[e.Name], n.Members = made, append(n.Members, made)
	} else {
		made.depth = parent.depth + 1
	}
	return made
}

func (n nester) merge(into, from *Element) {
	if n.merged[from] {
		return
	}
	n.merged[from] = true
	into.addOwn(from)
	for _, c := range from.Children {
		twin := into.children[c.Name]
		if twin == nil {
			twin = into.addChild(n.place(c.Element, into))
		}
		twin.addCounts(c)
	}
	for _, c := range from.Children {
		n.merge(into.children[c.Name].Element, c.Element)
	}
}
