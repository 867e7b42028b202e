package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/keyindex"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/fault"
)

// memo is the last result of an expression. It owns its memory.
type memo struct {
	// plainFor is the iteration for which it is valid without a comparison of keys, or 0.
	plainFor uint64
	key      memoKey
	valid    bool
	// parent lets a run of siblings in one epoch reuse the key's loopAnchor.
	parent      Node
	parentEpoch uint64
	// A result that rests on an assumption must be worked out again in the next
	// epoch, so that the assumption is noted there too.
	epoch       uint64
	assumes     bool
	assumptions uint64
	fault       *fault.Error

	holds  bool
	text   []byte
	number decimal.Number
	nodes  []Node
	values *Tree
	index  *keyindex.Index
	state  any // see Kept
}

// memoKey is all that a result depends on.
type memoKey struct {
	iteration, loopAnchor, focusAnchor uint64
	// epoch is set unless the focus's anchor is a frame. A result may point into the anchor's
	// block, and a copy of the anchor has the same key after that block is gone.
	epoch uint64
}

// guard decides whether a memo still holds.
type guard struct {
	uses           ir.Dependency
	slot           int
	isPerIteration bool
}

func (c *Compiler) guard(u ir.Dependency) *guard {
	return &guard{u, Claim(&c.Slots.memos), !u.NeedsFocus() && u.LoopUp == 0}
}

// ancestor returns the zero node above the input's document. It stops at an embedded one.
func (n Node) ancestor(up int) Node {
	for ; up > 0 && n.Tree != nil && (n.Tree.Holder == nil || n.Data().Parent >= 0); up-- {
		n = n.Parent()
	}
	return n
}

// anchor returns the key of a node, and whether that identifies it.
func anchor(n Node) (uint64, bool) {
	if n.Tree == nil {
		return 0, true
	}
	if n.IsEmbedded() {
		return n.Tree.Holder.serial + uint64(n.Index), true
	}
	key := n.Key()
	return key, key != 0 && !n.isAbsent()
}

// open returns the memo, and whether it is valid for the whole current iteration. If it is not, the
// caller asks holds; if that fails too, the caller fills the memo and calls close.
func (g *guard) open(m *Machine) (entry *memo, isPlain bool) {
	entry = &m.memos[g.slot]
	return entry, entry.plainFor == m.Bindings[g.uses.Loop].Serial
}

func (g *guard) holds(m *Machine, entry *memo, at Node) bool {
	key, certain := memoKey{iteration: m.Bindings[g.uses.Loop].Serial}, true
	if !g.isPerIteration {
		key, certain = g.key(m, entry, at)
	}
	if !certain || !entry.valid || entry.key != key || entry.assumes && entry.epoch != m.Epoch {
		entry.key = key
		entry.valid = certain && !m.Stopped
		entry.assumptions = m.assumptions
		entry.plainFor = 0
		return false
	}
	if entry.assumes {
		m.assumptions++
	}
	if entry.fault != nil {
		m.Raise(entry.fault)
	}
	return true
}

func (g *guard) key(m *Machine, entry *memo, at Node) (key memoKey, certain bool) {
	b := &m.Bindings[g.uses.Loop]
	key.iteration, certain = b.Serial, !g.uses.IsPositional()
	if g.uses.LoopUp > 0 {
		key.iteration, key.loopAnchor = m.Bindings[g.uses.Loop-1].Serial, entry.key.loopAnchor
		if parent := (Node{b.Node.Tree, b.Node.Data().Parent}); parent != entry.parent || entry.parentEpoch != m.Epoch {
			var ok bool
			key.loopAnchor, ok = anchor(b.Node.ancestor(g.uses.LoopUp))
			entry.parent = parent
			entry.parentEpoch = m.Epoch
			certain = certain && ok
			if !ok || parent.Tree.Block == nil || parent.Index < 0 {
				entry.parent = Node{}
			}
		}
	}
	if g.uses.Focus && certain {
		n := at.ancestor(g.uses.FocusUp)
		key.focusAnchor, certain = anchor(n)
		if n.Tree != nil && !n.IsFrame() {
			key.epoch = m.Epoch
		}
	}
	return key, certain
}

func (g *guard) close(m *Machine, entry *memo) {
	entry.valid = entry.valid && m.Awaited == nil
	entry.fault, entry.epoch = m.Fault, m.Epoch
	// Which fault a second match gives depends on the block.
	entry.assumes = entry.assumptions != m.assumptions || m.Fault != nil
	if entry.valid && !entry.assumes && g.isPerIteration {
		entry.plainFor = entry.key.iteration
	}
}

func (e *memo) keepNodes(nodes []Node, computed bool) {
	if !computed {
		e.nodes = append(e.nodes[:0], nodes...)
		return
	}
	if e.values == nil {
		e.values = &Tree{}
	}
	e.values.Reset()
	e.nodes = e.nodes[:0]
	for _, n := range nodes {
		e.nodes = e.values.AppendValue(e.nodes, n.Tree.Value(n.Data()))
	}
}
