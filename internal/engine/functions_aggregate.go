package engine

import (
	"hash/maphash"
	"math/bits"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
)

func count(c *compiler, e *expr) numberFunc {
	counted := c.reduce(present(e.args[0]), reducer{reduction: counting, limit: unlimited})
	return func(m *machine, at node) (decimal.Number, bool) { return decimal.FromInt(counted(m, at).count), true }
}

// aggregate reduces the values of e. Where e has a computed last step, each
// value is computed as its node passes, if the node is all that it needs.
func aggregate(c *compiler, e *expr, how reduction) tallyFunc {
	e = present(e)
	value := focusOn(e)
	if e.hasComputedStep() {
		e, value = e.args[0], e.args[1]
	}
	r := reducer{reduction: how, limit: unlimited}
	streams, leave := value.uses.isLocal() && !value.uses.isPositional(), func() {}
	if streams {
		leave = c.notes.insideFold()
	}
	if how == summing {
		r.number = repeatedly(c, value, c.number)
	} else {
		r.text = repeatedly(c, value, c.cell)
	}
	if leave(); streams {
		return c.reduce(e, r)
	}
	from, slot := c.origins(e), claim(&c.slots.caches)
	return func(m *machine, at node) *tally {
		nodes, t := from(m, at), m.scratch(slot)
		m.forEach(nodes, false, func(n node) { m.add(&r, t, n) })
		return t
	}
}

func sum(c *compiler, e *expr) numberFunc {
	summed := aggregate(c, e.args[0], summing)
	return func(m *machine, at node) (decimal.Number, bool) { return summed(m, at).number, true }
}

func average(c *compiler, e *expr) numberFunc {
	summed := aggregate(c, e.args[0], summing)
	return func(m *machine, at node) (decimal.Number, bool) {
		t := summed(m, at)
		return t.number.Div(decimal.FromInt(t.count)), t.count > 0
	}
}

func extreme(how reduction) func(*compiler, *expr) textFunc {
	return func(c *compiler, e *expr) textFunc {
		found, slot := aggregate(c, e.args[0], how), claim(&c.slots.buffers)
		return func(m *machine, at node) []byte {
			if t := found(m, at); t.count > 0 {
				return m.keep(slot, t.appendExtreme(m.buffers[slot][:0]))
			}
			return nil
		}
	}
}

func extremeNumber(how reduction) func(*compiler, *expr) numberFunc {
	return func(c *compiler, e *expr) numberFunc {
		found := aggregate(c, e.args[0], how)
		return func(m *machine, at node) (decimal.Number, bool) {
			t := found(m, at)
			if t.text != nil {
				return m.toNumber(t.text)
			}
			return t.number, t.count > 0
		}
	}
}

func stringJoin(c *compiler, e *expr) textFunc {
	if e.args[0].op == opList {
		return c.joinList(e.args[0], c.text(argument(e, 1)))
	}
	var items nodesFunc
	value := (*machine).value
	if all := e.args[0]; all.hasComputedStep() && !all.args[1].uses.isPositional() && !all.shared {
		items, value = c.origins(all.args[0]), repeatedly(c, all.args[1], c.cell)
	} else {
		items = c.operands(all)
	}
	separator, slot, found := c.text(argument(e, 1)), claim(&c.slots.buffers), c.finder(e.args[0])
	return func(m *machine, at node) []byte {
		text, first := m.buffers[slot][:0], true
		if found != nil {
			if t, i := found.find(m, at); i == 0 {
				return text
			} else if only, ok := plainValue(t, i); ok {
				return only
			}
		}
		nodes := items(m, at)
		for i := 0; i < len(nodes) && !m.stopped; i++ {
			if item := value(m, nodes[i]); item != nil && first {
				text, first = append(text, item...), false
			} else if item != nil {
				text = append(append(text, separator(m, at)...), item...)
			}
		}
		return m.keep(slot, text)
	}
}

func distinctValues(c *compiler, e *expr) nodesFunc {
	items, seed := c.operands(e.args[0]), maphash.MakeSeed()
	slot, table, store := claim(&c.slots.lists), claim(&c.slots.lists), claim(&c.slots.values)
	return func(m *machine, at node) []node {
		nodes, values, distinct := items(m, at), &m.values[store], m.lists[slot][:0]
		values.Reset()
		seen := m.keepList(table, append(m.lists[table][:0], make([]node, 2<<bits.Len(uint(len(nodes))))...))
		for _, n := range nodes {
			value := m.value(n)
			if value == nil {
				continue
			}
			i := int(maphash.Bytes(seed, value) & uint64(len(seen)-1))
			for seen[i].tree != nil && string(m.raw(seen[i])) != string(value) {
				i = (i + 1) & (len(seen) - 1)
			}
			if seen[i].tree == nil {
				distinct = values.appendValue(distinct, value)
				seen[i] = distinct[len(distinct)-1]
			}
		}
		return m.keepList(slot, distinct)
	}
}
