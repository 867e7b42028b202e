package xmlscan

import (
	"bytes"
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/dtd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// rawAttribute is an attribute as written, or a default from the DTD.
type rawAttribute struct {
	name     []byte
	pos      int
	from, to int        // the value in the source
	plain    bool       // the value needs no decoding
	fallback []byte     // the value of a default; nil otherwise
	known    *attribute // nil for a namespace declaration
}

// shapesElement reports whether the attribute's value decides what its element is.
func (a *rawAttribute) shapesElement() bool { return a.known == nil || a.known.isNil || a.isSpace() }

// isMarkup reports whether an edge can take the attribute with its value, which it neither decodes nor keeps.
func (a *rawAttribute) isMarkup() bool { return a.plain && (a.known == nil || a.known.symbol == 0) }

// boundPrefix returns the prefix that an attribute declares, if it declares one.
func boundPrefix(name []byte) ([]byte, bool) {
	if string(name) == "xmlns" {
		return nil, true
	}
	prefix, ok := bytes.CutPrefix(name, []byte("xmlns:"))
	return prefix, ok && isLocalName(prefix)
}

// markup takes whatever starts with the '<' at s.pos. Any white space from lead
// on has been taken already.
func (s *Scanner) markup(lead int) bool {
	rest := s.src[s.pos:]
	if len(rest) < len(cdataStart) && bytes.HasPrefix([]byte(cdataStart), rest) {
		s.markUnlessInText()
		return s.short(">")
	}
	if bytes.HasPrefix(rest, []byte(cdataStart)) {
		return s.cdata()
	}
	s.mark()
	s.openText = 0
	var ok bool
	switch rest[1] {
	case '/':
		ok = s.endTag(lead)
	case '?':
		ok = s.instruction()
	case '!':
		ok = s.commentOrDoctype()
	default:
		ok = s.startTag(lead)
	}
	s.started = s.started || ok
	return ok
}

func (s *Scanner) skipSpace(pos int) int {
	for pos < len(s.src) && xmlchar.IsSpace(s.src[pos]) {
		pos++
	}
	return pos
}

// expected reports that the tag at s.pos does not go on as it must.
func (s *Scanner) expected(pos int, what string) bool {
	if pos >= len(s.src) {
		return s.short("<")
	}
	return s.fail(pos, "expected %s, found %s", what, s.found(pos))
}

// ETag ::= '</' Name S? '>'
func (s *Scanner) endTag(lead int) bool {
	start := s.pos
	name := s.src[start+2:][:xmlchar.NameLength(s.src[start+2:])]
	if len(name) == 0 {
		return s.expected(start+2, "an element name after \"</\"")
	}
	end := s.skipSpace(start + 2 + len(name))
	if end == len(s.src) || s.src[end] != '>' {
		return s.expected(end, "\">\" to close the end tag")
	}
	open := s.shape.name
	switch {
	case open.Depth == s.entity.floor:
		return s.fail(start, "end tag </%s> has no start tag; add one, or delete this", string(name))
	case string(name) != open.Raw:
		return s.fail(start, "end tag </%s> does not match <%s>, which is not closed; add </%s>, or mend a name",
			string(name), open.Raw, open.Raw)
	}
	s.pos = end + 1
	s.learn(s.point, &s.shape.contentEdges, s.src[lead:s.pos], edge{then: thenClose})
	s.pop()
	return true
}

// STag ::= '<' Name (S Attribute)* S? ('>' | '/>')
func (s *Scanner) startTag(lead int) bool {
	start := s.pos
	name := s.src[start+1:][:xmlchar.NameLength(s.src[start+1:])]
	if len(name) == 0 {
		return s.fail(start, "\"<\" is followed by %s, so it starts no tag; in text, write it as &lt;", s.found(start+1))
	}
	if start+1+len(name) == len(s.src) {
		return s.short("<")
	}
	isRoot := s.shape.parent == nil
	if isRoot {
		if s.isBetweenDocuments() {
			s.startDocument()
		} else if s.sawRoot {
			return s.fail(start, "<%s> follows the end of the root element; a document has only one", string(name))
		}
		s.settleDTD()
	}
	end, then, ok := s.readAttributes(start + 1 + len(name))
	if !ok || !s.addDefaults(name, end-1) {
		return false
	}
	sh := s.childShape(s.shapeKey(name), start)
	if sh == nil {
		return false
	}
	symbol, ok := s.checkAttributes(sh, start)
	if !ok {
		return false
	}
	if isRoot {
		s.noteRoot(sh, start)
	}

	at := s.point
	sh.recurs, sh.seen = sh.seen, true
	s.pos, s.shape, s.point = end, sh, &sh.first
	if sh.kept {
		s.push(symbol, start)
		s.addAttributes()
	} else {
		symbol = 0
	}
	if !s.tag.isBlemished {
		s.learnStartTag(at, lead, start, symbol, then)
	}
	if then == thenClose {
		s.pop()
	}
	return true
}

// readAttributes fills s.attrs and returns where the tag ends, and how.
func (s *Scanner) readAttributes(pos int) (end int, then action, ok bool) {
	s.attrs = s.attrs[:0]
	for {
		at := s.skipSpace(pos)
		rest := s.src[at:]
		switch {
		case len(rest) == 0 || string(rest) == "/":
			return 0, 0, s.short("<")
		case rest[0] == '>':
			return at + 1, thenContent, true
		case rest[0] == '/' && rest[1] == '>':
			return at + 2, thenClose, true
		}
		name := rest[:xmlchar.NameLength(rest)]
		if len(name) == 0 {
			return 0, 0, s.expected(at, "an attribute or the end of the tag")
		}
		if at == pos {
			return 0, 0, s.expected(at, "a space between attributes")
		}
		if pos = s.skipSpace(at + len(name)); pos == len(s.src) || s.src[pos] != '=' {
			return 0, 0, s.expected(pos, "\"=\" after the attribute "+string(name))
		}
		if pos = s.skipSpace(pos + 1); pos == len(s.src) || s.src[pos] != '"' && s.src[pos] != '\'' {
			return 0, 0, s.expected(pos, "a quoted value for the attribute "+string(name))
		}
		to, _ := s.characters(pos+1, s.src[pos], nil, false)
		if to < 0 {
			return 0, 0, false
		}
		if to == len(s.src) {
			return 0, 0, s.short("<")
		}
		plain := nextStop(base(s.attrStops), pos+1) == to
		s.attrs = append(s.attrs, rawAttribute{name: name, pos: at, from: pos + 1, to: to, plain: plain})
		pos = to + 1
	}
}

// addDefaults adds the attributes that the DTD supplies.
func (s *Scanner) addDefaults(element []byte, pos int) bool {
	declared := s.dtd.Attributes(element)
	if len(declared) == 0 {
		return true
	}
	written := make(map[string]struct{}, 8)
	for _, a := range s.attrs {
		written[string(a.name)] = struct{}{}
	}
	added := 0
	for _, d := range declared {
		if _, ok := written[d.Name]; !ok && d.Err != nil {
			return s.refuseWith(pos, dtdFault(d.Err))
		} else if !ok && d.HasDefault {
			s.attrs = append(s.attrs, rawAttribute{name: []byte(d.Name), pos: pos, from: pos, fallback: nonNil(d.Default)})
			added += len(d.Name) + len(d.Default)
		}
	}
	return s.expand(added, pos)
}

// appendValue decodes an attribute's value, which has been checked already.
func (s *Scanner) appendValue(dst []byte, a *rawAttribute) []byte {
	if a.fallback != nil {
		return append(dst, a.fallback...)
	}
	faults, expansion := len(s.faults), s.expansion
	s.expansion = 0
	_, dst = s.characters(a.from, s.src[a.from-1], dst, true)
	s.faults, s.expansion = s.faults[:faults], expansion
	return dst
}

// shapeKey spells the element's name, xml:space and bindings as childShape takes them.
func (s *Scanner) shapeKey(name []byte) []byte {
	key := s.appendSpaceKey(append(s.scratch[:0], name...))
	for i := range s.attrs {
		if prefix, ok := boundPrefix(s.attrs[i].name); ok {
			key = append(append(append(key, 0), prefix...), 0)
			from := len(key)
			key = s.appendValue(key, &s.attrs[i])
			if slices.ContainsFunc(s.dtd.Attributes(name), func(d dtd.Attribute) bool { return d.Tokenized && d.Name == string(s.attrs[i].name) }) {
				key = dtd.AppendTokenized(key[:from], bytes.Clone(key[from:]))
			}
			// A zero byte is reported as a bad character; here it must not pass for a separator.
			key = append(key[:from], bytes.ReplaceAll(key[from:], []byte{0}, nil)...)
		}
	}
	s.scratch = key
	return key
}

// checkAttributes resolves the tag's attributes and returns the element's symbol.
func (s *Scanner) checkAttributes(sh *shape, start int) (Symbol, bool) {
	s.tag.serial++
	s.tag.isBlemished = sh.name.isUndeclared && s.tolerate(UndeclaredPrefix, start)
	if sh.name.rebinds {
		s.tag.isBlemished = true
		s.markRepeatedBindings()
	}
	symbol := sh.symbol
	for i := range s.attrs {
		a := &s.attrs[i]
		if _, ok := boundPrefix(a.name); ok {
			continue
		}
		if a.known = s.attributeOf(sh, a.name, a.pos); a.known == nil {
			return 0, false
		}
		if a.known.isUndeclared {
			s.tag.isBlemished = s.tolerate(UndeclaredPrefix, a.pos)
		}
		if *a.known.lastTag == s.tag.serial && !s.repeatedAttribute(sh, i) {
			return 0, false
		}
		*a.known.lastTag = s.tag.serial
		if a.known.isNil {
			s.scratch = s.appendValue(s.scratch[:0], a)
			if value := xmlchar.Trim(s.scratch); string(value) == "true" || string(value) == "1" {
				symbol |= Nil
			}
		}
	}
	return symbol, true
}

// addAttributes puts the wanted attributes on the tape.
func (s *Scanner) addAttributes() {
	for i := range s.attrs {
		a := &s.attrs[i]
		if a.known == nil || a.known.symbol == 0 {
			continue
		}
		from := len(s.decoded)
		if a.known.tokenized {
			s.scratch = s.appendValue(s.scratch[:0], a)
			s.decoded = dtd.AppendTokenized(s.decoded, s.scratch)
		} else {
			s.decoded = s.appendValue(s.decoded, a)
		}
		s.add(a.known.symbol|inDecoded, a.known.index, a.from, from, len(s.decoded))
		if s.tag.isBlemished {
			s.nodes[s.count-1].After = mayRepeat
		}
	}
}
