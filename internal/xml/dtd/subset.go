package dtd

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// A parser gathers declarations. The first declaration of a name is the one that counts.
type parser struct {
	dtd        *DTD
	declared   []*Entity // the general entities, in order
	parameters map[string]*parameter
	names      int      // declared so far
	element    *element // of the latest attribute list
	file       string   // the external file being read, if any

	// XML 1.0 section 5.1: a parameter entity that is not read might override
	// what follows it, which then does not count unless the DTD is complete.
	complete bool
	unread   string

	skim    bool // only look for the end
	budget  budget
	nesting int
}

// A declarationRun is a run of declarations: the internal subset, a file, or the text
// of a parameter entity.
type declarationRun struct {
	tokenReader
	inDocument bool // it ends at "]", and more text may be yet to come
	sections   int  // INCLUDE sections that are open
}

func newParser(complete bool) *parser {
	return &parser{
		dtd:        &DTD{entities: map[string]*Entity{}, elements: map[string]*element{}},
		parameters: map[string]*parameter{},
		complete:   complete,
		budget:     maxExpansion,
	}
}

// declarations reads s to its end. The error is ErrShort or an *Error.
func (p *parser) declarations(s *declarationRun) error {
	for {
		s.space()
		start := s.pos
		var err error
		switch {
		case s.inDocument && s.at("]"), s.done() && !s.inDocument && s.sections == 0:
			return nil
		case s.done():
			err = ErrShort
		default:
			err = p.next(s)
		}
		if p.budget < 0 {
			err = errExpansion
		} else if p.names > maxNames {
			err = fault.New(fault.OverLimit, "the DTD declares more than %d names, which is the limit", maxNames)
		}
		if errors.Is(err, ErrShort) && s.inDocument {
			return err
		}
		if err != nil {
			return &Error{start, fault.From(err, fault.IllFormed)} // no longer ErrShort
		}
	}
}

func (p *parser) next(s *declarationRun) error {
	switch {
	case s.take("<!--"):
		return s.comment()
	case s.take("<?"):
		return s.instruction()
	case s.take("<!["):
		return p.section(s)
	case s.sections > 0 && s.take("]]>"):
		s.sections--
		return nil
	case s.at("%") && referenceName(s.rest()) != nil:
		return p.includeDeclarations(s)
	case s.at("<!"):
		return p.markup(s)
	case !s.inDocument:
		return errors.New("expected a declaration such as <!ENTITY ...>")
	case s.at("<") && len(s.rest()) > 1:
		return errors.New(`the DOCTYPE is not closed: expected "]>" before this tag`)
	}
	return p.strayText(s)
}

// Comment ::= '<!--' (Char* without '--') '-->'
func (s *declarationRun) comment() error {
	body, after, _ := bytes.Cut(s.rest(), []byte("--"))
	if len(after) == 0 {
		return ErrShort
	}
	s.pos += len(body)
	if !s.take("-->") {
		return errors.New(`this comment holds "--" or is not closed`)
	}
	return nil
}

// PI ::= '<?' Name (S Char*)? '?>'
func (s *declarationRun) instruction() error {
	body, _, closed := bytes.Cut(s.rest(), []byte("?>"))
	if !closed {
		return ErrShort
	}
	s.pos += len(body) + len("?>")
	c := tokenReader{src: body}
	target := c.name()
	if target == "" || strings.Contains(target, ":") || strings.EqualFold(target, "xml") || !c.done() && !c.space() {
		return errors.New(`a processing instruction must start with a name, not "xml" and without a colon, and then a space`)
	}
	return nil
}

// conditionalSect ::= '<![' S? ('INCLUDE' | 'IGNORE') S? '[' ... ']]>'
func (p *parser) section(s *declarationRun) error {
	if s.inDocument {
		return errors.New(`"<![" is not allowed in a DOCTYPE, only in a DTD file`)
	}
	head, _, found := bytes.Cut(s.rest(), []byte("["))
	if !found {
		return ErrShort
	}
	s.pos += len(head) + 1
	keyword, err := p.appendFlat(nil, head)
	if err != nil {
		return err
	}
	switch string(xmlchar.Trim(keyword)) {
	case "INCLUDE":
		s.sections++
		return nil
	case "IGNORE":
		return s.skipSection()
	}
	return errors.New("a conditional section must be marked INCLUDE or IGNORE")
}

func (s *declarationRun) skipSection() error {
	for depth := 1; depth > 0; {
		switch {
		case s.done():
			return ErrShort
		case s.take("<!["):
			depth++
		case s.take("]]>"):
			depth--
		default:
			s.pos++
		}
	}
	return nil
}

// markup reads one declaration. If its ">" is missing, it ends where the next begins.
func (p *parser) markup(s *declarationRun) error {
	n, found := extent(s.rest(), ']')
	if !found {
		return ErrShort
	}
	text := s.rest()[len("<!"):n]
	s.pos += n
	if s.take(">"); p.skim {
		return nil
	}

	var unexpanded error
	if s.inDocument {
		text = withLineFeeds(text)
	}
	keyword := (&tokenReader{src: text}).name()
	body := text[len(keyword):]
	keyword = strings.ToUpper(keyword)
	if !s.inDocument && (keyword == "ENTITY" || keyword == "ATTLIST") {
		body, unexpanded = p.appendFlat(nil, body)
	}
	c, sound := &tokenReader{src: body}, false
	switch keyword { // elements and notations matter only to validation
	case "ENTITY":
		sound = p.entity(c, s.inDocument, unexpanded)
	case "ATTLIST":
		sound = p.attributeList(c, unexpanded)
	}
	if !sound && (bytes.Contains(text, []byte("<!ATTLIST")) || bytes.Contains(text, []byte("<!ENTITY"))) {
		return errors.New("a quote in this declaration is not closed, and hides the declarations after it")
	}
	return nil
}

// strayText passes over text between declarations, which is mostly the tail of
// an attribute list that was closed too early.
func (p *parser) strayText(s *declarationRun) error {
	n := bytes.IndexAny(s.rest()[1:], "<]%")
	if n < 0 {
		return ErrShort
	}
	if bytes.ContainsAny(s.rest()[:n+1], `"'`) && p.element != nil {
		p.loseDefaults(errors.New("a default stands outside the declaration"))
	}
	s.pos += n + 1
	return nil
}

// broken describes a declaration that cannot be used.
func (p *parser) broken(what string, cause error) error {
	if p.file == "" {
		return fmt.Errorf("the DOCTYPE's declaration of %s is broken: %w", what, cause)
	}
	return fmt.Errorf("the declaration of %s in %s is broken: %w", what, p.file, cause)
}
