package eval

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// Window is the nodes on an axis, as a range of a list that many nodes share.
type Window struct {
	Nodes    []Node
	From, To int
	Holes    []int32 // the positions in the range that are not on the axis, in order
	// List identifies the list. Of two lists that share it, one starts with the other.
	List uint64
	// Packed has the nodes in place of Nodes, unless it is nil.
	Packed   *PackedList
	unpacker Unpacker
}

// WindowFunc fills a window.
type WindowFunc func(m *Machine, at Node, w *Window)

// Window compiles a sideways step from a single node. It costs no time for the nodes in the range.
func (c *Compiler) Window(e *ir.Expr) WindowFunc {
	c.ClimbFrom(e.Args[0])
	from, cut := c.origin(e.Args[0]), c.cut(e)
	return func(m *Machine, at Node, w *Window) {
		*w = Window{Holes: w.Holes[:0]}
		if n := from(m, at); n.Tree != nil {
			cut(m, n, w)
		}
	}
}

// cut compiles a sideways step to a function that fills an empty window for the node it is given.
func (c *Compiler) cut(e *ir.Expr) WindowFunc {
	if e.IsSiblings() {
		return c.cutSiblings(e)
	}
	all := c.Nodes(e.Args[1])
	return func(m *Machine, n Node, w *Window) {
		if n.isAbsent() {
			return
		}
		if w.Nodes = all(m, n); len(w.Nodes) > 0 {
			w.List, _ = anchor(w.Nodes[0])
		}
		if w.keepSide(m, n, e.Axis == xpath.Preceding); e.Axis == xpath.Preceding {
			w.dropAncestors(n)
		}
	}
}

func (c *Compiler) cutSiblings(e *ir.Expr) WindowFunc {
	if e.FoldsEarlier() {
		earlier := c.foldEarlier(e, AllNodes())
		return func(m *Machine, n Node, w *Window) {
			if parent := neighbours(n); parent.Tree != nil {
				w.List, _ = anchor(parent)
				w.Nodes = earlier(m, n).Nodes
				w.To = len(w.Nodes)
			}
		}
	}
	s := c.selector(e.Branches, AllNodes(), e.Args[0].Places.Parents())
	return func(m *Machine, n Node, w *Window) {
		if parent := neighbours(n); parent.Tree != nil {
			w.List, _ = anchor(parent)
			w.Nodes = s.from(m, parent).Nodes
			w.keepSide(m, n, e.Axis == xpath.PrecedingSibling)
		}
	}
}

func (w *Window) keepSide(m *Machine, n Node, before bool) {
	if before {
		w.To = countBefore(w.Nodes, n.Key())
	} else {
		w.From, w.To = countBefore(w.Nodes, m.EndKey(n)), len(w.Nodes)
	}
}

func (w *Window) dropAncestors(n Node) {
	for n = n.Parent(); n.Tree != nil && w.To > 0; n = n.Parent() {
		key := n.Key()
		switch i := countBefore(w.Nodes[:w.To], key); {
		case i == w.To || w.Nodes[i].Key() != key:
		case i == w.To-1:
			w.To--
		default:
			w.Holes = append(w.Holes, int32(i))
		}
	}
	slices.Reverse(w.Holes)
}

// IsHole reports whether a position of the range is left out.
func (w *Window) IsHole(position int32) bool {
	_, found := slices.BinarySearch(w.Holes, position)
	return found
}

// sideways selects the nodes on a sibling, preceding or following axis, or only the last limit of those from each node.
func (c *Compiler) sideways(e *ir.Expr, limit int) NodesFunc {
	cut, slot := c.cut(e), Claim(&c.Slots.Lists)
	window := Claim(&c.Slots.memos)
	return c.fromEach(e.Args[0], func(m *Machine, n Node) []Node {
		w := stateOf[Window](&m.memos[window])
		*w = Window{Holes: w.Holes[:0]}
		cut(m, n, w)
		if len(w.Holes) == 0 {
			return w.Nodes[max(w.From, w.To-limit):w.To]
		}
		found := m.Lists[slot][:0]
		for i := w.To - 1; i >= w.From && len(found) < limit; i-- {
			if !w.IsHole(int32(i)) {
				found = append(found, w.Nodes[i])
			}
		}
		slices.Reverse(found)
		return m.KeepList(slot, found)
	})
}
