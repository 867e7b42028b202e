package xmlscan

import (
	"bytes"
	"sort"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
)

// A file may hold several documents. After a root element, the next document
// starts at a byte-order mark, an XML declaration, a DOCTYPE or a start tag.
// Comments and processing instructions before that belong to the earlier one.

const byteOrderMark = "\uFEFF"

// Root is a root element that starts in a block. It may be left off the tape.
type Root struct {
	Document int32 // its document's node
	Name     int32 // index in Tape.Names
	Pos      int32

	hasOtherLabel bool
}

// RootOf returns the root element of one of the block's documents, or nil if it does not start here.
func (b *Block) RootOf(document int32) *Root {
	if last := len(b.Roots) - 1; last >= 0 && b.Roots[last].Document == document {
		return &b.Roots[last]
	}
	i := sort.Search(len(b.Roots), func(i int) bool { return b.Roots[i].Document >= document })
	if i == len(b.Roots) || b.Roots[i].Document != document {
		return nil
	}
	return &b.Roots[i]
}

// isBetweenDocuments reports whether a document has all but ended, so that another may start.
func (s *Scanner) isBetweenDocuments() bool {
	return s.shape.parent == nil && s.sawRoot && !s.options.Strict
}

// startDocument ends the current document at s.pos, and starts the next one there.
func (s *Scanner) startDocument() {
	if s.hasOtherLabel {
		s.checkASCII(s.pos)
	}
	s.started, s.sawDoctype, s.sawRoot, s.standalone, s.hasMark = false, false, false, false, false
	s.dtd, s.isLater = nil, true

	s.reserve()
	ended, next, pos, text := &s.nodes[s.current], &s.nodes[s.count], int32(s.pos), int32(len(s.text))
	ended.End, ended.To, ended.After = s.count, text, pos
	next.Symbol, next.Name, next.Parent = s.shape.symbol|inText, s.shape.index, -1
	next.From, next.Pos = text, pos
	s.current, s.block.LastDocument = s.count, s.count
	s.count++
	s.mark()
}

// takeMark takes the byte-order mark of a later document, if one stands at s.pos.
func (s *Scanner) takeMark() bool {
	if !bytes.HasPrefix(s.src[s.pos:], []byte(byteOrderMark)) {
		return false
	}
	if s.isBetweenDocuments() {
		s.startDocument()
	}
	if !s.isLater || s.started {
		return false
	}
	s.pos += len(byteOrderMark)
	s.hasMark, s.hasOtherLabel = true, false
	return true
}

// noteRoot records the current document's root element.
func (s *Scanner) noteRoot(root *shape, pos int) {
	s.started, s.sawRoot = true, true
	s.block.Roots = append(s.block.Roots, Root{s.current, root.index, int32(pos), s.hasOtherLabel})
}

// rootEdges are the start tags of later documents' roots. Only predictRoot leads to them.
type rootEdges struct {
	point
	byKey map[string]*edge
}

// predictRoot runs outside any element. If a known root comes next, it readies predict to take that.
func (s *Scanner) predictRoot() bool {
	pos, roots := s.skipSpace(s.pos), &s.shapes.roots
	e := roots.matching(s.src, pos)
	if e == nil || !s.sawRoot && !s.isLater {
		return false
	}
	if s.pos = pos; s.sawRoot {
		s.startDocument()
	}
	if s.settleDTD(); roots.edges[0] == never {
		return false // the DTD has outdated the edge
	}
	s.noteRoot(e.opens, pos)
	s.point = &roots.point
	return true
}

// abandonRoot takes back what predictRoot has noted.
func (s *Scanner) abandonRoot() {
	s.sawRoot, s.block.Roots = false, s.block.Roots[:len(s.block.Roots)-1]
	s.point = &s.shape.first
}

func (p *point) matching(src []byte, pos int) *edge {
	for _, e := range &p.edges {
		if e == never {
			break
		}
		if e.startsAt(base(src), pos) && e.continuesAt(base(src), pos) && e.endsAt(base(src), pos) {
			return e
		}
	}
	return nil
}

// declarationCache spares the documents of a block from parsing one declaration again and again.
type declarationCache struct {
	text []byte
	dtd.Declaration
	hasOtherLabel bool
}

// declaration takes the XML declaration at s.pos.
func (s *Scanner) declaration() bool {
	if s.isBetweenDocuments() {
		s.startDocument()
	}
	c, rest := &s.declared, s.src[s.pos:]
	if c.text == nil || !bytes.HasPrefix(rest, c.text) {
		parsed, n, err := dtd.ParseDeclaration(rest)
		if err != nil {
			return s.advance(n, err)
		}
		fits := s.block.fitsLabel
		*c = declarationCache{rest[:n], parsed, fits != nil && !fits(parsed.Encoding)}
	}
	s.standalone = c.Standalone
	s.hasOtherLabel, s.asciiFrom = c.hasOtherLabel && s.isLater && !s.hasMark, s.pos
	return s.advance(len(c.text), nil)
}

// checkASCII looks through mislabelled text up to a position. ASCII reads the same under
// any label that can be read at all, except for the escapes of ISO 2022.
func (s *Scanner) checkASCII(end int) {
	const escape = 0x1b
	for pos := s.asciiFrom; pos < end && s.misread == nil; pos++ {
		if c := s.block.input[pos]; c >= 0x80 || c == escape {
			s.misread = mislabelled(pos)
		}
	}
	s.asciiFrom = end
}

// prologStart moves a cut from a start tag back to the start of its document, if it seems to be a root.
func prologStart(data []byte, cut int) (int, ending) {
	for at := lastBracket(data[:cut]); at > len(data)/2; at = lastBracket(data[:at]) {
		if next := data[at+1]; next != '?' && next != '!' {
			break
		}
		if bytes.HasPrefix(data[at:], []byte("<!DOCTYPE")) || bytes.HasPrefix(data[at:], []byte("<?xml ")) {
			cut = at
		}
	}
	if bytes.HasSuffix(data[:cut], []byte(byteOrderMark)) && cut > len(byteOrderMark) {
		return cut - len(byteOrderMark), endsAnywhere
	}
	return cut, endsAtTag
}

func mislabelled(pos int) *failure {
	return &failure{pos: pos, err: fault.New(fault.BadEncoding,
		"this character is not ASCII, and its document declares another encoding than the first in the file; "+
			"convert the documents of each encoding separately").
		Advise("if the declarations are wrong, name the one encoding with %s", fault.Encoding.Name())}
}
