package xmlscan

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlindex"
)

const cdataStart = "<![CDATA["

// markUnlessInText is mark, except that a text node never spans two blocks.
func (s *Scanner) markUnlessInText() {
	if s.openText == 0 {
		s.mark()
	}
}

// characterData takes text up to the next markup.
func (s *Scanner) characterData() bool {
	s.markUnlessInText()
	if s.shape.parent == nil {
		return s.spaceOutsideRoot()
	}
	for {
		start, from := s.pos, len(s.text)
		var end int
		end, s.text = s.characters(start, 0, s.text, s.shape.collects)
		if end < 0 {
			return false
		}
		if end == len(s.src) && !s.endsBeforeMarkup() {
			return s.short("<")
		}
		s.pos = end
		s.addText(start, from)
		if end == len(s.src) || s.src[end] == '<' {
			return true
		}
		if !s.entityContent() {
			return false
		}
	}
}

func (s *Scanner) endsBeforeMarkup() bool {
	return s.entity.depth > 0 || s.block.ending != endsAnywhere && !s.mayBeCut && len(s.src) == len(s.block.input)
}

// addText makes a text node of s.text[from:], or adds that to the open one.
func (s *Scanner) addText(pos, from int) {
	switch {
	case s.shape.wants&WantText == 0 || from == len(s.text):
		return
	case s.openText == 0:
		s.add(Text|inText, s.shape.index, pos, from, from)
		s.openText = s.count - 1
	}
	n := &s.nodes[s.openText]
	n.To, n.After = int32(len(s.text)), int32(s.blockEnd(s.pos))
}

// characters checks text (quote is 0) or an attribute value from pos on, and
// if keep is set appends it to dst, decoded. It returns the position of what
// ends it: the quote, a '<', a reference to an entity that holds markup, or the
// source's end. That is -1 after a failure.
func (s *Scanner) characters(pos int, quote byte, dst []byte, keep bool) (int, []byte) {
	stops, last, plain := s.textStops, byte('<'), byte(']')
	if quote != 0 {
		stops, last, plain = s.attrStops, quote, '"'^'\''^quote // the other quote
	}
	if end := nextStop(base(stops), pos); end < len(s.src) && s.src[end] == last {
		if keep {
			dst = append(dst, s.src[pos:end]...)
		}
		return end, dst
	}
	common := commonInDocuments
	if s.entity.depth > 0 {
		common = commonInEntities
	}
	for {
		var stop int
		if keep {
			dst, stop = common.Append(dst, s.src, stops, pos, plain)
		} else {
			stop = common.Skip(s.src, stops, pos, plain)
		}
		if stop == len(s.src) || s.src[stop] == last {
			return stop, dst
		}
		if s.src[stop] == '&' {
			pos, dst = s.reference(stop, quote != 0, dst, keep)
			if pos <= stop {
				return pos, dst
			}
			continue
		}
		var c byte
		c, pos = s.special(stop, quote != 0)
		if pos < 0 {
			return -1, dst
		}
		if keep {
			dst = append(dst, c)
		}
	}
}

// special takes a marked byte other than '&', and returns the byte it stands for.
func (s *Scanner) special(pos int, inAttribute bool) (c byte, next int) {
	rest := s.src[pos:]
	c, next = rest[0], pos+1
	switch {
	case c == '\r' && s.entity.depth == 0: // no LF follows it
		c = '\n'
	case c == ']' && bytes.HasPrefix(rest, []byte("]]>")):
		if !s.badCharacters(pos, illFormed("\"]]>\" is not allowed in text; write it as ]]&gt;")) {
			return 0, -1
		}
	case c == '<':
		const reason = "\"<\" in an attribute value: a closing quote is missing, or it should be written as &lt;"
		if len(rest) == 1 && !s.endsBeforeMarkup() {
			s.short("<")
			return 0, -1
		}
		// If markup may start here, the value's end is in doubt.
		if len(rest) == 1 || rest[1] == '/' || rest[1] == '!' || rest[1] == '?' || xmlchar.NameLength(rest[1:]) > 0 {
			s.fail(pos, reason)
			return 0, -1
		}
		if !s.badCharacters(pos, illFormed(reason)) {
			return 0, -1
		}
	}
	if inAttribute && xmlchar.IsSpace(c) {
		c = ' '
	}
	return c, next
}

// Line ends in entities are normalised already.
var commonInDocuments, commonInEntities = commonReferences(true), commonReferences(false)

func commonReferences(joinsCRLF bool) *xmlindex.References {
	return xmlindex.NewReferences(map[string]byte{
		"&lt;": '<', "&gt;": '>', "&amp;": '&', "&quot;": '"', "&apos;": '\'',
		"&#xA;": '\n', "&#xD;": '\r', "&#10;": '\n', "&#13;": '\r', "&#39;": '\'', "&#34;": '"',
	}, joinsCRLF)
}

// reference takes any other reference, and returns the position after it: -1
// after a failure, or pos itself for an entity that must be scanned as content.
func (s *Scanner) reference(pos int, inAttribute bool, dst []byte, keep bool) (int, []byte) {
	rest := s.src[pos:]
	if len(rest) > 1 && rest[1] == '#' {
		return s.characterReference(pos, dst, keep)
	}
	name := referenceName(rest)
	if name == nil {
		if keep {
			dst = append(dst, '&')
		}
		return s.bareAmpersand(pos), dst
	}
	entity, err := s.dtd.Entity(name)
	if err != nil {
		return s.badReference(pos, dtdFault(err)), dst
	}
	if !inAttribute && !entity.Plain {
		return pos, dst
	}
	if !s.expand(entity.Size, pos) {
		return -1, dst
	}
	used := len(dst)
	if inAttribute {
		if dst, err = s.dtd.AppendInAttribute(dst, entity); err != nil {
			return s.badReference(pos, dtdFault(err)), dst[:used]
		}
	} else if keep {
		dst = append(dst, entity.Text...)
	}
	if !keep {
		dst = dst[:used]
	}
	return pos + len(name) + 2, dst
}

// referenceName returns the name in "&name;", or nil.
func referenceName(b []byte) []byte {
	n := xmlchar.NameLength(b[1:])
	if n == 0 || n+1 == len(b) || b[n+1] != ';' {
		return nil
	}
	return b[1 : n+1]
}

func (s *Scanner) badReference(pos int, err *fault.Error) (next int) {
	if s.mayGoOn(pos) {
		s.short("<")
		return -1
	}
	if !s.badCharacters(pos, err) {
		return -1
	}
	return pos + 1
}

// CDSect ::= '<![CDATA[' Char* ']]>'
func (s *Scanner) cdata() bool {
	s.markUnlessInText()
	if s.shape.parent == nil {
		return s.fail(s.pos, "a CDATA section is outside the root element")
	}
	start, from := s.pos, len(s.text)
	body := start + len(cdataStart)
	end, plain := body, true
	for {
		end = nextStop(base(s.textStops), end)
		if end == len(s.src) {
			return s.short("]]>")
		}
		if bytes.HasPrefix(s.src[end:], []byte("]]>")) {
			break
		}
		plain = plain && s.src[end] != '\r'
		end++
	}
	switch {
	case !s.shape.collects:
	case plain:
		s.text = append(s.text, s.src[body:end]...)
	default:
		s.text = s.appendLines(s.text, s.src[body:end])
	}
	s.pos = end + len("]]>")
	s.addText(start, from)
	return true
}

// appendLines appends text with its line ends normalised.
func (s *Scanner) appendLines(dst, text []byte) []byte {
	for s.entity.depth == 0 {
		line, rest, found := bytes.Cut(text, []byte{'\r'})
		if !found {
			break
		}
		dst = append(append(dst, line...), '\n')
		text = bytes.TrimPrefix(rest, []byte{'\n'})
	}
	return append(dst, text...)
}
