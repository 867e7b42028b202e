package infer

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

// A form is the way that an element's content is read.
type form uint8

const (
	structured form = iota // a column for each value
	prose                  // text with markup in it, read whole
	openEnded              // too many names for columns, so a row for each
)

// proseShare tells text with markup, of which at least one part in so many lies
// outside the markup, from records with a stray word between them.
const proseShare = 5

func (b *builder) formOf(p visit) form {
	startsNest := p.IsRecursive() && p.nest == nil
	// What an Other holds is not known, and // would reach into it.
	if b.record == nil && (p.HasOthers() || startsNest && slices.ContainsFunc(p.Reach(), (*outline.Element).HasOthers)) {
		return openEnded
	}
	if !p.TextBeforeChild || !p.TextAfterChild || p.ContentDespiteNil || len(p.words) == 1 {
		return structured
	}
	var bytes int64
	for _, e := range p.Reach() {
		// Each level of prose inside prose would repeat all the text below it.
		holdsItself := !startsNest && slices.ContainsFunc(e.Children, func(c *outline.Child) bool { return c.Element == p.Element })
		if holdsItself || e == b.record && (e != p.Element || startsNest) {
			return structured
		}
		bytes += e.Text.Bytes
	}
	if p.Text.Bytes*proseShare < bytes {
		return structured
	}
	return prose
}

// keepMarkup adds what the text of prose does not show.
func keepMarkup(p visit) {
	var hasEmpty, hasAttributes bool
	for _, e := range p.Reach() {
		for _, c := range e.Children {
			hasEmpty = hasEmpty || c.Text.Filled == 0
			hasAttributes = hasAttributes || len(c.Attributes) > 0
		}
	}
	if hasEmpty { // such as a line break
		p.add("xml", "serialize("+p.path+")", nil)
	}
	if hasAttributes {
		p.mayLack = true
		list := p.list("attributes", "*//@*")
		list.add("element", "name(..)", nil)
		list.add("text", "string(..)", nil)
		list.addNameAnd(".")
	}
}

func listElements(p visit) {
	list := p.list("elements", "descendant-or-self::*")
	list.add("key", "generate-id()", nil)
	list.add(parentKey, "generate-id(parent::*)", nil)
	list.addNameAnd(ownText("."))
	if slices.ContainsFunc(p.Reach(), func(e *outline.Element) bool { return len(e.Attributes) > 0 }) {
		list = p.list("attributes", "descendant-or-self::*/@*")
		list.add("element_key", "generate-id(..)", nil)
		list.addNameAnd(".")
	}
}

// list starts a loop over nodes of any name.
func (p visit) list(noun, nodes string) visit {
	last := len(p.words) - 1
	p.words, p.path = append(slices.Clone(p.words[:last]), p.words[last]+"_"+noun), down(p.path, nodes)
	p = p.enter()
	p.loop.element, p.loop.count, p.loop.varies = nil, 0, true
	return p
}

func (p visit) addNameAnd(value string) {
	p.add("name", "name()", nil)
	p.add("value", value, nil)
}
