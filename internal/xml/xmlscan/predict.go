package xmlscan

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/xmlrows/xmlrows/internal/xml/xmlindex"
)

// pattern is markup that can be compared with the input a word at a time.
type pattern struct {
	text         string
	isLong       bool      // it has more than 16 bytes
	words, masks [4]uint64 // of the first 32 bytes
}

// edge is markup that has been checked once, and what it does. An edge in
// content runs from the white space before a tag to the tag's end or to its
// first value; an edge in a tag runs to the next value or the tag's end.
type edge struct {
	pattern
	opens     *shape // the element that it starts, if any
	attribute *attribute
	lastTag   *int64 // the attribute's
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

var never = &edge{pattern: pattern{words: [4]uint64{1}}}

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
	var head, mask [32]byte
	for i := range copy(head[:], text) {
		mask[i] = 0xff
	}
	p := pattern{text: text, isLong: len(text) > 16}
	for i := range p.words {
		p.words[i], p.masks[i] = binary.LittleEndian.Uint64(head[8*i:]), binary.LittleEndian.Uint64(mask[8*i:])
	}
	return p
}

// startsAt compares the first 16 bytes. The padding makes that safe anywhere in
// the source, and since no pattern holds a zero byte, none matches past its end.
func (p *pattern) startsAt(src unsafe.Pointer, at int) bool {
	return (xmlindex.Word(src, at)&p.masks[0]^p.words[0])|(xmlindex.Word(src, at+8)&p.masks[1]^p.words[1]) == 0
}

// continuesAt compares the next 16 bytes.
func (p *pattern) continuesAt(src unsafe.Pointer, at int) bool {
	return (xmlindex.Word(src, at+16)&p.masks[2]^p.words[2])|(xmlindex.Word(src, at+24)&p.masks[3]^p.words[3]) == 0
}

// endsAt compares the rest, and stops at the first word that differs.
func (p *pattern) endsAt(src unsafe.Pointer, at int) bool {
	for i := 32; i < len(p.text); i += 8 {
		from := min(i, len(p.text)-8)
		if xmlindex.Word(src, at+from) != xmlindex.Word(unsafe.Pointer(unsafe.StringData(p.text)), from) {
			return false
		}
	}
	return true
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
	src, pos, at, sh := base(s.src), s.pos, s.point, s.shape
	beforeTag := s.tag.point
edges:
	for {
		e := at.edges[0]
		for i := 1; !e.startsAt(src, pos) || e.isLong && (!e.continuesAt(src, pos) || !e.endsAt(src, pos)); i++ {
			if i == len(at.edges) || e == never {
				if at.inTag {
					why = stopInTag
				}
				goto done
			}
			e = at.edges[i&7]
		}

		if opened := e.opens; opened != nil {
			if e.symbol != 0 && int(s.count) >= len(s.nodes) {
				why = stopForRoom
				goto done
			}
			if e.then == thenValue {
				s.tag.serial++
				s.tag.pos, s.tag.count = pos, s.count
				beforeTag = at
			} else if e.then == thenContent && opened.tryLeaf {
				// A whole element of plain text, the commonest case by far.
				from, closing := pos+len(e.text), &opened.end
				end := nextStop(base(s.textStops), from)
				if closing.startsAt(src, end) && (!closing.isLong || closing.continuesAt(src, end) && closing.endsAt(src, end)) {
					after := end + len(closing.text)
					if e.symbol != 0 && !opened.passage {
						count := s.count
						n := s.node(count)
						n.Symbol, n.End, n.Parent, n.Name = e.symbol, count+1, s.current, opened.index
						n.From, n.To, n.Pos, n.After = int32(from), int32(end), int32(pos)+e.lead, int32(after)
						s.count = count + 1
					}
					pos, at = after, &opened.after
					continue
				}
			}
			sh = opened
			if e.symbol != 0 {
				count := s.count
				n := s.node(count)
				n.Symbol, n.Parent, n.Name = e.symbol|inText, s.current, sh.index
				n.From, n.Pos = int32(len(s.text)), int32(pos)+e.lead
				s.current, s.count = count, count+1
			}
		}
		pos += len(e.text)

		for e.then == thenValue {
			a := e.attribute
			if *e.lastTag == s.tag.serial {
				pos, why = pos-len(e.text), stopAtValue // a repeat, for the general routine to take
				s.tag.edge = nil
				goto done
			}
			*e.lastTag = s.tag.serial
			end := nextStop(base(s.attrStops), pos)
			if *(*byte)(unsafe.Add(src, end)) != e.quote || a.symbol != 0 && int(s.count) >= len(s.nodes) {
				at, why = &a.after, stopAtValue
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
			if !e.startsAt(src, pos) || e.isLong && (!e.continuesAt(src, pos) || !e.endsAt(src, pos)) {
				at = &a.after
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
			end, closing := nextStop(base(s.textStops), pos), &sh.end
			if !closing.startsAt(src, end) || closing.isLong && (!closing.continuesAt(src, end) || !closing.endsAt(src, end)) {
				continue
			}
			if sh.kept {
				n := s.node(s.current)
				n.Symbol &^= areaMask
				n.From, to = int32(pos), int32(end)
			}
			pos = end + len(closing.text)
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
		at, sh = &sh.after, sh.parent
	}
done:
	s.pos, s.point, s.shape = pos, at, sh
	s.tag.point = beforeTag
	return why
}
