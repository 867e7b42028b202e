// Package model holds the components of an XML Schema 1.0 as plain data.
//
// Every reference is resolved and every derivation is applied: a complex type has its whole content and all its
// attributes, groups are written out, and occurrences stay counts. Components may be shared, and may form cycles
// through an element's type, but never through a base type or a particle. Nothing changes once a schema is loaded.
package model

import "strconv"

// The namespaces that XML Schema gives a meaning.
const (
	XSD = "http://www.w3.org/2001/XMLSchema"
	XSI = "http://www.w3.org/2001/XMLSchema-instance"
	XML = "http://www.w3.org/XML/1998/namespace"
)

// Name is a local name in a namespace. Space is empty for none, and Local is empty for an anonymous type.
type Name struct{ Space, Local string }

// String gives the name as {namespace}local, or as local alone if it has no namespace.
func (n Name) String() string {
	if n.Space == "" {
		return n.Local
	}
	return "{" + n.Space + "}" + n.Local
}

// Pos is where a component is written. It is zero for a built-in one.
type Pos struct {
	File string
	Line int
}

// String gives FILE:LINE.
func (p Pos) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// Error is a fault in a schema.
type Error struct {
	Pos     Pos
	Message string
}

func (e *Error) Error() string {
	if e.Pos.Line == 0 {
		return e.Pos.File + ": " + e.Message
	}
	return e.Pos.String() + ": " + e.Message
}

// Schema is the components of a set of schema documents.
type Schema struct {
	// The global components. Types includes the built-in ones.
	Elements   map[Name]*Element
	Attributes map[Name]*Attribute
	Types      map[Name]Type
	Notations  map[Name]*Notation

	// Every component, whether global, local or built in, in an order that depends only on the schema's text.
	AllElements     []*Element
	AllAttributes   []*Attribute
	AllSimpleTypes  []*SimpleType
	AllComplexTypes []*ComplexType
	AllIdentities   []*Identity

	AnyType       *ComplexType
	AnySimpleType *SimpleType

	Namespace string            // the target namespace of the first file
	Prefixes  map[string]string // for a namespace, the first prefix that the files bind to it
	Files     []string          // the files read, in order
}

// Bindings is the namespace declarations in scope at a place in a schema, innermost first. Nil has none.
type Bindings struct {
	Prefix, Space string
	Outer         *Bindings
}

// Lookup gives the namespace of a prefix. The empty prefix gives the default namespace, which may be empty.
func (b *Bindings) Lookup(prefix string) (space string, ok bool) {
	for ; b != nil; b = b.Outer {
		if b.Prefix == prefix {
			return b.Space, true
		}
	}
	if prefix == "xml" {
		return XML, true
	}
	return "", prefix == ""
}

// Derivation is a set of the ways in which one component can stand for another.
type Derivation uint8

// The members of a Derivation.
const (
	ByExtension Derivation = 1 << iota
	ByRestriction
	BySubstitution
	ByList
	ByUnion
)

// Value is a default or fixed value, as written.
type Value struct {
	Text     string
	Fixed    bool
	Bindings *Bindings // for a QName
	Pos      Pos
}

// Element is an element declaration.
type Element struct {
	Name       Name
	Type       Type   // never nil
	Value      *Value // nil if there is neither a default nor a fixed value
	Global     bool
	Nillable   bool
	Abstract   bool
	Block      Derivation
	Final      Derivation
	Identities []*Identity

	// Head is the element that this one names as its substitutionGroup, or nil.
	Head *Element
	// Substitutes is the other elements that may stand where this one is expected: the members of its group at
	// any depth, without those that are abstract or blocked.
	Substitutes []*Element

	Doc string
	Pos Pos
}

// Attribute is an attribute declaration.
type Attribute struct {
	Name   Name
	Type   *SimpleType // never nil
	Value  *Value
	Global bool
	Doc    string
	Pos    Pos
}

// AttributeUse is an attribute as one complex type has it.
type AttributeUse struct {
	Attribute *Attribute
	Required  bool
	Value     *Value // the use's own, or else the declaration's
	Doc       string // of a reference
	Pos       Pos
}

// Notation is a notation declaration.
type Notation struct {
	Name           Name
	Public, System string
	Pos            Pos
}
