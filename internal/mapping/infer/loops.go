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
	doc     string // from a schema

	tableWords int    // how many of its words name it at least
	exact      bool   // it gives no row for a parent that has none
	varies     bool   // its depth below its parent
	holds      bool   // recursive elements refer to it by key
	parentKey  string // for a recursive element, the key of what holds it
}

// A field is one value of a loop.
type field struct {
	words         []string
	value         string
	samples       []string
	typeName, doc string // from a schema
	nameWords     int    // how many of its words name it at least, or 0 for the usual
	isMinor       bool   // it says something about a pivoted value, and so stands after them all
}

// A visit is an element as a loop sees it.
type visit struct {
	*outline.Element
	loop    *loop
	path    string
	words   []string
	mayLack bool
	nest    *nest // nil outside recursive elements

	route      []string // the steps from the document, or nil if some are not plain
	isOptional bool     // some of its own parents have none
	named      int      // how many words there were at the first name from the data below the loop, or fewer
	takesName  bool     // the last word is that name, and belongs to the value
}

func (p visit) add(word, value string, samples []string) {
	words := p.words
	if word != "" {
		words = append(slices.Clip(words), word)
	}
	f := field{words: words, value: value, samples: samples}
	if p.named > len(p.loop.words) {
		f.nameWords, f.isMinor = len(words)-p.named+1, word != "" || !p.takesName
	}
	p.loop.fields = append(p.loop.fields, f)
}

// enter starts a loop at the element, and returns the visit as that loop sees it.
func (p visit) enter() visit {
	inner := &loop{element: p.Element, words: p.words, each: p.path, count: p.Count, mayLack: p.mayLack}
	if p.named > len(p.loop.words) {
		inner.tableWords = len(p.words) - p.named + 1
	}
	p.loop.loops = append(p.loop.loops, inner)
	p.loop, p.path, p.mayLack = inner, ".", false
	return p
}

type builder struct {
	steps  *steps
	record *outline.Element // or nil
	sole   *outline.Element // a record, though there is only one; or nil
	checks []string         // what a later document must pass
}

func (b *builder) document(document *outline.Element) *loop {
	top := &loop{}
	b.children(visit{Element: document, loop: top, route: []string{""}})
	return top
}

func (b *builder) children(parent visit) {
	siblings := namesakes{}
	for _, c := range parent.Children {
		siblings.add(c.Name)
	}
	var heading heading
	var tie []field
	lines := map[*outline.Child]*loop{}
	mark, facts := "", []*outline.Child(nil)
	if parent.nest == nil {
		heading = findHeading(parent.Element)
	}
	if b.record == nil && !parent.HasOthers() {
		mark, facts = findFacts(parent.Element)
	}
	if facts != nil || heading.Child != nil && heading.Element == b.record {
		heading.Child, heading.lines = nil, nil
	}
	lists := slices.DeleteFunc(slices.Clone(parent.Children), func(c *outline.Child) bool { return c.Most < 2 })
	value := valueChild(parent)
	if parent.takesName && len(parent.Children) == 2 && len(heading.lines) == 1 {
		value = heading.lines[0]
	}
	for _, c := range parent.Children {
		if c.Local == outline.Other {
			continue // only a map of one record comes here
		}
		if slices.Contains(facts, c) {
			if c == facts[0] {
				b.listFacts(parent, mark, facts)
			}
			continue
		}
		step := b.steps.element(c.Element, siblings)
		p := parent.below(c, step, c == value)
		b.checkHeadings(parent, p, step)
		b.checkFieldList(parent, c, step)
		if c != heading.Child && !slices.Contains(heading.lines, c) && holdsOnlyNames(c) && c.Element != b.record {
			p.loop = &loop{} // the names are in the header already, so only its checks are kept
			b.children(p)
			continue
		}
		if c == heading.Child {
			var isCopied bool
			if tie, isCopied = b.tie(heading, p, step.test); isCopied {
				continue
			}
		}
		l := b.child(p, c, b.record == nil && isLoneRecord(parent.Element, lists, c))
		if c == heading.Child {
			l.holds = true
		} else if slices.Contains(heading.lines, c) {
			if owner := heading.ownerOf(c); owner != nil && b.record == nil {
				ownerStep := b.steps.element(owner.Element, siblings)
				l.fields = slices.Insert(l.fields, 0, keyOfLatest(ownerStep.word, ownerStep.test))
				lines[owner].holds = true
			}
			l.fields, lines[c] = slices.Concat(tie, l.fields), l
		}
	}
}

// below returns the visit of a child. One that holds a named parent's value adds no word.
func (p visit) below(c *outline.Child, step nameTest, isValue bool) visit {
	path, word := down(p.path, step.test), step.word
	if c.Label != nil {
		path, word = labelled(p.path, step, c.Element)
	}
	p.route = p.routeTo(c, step)
	p.isOptional = p.Least(c) == 0 && c.Most == 1
	p.mayLack = p.mayLack || p.Least(c) == 0
	p.Element, p.path, p.takesName = c.Element, path, isValue
	if !isValue {
		p.words = append(slices.Clip(p.words), word)
	}
	if isNamed(c.Element) {
		p.takesName = true
		if p.named <= len(p.loop.words) {
			p.named = len(p.words)
		}
	}
	return p
}

// child reads an element, and returns its loop if it gets a plain one.
func (b *builder) child(p visit, c *outline.Child, isRecord bool) *loop {
	isRecord = isRecord || len(p.words) == 1 || c.Element == b.record || c.Element == b.sole
	switch form := b.formOf(p); {
	case c.IsRecursive() && p.nest != nil:
		p.nest.refer(p)
	case c.IsRecursive() && form == structured:
		b.recursive(p)
	case c.Most > 1 || isRecord || p.nest.mayHold(c.Element):
		p = p.enter()
		p.loop.count = c.Total
		b.content(p, form)
		return p.loop
	default:
		b.content(p, form)
	}
	return nil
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
	case flagValue(p) != "":
		p.add("", flagValue(p), p.Text.Samples)
	case !hasText && !isStructured(p.Element) && p.isOptional && !p.takesName:
		p.add("", down(p.path, "coalesce(., 'true')"), nil) // a later file may give it text
	case hasText || len(p.Children) == 0 && (len(p.Attributes) == 0 || p.takesName && valueAttribute(p) == nil):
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
	siblings, elements, value := namesakes{}, map[string]bool{}, valueAttribute(p)
	for _, a := range p.Attributes {
		siblings.add(a.Name)
	}
	for _, c := range p.Children {
		elements[c.Local] = true
	}
	for _, a := range p.Attributes {
		if a.Local == outline.Other || !p.shows(a) {
			continue
		}
		step := b.steps.attribute(a, siblings)
		if a == value && a.Most == 0 {
			step.word = ""
		} else if elements[step.word] {
			step.word += "_attribute"
		}
		addAttribute(p, step.word, down(p.path, step.test), a)
	}
}
