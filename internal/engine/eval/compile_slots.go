package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

// slotFor gives a slot to as many as it can of the steps from a loop's node, and returns their number.
func (c *Compiler) slotFor(from *ir.Expr, path ir.Branch) (slot int32, steps int) {
	if from.Op != ir.OpLoopNode || from.Scope.Depth == 0 {
		return 0, 0
	}
	l := c.loops[from.Scope]
	if l.pivots {
		return 0, 0
	}
	return l.Gatherer.Add(path, &l.Slots)
}

// gathered returns the finder of a path that has a slot, or nil.
func (c *Compiler) gathered(e *ir.Expr) *Finder {
	path := gather.PlainPath(e)
	if path == nil {
		return nil
	}
	if slot, steps := c.slotFor(e.Args[0], path); steps == len(path) {
		return &Finder{depth: e.Args[0].Scope.Depth, slot: slot}
	}
	return nil
}

// keyedSlots returns slots for the first and last child that pass the first predicate of a
// step from a loop's node. If that is not about a qualifier, both are the slot of them all.
func (c *Compiler) keyedSlots(in *ir.Scope, s *ir.DownStep, all int32) (first, last int32) {
	qualifier, texts := choices(s.Predicates[0])
	if c.loops[in].pivots || qualifier == nil || qualifier.Args[0].Op != ir.OpFocus {
		return all, all
	}
	found, l := c.Finder(qualifier), c.loops[in]
	if found == nil {
		return all, all
	}
	return l.Gatherer.AddKeyed(s.Test, found.tests, texts, &l.Slots)
}

// usePivot gives a column's path a slot in a pivot, until done is called. The general way to its
// nodes is then seldom taken, and so gets no keyed slots, which would cost time in every record.
func (c *Compiler) usePivot(t *Table, column *ir.Expr) (done func()) {
	from := gather.PivotedFrom(gather.PivotPathOf(column))
	if !t.isPivoted || from == nil {
		return func() {}
	}
	l := c.loops[from]
	l.pivots = true
	return func() { l.pivots = false }
}

// pivoted returns the finder of a path that a pivot follows, or nil.
func (c *Compiler) pivoted(e *ir.Expr) *Finder {
	from := gather.PivotedFrom(e)
	l := c.loops[from]
	if l == nil || !l.pivots {
		return nil
	}
	return &Finder{depth: from.Depth, slot: l.Gatherer.AddPivoted(e, &l.Slots)}
}
