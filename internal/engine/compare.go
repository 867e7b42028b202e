package engine

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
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

// isMany reports whether a comparison must try each of several values.
func isMany(e *expr) bool { return e.kind == nodesKind && !e.single }

// comparing says how two values are compared.
type comparing uint8

const (
	asText comparing = iota
	asNumbers
	asBooleans // of XML Schema
	byOrder    // as numbers, or else as dates or times
)

// hasKeys reports whether equal values can be found through an index.
func (how comparing) hasKeys() bool { return how == asText || how == asNumbers }

func comparingOf(operator xpath.Op, left, right *expr) comparing {
	switch {
	case left.valueKind() == numberKind && !left.mayBeDate || right.valueKind() == numberKind && !right.mayBeDate:
		return asNumbers
	case left.valueKind() == booleanKind || right.valueKind() == booleanKind:
		return asBooleans
	case isEquality(operator) && !left.mayBeDate && !right.mayBeDate:
		return asText
	}
	return byOrder
}

// needsReading reports whether a boolean is compared with e's text, rather than with its truth.
func needsReading(e *expr) bool { return e.kind != booleanKind && e.valueKind() != numberKind }

func (c *compiler) comparison(operator xpath.Op, left, right *expr) booleanFunc {
	if left.kind == booleanKind && !needsReading(right) || right.kind == booleanKind && !needsReading(left) {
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
	// Most paths have one node or none, which is quickly seen.
	var finders []*finder
	for _, side := range []*expr{left, right} {
		if found := c.finder(side); found != nil {
			finders = append(finders, found)
		} else if isMany(side) {
			return general
		}
	}
	if right.op == opText && isEquality(operator) {
		return isAmong(finders[0], []string{right.text}, operator == xpath.Equal, general)
	}
	quick := c.compareOne(operator, asFound(left), asFound(right))
	return func(m *machine, at node) bool {
		for _, found := range finders {
			if _, i := found.find(m, at); i == askAgain {
				return general(m, at)
			}
		}
		return quick(m, at)
	}
}

// isAmong compares a plain path with literals, which is the commonest test by far.
//
//go:noinline
func isAmong(found *finder, texts []string, want bool, general booleanFunc) booleanFunc {
	return func(m *machine, at node) bool {
		t, i := found.find(m, at)
		if i == 0 {
			return false
		}
		value, ok := plainValue(t, i)
		if !ok {
			return general(m, at)
		}
		return isOneOf(value, texts) == want
	}
}

//go:noinline
func isValueAmong(value textFunc, texts []string, want bool) booleanFunc {
	return func(m *machine, at node) bool {
		text := value(m, at)
		return text != nil && isOneOf(text, texts) == want
	}
}

func isOneOf(value []byte, texts []string) bool {
	for _, text := range texts {
		if len(text) == len(value) && (len(text) == 0 || text[0] == value[0] && text == string(value)) {
			return true
		}
	}
	return false
}

// isSameStep compares plain steps.
func isSameStep(a, b downStep) bool {
	return a.test == b.test && len(a.predicates) == len(b.predicates)
}

func isSamePath(a, b *expr) bool {
	if a.op == opFixed || b.op == opFixed {
		return a.op == b.op && a.offset == b.offset
	}
	return a.args[0] == b.args[0] && slices.EqualFunc(plainPath(a), plainPath(b), isSameStep)
}

// choices returns the plain path or fixed node, and the literals of p = 'a' or p = 'b' or ...
func choices(e *expr) (path *expr, texts []string) {
	switch {
	case e.op != opBinary:
	case e.operator == xpath.Equal && e.args[1].op == opText && (plainPath(e.args[0]) != nil || e.args[0].op == opFixed):
		return e.args[0], []string{e.args[1].text}
	case e.operator == xpath.Or:
		right, last := choices(e.args[1])
		if right == nil {
			break
		}
		if left, first := choices(e.args[0]); left != nil && isSamePath(left, right) {
			return left, append(first, last...)
		}
	}
	return nil, nil
}

func (c *compiler) compareOne(operator xpath.Op, left, right *expr) booleanFunc {
	how := comparingOf(operator, left, right)
	if how == asNumbers {
		return compareNumbers(operator, c.number(left), c.number(right))
	}
	if how == asText && right.op == opText {
		return isValueAmong(c.text(left), []string{right.text}, operator == xpath.Equal)
	}
	first, second := c.text(left), c.text(right)
	return func(m *machine, at node) bool { return m.compare(operator, how, first(m, at), second(m, at)) }
}

//go:noinline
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

func (m *machine) compare(operator xpath.Op, how comparing, a, b []byte) bool {
	switch how {
	case asText:
		return a != nil && b != nil && bytes.Equal(a, b) == (operator == xpath.Equal)
	case asNumbers:
		x, hasLeft := m.toNumber(a)
		y, hasRight := m.toNumber(b)
		return hasLeft && hasRight && numbersSatisfy(operator, x, y)
	case asBooleans:
		x, hasLeft := m.toBit(a)
		y, hasRight := m.toBit(b)
		return hasLeft && hasRight && satisfies(operator, x-y)
	default:
		order, ok := m.order(a, b)
		return ok && satisfies(operator, order)
	}
}

// toBit reads text that is compared with a boolean, as 1 or 0. Blank text is missing.
func (m *machine) toBit(text []byte) (bit int, present bool) {
	switch string(xmlchar.Trim(text)) {
	case "true", "1":
		return 1, true
	case "false", "0":
		return 0, true
	case "":
		return 0, false
	}
	m.fail(quote(text) + " is compared with a boolean, but is not true, false, 1 or 0; " +
		"compare it with text in quotes, as in Flag = 'Y'")
	return 0, false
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
	how := comparingOf(operator, left, right)
	if operator == xpath.Equal && how.hasKeys() {
		if how == asText && left.isSiblings() && left.args[0].climbs {
			return c.amongSiblings(right, left)
		}
		if how == asText && right.isSiblings() && right.args[0].climbs {
			return c.amongSiblings(left, right)
		}
		if !isMany(right) || isMany(left) && left.uses.changesLessThan(right.uses) {
			left, right = right, left
		}
		found := c.lookUp(right, focusOn(right), left, how == asNumbers, true)
		return func(m *machine, at node) bool { return len(found(m, at)) > 0 }
	}
	if operator == xpath.NotEqual && how == asText {
		first, second := c.differing(left), c.differing(right)
		return func(m *machine, at node) bool {
			a, b := first(m, at), second(m, at)
			return a.count > 0 && b.count > 0 && (a.count+b.count > 2 || !bytes.Equal(a.text, b.text))
		}
	}
	if left.kind == numberKind && how == asNumbers {
		return c.compareWithNumber(right, left, func(each, one decimal.Number) bool { return numbersSatisfy(operator, one, each) })
	}
	if right.kind == numberKind && how == asNumbers {
		return c.compareWithNumber(left, right, func(each, one decimal.Number) bool { return numbersSatisfy(operator, each, one) })
	}
	first, second := c.operands(left), c.operands(right)
	return func(m *machine, at node) bool {
		lefts, rights := first(m, at), second(m, at)
		for i := 0; i < len(lefts) && !m.stopped; i++ {
			for _, other := range rights {
				if m.compare(operator, how, m.value(lefts[i]), m.value(other)) {
					return true
				}
			}
		}
		return false
	}
}

// compareWithNumber keeps a number out of a list of operands, which has no place for NaN or an infinity.
func (c *compiler) compareWithNumber(all, number *expr, holds func(each, one decimal.Number) bool) booleanFunc {
	items, value := c.operands(all), c.number(number)
	return func(m *machine, at node) bool {
		nodes := items(m, at)
		one, isPresent := value(m, at)
		for i := 0; isPresent && i < len(nodes) && !m.stopped; i++ {
			if each, ok := m.toNumber(m.value(nodes[i])); ok && holds(each, one) {
				return true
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
