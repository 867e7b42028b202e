// Package simple checks text against the simple types of XML Schema 1.0.
//
// A type is compiled when it is first asked for, with the facets of all its bases. Two values are equal
// if they have the same key: a byte for the primitive type, and then the value in a canonical form.
package simple

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/textfn"
	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// Set compiles the types of one schema. It and its types learn as they are used, so they are for one goroutine.
// The zero value is ready.
type Set struct {
	types map[*model.SimpleType]*Type
}

// Type is a compiled simple type.
type Type struct {
	// A text of sureFrom to sureTo bytes is valid whatever it holds.
	sureFrom, sureTo int

	builtin
	white   model.WhiteSpace
	item    *Type
	members []*Type

	minLength, maxLength        int
	totalDigits, fractionDigits int
	patterns                    []pattern // a value matches each
	choices                     *enumeration
	lower, upper                *bound

	hasReferences bool
	err           *model.Error // the first fault in its facets or its bases'
}

// pattern is the pattern facets of one step of derivation.
type pattern struct {
	*textfn.Pattern
	written []string
}

type enumeration struct {
	keys    map[string]struct{}
	written []string
}

type bound struct {
	value
	kind    model.FacetKind
	written string
}

func (b *bound) isExclusive() bool {
	return b.kind == model.MinExclusive || b.kind == model.MaxExclusive
}

const unlimited = math.MaxInt

// Of returns a type, compiled. A facet that Verify refuses is left out.
func (s *Set) Of(def *model.SimpleType) *Type {
	if t := s.types[def]; t != nil {
		return t
	}
	t := s.inherit(def)
	t.white = def.WhiteSpace
	s.restrict(t, def)
	t.sureFrom, t.sureTo = t.sureLengths()
	if s.types == nil {
		s.types = map[*model.SimpleType]*Type{}
	}
	s.types[def] = t
	return t
}

// inherit returns a type as it is before its own facets.
func (s *Set) inherit(def *model.SimpleType) *Type {
	base, _ := def.Base.(*model.SimpleType)
	if !def.Builtin && base.Variety != model.AnyVariety {
		t := *s.Of(base)
		return &t
	}
	t := &Type{maxLength: unlimited, totalDigits: unlimited, fractionDigits: unlimited}
	switch def.Variety {
	case model.List:
		t.kind, t.item = listKind, s.Of(def.Item)
		t.hasReferences = t.item.hasReferences
		if def.Builtin {
			t.minLength = 1
		}
	case model.Union:
		t.kind = unionKind
		for _, member := range def.Members {
			t.members = append(t.members, s.Of(member))
			t.hasReferences = t.hasReferences || s.Of(member).hasReferences
		}
	default:
		t.setBuiltin(def.NearestBuiltin().Name.Local)
	}
	return t
}

// restrict adds the facets of one step.
func (s *Set) restrict(t *Type, def *model.SimpleType) {
	if len(def.Facets) == 0 {
		return
	}
	base := s.Of(def.Base.(*model.SimpleType))
	var alternatives []string
	var patternPos model.Pos
	for _, f := range def.Facets {
		if f.Kind == model.Pattern {
			alternatives, patternPos = append(alternatives, f.Value), f.Pos
		} else {
			t.note(f.Pos, t.addFacet(f, base))
		}
	}
	if alternatives == nil {
		return
	}
	compiled, err := textfn.CompilePattern(alternatives...)
	if t.note(patternPos, err); err == nil {
		t.patterns = append([]pattern{{compiled, alternatives}}, t.patterns...)
	}
}

func (t *Type) note(pos model.Pos, err error) {
	if err != nil && t.err == nil {
		t.err = &model.Error{Pos: pos, Message: err.Error()}
	}
}

func (t *Type) addFacet(f model.Facet, base *Type) (err error) {
	if !t.takes(f.Kind) {
		return fmt.Errorf("the facet %s does not apply to %s", f.Kind, t.describe())
	}
	switch f.Kind {
	case model.Length:
		err = readCount(f, &t.minLength)
		t.maxLength = t.minLength
	case model.MinLength:
		err = readCount(f, &t.minLength)
		t.minLength = max(t.minLength, base.minLength)
	case model.MaxLength:
		err = readCount(f, &t.maxLength)
		t.maxLength = min(t.maxLength, base.maxLength)
	case model.TotalDigits:
		err = readCount(f, &t.totalDigits)
	case model.FractionDigits:
		err = readCount(f, &t.fractionDigits)
	case model.Enumeration:
		err = t.addChoice(f, base)
	case model.MinInclusive, model.MinExclusive:
		err = t.readBound(f, &t.lower)
	case model.MaxInclusive, model.MaxExclusive:
		err = t.readBound(f, &t.upper)
	}
	return err
}

func readCount(f model.Facet, into *int) error {
	text := strings.Trim(f.Value, " \t\r\n")
	count, _ := strconv.Atoi(text) // the nearest int, if it is out of range
	if !isInteger([]byte(text)) || count < 0 || count == 0 && f.Kind == model.TotalDigits {
		return fmt.Errorf("%s is %s, which is not a count", f.Kind, Quote([]byte(f.Value)))
	}
	*into = count
	return nil
}

func (t *Type) addChoice(f model.Facet, base *Type) error {
	if t.choices == base.choices {
		t.choices = &enumeration{keys: map[string]struct{}{}}
	}
	key, err := base.KeyOf(f.Value, f.Bindings)
	if err != nil {
		return fmt.Errorf("the enumeration value is not of the base type: %w", err)
	}
	if t.kind == stringKind {
		key = key[1:] // so that a text can be looked up where it lies
	}
	t.choices.keys[key] = struct{}{}
	t.choices.written = append(t.choices.written, f.Value)
	return nil
}

func (t *Type) readBound(f model.Facet, into **bound) error {
	var r Reader
	b := &bound{kind: f.Kind, written: string(r.normalize([]byte(f.Value), model.Collapse))}
	text := []byte(b.written)
	if !t.isWellFormed(text) || !r.parse(t.kind, text, &b.value) {
		return fmt.Errorf("%s is %s, which is not %s", f.Kind, Quote(text), t.describe())
	}
	*into = b
	return nil
}

// sureLengths finds the sizes at which a string needs no reading. A character takes one to four bytes.
func (t *Type) sureLengths() (from, to int) {
	if t.kind != stringKind || t.form != nil || t.patterns != nil || t.choices != nil ||
		t.minLength > math.MaxInt32/4 || t.white == model.Collapse && t.minLength > 0 {
		return 1, 0
	}
	return max(4*t.minLength-3, 0), t.maxLength
}

// IsSure reports whether every text of so many bytes is valid. It spares most strings a call of Read.
func (t *Type) IsSure(size int) bool { return t.sureFrom <= size && size <= t.sureTo }

// HasReferences reports whether a value may be or hold an ID, an IDREF or an ENTITY.
func (t *Type) HasReferences() bool { return t.hasReferences }

// IsID reports whether the type is ID, or restricts it.
func (t *Type) IsID() bool { return t.reference == ID }

// KeyOf checks a value that is written in a schema, and returns its key.
func (t *Type) KeyOf(text string, bindings *model.Bindings) (string, error) {
	r := Reader{Scope: bindings}
	key, ok := r.Key(t, []byte(text))
	if !ok {
		return "", r.Explain([]byte(text))
	}
	return string(key), nil
}
