package functions

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/fault"
)

// maxRange is the rows of a worksheet. So many numbers take about 56 MB.
const maxRange = 1 << 20

// numberRange compiles "first to last".
func numberRange(c *eval.Compiler, e *ir.Expr) eval.NodesFunc {
	first, last := bound(c, e.Args[0]), bound(c, e.Args[1])
	slot, store := eval.Claim(&c.Slots.Lists), eval.Claim(&c.Slots.Values)
	return func(m *eval.Machine, at eval.Node) []eval.Node {
		from, hasFirst := first(m, at)
		to, hasLast := last(m, at)
		if !hasFirst || !hasLast || from.Cmp(to) > 0 {
			return nil
		}
		steps, ok := to.Sub(from).Int()
		if !ok || steps >= maxRange {
			m.Raise(fault.New(fault.OverLimit, "the range %s to %s has more than %d numbers, which is the limit",
				from.Append(nil), to.Append(nil), maxRange))
			return nil
		}
		values, list := &m.Values[store], slices.Grow(m.Lists[slot][:0], int(steps)+1)
		values.Reset()
		values.Nodes = slices.Grow(values.Nodes, int(steps)+1)
		var digits [24]byte
		for i := range steps + 1 {
			list = values.AppendValue(list, from.Add(decimal.FromInt(i)).Append(digits[:0]))
		}
		return m.KeepList(slot, list)
	}
}

// bound compiles one end of a range. NaN is missing, as it is in a cell.
func bound(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	number := c.Number(e)
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		n, ok := number(m, at)
		if !ok || !m.IsWritable(n) {
			return n, false
		}
		if n.Cmp(n.Floor()) != 0 {
			m.Fail("a range needs whole numbers, not " + eval.Quote(n.Append(nil)) + "; floor() or round() makes one")
		}
		return n, !m.Stopped
	}
}
