package dtd

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// An Attribute is the declaration of one attribute of an element.
type Attribute struct {
	Name       string
	Default    []byte // normalised
	HasDefault bool
	Tokenized  bool // its value goes through AppendTokenized
	ID         bool
	// Err stands for a default that cannot be read. It is a fault of any tag
	// that lacks the attribute; where the name is unreadable too, Name is empty.
	Err error
}

// An element gathers the attribute lists of one name.
type element struct {
	name       string
	attributes []Attribute
	seen       map[string]bool
}

// Attributes returns the declarations that affect an element's attributes:
// those of type CDATA without a default are left out. d may be nil.
func (d *DTD) Attributes(name []byte) []Attribute {
	if d == nil {
		return nil
	}
	if e := d.elements[string(name)]; e != nil {
		return e.attributes
	}
	return nil
}

// attributeList records as much as can be read, and reports whether that is all.
//
//	AttlistDecl ::= '<!ATTLIST' S Name (S Name S AttType S DefaultDecl)* S? '>'
func (p *parser) attributeList(c *tokenReader, unexpanded error) bool {
	c.space()
	name := c.name()
	if p.element = p.dtd.elements[name]; p.element == nil {
		p.element = &element{name: name, seen: map[string]bool{}}
		p.dtd.elements[name] = p.element
		p.names++
	}
	for c.space(); !c.done() && p.names <= maxNames; c.space() {
		a := Attribute{Name: c.name()}
		if a.Name == "" || !c.space() || !c.attributeType(&a) {
			break
		}
		c.space()
		ok := p.attributeDefault(c, &a)
		p.addAttribute(a)
		if !ok {
			break
		}
	}
	// What is left matters only if it may hold a default.
	if unexpanded != nil || bytes.ContainsAny(c.rest(), `"'%`) {
		p.loseDefaults(cmp.Or(unexpanded, errors.New(`each should read name CDATA "default"`)))
	}
	return c.done()
}

// AttType ::= 'CDATA' | 'ID' | 'IDREF' | ... | ('NOTATION' S)? '(' Nmtoken ('|' Nmtoken)* ')'
func (c *tokenReader) attributeType(a *Attribute) bool {
	switch kind := c.name(); kind {
	case "CDATA":
		return true
	case "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS":
		a.Tokenized, a.ID = true, kind == "ID"
		return true
	case "NOTATION", "":
		c.space()
		n := bytes.IndexAny(c.rest(), `)"'`)
		if !c.at("(") || n < 0 {
			return false
		}
		c.pos += n
		a.Tokenized = true
		return c.take(")")
	}
	return false
}

// DefaultDecl ::= '#REQUIRED' | '#IMPLIED' | ('#FIXED' S)? AttValue
func (p *parser) attributeDefault(c *tokenReader, a *Attribute) bool {
	if c.take("#") {
		if keyword := c.name(); keyword != "FIXED" {
			return keyword == "REQUIRED" || keyword == "IMPLIED"
		}
		c.space()
	}
	value, ok := c.literal()
	var err error
	switch {
	case ok:
		a.Default, err = p.dtd.appendNormalized(nil, value, 0, &p.budget)
	case !c.done():
		err = errors.New("its default must be in quotes")
	}
	if err != nil {
		a.Default, a.Err = nil, p.broken(fmt.Sprintf("the attribute %s of <%.100s>", a.Name, p.element.name), err)
		// A default that swallowed a declaration leaves the rest in doubt.
		return ok && !bytes.Contains(value, []byte("<!"))
	}
	if a.HasDefault = ok; ok && a.Tokenized {
		a.Default = AppendTokenized(nil, a.Default)
	}
	return ok
}

// loseDefaults notes that the current element may have defaults that cannot be read.
func (p *parser) loseDefaults(cause error) {
	p.addAttribute(Attribute{Err: p.broken(fmt.Sprintf("the attributes of <%.100s>", p.element.name), cause)})
}

func (p *parser) addAttribute(a Attribute) {
	if p.element.seen[a.Name] || p.unread != "" {
		return
	}
	p.element.seen[a.Name] = true
	p.names++
	if a.HasDefault || a.Tokenized || a.Err != nil {
		p.element.attributes = append(p.element.attributes, a)
	}
}

// AppendInAttribute appends what a reference to e stands for in an attribute value.
func (d *DTD) AppendInAttribute(dst []byte, e *Entity) ([]byte, error) {
	if e.Size > maxExpansion {
		return dst, errExpansion
	}
	room := budget(maxExpansion)
	return d.appendEntity(dst, e, 0, &room)
}

func (d *DTD) appendEntity(dst []byte, e *Entity, depth int, room *budget) ([]byte, error) {
	if err := room.spend(len(e.replacement)); err != nil {
		return dst, err
	}
	switch {
	case e.builtIn:
		return append(dst, e.Text...), nil
	case depth == maxNesting:
		return dst, errNesting
	case bytes.ContainsRune(e.replacement, '<'):
		return dst, fmt.Errorf(`the entity &%s; holds "<", which an attribute value cannot`, e.name)
	}
	return d.appendNormalized(dst, e.replacement, depth+1, room)
}

// appendNormalized follows XML 1.0 section 3.3.3, Attribute-Value Normalization.
func (d *DTD) appendNormalized(dst, value []byte, depth int, room *budget) ([]byte, error) {
	for len(value) > 0 {
		n := 1
		var err error
		switch c := value[0]; {
		case xmlchar.IsSpace(c):
			dst = append(dst, ' ')
		case c == '<':
			err = errors.New(`"<" must be written as &lt; in an attribute value`)
		case c != '&':
			dst = append(dst, c)
		case referenceName(value) == nil:
			dst, n, err = appendCharacter(dst, value)
		default:
			name := referenceName(value)
			n = len(name) + len("&;")
			var e *Entity
			if e, err = d.Entity(name); err == nil {
				dst, err = d.appendEntity(dst, e, depth, room)
			}
		}
		if err != nil {
			return dst, err
		}
		value = value[n:]
	}
	return dst, nil
}

// AppendTokenized appends value without outer spaces, and with each run of spaces as one.
func AppendTokenized(dst, value []byte) []byte {
	start := len(dst)
	for token := range bytes.SplitSeq(value, []byte(" ")) {
		if len(token) > 0 && len(dst) > start {
			dst = append(dst, ' ')
		}
		dst = append(dst, token...)
	}
	return dst
}
