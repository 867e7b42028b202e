package dtd

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// An External is a DTD file that the user has named. Goroutines may share it.
type External struct {
	name  string
	text  []byte
	alone *DTD // for documents that declare nothing themselves
}

// LoadExternal reads the UTF-8 text of a DTD file. Errors start with name:line:column.
func LoadExternal(name string, text []byte) (*External, error) {
	ext := &External{name: name, text: withLineFeeds(bytes.Clone(text))}
	for pos := 0; pos < len(ext.text); {
		r, size := utf8.DecodeRune(ext.text[pos:])
		if r == utf8.RuneError && size == 1 {
			return nil, ext.errorAt(pos, errors.New("this is not UTF-8 text"))
		}
		if !xmlchar.IsChar(r) {
			return nil, ext.errorAt(pos, fmt.Errorf("XML does not allow the character %U", r))
		}
		pos += size
	}
	p := newParser(true)
	if err := ext.declare(p); err != nil {
		return nil, err
	}
	ext.alone = p.finish()
	return ext, nil
}

// Text returns the file's text, with its lines ending in LF.
func (ext *External) Text() string { return string(ext.text) }

// extSubset ::= TextDecl? extSubsetDecl
func (ext *External) declare(p *parser) error {
	s := &declarationRun{tokenReader: tokenReader{src: ext.text}}
	if s.space(); s.take("<?xml") && s.space() {
		s.pos += bytes.IndexByte(s.rest(), '>') + 1
	} else {
		s.pos = 0
	}
	p.file = ext.name
	err := p.declarations(s)
	if fault, ok := errors.AsType[*Error](err); ok {
		return ext.errorAt(fault.Offset, fault.Err)
	}
	return err
}

func (ext *External) errorAt(offset int, err error) error {
	before := ext.text[:offset]
	line := 1 + bytes.Count(before, []byte("\n"))
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Errorf("%s:%d:%d: %w", ext.name, line, column, err)
}
