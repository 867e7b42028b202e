package outline

import "github.com/xmlrows/xmlrows/internal/xml/xmlscan"

// Past these limits, names are counted as Other.
const (
	// maxSize paths stay below the 16,383 names that a map may mention, and take about 5 MB.
	maxSize = 16_000
	// maxWidth children or attributes of one element are more than a PostgreSQL
	// table has columns (1,600). Names that are so many are data.
	maxWidth = 2000
	// maxDepth, without recursion, is five times that of ISO 20022, among the deepest formats.
	maxDepth = 100
)

// Recursion is folded after foldEvery new paths, which spreads the cost thinly,
// or after foldNearLimit if a limit would otherwise be passed.
const (
	foldEvery     = 2048
	foldNearLimit = 64
)

// growth keeps an outline within its limits.
type growth struct{ size, unfolded int }

// weight counts a very long name as several.
func weight(name Name) int { return 1 + (len(name.Local)+len(name.URI))/256 }

func (g *growth) admit(name Name, siblings int) bool {
	if g.size+weight(name) > maxSize || siblings >= maxWidth {
		return false
	}
	g.size += weight(name)
	g.unfolded++
	return true
}

// findChild returns the Child that counts an element of the innermost open one.
func (t *tally) findChild(n *xmlscan.Name) *Child {
	if t.unfolded >= foldEvery || t.unfolded >= foldNearLimit && (t.top().depth >= maxDepth || t.size >= maxSize) {
		t.foldWhileOpen()
	}
	parent, name, written := t.top().Element, nameOf(n), n.Raw
	if c := parent.child(name); c != nil {
		return c
	}
	if parent.depth >= maxDepth || !t.admit(name, len(parent.Children)) {
		name, written = Name{Local: Other}, Other
		if c := parent.children[name]; c != nil {
			return c
		}
	}
	if parent.Nest != nil && parent.Nest.byName[name] != nil {
		return parent.addChild(parent.Nest.byName[name])
	}
	return parent.addChild(&Element{Name: name, Written: written, Nest: parent.Nest, depth: parent.depth + 1})
}

// child returns nil for a name that is new here.
func (e *Element) child(name Name) *Child {
	if e.Local != Other {
		return e.children[name]
	}
	if e.inside == nil {
		e.inside = &Child{Element: e}
	}
	return e.inside
}

func (t *tally) findAttribute(e *Element, n *xmlscan.Name) *Attribute {
	name, written := nameOf(n), n.Raw
	if e.attributes[name] == nil && (e.Local == Other || !t.admit(name, len(e.Attributes))) {
		name, written = Name{Local: Other}, Other
	}
	if a := e.attributes[name]; a != nil {
		return a
	}
	return e.addAttribute(name, written)
}

// foldWhileOpen folds the outline, and moves the open elements and their counts to the new one.
func (t *tally) foldWhileOpen() {
	counts := make([]int64, len(t.runs))
	for i := len(t.runs) - 1; i >= 0; i-- {
		r := t.runs[i]
		counts[i] = r.child.run
		r.child.owner, r.child.run = r.owner, r.run
	}
	fold(t.document)

	runs := t.runs
	t.runs = make([]run, 0, len(runs))
	for depth := range t.frames {
		f, end := &t.frames[depth], len(runs)
		if depth > 0 {
			f.Element = t.frames[depth-1].child(f.Name).Element
		}
		if depth+1 < len(t.frames) {
			end = int(t.frames[depth+1].runs)
		}
		for i := int(f.runs); i < end; i++ {
			t.countChild(f, f.child(runs[i].child.Name), counts[i])
		}
	}
	for _, m := range t.scanners {
		clear(m.children)
		clear(m.attributes)
	}

	t.size, t.unfolded = 0, 0
	for _, e := range t.document.Reach() {
		for _, c := range e.Children {
			t.size += weight(c.Name)
		}
		for _, a := range e.Attributes {
			t.size += weight(a.Name)
		}
	}
}
