// Package dtd reads the prolog of a document: the XML declaration, and from the
// DOCTYPE what changes a document's values, which is entities and attribute lists.
//
// It validates nothing and opens nothing. A broken declaration is not an error
// in itself: its fault is kept, and reported by whatever depends on it. Time and
// memory are linear in the text, plus at most a few times maxExpansion.
package dtd

import (
	"errors"

	"github.com/xmlrows/xmlrows/internal/fault"
)

const (
	// maxExpansion bounds the text that one DTD's parameter entities and defaults
	// produce, or one entity in an attribute. It is the scanner's limit for a block.
	maxExpansion = 16 << 20
	// maxNesting bounds entities within entities. libxml2 stops at 40.
	maxNesting = 64
	// maxNames bounds the entities, elements and attributes declared, so that they
	// fit in 100 MB. HTML's entity set, among the largest, has about 2,100.
	maxNames = 200_000
)

// ErrShort means that the text ends before the construct does.
var ErrShort = errors.New("the text ends inside a declaration")

var errExpansion = fault.New(fault.OverLimit, "entities expand to more than %d MB, which is the limit", maxExpansion>>20)

// An Error is a fault at an offset of the text given.
type Error struct {
	Offset int
	Err    error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// A DTD holds the declarations in force for a document. It never changes, so
// goroutines may share it.
type DTD struct {
	entities map[string]*Entity
	elements map[string]*element
	// The DOCTYPE, if it has an internal subset, and what else its meaning depends on.
	source       string
	isStandalone bool
}

// Equal reports whether two DTDs, made with the same External, declare the same. Either may be nil.
func (d *DTD) Equal(other *DTD) bool {
	return d == other || d != nil && other != nil && d.source == other.source && d.isStandalone == other.isStandalone
}

// SameAttributes is Equal for the attribute lists alone.
func (d *DTD) SameAttributes(other *DTD) bool {
	return d.Equal(other) || d != nil && other != nil && len(d.elements)+len(other.elements) == 0
}

// Without returns the DTD of a document that has no DOCTYPE. ext may be nil.
func Without(ext *External) *DTD {
	if ext != nil {
		return ext.alone
	}
	return &DTD{}
}

// ParseDoctype reads the DOCTYPE at the start of src and returns its length.
// ext, which may be nil, stands for whatever external files the DOCTYPE names.
// The error is ErrShort or an *Error. The result does not refer to src.
//
//	doctypedecl ::= '<!DOCTYPE' S Name (S ExternalID)? S? ('[' intSubset ']' S?)? '>'
func ParseDoctype(src []byte, ext *External, standalone bool) (*DTD, int, error) {
	head, closed := extent(src, '[')
	if !closed {
		return nil, 0, ErrShort
	}
	c := tokenReader{src: src[:head+1]}
	if !c.take("<!DOCTYPE") || !c.space() || c.name() == "" {
		return nil, 0, &Error{c.pos, errors.New("<!DOCTYPE must be followed by a space and the name of the root element")}
	}
	if c.space() && c.pos < head {
		if _, ok := c.externalID(); !ok {
			return nil, 0, &Error{c.pos, errors.New(`a DOCTYPE names its DTD as SYSTEM "address" or PUBLIC "name" "address"`)}
		}
		c.space()
	}
	if c.take(">") {
		return Without(ext), c.pos, nil
	}
	if !c.take("[") {
		return nil, 0, &Error{c.pos, errors.New(`the DOCTYPE is not closed: expected ">"`)}
	}

	// A long DOCTYPE is offered again with each block, so see cheaply if it is all here.
	skimmer := newParser(true)
	skimmer.skim = true
	if _, err := skimmer.internalSubset(src, c.pos); errors.Is(err, ErrShort) {
		return nil, 0, err
	}
	p := newParser(standalone || ext != nil)
	n, err := p.internalSubset(src, c.pos)
	if err != nil {
		return nil, 0, err
	}
	// The file is read anew because the document's parameter entities steer it.
	if ext != nil {
		if err := ext.declare(p); err != nil {
			return nil, 0, &Error{0, err}
		}
	}
	d := p.finish()
	if len(d.entities)+len(d.elements) > 0 || ext != nil {
		d.source, d.isStandalone = string(src[:n]), standalone
	}
	return d, n, nil
}

// internalSubset reads from just after the "[" and returns where the DOCTYPE ends.
func (p *parser) internalSubset(src []byte, from int) (int, error) {
	s := &declarationRun{tokenReader: tokenReader{src: src, pos: from}, inDocument: true}
	if err := p.declarations(s); err != nil {
		return 0, err
	}
	s.take("]")
	if s.space(); s.done() {
		return 0, ErrShort
	}
	if !s.take(">") {
		return 0, &Error{s.pos, errors.New(`the DOCTYPE is not closed: expected ">" after "]"`)}
	}
	return s.pos, nil
}
