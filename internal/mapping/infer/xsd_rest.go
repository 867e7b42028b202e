package infer

import (
	"slices"
	"strings"
)

// The last words of the names that hold whatever has no column of its own.
const (
	otherElements   = "other_xml"
	otherAttributes = "other_attributes"
	otherValues     = "other"
)

// maxUnion stays below the number of places past which the engine keeps every node.
const maxUnion = 32

// A rest is the children of an element that have no columns.
type rest struct {
	left    []string // the steps to those that can be named
	isOpen  bool     // there may be others, of any name but those in known
	known   []string
	extra   []string // the steps to further ones of a known name, which a wildcard allows
	hasList bool     // a known child is or holds a list, and so may have any size
}

// addRest keeps the rest as XML. The engine would hold every child that * passes, even one that
// a predicate then drops, so beside a list the rest is named, or else read value by value.
func (d *drafter) addRest(p visit, r rest) {
	var unknown []string
	for _, test := range r.known {
		unknown = append(unknown, "self::"+test)
	}
	anyOther := "*" + noneOf(unknown)
	steps := r.left
	switch {
	case r.isOpen && r.hasList:
		d.listValues(p, down(p.path, anyOther))
		steps = nil
	case r.isOpen || !r.hasList && len(r.left) > 2*len(r.known)+maxUnion/4:
		steps = []string{anyOther}
	}
	var parts []string
	for some := range slices.Chunk(slices.Concat(r.extra, steps), maxUnion) {
		parts = append(parts, "serialize("+strings.Join(some, " | ")+")")
	}
	switch {
	case len(parts) == 1:
		d.add(p, otherElements, down(p.path, parts[0]), "", "")
	case len(parts) > 1:
		d.add(p, otherElements, down(p.path, "concat("+strings.Join(parts, ", ")+")"), "", "")
	}
}

// listValues gives a row to each text and attribute in some elements.
func (d *drafter) listValues(p visit, elements string) {
	d.tables++
	p.words = append(slices.Clip(p.words), otherValues)
	p.path = elements + "//text()[normalize-space()] | " + elements + "/descendant-or-self::*/@*"
	p.mayLack = true
	p = d.enter(p, "The texts and attributes of elements that the schema leaves open.")
	p.loop.tableWords = max(p.loop.tableWords, 2)
	p.loop.varies = true
	d.add(p, "element_key", "generate-id(..)", "", "")
	d.add(p, "parent", "name(../..)", "", "")
	d.add(p, "element", "name(..)", "", "")
	d.add(p, "attribute", "name()", "", "")
	d.add(p, "value", ".", "", "")
}

func noneOf(tests []string) string {
	if len(tests) == 0 {
		return ""
	}
	return "[not(" + strings.Join(tests, " or ") + ")]"
}
