// Package outline surveys documents in one pass: which elements and attributes
// stand where, how often, and with what values.
//
// Memory is bounded whatever the documents hold. Elements that nest in
// themselves are merged (fold.go), and names past a limit are counted as "*".
package outline

import (
	"slices"
	"unicode/utf8"
)

// Other is the local name that stands for all the names past a limit.
const Other = "*"

const (
	maxSamples = 3
	// maxSampleBytes is more than a line of a terminal shows.
	maxSampleBytes = 120
	// sampledValues ends the search for different values in a field that has only one or two.
	sampledValues = 1000
)

// Name identifies an element or an attribute.
type Name struct {
	Local, URI string
	Label      *Label // only in a pivoted outline
}

// Values describes the values at one place that are not blank.
type Values struct {
	Filled  int64
	Bytes   int64
	Samples []string // the first few different ones, cut short
}

// Attribute is one attribute of an Element.
type Attribute struct {
	Name
	Written string // as first seen, with any prefix
	Count   int64  // of the elements that have it
	Most    int64  // in one element, if that is more than one; otherwise 0
	Values

	// The element that had it last, by its Count, and how often so far. Only blemished tags set them.
	owner, run int64
}

// Element stands for all the elements at one path. The document is one too, without a name.
type Element struct {
	Name
	Written    string
	Count      int64
	Attributes []*Attribute // in order of first appearance, as are Children
	Children   []*Child
	Text       Values // its own, without that of its children

	TextBeforeChild, TextAfterChild bool
	ContentDespiteNil               bool // it has text or children, and xsi:nil="true"

	// Nest is set on an element that is or lies in a recursive one.
	Nest *Nest

	depth      int
	attributes map[Name]*Attribute
	children   map[Name]*Child
	sightings  []sighting
	inside     *Child // of an Other, which counts all that it holds as itself
}

// Nest is an outermost recursive element and all that is inside it. There, each
// recursive name has one Element, at whatever depth it stands, so Children may lead in a circle.
type Nest struct {
	Members []*Element // the recursive ones, the outermost first
	byName  map[Name]*Element
}

// Child says how often one Element stands directly in another.
type Child struct {
	*Element
	Total   int64 // in all parents
	Parents int64 // that have any
	Most    int64 // in one parent
	least   int64 // among the parents that have any

	// The open parent that had it last, and how often so far.
	owner, run int64

	Order
	labelling
}

// Outline is what some documents hold.
type Outline struct {
	Document *Element // its Count is the number of documents
	Bytes    int64
}

// IsRecursive reports whether the element is one of its nest's Members.
func (e *Element) IsRecursive() bool { return e.Nest != nil && e.Nest.byName[e.Name] == e }

// IsMixed reports whether text ever stands beside child elements.
func (e *Element) IsMixed() bool { return e.TextBeforeChild || e.TextAfterChild }

// HasOthers reports whether some of its children or attributes are counted only as Other.
func (e *Element) HasOthers() bool {
	return e.children[Name{Local: Other}] != nil || e.attributes[Name{Local: Other}] != nil
}

// Least returns the fewest of a child that any of these elements has.
func (e *Element) Least(c *Child) int64 {
	if c.Parents < e.Count {
		return 0
	}
	return c.least
}

// Walk calls visit for each element below this one with the way down to it,
// the element last. It follows a recursive one only the first time.
func (e *Element) Walk(visit func(way []*Element)) {
	seen := map[*Element]bool{e: true}
	var descend func(parent *Element, way []*Element)
	descend = func(parent *Element, way []*Element) {
		for _, c := range parent.Children {
			if !seen[c.Element] {
				seen[c.Element] = true
				way := append(way, c.Element)
				visit(way)
				descend(c.Element, way)
			}
		}
	}
	descend(e, nil)
}

// Reach lists the element and all that can be found below it, each once, in document order.
func (e *Element) Reach() []*Element {
	found := []*Element{e}
	e.Walk(func(way []*Element) { found = append(found, way[len(way)-1]) })
	return found
}

func (e *Element) addChild(child *Element) *Child {
	if e.children == nil {
		e.children = map[Name]*Child{}
	}
	c := &Child{Element: child}
	e.children[child.Name], e.Children = c, append(e.Children, c)
	return c
}

func (e *Element) addAttribute(name Name, written string) *Attribute {
	if e.attributes == nil {
		e.attributes = map[Name]*Attribute{}
	}
	a := &Attribute{Name: name, Written: written}
	e.attributes[name], e.Attributes = a, append(e.Attributes, a)
	return a
}

// count adds some parents, which had from least to most each.
func (c *Child) count(total, parents, least, most int64) {
	if c.Parents == 0 || least < c.least {
		c.least = least
	}
	c.Total += total
	c.Parents += parents
	c.Most = max(c.Most, most)
}

func (c *Child) addCounts(from *Child) {
	if from.Parents > 0 { // it may stand only in a parent that is still open
		c.count(from.Total, from.Parents, from.least, from.Most)
	}
	c.merge(from.Order)
	c.isOpen, c.meetsNamesake = c.isOpen || from.isOpen, c.meetsNamesake || from.meetsNamesake
}

// addOwn adds all the counts of another Element but those of its children.
func (e *Element) addOwn(from *Element) {
	e.Count += from.Count
	e.Text.merge(from.Text)
	e.TextBeforeChild = e.TextBeforeChild || from.TextBeforeChild
	e.TextAfterChild = e.TextAfterChild || from.TextAfterChild
	e.ContentDespiteNil = e.ContentDespiteNil || from.ContentDespiteNil
	for _, a := range from.Attributes {
		twin := e.attributes[a.Name]
		if twin == nil {
			twin = e.addAttribute(a.Name, a.Written)
		}
		twin.Count += a.Count
		twin.Most = max(twin.Most, a.Most)
		twin.merge(a.Values)
	}
}

// add takes a value that is trimmed and not empty.
func (v *Values) add(value []byte) {
	v.Filled++
	v.Bytes += int64(len(value))
	if len(v.Samples) < maxSamples && v.Filled <= sampledValues {
		v.sample(value)
	}
}

func (v *Values) sample(value []byte) {
	if len(value) <= maxSampleBytes {
		v.addSample(string(value))
		return
	}
	end := maxSampleBytes
	for !utf8.RuneStart(value[end]) {
		end--
	}
	v.addSample(string(value[:end]) + "…")
}

func (v *Values) addSample(sample string) {
	if len(v.Samples) < maxSamples && !slices.Contains(v.Samples, sample) {
		v.Samples = append(v.Samples, sample)
	}
}

func (v *Values) merge(other Values) {
	v.Filled += other.Filled
	v.Bytes += other.Bytes
	for _, sample := range other.Samples {
		v.addSample(sample)
	}
}
