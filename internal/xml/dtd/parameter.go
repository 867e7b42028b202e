package dtd

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

var (
	errNesting   = fault.New(fault.OverLimit, "entities are nested more than %d deep, which is the limit", maxNesting)
	errReference = errors.New(`"&" starts no valid reference; write it as &amp;`)
)

// A budget is the number of bytes that expansion may still read.
type budget int

func (b *budget) spend(n int) error {
	if *b < 0 {
		return errExpansion
	}
	if *b -= budget(n); *b < 0 {
		return errExpansion
	}
	return nil
}

// A parameter is a parameter entity.
type parameter struct {
	text     []byte
	err      error // why there is no text
	external bool
	open     bool
}

// include passes the text of a parameter entity to read, within the limits.
func (p *parser) include(name []byte, read func(text []byte) error) error {
	e := p.parameters[string(name)]
	switch {
	case e == nil:
		return fmt.Errorf("%%%s; is not declared", name)
	case e.err != nil:
		return e.err
	case e.open:
		return fmt.Errorf("%%%s; refers to itself", name)
	case p.nesting == maxNesting:
		return errNesting
	}
	const referenceCost = 32 // so that a swarm of tiny entities is refused as quickly as a few large ones
	if err := p.budget.spend(len(e.text) + referenceCost); err != nil {
		return err
	}
	e.open = true
	p.nesting++
	err := read(e.text)
	e.open = false
	p.nesting--
	return err
}

// includeDeclarations follows a reference that stands between declarations.
func (p *parser) includeDeclarations(s *declarationRun) error {
	name := referenceName(s.rest())
	s.pos += len(name) + len("%;")
	if e := p.parameters[string(name)]; e == nil || e.external {
		if !p.complete && p.unread == "" {
			p.unread = string(name)
		}
		return nil
	}
	return p.include(name, func(text []byte) error {
		return p.declarations(&declarationRun{tokenReader: tokenReader{src: text}})
	})
}

// appendFlat appends part of a declaration with the references outside its
// quotes expanded. After an error, the result holds the text before the fault.
func (p *parser) appendFlat(dst, text []byte) ([]byte, error) {
	for c := (tokenReader{src: text}); !c.done(); {
		rest := c.rest()
		if quoted, ok := c.literal(); ok {
			dst = append(dst, rest[:len(quoted)+2]...)
			continue
		}
		if rest[0] != '%' || referenceName(rest) == nil {
			dst = append(dst, rest[0])
			c.pos++
			continue
		}
		name := referenceName(rest)
		c.pos += len(name) + len("%;")
		if err := p.include(name, func(text []byte) (err error) {
			dst, err = p.appendFlat(append(dst, ' '), text)
			dst = append(dst, ' ')
			return err
		}); err != nil {
			return dst, err
		}
	}
	return dst, nil
}

// appendReplacement appends the replacement text of an entity's quoted value:
// characters and parameter entities are expanded, general entities are not.
func (p *parser) appendReplacement(dst, value []byte, inDocument bool) ([]byte, error) {
	for {
		n := bytes.IndexAny(value, "&%")
		if n < 0 {
			return append(dst, value...), nil
		}
		dst, value = append(dst, value[:n]...), value[n:]
		name := referenceName(value)
		n = len(name) + len("&;")
		switch {
		case value[0] == '%' && (name == nil || inDocument):
			return dst, errors.New(`"%" must be written as &#37; here`)
		case value[0] == '%':
			if err := p.include(name, func(text []byte) (err error) {
				dst, err = p.appendReplacement(dst, text, false)
				return err
			}); err != nil {
				return dst, err
			}
		case name != nil:
			dst = append(dst, value[:n]...)
		default:
			var err error
			if dst, n, err = appendCharacter(dst, value); err != nil {
				return dst, err
			}
		}
		value = value[n:]
	}
}

// appendCharacter decodes the character reference that should start text, and returns its length.
func appendCharacter(dst, text []byte) ([]byte, int, error) {
	if bytes.HasPrefix(text, []byte("&#")) {
		if r, n := xmlchar.CharRef(text); n > 0 {
			return utf8.AppendRune(dst, r), n, nil
		}
	}
	return dst, 0, errReference
}
