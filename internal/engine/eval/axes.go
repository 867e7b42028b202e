package eval

import (
	"math"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// fromEach joins what step selects from each node of from.
func (c *Compiler) fromEach(from *ir.Expr, step NodesFunc) NodesFunc {
	c.ClimbFrom(from)
	if from.Single {
		one := c.origin(from)
		return func(m *Machine, at Node) []Node {
			if n := one(m, at); n.Tree != nil {
				return step(m, n)
			}
			return nil
		}
	}
	c.Scans(from)
	all, slot := c.Origins(from), Claim(&c.Slots.Lists)
	return func(m *Machine, at Node) []Node {
		var found merger
		found.nodes = m.Lists[slot][:0]
		for _, n := range all(m, at) {
			found.add(step(m, n))
		}
		return m.KeepList(slot, InDocumentOrder(found.nodes))
	}
}

// merger joins lists that may overlap, in memory that follows the distinct nodes.
type merger struct {
	nodes    []Node
	distinct int
}

func (g *merger) add(nodes []Node) {
	g.nodes = append(g.nodes, nodes...)
	if len(g.nodes) > 2*g.distinct+1024 {
		g.nodes = InDocumentOrder(g.nodes)
		g.distinct = len(g.nodes)
	}
}

// ClimbFrom makes sure that copies of the nodes keep their surroundings.
func (c *Compiler) ClimbFrom(from *ir.Expr) {
	if !from.Live {
		from.Places.MarkClimbed()
	}
}

func (c *Compiler) axis(e *ir.Expr) NodesFunc {
	if e.IsSideways() {
		return c.sideways(e, math.MaxInt32)
	}
	return c.ancestors(e, Unlimited)
}

// ancestors selects at most the nearest limit nodes on the parent, ancestor or ancestor-or-self axis.
func (c *Compiler) ancestors(e *ir.Expr, limit int64) NodesFunc {
	e.Places.Want(0)
	slot := Claim(&c.Slots.Lists)
	return c.fromEach(e.Args[0], func(m *Machine, n Node) []Node {
		found := m.Lists[slot][:0]
		if e.Axis != xpath.AncestorOrSelf {
			n = n.Parent()
		}
		for ; n.Tree != nil && int64(len(found)) < limit; n = n.Parent() {
			if e.Test.Matches(n.Data().Symbol) {
				found = append(found, n)
			}
			if e.Axis == xpath.Parent {
				break
			}
		}
		slices.Reverse(found)
		return m.KeepList(slot, found)
	})
}
