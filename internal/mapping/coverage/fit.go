package coverage

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// What a lost value weighs against one that is read. The weights come from some
// 200 real feeds, exports, invoices and statements.
const (
	// A map's author has seen the fields of its own namespaces, and left out the minor ones.
	familiarWeight = 0.5
	foreignWeight  = 1
	// Foreign fields that come as a group are a record that the format only carries.
	carriedWeight = 2
	// A map that takes such a record as one cell calls it the content, and yet gives none of its fields.
	squashedWeight = 4
)

const (
	// manyFields read show that a document is of the map's own format, whatever else it
	// holds, as a signed invoice does. Exports that only borrow a format fill up to 11.
	manyFields = 15
	// manyTags of attributes alone are a list of records. Fewer are links or labels in a heading.
	manyTags = 10
)

// xhtmlNamespace marks up prose, which belongs in one cell.
const xhtmlNamespace = "http://www.w3.org/1999/xhtml"

// Fit is how well a map reads the records of a document.
//
// A record's fields are its child elements. One of which the map reads nothing is
// lost, with every text in it. What is unread beside something read, or in an
// attribute, is detail, and does not count. Records that the map has no table for are lost whole.
type Fit struct {
	// Unread lists the paths whose values no expression reads, in document order.
	Unread []string

	read, lost float64
	fields     int
}

// Loss is the weight of what is lost for each value that is read. It is 0 if many fields are read.
func (f Fit) Loss() float64 {
	if f.fields >= manyFields {
		return 0
	}
	return f.lost / max(f.read, 1)
}

// Measure compares a plan with the outline of a document, or of its start.
func Measure(o *outline.Outline, plan *engine.Plan) Fit {
	s := scale{familiar: map[string]bool{}, seen: map[*outline.Element]bool{}}
	document := s.visit(o.Document, plan.Reach(), 0)
	s.weigh(document, 0)
	if s.read == 0 {
		s.lost += s.tags
	}
	for _, u := range findUnread(o, plan) {
		if !u.isAboutDocument {
			s.Unread = append(s.Unread, u.Path)
		}
	}
	return s.Fit
}

// A scale weighs in two passes, since only the first shows which namespaces the map reads.
type scale struct {
	Fit
	familiar map[string]bool
	seen     map[*outline.Element]bool // a recursive element leads in a circle
	tags     float64                   // the values of records that have only attributes, and no table
}

// A branch is an element and what the map does with it.
type branch struct {
	*outline.Element
	children []*branch
	repeats  bool
	isRecord bool
	isWhole  bool // its children are read only as part of its value
	isRead   bool // something in it is
}

// visit counts what is read. records is how many of the innermost record around e there are, or 0.
func (s *scale) visit(e *outline.Element, at engine.Reach, records int64) *branch {
	s.seen[e] = true
	b := &branch{Element: e, isRecord: at.IsRecord()}
	if b.isRecord {
		records = e.Count
	}
	count := func(filled int64) {
		if filled > 0 {
			b.isRead, s.familiar[e.URI] = true, true
			s.fields++
			s.read += float64(min(filled, max(records, 1)))
		}
	}
	isNamed := func(c *outline.Child) bool { return at.Child(c.Local).IsNamed() }
	b.isWhole = at.IsRead() && len(e.Children) > 0 && !slices.ContainsFunc(e.Children, isNamed)
	if b.isWhole {
		count(e.Count)
	} else if e.Text.Filled > 0 && (at.IsRead() || at.Child("text()").IsRead()) {
		count(e.Text.Filled)
	}
	for _, a := range e.Attributes {
		if at.Child("@" + a.Local).IsRead() {
			count(a.Filled)
		}
	}
	for _, c := range e.Children {
		if s.seen[c.Element] {
			continue
		}
		child := &branch{Element: c.Element}
		if !b.isWhole {
			child = s.visit(c.Element, at.Child(c.Local), records)
		}
		child.repeats = c.Most > 1
		b.children = append(b.children, child)
		b.isRead = b.isRead || child.isRead
	}
	return b
}

// weigh counts what is lost in the children of b.
func (s *scale) weigh(b *branch, records int64) {
	if b.isRecord {
		records = b.Count
	}
	for _, c := range b.children {
		switch {
		case b.isWhole:
			if !b.IsMixed() && c.URI != b.URI && c.URI != xhtmlNamespace {
				s.lost += squashedWeight * countTexts(texts(c.Element), records)
			}
		case c.isRead || c.isRecord:
			s.weigh(c, records)
		case b.isRecord:
			s.lose(texts(c.Element), records)
		case records > 0:
		case !c.repeats:
			s.weigh(c, 0)
		default:
			s.loseRecords(c)
		}
	}
}

// loseRecords weighs an unread element that repeats outside the map's records.
func (s *scale) loseRecords(b *branch) {
	switch fields := texts(b.Element); {
	case len(fields) > 1:
		s.lose(fields, b.Count)
	case len(fields) == 0 && len(b.Attributes) > 1 && b.Count >= manyTags:
		s.tags += float64(b.Count)
	}
}

func (s *scale) lose(fields []*outline.Element, records int64) {
	foreign := slices.DeleteFunc(slices.Clone(fields), func(e *outline.Element) bool { return s.familiar[e.URI] })
	weight := float64(foreignWeight)
	if len(foreign) > 1 {
		weight = carriedWeight
	}
	inForeign := countTexts(foreign, records)
	s.lost += weight*inForeign + familiarWeight*(countTexts(fields, records)-inForeign)
}

// texts lists the elements with text at or below e. Prose counts as one, whatever its markup.
func texts(e *outline.Element) []*outline.Element {
	if e.IsMixed() {
		return []*outline.Element{e}
	}
	return slices.DeleteFunc(e.Reach(), func(e *outline.Element) bool {
		return e.Text.Filled == 0 || e.URI == xhtmlNamespace
	})
}

// countTexts counts a field at most once for each record, so that one long list decides nothing.
func countTexts(fields []*outline.Element, records int64) (total float64) {
	for _, e := range fields {
		total += float64(min(e.Text.Filled, records))
	}
	return total
}

// isAboutDocument reports whether an attribute says how to read the document, as a version or a schema does.
func isAboutDocument(a *outline.Attribute, depth int) bool {
	return depth == 1 || a.URI == xmlscan.XSINamespace || a.URI == xmlscan.XMLNamespace
}
