package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/outline"
)

// A nest gives each recursive element one loop over all its depths, and in each
// row the key of the row that holds it.
type nest struct {
	reached []place // the recursive elements, as they are met
	holders map[*outline.Element][]string
	leads   map[*outline.Element]bool // to a recursive element
	names   map[string]bool           // local, of the loops that may be holders
}

func (b *builder) recursive(outermost place) {
	n := &nest{holders: map[*outline.Element][]string{}, leads: map[*outline.Element]bool{}, names: map[string]bool{}}
	for _, member := range outermost.Nest.Members {
		n.names[member.Local] = true
		n.findLeads(member)
	}
	all := namesakes{}
	for _, e := range outermost.Reach() {
		all.add(e.Name)
	}

	var loops []*loop
	n.reached = []place{outermost}
	for i := 0; i < len(n.reached); i++ {
		p := outermost
		p.Element, p.words, p.nest, p.mayLack = n.reached[i].Element, n.reached[i].words, n, p.mayLack || i > 0
		switch test := b.steps.element(p.Element, all).test; {
		case len(outermost.words) == 1:
			p.path = "//" + test
		case i == 0:
			p.path += "/descendant-or-self::" + test
		default:
			p.path += "//" + test
		}
		p = p.enter()
		p.loop.varies, loops = true, append(loops, p.loop)
		b.content(p, b.formOf(p))
	}
	for _, l := range loops {
		l.parentKey = nearestKey(n.holders[l.element], outermost.words)
	}
}

func (n *nest) findLeads(e *outline.Element) bool {
	for _, c := range e.Children {
		if c.IsRecursive() || n.findLeads(c.Element) {
			n.leads[e] = true
			n.names[c.Local] = n.names[c.Local] || c.Most > 1
		}
	}
	return n.leads[e]
}

// mayHold reports whether an element must be a loop, since it could be taken for a holder by its name.
func (n *nest) mayHold(e *outline.Element) bool { return n != nil && n.leads[e] && n.names[e.Local] }

// refer notes that a recursive element stands at the place.
func (n *nest) refer(p place) {
	if n.holders[p.Element] == nil && p.Element != n.reached[0].Element {
		n.reached = append(n.reached, p)
	}
	p.loop.holds = true
	if holder := p.loop.element.Local; !slices.Contains(n.holders[p.Element], holder) {
		n.holders[p.Element] = append(n.holders[p.Element], holder)
	}
}

// nearestKey returns the key of the nearest ancestor that has one of the names
// and is not above the nest, which lies at the given path.
func nearestKey(holders, path []string) string {
	if len(holders) == 0 {
		return ""
	}
	test, above := holders[0], path[:len(path)-1]
	if len(holders) > 1 {
		test = "*[self::" + strings.Join(holders, " or self::") + "]"
	}
	if slices.ContainsFunc(holders, func(name string) bool {
		return slices.ContainsFunc(above, func(word string) bool { return word == name || strings.HasSuffix(word, "_"+name) })
	}) {
		test += fmt.Sprintf("[ancestor::*[%d]]", len(above))
	}
	return "generate-id(ancestor::" + test + "[1])"
}
