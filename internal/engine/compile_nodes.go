package engine

import (
	"fmt"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// selection compiles an expression of nodesKind, absent nodes included.
func (c *compiler) selection(e *expr) nodesFunc {
	switch {
	case e.climbs || e.isItem():
		one, slot := c.origin(e), claim(&c.slots.lists)
		return func(m *machine, at node) []node {
			if n := one(m, at); n.tree != nil {
				return m.keepList(slot, append(m.lists[slot][:0], n))
			}
			return nil
		}
	case e.op == opDown || e.op == opUnion || e.isSiblings() && e.axis == xpath.PrecedingSibling && e.args[0].single && e.args[0].live:
		all := c.reduce(e, allNodes())
		return func(m *machine, at node) []node { return all(m, at).nodes }
	case e.op == opAxis:
		return c.axis(e)
	case e.op == opFilter:
		return c.filter(e)
	case e.op == opPresent:
		return c.keepIf(c.origins(e.args[0]), func(_ *machine, n node) bool { return !n.isAbsent() }, false)
	case e.op == opEach:
		return c.each(e)
	case e.op == opIf:
		return choose(c, e, c.origins)
	case e.op == opList:
		return c.list(e)
	}
	return c.implementationOf(e).nodes(c, e)
}

// choose compiles if-then-else. Both branches are compiled as the whole is needed.
func choose[T node | []node | []byte | bool, F ~func(*machine, node) T](c *compiler, e *expr, mode func(*expr) F) F {
	if e.args[0].op == opTruth && e.args[0].holds {
		return mode(e.args[1])
	}
	condition, then, otherwise := c.boolean(e.args[0]), mode(e.args[1]), mode(e.args[2])
	return func(m *machine, at node) T {
		if condition(m, at) {
			return then(m, at)
		}
		return otherwise(m, at)
	}
}

// origin compiles an expression that is at most one node, which may be absent.
func (c *compiler) origin(e *expr) nodeFunc {
	switch {
	case e.isItem():
		return c.fixedNode(e)
	case e.op == opFocus:
		return func(_ *machine, at node) node { return at }
	case e.op == opLoopNode:
		depth := e.scope.depth
		return func(m *machine, _ node) node { return m.bindings[depth].node }
	case e.climbs:
		c.climbFrom(e.args[0])
		e.places.want(0)
		from := c.origin(e.args[0])
		return func(m *machine, at node) node {
			n := from(m, at)
			if n.tree != nil {
				n = n.parent()
			}
			if n.tree == nil || !e.test.matches(n.data().Symbol) {
				return node{}
			}
			return n
		}
	}
	list := c.origins(e)
	return func(m *machine, at node) node {
		if nodes := list(m, at); len(nodes) > 0 {
			return nodes[0]
		}
		return node{}
	}
}

// one compiles nodes where one value is needed.
func (c *compiler) one(e *expr) nodeFunc {
	e = present(e)
	found := c.finder(e)
	var general nodeFunc
	switch {
	case found == nil && e.single:
		return c.origin(e)
	case found == nil:
		return c.onlyOne(e)
	case !e.single: // otherwise see asFound
		general = c.onlyOne(e)
	}
	return func(m *machine, at node) node {
		switch t, i := found.find(m, at); {
		case i > 0:
			return node{t, i}
		case i == 0:
			return node{}
		}
		return general(m, at)
	}
}

func (c *compiler) onlyOne(e *expr) nodeFunc {
	some := c.part(e, oneNode())
	return func(m *machine, at node) node {
		nodes := some(m, at)
		if len(nodes) == 1 {
			return nodes[0]
		}
		if len(nodes) > 1 {
			m.fail(several(nodes[0], nodes[1]))
		}
		return node{}
	}
}

func several(a, b node) string {
	const advice = "pick one with [1], join them with string-join(), or give them a nested loop"
	if a.key() == 0 {
		return "there are several values where one is needed; pick one with [1] or join them with string-join()"
	}
	first, second := a.name(), b.name()
	if first.Local == second.Local && first.URI != second.URI {
		return fmt.Sprintf("several %s nodes match where one value is needed, in the namespaces %q and %q; "+
			"tell them apart under [namespaces], or %s", first.Local, first.URI, second.URI, advice)
	}
	what := first.Path()
	if a.data().Kind() > xmlscan.Attribute {
		what = "in " + what
	}
	return fmt.Sprintf("several nodes match where one value is needed (%s); %s", what, advice)
}

func (c *compiler) filter(e *expr) nodesFunc {
	from, predicate := e.args[0], e.args[1]
	if n, ok := fixedIndex(predicate); ok {
		return c.pick(from, n, e.reverse)
	}
	if picksLast(predicate) {
		return c.pick(from, 1, !e.reverse)
	}
	if joined := c.join(from, predicate); joined != nil {
		return joined
	}
	return c.keepIf(c.origins(from), c.predicate(predicate), e.reverse)
}

// maxFromEnd bounds the nodes that a tally shifts along to know the last few.
const maxFromEnd = 64

// pick selects the nth node from the start or from the end.
func (c *compiler) pick(from *expr, n int, fromEnd bool) nodesFunc {
	var some nodesFunc
	switch {
	case !fromEnd:
		some = c.part(from, reducer{reduction: firstNodes, limit: int64(n)})
	case from.op == opAxis && from.axis == xpath.Preceding:
		some = c.preceding(from, int64(n))
	case from.op == opAxis && (from.axis == xpath.Ancestor || from.axis == xpath.AncestorOrSelf):
		some = c.ancestors(from, int64(n))
	case n <= maxFromEnd:
		some = c.part(from, reducer{reduction: lastNodes, limit: int64(n)})
	default:
		some = c.origins(from)
	}
	return func(m *machine, at node) []node {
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

func (c *compiler) keepIf(from nodesFunc, holds booleanFunc, reverse bool) nodesFunc {
	slot := claim(&c.slots.lists)
	return func(m *machine, at node) []node {
		kept := m.lists[slot][:0]
		m.forEach(from(m, at), reverse, func(n node) {
			if holds(m, n) {
				kept = append(kept, n)
			}
		})
		return m.keepList(slot, kept)
	}
}

// forEach visits the nodes with position() and last() set.
func (m *machine) forEach(nodes []node, reverse bool, visit func(node)) {
	position, size := m.position, m.size
	for i := 0; i < len(nodes) && !m.stopped; i++ {
		if m.position, m.size = int64(i+1), int64(len(nodes)); reverse {
			m.position = int64(len(nodes) - i)
		}
		visit(nodes[i])
	}
	m.position, m.size = position, size
}

func (c *compiler) each(e *expr) nodesFunc {
	from, body, slot := c.origins(e.args[0]), e.args[1], claim(&c.slots.lists)
	if e.item == nodesKind {
		step := repeatedly(c, body, c.origins)
		return func(m *machine, at node) []node {
			found := merger{nodes: m.lists[slot][:0]}
			m.forEach(from(m, at), false, func(n node) { found.add(step(m, n)) })
			return m.keepList(slot, inDocumentOrder(found.nodes))
		}
	}
	var value textFunc
	var several nodesFunc
	if body.kind == nodesKind {
		several = repeatedly(c, body, c.nodes)
	} else {
		value = repeatedly(c, body, c.cell)
	}
	store := claim(&c.slots.values)
	return func(m *machine, at node) []node {
		values, list := &m.values[store], m.lists[slot][:0]
		values.Reset()
		m.forEach(from(m, at), false, func(n node) {
			if several != nil {
				for _, item := range several(m, n) {
					list = values.appendValue(list, m.raw(item))
				}
			} else if text := value(m, n); text != nil {
				list = values.appendValue(list, text)
			}
		})
		return m.keepList(slot, list)
	}
}
