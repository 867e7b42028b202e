package validate

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/simple"
	"github.com/xmlrows/xmlrows/internal/sys/keyset"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// tables holds the values of the open identity constraints, and the IDs of the document.
type tables struct {
	*ordered
	held, limit int64

	scopes []*scope // outermost first
	spare  []*scope
	// innermost has the innermost open scope of each constraint.
	innermost map[*model.Identity]*scope

	ids    *keyset.Set
	idRefs references
	tuple  []byte
}

// scope is one identity constraint at one open element. An element with a keyref also has a scope for its key.
type scope struct {
	identity *model.Identity
	depth    int32
	outer    *scope // of the same constraint
	targets  []target

	// Of a key or unique: its own values, those of scopes inside it, and those that two such scopes had.
	own, inner, clashing *keyset.Set
	isReferred           bool // by a keyref here or further out
	isComplete           bool

	// Of a keyref.
	key  *scope
	refs references
}

// target is an open element that a selector has selected.
type target struct {
	depth  int32
	fields []field
}

type field struct {
	key, text []byte
	count     int
	isNil     bool
}

// references are values that nothing defines yet, each with its first use.
type references struct {
	keys *keyset.Set
	uses []use
	size int64
}

type use struct {
	at   xmlscan.Location
	name *xmlscan.Name
	text string
}

const useSize = 64 // with the spare room of its slice

func (t *tables) apply(e *event, key, text []byte) {
	switch e.kind {
	case idFound:
		if !t.add(&t.ids, key) {
			t.report(e, fmt.Sprintf("the ID %s is given twice", simple.Quote(key)))
		}
	case idRefFound:
		if !has(t.ids, key) && t.add(&t.idRefs.keys, key) {
			t.noteUse(&t.idRefs, e, "")
		}
	case entityFound:
		if !t.block.DeclaresUnparsedEntity(key) {
			t.report(e, fmt.Sprintf("the DTD declares no unparsed entity %s", simple.Quote(key)))
		}
	case rootEnds:
		t.settle(&t.idRefs, e, func(key []byte) bool { return has(t.ids, key) },
			func(key []byte, _ string) string { return "no element has the ID " + simple.Quote(key) })
		t.empty(t.ids)
	case nestedTooDeep:
		t.quit(e, fault.New(fault.OverLimit, "the scopes of one key are nested too deep to follow"))
	case scopeStarts:
		t.open(e.identity, e.scope)
	case scopeEnds:
		t.close(e)
	case keyIsComplete:
		t.find(e).isComplete = true
	case targetStarts:
		t.find(e).startTarget(e.target)
	case targetEnds:
		t.endTarget(t.find(e), e)
	default:
		t.takeField(e, key, text)
	}
	if t.held > t.limit {
		t.quit(e, fault.New(fault.OverLimit, "the values of the schema's keys and references need more memory "+
			"than is allowed").Advise("raise %s", fault.MaxMemory.Name()))
	}
}

func has(set *keyset.Set, key []byte) bool { return set != nil && set.Has(key) }

// add reports whether a key is new to a set, which it makes if need be.
func (t *tables) add(set **keyset.Set, key []byte) bool {
	if *set == nil {
		*set = keyset.New(math.MaxInt64)
	}
	if (*set).Len() > 0 {
		t.held -= (*set).Size()
	}
	isNew, _ := (*set).Add(key) // the limit is on all the sets together
	t.held += (*set).Size()
	return isNew
}

func (t *tables) empty(set *keyset.Set) {
	if set != nil && set.Len() > 0 {
		t.held -= set.Size()
		set.Clear()
	}
}

func (t *tables) noteUse(refs *references, e *event, text string) {
	refs.uses = append(refs.uses, use{t.locate(e.pos), e.name, text})
	refs.size += useSize + int64(len(text))
	t.held += useSize + int64(len(text))
}

// settle reports the references that are still not defined, and forgets all.
func (t *tables) settle(refs *references, e *event, isDefined func([]byte) bool, word func([]byte, string) string) {
	if len(refs.uses) == 0 {
		return
	}
	uses := refs.uses
	for key := range refs.keys.All() {
		if !isDefined(key) {
			t.reportAt(e, uses[0].at, uses[0].name, word(key, uses[0].text))
		}
		uses = uses[1:]
	}
	t.empty(refs.keys)
	t.held -= refs.size
	refs.uses, refs.size = nil, 0
}

func (t *tables) find(e *event) *scope {
	s := t.innermost[e.identity]
	for s.depth != e.scope {
		s = s.outer
	}
	return s
}

func (t *tables) open(identity *model.Identity, depth int32) *scope {
	outer := t.innermost[identity]
	if outer != nil && outer.depth == depth {
		return outer
	}
	var s *scope
	if last := len(t.spare) - 1; last >= 0 {
		s, t.spare = t.spare[last], t.spare[:last]
	} else {
		s = &scope{}
	}
	s.identity, s.depth, s.outer = identity, depth, outer
	s.isReferred, s.isComplete = outer != nil && outer.isReferred, false
	if t.innermost == nil {
		t.innermost = map[*model.Identity]*scope{}
	}
	t.innermost[identity], t.scopes = s, append(t.scopes, s)
	if identity.Kind == model.KeyRef {
		s.key = t.open(identity.Refer, depth)
		s.key.isReferred = true
	}
	return s
}

// close ends all the scopes of an element.
func (t *tables) close(e *event) {
	first := len(t.scopes)
	for first > 0 && t.scopes[first-1].depth == e.scope {
		first--
	}
	for _, s := range t.scopes[first:] {
		if len(s.refs.uses) > 0 {
			t.settle(&s.refs, e, s.key.defines, func(_ []byte, text string) string { return s.describeDangling(text) })
		}
	}
	for _, s := range t.scopes[first:] {
		if s.outer != nil && s.outer.isReferred {
			t.passOutwards(s)
		}
		t.empty(s.own)
		t.empty(s.inner)
		t.empty(s.clashing)
		t.innermost[s.identity] = s.outer
	}
	t.scopes, t.spare = t.scopes[:first], append(t.spare, t.scopes[first:]...)
}

func (s *scope) defines(key []byte) bool {
	return has(s.own, key) || has(s.inner, key) && !has(s.clashing, key)
}

// passOutwards gives a scope's values to the next one out. A value that two scopes give identifies nothing.
func (t *tables) passOutwards(s *scope) {
	for _, set := range []*keyset.Set{s.own, s.inner} {
		if set == nil {
			continue
		}
		for key := range set.All() {
			if set == s.inner && (has(s.own, key) || has(s.clashing, key)) {
				continue
			}
			if !t.add(&s.outer.inner, key) {
				t.add(&s.outer.clashing, key)
			}
		}
	}
}

func (s *scope) startTarget(depth int32) {
	if len(s.targets) == cap(s.targets) {
		s.targets = append(s.targets, target{})[:len(s.targets)]
	}
	s.targets = s.targets[:len(s.targets)+1]
	next := &s.targets[len(s.targets)-1]
	if next.depth = depth; len(next.fields) != len(s.identity.Fields) {
		next.fields = make([]field, len(s.identity.Fields))
	}
	for i := range next.fields {
		next.fields[i].count, next.fields[i].isNil = 0, false
	}
}

func (t *tables) takeField(e *event, key, text []byte) {
	s := t.find(e)
	at := len(s.targets) - 1
	for s.targets[at].depth != e.target {
		at--
	}
	f, path := &s.targets[at].fields[e.field], s.identity.Fields[e.field].Text
	f.key, f.text = append(f.key[:0], key...), append(f.text[:0], text...)
	f.isNil = e.kind == fieldIsNil
	if f.count++; e.kind == fieldIsComplex {
		f.count++ // so that its target is passed over
		t.report(e, fmt.Sprintf("it is the field %q of %s, but has no simple value", path, s))
	} else if f.count == 2 {
		t.report(e, fmt.Sprintf("it is a second match for the field %q of %s; expected at most one", path, s))
	}
}

func (t *tables) endTarget(s *scope, e *event) {
	fields := s.targets[len(s.targets)-1].fields
	s.targets = s.targets[:len(s.targets)-1]
	t.tuple = t.tuple[:0]
	for i := range fields {
		f := &fields[i]
		if (f.count == 0 || f.isNil) && s.identity.Kind == model.Key {
			t.report(e, fmt.Sprintf("%s has no value here; expected %s", s, s.identity.Fields[i].Text))
		}
		if f.count != 1 || f.isNil {
			return
		}
		if i < len(fields)-1 {
			t.tuple = binary.AppendUvarint(t.tuple, uint64(len(f.key)))
		}
		t.tuple = append(t.tuple, f.key...)
	}
	switch {
	case s.identity.Kind != model.KeyRef:
		if !t.add(&s.own, t.tuple) {
			t.report(e, fmt.Sprintf("%s is given twice for %s", quoteFields(fields), s))
		}
	case has(s.key.own, t.tuple):
	case s.key.isComplete:
		t.report(e, s.describeDangling(quoteFields(fields)))
	case t.add(&s.refs.keys, t.tuple):
		t.noteUse(&s.refs, e, quoteFields(fields))
	}
}

func (s *scope) String() string {
	if s.identity.Kind == model.Unique {
		return "the unique constraint " + s.identity.Name.Local
	}
	return fmt.Sprintf("the %s %s", s.identity.Kind, s.identity.Name.Local)
}

func (s *scope) describeDangling(value string) string {
	return fmt.Sprintf("%s refers to nothing; %s expects a value of %s", value, s, s.key)
}

func quoteFields(fields []field) string {
	if len(fields) == 1 {
		return simple.Quote(fields[0].text)
	}
	quoted := make([]string, len(fields))
	for i := range fields {
		quoted[i] = simple.Quote(fields[i].text)
	}
	return "(" + strings.Join(quoted, ", ") + ")"
}
