package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

// A nest gives each recursive element one loop over all its depths, and in each
// row the key of the row that holds it.
type nest struct {
	reached []visit // the recursive elements, as they are met
	holders map[*outline.Element]holders
	leads   map[*outline.Element]bool // to a recursive element
	names   map[string]bool           // local, of the loops that may be holders
}

func (b *builder) recursive(outermost visit) {
	n := &nest{holders: map[*outline.Element]holders{}, leads: map[*outline.Element]bool{}, names: map[string]bool{}}
	for _, member := range outermost.Nest.Members {
		n.names[member.Local] = true
		n.findLeads(member)
	}
	all := namesakes{}
	for _, e := range outermost.Reach() {
		all.add(e.Name)
	}

	var loops []*loop
	n.reached = []visit{outermost}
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
	for i, l := range loops {
		l.parentKey = n.holders[l.element].key(outermost.words, i == 0)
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

// refer notes that a recursive element stands at the visited path.
func (n *nest) refer(p visit) {
	h, steps := n.holders[p.Element], len(p.words)-len(p.loop.words)
	if h.names == nil {
		if h.steps = steps; p.Element != n.reached[0].Element {
			n.reached = append(n.reached, p)
		}
	} else if h.steps != steps {
		h.steps = 0
	}
	if name := p.loop.element.Local; !slices.Contains(h.names, name) {
		h.names = append(h.names, name)
	}
	n.holders[p.Element], p.loop.holds = h, true
}

// holders are the loops in whose rows a recursive element stands.
type holders struct {
	names []string
	steps int // up to them, or 0 if that varies
}

// key finds the key of the holder. The outermost element of a nest, which lies at path, has none.
func (h holders) key(path []string, isOutermost bool) string {
	if len(h.names) == 0 {
		return ""
	}
	test, above := h.names[0], path[:len(path)-1]
	if len(h.names) > 1 {
		test = "*[self::" + strings.Join(h.names, " or self::") + "]"
	}
	if isOutermost && slices.ContainsFunc(h.names, func(name string) bool {
		return slices.ContainsFunc(above, func(word string) bool { return word == name || strings.HasSuffix(word, "_"+name) })
	}) {
		test += fmt.Sprintf("[ancestor::*[%d]]", len(above)) // not a namesake above the nest
	}
	switch {
	case h.steps == 0:
		return "generate-id(ancestor::" + test + "[1])"
	case isOutermost:
		return "generate-id(" + strings.Repeat("../", h.steps-1) + "parent::" + test + ")"
	}
	return "generate-id(" + strings.Repeat("../", h.steps-1) + "..)"
}
