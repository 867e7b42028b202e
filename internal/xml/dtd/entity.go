package dtd

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/xmlrows/xmlrows/internal/fault"
)

const (
	// maxSize is where Entity.Size stops: far past any limit, yet eight times it fits 32 bits.
	maxSize = 1 << 27
	// maxFlattened bounds the text kept to spare expanding entities at each use.
	// Real DTDs need a few kilobytes.
	maxFlattened = 4 << 20
)

// An Entity is a general entity. Callers must not change it.
type Entity struct {
	// Text is finished character data if Plain is set, and otherwise
	// replacement text to scan as content.
	Text  []byte
	Plain bool
	// Size counts all the text that a full expansion reads, references
	// included, so it bounds time as well as length. It saturates.
	Size int

	name        string
	replacement []byte
	builtIn     bool
	external    bool
	unparsed    bool  // declared with NDATA
	err         error // why it cannot be used
	height      int   // of the entities nested in it, with itself; 0 until measured
	open        bool  // being measured
}

// Entity returns the entity of that name, or the reason why it cannot be used.
func (d *DTD) Entity(name []byte) (*Entity, error) {
	e := d.entities[string(name)]
	if e == nil {
		e = builtIn(name)
	}
	if e == nil {
		undeclared := fault.New(fault.UndeclaredEntity, "the entity &%s; is not declared", string(name))
		undeclared.Label = string(name)
		return nil, undeclared.Advise(
			"if a DTD file declares it, name that file with %s; if it is text, write its & as &amp;", fault.DTD.Ask())
	}
	if e.err != nil {
		return nil, e.err
	}
	return e, nil
}

// IsUnparsed reports whether the name is that of an entity declared with NDATA. The DTD may be nil.
func (d *DTD) IsUnparsed(name []byte) bool {
	return d != nil && d.entities[string(name)] != nil && d.entities[string(name)].unparsed
}

// entity records a declaration, even a broken one, and reports whether it is sound.
//
//	EntityDecl ::= '<!ENTITY' S ('%' S)? Name S (EntityValue | ExternalID NDataDecl?) S? '>'
func (p *parser) entity(c *tokenReader, inDocument bool, unexpanded error) bool {
	c.space()
	isParameter := c.take("%")
	c.space()
	name := c.name()
	reference := "&" + name + ";"
	if isParameter {
		reference = "%" + name + ";"
	}

	defined, err := p.entityDefinition(c, inDocument)
	text, external := defined.text, defined.external
	if strings.Contains(name, ":") {
		err = errors.New("the name of an entity cannot hold a colon")
	}
	err = cmp.Or(unexpanded, err)
	sound := err == nil
	switch {
	case err != nil:
		err = p.broken(reference, err)
	case external:
		err = fault.New(fault.Unreadable, "the entity %s is the external file %q, which is never opened",
			reference, text).Advise("declare its text in a file named with %s", fault.DTD.Ask())
	case p.unread != "":
		external = true
		err = fault.New(fault.Unreadable, "the entity %s is declared after %%%.100s;, which is never opened "+
			"and may change it", reference, p.unread).Advise("name that file with %s", fault.DTD.Ask())
	}

	if isParameter {
		if p.parameters[name] == nil {
			p.parameters[name] = &parameter{text: text, err: err, external: external}
			p.names++
		}
		return sound
	}
	// The user's file may give the text of an entity that the document keeps elsewhere.
	if old := p.dtd.entities[name]; (old == nil || old.external && p.file != "") && !isPredefined(name) {
		e := &Entity{name: name, replacement: text, external: external, unparsed: defined.unparsed, err: err}
		p.dtd.entities[name] = e
		p.declared = append(p.declared, e)
		p.names++
	}
	return sound
}

type definition struct {
	text               []byte // the replacement text, or the address of an external entity
	external, unparsed bool
}

func (p *parser) entityDefinition(c *tokenReader, inDocument bool) (d definition, err error) {
	spaced := c.space()
	value, ok := c.literal()
	if !ok {
		d.external = true
		value, ok = c.externalID()
		if d.unparsed = ok && c.space() && c.take("NDATA"); d.unparsed {
			ok = c.space() && c.name() != ""
		}
	}
	if c.space(); !spaced || !ok || !c.done() {
		return definition{}, errors.New(`it should read <!ENTITY name "text">`)
	}
	if d.text = value; !d.external {
		d.text, err = p.appendReplacement(nil, value, inDocument)
	}
	return d, err
}

// finish measures every entity, after which nothing changes.
func (p *parser) finish() *DTD {
	room := budget(maxFlattened)
	for _, e := range p.declared {
		p.dtd.measure(e, 0, &room)
	}
	return p.dtd
}

// measure fills in the exported fields of e and of the entities inside it.
func (d *DTD) measure(e *Entity, depth int, room *budget) {
	if e.height > 0 || e.err != nil {
		return
	}
	e.Text, e.Size, e.height = e.replacement, len(e.replacement), 1
	e.open = true
	plain, err := d.measureReferences(e, depth, room)
	e.open, e.err = false, err
	switch {
	case err != nil || !plain:
	case bytes.IndexByte(e.Text, '&') < 0:
		e.Plain = true
	case e.Size <= int(*room):
		*room -= budget(e.Size)
		e.Text, e.Plain = d.flatten(e.Text), true
	}
}

// measureReferences adds up the entities inside e, and reports whether all is character data.
func (d *DTD) measureReferences(e *Entity, depth int, room *budget) (plain bool, err error) {
	plain = !bytes.ContainsRune(e.Text, '<') && !bytes.Contains(e.Text, []byte("]]>"))
	for text := nextReference(e.Text); text != nil; text = nextReference(text[1:]) {
		name := referenceName(text)
		if name == nil {
			if _, _, err := appendCharacter(nil, text); err != nil {
				return false, fmt.Errorf("in the entity &%s;: %w", e.name, err)
			}
			continue
		}
		if inner := d.entities[string(name)]; inner != nil {
			if inner.open {
				return false, fmt.Errorf("the entity &%s; refers to itself", inner.name)
			}
			if depth == maxNesting {
				return false, errNesting
			}
			d.measure(inner, depth+1, room)
		}
		inner, err := d.Entity(name)
		if err != nil {
			return false, err
		}
		plain = plain && inner.Plain
		e.Size = min(e.Size+inner.Size, maxSize)
		if e.height = max(e.height, inner.height+1); e.height > maxNesting {
			return false, errNesting
		}
	}
	return plain, nil
}

// nextReference returns content from its first "&" outside comments, CDATA
// sections and processing instructions, or nil.
func nextReference(content []byte) []byte {
	for c := (tokenReader{src: content}); ; {
		n := bytes.IndexAny(c.rest(), "&<")
		if n < 0 {
			return nil
		}
		c.pos += n
		var end string
		switch {
		case c.at("&"):
			return c.rest()
		case c.take("<!--"):
			end = "-->"
		case c.take("<![CDATA["):
			end = "]]>"
		case c.take("<?"):
			end = "?>"
		default:
			c.pos++
		}
		skipped, _, _ := bytes.Cut(c.rest(), []byte(end))
		c.pos += len(skipped)
	}
}

// flatten expands text whose references are all valid and plain.
func (d *DTD) flatten(text []byte) []byte {
	var flat []byte
	for {
		n := bytes.IndexByte(text, '&')
		if n < 0 {
			return append(flat, text...)
		}
		flat, text = append(flat, text[:n]...), text[n:]
		if name := referenceName(text); name != nil {
			inner, _ := d.Entity(name)
			flat, n = append(flat, inner.Text...), len(name)+len("&;")
		} else {
			flat, n, _ = appendCharacter(flat, text)
		}
		text = text[n:]
	}
}
