package engine

import (
	"bytes"
	"math"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

type reduction uint8

const (
	firstNodes reduction = iota
	lastNodes
	counting
	summing
	least
	greatest
	differing // keeps the first value, and counts up to 2 for one that differs from it
)

// reducer says what is kept of the nodes that an expression selects.
type reducer struct {
	reduction reduction
	limit     int64 // how many nodes are kept or counted
	// expectsOne lets the first node be used before it is known to be the only one.
	expectsOne bool
	number     numberFunc // of each node, when summing
	text       textFunc   // of each node, for the rest
}

const unlimited = math.MaxInt64

func allNodes() reducer  { return reducer{reduction: firstNodes, limit: unlimited} }
func oneNode() reducer   { return reducer{reduction: firstNodes, limit: 2, expectsOne: true} }
func existence() reducer { return reducer{reduction: counting, limit: 1} }

func (r *reducer) keepsNodes() bool { return r.reduction <= lastNodes }
func (r *reducer) keepsAll() bool   { return r.keepsNodes() && r.limit == unlimited }
func (r *reducer) readsValue() bool { return r.reduction >= summing }

// tally is a reducer's result so far.
type tally struct {
	nodes  []node
	count  int64
	number decimal.Number
	text   []byte // in place of number: a date or time, or the first of differing values
	fault  string
	// floor is the key of a node that it took ahead of the stream. It ignores those up to there.
	floor     uint64
	stretches []stretch
}

func (t *tally) reset() *tally {
	t.nodes, t.count, t.fault = t.nodes[:0], 0, ""
	t.number, t.text, t.floor = decimal.Number{}, nil, 0
	return t
}

// snapshot returns a tally that later additions to either leave alone.
func (t *tally) snapshot(r *reducer) tally {
	copied := *t
	if copied.nodes = slices.Clip(t.nodes); r.reduction == lastNodes {
		copied.nodes = slices.Clone(t.nodes)
	}
	return copied
}

func (r *reducer) wantsMore(t *tally) bool { return t.count < r.limit || r.reduction == lastNodes }

// add takes the next node. It returns false if no more are needed.
func (m *machine) add(r *reducer, t *tally, n node) bool {
	if t.floor != 0 && n.key() <= t.floor {
		return true
	}
	switch r.reduction {
	case firstNodes:
		t.nodes = append(t.nodes, n)
	case lastNodes:
		if int64(len(t.nodes)) == r.limit {
			t.nodes = t.nodes[:copy(t.nodes, t.nodes[1:])]
		}
		t.nodes = append(t.nodes, n)
	case counting:
	case summing:
		if value, ok := r.number(m, n); ok {
			t.number = t.number.Add(value)
			t.count++
		}
		return !m.stopped
	case differing:
		t.addDiffering(r.text(m, n))
		return r.wantsMore(t) && !m.stopped
	default:
		if text := r.text(m, n); !isBlank(text) {
			m.addExtreme(r, t, text)
		}
		return !m.stopped
	}
	t.count++
	return r.wantsMore(t)
}

func (t *tally) addDiffering(text []byte) {
	switch {
	case text == nil:
	case t.count == 0:
		t.count, t.text = 1, bytes.Clone(text)
	case !bytes.Equal(text, t.text):
		t.count = 2
	}
}

// addExtreme keeps the least or greatest of numbers, or else of ISO dates or times.
func (m *machine) addExtreme(r *reducer, t *tally, text []byte) {
	n, isNumber := decimal.Parse(text)
	order := 0
	switch {
	case isNumber && t.text == nil:
		order = n.Cmp(t.number)
	case t.count == 0:
		if _, ok := xsd.ParseMoment(text); !ok {
			m.toNumber(text)
		}
	case t.text == nil:
		m.toNumber(text)
	default:
		order, _ = m.order(text, t.text)
	}
	if t.count++; t.count > 1 && (order == 0 || order < 0 != (r.reduction == least)) {
		return
	}
	if t.number = n; !isNumber {
		t.text = bytes.Clone(text)
	}
}

func (t *tally) appendExtreme(dst []byte) []byte {
	if t.text != nil {
		return append(dst, t.text...)
	}
	return t.number.Append(dst)
}

// absorb takes the tally of later nodes. It returns false if no more are needed.
func (m *machine) absorb(r *reducer, t, later *tally) bool {
	switch {
	case r.keepsNodes():
		for _, n := range later.nodes {
			if !m.add(r, t, n) {
				return false
			}
		}
	case r.reduction == counting || r.reduction == summing:
		t.count, t.number = t.count+later.count, t.number.Add(later.number)
	case r.reduction == differing:
		t.addDiffering(later.text)
		t.count = max(t.count, later.count)
	case later.count > 0:
		m.addExtreme(r, t, later.appendExtreme(nil))
	}
	if later.fault != "" {
		m.fail(later.fault)
	}
	return r.wantsMore(t) && !m.stopped
}

// park moves a fault from the machine into the tally, where it counts only if the tally is used.
func (m *machine) park(t *tally) {
	if m.fault != "" {
		t.fault = m.fault
		m.resume()
	}
}

// use raises a tally's fault, if it has one.
func (m *machine) use(t *tally) *tally {
	if t.fault != "" {
		m.fail(t.fault)
	}
	return t
}
