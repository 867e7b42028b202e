package xmlscan

import (
	"unsafe"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// Pick says which node's value goes to which cell.
type Pick struct {
	node, cell uint32 // in bytes
	trims      bool
	empty      Empty
}

// Empty says what becomes of an empty value.
type Empty uint8

// What Pick does with an empty value.
const (
	KeepEmpty Empty = iota
	EmptyToNil
	GiveUpOnEmpty
)

// NewPick picks the node at an offset from a record. Both indexes must be valid wherever it is used.
func NewPick(offset int32, cell int, trims bool, empty Empty) Pick {
	return Pick{uint32(offset) * uint32(unsafe.Sizeof(Node{})), uint32(cell) * uint32(unsafe.Sizeof(rawSlice{})), trims, empty}
}

// rawSlice is a slice that is stored without the write barrier. As in
// setPointer, the tape keeps its target reachable.
type rawSlice struct {
	data     uintptr
	len, cap int
}

// Pick is Value for many nodes of a record, at under half the cost.
func (t *Tape) Pick(record *Node, picks []Pick, cells [][]byte) (ok bool) {
	first := unsafe.Pointer(unsafe.SliceData(cells))
	for i := range picks {
		p := &picks[i]
		n := (*Node)(unsafe.Add(unsafe.Pointer(record), p.node))
		area, from, to := t.areas[n.Symbol>>areaShift&3], int(n.From), int(n.To)
		at := func(i int) byte { return *(*byte)(unsafe.Add(base(area), i)) }
		if from == to || at(from) <= ' ' || at(to-1) <= ' ' {
			if p.trims {
				text := xmlchar.Trim(area[from:to])
				from = cap(area) - cap(text)
				to = from + len(text)
			}
			switch {
			case from < to:
			case p.empty == GiveUpOnEmpty:
				return false
			case p.empty == EmptyToNil:
				area = nil
				fallthrough
			default:
				from, to = 0, 0 // never a pointer past the area's end
			}
		}
		cell := (*rawSlice)(unsafe.Add(first, p.cell))
		cell.data, cell.len, cell.cap = uintptr(base(area))+uintptr(from), to-from, cap(area)-from
	}
	return true
}
