package eval

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/keyindex"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// LookUp selects the nodes of from that have a key equal to one of the wanted
// values, or with anyOne just some of them.
func (c *Compiler) LookUp(from, key, wanted *ir.Expr, numeric, anyOne bool) NodesFunc {
	indexed, values := c.indexOf(from, key, numeric), c.Operands(wanted)
	slot, buffer := Claim(&c.Slots.Lists), Claim(&c.Slots.Buffers)
	return func(m *Machine, at Node) []Node {
		targets, found := values(m, at), m.Lists[slot][:0]
		if len(targets) == 0 {
			return nil
		}
		entry := indexed(m, at)
		for i := 0; i < len(targets) && !m.Stopped && len(entry.nodes) > 0 && (!anyOne || len(found) == 0); i++ {
			if text := m.keyOf(targets[i], numeric, buffer); text != nil {
				for _, n := range entry.index.Find(text) {
					if found = append(found, entry.nodes[n]); anyOne {
						break
					}
				}
			}
		}
		if len(targets) > 1 {
			found = InDocumentOrder(found)
		}
		return m.KeepList(slot, slices.Compact(found))
	}
}

// amongSiblings compiles the test for a repeat, as in k = preceding-sibling::a/k,
// with one index for the parent in place of a list for each child.
func (c *Compiler) amongSiblings(wanted, siblings *ir.Expr) BooleanFunc {
	all := ir.WithBranches(ir.NewExpr(ir.OpDown, ir.NodesKind,
		ir.Upward(siblings.Args[0], xpath.Parent, ir.AnyNode())), siblings.Branches)
	from := c.origin(siblings.Args[0])
	values := c.Operands(wanted)
	indexed := c.indexOf(all, ir.FocusOn(all), false)
	return func(m *Machine, at Node) (found bool) {
		n, targets := from(m, at), values(m, at)
		if neighbours(n).Tree == nil || len(targets) == 0 {
			return false
		}
		entry := indexed(m, at)
		hasOneOnSide := func(same []int32) bool {
			if siblings.Axis == xpath.PrecedingSibling {
				return len(same) > 0 && entry.nodes[same[0]].Key() < n.Key()
			}
			return len(same) > 0 && entry.nodes[same[len(same)-1]].Key() >= m.EndKey(n)
		}
		for i := 0; i < len(targets) && !found && !m.Stopped; i++ {
			if text := m.Value(targets[i]); text != nil {
				found = hasOneOnSide(entry.index.Find(text))
			}
		}
		return found
	}
}

func (c *Compiler) indexOf(from, key *ir.Expr, numeric bool) func(m *Machine, at Node) *memo {
	outer := c.rate
	defer func() { c.rate = outer }()
	c.rate = from.Uses.With(key.Uses.ApartFromFocus())
	g := c.guard(c.rate)
	all := c.Nodes(from)
	buffer := Claim(&c.Slots.Buffers)
	c.rate = ir.Everything()
	keys := c.Operands(key)
	return func(m *Machine, at Node) *memo {
		entry, isPlain := g.open(m)
		if isPlain || g.holds(m, entry, at) {
			return entry
		}
		if entry.index == nil {
			entry.index = &keyindex.Index{}
		}
		entry.index.Reset()
		entry.keepNodes(all(m, at), from.Item != ir.NodesKind)
		for i := 0; i < len(entry.nodes) && !m.Stopped; i++ {
			for _, k := range keys(m, entry.nodes[i]) {
				if text := m.keyOf(k, numeric, buffer); text != nil {
					entry.index.Add(text, i)
				}
			}
		}
		g.close(m, entry)
		return entry
	}
}

// keyOf spells a value so that equal ones are spelt alike. It is nil for one that equals nothing.
func (m *Machine) keyOf(n Node, numeric bool, buffer int) []byte {
	text := m.Value(n)
	if !numeric {
		return text
	}
	if number, ok := m.ToNumber(text); ok {
		return m.Keep(buffer, number.Append(m.Buffers[buffer][:0]))
	}
	return nil
}
