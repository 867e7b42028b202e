package eval

import (
	"slices"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// An expression is compiled to one of these, by what its user needs. at is the
// focus. A result is valid until the same function is called again.
//
// Some functions that build them are marked noinline: Go inlines nothing into the closure of an inlined function.
type (
	NodesFunc   func(m *Machine, at Node) []Node
	NodeFunc    func(m *Machine, at Node) Node   // the zero node is none
	TextFunc    func(m *Machine, at Node) []byte // nil is missing
	NumberFunc  func(m *Machine, at Node) (n decimal.Number, present bool)
	BooleanFunc func(m *Machine, at Node) bool
	TallyFunc   func(m *Machine, at Node) *Tally
)

// Slots counts the working storage that a program's functions have claimed.
type Slots struct{ Buffers, Lists, Values, Caches, memos int }

// Claim reserves the next slot of a kind of working storage, and returns its index.
func Claim(count *int) int {
	*count++
	return *count - 1
}

// Machine is one goroutine's state for evaluating expressions.
//
// An evaluation stops for one of two reasons: a fault, or a value that the
// stream has not reached. The first reason is kept, and whatever is computed
// after it is meaningless, so only loops and caches need to look.
type Machine struct {
	Stopped bool
	Fault   *fault.Error // shared, so never changed
	Awaited *atomic.Bool

	Bindings       []Binding // by loop depth
	Depth          int       // bindings beyond it are stale
	position, size int64     // in a predicate
	counters       []int64

	// Epoch changes with each pass over a block. Caches from another are stale.
	Epoch uint64
	// Horizon is the last block in which a second match makes a bad record.
	Horizon int
	// Assumed are parent values used before their parent's end.
	Assumed     []*Capture
	assumptions uint64
	Role        Role

	Tokens  [][]byte
	Buffers [][]byte
	Lists   [][]Node
	Values  []Tree
	caches  []cache
	memos   []memo

	keepSpace bool
	Document  DocumentID
	Parser    *Parser
	located   *xmlscan.Block
	locator   xmlscan.Locator
}

// Role decides what a machine may know of frames.
type Role uint8

const (
	walking Role = iota // what has been published
	Feeding             // everything: it is the stitcher's
	Opening             // nothing but attributes
)

// Binding is the current iteration of a loop.
type Binding struct {
	Node     Node
	Position int64 // 0 for an absent node
	Serial   uint64
	Slots    []int32 // see gatherer
}

// NewMachine returns a machine with room for loops nested to a depth, and for the slots that their functions claim.
func NewMachine(depth int, claimed Slots, keepSpace bool) *Machine {
	m := &Machine{Bindings: make([]Binding, depth+1), keepSpace: keepSpace}
	m.MakeRoom(claimed)
	return m
}

// MakeRoom grows the working storage. No evaluation may be under way.
func (m *Machine) MakeRoom(s Slots) {
	m.Buffers = append(m.Buffers, slices.Repeat([][]byte{{}}, max(0, s.Buffers-len(m.Buffers)))...)
	m.Lists, m.Values = grown(m.Lists, s.Lists), grown(m.Values, s.Values)
	m.caches, m.memos = grown(m.caches, s.Caches), grown(m.memos, s.memos)
}

func grown[T []Node | Tree | cache | memo](storage []T, size int) []T {
	return append(storage, make([]T, max(0, size-len(storage)))...)
}

// Begin starts a pass over a block.
func (m *Machine) Begin() {
	m.Resume()
	m.Epoch++
	m.Assumed, m.located = m.Assumed[:0], nil
}

// Resume clears the reason for which the machine stopped.
func (m *Machine) Resume() {
	m.Stopped = false
	m.Fault = nil
	m.Awaited = nil
}

// Fail stops the machine at a bad value.
func (m *Machine) Fail(reason string) {
	if !m.Stopped {
		m.Stopped, m.Fault = true, BadValue(reason)
	}
}

// BadValue returns the fault of an expression that has no value.
func BadValue(reason string) *fault.Error { return &fault.Error{Kind: fault.BadValue, Reason: reason} }

// Raise stops the machine at a fault that exists already.
func (m *Machine) Raise(err *fault.Error) {
	if !m.Stopped {
		m.Stopped, m.Fault = true, err
	}
}

// Await stops the machine until the flag is set, unless it has stopped already.
func (m *Machine) Await(flag *atomic.Bool) {
	if !m.Stopped {
		m.Stopped, m.Awaited = true, flag
	}
}

// SawEnd reports whether the frame's end has been read. If not, it stops the machine.
func (m *Machine) SawEnd(f *Frame) bool {
	if !m.IsClosed(f) {
		return false
	}
	if f.IsCutOff {
		m.Raise(CutOffValue)
	}
	return !f.IsCutOff
}

// The faults of a salvaged file.
var (
	CutOffRecord = &fault.Error{Kind: fault.CutOff, Reason: "the file ends inside this record"}
	CutOffValue  = &fault.Error{Kind: fault.CutOff, Reason: "the file ends before the value is certain"}
)

// IsClosed is SawEnd, but also holds for a frame that the end of the file has closed.
func (m *Machine) IsClosed(f *Frame) bool {
	if f.MissesRest {
		m.Raise(NotRestored)
		return false
	}
	if m.Role == walking && f.Closed.Load() || m.Role == Feeding && f.Ended {
		return true
	}
	m.Await(&f.Closed)
	return false
}

var ReadsDamage = &fault.Error{
	Kind: fault.BadValue, Reason: "it reads from a record that is not well-formed or not valid",
}

// Raw returns a node's value as written, or nil if it is missing.
func (m *Machine) Raw(n Node) []byte {
	d := n.Data()
	switch {
	case d.Symbol&(xmlscan.Nil|xmlscan.Spanning|xmlscan.Tainted|xmlscan.Absent) == 0:
		return n.Tree.Value(d)
	case m.IsTainted(n):
		m.Raise(ReadsDamage)
	case d.Symbol&(xmlscan.Nil|xmlscan.Absent) == 0 && !m.Stopped:
		return n.Tree.Frame.Text
	}
	return nil
}

// IsTainted reports whether the node is or holds an ill-formed record.
func (m *Machine) IsTainted(n Node) bool {
	if n.IsFrame() {
		if n.Tree.Frame.MissesStart {
			m.Raise(NotRestored)
		}
		return m.SawEnd(n.Tree.Frame) && n.Tree.Frame.Tainted
	}
	return n.Data().Symbol&xmlscan.Tainted != 0
}

// Value is Raw, less the white space around an element's or attribute's value.
func (m *Machine) Value(n Node) []byte {
	text := m.Raw(n)
	if gather.IsPadded(text) && m.Trims(n) {
		return xmlchar.Trim(text)
	}
	return text
}

// Trims reports whether white space around the node's value is dropped.
func (m *Machine) Trims(n Node) bool {
	kind := n.Data().Kind()
	return !m.keepSpace && kind <= xmlscan.Attribute && (kind != xmlscan.Element || !n.Name().KeepsSpace)
}

// ToNumber reads text that is used as a number. Blank text is missing.
func (m *Machine) ToNumber(text []byte) (decimal.Number, bool) {
	n, ok := decimal.Parse(text)
	if !ok && !IsBlank(text) {
		m.Fail(Quote(text) + " is not a number; parse-number() reads other notations, and number() makes it missing")
	}
	return n, ok
}

func IsBlank(text []byte) bool {
	for _, c := range text {
		if c > ' ' || !xmlchar.IsSpace(c) {
			return false
		}
	}
	return true
}

// Keep stores a result's buffer for the next call.
func (m *Machine) Keep(slot int, text []byte) []byte {
	m.Buffers[slot] = text
	return text
}

func (m *Machine) KeepList(slot int, nodes []Node) []Node {
	m.Lists[slot] = nodes
	return nodes
}

// DocumentID names the document that a machine works on.
type DocumentID struct {
	Name string // for messages and source-file()
	Key  string // the start of each generate-id()
}

// Succeeds reports whether err is nil, and stops the machine if it is not.
func (m *Machine) Succeeds(err error) bool {
	if err != nil {
		m.Fail(err.Error())
	}
	return err == nil
}
