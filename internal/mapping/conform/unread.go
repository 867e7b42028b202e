package conform

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/schema/shape"
)

const (
	// maxUnread is more than anyone reads through.
	maxUnread = 1000
	// maxVisits bounds the paths that are looked at, which may number millions even if all are required.
	maxVisits = 200_000
)

// An unreadSearch lists the values that a document must have and that no expression reads. It looks in the
// elements that are required, and in optional ones if the map goes into them or through them.
type unreadSearch struct {
	*checker
	leads   map[*shape.Child]bool // to an element that the map finds by //
	visited map[*shape.Child]bool // of those
	open    map[*shape.Child]bool // on the way to the current place
	visits  int
}

func (c *checker) findUnread(plan *engine.Plan) {
	u := &unreadSearch{
		checker: c, leads: map[*shape.Child]bool{}, visited: map[*shape.Child]bool{}, open: map[*shape.Child]bool{},
	}
	for _, p := range c.ancestors(c.named) {
		u.leads[p.child] = true
	}
	for _, p := range c.named {
		u.leads[p.child] = true
	}
	roots := slices.DeleteFunc(slices.Clone(c.index.Document.Children), func(root *shape.Child) bool {
		return !c.document.element(root).isNamed
	})
	if len(roots) == 0 {
		roots = c.index.Roots()
		isAside := func(root *shape.Child) bool { return !u.leads[root] }
		if leading := slices.DeleteFunc(slices.Clone(roots), isAside); len(leading) > 0 {
			roots = leading
		}
	}
	for _, root := range roots {
		u.visit(c.document.element(root), plan.Reach().Child(root.Name.Local), true, false)
	}
}

// visit looks at an element. Its values are required if isNeeded is set, and its text is read if isTextRead is.
func (u *unreadSearch) visit(p *place, at engine.Reach, isNeeded, isTextRead bool) {
	if u.ignored[p] || u.ignored[u.anywhere[p.child]] || u.open[p.child] && !p.isNamed {
		return
	}
	if u.visits++; u.visits > maxVisits || len(u.Unread) >= maxUnread {
		u.Partial = true
		return
	}
	u.open[p.child] = true
	defer delete(u.open, p.child)

	isTextRead = isTextRead || at.IsRead()
	if isNeeded && len(p.shape.Values) > 0 && len(p.shape.Children) == 0 && !isTextRead && !at.Child("text()").IsRead() {
		u.Unread = append(u.Unread, p.String())
	}
	for _, a := range p.shape.Attributes {
		if isNeeded && a.IsRequired && !at.Child("@"+a.Name.Local).IsRead() && !u.ignores(p, a) {
			u.Unread = append(u.Unread, p.leaf(a.Name).String())
		}
	}
	for _, child := range p.shape.Children {
		next := at.Child(child.Name.Local)
		isNamed := next.IsNamed()
		isFirstLead := u.leads[child] && !u.visited[child]
		isByPath := p.elements[child] != nil && p.elements[child].isNamed
		if isNeeded && child.Least > 0 || isByPath || isFirstLead || isNamed && !u.visited[child] {
			u.visited[child] = true
			u.visit(p.element(child), next, isNamed || isNeeded && child.Least > 0, isTextRead)
		}
	}
}

func (u *unreadSearch) ignores(p *place, a *shape.Attribute) bool {
	anywhere := u.anywhere[p.child]
	return u.ignored[p.leaves[a.Name]] || anywhere != nil && u.ignored[anywhere.leaves[a.Name]]
}
