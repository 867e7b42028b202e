package xmlscan

import (
	"bytes"
	"strings"
)

// maxPattern is long enough for a start tag with several namespace declarations.
const maxPattern = 1024

// edgeKey returns the markup up to its first '>' or quote, by which a shape
// files its edges.
func edgeKey(markup []byte) []byte {
	for i, c := range markup[:min(len(markup), maxPattern)] {
		if c == '>' || c == '"' || c == '\'' {
			return markup[:i+1]
		}
	}
	return nil
}

// follow looks among all of a shape's edges for one that matches at pos, and
// makes it the next prediction.
func (s *Scanner) follow(edges map[string]*edge, pos int) bool {
	e := edges[string(edgeKey(s.src[pos:]))]
	if e == nil || len(e.text) > len(s.src)-pos || string(s.src[pos:pos+len(e.text)]) != e.text {
		return false
	}
	s.pos = pos
	if !s.point.offer(e) {
		s.spare = emptyPoint(s.point.inTag)
		s.spare.edges[0] = e
		s.point = &s.spare
	}
	return true
}

// offer puts the edge in a free slot, if there is one.
func (p *point) offer(e *edge) bool {
	for i, held := range p.edges {
		if held == never || held == e {
			p.edges[i] = e
			return true
		}
	}
	return false
}

// learn records that the markup, which has passed every check, does what e says.
func (s *Scanner) learn(at *point, edges *map[string]*edge, markup []byte, e edge) {
	if !s.shape.recurs || len(markup) > maxPattern || s.shapes.size >= maxRemembered || s.entity.depth > 0 || bytes.IndexByte(markup, 0) >= 0 {
		return
	}
	key := edgeKey(markup)
	known := (*edges)[string(key)]
	if known != nil && known.text == string(markup) {
		at.offer(known)
		return
	}
	learned := new(edge)
	*learned = e
	learned.pattern = newPattern(string(markup))
	// An edge that shares its key with another lives only in the points that hold it.
	if known == nil {
		put(edges, learned.text[:len(key)], learned)
	}
	if at != &s.spare && at.offer(learned) || known == nil {
		s.shapes.size++
	}
}

// learnStartTag teaches the edges of the start tag in src[lead:s.pos], which
// opened the current shape from the given point.
func (s *Scanner) learnStartTag(at *point, lead, start int, symbol Symbol, then action) {
	sh := s.shape
	// Namespace declarations, xsi:nil and xml:space decide what the element is,
	// so they must be part of the edge that opens it.
	attrs := s.attrs
	for len(attrs) > 0 && attrs[len(attrs)-1].fallback != nil {
		attrs = attrs[:len(attrs)-1]
	}
	written := attrs
	for len(attrs) > 0 && attrs[0].shapesElement() {
		attrs = attrs[1:]
	}
	for _, a := range written[:len(written)-len(attrs)] {
		if !a.isMarkup() {
			return
		}
	}
	// An xml:space that comes last may be part of the edge that ends the tag; see appendSpaceKey.
	last := len(attrs) - 1
	if last > 0 && len(written) == len(s.attrs) && attrs[last].isSpace() && attrs[last].isMarkup() {
		attrs = attrs[:last]
	}
	for _, a := range attrs {
		if a.shapesElement() {
			return
		}
	}
	isRoot, edges := sh.parent.parent == nil, &sh.parent.contentEdges
	if isRoot && !s.isLater || sh.dependsOnDTD() {
		return
	}
	if isRoot {
		at, edges, lead = &s.shapes.roots.point, &s.shapes.roots.byKey, start
	}
	e, from := edge{opens: sh, symbol: symbol, lead: int32(start - lead)}, lead
	for _, a := range attrs {
		e.then, e.attribute, e.quote = thenValue, a.known, s.src[a.from-1]
		e.lastTag = a.known.lastTag
		s.learn(at, edges, s.src[from:a.from], e)
		e, edges, from, at = edge{}, &sh.tagEdges, a.to+1, &a.known.after
	}
	e.then = then
	s.learn(at, edges, s.src[from:s.pos], e)
}

// dependsOnDTD reports whether a declared default or type could change what is read.
func (sh *shape) dependsOnDTD() bool {
	for _, d := range sh.declared {
		if _, binds := boundPrefix([]byte(d.Name)); binds || d.Err != nil || d.HasDefault && strings.Contains(d.Name, ":") {
			return true
		}
		if a := sh.attributes[d.Name]; a == nil && d.HasDefault || a != nil && (a.symbol != 0 || a.isNil) {
			return true
		}
	}
	return false
}

// finishPredictedValue takes an attribute value that is more than a plain run.
func (s *Scanner) finishPredictedValue() bool {
	e := s.tag.edge
	if e == nil {
		return false
	}
	a, from, faults := e.attribute, len(s.decoded), len(s.faults)
	var end int
	end, s.decoded = s.characters(s.pos, e.quote, s.decoded, a.symbol != 0)
	if end < 0 || end == len(s.src) || len(s.faults) > faults {
		s.failure, s.awaits, s.faults = nil, "", s.faults[:faults]
		return false
	}
	if a.symbol != 0 {
		s.add(a.symbol|inDecoded, a.index, s.pos, from, len(s.decoded))
	}
	s.pos = end + 1
	return true
}

// abandonTag goes back to before a start tag, for the general routine to take.
func (s *Scanner) abandonTag() {
	if s.shape.kept {
		s.current = s.nodes[s.current].Parent
	}
	s.pos, s.count, s.shape = s.tag.pos, s.tag.count, s.shape.parent
	if s.point = s.tag.point; s.point == &s.spare {
		s.spare = emptyPoint(false)
	}
	if s.shape.parent == nil {
		s.abandonRoot()
	}
}
