package xmlscan

import "strings"

// Well-known namespaces.
const (
	XMLNamespace   = "http://www.w3.org/XML/1998/namespace"
	XSINamespace   = "http://www.w3.org/2001/XMLSchema-instance"
	xmlnsNamespace = "http://www.w3.org/2000/xmlns/"
)

// Name is an element, attribute or instruction name at one place in the
// document's outline. It is immutable. One place may have several Names, since
// each scanner makes its own.
type Name struct {
	Raw, Local, URI string
	Parent          *Name // nil for the document
	Depth           int   // 0 for the document
	Bindings        []Binding
	Filter          Filter // nil where nothing is wanted
	Kind            Symbol
	IsID            bool // an attribute that the DTD declares as an ID, or xml:id
	KeepsSpace      bool // an element for which xml:space="preserve" is in force

	key   string // Raw, xml:space and Bindings: what tells it from its siblings
	scope *scope

	isUndeclared bool // its prefix
	rebinds      bool // its tag declares a prefix twice
}

// Binding is one namespace declaration. The default namespace has no Prefix.
type Binding struct{ Prefix, URI string }

// Path spells the name's place with local names, as in /Orders/Order/@id.
func (n *Name) Path() string {
	steps := make([]string, n.Depth+1)
	for at := n; at.Parent != nil; at = at.Parent {
		steps[at.Depth] = at.Local
		if at.Kind == Attribute {
			steps[at.Depth] = "@" + at.Local
		}
	}
	if n.Depth == 0 {
		return "/"
	}
	return strings.Join(steps, "/")
}

// Lookup returns the namespace that a prefix has at an element. The empty prefix gives the default namespace.
func (n *Name) Lookup(prefix string) (uri string, ok bool) { return n.scope.lookup(prefix) }

// PrefixOf returns a prefix that stands for a namespace at an element.
func (n *Name) PrefixOf(uri string) (prefix string, ok bool) {
	for at := n; at != nil; at = at.Parent {
		for _, b := range at.Bindings {
			if inForce, _ := n.Lookup(b.Prefix); inForce == uri {
				return b.Prefix, true
			}
		}
	}
	return "", false
}

// samePlace reports whether the same elements and namespaces are open at both.
func samePlace(a, b *Name) bool {
	for ; a != b; a, b = a.Parent, b.Parent {
		if a == nil || b == nil || a.key != b.key {
			return false
		}
	}
	return true
}

// scope links only the elements that declare namespaces.
type scope struct {
	outer *scope
	uris  map[string]string
}

func (s *scope) with(bindings []Binding) *scope {
	if len(bindings) == 0 {
		return s
	}
	inner := &scope{outer: s, uris: make(map[string]string, len(bindings))}
	for _, b := range bindings {
		inner.uris[b.Prefix] = b.URI
	}
	return inner
}

func (s *scope) lookup(prefix string) (string, bool) {
	for ; s != nil; s = s.outer {
		if uri, ok := s.uris[prefix]; ok {
			return uri, true
		}
	}
	if prefix == "xml" {
		return XMLNamespace, true
	}
	return "", prefix == ""
}

// Filter says what is wanted at and below one place of a document. It is asked
// once for each place, from any goroutine, and must not change.
type Filter interface {
	// Child returns the filter for a child element, or nil if nothing in it is wanted.
	Child(local, uri string) Filter
	// Attribute reports whether an attribute of this element is wanted.
	Attribute(local, uri string) bool
	// Symbol numbers a name within LocalMask and URIMask.
	Symbol(local, uri string) Symbol
	Wants() Wants
}

// PrefixGuesser is a Filter that can say what a prefix means where no element declares it.
// Without one, such a name is in no namespace.
type PrefixGuesser interface {
	// GuessNamespace is asked about a child of the given kind, Element or Attribute.
	GuessNamespace(kind Symbol, prefix, local string) string
}

// Wants is what a Filter asks of one element.
type Wants uint8

// What can be wanted.
const (
	WantSelf         Wants = 1 << iota // the element, even if nothing in it is wanted
	WantValue                          // its string value
	WantText                           // its text nodes
	WantComments                       // its comments
	WantInstructions                   // its processing instructions
	WantRecovery                       // it is a record, to be set aside if ill-formed
	// WantWords goes with WantText: blank text beside an element may be left out,
	// and plain text alone may be the element's value instead.
	WantWords
)
