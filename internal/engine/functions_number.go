package engine

import (
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/textfn"
)

// number is the one way to read text as a number without a fault.
func number(c *compiler, e *expr) numberFunc {
	var value numberFunc
	if !readsText(e) {
		value = c.number(e.args[0])
	} else {
		text := c.text(e.args[0])
		value = func(m *machine, at node) (decimal.Number, bool) { return decimal.Parse(text(m, at)) }
	}
	return func(m *machine, at node) (decimal.Number, bool) {
		if n, ok := value(m, at); ok {
			return n, true
		}
		return decimal.NaN(), true
	}
}

func readsText(call *expr) bool { return call.args[0].valueKind() < numberKind }

// numberCell is number() of text, for output.
func numberCell(c *compiler, e *expr) textFunc {
	if !readsText(e) {
		return nil
	}
	value, slot := c.text(e.args[0]), claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		text := value(m, at)
		if size := decimal.NormalPrefix(text); size > 0 {
			return text[:size]
		}
		if n, ok := decimal.Parse(text); ok {
			return m.keep(slot, n.Append(m.buffers[slot][:0]))
		}
		return nil
	}
}

func unary(apply func(decimal.Number) decimal.Number) func(*compiler, *expr) numberFunc {
	return func(c *compiler, e *expr) numberFunc {
		value := c.number(e.args[0])
		return func(m *machine, at node) (decimal.Number, bool) {
			n, ok := value(m, at)
			return apply(n), ok
		}
	}
}

func round(c *compiler, e *expr) numberFunc {
	if len(e.args) == 1 {
		return unary(func(n decimal.Number) decimal.Number { return n.Round(0) })(c, e)
	}
	value, places := c.number(e.args[0]), c.number(e.args[1])
	return func(m *machine, at node) (decimal.Number, bool) {
		n, hasValue := value(m, at)
		p, hasPlaces := places(m, at)
		digits, whole := p.Int()
		if hasPlaces && !whole {
			m.fail("round() needs a whole number of digits, not " + p.String())
		}
		return n.Round(int(digits)), hasValue && hasPlaces
	}
}

func checkMarks(e *expr) (int, error) {
	marks := preparer[bool]{build: func(decimalMark, groupMark string) (bool, error) {
		_, err := textfn.ParseNumber([]byte("0"), []byte(decimalMark), []byte(groupMark))
		return true, err
	}}
	return marks.check(e, 2)
}

func parseNumber(c *compiler, e *expr) numberFunc {
	value, decimalMark, groupMark := c.text(e.args[0]), c.text(e.args[1]), c.text(argument(e, 2))
	return func(m *machine, at node) (decimal.Number, bool) {
		text := value(m, at)
		if isBlank(text) {
			return decimal.Number{}, false
		}
		n, err := textfn.ParseNumber(text, decimalMark(m, at), groupMark(m, at))
		return n, m.succeeds(err)
	}
}

func (l *library) checkPicture(e *expr) (int, error) { return l.pictures.check(e, 2) }

func (l *library) formatNumber(c *compiler, e *expr) textFunc {
	value, picture, slot := c.number(e.args[0]), l.pictures.compile(c, e, 2), claim(&c.slots.buffers)
	return func(m *machine, at node) []byte {
		n, ok := value(m, at)
		if !ok || !m.isWritable(n) {
			return nil
		}
		if p := picture.get(m, at); !m.stopped {
			return m.keep(slot, p.Append(m.buffers[slot][:0], n))
		}
		return nil
	}
}
