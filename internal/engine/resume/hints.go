package resume

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// hintsVersion must change with the layout or the meaning of hints. Hints of
// another version are ignored, which costs one read from the document's start.
const hintsVersion = 4

// Hints are the state of a run at a Point, as offsets and counts.
type Hints struct {
	start    xmlscan.Location
	unkept   string           // start tags for the open elements that have no frame
	document xmlscan.Location // where the open one starts; with no levels, that is start
	doubts   xmlscan.Doubts
	tags     []savedTag
	captures []savedCapture
	levels   []savedLevel
	state    savedState
}

// savedTag is the start tag of a frame. Tags are numbered from 1; 0 is the document.
type savedTag struct {
	parent, size int
	at           xmlscan.Location
}

type savedCapture struct {
	fold         int
	done         bool
	count        int64
	value, fault string
	stretches    []savedStretch
}

type savedStretch struct {
	tag            int
	follower       savedFollower
	withAttributes bool
	from           xmlscan.Location
	size           int64
}

type savedFollower struct {
	capture, deferred int
	active            int64
	counters          []int64
}

// savedLevel refers to captures by index, in the order of the frame's folds.
type savedLevel struct {
	tag                int
	own, before        []int
	followers, options []savedFollower
}

// savedState has the numbers of a State's stacks, entry after entry.
type savedState struct{ elements, iterations, passes, matchers, counters []int64 }

// codec reads or writes varints, so that each layout is spelt once.
type codec struct {
	data      []byte
	isReading bool
	failed    bool
}

func codeInt[T int | int64](c *codec, n *T) {
	if !c.isReading {
		c.data = binary.AppendVarint(c.data, int64(*n))
		return
	}
	value, size := binary.Varint(c.data)
	c.failed = c.failed || size <= 0
	*n, c.data = T(value), c.data[max(size, 0):]
}

func codeList[T savedTag | savedCapture | savedStretch | savedFollower | savedLevel | int | int64](
	c *codec, list *[]T, item func(*codec, *T),
) {
	if n := c.length(len(*list)); c.isReading {
		*list = make([]T, n)
	}
	for i := range *list {
		item(c, &(*list)[i])
	}
}

// length codes a count of things that each take at least a byte.
func (c *codec) length(n int) int {
	codeInt(c, &n)
	if c.isReading && (n < 0 || n > len(c.data)) {
		c.failed, c.data = true, nil
		return 0
	}
	return n
}

func (c *codec) text(s *string) {
	if n := c.length(len(*s)); c.isReading {
		*s, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *s...)
	}
}

func (c *codec) flags(flags ...*bool) {
	bits := 0
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	codeInt(c, &bits)
	for i, flag := range flags {
		*flag = bits&(1<<i) != 0
	}
}

func (c *codec) location(at *xmlscan.Location) {
	codeInt(c, &at.Offset)
	codeInt(c, &at.Line)
	codeInt(c, &at.Column)
}

func (c *codec) tag(t *savedTag) {
	codeInt(c, &t.parent)
	codeInt(c, &t.size)
	c.location(&t.at)
}

func (c *codec) follower(s *savedFollower) {
	codeInt(c, &s.capture)
	codeInt(c, &s.deferred)
	codeInt(c, &s.active)
	codeList(c, &s.counters, codeInt)
}

func (c *codec) stretch(s *savedStretch) {
	codeInt(c, &s.tag)
	c.follower(&s.follower)
	c.flags(&s.withAttributes)
	c.location(&s.from)
	codeInt(c, &s.size)
}

func (c *codec) capture(s *savedCapture) {
	codeInt(c, &s.fold)
	c.flags(&s.done)
	codeInt(c, &s.count)
	c.text(&s.value)
	c.text(&s.fault)
	codeList(c, &s.stretches, (*codec).stretch)
}

func (c *codec) level(s *savedLevel) {
	codeInt(c, &s.tag)
	codeList(c, &s.own, codeInt)
	codeList(c, &s.before, codeInt)
	codeList(c, &s.followers, (*codec).follower)
	codeList(c, &s.options, (*codec).follower)
}

func (c *codec) hints(h *Hints) {
	c.location(&h.start)
	c.text(&h.unkept)
	c.location(&h.document)
	codeInt(c, &h.doubts.Crowded)
	c.flags(&h.doubts.HasOtherLabel)
	codeList(c, &h.tags, (*codec).tag)
	codeList(c, &h.captures, (*codec).capture)
	codeList(c, &h.levels, (*codec).level)
	for _, stack := range []*[]int64{
		&h.state.elements, &h.state.iterations, &h.state.passes, &h.state.matchers, &h.state.counters,
	} {
		codeList(c, stack, codeInt)
	}
}

// encode ends with a checksum that covers the program's shape too, so hints
// that another plan of the same map made are never misread.
func (h *Hints) encode(p *eval.Program) []byte {
	c := &codec{}
	c.hints(h)
	return binary.BigEndian.AppendUint32(c.data, crc32.Update(shapeOf(p), crc32.IEEETable, c.data))
}

// DecodeHints reads what Save wrote. It reports false for hints that are damaged or of another version or program.
func DecodeHints(p *eval.Program, data []byte) (*Hints, bool) {
	body := len(data) - crc32.Size
	if body < 0 || binary.BigEndian.Uint32(data[body:]) != crc32.Update(shapeOf(p), crc32.IEEETable, data[:body]) {
		return nil, false
	}
	c, h := &codec{data: data[:body], isReading: true}, &Hints{}
	c.hints(h)
	return h, !c.failed
}

// shapeOf sums up everything that the numbers in hints refer to.
func shapeOf(p *eval.Program) uint32 {
	text := fmt.Append(nil, hintsVersion, p.Rejects)
	for _, f := range p.Folds {
		text = appendShape(fmt.Append(text, f.Side, f.Reducer.Reduction, f.Reducer.Limit, f.Results.Names()),
			&f.Pattern)
	}
	for _, l := range p.Loops {
		if l != nil {
			text = appendShape(fmt.Append(text, l.Number, l.Counts || l.Spec.Optional, l.Table != nil), &l.Pattern)
		}
	}
	return crc32.ChecksumIEEE(text)
}

func appendShape(text []byte, p *eval.Pattern) []byte {
	for _, s := range p.Steps {
		text = fmt.Append(text, s.Test.Label, s.Next, len(s.Predicates))
	}
	return fmt.Append(text, p.AnyDepth, p.Counters)
}
