package conform

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/shape"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

const (
	// maxPlaces stops */*/*/* from listing a million paths. Past it a value is unknown.
	maxPlaces = 20_000
	// maxWork bounds the places that all steps look at, at a few seconds' worth.
	maxWork = 50_000_000
)

// A search is one step under way.
type search struct {
	*checker
	xpath.Step
	space    string
	hasSpace bool // the test takes only names in space

	found      []*place
	passedOver []model.Name
	isOpen     bool // a wildcard allows the name
}

// step takes a step without its predicates. Its result's many is for one node of from.
func (c *checker) step(from value, step xpath.Step) value {
	if len(from.places) == 0 {
		return from.one()
	}
	if kind := step.Test.Kind; kind == xpath.CommentNode || kind == xpath.InstructionNode {
		return unknown
	}
	if c.work > maxWork {
		c.Partial = true
		return unknown
	}
	s := &search{checker: c, Step: step}
	s.resolvePrefix()
	many := s.run(from.places)
	v := value{places: distinct(s.found), isUnknown: from.isUnknown, many: many}
	isNamed := step.Test.Kind == xpath.NameTest && step.Test.Local != "*"
	for _, p := range v.places {
		if isNamed && !p.isNamed && p.parent == nil {
			c.named = append(c.named, p)
		}
		p.isNamed = p.isNamed || isNamed
	}
	switch {
	case len(v.places) > maxPlaces:
		return unknown
	case len(v.places) > 0 || from.isUnknown:
		v.isUnknown = v.isUnknown || s.isOpen && !isNamed
	default:
		s.reportNone(from.places)
		v.isUnknown = s.isOpen
	}
	return v
}

func (s *search) resolvePrefix() {
	switch prefix := s.Test.Prefix; {
	case prefix == "*", prefix == "" && s.Test.Local == "*":
	case prefix == "" && s.Axis == xpath.Attribute:
		s.hasSpace = true
	case prefix == "xml":
		s.space, s.hasSpace = model.XML, true
	case prefix == "xsi" && s.file.Spec.Namespaces[prefix] == "":
		s.space, s.hasSpace = model.XSI, true
	default:
		s.space, s.hasSpace = s.file.Spec.Namespaces[prefix]
	}
}

func (s *search) matches(name model.Name) bool {
	return s.Test.Kind == xpath.AnyNode || s.Test.Kind == xpath.NameTest && name.Local != "" &&
		(s.Test.Local == "*" || s.Test.Local == name.Local) && (!s.hasSpace || s.space == name.Space)
}

// takes is matches, and keeps the names that fail for a suggestion.
func (s *search) takes(name model.Name) bool {
	s.work++
	if s.matches(name) {
		return true
	}
	s.passedOver = append(s.passedOver, name)
	return false
}

func (s *search) noteWildcards(wildcards []*model.Wildcard) {
	s.isOpen = s.isOpen || len(wildcards) > 0 && (!s.hasSpace || shape.Allows(wildcards, s.space))
}

// run fills found, and gives the reason why one node may lead to several.
func (s *search) run(from []*place) (many func() string) {
	switch s.Axis {
	case xpath.Self:
		s.keep(from)
	case xpath.Attribute:
		return s.attributes(from)
	case xpath.Child:
		return s.children(from)
	case xpath.Parent:
		for _, p := range from {
			s.keep(s.parents(p))
		}
	case xpath.Ancestor:
		s.keep(s.ancestors(from))
	case xpath.AncestorOrSelf:
		s.keep(slices.Concat(from, s.ancestors(from)))
	case xpath.PrecedingSibling, xpath.FollowingSibling:
		var parents []*place
		for _, p := range from {
			parents = append(parents, s.parents(p)...)
		}
		return s.children(distinct(parents))
	case xpath.Preceding, xpath.Following:
		return s.descendants([]*place{s.document})
	case xpath.DescendantOrSelf:
		s.keep(from)
		return s.descendants(from)
	case xpath.Descendant:
		return s.descendants(from)
	}
	return nil
}

func (s *search) keep(places []*place) {
	for _, p := range places {
		isText := p.shape == nil && p.name.Local == ""
		if isText && s.Test.Kind == xpath.TextNode || s.takes(p.name) {
			s.found = append(s.found, p)
		}
	}
}

func (s *search) attributes(from []*place) func() string {
	var why string
	for _, p := range from {
		if p.child == nil {
			continue
		}
		before := len(s.found)
		for _, a := range p.shape.Attributes {
			if s.takes(a.Name) {
				s.found = append(s.found, p.leaf(a.Name))
			}
		}
		if len(s.found) > before+1 {
			why = p.String() + " may have several such attributes"
		}
		s.noteWildcards(p.shape.AnyAttributes)
		// Any element may have these.
		for _, local := range []string{"type", "nil", "schemaLocation", "noNamespaceSchemaLocation"} {
			if name := (model.Name{Space: model.XSI, Local: local}); len(s.found) == before && s.matches(name) {
				s.found = append(s.found, p.leaf(name))
			}
		}
	}
	return func() string { return why }
}

func (s *search) children(from []*place) func() string {
	for _, p := range from {
		if p.shape == nil {
			continue
		}
		for _, child := range p.shape.Children {
			if s.takes(child.Name) {
				s.found = append(s.found, p.element(child))
			}
		}
		s.noteWildcards(p.shape.AnyElements)
		// White space may stand between any elements.
		if s.Test.Kind != xpath.NameTest && p.child != nil && (p.shape.HasText() || len(p.shape.Children) > 0) {
			s.found = append(s.found, p.leaf(model.Name{}))
		}
	}
	return sync.OnceValue(func() string {
		for _, p := range s.found {
			if p.child != nil && p.child.Most > 1 {
				return p.String() + " may repeat"
			}
		}
		for _, p := range from {
			if len(s.found) > 1 && p.shape != nil && p.shape.Most(s.weight) > 1 {
				return p.String() + " may have several such children"
			}
		}
		return ""
	})
}

func (s *search) weight(c *shape.Child) int { return count(s.matches(c.Name)) }

func (s *search) descendants(from []*place) func() string {
	var shapes []*shape.Shape
	for _, p := range from {
		if p.shape != nil {
			shapes = append(shapes, p.shape)
			s.noteWildcards(p.shape.AnyElements)
		}
	}
	below := shape.Reach(nil, shapes...)
	for _, child := range below {
		if s.takes(child.Name) {
			s.found = append(s.found, s.placeAnywhere(child))
		}
		s.noteWildcards(child.Shape().AnyElements)
	}
	if s.Test.Kind == xpath.TextNode {
		s.isOpen = true
	}
	return sync.OnceValue(func() string {
		if s.mostBelow(shapes, below) > 1 {
			return "there may be several " + s.Test.String() + " below " + from[0].String()
		}
		return ""
	})
}

// mostBelow counts the matches in one of some shapes, up to shape.Many. Shapes may hold
// each other, so the counts are raised until none changes.
func (s *search) mostBelow(tops []*shape.Shape, below []*shape.Child) (most int) {
	inside := map[*shape.Shape]int{}
	weight := func(c *shape.Child) int { return s.weight(c) + inside[c.Shape()] }
	for hasGrown := true; hasGrown && s.work <= maxWork; {
		hasGrown = false
		isDone := map[*shape.Shape]bool{}
		for _, child := range slices.Backward(below) {
			if inner := child.Shape(); !isDone[inner] {
				isDone[inner] = true
				s.work += len(inner.Children)
				n := inner.Most(weight)
				hasGrown = hasGrown || n > inside[inner]
				inside[inner] = n
			}
		}
	}
	for _, top := range tops {
		most = max(most, top.Most(weight))
	}
	return most
}

// reportNone says that a step matches nothing. Where a wildcard allows it, only a likely slip is reported.
func (s *search) reportNone(from []*place) {
	var locals []string
	hint := ""
	for _, name := range s.passedOver {
		if name.Local == s.Test.Local {
			hint = fmt.Sprintf("; its namespace is %q", name.Space)
		} else if name.Local != "" {
			locals = append(locals, name.Local)
		}
	}
	slices.Sort(locals)
	if hint == "" && s.Test.Kind == xpath.NameTest {
		hint = s.elsewhere(from)
	}
	if hint == "" && s.Test.Kind == xpath.NameTest {
		hint = suggest.Hint(s.Test.Local, slices.Compact(locals))
	}
	what := s.Test.String()
	switch s.Axis {
	case xpath.Child:
	case xpath.Attribute:
		what = "@" + what
	case xpath.Descendant:
		what += " at any depth"
	default:
		what = s.Axis.String() + "::" + what
	}
	where := from[0].String()
	switch {
	case !s.isOpen:
		s.report(&s.Impossible, s.At, where+" has no "+what+hint)
	case strings.HasPrefix(hint, "; did you mean") && s.Test.Prefix == "":
		s.report(&s.Impossible, s.At, where+" has no "+what+", unless in a wildcard"+hint)
	}
}

// elsewhere finds the name as the other kind of node, or one level further down.
func (s *search) elsewhere(from []*place) string {
	if s.Axis != xpath.Child && s.Axis != xpath.Attribute || from[0].shape == nil {
		return ""
	}
	local := s.Test.Local
	isCalled := func(c *shape.Child) bool { return c.Name.Local == local }
	here := from[0].shape
	if slices.ContainsFunc(here.Attributes, func(a *shape.Attribute) bool { return a.Name.Local == local }) {
		return fmt.Sprintf("; did you mean %q?", "@"+local)
	}
	if slices.ContainsFunc(here.Children, isCalled) {
		return fmt.Sprintf("; did you mean %q?", local)
	}
	for _, child := range here.Children {
		if s.Axis == xpath.Child && from[0].child != nil && slices.ContainsFunc(child.Shape().Children, isCalled) {
			return fmt.Sprintf("; did you mean %q?", child.Name.Local+"/"+local)
		}
	}
	return ""
}
