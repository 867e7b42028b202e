package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/counting"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/simple"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

func (c *checker) describeUnexpected(f *frame, child *xmlscan.Name) string {
	t := f.place.typ
	var expected string
	switch end := "</" + f.name.Raw + ">"; {
	case f.isNil || t.content == noChildren && t.value == nil:
		expected = f.noContent()
	case t.content == noChildren:
		expected = "only text"
	case t.content == inAnyOrder && len(f.unseen(1)) > 0:
		expected = describeTerms(f.unseen(0), child, nil)
	case t.content == inAnyOrder:
		expected = describeTerms(f.unseen(0), child, []string{end})
	case f.isAmbiguous:
		return fmt.Sprintf("<%s> cannot be checked: the counts in its parent's content model overlap in more than "+
			"%d ways, which is the limit", child.Raw, counting.MaxThreads)
	case t.machine.IsComplete(f.currentThreads()):
		expected = describeTerms(t.machine.Expected(f.currentThreads()), child, []string{end})
	default:
		expected = describeTerms(t.machine.Expected(f.currentThreads()), child, nil)
	}
	return fmt.Sprintf("<%s> is not allowed here; expected %s", child.Raw, expected)
}

// describeTerms lists what may come, with the namespace of each name that differs in it from a nearby element.
func describeTerms(terms []model.Term, near *xmlscan.Name, last []string) string {
	var names []string
	for _, term := range terms {
		switch term := term.(type) {
		case *model.Wildcard:
			names = append(names, describeWildcard(term))
		case *model.Element:
			if !term.Abstract || len(term.Substitutes) == 0 {
				names = append(names, spellElement(term.Name, near))
			}
			for _, other := range term.Substitutes {
				names = append(names, spellElement(other.Name, near))
			}
		}
	}
	if names = append(slices.Compact(names), last...); len(names) == 0 {
		return "one of a choice that is empty"
	}
	return simple.Alternatives(names)
}

func describeSubstitutes(head *model.Element, near *xmlscan.Name) string {
	if len(head.Substitutes) == 0 {
		return "a member of its substitution group, which has none"
	}
	return describeTerms([]model.Term{head}, near, nil)
}

func spellElement(name model.Name, near *xmlscan.Name) string {
	if name.Space == near.URI {
		return "<" + strings.TrimSuffix(near.Raw, near.Local) + name.Local + ">"
	}
	if prefix, ok := near.PrefixOf(name.Space); ok && prefix != "" {
		return "<" + prefix + ":" + name.Local + ">"
	}
	return "<" + name.Local + "> in " + describeNamespace(name.Space)
}

func spellAttribute(name model.Name) string {
	switch name.Space {
	case "":
		return name.Local
	case model.XML:
		return "xml:" + name.Local
	}
	return name.Local + " in " + describeNamespace(name.Space)
}

func describeNamespace(space string) string {
	if space == "" {
		return "no namespace"
	}
	return fmt.Sprintf("the namespace %q", space)
}

func describeWildcard(w *model.Wildcard) string {
	switch {
	case w.Not && len(w.Spaces) == 0:
		return "any element"
	case w.Not:
		return "an element of another namespace"
	}
	spaces := make([]string, len(w.Spaces))
	for i, space := range w.Spaces {
		spaces[i] = describeNamespace(space)
	}
	return "an element in " + simple.Alternatives(spaces)
}

func describeType(t model.Type) string {
	if name := t.Def().Name.Local; name != "" {
		return name
	}
	return "the element's own type"
}

func (c *checker) describeUnknown(name *xmlscan.Name) string {
	reason := fmt.Sprintf("the schema declares no element <%s> in %s", name.Local, describeNamespace(name.URI))
	var globals []model.Term
	for _, e := range c.schema.AllElements {
		if e.Global && e.Name.Local == name.Local {
			return reason + "; expected it in " + describeNamespace(e.Name.Space)
		}
		if name.Depth == 1 && e.Global && !e.Abstract && e.Name.Space == c.schema.Namespace {
			globals = append(globals, e)
		}
	}
	if len(globals) == 0 {
		return reason
	}
	return reason + "; expected " + describeTerms(globals, name, nil)
}

func describeBadAttribute(t *elementType, name *xmlscan.Name) string {
	if t.allowsAnyAttributeIn(name.URI) {
		return "the schema declares no attribute " + spellAttribute(nameOf(name))
	}
	reason := "the attribute " + name.Raw + " is not allowed"
	if len(t.attributes) == 0 {
		return reason
	}
	names := make([]string, len(t.attributes))
	for i, a := range t.attributes {
		names[i] = spellAttribute(a.name)
	}
	if hint := suggest.Hint(name.Local, names); hint != "" {
		return reason + hint
	}
	return reason + "; expected " + simple.Alternatives(names)
}
