package infer

import (
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

// A loop runs over an element that repeats, and reads the values that it has once.
type loop struct {
	element *outline.Element // nil for a list of elements or attributes by name
	words   []string         // of the path from the root
	each    string
	count   int64 // in the documents, or 0 if it is not known
	mayLack bool  // some parent has none
	fields  []field
	loops   []*loop

	exact     bool   // it gives no row for a parent that has none
	varies    bool   // its depth below its parent
	holds     bool   // recursive elements refer to it by key
	parentKey string // for a recursive element, the key of what holds it
}

// A field is one value of a loop.
type field struct {
	words   []string
	value   string
	samples []string
}

// A visit is an element as a loop sees it.
type visit struct {
	*outline.Element
	loop    *loop
	path    string
	words   []string
	mayLack bool
	nest    *nest // nil outside recursive elements
}

func (p visit) add(word, value string, samples []string) {
	words := p.words
	if word != "" {
		words = append(slices.Clip(words), word)
	}
	p.loop.fields = append(p.loop.fields, field{words, value, samples})
}

// enter starts a loop at the element, and returns the visit as that loop sees it.
func (p visit) enter() visit {
	inner := &loop{element: p.Element, words: p.words, each: p.path, count: p.Count, mayLack: p.mayLack}
	p.loop.loops = append(p.loop.loops, inner)
	p.loop, p.path, p.mayLack = inner, ".", false
	return p
}

type builder struct {
	steps  *steps
	record *outline.Element // or nil
}

func (b *builder) document(document *outline.Element) *loop {
	top := &loop{}
	b.children(visit{Element: document, loop: top})
	return top
}

func (b *builder) children(parent visit) {
	siblings := namesakes{}
	for _, c := range parent.Children {
		siblings.add(c.Name)
	}
	for _, c := range parent.Children {
		if c.Local == outline.Other {
			continue // only a map of one record comes here
		}
		step, p := b.steps.element(c.Element, siblings), parent
		p.Element, p.path, p.words = c.Element, down(p.path, step.test), append(slices.Clip(p.words), step.word)
		p.mayLack = p.mayLack || parent.Least(c) == 0
		switch form := b.formOf(p); {
		case c.IsRecursive() && p.nest != nil:
			p.nest.refer(p)
		case c.IsRecursive() && form == structured:
			b.recursive(p)
		case c.Most > 1 || len(p.words) == 1 || c.Element == b.record || p.nest.mayHold(c.Element):
			p = p.enter()
			p.loop.count = c.Total
			b.content(p, form)
		default:
			b.content(p, form)
		}
	}
}

func (b *builder) content(p visit, form form) {
	if form == openEnded {
		listElements(p)
		return
	}
	switch hasText := p.Text.Filled > 0; {
	case form == prose:
		p.add("", p.path, p.Text.Samples)
	case hasText && (len(p.Children) > 0 || p.ContentDespiteNil):
		p.add("", ownText(p.path), p.Text.Samples)
	case hasText || len(p.Children)+len(p.Attributes) == 0:
		p.add("", p.path, p.Text.Samples)
	}
	b.attributes(p)
	if form == prose {
		keepMarkup(p)
	} else {
		b.children(p)
	}
}

// maxRepeats is how many columns an attribute gets that some tag has more than once. Real files have two.
const maxRepeats = 4

// addAttribute keeps each value of a repeated attribute, since they may differ.
func addAttribute(p visit, word, path string, a *outline.Attribute) {
	switch {
	case a.Most == 0:
		p.add(word, path, a.Samples)
	case a.Most > maxRepeats:
		p.add(word, "string-join("+path+", '; ')", a.Samples)
	default:
		p.add(word, path+"[1]", a.Samples)
		for n := int64(2); n <= a.Most; n++ {
			p.add(fmt.Sprintf("%s_%d", word, n), fmt.Sprintf("%s[%d]", path, n), nil)
		}
	}
}

// ownText leaves out the text of children, and the layout around them.
func ownText(path string) string {
	return "replace(string-join(" + down(path, "text()") + `[normalize-space()], ''), '^\s+|\s+$', '')`
}

func (b *builder) attributes(p visit) {
	siblings, elements := namesakes{}, map[string]bool{}
	for _, a := range p.Attributes {
		siblings.add(a.Name)
	}
	for _, c := range p.Children {
		elements[c.Local] = true
	}
	for _, a := range p.Attributes {
		if a.Local == outline.Other {
			continue
		}
		step := b.steps.attribute(a, siblings)
		if elements[step.word] {
			step.word += "_attribute"
		}
		addAttribute(p, step.word, down(p.path, step.test), a)
	}
}
