package join

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// limit is a test such as position() <= $n.
type limit struct {
	operator xpath.Op
	value    *ir.Expr
	number   eval.NumberFunc
}

// limitsOf returns nil unless the predicate is one limit, or several joined by and.
func limitsOf(e *ir.Expr) []limit {
	if e.Op == ir.OpBinary && e.Operator == xpath.And {
		if left, right := limitsOf(e.Args[0]), limitsOf(e.Args[1]); left != nil && right != nil {
			return append(left, right...)
		}
	}
	if !e.IsComparison() || e.Operator == xpath.NotEqual {
		return nil
	}
	position, l := e.Args[0], limit{operator: e.Operator, value: e.Args[1]}
	if position.Op != ir.OpPosition {
		position, l = l.value, limit{operator: mirrored(e.Operator), value: position}
	}
	if position.Op != ir.OpPosition || l.value.Uses.Focus || l.value.Uses.Position || !isPlainOperand(l.value) {
		return nil
	}
	return []limit{l}
}

// fixedCount returns how many nodes from the start are enough, or 0 if that depends on values.
func fixedCount(limits []limit) (count int64) {
	for _, l := range limits {
		if l.value.Op != ir.OpNumber {
			return 0
		}
		if n, ok := l.value.Number.Int(); ok && n > 0 && !eval.Satisfies(l.operator, 1) {
			count = n
		}
	}
	return count
}

// byPosition compiles a filter on positions in a list that many rows share.
func (o *optimizer) byPosition(e *ir.Expr) eval.NodesFunc {
	limits := limitsOf(e.Args[1])
	if limits == nil || e.MayBeAbsent {
		return nil
	}
	from := e.Args[0]
	if n := fixedCount(limits); n > 0 && n <= eval.MaxFromEnd && e.Reverse && from.FoldsEarlier() {
		last := o.c.Reduce(from, eval.Reducer{Reduction: eval.LastNodes, Limit: n})
		return o.slicer(e, limits).of(func(m *eval.Machine, at eval.Node) []eval.Node { return last(m, at).Nodes })
	}
	q := o.query(from)
	if q == nil && !from.Uses.ChangesLessThan(e.Uses) {
		return nil
	}
	isShort := limits[0].operator == xpath.Equal || len(limits) > 1 || fixedCount(limits) > 0 ||
		limits[0].value.Uses.IsPositional() && eval.Satisfies(limits[0].operator, 1)
	if q == nil {
		if !isShort {
			o.c.Scans(from)
		}
		return o.slicer(e, limits).of(o.c.Origins(from))
	}
	o.explain(q, q.hasOtherTests || !isShort)
	sl, slot := o.slicer(e, limits), eval.Claim(&o.c.Slots.Lists)
	return func(m *eval.Machine, at eval.Node) []eval.Node {
		s := q.search(m, at)
		if only := sl.narrow(m, s); only != nil {
			return m.KeepList(slot, s.appendRun(m.Lists[slot][:0], only))
		}
		return sl.slice(m, m.KeepList(slot, q.appendAll(m, s, m.Lists[slot][:0])))
	}
}

type slicer struct {
	limits  []limit
	reverse bool
	given   int            // the list that plain filters
	plain   eval.NodesFunc // for limits that fail, or have several values
}

func (o *optimizer) slicer(e *ir.Expr, limits []limit) *slicer {
	sl := &slicer{limits: limits, reverse: e.Reverse, given: eval.Claim(&o.c.Slots.Lists)}
	for i := range limits {
		limits[i].number = o.c.Number(limits[i].value)
	}
	given := func(m *eval.Machine, _ eval.Node) []eval.Node { return m.Lists[sl.given] }
	sl.plain = o.c.KeepIf(given, eval.Repeatedly(o.c, e.Args[1], o.c.Boolean), e.Reverse)
	return sl
}

// narrow returns the run that is the result of a search within the limits, or nil.
func (sl *slicer) narrow(m *eval.Machine, s *state) *run {
	only := s.only()
	if only == nil || only.isSorted || len(s.Holes) > 0 {
		return nil
	}
	start := only.from
	from, to, ok := sl.cut(m, only.to-start)
	if !ok {
		return nil
	}
	s.slice = *only
	s.slice.from, s.slice.to = start+from, start+to
	return &s.slice
}

func (sl *slicer) of(list eval.NodesFunc) eval.NodesFunc {
	return func(m *eval.Machine, at eval.Node) []eval.Node { return sl.slice(m, list(m, at)) }
}

func (sl *slicer) slice(m *eval.Machine, nodes []eval.Node) []eval.Node {
	if from, to, ok := sl.cut(m, len(nodes)); ok {
		return nodes[from:to]
	}
	m.KeepList(sl.given, nodes)
	return sl.plain(m, eval.Node{})
}

// cut returns the range of a list that is within the limits. It reports false if a limit is not one number.
func (sl *slicer) cut(m *eval.Machine, size int) (from, to int, ok bool) {
	to = size
	for i := 0; i < len(sl.limits) && from < to && !m.Stopped; i++ {
		l := &sl.limits[i]
		n, isPresent := m.NumberAmong(size, l.number)
		if m.Recovers() || n.IsInf() {
			return 0, 0, false
		}
		if !isPresent || n.IsNaN() {
			return 0, 0, true
		}
		from, to = within(from, to, l.operator, func(i int) int { return decimal.FromInt(int64(i + 1)).Cmp(n) })
	}
	if sl.reverse {
		from, to = size-to, size-from
	}
	return from, to, true
}
