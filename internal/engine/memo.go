package engine

import "github.com/xmlrows/xmlrows/internal/expr/decimal"

// memo is the last result of an expression. It owns its memory.
type memo struct {
	// plainFor is the iteration throughout which it holds with no more ado, or 0.
	plainFor uint64
	key      memoKey
	valid    bool
	// parent spares the key's anchors for a run of siblings in one epoch.
	parent      node
	parentEpoch uint64
	// A result that rests on an assumption must be worked out again in the next
	// epoch, so that the assumption is noted there too.
	epoch       uint64
	assumes     bool
	assumptions uint64
	fault       string

	holds  bool
	text   []byte
	number decimal.Number
	nodes  []node
	values *tree
	index  *index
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
	uses           dependency
	slot           int
	isPerIteration bool
}

func (c *compiler) guard(u dependency) *guard {
	return &guard{u, claim(&c.slots.memos), !u.needsFocus() && u.loopUp == 0}
}

// ancestor returns the zero node above the document.
func (n node) ancestor(up int) node {
	for ; up > 0 && n.tree != nil; up-- {
		n = n.parent()
	}
	return n
}

// anchor returns the key of a node, and whether that identifies it.
func anchor(n node) (uint64, bool) {
	if n.tree == nil {
		return 0, true
	}
	key := n.key()
	return key, key != 0 && !n.isAbsent()
}

// open returns the memo, and whether it plainly holds the result. If not, and
// holds does not say so either, the caller fills it and calls close.
func (g *guard) open(m *machine) (entry *memo, isPlain bool) {
	entry = &m.memos[g.slot]
	return entry, entry.plainFor == m.bindings[g.uses.loop].serial
}

func (g *guard) holds(m *machine, entry *memo, at node) bool {
	key, certain := memoKey{iteration: m.bindings[g.uses.loop].serial}, true
	if !g.isPerIteration {
		key, certain = g.key(m, entry, at)
	}
	if !certain || !entry.valid || entry.key != key || entry.assumes && entry.epoch != m.epoch {
		entry.key, entry.valid, entry.assumptions = key, certain && !m.stopped, m.assumptions
		entry.plainFor = 0
		return false
	}
	if entry.assumes {
		m.assumptions++
	}
	if entry.fault != "" {
		m.fail(entry.fault)
	}
	return true
}

func (g *guard) key(m *machine, entry *memo, at node) (key memoKey, certain bool) {
	b := &m.bindings[g.uses.loop]
	key.iteration, certain = b.serial, !g.uses.isPositional()
	if g.uses.loopUp > 0 {
		key.iteration, key.loopAnchor = m.bindings[g.uses.loop-1].serial, entry.key.loopAnchor
		if parent := (node{b.node.tree, b.node.data().Parent}); parent != entry.parent || entry.parentEpoch != m.epoch {
			var ok bool
			key.loopAnchor, ok = anchor(b.node.ancestor(g.uses.loopUp))
			if entry.parent, entry.parentEpoch, certain = parent, m.epoch, certain && ok; !ok || parent.tree.block == nil {
				entry.parent = node{}
			}
		}
	}
	if g.uses.focus && certain {
		n := at.ancestor(g.uses.focusUp)
		key.focusAnchor, certain = anchor(n)
		if n.tree != nil && !n.isFrame() {
			key.epoch = m.epoch
		}
	}
	return key, certain
}

func (g *guard) close(m *machine, entry *memo) {
	entry.valid = entry.valid && m.awaited == nil
	entry.fault, entry.epoch = m.fault, m.epoch
	// Which fault a second match gives depends on the block.
	entry.assumes = entry.assumptions != m.assumptions || m.fault != ""
	if entry.valid && !entry.assumes && g.isPerIteration {
		entry.plainFor = entry.key.iteration
	}
}

func (e *memo) keepNodes(nodes []node, computed bool) {
	if !computed {
		e.nodes = append(e.nodes[:0], nodes...)
		return
	}
	if e.values == nil {
		e.values = &tree{}
	}
	e.values.Reset()
	e.nodes = e.nodes[:0]
	for _, n := range nodes {
		e.nodes = e.values.appendValue(e.nodes, n.tree.Value(n.data()))
	}
}
