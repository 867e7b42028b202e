package gather

import (
	"strconv"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A pivot finds, in one pass over a record, the nodes of many columns that each choose one child: by a name
// (Data[@Name = 'x']), by the key before it (after(key[. = 'x'])) or by its place (TD[3], cell(Cell, 3, 'Index')).
// Pivots form a tree with one for each step of those paths, and fill slots as a gatherer does.
type pivot struct {
	slot  int32 // or -1 if no path ends here
	sorts []*sorting
	after *pivot // for the next element
	short shortcut
}

// A shortcut stands for all that lies beyond a pivot, if that is one step to a slot.
type shortcut struct {
	mask, want xmlscan.Symbol // of a child; mask is 0 if the step is to the next element
	slot       int32
	isSet      bool
}

func (p *pivot) isEnd() bool { return p != nil && p.sorts == nil && p.after == nil }

func (p *pivot) findShortcut() {
	switch {
	case p.slot < 0 && p.sorts == nil && p.after.isEnd():
		p.short = shortcut{slot: p.after.slot, isSet: true}
	case p.slot < 0 && p.after == nil && len(p.sorts) == 1 && p.sorts[0].all.isEnd():
		s := p.sorts[0]
		p.short = shortcut{mask: s.test.Mask, want: s.test.Want, slot: s.all.slot, isSet: true}
	default:
		p.short = shortcut{}
	}
}

// A sorting hands the children that pass a test to pivots, in one of three ways.
type sorting struct {
	sortingKind
	all     *pivot
	byName  map[string]*choice
	choices []*choice // in the map's order, which is usually the document's
	byPlace []*pivot
}

type sortingKind struct {
	test ir.NodeTest
	way  sortingWay
	// path leads from a child to its name, or to the attribute that gives its place.
	path []ir.NodeTest
}

type sortingWay uint8

const (
	takesAll sortingWay = iota
	byName
	byPlace
)

type choice struct {
	pivot
	name string
	next *choice // in choices, and from the last to the first
}

const (
	// minPivoted columns make this quicker than specializing a row, which tests the names one after another.
	minPivoted = 8
	// maxPlace is the width of a worksheet.
	maxPlace = 1 << 14
)

func (p *pivot) visit(t *xmlscan.Tape, i int32, slots []int32) {
	if s, nodes := &p.short, t.Nodes; s.mask != 0 {
		for k, end := i+1, nodes[i].End; k < end; k = nodes[k].End {
			if nodes[k].Symbol&s.mask == s.want {
				fill(&slots[s.slot], k)
			}
		}
		return
	} else if s.isSet {
		if next := nextElement(nodes, i); next > 0 {
			fill(&slots[s.slot], next)
		}
		return
	}
	if p.slot >= 0 {
		fill(&slots[p.slot], i)
	}
	if p.sorts != nil || p.after != nil {
		p.goOn(t, i, slots)
	}
}

func (p *pivot) goOn(t *xmlscan.Tape, i int32, slots []int32) {
	for _, s := range p.sorts {
		switch s.way {
		case takesAll:
			s.gatherAll(t, i, slots)
		case byName:
			s.gatherByName(t, i, slots)
		default:
			s.gatherByPlace(t, i, slots)
		}
	}
	if p.after != nil {
		if next := nextElement(t.Nodes, i); next > 0 {
			p.after.visit(t, next, slots)
		}
	}
}

// nextElement returns the sibling after an element, or 0.
func nextElement(nodes []xmlscan.Node, i int32) int32 {
	for next, end := nodes[i].End, nodes[nodes[i].Parent].End; next < end; next = nodes[next].End {
		if nodes[next].Kind() == xmlscan.Element {
			return next
		}
	}
	return 0
}

// onlyChild returns the one child that passes a test, 0 or AskAgain.
func onlyChild(nodes []xmlscan.Node, parent int32, mask, want xmlscan.Symbol) (found int32) {
	for i, end := parent+1, nodes[parent].End; i < end; i = nodes[i].End {
		if nodes[i].Symbol&mask == want {
			if found != 0 {
				return AskAgain
			}
			found = i
		}
	}
	return found
}

func (s *sorting) gatherAll(t *xmlscan.Tape, parent int32, slots []int32) {
	nodes, mask, want := t.Nodes, s.test.Mask, s.test.Want
	for i, end := parent+1, nodes[parent].End; i < end; i = nodes[i].End {
		if nodes[i].Symbol&mask == want {
			s.all.visit(t, i, slots)
		}
	}
}

func (s *sorting) gatherByName(t *xmlscan.Tape, parent int32, slots []int32) {
	nodes, mask, want := t.Nodes, s.test.Mask, s.test.Want
	expected := s.choices[0]
	for i, end := parent+1, nodes[parent].End; i < end; i = nodes[i].End {
		if nodes[i].Symbol&mask != want {
			continue
		}
		at := i
		if len(s.path) == 1 {
			at = onlyChild(nodes, i, s.path[0].Mask, s.path[0].Want)
		} else if s.path != nil {
			at = LookBelow(nodes, i, s.path)
		}
		if at == 0 {
			continue
		}
		if at < 0 || nodes[at].Symbol&xmlscan.Nil != 0 {
			s.giveUp(slots)
			return
		}
		name, found := t.Value(&nodes[at]), expected
		if found.name != string(name) {
			if IsPadded(name) {
				s.giveUp(slots)
				return
			}
			if found = s.byName[string(name)]; found == nil {
				continue
			}
		}
		if expected = found.next; found.isEnd() {
			fill(&slots[found.slot], i)
		} else {
			found.visit(t, i, slots)
		}
	}
}

func (s *sorting) gatherByPlace(t *xmlscan.Tape, parent int32, slots []int32) {
	nodes, mask, want := t.Nodes, s.test.Mask, s.test.Want
	place := 0
	for i, end := parent+1, nodes[parent].End; i < end; i = nodes[i].End {
		if nodes[i].Symbol&mask != want {
			continue
		}
		place++
		if s.path != nil && nodes[i].End > i+1 && nodes[i+1].Kind() == xmlscan.Attribute {
			if at := LookBelow(nodes, i, s.path); at != 0 {
				index, ok := PlainValue(t, at)
				if ok {
					place, ok = NextPlace(place-1, index)
				}
				if !ok {
					s.giveUp(slots)
					return
				}
			}
		}
		if place < len(s.byPlace) && s.byPlace[place] != nil {
			s.byPlace[place].visit(t, i, slots)
		}
	}
}

// NextPlace returns the place of the cell after another. Its index, unless that is missing, must be a later one.
func NextPlace(before int, index []byte) (place int, ok bool) {
	if index == nil {
		return before + 1, true
	}
	n, err := strconv.ParseInt(string(index), 10, 32)
	return int(n), err == nil && int(n) > before
}

func (s *sorting) giveUp(slots []int32) {
	s.all.giveUp(slots)
	for _, c := range s.choices {
		c.giveUp(slots)
	}
	for _, p := range s.byPlace {
		p.giveUp(slots)
	}
}

func (p *pivot) giveUp(slots []int32) {
	if p == nil {
		return
	}
	if p.slot >= 0 {
		slots[p.slot] = AskAgain
	}
	for _, s := range p.sorts {
		s.giveUp(slots)
	}
	p.after.giveUp(slots)
}
