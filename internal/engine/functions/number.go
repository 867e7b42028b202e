package functions

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/textfn"
)

// number implements number(), the only conversion that gives NaN for bad text instead of a fault.
func number(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	var value eval.NumberFunc
	if !readsText(e) {
		value = c.Number(e.Args[0])
	} else {
		text := c.Text(e.Args[0])
		value = func(m *eval.Machine, at eval.Node) (decimal.Number, bool) { return decimal.Parse(text(m, at)) }
	}
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		if n, ok := value(m, at); ok {
			return n, true
		}
		return decimal.NaN(), true
	}
}

func readsText(call *ir.Expr) bool { return call.Args[0].ValueKind() < ir.NumberKind }

// numberCell is number() of text, for output.
func numberCell(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	if !readsText(e) {
		return nil
	}
	value, slot := c.Text(e.Args[0]), eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		text := value(m, at)
		if size := decimal.NormalPrefix(text); size > 0 {
			return text[:size]
		}
		if n, ok := decimal.Parse(text); ok {
			return m.Keep(slot, n.Append(m.Buffers[slot][:0]))
		}
		return nil
	}
}

func unary(apply func(decimal.Number) decimal.Number) func(*eval.Compiler, *ir.Expr) eval.NumberFunc {
	return func(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
		value := c.Number(e.Args[0])
		return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
			n, ok := value(m, at)
			return apply(n), ok
		}
	}
}

func round(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	if len(e.Args) == 1 {
		return unary(func(n decimal.Number) decimal.Number { return n.Round(0) })(c, e)
	}
	value, places := c.Number(e.Args[0]), c.Number(e.Args[1])
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		n, hasValue := value(m, at)
		p, hasPlaces := places(m, at)
		digits, whole := p.Int()
		if hasPlaces && !whole {
			m.Fail("round() needs a whole number of digits, not " + p.String())
		}
		return n.Round(int(digits)), hasValue && hasPlaces
	}
}

// roundCell is round(number(text), places) for output. Text with no more places than that is copied, not parsed.
func roundCell(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	if len(e.Args) == 1 || e.Args[1].Op != ir.OpNumber {
		return nil
	}
	call := e.Args[0]
	places, isWhole := e.Args[1].Number.Int()
	if !isWhole || places < 0 || call.Op != ir.OpCall || call.Function.Name != "number" || !readsText(call) {
		return nil
	}
	value, slot := numberCell(c, call), eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		text := value(m, at)
		if int64(len(text)) <= places {
			return text
		}
		if point := bytes.IndexByte(text, '.'); point < 0 || int64(len(text)-point-1) <= places {
			return text
		}
		n, _ := decimal.Parse(text) // numberCell gives only numbers
		return m.Keep(slot, n.Round(int(places)).Append(m.Buffers[slot][:0]))
	}
}

func checkMarks(e *ir.Expr) (int, error) {
	marks := preparer[bool]{build: func(decimalMark, groupMark string) (bool, error) {
		_, err := textfn.ParseNumber([]byte("0"), []byte(decimalMark), []byte(groupMark))
		return true, err
	}}
	return marks.check(e, 2)
}

func parseNumber(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	value := c.Text(e.Args[0])
	decimalMark := c.Text(e.Args[1])
	groupMark := c.Text(ir.Argument(e, 2))
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		text := value(m, at)
		if eval.IsBlank(text) {
			return decimal.Number{}, false
		}
		n, err := textfn.ParseNumber(text, decimalMark(m, at), groupMark(m, at))
		return n, m.Succeeds(err)
	}
}

func (l *Library) checkPicture(e *ir.Expr) (int, error) { return l.pictures.check(e, 2) }

func (l *Library) formatNumber(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	value := c.Number(e.Args[0])
	picture := l.pictures.compile(c, e, 2)
	slot := eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		n, ok := value(m, at)
		if !ok || !m.IsWritable(n) {
			return nil
		}
		if p := picture.get(m, at); !m.Stopped {
			return m.Keep(slot, p.Append(m.Buffers[slot][:0], n))
		}
		return nil
	}
}
