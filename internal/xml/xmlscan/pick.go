package xmlscan

import (
	"unsafe"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// Pick says which node's value goes to which cell.
type Pick struct {
	node  uint32 // in bytes
	cell  uint32
	trims bool
	empty Empty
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
	return Pick{uint32(offset) * uint32(unsafe.Sizeof(Node{})), uint32(cell), trims, empty}
}

// Pick is Value for many nodes of a record, at under half the cost.
func (t *Tape) Pick(record *Node, picks []Pick, cells [][]byte) (ok bool) {
	for i := range picks {
		p := &picks[i]
		n := (*Node)(unsafe.Add(unsafe.Pointer(record), p.node))
		text := t.Value(n)
		if len(text) == 0 || text[0] <= ' ' || text[len(text)-1] <= ' ' {
			if p.trims {
				text = xmlchar.Trim(text)
			}
			switch {
			case len(text) > 0:
			case p.empty == GiveUpOnEmpty:
				return false
			case p.empty == EmptyToNil:
				text = nil
			}
		}
		cells[p.cell] = text
	}
	return true
}
