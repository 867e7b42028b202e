// Package packed keeps many small subtrees of a tape in little more memory than their values take.
//
// A record is its nodes in order. Each is the number of its shape, its distance from the node before, its length in
// the input and its value, all with varints. What a shape says is left out.
package packed

import (
	"encoding/binary"
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// maxRecordBytes is where a record's values outweigh what packing saves.
const maxRecordBytes = 8 << 10

// fullBytes ends most Records just short of seven 8 KB pages, which is how the runtime allocates them.
// With one more record, their offsets still fit 16 bits.
const fullBytes = 56<<10 - 256

// Records are subtrees from one tape. They do not change.
type Records struct {
	shapes []shape
	data   []byte
	starts []uint16
}

// shape is what many nodes have in common.
type shape struct {
	name   *xmlscan.Name
	symbol xmlscan.Symbol
	size   int32 // of its subtree
	// after is an attribute's After, which is no offset. For a leaf, it is the length less that of the value.
	after    int32
	hasValue bool
}

// Len returns the number of records.
func (r *Records) Len() int { return len(r.starts) }

// Size estimates the bytes that the records hold.
func (r *Records) Size() int {
	const ownSize, shapeSize = 72, 24
	return ownSize + shapeSize*cap(r.shapes) + cap(r.data) + 2*cap(r.starts)
}

// Builder makes Records. The zero Builder is empty.
type Builder struct {
	Records
	numbers map[shape]int
	// follows has the shape that came after each one last time, which spares most searches.
	follows []int
	last    int
}

// IsFull reports whether it is time to Take the records.
func (b *Builder) IsFull() bool { return len(b.data) > fullBytes }

// Add packs the subtree at an index, unless it is too large. The Builder must not be full.
func (b *Builder) Add(t *xmlscan.Tape, root int32) (ok bool) {
	data, start, pos := b.data, len(b.data), int32(0)
	for i := root; i < t.Nodes[root].End; i++ {
		n := &t.Nodes[i]
		value := t.Value(n)
		if len(data)-start+len(value) > maxRecordBytes {
			return false
		}
		s := shape{name: t.Names[n.Name], symbol: xmlscan.Symbol(n.Mark()), size: n.End - i, hasValue: len(value) > 0}
		if n.Kind() == xmlscan.Attribute {
			s.after = n.After
		} else if s.size == 1 {
			s.after = n.After - n.Pos - int32(len(value))
		}
		data = appendNumber(data, int32(b.number(s)))
		data = appendNumber(data, n.Pos-pos)
		pos = n.Pos
		if s.size > 1 {
			data = appendNumber(data, n.After-n.Pos)
		}
		if s.hasValue {
			data = append(appendNumber(data, int32(len(value))), value...)
		}
	}
	b.data, b.starts = data, append(b.starts, uint16(start))
	return true
}

func (b *Builder) number(s shape) int {
	if len(b.shapes) > 0 && b.shapes[b.follows[b.last]] == s {
		b.last = b.follows[b.last]
		return b.last
	}
	number, isKnown := b.numbers[s]
	if !isKnown {
		if b.numbers == nil {
			b.numbers = map[shape]int{}
		}
		number = len(b.shapes)
		b.numbers[s] = number
		b.shapes, b.follows = append(b.shapes, s), append(b.follows, 0)
	}
	b.follows[b.last], b.last = number, number
	return number
}

// Take returns the records and empties the Builder.
func (b *Builder) Take() Records {
	taken := Records{slices.Clone(b.shapes), slices.Clone(b.data), slices.Clone(b.starts)}
	clear(b.numbers)
	b.Records = Records{b.shapes[:0], b.data[:0], b.starts[:0]}
	b.follows, b.last = b.follows[:0], 0
	return taken
}

// Unpack adds the kth record to a tape of copies, as AppendCopy would, and returns its root.
func (r *Records) Unpack(k int, to *xmlscan.Tape) (root int32) {
	root = int32(len(to.Nodes))
	data := reader(r.data[r.starts[k]:])
	pos, parent := int32(0), int32(-1)
	for i := root; i == root || i < to.Nodes[root].End; i++ {
		s := &r.shapes[data.number()]
		pos += data.number()
		after := s.after
		if s.size > 1 {
			after = pos + data.number()
		}
		var value []byte
		if s.hasValue {
			size := data.number()
			value, data = data[:size], data[size:]
		}
		if s.size == 1 && s.symbol&xmlscan.KindMask != xmlscan.Attribute {
			after += pos + int32(len(value))
		}
		for parent >= 0 && to.Nodes[parent].End <= i {
			parent = to.Nodes[parent].Parent
		}
		to.AppendLeaf(s.symbol, parent, value)
		to.Names = append(to.Names, s.name)
		n := &to.Nodes[i]
		n.Name, n.End = i, i+s.size
		n.Pos, n.After = pos, after
		parent = i
	}
	return root
}

// appendNumber also takes the rare negative number, in five bytes.
func appendNumber(data []byte, n int32) []byte { return binary.AppendUvarint(data, uint64(uint32(n))) }

type reader []byte

func (r *reader) number() int32 {
	n, size := binary.Uvarint(*r)
	*r = (*r)[size:]
	return int32(n)
}
