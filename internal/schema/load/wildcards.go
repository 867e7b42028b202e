package load

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

func (l *loader) wildcard(n *node) *model.Wildcard {
	w := &model.Wildcard{Pos: n.pos()}
	switch n.get("processContents") {
	case "lax":
		w.Process = model.Lax
	case "skip":
		w.Process = model.Skip
	}
	switch list := n.get("namespace"); {
	case !n.has("namespace"), list == "##any":
		w.Not = true
	case list == "##other":
		w.Not = true
		w.Spaces = []string{"", n.file.space}
	default:
		for space := range strings.FieldsSeq(list) {
			switch space {
			case "##targetNamespace":
				space = n.file.space
			case "##local":
				space = ""
			case "##any", "##other":
				l.fail(n, "%s cannot be one of a list of namespaces", space)
			}
			w.Spaces = append(w.Spaces, space)
		}
	}
	slices.Sort(w.Spaces)
	w.Spaces = slices.Compact(w.Spaces)
	return w
}

// combine gives the wildcard that allows a namespace if keep says so of a's and b's answers. It is otherwise
// like a. If either is nil, it is the other.
func (l *loader) combine(a, b *model.Wildcard, keep func(inA, inB bool) bool) *model.Wildcard {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	w := &model.Wildcard{Not: keep(a.Not, b.Not), Process: a.Process, Pos: a.Pos}
	listed := slices.Concat(a.Spaces, b.Spaces)
	l.expand(a.Pos, len(listed))
	slices.Sort(listed)
	for _, space := range slices.Compact(listed) {
		if keep(a.Allows(space), b.Allows(space)) != w.Not {
			w.Spaces = append(w.Spaces, space)
		}
	}
	return w
}

func union(inA, inB bool) bool        { return inA || inB }
func intersection(inA, inB bool) bool { return inA && inB }
func difference(inA, inB bool) bool   { return inA && !inB }
