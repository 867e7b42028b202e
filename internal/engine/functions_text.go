package engine

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/textfn"
)

func asString(c *compiler, e *expr) textFunc { return orEmpty(c.text(e.args[0])) }

func concat(c *compiler, e *expr) textFunc {
	parts, slot := compileAll(e.args, c.text), claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		text := m.buffers[slot][:0]
		for _, part := range parts {
			text = append(text, part(m, at)...)
		}
		return m.keep(slot, text)
	}
}

func stringLength(c *compiler, e *expr) numberFunc {
	value := c.text(e.args[0])
	return func(m *machine, at node) (decimal.Number, bool) {
		return decimal.FromInt(int64(textfn.Length(value(m, at)))), true
	}
}

func transform(appendTo func(dst, text []byte) []byte) func(*compiler, *expr) textFunc {
	return func(c *compiler, e *expr) textFunc {
		value, slot := c.text(e.args[0]), claim(&c.slots.buffers)
		return func(m *machine, at node) []byte { return m.keep(slot, appendTo(m.buffers[slot][:0], value(m, at))) }
	}
}

func relation(holds func(a, b []byte) bool) func(*compiler, *expr) booleanFunc {
	return func(c *compiler, e *expr) booleanFunc {
		a, b := c.text(e.args[0]), c.text(e.args[1])
		if literal := []byte(e.args[1].text); e.args[1].op == opText {
			return func(m *machine, at node) bool { return holds(a(m, at), literal) }
		}
		return func(m *machine, at node) bool { return holds(a(m, at), b(m, at)) }
	}
}

func substring(c *compiler, e *expr) textFunc {
	value, bounds := c.text(e.args[0]), compileAll(e.args[1:], c.number)
	return func(m *machine, at node) []byte {
		text := value(m, at)
		var numbers [2]decimal.Number
		for i, bound := range bounds {
			n, ok := bound(m, at)
			if numbers[i] = n; !ok {
				return []byte{}
			}
		}
		return nonNil(textfn.Substring(text, numbers[0], numbers[1], len(bounds) == 2))
	}
}

func cut(wantsBefore bool) func(*compiler, *expr) textFunc {
	return func(c *compiler, e *expr) textFunc {
		value, separator := c.text(e.args[0]), c.text(e.args[1])
		return func(m *machine, at node) []byte {
			before, after, found := bytes.Cut(value(m, at), separator(m, at))
			if found && wantsBefore {
				return nonNil(before)
			}
			return nonNil(after)
		}
	}
}

func (l *library) translate(c *compiler, e *expr) textFunc {
	value, translator, slot := c.text(e.args[0]), l.translators.compile(c, e, 2), claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		text := value(m, at)
		return m.keep(slot, translator.get(m, at).Append(m.buffers[slot][:0], text))
	}
}

func (l *library) checkDates(e *expr) (int, error) { return l.dates.check(e, 2) }

// convertDate gives its fourth argument, if it has one, for text that is no such date.
func (l *library) convertDate(c *compiler, e *expr) textFunc {
	value, conversion, slot := c.text(e.args[0]), l.dates.compile(c, e, 2), claim(&c.slots.buffers)
	otherwise := compileAll(e.args[3:], c.cell)
	return func(m *machine, at node) []byte {
		text := value(m, at)
		if isBlank(text) {
			return nil
		}
		convert := conversion.get(m, at)
		if m.stopped {
			return nil
		}
		date, err := convert.Append(m.buffers[slot][:0], text)
		if err == nil {
			return m.keep(slot, date)
		}
		if len(otherwise) > 0 {
			return otherwise[0](m, at)
		}
		m.fail(err.Error())
		return nil
	}
}
