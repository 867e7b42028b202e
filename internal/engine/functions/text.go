package functions

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/textfn"
)

func asString(c *eval.Compiler, e *ir.Expr) eval.TextFunc { return eval.OrEmpty(c.Text(e.Args[0])) }

func concat(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	parts, slot := eval.CompileAll(e.Args, c.Text), eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		text := m.Buffers[slot][:0]
		for _, part := range parts {
			text = append(text, part(m, at)...)
		}
		return m.Keep(slot, text)
	}
}

func stringLength(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	value := c.Text(e.Args[0])
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		return decimal.FromInt(int64(textfn.Length(value(m, at)))), true
	}
}

func transform(appendTo func(dst, text []byte) []byte) func(*eval.Compiler, *ir.Expr) eval.TextFunc {
	return func(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
		value, slot := c.Text(e.Args[0]), eval.Claim(&c.Slots.Buffers)
		return func(m *eval.Machine, at eval.Node) []byte {
			return m.Keep(slot, appendTo(m.Buffers[slot][:0], value(m, at)))
		}
	}
}

func relation(holds func(a, b []byte) bool) func(*eval.Compiler, *ir.Expr) eval.BooleanFunc {
	return func(c *eval.Compiler, e *ir.Expr) eval.BooleanFunc {
		a, b := c.Text(e.Args[0]), c.Text(e.Args[1])
		if literal := []byte(e.Args[1].Text); e.Args[1].Op == ir.OpText {
			return func(m *eval.Machine, at eval.Node) bool { return holds(a(m, at), literal) }
		}
		return func(m *eval.Machine, at eval.Node) bool { return holds(a(m, at), b(m, at)) }
	}
}

func substring(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	value, bounds := c.Text(e.Args[0]), eval.CompileAll(e.Args[1:], c.Number)
	return func(m *eval.Machine, at eval.Node) []byte {
		text := value(m, at)
		var numbers [2]decimal.Number
		for i, bound := range bounds {
			n, ok := bound(m, at)
			numbers[i] = n
			if !ok {
				return []byte{}
			}
		}
		return eval.NonNil(textfn.Substring(text, numbers[0], numbers[1], len(bounds) == 2))
	}
}

func cut(wantsBefore bool) func(*eval.Compiler, *ir.Expr) eval.TextFunc {
	return func(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
		value, separator := c.Text(e.Args[0]), c.Text(e.Args[1])
		return func(m *eval.Machine, at eval.Node) []byte {
			before, after, found := bytes.Cut(value(m, at), separator(m, at))
			if found && wantsBefore {
				return eval.NonNil(before)
			}
			return eval.NonNil(after)
		}
	}
}

func (l *Library) translate(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	value := c.Text(e.Args[0])
	translator := l.translators.compile(c, e, 2)
	slot := eval.Claim(&c.Slots.Buffers)
	return func(m *eval.Machine, at eval.Node) []byte {
		text := value(m, at)
		return m.Keep(slot, translator.get(m, at).Append(m.Buffers[slot][:0], text))
	}
}

func (l *Library) checkDates(e *ir.Expr) (int, error) { return l.dates.check(e, 2) }

// convertDate gives its fourth argument, if it has one, for text that is no such date.
func (l *Library) convertDate(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	value := c.Text(e.Args[0])
	conversion := l.dates.compile(c, e, 2)
	slot := eval.Claim(&c.Slots.Buffers)
	otherwise := eval.CompileAll(e.Args[3:], c.Cell)
	return func(m *eval.Machine, at eval.Node) []byte {
		text := value(m, at)
		if eval.IsBlank(text) {
			return nil
		}
		convert := conversion.get(m, at)
		if m.Stopped {
			return nil
		}
		date, err := convert.Append(m.Buffers[slot][:0], text)
		if err == nil {
			return m.Keep(slot, date)
		}
		if len(otherwise) > 0 {
			return otherwise[0](m, at)
		}
		m.Fail(err.Error())
		return nil
	}
}
