package engine

import (
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// readValues notes that the values of the nodes are read.
func (c *compiler) readValues(e *expr) {
	e.places.want(xmlscan.WantValue)
	c.notes.addValues(e.places)
}

func (c *compiler) buildText(e *expr, asCell bool) textFunc {
	switch {
	case e.op == opIf && asCell:
		return choose(c, e, c.cell)
	case e.op == opIf:
		return choose(c, e, c.text)
	case e.op == opText:
		text := nonNil([]byte(e.text))
		return func(*machine, node) []byte { return text }
	case e.op == opFixed && !e.isNil:
		return fixedValue(e)
	case e.op == opFixed || e.op == opNone:
		return func(*machine, node) []byte { return nil }
	case e.op == opList && len(e.args) == 1:
		return c.cell(e.args[0])
	case e.op == opCall && c.implementationOf(e).text != nil:
		return c.implementationOf(e).text(c, e)
	case e.kind == nodesKind:
		c.readValues(e)
		return c.valueOf(e)
	case e.kind == booleanKind:
		holds, yes, no := c.buildBoolean(e), []byte("true"), []byte("false")
		return func(m *machine, at node) []byte {
			if holds(m, at) {
				return yes
			}
			return no
		}
	}
	if asCell && e.op == opCall && c.implementationOf(e).cell != nil {
		if cell := c.implementationOf(e).cell(c, e); cell != nil {
			return cell
		}
	}
	number, slot := c.buildNumber(e), claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		n, ok := number(m, at)
		if !ok || asCell && !m.isWritable(n) {
			return nil
		}
		return m.keep(slot, n.Append(m.buffers[slot][:0]))
	}
}

func (c *compiler) valueOf(e *expr) textFunc {
	one, found := c.one(e), c.finder(e)
	general := func(m *machine, at node) []byte {
		if n := one(m, at); n.tree != nil {
			return m.value(n)
		}
		return nil
	}
	if found == nil {
		return general
	}
	return func(m *machine, at node) []byte {
		t, i := found.find(m, at)
		if i == 0 {
			return nil
		}
		if text, ok := plainValue(t, i); ok {
			return text
		}
		return general(m, at)
	}
}

func (m *machine) isWritable(n decimal.Number) bool {
	if n.IsInf() {
		m.fail("the result is infinite: something is divided by zero, or has too many digits")
	}
	return !n.IsInf() && !n.IsNaN()
}

func (c *compiler) buildNumber(e *expr) numberFunc {
	switch {
	case e.op == opNumber:
		return func(*machine, node) (decimal.Number, bool) { return e.number, true }
	case e.op == opPosition:
		return func(m *machine, _ node) (decimal.Number, bool) { return decimal.FromInt(m.position), true }
	case e.op == opSize:
		return func(m *machine, _ node) (decimal.Number, bool) { return decimal.FromInt(m.size), true }
	case e.op == opLoopPosition:
		c.loops[e.scope].counts = true
		depth := e.scope.depth
		return func(m *machine, _ node) (decimal.Number, bool) {
			position := m.bindings[depth].position
			return decimal.FromInt(position), position > 0
		}
	case e.op == opIf:
		condition, then, otherwise := c.boolean(e.args[0]), c.number(e.args[1]), c.number(e.args[2])
		return func(m *machine, at node) (decimal.Number, bool) {
			if condition(m, at) {
				return then(m, at)
			}
			return otherwise(m, at)
		}
	case e.op == opCall && c.implementationOf(e).number != nil:
		return c.implementationOf(e).number(c, e)
	case e.valueKind() == booleanKind:
		return oneOrZero(c.buildBoolean(e))
	case e.op == opBinary:
		return c.arithmetic(e)
	}
	text := c.buildText(e, false)
	return func(m *machine, at node) (decimal.Number, bool) { return m.toNumber(text(m, at)) }
}

func oneOrZero(holds booleanFunc) numberFunc {
	return func(m *machine, at node) (decimal.Number, bool) {
		if holds(m, at) {
			return decimal.FromInt(1), true
		}
		return decimal.Number{}, true
	}
}

func (c *compiler) arithmetic(e *expr) numberFunc {
	left, right := c.number(e.args[0]), c.number(e.args[1])
	apply := [...]func(a, b decimal.Number) decimal.Number{
		xpath.Add: decimal.Number.Add, xpath.Subtract: decimal.Number.Sub, xpath.Multiply: decimal.Number.Mul,
		xpath.Divide: decimal.Number.Div, xpath.Modulo: decimal.Number.Mod,
	}[e.operator]
	return func(m *machine, at node) (decimal.Number, bool) {
		a, hasLeft := left(m, at)
		b, hasRight := right(m, at)
		if !hasLeft || !hasRight {
			return decimal.Number{}, false
		}
		return apply(a, b), true
	}
}

func (c *compiler) buildBoolean(e *expr) booleanFunc {
	switch {
	case e.op == opIf:
		return choose(c, e, c.boolean)
	case e.op == opTruth:
		return constantTruth(e.holds)
	case e.op == opIs:
		return func(_ *machine, at node) bool { return e.test.matches(at.data().Symbol) }
	case e.op == opCall && c.implementationOf(e).boolean != nil:
		return c.implementationOf(e).boolean(c, e)
	case e.kind == booleanKind && e.operator == xpath.Or:
		path, texts := choices(e)
		if path != nil && path.op == opFixed {
			return isValueAmong(c.text(path), texts, true)
		}
		left, right := c.boolean(e.args[0]), c.boolean(e.args[1])
		either := func(m *machine, at node) bool { return left(m, at) || right(m, at) }
		if path != nil {
			if found := c.finder(path); found != nil {
				return isAmong(found, texts, true, either)
			}
		}
		return either
	case e.kind == booleanKind && e.operator == xpath.And:
		left, right := c.boolean(e.args[0]), c.boolean(e.args[1])
		return func(m *machine, at node) bool { return left(m, at) && right(m, at) }
	case e.kind == booleanKind:
		return c.comparison(e.operator, e.args[0], e.args[1])
	case e.valueKind() == numberKind:
		number := c.buildNumber(e)
		return func(m *machine, at node) bool {
			n, ok := number(m, at)
			return ok && !n.IsZero() && !n.IsNaN()
		}
	case e.valueKind() == booleanKind:
		text := c.buildText(e, false)
		return func(m *machine, at node) bool { return string(text(m, at)) == "true" }
	case e.kind == nodesKind && (e.item == nodesKind || !e.single):
		return c.exists(e)
	}
	text := c.buildText(e, false)
	return func(m *machine, at node) bool { return len(text(m, at)) > 0 }
}

func (c *compiler) exists(e *expr) booleanFunc {
	if e = present(e); e.op == opUnion {
		return c.buildBoolean(binary(xpath.Or, e.args[0], e.args[1]))
	}
	counted := c.reduce(e, existence())
	found := c.finder(e)
	return func(m *machine, at node) bool {
		if found != nil {
			if _, i := found.find(m, at); i != askAgain {
				return i > 0
			}
		}
		return counted(m, at).count > 0
	}
}

// constantTruth returns a function that always gives the result.
func constantTruth(result bool) booleanFunc { return func(*machine, node) bool { return result } }

func orEmpty(value textFunc) textFunc {
	return func(m *machine, at node) []byte { return nonNil(value(m, at)) }
}
