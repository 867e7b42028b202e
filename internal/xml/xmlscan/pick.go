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

// Pick is Value for many nodes of a record. It gives up at an empty value whose Pick says so.
func (t *Tape) Pick(record *Node, picks []Pick, cells [][]byte) (ok bool) {
	for {
		picks = t.pickPlain(record, picks, cells)
		if len(picks) == 0 {
			return true
		}
		p := picks[0]
		text := t.Value((*Node)(unsafe.Add(unsafe.Pointer(record), p.node)))
		if p.trims {
			text = xmlchar.Trim(text)
		}
		if len(text) == 0 && p.empty == GiveUpOnEmpty {
			return false
		}
		if len(text) == 0 && p.empty == EmptyToNil {
			text = nil
		}
		cells[p.cell], picks = text, picks[1:]
	}
}

func (t *Tape) pickPlain(record *Node, picks []Pick, cells [][]byte) (rest []Pick) {
	for i := range picks {
		p := &picks[i]
		n := (*Node)(unsafe.Add(unsafe.Pointer(record), p.node))
		area, from, to := t.areas[n.Symbol>>areaShift&3], int(uint32(n.From)), int(uint32(n.To))
		if from >= to || to > len(area) || area[from] <= ' ' || area[to-1] <= ' ' {
			return picks[i:]
		}
		cells[p.cell] = area[from:to]
	}
	return nil
}
