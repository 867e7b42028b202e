package eval

import (
	"bytes"
	"math"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/fault"
)

// Reduction is what a Reducer computes from its nodes.
type Reduction uint8

const (
	FirstNodes Reduction = iota
	LastNodes
	Counting
	Summing
	Least
	Greatest
	Differing // keeps the first value, and counts up to 2 for one that differs from it
)

// Reducer says what is kept of the nodes that an expression selects.
type Reducer struct {
	Reduction Reduction
	Limit     int64 // how many nodes are kept or counted
	// ExpectsOne lets the first node be used before it is known to be the only one.
	ExpectsOne bool
	Number     NumberFunc // of each node, when summing
	Text       TextFunc   // of each node, for the rest; see also WithoutRepeats
}

const Unlimited = math.MaxInt64

func AllNodes() Reducer  { return Reducer{Reduction: FirstNodes, Limit: Unlimited} }
func oneNode() Reducer   { return Reducer{Reduction: FirstNodes, Limit: 2, ExpectsOne: true} }
func existence() Reducer { return Reducer{Reduction: Counting, Limit: 1} }

func (r *Reducer) KeepsNodes() bool { return r.Reduction <= LastNodes }
func (r *Reducer) KeepsAll() bool   { return r.KeepsNodes() && r.Limit == Unlimited }
func (r *Reducer) ReadsValue() bool { return r.Reduction >= Summing }

// Tally is a reducer's result so far.
type Tally struct {
	Packed *PackedList // comes before Nodes
	Nodes  []Node
	Count  int64
	Number decimal.Number
	Text   []byte // in place of number: a date or time, or the first of differing values
	Fault  *fault.Error
	// Floor is the key of a node that it took ahead of the stream. It ignores those up to there.
	Floor     uint64
	Stretches []Stretch
	firsts    map[uint64]int // see isRepeat
}

func (t *Tally) reset() *Tally {
	t.Packed = nil
	t.Nodes = t.Nodes[:0]
	t.Count = 0
	t.Fault = nil
	t.Number = decimal.Number{}
	t.Text = nil
	t.Floor = 0
	return t
}

// Snapshot returns a copy that shares no mutable state with t.
func (t *Tally) Snapshot(r *Reducer) Tally {
	copied := *t
	copied.Packed, copied.Nodes = t.Packed.clipped(), slices.Clip(t.Nodes)
	if r.Reduction == LastNodes {
		copied.Nodes = slices.Clone(t.Nodes)
	}
	return copied
}

func (r *Reducer) WantsMore(t *Tally) bool { return t.Count < r.Limit || r.Reduction == LastNodes }

// Add takes the next node. It returns false if no more are needed.
func (m *Machine) Add(r *Reducer, t *Tally, n Node) bool {
	if t.Floor != 0 && n.Key() <= t.Floor {
		return true
	}
	switch r.Reduction {
	case FirstNodes:
		if r.Text != nil && m.isRepeat(r, t, n) {
			return true
		}
		t.Nodes = append(t.Nodes, n)
	case LastNodes:
		if int64(len(t.Nodes)) == r.Limit {
			t.Nodes = t.Nodes[:copy(t.Nodes, t.Nodes[1:])]
		}
		t.Nodes = append(t.Nodes, n)
	case Counting:
	case Summing:
		if value, ok := r.Number(m, n); ok {
			t.Number = t.Number.Add(value)
			t.Count++
		}
		return !m.Stopped
	case Differing:
		t.addDiffering(r.Text(m, n))
		return r.WantsMore(t) && !m.Stopped
	default:
		if text := r.Text(m, n); !IsBlank(text) {
			m.addExtreme(r, t, text)
		}
		return !m.Stopped
	}
	t.Count++
	return r.WantsMore(t)
}

func (t *Tally) addDiffering(text []byte) {
	switch {
	case text == nil:
	case t.Count == 0:
		t.Count, t.Text = 1, bytes.Clone(text)
	case !bytes.Equal(text, t.Text):
		t.Count = 2
	}
}

// addExtreme keeps the least or greatest of numbers, or else of ISO dates or times.
func (m *Machine) addExtreme(r *Reducer, t *Tally, text []byte) {
	n, isNumber := decimal.Parse(text)
	order := 0
	switch {
	case isNumber && t.Text == nil:
		order = n.Cmp(t.Number)
	case t.Count == 0:
		if _, ok := xsd.ParseMoment(text); !ok {
			m.ToNumber(text)
		}
	case t.Text == nil:
		m.ToNumber(text)
	default:
		order, _ = m.order(text, t.Text)
	}
	t.Count++
	if t.Count > 1 && (order == 0 || order < 0 != (r.Reduction == Least)) {
		return
	}
	t.Number = n
	if !isNumber {
		t.Text = bytes.Clone(text)
	}
}

func (t *Tally) AppendExtreme(dst []byte) []byte {
	if t.Text != nil {
		return append(dst, t.Text...)
	}
	return t.Number.Append(dst)
}

// Absorb takes the tally of later nodes. It returns false if no more are needed.
func (m *Machine) Absorb(r *Reducer, t, later *Tally) bool {
	switch {
	case r.KeepsNodes():
		if later.Packed != nil {
			m.absorbPacked(r, t, later.Packed)
		}
		for _, n := range later.Nodes {
			if !m.Add(r, t, n) {
				return false
			}
		}
	case r.Reduction == Counting || r.Reduction == Summing:
		t.Count, t.Number = t.Count+later.Count, t.Number.Add(later.Number)
	case r.Reduction == Differing:
		t.addDiffering(later.Text)
		t.Count = max(t.Count, later.Count)
	case later.Count > 0:
		m.addExtreme(r, t, later.AppendExtreme(nil))
	}
	if later.Fault != nil {
		m.Raise(later.Fault)
	}
	return r.WantsMore(t) && !m.Stopped
}

// Park moves a fault from the machine into the tally, where it counts only if the tally is used.
func (m *Machine) Park(t *Tally) {
	if m.Fault != nil {
		t.Fault = m.Fault
		m.Resume()
	}
}

// use raises a tally's fault, if it has one.
func (m *Machine) use(t *Tally) *Tally {
	if t.Fault != nil {
		m.Raise(t.Fault)
	}
	return t
}
