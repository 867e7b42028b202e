// Package shape says what an element may hold as a path sees it: which names, how often and with what values,
// whatever their order. Substitution groups and the types that xsi:type may choose are merged in.
package shape

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// Many is the count that stands for two or more.
const Many = 2

// maxWork bounds the names merged for one schema, at a second's worth. Sets of types can multiply
// without end. Past it, a Shape allows anything.
const maxWork = 4_000_000

// Shape is what an element may hold that has one of some types.
type Shape struct {
	Types      []model.Type // as declared
	Children   []*Child     // in the schema's order
	Attributes []*Attribute
	Values     []*model.SimpleType // the types of its text, if that may be a simple value
	IsMixed    bool
	// HasSubtypes is set if xsi:type may choose a type that has other content.
	HasSubtypes   bool
	AnyElements   []*model.Wildcard
	AnyAttributes []*model.Wildcard

	particles  []*model.Particle // one for each type that has any
	children   map[model.Name]*Child
	attributes map[model.Name]*Attribute
}

// Child is the elements of one name in a Shape.
type Child struct {
	Name        model.Name
	Least, Most int // up to Many, and without what wildcards allow
	Elements    []*model.Element
	Doc         string

	index *Index
	shape *Shape
}

// Attribute is the attributes of one name in a Shape.
type Attribute struct {
	Name       model.Name
	IsRequired bool
	Values     []*model.SimpleType
	Doc        string

	requiredBy int // of the Shape's types
}

// Index makes each Shape of a schema once, when it is asked for. It is for one goroutine.
type Index struct {
	// Document has a child for each global element that is not abstract.
	Document *Shape

	schema  *model.Schema
	derived map[model.Type][]*model.ComplexType
	shapes  map[string]*Shape
	work    int
}

// NewIndex returns the index of a schema.
func NewIndex(schema *model.Schema) *Index {
	x := &Index{schema: schema, derived: map[model.Type][]*model.ComplexType{}, shapes: map[string]*Shape{}}
	for _, t := range schema.AllComplexTypes {
		// Nearly any type could replace a simple one or anyType, and in practice none does.
		if base, ok := t.Base.(*model.ComplexType); ok && !base.Builtin && t.Name.Local != "" {
			x.derived[base] = append(x.derived[base], t)
		}
	}
	roots := &model.Group{Compositor: model.Choice}
	for _, e := range schema.AllElements {
		if e.Global {
			alone := *e
			alone.Substitutes = nil
			roots.Particles = append(roots.Particles, &model.Particle{Min: 1, Max: 1, Term: &alone})
		}
	}
	x.Document = x.merge([]model.Type{&model.ComplexType{Particle: &model.Particle{Min: 1, Max: 1, Term: roots}}})
	return x
}

// Shape gives what the child may hold.
func (c *Child) Shape() *Shape {
	if c.shape == nil {
		c.shape = c.index.Of(c)
	}
	return c.shape
}

// Of gives what an element may hold that is any one of some children.
func (x *Index) Of(children ...*Child) *Shape {
	var declared, possible []model.Type
	seen := map[model.Type]bool{}
	var elements []*model.Element
	for _, c := range children {
		elements = append(elements, c.Elements...)
	}
	type use struct {
		t       model.Type
		blocked model.Derivation
	}
	var uses []use
	var keys []string
	for _, e := range elements {
		if u := (use{e.Type, e.Block}); !slices.Contains(uses, u) {
			uses = append(uses, u)
			keys = append(keys, fmt.Sprintf("%p/%d", u.t, u.blocked))
		}
	}
	slices.Sort(keys)
	key := fmt.Sprint(keys)
	if known := x.shapes[key]; known != nil {
		return known
	}
	var add func(t model.Type, blocked model.Derivation)
	add = func(t model.Type, blocked model.Derivation) {
		x.work++
		if complexType, ok := t.(*model.ComplexType); !seen[t] && (!ok || !complexType.Abstract) {
			seen[t] = true
			possible = append(possible, t)
		}
		for _, sub := range x.derived[t] {
			if sub.Derived&blocked == 0 && x.work <= maxWork {
				add(sub, blocked)
			}
		}
	}
	for _, u := range uses {
		if complexType, ok := u.t.(*model.ComplexType); ok {
			u.blocked |= complexType.Block
		}
		declared = appendNew(declared, u.t)
		add(u.t, u.blocked)
	}
	if len(possible) == 0 { // its subtypes are in a schema that was not given
		possible = declared
	}
	s := x.merge(possible)
	s.Types = declared
	s.HasSubtypes = slices.ContainsFunc(possible, func(t model.Type) bool { return !slices.Contains(declared, t) })
	x.shapes[key] = s
	return s
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (x *Index) merge(types []model.Type) *Shape {
	s := &Shape{children: map[model.Name]*Child{}, attributes: map[model.Name]*Attribute{}}
	var alternatives []counts
	for _, t := range types {
		if x.work > maxWork {
			t = x.schema.AnyType
		}
		if value := model.ValueType(t); value != nil {
			s.Values = appendNew(s.Values, value)
		}
		var found counts
		if t, ok := t.(*model.ComplexType); ok {
			s.IsMixed = s.IsMixed || t.Content == model.Mixed
			s.addAttributes(t)
			x.work += len(t.Attributes)
			if t.Particle != nil {
				s.particles = append(s.particles, t.Particle)
				found = x.count(s, t.Particle)
			}
		}
		alternatives = append(alternatives, found)
	}
	for c, n := range either(alternatives) {
		c.Least, c.Most = n.least, n.most
	}
	for _, a := range s.Attributes {
		a.IsRequired = a.requiredBy == len(types)
	}
	return s
}

func (s *Shape) addAttributes(t *model.ComplexType) {
	for _, use := range t.Attributes {
		declared := use.Attribute
		a := s.attributes[declared.Name]
		if a == nil {
			a = &Attribute{Name: declared.Name, Doc: cmp.Or(use.Doc, declared.Doc, declared.Type.Doc)}
			s.attributes[a.Name] = a
			s.Attributes = append(s.Attributes, a)
		}
		a.Values = appendNew(a.Values, declared.Type)
		if use.Required {
			a.requiredBy++
		}
	}
	if t.AnyAttribute != nil {
		s.AnyAttributes = appendNew(s.AnyAttributes, t.AnyAttribute)
	}
}

// Child gives the child of a name, or nil.
func (s *Shape) Child(name model.Name) *Child { return s.children[name] }

// Attribute gives the attribute of a name, or nil.
func (s *Shape) Attribute(name model.Name) *Attribute { return s.attributes[name] }

// HasText reports whether the element may have text of its own.
func (s *Shape) HasText() bool { return s.IsMixed || len(s.Values) > 0 }

// Reach lists the children that may stand below the shapes at any depth, nearest first.
// It does not look inside those for which stop, unless it is nil, is true.
func Reach(stop func(*Child) bool, from ...*Shape) []*Child {
	var found []*Child
	seen := map[*Shape]bool{}
	add := func(s *Shape) {
		if !seen[s] {
			seen[s] = true
			found = append(found, s.Children...)
		}
	}
	for _, s := range from {
		add(s)
	}
	for i := 0; i < len(found); i++ {
		if stop == nil || !stop(found[i]) {
			add(found[i].Shape())
		}
	}
	return found
}

// Allows reports whether any of the wildcards takes names in a namespace.
func Allows(wildcards []*model.Wildcard, space string) bool {
	return slices.ContainsFunc(wildcards, func(w *model.Wildcard) bool { return w.Allows(space) })
}
