package xmlscan

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/xmlrows/xmlrows/internal/xml/dtd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// maxDoctype is a hundred times the largest DTD in common use.
const maxDoctype = 16 << 20

// doctypeCache spares a batch of like files from parsing the same DOCTYPE, and
// from relearning their markup.
type doctypeCache struct {
	text       string
	standalone bool
	parsed     *dtd.DTD
	without    *dtd.DTD
}

func (s *Scanner) spaceOutsideRoot() bool {
	s.pos = s.skipSpace(s.pos)
	switch {
	case s.pos == len(s.src):
		// Keep a CRLF in one block, or it would count as two lines.
		return s.src[s.pos-1] != '\r' || s.endsBeforeMarkup() || s.short("<")
	case s.src[s.pos] == '<' || s.takeMark():
		return true
	}
	return s.strayText()
}

// Comment ::= '<!--' (Char* without '--') '-->'
func (s *Scanner) commentOrDoctype() bool {
	rest := s.src[s.pos:]
	if !bytes.HasPrefix(rest, []byte("<!--")) {
		return s.doctypeDeclaration()
	}
	body := rest[len("<!--"):]
	end := bytes.Index(body, []byte("--"))
	if end < 0 || end+2 == len(body) {
		return s.short("-->")
	}
	if body[end+2] != '>' {
		return s.refuse(s.pos+len("<!--")+end, "\"--\" is not allowed inside a comment; an earlier comment may be unclosed")
	}
	after := s.pos + len("<!--") + end + len("-->")
	if s.shape.wants&WantComments != 0 {
		s.addLeaf(Comment, s.shape.index, body[:end], after)
	}
	s.pos = after
	return true
}

func (s *Scanner) addLeaf(symbol Symbol, name int32, value []byte, after int) {
	from := len(s.decoded)
	s.decoded = s.appendLines(s.decoded, value)
	s.add(symbol|inDecoded, name, s.pos, from, len(s.decoded))
	s.nodes[s.count-1].After = int32(s.blockEnd(after))
}

// PI ::= '<?' Name (S Char*)? '?>'
func (s *Scanner) instruction() bool {
	if known := s.declared.text; known != nil && s.isBetweenDocuments() && bytes.HasPrefix(s.src[s.pos:], known) {
		return s.declaration()
	}
	body, _, closed := bytes.Cut(s.src[s.pos+2:], []byte("?>"))
	if !closed {
		return s.short("?>")
	}
	target := body[:xmlchar.NameLength(body)]
	data, after := body[len(target):], s.pos+len("<?")+len(body)+len("?>")
	switch {
	case string(target) == "xml" && (!s.started || s.isBetweenDocuments()) && len(data) > 0 && xmlchar.IsSpace(data[0]):
		return s.declaration()
	case string(target) == "xml" && s.shape.parent != nil:
		return s.refuse(s.pos, "an XML declaration stands inside <%s>, which is not closed; a document was cut off "+
			"before this one, or was pasted into it with its declaration", s.shape.name.Raw)
	case bytes.EqualFold(target, []byte("xml")):
		return s.refuse(s.pos, "an XML declaration must be the first thing in a document, and reads <?xml version=\"1.0\"?>")
	case !isLocalName(target) || len(data) > 0 && !xmlchar.IsSpace(data[0]):
		return s.refuse(s.pos, "a processing instruction must start with a name, without a colon, and then a space")
	}
	if sh := s.shape; sh.wants&WantInstructions != 0 {
		index, ok := sh.instructions[string(target)]
		if !ok {
			text := string(target)
			index = s.shapes.register(&Name{Raw: text, Local: text, Kind: Instruction, Parent: sh.name, Depth: sh.name.Depth + 1})
			put(&sh.instructions, text, index)
		}
		s.addLeaf(Instruction|sh.name.Filter.Symbol(string(target), ""), index, bytes.TrimLeft(data, " \t\r\n"), after)
	}
	s.pos = after
	return true
}

// advance moves past n bytes that the dtd package has parsed, or reports its error.
func (s *Scanner) advance(n int, err error) bool {
	switch fault, isFault := errors.AsType[*dtd.Error](err); {
	case isFault:
		return s.refuseWith(s.pos+fault.Offset, dtdFault(fault))
	case err != nil && len(s.src)-s.pos > maxDoctype:
		return s.overLimit(s.pos, "the DOCTYPE is longer than %s MB, which is the limit", strconv.Itoa(maxDoctype>>20))
	case err != nil:
		return s.short(">")
	}
	s.pos += n
	return true
}

func (s *Scanner) doctypeDeclaration() bool {
	const keyword = "<!DOCTYPE"
	rest := s.src[s.pos:]
	switch {
	case len(rest) < len(keyword) && !bytes.Contains(rest, []byte(">")):
		return s.short(">")
	case !bytes.HasPrefix(rest, []byte(keyword)):
		return s.fail(s.pos, "\"<!\" must start a comment, a CDATA section or a DOCTYPE (in capitals)")
	case s.isBetweenDocuments():
		s.startDocument()
	case s.sawDoctype || s.sawRoot:
		return s.fail(s.pos, "a DOCTYPE may stand only once, before the root element")
	}
	c := &s.doctype
	if c.parsed == nil || c.standalone != s.standalone || !bytes.HasPrefix(rest, []byte(c.text)) {
		parsed, n, err := dtd.ParseDoctype(rest, s.options.DTD, s.standalone)
		if err != nil {
			return s.advance(n, err)
		}
		c.text, c.standalone, c.parsed = string(rest[:n]), s.standalone, parsed
	}
	s.dtd, s.sawDoctype = c.parsed, true
	return s.advance(len(c.text), nil)
}

// settleDTD runs just before the root element, when the DTD can no longer change.
func (s *Scanner) settleDTD() {
	if s.dtd == nil {
		if s.doctype.without == nil {
			s.doctype.without = dtd.Without(s.options.DTD)
		}
		s.dtd = s.doctype.without
	}
	if s.shapes.dtd != s.dtd {
		if !s.dtd.SameAttributes(s.shapes.dtd) {
			s.shape.children, s.shapes.roots = nil, rootEdges{point: emptyPoint(false)}
		}
		s.shapes.dtd = s.dtd
	}
}
