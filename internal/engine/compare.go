package engine

import (
	"bytes"
	"fmt"

	"github.com/xmlrows/xmlrows/internal/decimal"
	"github.com/xmlrows/xmlrows/internal/xpath"
	"github.com/xmlrows/xmlrows/internal/xsd"
)

func satisfies(operator xpath.Op, order int) bool {
	switch operator {
	case xpath.Equal:
		return order == 0
	case xpath.NotEqual:
		return order != 0
	case xpath.Less:
		return order < 0
	case xpath.LessEqual:
		return order <= 0
	case xpath.Greater:
		return order > 0
	}
	return order >= 0
}

func isEquality(operator xpath.Op) bool { return operator == xpath.Equal || operator == xpath.NotEqual }

// isMany reports whether a comparison must try each of several values.
func isMany(e *expr) bool { return e.kind == nodesKind && !e.single }

// isNumeric is false for min() and max() in an ordering, since they may be dates.
func isNumeric(operator xpath.Op, e *expr) bool {
	return e.valueKind() == numberKind && (isEquality(operator) || e.op != opCall || e.function.text == nil)
}

func (c *compiler) comparison(operator xpath.Op, left, right *expr) booleanFunc {
	if left.kind == booleanKind || right.kind == booleanKind {
		asNumber := func(e *expr) numberFunc {
			if isEquality(operator) || e.kind == nodesKind {
				return oneOrZero(c.boolean(e))
			}
			return c.number(e)
		}
		return compareNumbers(operator, asNumber(left), asNumber(right))
	}
	if !isMany(left) && !isMany(right) {
		return c.compareOne(operator, left, right)
	}
	general := c.compareMany(operator, left, right)
	// Most paths find one node or none, and the gatherer has seen which.
	var found []gathered
	for _, side := range []*expr{left, right} {
		if g, ok := c.gather(side); ok {
			found = append(found, g)
		} else if isMany(side) {
			return general
		}
	}
	quick := c.compareOne(operator, c.onlyGathered(left), c.onlyGathered(right))
	return func(m *machine, at node) bool {
		for _, g := range found {
			if _, i := g.in(m); i < 0 {
				return general(m, at)
			}
		}
		return quick(m, at)
	}
}

func (c *compiler) compareOne(operator xpath.Op, left, right *expr) booleanFunc {
	if isNumeric(operator, left) || isNumeric(operator, right) {
		return compareNumbers(operator, c.number(left), c.number(right))
	}
	first, second := c.text(left), c.text(right)
	return func(m *machine, at node) bool { return m.compareTexts(operator, first(m, at), second(m, at)) }
}

func compareNumbers(operator xpath.Op, left, right numberFunc) booleanFunc {
	return func(m *machine, at node) bool {
		a, hasLeft := left(m, at)
		b, hasRight := right(m, at)
		return hasLeft && hasRight && numbersSatisfy(operator, a, b)
	}
}

func numbersSatisfy(operator xpath.Op, a, b decimal.Number) bool {
	if a.IsNaN() || b.IsNaN() {
		return operator == xpath.NotEqual
	}
	return satisfies(operator, a.Cmp(b))
}

func (m *machine) compareTexts(operator xpath.Op, a, b []byte) bool {
	if a == nil || b == nil {
		return false
	}
	if isEquality(operator) {
		return bytes.Equal(a, b) == (operator == xpath.Equal)
	}
	order, ok := m.order(a, b)
	return ok && satisfies(operator, order)
}

// order compares two numbers, or two ISO dates or times.
func (m *machine) order(a, b []byte) (order int, ok bool) {
	if isBlank(a) || isBlank(b) {
		return 0, false
	}
	x, leftIsNumber := decimal.Parse(a)
	y, rightIsNumber := decimal.Parse(b)
	if leftIsNumber && rightIsNumber {
		return x.Cmp(y), true
	}
	from, leftIsMoment := xsd.ParseMoment(a)
	to, rightIsMoment := xsd.ParseMoment(b)
	if leftIsMoment && rightIsMoment {
		order, ok = xsd.CompareMoments(from, to)
	}
	if !ok {
		m.fail(fmt.Sprintf("%s and %s have no order: they are not both numbers, ISO dates or ISO times; "+
			"parse-number() and convert-date() read other notations", quote(a), quote(b)))
	}
	return order, ok
}

func (c *compiler) compareMany(operator xpath.Op, left, right *expr) booleanFunc {
	// As a predicate, a comparison with a constant can be settled while streaming.
	switch {
	case right.uses.isConstant() && !isMany(right):
		return c.exists(filter(left, binary(operator, focusOn(left), right), false))
	case left.uses.isConstant() && !isMany(left):
		return c.exists(filter(right, binary(operator, left, focusOn(right)), false))
	}
	numeric := isNumeric(operator, left) || isNumeric(operator, right)
	if operator == xpath.Equal {
		if !isMany(right) || isMany(left) && left.uses.changesLessThan(right.uses) {
			left, right = right, left
		}
		found := c.lookUp(right, focusOn(right), left, numeric, true)
		return func(m *machine, at node) bool { return len(found(m, at)) > 0 }
	}
	if operator == xpath.NotEqual && !numeric {
		first, second := c.differing(left), c.differing(right)
		return func(m *machine, at node) bool {
			a, b := first(m, at), second(m, at)
			return a.count > 0 && b.count > 0 && (a.count+b.count > 2 || !bytes.Equal(a.text, b.text))
		}
	}
	first, second := c.operands(left), c.operands(right)
	return func(m *machine, at node) bool {
		lefts, rights := first(m, at), second(m, at)
		for i := 0; i < len(lefts) && !m.stopped; i++ {
			for _, other := range rights {
				if m.comparePair(operator, m.value(lefts[i]), m.value(other), numeric) {
					return true
				}
			}
		}
		return false
	}
}

// differing keeps as much of any number of values as != needs.
func (c *compiler) differing(e *expr) tallyFunc {
	r := reducer{reduction: differing, limit: 2, text: repeatedly(c, focusOn(e), c.text)}
	if e.kind == nodesKind {
		return c.reduce(present(e), r)
	}
	return c.reduceList(c.operands(e), r)
}

func (m *machine) comparePair(operator xpath.Op, a, b []byte, numeric bool) bool {
	if !numeric {
		return m.compareTexts(operator, a, b)
	}
	x, hasLeft := m.toNumber(a)
	y, hasRight := m.toNumber(b)
	return hasLeft && hasRight && numbersSatisfy(operator, x, y)
}

// operands compiles any expression to a list of nodes or computed values.
func (c *compiler) operands(e *expr) nodesFunc {
	if e.kind == nodesKind {
		c.readValues(e)
		return c.nodes(e)
	}
	text, slot, store := c.cell(e), claim(&c.slots.lists), claim(&c.slots.values)
	return func(m *machine, at node) []node {
		value := text(m, at)
		if value == nil {
			return nil
		}
		m.values[store].Reset()
		return m.keepList(slot, m.values[store].appendValue(m.lists[slot][:0], value))
	}
}
