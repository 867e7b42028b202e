package xmlscan

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// maxSearch bounds the search for a damaged record's end tag.
const maxSearch = 16 << 20

// badCharacters reports a fault that leaves the markup around it certain. It
// returns true if the scan may go on, and confineFaults then decides.
func (s *Scanner) badCharacters(pos int, err *fault.Error) bool {
	if !s.options.Recover {
		return s.failWith(pos, err)
	}
	s.faults = append(s.faults, Fault{Pos: s.blockPos(pos), Err: s.entity.explain(err)})
	return true
}

// resynchronize skips from faulty markup to the end of the record that holds
// it, if that is certain: its own end tag comes before another record starts.
func (s *Scanner) resynchronize() bool {
	failed := s.failure
	if failed == nil || failed.final || !s.options.Recover {
		return false
	}
	record := s.openRecord()
	if record == nil || record.parent == nil {
		return false
	}
	node := s.current
	for s.shapes.names[s.nodes[node].Name] != record.name {
		node = s.nodes[node].Parent
	}
	if node < s.block.Inherited && s.crowded&depthBit(record.name.Depth) != 0 {
		return false
	}
	from := s.contentOf(node)
	end, certain := s.findRecordEnd(record, from)
	if !certain {
		if end < 0 && s.block.ending != endsDocument && len(s.src) == len(s.block.input) && len(s.src)-from < maxSearch {
			s.failure, s.awaits = nil, "<"
		}
		return false
	}
	s.faults = append(s.faults, Fault{Pos: failed.pos, Err: failed.err})
	s.failure, s.pos, s.openText = nil, end, 0
	for s.shape != record.parent {
		s.pop()
	}
	return true
}

// openRecord returns the innermost open record, or nil.
func (s *Scanner) openRecord() *shape {
	record := s.shape
	for record != nil && record.wants&WantRecovery == 0 {
		record = record.parent
	}
	return record
}

// depthBit gives all the deepest records one bit, which errs towards failing the file.
func depthBit(depth int) uint64 { return 1 << min(depth, 63) }

// contentOf returns a position just inside an open element.
func (s *Scanner) contentOf(node int32) int {
	if node < s.block.Inherited {
		return 0
	}
	return int(s.nodes[node].Pos) + 1
}

// findCrowded notes which records, open at the block's end, hold what may be another's start.
func (s *Scanner) findCrowded() {
	b := s.block
	s.crowded, b.inheritedDepth = 0, 0
	node := s.current
	for sh := s.shape; sh.parent != nil; sh = sh.parent {
		if sh.wants&WantRecovery != 0 {
			if node < b.Inherited {
				b.inheritedDepth = max(b.inheritedDepth, sh.name.Depth)
			}
			t := nextTag(b.Raw, s.contentOf(node))
			for t.end >= 0 && (t.closes || !sh.couldBeNeighbour(t.name)) {
				t = nextTag(b.Raw, t.start+1)
			}
			if t.end >= 0 {
				s.crowded |= depthBit(sh.name.Depth)
			}
		}
		if sh.kept {
			node = s.nodes[node].Parent
		}
	}
}

// findRecordEnd returns the position after the record's end tag, or -1 if the
// source ends first.
func (s *Scanner) findRecordEnd(record *shape, pos int) (end int, certain bool) {
	for {
		t := nextTag(s.src, pos)
		switch {
		case t.end < 0:
			return -1, false
		case t.closes && string(t.name) == record.name.Raw:
			end = s.skipSpace(t.start + len("</") + len(t.name))
			if end == len(s.src) {
				return -1, false
			}
			return end + 1, s.src[end] == '>' && t.start >= s.pos
		case !t.closes && record.couldBeNeighbour(t.name):
			return t.start, false
		case bytes.Contains(s.src[t.start:t.end], []byte("<!")) || bytes.Contains(s.src[t.start:t.end], []byte("<?")):
			return t.start, false // whether a comment starts in this tag decides where the record ends
		}
		pos = t.start + 1
	}
}

// couldBeNeighbour reports whether a start tag may be that of another record.
func (sh *shape) couldBeNeighbour(raw []byte) bool {
	local := string(raw[bytes.IndexByte(raw, ':')+1:])
	isRecord := func(local string) bool {
		child := sh.parent.name.Filter.Child(local, sh.name.URI)
		return child != nil && child.Wants()&WantRecovery != 0
	}
	// Where any name makes a record, a record's own children would count too.
	return local == sh.name.Local || isRecord(local) && !isRecord("")
}

// confineFaults marks the record that holds each fault. It returns the first
// fault that no record holds.
func (s *Scanner) confineFaults(clean bool) *failure {
	end := s.pos
	if s.failure != nil {
		if end = max(end, s.failure.pos); s.awaits != "" {
			end = len(s.src)
		}
	}
	if !clean {
		next := 0
		for pos := range s.invalidCharacters(s.src[:end]) {
			if pos >= next {
				s.faults = append(s.faults, Fault{Pos: pos, Err: describeInvalid(s.src[pos:])})
				next = nextStop(base(s.textStops), pos) // one fault is enough for a run of text
			}
		}
	}
	slices.SortStableFunc(s.faults, func(a, b Fault) int { return cmp.Compare(a.Pos, b.Pos) })
	confined := s.faults[:0]
	for _, found := range s.faults {
		// In markup that the scan could not finish, a fault matters only if it is the file's first.
		if s.failure != nil && found.Pos >= s.pos && (found.Pos >= end || s.openRecord() != nil) {
			break
		}
		if found.Node = s.recordAt(found.Pos); found.Node < 0 {
			return &failure{pos: found.Pos, err: found.Err}
		}
		if spoil(s.nodes, found.Node) {
			confined = append(confined, found)
		}
	}
	s.faults = confined
	return nil
}

// spoil marks a record and its ancestors, and reports whether this is the record's first fault.
func spoil(nodes []Node, record int32) (isFirst bool) {
	isFirst = nodes[record].Symbol&Damaged == 0
	nodes[record].Symbol |= Damaged
	for i := record; i >= 0 && nodes[i].Symbol&Tainted == 0; i = nodes[i].Parent {
		nodes[i].Symbol |= Tainted
	}
	return isFirst
}

// recordAt returns the innermost record around a position, or -1.
func (s *Scanner) recordAt(pos int) int32 {
	i := int32(sort.Search(int(s.count), func(i int) bool { return int(s.nodes[i].Pos) > pos })) - 1
	for ; i > 0; i = s.nodes[i].Parent {
		n := &s.nodes[i]
		if n.Kind() == Element && pos < int(n.After) && s.shapes.names[n.Name].Filter.Wants()&WantRecovery != 0 {
			return i
		}
	}
	return -1
}

// looseTag is a tag found without checking it.
type looseTag struct {
	name          []byte
	start, end    int // end is -1 if there is no tag
	closes, empty bool
}

// nextTag finds the next start or end tag, passing over comments, CDATA
// sections and processing instructions.
func nextTag(src []byte, pos int) looseTag {
	for {
		at := bytes.IndexByte(src[pos:], '<')
		if at < 0 {
			return looseTag{end: -1}
		}
		t := looseTag{start: pos + at}
		pos = t.start + 1
		if closer := closerOf(src[t.start:]); closer != "" {
			if at = bytes.Index(src[pos:], []byte(closer)); at < 0 {
				return looseTag{end: -1}
			}
			pos += at
			continue
		}
		rest, closes := bytes.CutPrefix(src[pos:], []byte("/"))
		t.name, t.closes = rest[:xmlchar.NameLength(rest)], closes
		if len(t.name) == 0 {
			continue
		}
		if at = bytes.IndexByte(src[pos:], '>'); at < 0 {
			return looseTag{end: -1}
		}
		t.end, t.empty = pos+at+1, src[pos+at-1] == '/'
		return t
	}
}

// closerOf returns what ends the comment, CDATA section or processing
// instruction that starts the markup, or "".
func closerOf(markup []byte) string {
	switch {
	case bytes.HasPrefix(markup, []byte("<!--")):
		return "-->"
	case bytes.HasPrefix(markup, []byte(cdataStart)):
		return "]]>"
	case bytes.HasPrefix(markup, []byte("<?")):
		return "?>"
	}
	return ""
}
