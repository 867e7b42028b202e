package engine

import (
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// The sibling axes of a record run in constant memory, and in constant time
// for each record in turn. From any other node they need the list of all the
// parent's children that match.

// neighbours returns the parent of a node that has siblings, or the zero node.
func neighbours(n node) node {
	if n.tree == nil || n.isAbsent() || n.data().Kind() == xmlscan.Attribute {
		return node{}
	}
	return n.parent()
}

// spanOf returns the run of whole siblings that a node of a block is in.
func spanOf(n node) span {
	p := n.data().Parent
	parent := &n.tree.Nodes[p]
	if parent.Symbol&xmlscan.Spanning != 0 {
		return n.tree.spans[parent.After]
	}
	return span{from: p + 1, to: parent.End}
}

func (c *compiler) siblingFold(e *expr, r reducer, s side) *fold {
	r.expectsOne = false
	f := c.fold(e.branches, r, s)
	c.plant(f, e.args[0].places.parents())
	return f
}

func (c *compiler) reduceEarlier(e *expr, r reducer) tallyFunc {
	from, f := c.origin(e.args[0]), c.siblingFold(e, r, earlierChildren)
	slot, none := claim(&c.slots.caches), claim(&c.slots.caches)
	return func(m *machine, at node) *tally {
		n := from(m, at)
		parent := neighbours(n)
		switch {
		case parent.tree == nil || m.stopped:
			return m.scratch(none)
		case n.isFrame():
			return m.use(&n.tree.frame.before[parent.tree.frame.slot(f)])
		}
		c := &m.caches[slot]
		if c.node != parent || c.epoch != m.epoch || c.upTo > n.index {
			run := spanOf(n)
			c.node, c.epoch, c.upTo = parent, m.epoch, run.from
			if c.tally.reset(); run.frame != nil {
				nodes := c.tally.nodes
				c.tally = run.before[run.frame.slot(f)]
				c.tally.nodes, c.tally.floor = append(nodes, c.tally.nodes...), 0
			}
		}
		if c.tally.fault == "" && f.reducer.wantsMore(&c.tally) {
			m.feedSiblings(f, &c.tally, n.tree, c.upTo, n.index)
			m.park(&c.tally)
		}
		c.upTo = n.index
		return m.use(&c.tally)
	}
}

// feedSiblings needs no counters, since the first step of a sibling fold has no position.
func (m *machine) feedSiblings(f *fold, into *tally, t *tree, from, to int32) bool {
	return m.feed(f, into, f.pattern.start, t, from, to, nil)
}

// reduceLater finds the first few nodes after a record.
func (c *compiler) reduceLater(e *expr, r reducer) tallyFunc {
	r.reduction = firstNodes // where they are tells how long the answer holds
	from, f := c.origin(e.args[0]), c.siblingFold(e, r, laterChildren)
	slot, spare := claim(&c.slots.caches), claim(&c.slots.caches)
	return func(m *machine, at node) *tally {
		n := from(m, at)
		parent := neighbours(n)
		if parent.tree == nil || m.stopped || n.isFrame() && !m.sawEnd(n.tree.frame) {
			return m.scratch(spare)
		}
		if n.isFrame() {
			later, _ := m.read(n.tree.frame.after[parent.tree.frame.slot(f)], m.scratch(spare))
			return m.use(later)
		}
		c, start := &m.caches[slot], n.data().End
		if c.node == parent && c.epoch == m.epoch && c.from <= start && start <= c.upTo {
			return &c.tally
		}
		run := spanOf(n)
		c.node, c.epoch, c.from, c.upTo = parent, m.epoch, start, run.to
		more := m.feedSiblings(f, c.tally.reset(), n.tree, start, run.to)
		if c.tally.count > 0 {
			c.upTo = c.tally.nodes[0].index
		}
		if more && run.frame != nil {
			later, _ := m.read(run.after[run.frame.slot(f)], m.scratch(spare))
			m.absorb(&f.reducer, &c.tally, later)
		}
		if m.stopped {
			c.epoch = 0
		}
		return &c.tally
	}
}

// siblingList cuts the nodes on one side out of those that the parent has.
func (c *compiler) siblingList(e *expr) nodesFunc {
	s := c.selector(e.branches, allNodes(), e.args[0].places.parents())
	return c.fromEach(e.args[0], func(m *machine, n node) []node {
		parent := neighbours(n)
		if parent.tree == nil {
			return nil
		}
		all := s.from(m, parent).nodes
		if e.axis == xpath.PrecedingSibling {
			return all[:countBefore(all, n.key())]
		}
		return all[countBefore(all, m.endKey(n)):]
	})
}

// endKey returns a key above those of the node's subtree, and no higher than any later one.
func (m *machine) endKey(n node) uint64 {
	if !n.isFrame() {
		return node{n.tree, n.data().End - 1}.key() + 1
	}
	if m.sawEnd(n.tree.frame) {
		return keyAt(n.tree.frame.end, 0)
	}
	return 0
}
