package eval

import (
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// selection compiles an expression of NodesKind, absent nodes included.
func (c *Compiler) selection(e *ir.Expr) NodesFunc {
	switch {
	case e.Climbs || e.IsItem():
		one, slot := c.origin(e), Claim(&c.Slots.Lists)
		return func(m *Machine, at Node) []Node {
			if n := one(m, at); n.Tree != nil {
				return m.KeepList(slot, append(m.Lists[slot][:0], n))
			}
			return nil
		}
	case e.Op == ir.OpDown || e.Op == ir.OpUnion || e.FoldsEarlier():
		all := c.Reduce(e, AllNodes())
		return func(m *Machine, at Node) []Node { return all(m, at).Nodes }
	case e.Op == ir.OpAxis:
		return c.axis(e)
	case e.Op == ir.OpFilter:
		return c.filter(e)
	case e.Op == ir.OpPresent:
		return c.KeepIf(c.Origins(e.Args[0]), func(_ *Machine, n Node) bool { return !n.isAbsent() }, false)
	case e.Op == ir.OpEach:
		return c.each(e)
	case e.Op == ir.OpIf:
		return choose(c, e, c.Origins)
	case e.Op == ir.OpList:
		return c.list(e)
	}
	return c.implementationOf(e).Nodes(c, e)
}

// choose compiles if-then-else. Both branches are compiled as the whole is needed.
func choose[T Node | []Node | []byte | bool, F ~func(*Machine, Node) T](
	c *Compiler, e *ir.Expr, mode func(*ir.Expr) F,
) F {
	if e.Args[0].Op == ir.OpTruth && e.Args[0].Holds {
		return mode(e.Args[1])
	}
	condition := c.Boolean(e.Args[0])
	then := mode(e.Args[1])
	otherwise := mode(e.Args[2])
	return func(m *Machine, at Node) T {
		if condition(m, at) {
			return then(m, at)
		}
		return otherwise(m, at)
	}
}

// origin compiles an expression that is at most one node, which may be absent.
func (c *Compiler) origin(e *ir.Expr) NodeFunc {
	switch {
	case e.IsItem():
		return c.fixedNode(e)
	case e.Op == ir.OpFocus:
		return func(_ *Machine, at Node) Node { return at }
	case e.Op == ir.OpLoopNode:
		depth := e.Scope.Depth
		return func(m *Machine, _ Node) Node { return m.Bindings[depth].Node }
	case e.Climbs:
		return c.climb(e)
	}
	list := c.Origins(e)
	return func(m *Machine, at Node) Node {
		if nodes := list(m, at); len(nodes) > 0 {
			return nodes[0]
		}
		return Node{}
	}
}

// climb compiles all the steps of a path like ../.. to one function.
func (c *Compiler) climb(e *ir.Expr) NodeFunc {
	var tests []ir.NodeTest
	for ; e.Climbs && !e.IsItem() && e.Op != ir.OpFocus && e.Op != ir.OpLoopNode; e = e.Args[0] {
		c.ClimbFrom(e.Args[0])
		e.Places.Want(0)
		tests = append(tests, e.Test)
	}
	slices.Reverse(tests)
	from := c.origin(e)
	return func(m *Machine, at Node) Node {
		n := from(m, at)
		for i := 0; i < len(tests) && n.Tree != nil; i++ {
			if n = n.Parent(); n.Tree == nil || !tests[i].Matches(n.Data().Symbol) {
				return Node{}
			}
		}
		return n
	}
}

// One compiles nodes where one value is needed.
func (c *Compiler) One(e *ir.Expr) NodeFunc {
	e = ir.Present(e)
	found := c.Finder(e)
	var general NodeFunc
	switch {
	case found == nil && e.Single:
		return c.origin(e)
	case found == nil:
		return c.onlyOne(e)
	case !e.Single: // otherwise see asFound
		general = c.onlyOne(e)
	}
	return func(m *Machine, at Node) Node {
		switch t, i := found.Find(m, at); {
		case i > 0:
			return Node{t, i}
		case i == 0:
			return Node{}
		}
		return general(m, at)
	}
}

func (c *Compiler) onlyOne(e *ir.Expr) NodeFunc {
	some := c.part(e, oneNode())
	return func(m *Machine, at Node) Node {
		nodes := some(m, at)
		if len(nodes) == 1 {
			return nodes[0]
		}
		if len(nodes) > 1 {
			m.Fail(Several(nodes[0], nodes[1]))
		}
		return Node{}
	}
}

// Several returns the message for two nodes found where one value is needed.
func Several(a, b Node) string {
	const advice = "pick one with [1], join them with string-join(), or give them a nested loop"
	if a.Key() == 0 {
		return "there are several values where one is needed; pick one with [1] or join them with string-join()"
	}
	first, second := a.Name(), b.Name()
	if first.Local == second.Local && first.URI != second.URI {
		return fmt.Sprintf("several %s nodes match where one value is needed, in the namespaces %q and %q; "+
			"tell them apart under [namespaces], or %s", first.Local, first.URI, second.URI, advice)
	}
	what := first.Path()
	if a.Data().Kind() > xmlscan.Attribute {
		what = "in " + what
	}
	return fmt.Sprintf("several nodes match where one value is needed (%s); %s", what, advice)
}

func (c *Compiler) filter(e *ir.Expr) NodesFunc {
	from, predicate := e.Args[0], e.Args[1]
	if n, ok := ir.FixedIndex(predicate); ok {
		return c.pick(from, n, e.Reverse)
	}
	if ir.PicksLast(predicate) {
		return c.pick(from, 1, !e.Reverse)
	}
	if quick := c.optimizer.Filter(e); quick != nil {
		return quick
	}
	if index := ir.ComputedIndex(predicate); index != nil {
		return c.pickComputed(from, index, e.Reverse)
	}
	c.Scans(from)
	return c.KeepIf(c.Origins(from), c.predicate(predicate), e.Reverse)
}

// MaxFromEnd bounds the nodes that a tally shifts along to know the last few.
const MaxFromEnd = 64

// pick selects the nth node from the start or from the end.
func (c *Compiler) pick(from *ir.Expr, n int, fromEnd bool) NodesFunc {
	var some NodesFunc
	switch {
	case !fromEnd:
		some = c.part(from, Reducer{Reduction: FirstNodes, Limit: int64(n)})
	case from.Op == ir.OpAxis && from.Axis == xpath.Preceding:
		some = c.sideways(from, n)
	case from.Op == ir.OpAxis && (from.Axis == xpath.Ancestor || from.Axis == xpath.AncestorOrSelf):
		some = c.ancestors(from, int64(n))
	case n <= MaxFromEnd:
		some = c.part(from, Reducer{Reduction: LastNodes, Limit: int64(n)})
	default:
		some = c.Origins(from)
	}
	return func(m *Machine, at Node) []Node {
		nodes := some(m, at)
		switch {
		case len(nodes) < n:
			return nil
		case fromEnd:
			return nodes[len(nodes)-n:][:1]
		}
		return nodes[n-1 : n]
	}
}

// KeepIf selects the nodes for which a predicate holds.
func (c *Compiler) KeepIf(from NodesFunc, holds BooleanFunc, reverse bool) NodesFunc {
	slot := Claim(&c.Slots.Lists)
	return func(m *Machine, at Node) []Node {
		kept := m.Lists[slot][:0]
		m.ForEach(from(m, at), reverse, func(n Node) {
			if holds(m, n) {
				kept = append(kept, n)
			}
		})
		return m.KeepList(slot, kept)
	}
}

// ForEach visits the nodes with position() and last() set.
func (m *Machine) ForEach(nodes []Node, reverse bool, visit func(Node)) {
	position, size := m.position, m.size
	for i := 0; i < len(nodes) && !m.Stopped; i++ {
		m.position, m.size = int64(i+1), int64(len(nodes))
		if reverse {
			m.position = int64(len(nodes) - i)
		}
		visit(nodes[i])
	}
	m.position, m.size = position, size
}

func (c *Compiler) each(e *ir.Expr) NodesFunc {
	from := c.Origins(e.Args[0])
	c.Scans(e.Args[0])
	body := e.Args[1]
	slot := Claim(&c.Slots.Lists)
	if e.Item == ir.NodesKind {
		step := Repeatedly(c, body, c.Origins)
		return func(m *Machine, at Node) []Node {
			found := merger{nodes: m.Lists[slot][:0]}
			m.ForEach(from(m, at), false, func(n Node) { found.add(step(m, n)) })
			return m.KeepList(slot, InDocumentOrder(found.nodes))
		}
	}
	var value TextFunc
	var several NodesFunc
	if body.Kind == ir.NodesKind {
		several = Repeatedly(c, body, c.Nodes)
	} else {
		value = Repeatedly(c, body, c.Cell)
	}
	store := Claim(&c.Slots.Values)
	return func(m *Machine, at Node) []Node {
		values, list := &m.Values[store], m.Lists[slot][:0]
		values.Reset()
		m.ForEach(from(m, at), false, func(n Node) {
			if several != nil {
				for _, item := range several(m, n) {
					list = values.AppendValue(list, m.Raw(item))
				}
			} else if text := value(m, n); text != nil {
				list = values.AppendValue(list, text)
			}
		})
		return m.KeepList(slot, list)
	}
}
