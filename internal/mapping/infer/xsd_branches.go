package infer

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	xsd "github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/shape"
)

// maxWidth leaves room for keys and inherited values among the 1,600 columns of a PostgreSQL table.
const maxWidth = 1000

// A branch is an element at one path that a draft follows.
type branch struct {
	name     xsd.Name
	declared *shape.Child     // nil for one that only the samples have
	shape    *shape.Shape     // never nil
	seen     *outline.Element // with a Count of 0 if the samples lack it
	parent   *branch
	depth    int

	children  []*branch
	left      []xsd.Name        // the children that it does not follow
	elsewhere map[xsd.Name]bool // the children that are the rows of tables by type
	repeats   bool              // or it has too many columns to share a table
	isNest    bool              // all that it holds goes by type
	width     int               // about how many columns it adds to the table around it
}

func (d *drafter) branch(declared *shape.Child, seen *outline.Element, parent *branch) *branch {
	b := &branch{name: declared.Name, declared: declared, shape: declared.Shape(), seen: seen, parent: parent}
	b.repeats = declared.Most > 1
	b.isNest = d.reach == noPaths && parent == nil || d.reach == everyPath && !isProse(b.shape) && d.isRecursive(b.shape)
	if b.isNest {
		return b
	}
	return d.grow(b)
}

// undeclared makes the branch of an element that the samples have in a wildcard, or against the schema.
func (d *drafter) undeclared(seen *outline.Element, parent *branch) *branch {
	s := &shape.Shape{}
	if shape.Allows(parent.shape.AnyElements, seen.URI) { // the next file may have more in it
		anything := []*xsd.Wildcard{d.schema.AnyType.AnyAttribute}
		s = &shape.Shape{AnyElements: anything, AnyAttributes: anything, IsMixed: true}
	}
	return d.grow(&branch{name: schemaName(seen.Name), shape: s, seen: seen, parent: parent})
}

func (d *drafter) grow(b *branch) *branch {
	if b.seen == nil {
		b.seen = &outline.Element{}
	}
	if b.parent != nil {
		b.depth = b.parent.depth + 1
	}
	d.isTooDeep = d.isTooDeep || b.depth > maxDraftDepth
	b.width = 1 + max(len(b.shape.Attributes), len(b.seen.Attributes))
	if d.columns += b.width; b.repeats {
		d.tables++
	}
	if b.isProse() {
		return b
	}
	for _, c := range b.shape.Children {
		if d.isTooLarge() {
			return b
		}
		switch seen := b.seen.Child(outlineName(c.Name)); {
		case b.elsewhere[c.Name]:
		case d.follows(c, seen) && !b.liesIn(seen):
			b.children = append(b.children, d.branch(c, seen, b))
		default:
			b.left = append(b.left, c.Name)
		}
	}
	repeated := map[xsd.Name]bool{}
	for _, c := range b.seen.Children {
		name := schemaName(c.Name)
		repeated[name] = c.Most > 1
		switch {
		case b.shape.Child(name) != nil, c.Local == outline.Other:
		case b.liesIn(c.Element):
			b.left = append(b.left, name)
		default:
			b.children = append(b.children, d.undeclared(c.Element, b))
		}
	}
	for _, c := range b.children {
		c.repeats = c.repeats || repeated[c.name]
	}
	b.narrow()
	return b
}

func (d *drafter) follows(c *shape.Child, seen *outline.Element) bool {
	switch {
	case seen != nil || d.reach == everyPath:
		return true
	case d.reach == noPaths:
		return len(c.Shape().Children) == 0 || holdsProse(c)
	}
	return len(c.Shape().Children) == 0 && (c.Most == 1 || d.reach == usedBranches)
}

// liesIn reports whether following an element of the samples would lead in a circle.
func (b *branch) liesIn(seen *outline.Element) bool {
	return b != nil && (b.seen == seen || b.parent.liesIn(seen))
}

// narrow adds up a branch's width, and gives its widest children tables of their own until that fits.
func (b *branch) narrow() {
	var single []*branch
	for _, c := range b.children {
		if !c.repeats {
			b.width += c.width
			single = append(single, c)
		}
	}
	slices.SortStableFunc(single, func(x, y *branch) int { return y.width - x.width })
	for _, c := range single {
		if b.width > maxWidth && len(c.children) > 0 {
			c.repeats = true
			b.width -= c.width
		}
	}
}

func (d *drafter) isRecursive(s *shape.Shape) bool {
	recurs, isKnown := d.recurs[s]
	if !isKnown {
		recurs = slices.ContainsFunc(shape.Reach(holdsProse, s), func(c *shape.Child) bool { return c.Shape() == s })
		d.recurs[s] = recurs
	}
	return recurs
}

// isProse tells text with markup, in which spans nest in spans, from records that merely allow text.
func isProse(s *shape.Shape) bool {
	return s.IsMixed && slices.ContainsFunc(s.Children, func(c *shape.Child) bool {
		inner := c.Shape()
		again := inner.Child(c.Name)
		return inner.IsMixed && again != nil && again.Shape() == inner && !inner.HasSubtypes
	})
}

func holdsProse(c *shape.Child) bool { return isProse(c.Shape()) }

func (b *branch) isProse() bool { return b.parent != nil && isProse(b.shape) }
