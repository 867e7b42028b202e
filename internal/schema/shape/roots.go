package shape

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// Roots lists the global elements that are likeliest to start a document: those of the first
// file that have elements in them, and that no other holds.
func (x *Index) Roots() []*Child {
	isHeld := map[model.Name]bool{}
	var shapes []*Shape
	for _, root := range x.Document.Children {
		shapes = append(shapes, root.Shape())
	}
	for _, c := range Reach(nil, shapes...) {
		for _, e := range c.Elements {
			isHeld[e.Name] = isHeld[e.Name] || e.Global && c.Shape().Child(c.Name) != c
		}
	}
	roots := x.Document.Children
	for _, isUnlikely := range []func(*Child) bool{
		func(c *Child) bool { return c.Name.Space != x.schema.Namespace },
		func(c *Child) bool { return len(c.Shape().Children) == 0 },
		func(c *Child) bool { return isHeld[c.Name] },
		func(c *Child) bool { return c.Elements[0].Pos.File != x.schema.Files[0] },
	} {
		if likelier := slices.DeleteFunc(slices.Clone(roots), isUnlikely); len(likelier) > 0 {
			roots = likelier
		}
	}
	return roots
}
