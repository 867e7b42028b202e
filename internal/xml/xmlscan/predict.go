package xmlscan

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/xmlrows/xmlrows/internal/xml/xmlindex"
)

// pattern is markup that can be compared with the input a word at a time.
type pattern struct {
	word0, mask0, word1, mask1 uint64
	last                       uint64 // the last eight bytes, of more than 16
	text                       string
}

// edge is markup that has been checked once, and what it does. An edge in
// content runs from the white space before a tag to the tag's end or to its
// first value; an edge in a tag runs to the next value or the tag's end.
type edge struct {
	pattern
	opens     *shape // the element that it starts, if any
	attribute *attribute
	symbol    Symbol // for the element
	lead      int32  // bytes before the '<'
	then      action
	quote     byte
}

type action uint8

const (
	thenContent action = iota
	thenValue
	thenClose
)

// point is a place between two pieces of markup, with the edges that most
// likely follow. Unused slots hold never.
type point struct {
	edges [8]*edge
	inTag bool
}

var never = &edge{pattern: pattern{word0: 1}}

func emptyPoint(inTag bool) point {
	return point{edges: [8]*edge{never, never, never, never, never, never, never, never}, inTag: inTag}
}

// openTag remembers how to undo a start tag that prediction could not finish.
type openTag struct {
	serial int64
	pos    int
	count  int32
	point  *point
	edge   *edge // whose value comes next, after stopAtValue
	// isBlemished is set by the general routine. Such a tag is not learned, so that each one is counted.
	isBlemished bool
}

type stop uint8

const (
	stopInContent stop = iota
	stopInTag
	stopAtValue // an attribute value needs decoding
	stopForRoom
)

func newPattern(text string) pattern {
	var head, mask [16]byte
	for i := range copy(head[:], text) {
		mask[i] = 0xff
	}
	le := binary.LittleEndian
	p := pattern{word0: le.Uint64(head[:]), mask0: le.Uint64(mask[:]), word1: le.Uint64(head[8:]), mask1: le.Uint64(mask[8:]), text: text}
	if len(text) > len(head) {
		p.last = le.Uint64([]byte(text[len(text)-8:]))
	}
	return p
}

// startsAt compares the first 16 bytes. The padding makes that safe anywhere in
// the source, and since no pattern holds a zero byte, none matches past its end.
func (p *pattern) startsAt(src unsafe.Pointer, at int) bool {
	return (xmlindex.Word(src, at)&p.mask0^p.word0)|(xmlindex.Word(src, at+8)&p.mask1^p.word1) == 0
}

// continuesAt compares the rest, and stops at the first word that differs.
func (p *pattern) continuesAt(src unsafe.Pointer, at int) bool {
	if len(p.text) <= 16 {
		return true
	}
	for i := 24; i < len(p.text); i += 8 {
		if xmlindex.Word(src, at+i-8) != xmlindex.Word(unsafe.Pointer(unsafe.StringData(p.text)), i-8) {
			return false
		}
	}
	return xmlindex.Word(src, at+len(p.text)-8) == p.last
}

// nextStop returns the first marked position from pos on. The bitmap marks the
// source's end.
func nextStop(stops unsafe.Pointer, pos int) int {
	for {
		if w := xmlindex.Word(stops, pos>>3) >> (pos & 7); w != 0 {
			return pos + bits.TrailingZeros64(w)
		}
		pos += 56
	}
}

func base(b []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(b)) }

func (s *Scanner) node(i int32) *Node {
	return (*Node)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.nodes)), uintptr(i)*unsafe.Sizeof(Node{})))
}

// predict follows edges for as long as they match. It makes no calls, so that
// its state stays in registers; it writes the same tape as push, add and pop.
func (s *Scanner) predict() (why stop) {
	src, pos, at := base(s.src), s.pos, s.point
edges:
	for {
		e := at.edges[0]
		for i := 1; !e.startsAt(src, pos) || !e.continuesAt(src, pos); i++ {
			if i == len(at.edges) || e == never {
				if at.inTag {
					why = stopInTag
				}
				goto done
			}
			e = at.edges[i&7]
		}
		if int(s.count)+2 > len(s.nodes) {
			why = stopForRoom
			goto done
		}
		start := pos
		pos += len(e.text)

		sh := e.opens
		if sh == nil {
			sh = s.shape
		} else {
			// A whole element of plain text, the commonest case by far.
			if e.then == thenContent && sh.tryLeaf {
				end := nextStop(base(s.textStops), pos)
				if sh.end.startsAt(src, end) && sh.end.continuesAt(src, end) {
					after := end + len(sh.end.text)
					if e.symbol != 0 && !sh.passage {
						count := s.count
						n := s.node(count)
						n.Symbol, n.End, n.Parent, n.Name = e.symbol, count+1, s.current, sh.index
						n.From, n.To, n.Pos, n.After = int32(pos), int32(end), int32(start)+e.lead, int32(after)
						s.count = count + 1
					}
					pos, at = after, &sh.after
					continue
				}
			}
			if e.then == thenValue {
				s.tag.serial++
				s.tag.pos, s.tag.count = start, s.count
				s.tag.point = at
			}
			s.shape = sh
			if e.symbol != 0 {
				count := s.count
				n := s.node(count)
				n.Symbol, n.Parent, n.Name = e.symbol|inText, s.current, sh.index
				n.From, n.Pos = int32(len(s.text)), int32(start)+e.lead
				s.current, s.count = count, count+1
			}
		}

		for e.then == thenValue {
			a := e.attribute
			if *a.lastTag == s.tag.serial {
				pos, why = pos-len(e.text), stopAtValue // a repeat, for the general routine to take
				s.tag.edge = nil
				goto done
			}
			*a.lastTag = s.tag.serial
			at = &a.after
			end := nextStop(base(s.attrStops), pos)
			if *(*byte)(unsafe.Add(src, end)) != e.quote {
				why = stopAtValue
				s.tag.edge = e
				goto done
			}
			if a.symbol != 0 {
				count := s.count
				n := s.node(count)
				n.Symbol, n.Name, n.End, n.Parent = a.symbol, a.index, count+1, s.current
				n.From, n.To, n.Pos, n.After = int32(pos), int32(end), int32(pos), 0
				s.count = count + 1
			}
			// The likeliest edge is tried here, since none in a tag opens anything.
			pos, e = end+1, a.after.edges[0]
			if !e.startsAt(src, pos) || !e.continuesAt(src, pos) || int(s.count) >= len(s.nodes) {
				continue edges
			}
			pos += len(e.text)
		}

		to := int32(len(s.text))
		if e.then == thenContent {
			at = &sh.first
			if e.opens != nil || !sh.tryLeaf {
				continue
			}
			end := nextStop(base(s.textStops), pos)
			if !sh.end.startsAt(src, end) || !sh.end.continuesAt(src, end) {
				continue
			}
			if sh.kept {
				n := s.node(s.current)
				n.Symbol &^= areaMask
				n.From, to = int32(pos), int32(end)
			}
			pos = end + len(sh.end.text)
		}

		if sh.kept {
			i := s.current
			n := s.node(i)
			n.End, n.To, n.After = s.count, to, int32(pos)
			s.current = n.Parent
			if sh.passage && s.count == i+1 && n.Symbol&Spanning == 0 {
				s.count = i
			}
		}
		at = &sh.after
		s.shape = sh.parent
	}
done:
	s.pos, s.point = pos, at
	return why
}
