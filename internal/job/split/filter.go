package split

import (
	"hash/maphash"
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// certainty is what local names say of an element.
type certainty uint8

const (
	no certainty = iota
	askEngine
	yes
)

// recordFilter is what Each says of the elements at one path of names. It is the
// scanner's filter: it keeps every child of whatever may hold a record.
type recordFilter struct {
	local      string
	steps      []*eachStep // that its children may take
	isRecord   certainty
	isAncestor certainty // Each names it on the way to a record
	kind       uint64    // a hash of its name and its parent's
}

var kindSeed = maphash.MakeSeed()

// Child implements xmlscan.Filter.
func (p *recordFilter) Child(local, _ string) xmlscan.Filter {
	if len(p.steps) == 0 {
		return nil
	}
	child := &recordFilter{local: local, kind: maphash.Comparable(kindSeed, [2]string{p.local, local})}
	for _, s := range p.steps {
		if s.anyDepth {
			child.allow(s)
		}
		if s.local != "*" && s.local != local {
			continue
		}
		child.allow(s.next...)
		sureness := yes
		if s.unsure {
			sureness = askEngine
		}
		if s.isLast {
			child.isRecord = max(child.isRecord, sureness)
		}
		if s.named && len(s.next) > 0 {
			child.isAncestor = max(child.isAncestor, sureness)
		}
	}
	if child.isRecord == yes {
		child.steps = nil
	}
	return child
}

func (p *recordFilter) allow(steps ...*eachStep) {
	for _, s := range steps {
		if !slices.Contains(p.steps, s) {
			p.steps = append(p.steps, s)
		}
	}
}

func (p *recordFilter) isDocument() bool { return p.local == "" }

// isField reports that the element neither is nor can hold a record.
func (p *recordFilter) isField() bool { return p.isRecord == no && len(p.steps) == 0 }

// Attribute implements xmlscan.Filter.
func (*recordFilter) Attribute(_, _ string) bool { return false }

// Symbol implements xmlscan.Filter.
func (*recordFilter) Symbol(_, _ string) xmlscan.Symbol { return 0 }

// Wants implements xmlscan.Filter.
func (*recordFilter) Wants() xmlscan.Wants { return xmlscan.WantSelf }

// holders are the kinds of element that hold records where Each has * or //
// for a name. An element of such a kind is an ancestor even with no records.
type holders struct {
	kinds map[uint64]bool
	// denied marks, by part of their hash, the kinds that were taken for fields.
	denied   [1 << 12]bool
	mistaken bool // one of them may have turned out to hold records
}

func (h *holders) add(kind uint64) {
	if !h.kinds[kind] {
		h.kinds[kind] = true
		h.mistaken = h.mistaken || h.denied[kind%uint64(len(h.denied))]
	}
}

func (h *holders) has(kind uint64) bool {
	if h.kinds[kind] {
		return true
	}
	h.denied[kind%uint64(len(h.denied))] = true
	return false
}
