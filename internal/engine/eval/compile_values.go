package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// ReadValues notes that the values of the nodes are read.
func (c *Compiler) ReadValues(e *ir.Expr) {
	e.Places.Want(xmlscan.WantValue)
	c.Notes.AddValues(e.Places)
}

func (c *Compiler) buildText(e *ir.Expr, asCell bool) TextFunc {
	switch {
	case e.Op == ir.OpIf && asCell:
		return choose(c, e, c.Cell)
	case e.Op == ir.OpIf:
		return choose(c, e, c.Text)
	case e.Op == ir.OpText:
		text := NonNil([]byte(e.Text))
		return func(*Machine, Node) []byte { return text }
	case e.Op == ir.OpFixed && !e.IsNil:
		return fixedValue(e)
	case e.Op == ir.OpFixed || e.Op == ir.OpNone:
		return func(*Machine, Node) []byte { return nil }
	case e.Op == ir.OpList && len(e.Args) == 1:
		return c.Cell(e.Args[0])
	case e.Op == ir.OpCall && c.implementationOf(e).Text != nil:
		return c.optimizer.Text(e, c.implementationOf(e).Text(c, e))
	case e.Kind == ir.NodesKind:
		c.ReadValues(e)
		return c.valueOf(e)
	case e.Kind == ir.BooleanKind:
		holds := c.buildBoolean(e)
		yes := []byte("true")
		no := []byte("false")
		return func(m *Machine, at Node) []byte {
			if holds(m, at) {
				return yes
			}
			return no
		}
	}
	if asCell && e.Op == ir.OpCall && c.implementationOf(e).Cell != nil {
		if cell := c.implementationOf(e).Cell(c, e); cell != nil {
			return cell
		}
	}
	number, slot := c.buildNumber(e), Claim(&c.Slots.Buffers)
	return func(m *Machine, at Node) []byte {
		n, ok := number(m, at)
		if !ok || asCell && !m.IsWritable(n) {
			return nil
		}
		return m.Keep(slot, n.Append(m.Buffers[slot][:0]))
	}
}

func (c *Compiler) valueOf(e *ir.Expr) TextFunc {
	one, found := c.One(e), c.Finder(e)
	general := func(m *Machine, at Node) []byte {
		if n := one(m, at); n.Tree != nil {
			return m.Value(n)
		}
		return nil
	}
	if found == nil {
		return general
	}
	return func(m *Machine, at Node) []byte {
		t, i := found.Find(m, at)
		if i == 0 {
			return nil
		}
		if text, ok := gather.PlainValue(&t.Tape, i); ok {
			return text
		}
		return general(m, at)
	}
}

// IsWritable reports whether a number can go in a cell. NaN cannot, and an infinity also stops the machine.
func (m *Machine) IsWritable(n decimal.Number) bool {
	if n.IsInf() {
		m.Fail("the result is infinite: something is divided by zero, or has too many digits")
	}
	return !n.IsInf() && !n.IsNaN()
}

func (c *Compiler) buildNumber(e *ir.Expr) NumberFunc {
	switch {
	case e.Op == ir.OpNumber:
		return func(*Machine, Node) (decimal.Number, bool) { return e.Number, true }
	case e.Op == ir.OpPosition:
		return func(m *Machine, _ Node) (decimal.Number, bool) { return decimal.FromInt(m.position), true }
	case e.Op == ir.OpSize:
		return func(m *Machine, _ Node) (decimal.Number, bool) { return decimal.FromInt(m.size), true }
	case e.Op == ir.OpLoopPosition:
		c.loops[e.Scope].Counts = true
		depth := e.Scope.Depth
		return func(m *Machine, _ Node) (decimal.Number, bool) {
			position := m.Bindings[depth].Position
			return decimal.FromInt(position), position > 0
		}
	case e.Op == ir.OpIf:
		condition := c.Boolean(e.Args[0])
		then := c.Number(e.Args[1])
		otherwise := c.Number(e.Args[2])
		return func(m *Machine, at Node) (decimal.Number, bool) {
			if condition(m, at) {
				return then(m, at)
			}
			return otherwise(m, at)
		}
	case e.Op == ir.OpCall && c.implementationOf(e).Number != nil:
		return c.optimizer.Number(e, c.implementationOf(e).Number(c, e))
	case e.ValueKind() == ir.BooleanKind:
		return oneOrZero(c.buildBoolean(e))
	case e.Op == ir.OpBinary:
		return c.arithmetic(e)
	}
	text := c.buildText(e, false)
	return func(m *Machine, at Node) (decimal.Number, bool) { return m.ToNumber(text(m, at)) }
}

func oneOrZero(holds BooleanFunc) NumberFunc {
	return func(m *Machine, at Node) (decimal.Number, bool) {
		if holds(m, at) {
			return decimal.FromInt(1), true
		}
		return decimal.Number{}, true
	}
}

func (c *Compiler) arithmetic(e *ir.Expr) NumberFunc {
	left, right := c.Number(e.Args[0]), c.Number(e.Args[1])
	apply := [...]func(a, b decimal.Number) decimal.Number{
		xpath.Add: decimal.Number.Add, xpath.Subtract: decimal.Number.Sub, xpath.Multiply: decimal.Number.Mul,
		xpath.Divide: decimal.Number.Div, xpath.Modulo: decimal.Number.Mod,
	}[e.Operator]
	return func(m *Machine, at Node) (decimal.Number, bool) {
		a, hasLeft := left(m, at)
		b, hasRight := right(m, at)
		if !hasLeft || !hasRight {
			return decimal.Number{}, false
		}
		return apply(a, b), true
	}
}

func (c *Compiler) buildBoolean(e *ir.Expr) BooleanFunc {
	switch {
	case e.Op == ir.OpIf:
		return choose(c, e, c.Boolean)
	case e.Op == ir.OpTruth:
		return ConstantTruth(e.Holds)
	case e.Op == ir.OpIs:
		return func(_ *Machine, at Node) bool { return e.Test.Matches(at.Data().Symbol) }
	case e.Op == ir.OpCall && c.implementationOf(e).Boolean != nil:
		return c.implementationOf(e).Boolean(c, e)
	case e.Kind == ir.BooleanKind && e.Operator == xpath.Or:
		path, texts := choices(e)
		if path != nil && path.Op == ir.OpFixed {
			return isValueAmong(c.Text(path), texts, true)
		}
		left, right := c.Boolean(e.Args[0]), c.Boolean(e.Args[1])
		either := func(m *Machine, at Node) bool { return left(m, at) || right(m, at) }
		if path != nil {
			if found := c.Finder(path); found != nil {
				return isAmong(found, texts, true, either)
			}
		}
		return either
	case e.Kind == ir.BooleanKind && e.Operator == xpath.And:
		left, right := c.Boolean(e.Args[0]), c.Boolean(e.Args[1])
		return func(m *Machine, at Node) bool { return left(m, at) && right(m, at) }
	case e.Kind == ir.BooleanKind:
		return c.comparison(e.Operator, e.Args[0], e.Args[1])
	case e.ValueKind() == ir.NumberKind:
		number := c.buildNumber(e)
		return func(m *Machine, at Node) bool {
			n, ok := number(m, at)
			return ok && !n.IsZero() && !n.IsNaN()
		}
	case e.ValueKind() == ir.BooleanKind:
		text := c.buildText(e, false)
		return func(m *Machine, at Node) bool { return string(text(m, at)) == "true" }
	case e.Kind == ir.NodesKind && (e.Item == ir.NodesKind || !e.Single):
		return c.Exists(e)
	}
	text := c.buildText(e, false)
	return func(m *Machine, at Node) bool { return len(text(m, at)) > 0 }
}

// Exists compiles the test that e has a node.
func (c *Compiler) Exists(e *ir.Expr) BooleanFunc {
	if e = ir.Present(e); e.Op == ir.OpUnion {
		return c.buildBoolean(ir.Binary(xpath.Or, e.Args[0], e.Args[1]))
	}
	counted := c.Reduce(e, existence())
	found := c.Finder(e)
	return func(m *Machine, at Node) bool {
		if found != nil {
			if _, i := found.Find(m, at); i != gather.AskAgain {
				return i > 0
			}
		}
		return counted(m, at).Count > 0
	}
}

// ConstantTruth returns a function that always gives the result.
func ConstantTruth(result bool) BooleanFunc { return func(*Machine, Node) bool { return result } }

func OrEmpty(value TextFunc) TextFunc {
	return func(m *Machine, at Node) []byte { return NonNil(value(m, at)) }
}
