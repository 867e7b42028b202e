package engine

import (
	"slices"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// An expression is compiled to one of these, by what its user needs. at is the
// focus. A result is valid until the same function is called again.
//
// Some that build them are marked noinline: Go inlines nothing into the closure of an inlined function.
type (
	nodesFunc   func(m *machine, at node) []node
	nodeFunc    func(m *machine, at node) node   // the zero node is none
	textFunc    func(m *machine, at node) []byte // nil is missing
	numberFunc  func(m *machine, at node) (n decimal.Number, present bool)
	booleanFunc func(m *machine, at node) bool
	tallyFunc   func(m *machine, at node) *tally
)

// slots counts the working storage that a program's functions have claimed.
type slots struct{ buffers, lists, values, caches, memos int }

func claim(count *int) int {
	*count++
	return *count - 1
}

// machine is one goroutine's state for evaluating expressions.
//
// An evaluation stops for one of two reasons: a fault, or a value that the
// stream has not reached. The first reason is kept, and whatever is computed
// after it is worthless, so only loops and caches need to look.
type machine struct {
	stopped bool
	fault   string
	awaited *atomic.Bool

	bindings       []binding // by loop depth
	depth          int       // bindings beyond it are stale
	position, size int64     // in a predicate
	counters       []int64

	// epoch changes with each pass over a block. Caches from another are stale.
	epoch uint64
	// horizon is the last block in which a second match makes a bad record.
	horizon int
	// assumed are parent values used before their parent's end.
	assumed     []*capture
	assumptions uint64
	role        role

	tokens  [][]byte
	buffers [][]byte
	lists   [][]node
	values  []tree
	caches  []cache
	memos   []memo

	keepSpace bool
	document  documentID
	located   *xmlscan.Block
	locator   xmlscan.Locator
}

// role decides what a machine may know of frames.
type role uint8

const (
	walking role = iota // what has been published
	feeding             // everything: it is the stitcher's
	opening             // nothing but attributes
)

// binding is the current iteration of a loop.
type binding struct {
	node     node
	position int64 // 0 for an absent node
	serial   uint64
	slots    []int32 // see gatherer
}

// newMachine returns a machine with room for loops nested to a depth, and for the slots that their functions claim.
func newMachine(depth int, claimed slots, keepSpace bool) *machine {
	m := &machine{bindings: make([]binding, depth+1), keepSpace: keepSpace}
	m.makeRoom(claimed)
	return m
}

// makeRoom grows the working storage. No evaluation may be under way.
func (m *machine) makeRoom(s slots) {
	m.buffers = append(m.buffers, slices.Repeat([][]byte{{}}, max(0, s.buffers-len(m.buffers)))...)
	m.lists, m.values = grown(m.lists, s.lists), grown(m.values, s.values)
	m.caches, m.memos = grown(m.caches, s.caches), grown(m.memos, s.memos)
}

func grown[T []node | tree | cache | memo](storage []T, size int) []T {
	return append(storage, make([]T, max(0, size-len(storage)))...)
}

// begin starts a pass over a block.
func (m *machine) begin() {
	m.resume()
	m.epoch++
	m.assumed, m.located = m.assumed[:0], nil
}

func (m *machine) resume() { m.stopped, m.fault, m.awaited = false, "", nil }

func (m *machine) fail(reason string) {
	if !m.stopped {
		m.stopped, m.fault = true, reason
	}
}

func (m *machine) await(flag *atomic.Bool) {
	if !m.stopped {
		m.stopped, m.awaited = true, flag
	}
}

// sawEnd reports whether the frame's end has been read. If not, it stops the machine.
func (m *machine) sawEnd(f *frame) bool {
	if f.missesRest {
		m.fail(notRestored)
		return false
	}
	if m.role == walking && f.closed.Load() || m.role == feeding && f.ended {
		return true
	}
	m.await(&f.closed)
	return false
}

const readsDamage = "it reads from a record that is not well-formed"

// raw returns a node's value as written, or nil if it is missing.
func (m *machine) raw(n node) []byte {
	d := n.data()
	switch {
	case d.Symbol&(xmlscan.Nil|xmlscan.Spanning|xmlscan.Tainted|xmlscan.Absent) == 0:
		return n.tree.Value(d)
	case m.isTainted(n):
		m.fail(readsDamage)
	case d.Symbol&(xmlscan.Nil|xmlscan.Absent) == 0 && !m.stopped:
		return n.tree.frame.text
	}
	return nil
}

// isTainted reports whether the node is or holds an ill-formed record.
func (m *machine) isTainted(n node) bool {
	if n.isFrame() {
		if n.tree.frame.missesStart {
			m.fail(notRestored)
		}
		return m.sawEnd(n.tree.frame) && n.tree.frame.tainted
	}
	return n.data().Symbol&xmlscan.Tainted != 0
}

// value is raw, less the white space around an element's or attribute's value.
func (m *machine) value(n node) []byte {
	text := m.raw(n)
	if isPadded(text) && m.trims(n) {
		return xmlchar.Trim(text)
	}
	return text
}

func (m *machine) trims(n node) bool {
	kind := n.data().Kind()
	return !m.keepSpace && kind <= xmlscan.Attribute && (kind != xmlscan.Element || !n.name().KeepsSpace)
}

func isPadded(text []byte) bool { return len(text) > 0 && (text[0] <= ' ' || text[len(text)-1] <= ' ') }

// toNumber reads text that is used as a number. Blank text is missing.
func (m *machine) toNumber(text []byte) (decimal.Number, bool) {
	n, ok := decimal.Parse(text)
	if !ok && !isBlank(text) {
		m.fail(quote(text) + " is not a number; parse-number() reads other notations, and number() makes it missing")
	}
	return n, ok
}

func isBlank(text []byte) bool {
	for _, c := range text {
		if c > ' ' || !xmlchar.IsSpace(c) {
			return false
		}
	}
	return true
}

// keep stores a result's buffer for the next call.
func (m *machine) keep(slot int, text []byte) []byte {
	m.buffers[slot] = text
	return text
}

func (m *machine) keepList(slot int, nodes []node) []node {
	m.lists[slot] = nodes
	return nodes
}

// documentID names the document that a machine works on.
type documentID struct {
	name string // for messages and source-file()
	key  string // the start of each generate-id()
}

func (m *machine) succeeds(err error) bool {
	if err != nil {
		m.fail(err.Error())
	}
	return err == nil
}
