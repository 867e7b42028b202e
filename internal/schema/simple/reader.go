package simple

import (
	"bytes"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// Scope says what the prefixes mean where a value stands.
type Scope interface {
	Lookup(prefix string) (space string, ok bool)
}

// Reference is an ID, IDREF or ENTITY in a value.
type Reference struct {
	Kind ReferenceKind
	Name []byte
}

// Reader checks one value after another. All that it returns is valid until the next.
type Reader struct {
	Scope      Scope
	References []Reference // in the latest value

	key     []byte
	scratch []byte
	value   value
	failure failure
}

// Read reports whether a text is a value of the type. If not, Explain says why.
func (r *Reader) Read(t *Type, text []byte) bool {
	r.key, r.scratch, r.References = r.key[:0], r.scratch[:0], r.References[:0]
	_, ok := r.read(t, text, false)
	return ok
}

// Key is Read, but also returns the value's key.
func (r *Reader) Key(t *Type, text []byte) ([]byte, bool) {
	r.key, r.scratch, r.References = r.key[:0], r.scratch[:0], r.References[:0]
	_, ok := r.read(t, text, true)
	return r.key, ok
}

// read returns the text with its white space normalized. If keyed, it appends to r.key.
func (r *Reader) read(t *Type, text []byte, keyed bool) (_ []byte, ok bool) {
	if t.white != model.Preserve {
		text = r.normalize(text, t.white)
	}
	start := len(r.key)
	keyed = keyed || t.choices != nil && t.kind != stringKind
	switch {
	case t.kind == unionKind:
		text, ok = r.readUnion(t, text, keyed)
	case t.kind == listKind:
		ok = r.readList(t, text, keyed)
	case !t.isWellFormed(text):
		ok = r.fail(t, wrongForm, text)
	case t.kind >= decimalKind:
		ok = r.readOrdered(t, text, keyed)
	default:
		ok = r.readUnordered(t, text, keyed)
	}
	if !ok {
		return nil, false
	}
	if t.choices != nil {
		key := text
		if t.kind != stringKind {
			key = r.key[start:]
		}
		if _, ok := t.choices.keys[string(key)]; !ok {
			return nil, r.fail(t, notListed, text)
		}
	}
	for i := range t.patterns {
		if matches, isKnown := t.patterns[i].Match(text); !isKnown {
			return nil, r.failAt(t, tooAmbiguous, text, i)
		} else if !matches {
			return nil, r.failAt(t, unmatched, text, i)
		}
	}
	return text, true
}

func (r *Reader) readUnion(t *Type, text []byte, keyed bool) ([]byte, bool) {
	key, references := len(r.key), len(r.References)
	for _, member := range t.members {
		if normal, ok := r.read(member, text, keyed); ok {
			return normal, true
		}
		r.key, r.References = r.key[:key], r.References[:references]
	}
	return nil, r.fail(t, wrongForm, text)
}

func (r *Reader) readList(t *Type, text []byte, keyed bool) bool {
	if keyed {
		r.key = append(r.key, byte(listKind))
	}
	count := 0
	for rest := text; len(rest) > 0; count++ {
		var item []byte
		item, rest, _ = bytes.Cut(rest, []byte(" "))
		end := len(r.key)
		if _, ok := r.read(t.item, item, keyed); !ok {
			r.failure.isItem = true
			return false
		}
		if keyed {
			r.key = append(r.key, 0)
		} else {
			r.key = r.key[:end]
		}
	}
	return r.hasLength(t, text, count)
}

func (r *Reader) hasLength(t *Type, text []byte, length int) bool {
	return t.minLength <= length && length <= t.maxLength || r.failAt(t, wrongLength, text, length)
}

func (r *Reader) readUnordered(t *Type, text []byte, keyed bool) bool {
	if keyed {
		r.key = append(r.key, byte(t.kind))
	}
	switch t.kind {
	case qnameKind, notationKind:
		return r.readQName(t, text, keyed) // by the specification, any length will do
	case booleanKind:
		if keyed && (text[0] == 't' || text[0] == '1') {
			r.key = append(r.key, '1')
		}
		return true
	case hexKind:
		if keyed {
			r.key = append(r.key, bytes.ToUpper(text)...)
		}
		return r.hasLength(t, text, len(text)/2)
	case base64Kind:
		if keyed {
			r.key = append(r.key, bytes.ReplaceAll(text, []byte(" "), nil)...)
		}
		if t.minLength == 0 && t.maxLength >= len(text) {
			return true
		}
		octets, _ := base64Octets(text)
		return r.hasLength(t, text, octets)
	}
	if keyed {
		r.key = append(r.key, text...)
	}
	if t.reference != 0 {
		r.References = append(r.References, Reference{t.reference, text})
	}
	return len(text) <= t.maxLength && (len(text)+3)/4 >= t.minLength || r.hasLength(t, text, utf8.RuneCount(text))
}

// ResolveQName returns the name that a text stands for, if it is a QName with a declared prefix.
func ResolveQName(text []byte, in Scope) (model.Name, bool) {
	colon := bytes.IndexByte(text, ':')
	space, ok := in.Lookup(string(text[:max(colon, 0)]))
	return model.Name{Space: space, Local: string(text[colon+1:])}, ok && isQName(text)
}

func (r *Reader) readQName(t *Type, text []byte, keyed bool) bool {
	name, ok := ResolveQName(text, r.Scope)
	if keyed {
		r.key = append(append(append(r.key, name.Local...), ' '), name.Space...)
	}
	return ok || r.fail(t, unboundPrefix, text)
}

func (r *Reader) readOrdered(t *Type, text []byte, keyed bool) bool {
	if t.totalDigits != unlimited || t.fractionDigits != unlimited {
		whole, places := xsd.NeededDigits(text)
		if places > t.fractionDigits {
			return r.failAt(t, tooManyPlaces, text, places)
		}
		if whole+places > t.totalDigits {
			return r.failAt(t, tooManyDigits, text, whole+places)
		}
	}
	if t.form != nil && !keyed && t.lower == nil && t.upper == nil {
		return true
	}
	if !r.parse(t.kind, text, &r.value) {
		if t.kind == decimalKind {
			return r.fail(t, tooLong, text)
		}
		return r.fail(t, wrongForm, text)
	}
	if t.lower != nil && !t.lower.admits(t.kind, &r.value, 1) {
		return r.fail(t, tooLow, text)
	}
	if t.upper != nil && !t.upper.admits(t.kind, &r.value, -1) {
		return r.fail(t, tooHigh, text)
	}
	if keyed {
		r.key = r.value.appendKey(append(r.key, byte(t.kind)), t.kind)
	}
	return true
}

// admits reports whether a value is on the given side of the bound: 1 for above, or -1 for below.
func (b *bound) admits(k kind, v *value, side int) bool {
	order, ok := compare(k, v, &b.value)
	return ok && (order == side || order == 0 && !b.isExclusive())
}

// normalize copies the text only if it has to change more than its ends.
func (r *Reader) normalize(text []byte, how model.WhiteSpace) []byte {
	collapses := how == model.Collapse
	if collapses {
		text = xmlchar.Trim(text)
	}
	clean := 0
	for clean < len(text) && (text[clean] > ' ' || text[clean] == ' ' && (!collapses || text[clean+1] > ' ')) {
		clean++
	}
	if clean == len(text) {
		return text
	}
	start := len(r.scratch)
	r.scratch = append(r.scratch, text[:clean]...)
	for i := clean; i < len(text); i++ {
		if !xmlchar.IsSpace(text[i]) {
			r.scratch = append(r.scratch, text[i])
		} else if !collapses || !xmlchar.IsSpace(text[i+1]) {
			r.scratch = append(r.scratch, ' ')
		}
	}
	return r.scratch[start:]
}
