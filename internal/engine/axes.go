package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// fromEach joins what step selects from each node of from.
func (c *compiler) fromEach(from *expr, step nodesFunc) nodesFunc {
	c.climbFrom(from)
	if from.single {
		one := c.origin(from)
		return func(m *machine, at node) []node {
			if n := one(m, at); n.tree != nil {
				return step(m, n)
			}
			return nil
		}
	}
	all, slot := c.origins(from), claim(&c.slots.lists)
	return func(m *machine, at node) []node {
		var found merger
		found.nodes = m.lists[slot][:0]
		for _, n := range all(m, at) {
			found.add(step(m, n))
		}
		return m.keepList(slot, inDocumentOrder(found.nodes))
	}
}

// merger joins lists that may overlap, in memory that follows the distinct nodes.
type merger struct {
	nodes    []node
	distinct int
}

func (g *merger) add(nodes []node) {
	if g.nodes = append(g.nodes, nodes...); len(g.nodes) > 2*g.distinct+1024 {
		g.nodes = inDocumentOrder(g.nodes)
		g.distinct = len(g.nodes)
	}
}

// climbFrom makes sure that copies of the nodes keep their surroundings.
func (c *compiler) climbFrom(from *expr) {
	if !from.live {
		from.places.markClimbed()
	}
}

func (c *compiler) axis(e *expr) nodesFunc {
	switch {
	case e.isSiblings():
		return c.siblingList(e)
	case e.axis == xpath.Following:
		all := c.nodes(e.args[1])
		return c.fromEach(e.args[0], func(m *machine, n node) []node {
			if n.isAbsent() {
				return nil
			}
			nodes := all(m, n)
			return nodes[countBefore(nodes, m.endKey(n)):]
		})
	case e.axis == xpath.Preceding:
		return c.preceding(e, unlimited)
	}
	return c.ancestors(e, unlimited)
}

// ancestors selects at most the nearest limit nodes on the parent, ancestor or ancestor-or-self axis.
func (c *compiler) ancestors(e *expr, limit int64) nodesFunc {
	e.places.want(0)
	slot := claim(&c.slots.lists)
	return c.fromEach(e.args[0], func(m *machine, n node) []node {
		found := m.lists[slot][:0]
		if e.axis != xpath.AncestorOrSelf {
			n = n.parent()
		}
		for ; n.tree != nil && int64(len(found)) < limit; n = n.parent() {
			if e.test.matches(n.data().Symbol) {
				found = append(found, n)
			}
			if e.axis == xpath.Parent {
				break
			}
		}
		slices.Reverse(found)
		return m.keepList(slot, found)
	})
}

// preceding selects at most the nearest limit nodes that end before a node starts.
func (c *compiler) preceding(e *expr, limit int64) nodesFunc {
	all, slot := c.nodes(e.args[1]), claim(&c.slots.lists)
	return c.fromEach(e.args[0], func(m *machine, n node) []node {
		if n.isAbsent() {
			return nil
		}
		nodes, found, ancestor := all(m, n), m.lists[slot][:0], n
		for i := countBefore(nodes, n.key()) - 1; i >= 0 && int64(len(found)) < limit; i-- {
			key := nodes[i].key()
			for ancestor.key() > key {
				ancestor = ancestor.parent()
			}
			if ancestor.key() != key {
				found = append(found, nodes[i])
			}
		}
		slices.Reverse(found)
		return m.keepList(slot, found)
	})
}
