package xmlscan

import (
	"strconv"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// entityScan describes the entity whose replacement text is being scanned.
type entityScan struct {
	depth    int
	floor    int // the depth of the element that holds the reference
	pos, end int // of the outermost reference, in the block
	name     string
}

func (e *entityScan) explain(err *fault.Error) *fault.Error {
	if e.depth > 0 {
		err.Reason = "in the entity &" + e.name + ";: " + err.Reason
	}
	return err
}

// blockPos places everything inside an entity at the reference to it.
func (s *Scanner) blockPos(pos int) int {
	if s.entity.depth > 0 {
		return s.entity.pos
	}
	return pos
}

// blockEnd is blockPos for where something ends.
func (s *Scanner) blockEnd(end int) int {
	if s.entity.depth > 0 {
		return s.entity.end
	}
	return end
}

// expand counts bytes that are not in the document itself against their limit.
func (s *Scanner) expand(size, pos int) bool {
	if s.entity.depth == 0 { // an entity's size includes the entities inside it
		s.expansion += size
	}
	if s.expansion > maxExpansion {
		return s.overLimit(pos, "entities and attribute defaults expand to more than %s MB here, which is the limit",
			strconv.Itoa(maxExpansion>>20))
	}
	return true
}

// entityContent scans the replacement text of the valid reference at s.pos.
func (s *Scanner) entityContent() bool {
	name := referenceName(s.src[s.pos:])
	entity, _ := s.dtd.Entity(name)
	// Markup costs more than its bytes: four of them can make a node of 32.
	if !s.expand(8*entity.Size, s.pos) {
		return false
	}
	outer, outerScan := s.indexedText, s.entity
	end := s.pos + len(name) + len("&;")
	s.entity = entityScan{depth: outerScan.depth + 1, floor: s.shape.name.Depth, pos: s.blockPos(s.pos), end: s.blockEnd(end), name: string(name)}
	s.indexedText = indexedText{src: append(padded(nil, len(entity.Text)), entity.Text...)}
	s.index()
	ok := true
	for ok && s.pos < len(s.src) {
		ok = s.step(false)
	}
	if ok && s.shape.name.Depth != s.entity.floor {
		ok = s.fail(0, "<%s> is not closed", s.shape.name.Raw)
	}
	s.indexedText, s.entity = outer, outerScan
	if !ok {
		s.failure.final = true
		return false
	}
	s.pos = end
	return true
}
