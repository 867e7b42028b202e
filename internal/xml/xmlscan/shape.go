package xmlscan

import (
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/xml/dtd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// maxRemembered bounds the names and predictions that a scanner carries from
// block to block: about 8 MB, and ten times what the largest known format needs.
const maxRemembered = 16 << 10

// fullBlocks is how long a cache that predictions have filled is still used. A document with
// that many paths would fill a new one at once.
const fullBlocks = 64

// shape is what a scanner knows of one element at one place in the outline.
// Its parents are the stack of open elements.
type shape struct {
	end     pattern // the end tag
	parent  *shape
	symbol  Symbol
	index   int32 // of name, in the cache's names
	kept    bool  // it goes on the tape
	passage bool  // and comes off again if nothing in it is wanted
	tryLeaf bool  // it often holds plain text alone, which needs no copy
	first   point // at the start of its content
	after   point // after its end, in the parent's content

	name         *Name
	recurs, seen bool // only markup that recurs is worth learning
	wants        Wants
	collects     bool // its character data is read, as text or as part of a value
	declared     []dtd.Attribute

	children               map[string]*shape
	attributes             map[string]*attribute // by written name, and by expanded name
	instructions           map[string]int32
	contentEdges, tagEdges map[string]*edge
}

// attribute is what a scanner knows of one attribute of a shape.
type attribute struct {
	lastTag *int64 // the last tag that had it, shared by every spelling of its name
	symbol  Symbol // 0 if it is not wanted
	index   int32
	after   point

	isNil, tokenized, isUndeclared bool
}

type shapeCache struct {
	document *shape
	names    []*Name // only appended to, since tapes share it
	dtd      *dtd.DTD
	roots    rootEdges
	size     int
	nameSize int // the part of size that is not predictions
	fullFor  int // blocks
}

// prepare empties a cache that is full or was built for another DTD.
func (c *shapeCache) prepare(s *Scanner, d *dtd.DTD) {
	if c.size >= maxRemembered {
		c.fullFor++
	}
	if c.document != nil && c.nameSize < maxRemembered && c.fullFor < fullBlocks && (d == nil || d.SameAttributes(c.dtd)) {
		return
	}
	*c = shapeCache{dtd: d, roots: rootEdges{point: emptyPoint(false)}}
	c.document = c.newShape(nil, &Name{Kind: Document, Filter: s.options.Filter})
}

func (c *shapeCache) register(name *Name) int32 {
	c.names = append(c.names, name)
	size := 1 + len(name.key)/256
	c.size, c.nameSize = c.size+size, c.nameSize+size
	return int32(len(c.names) - 1)
}

func (c *shapeCache) newShape(parent *shape, name *Name) *shape {
	sh := &shape{parent: parent, name: name, index: c.register(name), first: emptyPoint(false), after: emptyPoint(false)}
	sh.end = newPattern("</" + name.Raw + ">")
	if name.Filter != nil {
		sh.kept, sh.wants = true, name.Filter.Wants()
		sh.symbol = name.Kind | name.Filter.Symbol(name.Local, name.URI)
		sh.passage = sh.wants&WantSelf == 0
	}
	if name.KeepsSpace {
		sh.wants &^= WantWords // blank text counts here
	}
	inValue := parent != nil && parent.inValue()
	sh.collects = inValue || sh.wants&(WantValue|WantText) != 0
	sh.tryLeaf = !inValue && sh.wants&(WantText|WantWords) != WantText
	if inValue {
		sh.wants |= WantValue
	}
	return sh
}

func (sh *shape) inValue() bool { return sh.wants&WantValue != 0 }

// child returns the shape of an element whose name is known to be valid.
func (c *shapeCache) child(s *Scanner, parent *shape, like *Name) *shape {
	if sh := parent.children[like.key]; sh != nil {
		return sh
	}
	name := *like
	name.Parent, name.Depth, name.Filter = parent.name, parent.name.Depth+1, nil
	if parent.kept {
		name.Filter = parent.name.Filter.Child(name.Local, name.URI)
	}
	sh := c.newShape(parent, &name)
	sh.declared = s.dtd.Attributes([]byte(name.Raw))
	parent.tryLeaf = parent.tryLeaf && parent.inValue()
	put(&parent.children, name.key, sh)
	return sh
}

func put[V *shape | *attribute | *edge | int32 | bool](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

// childShape finds or makes the shape for a start tag. key is the tag's name,
// then its spaceKey, then a zero byte before each prefix and each URI that the tag binds.
func (s *Scanner) childShape(key []byte, pos int) *shape {
	if sh := s.shape.children[string(key)]; sh != nil {
		return sh
	}
	if s.shape.name.Depth >= MaxDepth {
		s.overLimit(pos, "elements are nested more than %s deep, which is the limit", strconv.Itoa(MaxDepth))
		return nil
	}
	name := Name{Kind: Element, Parent: s.shape.name, key: string(key)}
	raw, bindings, _ := strings.Cut(name.key, "\x00")
	name.Raw, name.KeepsSpace = cutSpaceKey(raw, s.shape.name.KeepsSpace)
	if bindings != "" {
		parts := strings.Split(bindings, "\x00")
		for i := 0; i < len(parts); i += 2 {
			name.Bindings = append(name.Bindings, Binding{Prefix: parts[i], URI: parts[i+1]})
		}
	}
	name.scope = s.shape.name.scope.with(name.Bindings)
	if !s.checkBindings(&name, pos) || !s.resolve(&name, name.scope, pos) {
		return nil
	}
	return s.shapes.child(s, s.shape, &name)
}

func (s *Scanner) checkBindings(name *Name, pos int) bool {
	if len(name.Bindings) > 0 && len(name.scope.uris) < len(name.Bindings) && !s.dropRepeatedBindings(name, pos) {
		return false
	}
	for _, b := range name.Bindings {
		switch {
		case b.Prefix == "xmlns" || b.URI == xmlnsNamespace || (b.Prefix == "xml") != (b.URI == XMLNamespace):
			return s.fail(pos, "the prefix \"%s\" cannot be bound to \"%s\", since one of them is reserved", b.Prefix, b.URI)
		case b.Prefix != "" && b.URI == "":
			return s.fail(pos, "the prefix \"%s\" is bound to an empty namespace", b.Prefix)
		}
	}
	return true
}

// resolve sets a name's Local and URI.
func (s *Scanner) resolve(name *Name, in *scope, pos int) bool {
	prefix, local, prefixed := strings.Cut(name.Raw, ":")
	if !prefixed {
		name.Local = name.Raw
		if name.Kind == Element {
			name.URI, _ = in.lookup("")
		}
		return true
	}
	if prefix == "" || !isLocalName([]byte(local)) {
		return s.fail(pos, "\"%s\" is not a valid name: a colon may only stand between a prefix and a name", name.Raw)
	}
	uri, ok := in.lookup(prefix)
	name.Local, name.URI, name.isUndeclared = local, uri, !ok
	switch guesser, guesses := name.Parent.Filter.(PrefixGuesser); {
	case ok:
	case s.options.Strict || prefix == "xmlns":
		return s.fail(pos, "the prefix of \"%s\" is not declared: no enclosing element has xmlns:%s", name.Raw, prefix)
	case prefix == "xsi":
		name.URI = XSINamespace
	case guesses:
		name.URI = guesser.GuessNamespace(name.Kind, prefix, local)
	}
	return true
}

func isLocalName(b []byte) bool {
	return xmlchar.NameLength(b) > 0 && !strings.Contains(string(b), ":")
}

// attributeOf finds or makes an attribute of a shape.
func (s *Scanner) attributeOf(sh *shape, raw []byte, pos int) *attribute {
	if a := sh.attributes[string(raw)]; a != nil {
		return a
	}
	name := &Name{Raw: string(raw), Kind: Attribute, Parent: sh.name, Depth: sh.name.Depth + 1}
	name.key = "@" + name.Raw
	if !s.resolve(name, sh.name.scope, pos) {
		return nil
	}
	a := &attribute{lastTag: new(int64), after: emptyPoint(true), isNil: name.Local == "nil" && name.URI == XSINamespace}
	a.isUndeclared = name.isUndeclared
	name.IsID = name.Raw == "xml:id"
	for _, d := range sh.declared {
		if d.Name == name.Raw {
			a.tokenized, name.IsID = d.Tokenized, name.IsID || d.ID
		}
	}
	a.index = s.shapes.register(name)
	if sh.kept && sh.name.Filter.Attribute(name.Local, name.URI) {
		a.symbol = Attribute | sh.name.Filter.Symbol(name.Local, name.URI)
	}
	if name.URI != "" {
		expanded := name.URI + " " + name.Local
		if twin := sh.attributes[expanded]; twin != nil {
			a.lastTag = twin.lastTag
		}
		put(&sh.attributes, expanded, a)
	}
	put(&sh.attributes, name.Raw, a)
	return a
}
