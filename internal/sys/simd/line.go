package simd

import (
	"slices"
	"unsafe"
)

// Span is what a Line reads of a node on the scanner's tape.
type Span struct {
	Flags    uint32 // from AreaShift on, two bits say which area holds the value
	_        [3]int32
	From, To int32
	_        [2]int32
}

// AreaShift places the area in Span.Flags.
const AreaShift = 25

// Areas are the buffers that spans point into.
type Areas [4][]byte

// Source says where a Line finds one column's value.
type Source struct {
	From   Origin
	Offset int32 // of the span, from the record's

	// These apply to a span.
	Trims        bool // of XML's white space
	RefusesEmpty bool
	// Text that has stencils must need no quotes. It is copied unexamined, and doubted unless it fits.
	Stencils *Stencils
	Doubt    uint8 // the bit that says so, below MaxDoubts
}

// Origin is a kind of Source.
type Origin uint8

// The origins of a value.
const (
	FromCell Origin = iota
	FromSpan
	AlwaysEmpty
)

// MaxDoubts is how many of a Line's sources may have stencils.
const MaxDoubts = 64

// Line writes CSV rows that all have the same sources, and touches each value once.
// It is only a short cut: it has no portable twin, and refuses any row that needs thought.
type Line struct {
	fields *Fields
	steps  []lineStep
	end    [2]byte // takes the place of the last delimiter
	endLen int
	slack  int // the room it wants, beyond twice the length of the cells without stencils
}

// lineStep writes one value, and the delimiters up to the next.
type lineStep struct {
	stencils   *Stencils
	offset     uint32 // in bytes, in the spans or the cells
	flags      uint8
	delimiters uint8
	doubt      uint8 // its bit
}

const (
	stepFromCell = 1 << iota
	stepTrims
	stepRefusesEmpty
)

// NewLine returns nil if the processor or the options rule a Line out.
func (f *Fields) NewLine(sources []Source, lineEnd string) *Line {
	if f.kernel != AVX512 || f.forced != 0 {
		return nil
	}
	l := &Line{fields: f, slack: fieldSlack + moveSize}
	l.endLen = copy(l.end[:], lineEnd)
	for column, source := range sources {
		l.slack += len(`"",`)
		if last := len(l.steps) - 1; source.From == AlwaysEmpty && last >= 0 && l.steps[last].delimiters < moveSize {
			l.steps[last].delimiters++
			continue
		}
		step := lineStep{offset: uint32(column) * uint32(unsafe.Sizeof([]byte{})), flags: stepFromCell, delimiters: 1}
		if source.From == FromSpan {
			step.offset, step.flags = uint32(source.Offset)*uint32(unsafe.Sizeof(Span{})), 0
			if source.Trims {
				step.flags |= stepTrims
			}
			if source.RefusesEmpty {
				step.flags |= stepRefusesEmpty
			}
			if step.stencils, step.doubt = source.Stencils, source.Doubt; step.stencils != nil {
				l.slack += MaxStencil
			}
		}
		l.steps = append(l.steps, step)
	}
	return l
}

// Append appends a row, unless it refuses it. cells has one for each source.
// It may overwrite any spare capacity of dst.
func (l *Line) Append(dst []byte, record *Span, areas *Areas, cells [][]byte) (out []byte, doubts uint64, ok bool) {
	const usualRow = 4 << 10
	if cap(dst)-len(dst) < l.slack+usualRow {
		dst = slices.Grow(dst, l.slack+usualRow)
	}
	length, doubts := appendLine(l, dst, record, areas, unsafe.SliceData(cells))
	return dst[:max(length, len(dst))], doubts, length > 0
}
