package xmlscan

import "github.com/xmlrows/xmlrows/internal/xml/xmlchar"

// Pick says which node's value goes to which cell.
type Pick struct {
	offset uint32 // of the node, from the record
	cell   uint32
	trims  bool
	empty  Empty
}

// Empty says what becomes of an empty value.
type Empty uint8

// What Pick does with an empty value.
const (
	KeepEmpty Empty = iota
	EmptyToNil
	GiveUpOnEmpty
)

// NewPick picks the node at an offset from a record.
func NewPick(offset int32, cell int, trims bool, empty Empty) Pick {
	return Pick{uint32(offset), uint32(cell), trims, empty}
}

// Pick is Value for many nodes of a record. It makes no calls, so that its state stays in registers.
func (t *Tape) Pick(record int32, picks []Pick, cells [][]byte) (ok bool) {
	nodes := t.Nodes[record:]
	for i := range picks {
		p := &picks[i]
		n := &nodes[p.offset]
		area := t.areas[n.Symbol>>areaShift&3]
		area = area[:cap(area)]
		// The usual value is not empty and has nothing to trim. Testing the bounds here spares all later checks.
		from, to := int(uint32(n.From)), int(uint32(n.To))
		if from < to && to <= len(area) && area[from] > ' ' && area[to-1] > ' ' {
			cells[p.cell] = area[from:to]
			continue
		}
		text := area[from:to]
		if p.trims {
			text = xmlchar.Trim(text)
		}
		if len(text) == 0 && p.empty == GiveUpOnEmpty {
			return false
		}
		if len(text) == 0 && p.empty == EmptyToNil {
			text = nil
		}
		cells[p.cell] = text
	}
	return true
}
