package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// The sibling axes of a record run in constant memory, and in constant time
// for each record in turn. From any other node they need the list of all the
// parent's children that match.

// neighbours returns the parent of a node that has siblings, or the zero node.
func neighbours(n Node) Node {
	if n.Tree == nil || n.isAbsent() || n.Data().Kind() == xmlscan.Attribute {
		return Node{}
	}
	return n.Parent()
}

// spanOf returns the run of whole siblings that a node of a block is in.
func spanOf(n Node) Span {
	p := n.Data().Parent
	parent := &n.Tree.Nodes[p]
	if parent.Symbol&xmlscan.Spanning != 0 {
		return n.Tree.Spans[parent.After]
	}
	return Span{From: p + 1, To: parent.End}
}

func (c *Compiler) siblingFold(e *ir.Expr, r Reducer, s Side) *Fold {
	r.ExpectsOne = false
	f := c.Fold(e.Branches, r, s)
	c.Plant(f, e.Args[0].Places.Parents())
	return f
}

func (c *Compiler) reduceEarlier(e *ir.Expr, r Reducer) TallyFunc {
	from, earlier := c.origin(e.Args[0]), c.foldEarlier(e, r)
	return func(m *Machine, at Node) *Tally { return earlier(m, from(m, at)) }
}

// foldEarlier reduces the earlier siblings of the node that its function is given.
func (c *Compiler) foldEarlier(e *ir.Expr, r Reducer) TallyFunc {
	f := c.siblingFold(e, r, EarlierChildren)
	slot, none := Claim(&c.Slots.Caches), Claim(&c.Slots.Caches)
	return func(m *Machine, n Node) *Tally {
		parent := neighbours(n)
		switch {
		case parent.Tree == nil || m.Stopped:
			return m.Scratch(none)
		case n.IsFrame():
			return m.use(&n.Tree.Frame.Before[parent.Tree.Frame.Slot(f)])
		}
		c := &m.caches[slot]
		if c.node != parent || c.epoch != m.Epoch || c.upTo > n.Index {
			run := spanOf(n)
			c.node = parent
			c.epoch = m.Epoch
			c.upTo = run.From
			c.tally.reset()
			if run.Frame != nil {
				nodes := c.tally.Nodes
				c.tally = run.Before[run.Frame.Slot(f)]
				c.tally.Nodes, c.tally.Floor = append(nodes, c.tally.Nodes...), 0
			}
		}
		if c.tally.Fault == nil && f.Reducer.WantsMore(&c.tally) {
			m.feedSiblings(f, &c.tally, n.Tree, c.upTo, n.Index)
			m.Park(&c.tally)
		}
		c.upTo = n.Index
		return m.use(&c.tally)
	}
}

// feedSiblings needs no counters, since the first step of a sibling fold has no position.
func (m *Machine) feedSiblings(f *Fold, into *Tally, t *Tree, from, to int32) bool {
	return m.Feed(f, into, f.Pattern.Start, t, from, to, nil)
}

// reduceLater finds the first few nodes after a record.
func (c *Compiler) reduceLater(e *ir.Expr, r Reducer) TallyFunc {
	r.Reduction = FirstNodes // where they are tells how long the answer holds
	from, f := c.origin(e.Args[0]), c.siblingFold(e, r, LaterChildren)
	slot, spare := Claim(&c.Slots.Caches), Claim(&c.Slots.Caches)
	return func(m *Machine, at Node) *Tally {
		n := from(m, at)
		parent := neighbours(n)
		if parent.Tree == nil || m.Stopped || n.IsFrame() && !m.SawEnd(n.Tree.Frame) {
			return m.Scratch(spare)
		}
		if n.IsFrame() {
			later, _ := m.Read(n.Tree.Frame.After[parent.Tree.Frame.Slot(f)], m.Scratch(spare))
			return m.use(later)
		}
		c, start := &m.caches[slot], n.Data().End
		if c.node == parent && c.epoch == m.Epoch && c.from <= start && start <= c.upTo {
			return &c.tally
		}
		run := spanOf(n)
		c.node = parent
		c.epoch = m.Epoch
		c.from = start
		c.upTo = run.To
		more := m.feedSiblings(f, c.tally.reset(), n.Tree, start, run.To)
		if c.tally.Count > 0 {
			c.upTo = c.tally.Nodes[0].Index
		}
		if more && run.Frame != nil {
			later, _ := m.Read(run.After[run.Frame.Slot(f)], m.Scratch(spare))
			m.Absorb(&f.Reducer, &c.tally, later)
		}
		if m.Stopped {
			c.epoch = 0
		}
		return &c.tally
	}
}

// EndKey returns a key above those of the node's subtree, and no higher than any later one.
func (m *Machine) EndKey(n Node) uint64 {
	if !n.IsFrame() {
		return Node{n.Tree, n.Data().End - 1}.Key() + 1
	}
	if m.SawEnd(n.Tree.Frame) {
		return keyAt(n.Tree.Frame.End, 0)
	}
	return 0
}
