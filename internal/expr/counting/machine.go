// Package counting matches regular expressions whose repetitions are counted, never unrolled.
// It serves both the patterns and the content models of XML Schema.
//
// A position is a leaf of the expression. A match in progress is a set of threads: a position, and a count
// for each bounded repetition around it. Positions are made as a match reaches them.
package counting

import (
	"math"
	"slices"
)

// Unbounded is the Max of an expression that may repeat without end.
const Unbounded = math.MaxInt32

// Kind says how an expression combines its items.
type Kind uint8

// The kinds of expression.
const (
	Leaf Kind = iota
	Sequence
	Choice
)

// Expr is an expression over leaves of type T. It may be an item of several others.
type Expr[T any] struct {
	kind     Kind
	leaf     T
	items    []*Expr[T]
	min, max int32 // min is 0 if it can match no symbols

	lastRequired int // the last item that cannot, or -1
}

// NewLeaf returns the expression that takes one symbol, from least to most times.
func NewLeaf[T any](leaf T, least, most int) *Expr[T] {
	return &Expr[T]{leaf: leaf, min: int32(least), max: int32(most)}
}

// NewGroup returns a sequence or choice that occurs from least to most times.
func NewGroup[T any](kind Kind, items []*Expr[T], least, most int) *Expr[T] {
	e := &Expr[T]{kind: kind, items: items, min: int32(least), max: int32(most), lastRequired: -1}
	for i, item := range items {
		if item.min > 0 {
			e.lastRequired = i
		} else if kind == Choice {
			e.min = 0
		}
	}
	if kind == Sequence && e.lastRequired < 0 {
		e.min = 0
	}
	return e
}

func (e *Expr[T]) isCounted() bool { return e.min > 1 || e.max > 1 && e.max != Unbounded }

// Position numbers a leaf within its Machine.
type Position = int32

// Start is the position before any symbol.
const Start Position = 0

// node is one use of an expression.
type node[T any] struct {
	*Expr[T]
	parent   *node[T]
	index    int // among its parent's items
	children []*node[T]
	position Position
	isLast   bool    // nothing need follow it
	minima   []int32 // of the counted expressions from the root down to it
}

// Machine matches one expression. It grows with use, so one goroutine may use it at a time.
type Machine[T any] struct {
	root   *node[T]
	leaves []*node[T] // by position; nil for Start
}

// New returns a machine for the expression.
func New[T any](e *Expr[T]) *Machine[T] {
	m := &Machine[T]{leaves: []*node[T]{nil}}
	m.root = m.newNode(e, nil, 0)
	return m
}

func (m *Machine[T]) newNode(e *Expr[T], parent *node[T], index int) *node[T] {
	n := &node[T]{Expr: e, parent: parent, index: index, isLast: true}
	if parent != nil {
		n.minima = parent.minima
		n.isLast = parent.isLast && (parent.kind == Choice || index >= parent.lastRequired)
	}
	if e.isCounted() {
		n.minima = append(slices.Clip(n.minima), e.min)
	}
	if e.kind == Leaf {
		n.position = Position(len(m.leaves))
		m.leaves = append(m.leaves, n)
	}
	return n
}

// Leaf returns what a position other than Start takes.
func (m *Machine[T]) Leaf(at Position) T { return m.leaves[at].leaf }

func (m *Machine[T]) minima(at Position) []int32 {
	if at == Start {
		return nil
	}
	return m.leaves[at].minima
}

// Edge is a way from one position to the next, which the counts may yet forbid.
type Edge struct {
	To   Position
	kept int32 // how many counts carry over
	most int32 // if not 0, the last of them goes up by one, to this at most
}

// Edges lists the ways from a position to the leaves that pass a test.
func (m *Machine[T]) Edges(from Position, passes func(T) bool) (edges []Edge) {
	enter := func(n *node[T], how Edge) {
		earlier := len(edges)
		m.eachFirst(n, func(leaf *node[T]) {
			if how.To = leaf.position; passes(leaf.leaf) && !slices.Contains(edges[:earlier], how) {
				edges = append(edges, how)
			}
		})
	}
	if from == Start {
		enter(m.root, Edge{})
		return edges
	}
	for n := m.leaves[from]; n != nil; n = n.parent {
		if n.max > 1 {
			again := Edge{kept: int32(len(n.minima))}
			if n.isCounted() {
				again.most = n.max
			}
			enter(n, again)
		}
		if n.parent == nil || n.parent.kind != Sequence {
			continue
		}
		for _, later := range n.parent.children[n.index+1:] {
			enter(later, Edge{kept: int32(len(n.parent.minima))})
			if later.min > 0 {
				return edges
			}
		}
	}
	return edges
}

// MayFollow reports whether a leaf that passes a test may come anywhere after a position other than Start.
func (m *Machine[T]) MayFollow(from Position, passes func(T) bool) bool {
	var holds func(e *Expr[T]) bool
	holds = func(e *Expr[T]) bool { return e.kind == Leaf && passes(e.leaf) || slices.ContainsFunc(e.items, holds) }
	for n := m.leaves[from]; n != nil; n = n.parent {
		if n.max > 1 && holds(n.Expr) ||
			n.parent != nil && n.parent.kind == Sequence && slices.ContainsFunc(n.parent.items[n.index+1:], holds) {
			return true
		}
	}
	return false
}

// eachFirst visits the leaves with which a node can start.
func (m *Machine[T]) eachFirst(n *node[T], visit func(*node[T])) {
	switch {
	case n.max == 0:
		return
	case n.kind == Leaf:
		visit(n)
		return
	}
	for i := len(n.children); i < len(n.items); i++ {
		n.children = append(n.children, m.newNode(n.items[i], n, i))
	}
	for _, child := range n.children {
		m.eachFirst(child, visit)
		if n.kind == Sequence && child.min > 0 {
			return
		}
	}
}
