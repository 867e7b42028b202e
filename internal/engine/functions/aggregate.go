package functions

import (
	"hash/maphash"
	"math/bits"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
)

func count(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	counted := c.Reduce(ir.Present(e.Args[0]), eval.Reducer{Reduction: eval.Counting, Limit: eval.Unlimited})
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		return decimal.FromInt(counted(m, at).Count), true
	}
}

// aggregate reduces the values of e. Where e has a computed last step, each
// value is computed as its node passes, if the node is all that it needs.
func aggregate(c *eval.Compiler, e *ir.Expr, how eval.Reduction) eval.TallyFunc {
	e = ir.Present(e)
	value := ir.FocusOn(e)
	if e.HasComputedStep() {
		e, value = e.Args[0], e.Args[1]
	}
	r := eval.Reducer{Reduction: how, Limit: eval.Unlimited}
	streams, leave := value.Uses.IsLocal() && !value.Uses.IsPositional(), func() {}
	if streams {
		leave = c.Notes.InsideFold()
	}
	if how == eval.Summing {
		r.Number = eval.Repeatedly(c, value, c.Number)
	} else {
		r.Text = eval.Repeatedly(c, value, c.Cell)
	}
	leave()
	if streams {
		return c.Reduce(e, r)
	}
	c.Scans(e)
	from, slot := c.Origins(e), eval.Claim(&c.Slots.Caches)
	return func(m *eval.Machine, at eval.Node) *eval.Tally {
		nodes, t := from(m, at), m.Scratch(slot)
		m.ForEach(nodes, false, func(n eval.Node) { m.Add(&r, t, n) })
		return t
	}
}

func sum(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	summed := aggregate(c, e.Args[0], eval.Summing)
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) { return summed(m, at).Number, true }
}

func average(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
	summed := aggregate(c, e.Args[0], eval.Summing)
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		t := summed(m, at)
		return t.Number.Div(decimal.FromInt(t.Count)), t.Count > 0
	}
}

func extreme(how eval.Reduction) func(*eval.Compiler, *ir.Expr) eval.TextFunc {
	return func(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
		found, slot := aggregate(c, e.Args[0], how), eval.Claim(&c.Slots.Buffers)
		return func(m *eval.Machine, at eval.Node) []byte {
			if t := found(m, at); t.Count > 0 {
				return m.Keep(slot, t.AppendExtreme(m.Buffers[slot][:0]))
			}
			return nil
		}
	}
}

func extremeNumber(how eval.Reduction) func(*eval.Compiler, *ir.Expr) eval.NumberFunc {
	return func(c *eval.Compiler, e *ir.Expr) eval.NumberFunc {
		found := aggregate(c, e.Args[0], how)
		return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
			t := found(m, at)
			if t.Text != nil {
				return m.ToNumber(t.Text)
			}
			return t.Number, t.Count > 0
		}
	}
}

func stringJoin(c *eval.Compiler, e *ir.Expr) eval.TextFunc {
	if e.Args[0].Op == ir.OpList {
		return c.JoinList(e.Args[0], c.Text(ir.Argument(e, 1)))
	}
	var items eval.NodesFunc
	value := (*eval.Machine).Value
	if all := e.Args[0]; all.HasComputedStep() && !all.Args[1].Uses.IsPositional() && !all.Shared {
		c.Scans(all.Args[0])
		items, value = c.Origins(all.Args[0]), eval.Repeatedly(c, all.Args[1], c.Cell)
	} else {
		items = c.Operands(all)
	}
	separator := c.Text(ir.Argument(e, 1))
	slot := eval.Claim(&c.Slots.Buffers)
	found := c.Finder(e.Args[0])
	return func(m *eval.Machine, at eval.Node) []byte {
		text, first := m.Buffers[slot][:0], true
		if found != nil {
			if t, i := found.Find(m, at); i == 0 {
				return text
			} else if only, ok := gather.PlainValue(&t.Tape, i); ok {
				return only
			}
		}
		nodes := items(m, at)
		for i := 0; i < len(nodes) && !m.Stopped; i++ {
			if item := value(m, nodes[i]); item != nil && first {
				text, first = append(text, item...), false
			} else if item != nil {
				text = append(append(text, separator(m, at)...), item...)
			}
		}
		return m.Keep(slot, text)
	}
}

func distinctValues(c *eval.Compiler, e *ir.Expr) eval.NodesFunc {
	items, seed := c.Operands(c.WithoutRepeats(e.Args[0])), maphash.MakeSeed()
	slot := eval.Claim(&c.Slots.Lists)
	table := eval.Claim(&c.Slots.Lists)
	store := eval.Claim(&c.Slots.Values)
	return func(m *eval.Machine, at eval.Node) []eval.Node {
		nodes := items(m, at)
		values := &m.Values[store]
		distinct := m.Lists[slot][:0]
		values.Reset()
		seen := m.KeepList(table, append(m.Lists[table][:0], make([]eval.Node, 2<<bits.Len(uint(len(nodes))))...))
		for _, n := range nodes {
			value := m.Value(n)
			if value == nil {
				continue
			}
			i := int(maphash.Bytes(seed, value) & uint64(len(seen)-1))
			for seen[i].Tree != nil && string(m.Raw(seen[i])) != string(value) {
				i = (i + 1) & (len(seen) - 1)
			}
			if seen[i].Tree == nil {
				distinct = values.AppendValue(distinct, value)
				seen[i] = distinct[len(distinct)-1]
			}
		}
		return m.KeepList(slot, distinct)
	}
}
