package eval

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// Satisfies reports whether a comparison holds for operands in the given order.
func Satisfies(operator xpath.Op, order int) bool {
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

// IsMany reports whether a comparison must try each of several values.
func IsMany(e *ir.Expr) bool { return e.Kind == ir.NodesKind && !e.Single }

// Comparing says how two values are compared.
type Comparing uint8

const (
	AsText Comparing = iota
	AsNumbers
	asBooleans // of XML Schema
	ByOrder    // as numbers, or else as dates or times
)

// hasKeys reports whether equal values can be found through an index.
func (how Comparing) hasKeys() bool { return how == AsText || how == AsNumbers }

// ComparingOf decides from the operands' static types how they are compared.
func ComparingOf(operator xpath.Op, left, right *ir.Expr) Comparing {
	switch {
	case left.ValueKind() == ir.NumberKind && !left.MayBeDate || right.ValueKind() == ir.NumberKind && !right.MayBeDate:
		return AsNumbers
	case left.ValueKind() == ir.BooleanKind || right.ValueKind() == ir.BooleanKind:
		return asBooleans
	case ir.IsEquality(operator) && !left.MayBeDate && !right.MayBeDate:
		return AsText
	}
	return ByOrder
}

// needsReading reports whether a boolean is compared with e's text, rather than with its truth.
func needsReading(e *ir.Expr) bool { return e.Kind != ir.BooleanKind && e.ValueKind() != ir.NumberKind }

func (c *Compiler) comparison(operator xpath.Op, left, right *ir.Expr) BooleanFunc {
	if left.Kind == ir.BooleanKind && !needsReading(right) || right.Kind == ir.BooleanKind && !needsReading(left) {
		asNumber := func(e *ir.Expr) NumberFunc {
			if ir.IsEquality(operator) || e.Kind == ir.NodesKind {
				return oneOrZero(c.Boolean(e))
			}
			return c.Number(e)
		}
		return compareNumbers(operator, asNumber(left), asNumber(right))
	}
	if !IsMany(left) && !IsMany(right) {
		return c.compareOne(operator, left, right)
	}
	general := c.compareMany(operator, left, right)
	// Most paths have one node or none, which is quickly seen.
	var finders []*Finder
	for _, side := range []*ir.Expr{left, right} {
		if found := c.Finder(side); found != nil {
			finders = append(finders, found)
		} else if IsMany(side) {
			return general
		}
	}
	if right.Op == ir.OpText && ir.IsEquality(operator) {
		return isAmong(finders[0], []string{right.Text}, operator == xpath.Equal, general)
	}
	quick := c.compareOne(operator, asFound(left), asFound(right))
	return func(m *Machine, at Node) bool {
		for _, found := range finders {
			if _, i := found.Find(m, at); i == gather.AskAgain {
				return general(m, at)
			}
		}
		return quick(m, at)
	}
}

// isAmong compares a plain path with literals, which is the commonest test by far.
//
//go:noinline
func isAmong(found *Finder, texts []string, want bool, general BooleanFunc) BooleanFunc {
	return func(m *Machine, at Node) bool {
		t, i := found.Find(m, at)
		if i == 0 {
			return false
		}
		value, ok := gather.PlainValue(&t.Tape, i)
		if !ok {
			return general(m, at)
		}
		return isOneOf(value, texts) == want
	}
}

//go:noinline
func isValueAmong(value TextFunc, texts []string, want bool) BooleanFunc {
	return func(m *Machine, at Node) bool {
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
func isSameStep(a, b ir.DownStep) bool {
	return a.Test == b.Test && len(a.Predicates) == len(b.Predicates)
}

func isSamePath(a, b *ir.Expr) bool {
	if a.Op == ir.OpFixed || b.Op == ir.OpFixed {
		return a.Op == b.Op && a.Offset == b.Offset
	}
	return a.Args[0] == b.Args[0] && slices.EqualFunc(gather.PlainPath(a), gather.PlainPath(b), isSameStep)
}

// choices returns the plain path or fixed node, and the literals of p = 'a' or p = 'b' or ...
func choices(e *ir.Expr) (path *ir.Expr, texts []string) {
	switch {
	case e.Op != ir.OpBinary:
	case e.Operator == xpath.Equal && e.Args[1].Op == ir.OpText &&
		(gather.PlainPath(e.Args[0]) != nil || e.Args[0].Op == ir.OpFixed):
		return e.Args[0], []string{e.Args[1].Text}
	case e.Operator == xpath.Or:
		right, last := choices(e.Args[1])
		if right == nil {
			break
		}
		if left, first := choices(e.Args[0]); left != nil && isSamePath(left, right) {
			return left, append(first, last...)
		}
	}
	return nil, nil
}

func (c *Compiler) compareOne(operator xpath.Op, left, right *ir.Expr) BooleanFunc {
	how := ComparingOf(operator, left, right)
	if how == AsNumbers {
		return compareNumbers(operator, c.Number(left), c.Number(right))
	}
	if how == AsText && right.Op == ir.OpText {
		return isValueAmong(c.Text(left), []string{right.Text}, operator == xpath.Equal)
	}
	first, second := c.Text(left), c.Text(right)
	return func(m *Machine, at Node) bool { return m.compare(operator, how, first(m, at), second(m, at)) }
}

//go:noinline
func compareNumbers(operator xpath.Op, left, right NumberFunc) BooleanFunc {
	return func(m *Machine, at Node) bool {
		a, hasLeft := left(m, at)
		b, hasRight := right(m, at)
		return hasLeft && hasRight && numbersSatisfy(operator, a, b)
	}
}

func numbersSatisfy(operator xpath.Op, a, b decimal.Number) bool {
	if a.IsNaN() || b.IsNaN() {
		return operator == xpath.NotEqual
	}
	return Satisfies(operator, a.Cmp(b))
}

func (m *Machine) compare(operator xpath.Op, how Comparing, a, b []byte) bool {
	switch how {
	case AsText:
		return a != nil && b != nil && bytes.Equal(a, b) == (operator == xpath.Equal)
	case AsNumbers:
		x, hasLeft := m.ToNumber(a)
		y, hasRight := m.ToNumber(b)
		return hasLeft && hasRight && numbersSatisfy(operator, x, y)
	case asBooleans:
		x, hasLeft := m.toBit(a)
		y, hasRight := m.toBit(b)
		return hasLeft && hasRight && Satisfies(operator, x-y)
	default:
		order, ok := m.order(a, b)
		return ok && Satisfies(operator, order)
	}
}

// toBit reads text that is compared with a boolean, as 1 or 0. Blank text is missing.
func (m *Machine) toBit(text []byte) (bit int, present bool) {
	switch string(xmlchar.Trim(text)) {
	case "true", "1":
		return 1, true
	case "false", "0":
		return 0, true
	case "":
		return 0, false
	}
	m.Fail(Quote(text) + " is compared with a boolean, but is not true, false, 1 or 0; " +
		"compare it with text in quotes, as in Flag = 'Y'")
	return 0, false
}

// order compares two numbers, or two ISO dates or times.
func (m *Machine) order(a, b []byte) (order int, ok bool) {
	if IsBlank(a) || IsBlank(b) {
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
		m.Fail(fmt.Sprintf("%s and %s have no order: they are not both numbers, ISO dates or ISO times; "+
			"parse-number() and convert-date() read other notations", Quote(a), Quote(b)))
	}
	return order, ok
}

func (c *Compiler) compareMany(operator xpath.Op, left, right *ir.Expr) BooleanFunc {
	// As a predicate, a comparison with a constant can be settled while streaming.
	switch {
	case right.Uses.IsConstant() && !IsMany(right):
		return c.Exists(ir.Filter(left, ir.Binary(operator, ir.FocusOn(left), right), false))
	case left.Uses.IsConstant() && !IsMany(left):
		return c.Exists(ir.Filter(right, ir.Binary(operator, left, ir.FocusOn(right)), false))
	}
	how := ComparingOf(operator, left, right)
	if operator == xpath.Equal && how.hasKeys() {
		if how == AsText && left.IsSiblings() && left.Args[0].Climbs {
			return c.amongSiblings(right, left)
		}
		if how == AsText && right.IsSiblings() && right.Args[0].Climbs {
			return c.amongSiblings(left, right)
		}
		if how == AsText {
			return c.optimizer.Equal(left, right, func() BooleanFunc { return c.haveOneInCommon(left, right, how) })
		}
		return c.haveOneInCommon(left, right, how)
	}
	if operator == xpath.NotEqual && how == AsText {
		first, second := c.differing(left), c.differing(right)
		return func(m *Machine, at Node) bool {
			a, b := first(m, at), second(m, at)
			return a.Count > 0 && b.Count > 0 && (a.Count+b.Count > 2 || !bytes.Equal(a.Text, b.Text))
		}
	}
	if left.Kind == ir.NumberKind && how == AsNumbers {
		return c.compareWithNumber(right, left, func(each, one decimal.Number) bool {
			return numbersSatisfy(operator, one, each)
		})
	}
	if right.Kind == ir.NumberKind && how == AsNumbers {
		return c.compareWithNumber(left, right, func(each, one decimal.Number) bool {
			return numbersSatisfy(operator, each, one)
		})
	}
	first, second := c.Operands(left), c.Operands(right)
	return func(m *Machine, at Node) bool {
		lefts, rights := first(m, at), second(m, at)
		for i := 0; i < len(lefts) && !m.Stopped; i++ {
			for _, other := range rights {
				if m.compare(operator, how, m.Value(lefts[i]), m.Value(other)) {
					return true
				}
			}
		}
		return false
	}
}

func (c *Compiler) haveOneInCommon(left, right *ir.Expr, how Comparing) BooleanFunc {
	if !IsMany(right) || IsMany(left) && left.Uses.ChangesLessThan(right.Uses) {
		left, right = right, left
	}
	found := c.LookUp(right, ir.FocusOn(right), left, how == AsNumbers, true)
	return func(m *Machine, at Node) bool { return len(found(m, at)) > 0 }
}

// compareWithNumber keeps a number out of a list of operands, which has no place for NaN or an infinity.
func (c *Compiler) compareWithNumber(all, number *ir.Expr, holds func(each, one decimal.Number) bool) BooleanFunc {
	items, value := c.Operands(all), c.Number(number)
	return func(m *Machine, at Node) bool {
		nodes := items(m, at)
		one, isPresent := value(m, at)
		for i := 0; isPresent && i < len(nodes) && !m.Stopped; i++ {
			if each, ok := m.ToNumber(m.Value(nodes[i])); ok && holds(each, one) {
				return true
			}
		}
		return false
	}
}

// differing keeps as much of any number of values as != needs.
func (c *Compiler) differing(e *ir.Expr) TallyFunc {
	r := Reducer{Reduction: Differing, Limit: 2, Text: Repeatedly(c, ir.FocusOn(e), c.Text)}
	if e.Kind == ir.NodesKind {
		return c.Reduce(ir.Present(e), r)
	}
	return c.reduceList(c.Operands(e), r)
}

// Operands compiles any expression to a list of nodes or computed values.
func (c *Compiler) Operands(e *ir.Expr) NodesFunc {
	if e.Kind == ir.NodesKind {
		c.ReadValues(e)
		c.Scans(e)
		return c.Nodes(e)
	}
	text := c.Cell(e)
	slot := Claim(&c.Slots.Lists)
	store := Claim(&c.Slots.Values)
	return func(m *Machine, at Node) []Node {
		value := text(m, at)
		if value == nil {
			return nil
		}
		m.Values[store].Reset()
		return m.KeepList(slot, m.Values[store].AppendValue(m.Lists[slot][:0], value))
	}
}
