package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

// This file finds what the order and the likeness of siblings say about them.

func isStructured(e *outline.Element) bool { return len(e.Attributes)+len(e.Children) > 0 }

// arePeers reports whether two kinds of element have much the same fields, as records of two kinds do.
func arePeers(a, b *outline.Element) bool {
	fields := func(e *outline.Element) map[string]bool {
		all := map[string]bool{}
		for _, a := range e.Attributes {
			all["@"+a.Local] = true
		}
		for _, c := range e.Children {
			all[c.Local] = true
		}
		return all
	}
	first, second, shared := fields(a), fields(b), 0
	for name := range first {
		if second[name] {
			shared++
		}
	}
	return shared >= 2 && 2*shared > min(len(first), len(second)) && 4*shared >= max(len(first), len(second))
}

// isBroken reports whether other siblings stand between the elements of a list.
func isBroken(c *outline.Child) bool { return c.Stretches > c.Parents }

// minWideRecord fields are more than a code with its system and its caption has.
const minWideRecord = 5

// isLoneRecord reports whether an element that occurs once is a record like those of a list beside it, and no header.
func isLoneRecord(parent *outline.Element, lists []*outline.Child, c *outline.Child) bool {
	if c.Most > 1 || c.Label != nil || !isStructured(c.Element) || parent.Nest != nil {
		return false
	}
	return slices.ContainsFunc(lists, func(list *outline.Child) bool {
		if list.Label != nil || !isStructured(list.Element) {
			return false
		}
		// Beside several lists its values are copied nowhere, so only a wide record is worth a table.
		if len(lists) > 1 {
			return len(c.Attributes)+len(c.Children) >= minWideRecord && arePeers(c.Element, list.Element)
		}
		interrupts := c.AlwaysFollows(list.Name) && list.After == c.Name && isBroken(list)
		return interrupts || arePeers(c.Element, list.Element)
	})
}

// A heading is an element that the lists after it belong to, up to the next of its kind.
type heading struct {
	*outline.Child
	lines []*outline.Child
}

func findHeading(parent *outline.Element) (h heading) {
	at := slices.IndexFunc(parent.Children, func(c *outline.Child) bool { return c.Most > 1 })
	if at < 0 || parent.Nest != nil || parent.IsMixed() {
		return h
	}
	first := parent.Children[at]
	if first.Label != nil || first.Nest != nil || first.Local == outline.Other {
		return h
	}
	isSure := first.Stretches == first.Total
	for _, c := range parent.Children[at+1:] {
		if !isBroken(c) || c.Label != nil || c.Nest != nil || c.Local == outline.Other {
			continue
		}
		if arePeers(first.Element, c.Element) && (!c.AlwaysFollows(first.Name) || first.Stretches != first.Total) {
			return heading{}
		}
		isSure = isSure || c.AlwaysFollows(first.Name) && 5*first.Stretches >= 4*first.Total
		h.lines = append(h.lines, c)
	}
	if !isSure || h.lines == nil {
		return heading{}
	}
	h.Child = first
	return h
}

// isCovered reports whether each heading has lines, all of one kind, so that their rows show every heading.
func (h heading) isCovered() bool {
	return len(h.lines) == 1 && h.lines[0].AlwaysFollows(h.Name) && h.lines[0].Stretches == h.Total
}

// ownerOf returns the other kind of line that a line always follows, if it does so several times under a heading.
func (h heading) ownerOf(line *outline.Child) *outline.Child {
	at := slices.IndexFunc(h.lines, func(c *outline.Child) bool { return line.AlwaysFollows(c.Name) })
	if at < 0 || at > slices.Index(h.lines, line) || line.Stretches <= h.Total {
		return nil
	}
	return h.lines[at]
}

// keyOfLatest returns the key of the nearest earlier sibling of a kind.
func keyOfLatest(word, test string) field {
	return field{words: []string{word + "_key"}, value: "generate-id(preceding-sibling::" + test + "[1])", nameWords: 1}
}

// tie returns the fields that tie a line to its heading: its values if they can stand for it, or else its key.
func (b *builder) tie(h heading, p visit, test string) (fields []field, isCopied bool) {
	p.loop, p.path, p.mayLack = &loop{}, "preceding-sibling::"+test+"[1]", false
	b.content(p, b.formOf(p))
	if b.record == nil && (!h.isCovered() || p.loop.loops != nil) {
		return []field{keyOfLatest(p.words[len(p.words)-1], test)}, false
	}
	for i := range p.loop.fields {
		if f := &p.loop.fields[i]; f.nameWords == 0 {
			f.nameWords = min(len(f.words)-len(p.words)+1, 2)
		}
	}
	return p.loop.fields, b.record == nil
}

// minFacts kinds of sibling, each a table of its own, would be more than anyone opens.
const minFacts = 20

// findFacts returns an attribute that many kinds of plain value share, and those kinds. Their names are data.
func findFacts(parent *outline.Element) (mark string, kinds []*outline.Child) {
	byAttribute := map[string][]*outline.Child{}
	for _, c := range parent.Children {
		for _, a := range c.Attributes {
			if a.URI == "" {
				byAttribute[a.Local] = append(byAttribute[a.Local], c)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byAttribute)) {
		if some := byAttribute[name]; len(some) > len(kinds) && areFacts(some, name) {
			mark, kinds = name, some
		}
	}
	return mark, kinds
}

func areFacts(kinds []*outline.Child, mark string) bool {
	lists := 0
	for _, c := range kinds {
		hasIt := func(a *outline.Attribute) bool { return a.Name == outline.Name{Local: mark} && a.Count == c.Count }
		if len(c.Children) > 0 || c.Label != nil || c.Nest != nil || c.HasOthers() || c.ContentDespiteNil ||
			!slices.ContainsFunc(c.Attributes, hasIt) {
			return false
		}
		if c.Most > 1 {
			lists++
		}
	}
	return len(kinds) >= minFacts && 4*lists >= len(kinds)
}

// listFacts gives the facts one table, with a row for each.
func (b *builder) listFacts(parent visit, mark string, kinds []*outline.Child) {
	all := &outline.Element{}
	p := parent.list("values", "*[@"+mark+"]")
	for _, c := range kinds {
		p.loop.count += c.Total
		for _, a := range c.Attributes {
			at := slices.IndexFunc(all.Attributes, func(known *outline.Attribute) bool { return known.Name == a.Name })
			if at < 0 {
				all.Attributes = append(all.Attributes, a)
			} else if a.Most > all.Attributes[at].Most {
				all.Attributes[at] = a
			}
		}
	}
	p.Element, p.takesName = all, false
	p.addNameAnd(".")
	b.attributes(p)
}

// soleRecord returns the element that would be the document's list if there were two of it, or nil.
// That is the first with values of its own, in a chain of elements that each hold nothing else or are its plural.
func soleRecord(document *outline.Element) *outline.Element {
	if len(document.Children) != 1 {
		return nil
	}
	for e := document.Children[0].Element; e.Nest == nil && e.Text.Filled == 0; {
		var only *outline.Child
		for _, c := range e.Children {
			if c.Most > 1 || c.Label != nil {
				return nil
			}
			if isStructured(c.Element) && (len(e.Children) == 1 || isPlural(e.Local, c.Local) || wraps(c.Element)) {
				only = c
			}
		}
		if only == nil || only.Nest != nil {
			return nil
		}
		isValue := func(c *outline.Child) bool { return len(c.Children) == 0 && !isPlural(only.Local, c.Local) }
		isOnlyWrapper := len(only.Children) == 1 && isPlural(only.Local, only.Children[0].Local)
		if !isOnlyWrapper && (len(only.Attributes) > 0 || len(only.Children) > 1 ||
			slices.ContainsFunc(only.Children, isValue)) {
			return only.Element
		}
		e = only.Element
	}
	return nil
}

// wraps reports whether an element is named as a list of the one record in it.
func wraps(e *outline.Element) bool {
	return len(e.Children) == 1 && isPlural(e.Local, e.Children[0].Local) && isStructured(e.Children[0].Element)
}

func isPlural(list, item string) bool {
	list, item = strings.ToLower(list), strings.ToLower(item)
	plurals := []string{item + "s", item + "es", strings.TrimSuffix(item, "y") + "ies", item + "list"}
	return slices.Contains(plurals, list)
}

// listsIn counts the loops directly inside that of an element.
func (l *loop) listsIn(e *outline.Element) (n int) {
	if l.element == e {
		return len(l.loops)
	}
	for _, inner := range l.loops {
		n += inner.listsIn(e)
	}
	return n
}
