package join

import (
	"cmp"
	"slices"
	"sort"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// bound is a filter such as Date <= current()/Date. All those of a query are on the same value of the node.
type bound struct {
	value      *ir.Expr
	operator   xpath.Op // with the node's value on the left
	comparison int
	read       check
}

// addBound takes the predicate that has just been analysed, if it is a bound.
func (q *query) addBound(a *analysis, e *ir.Expr) bool {
	if q.isSideways || !e.IsComparison() || e.Operator == xpath.NotEqual || !a.comparesParts(e) {
		return false
	}
	own, row, operator := e.Args[0], e.Args[1], e.Operator
	if !own.Uses.NeedsFocus() {
		own, row, operator = row, own, mirrored(operator)
	}
	if eval.ComparingOf(operator, own, row) == eval.AsText || len(q.bounds) > 0 && !ir.Same(own, q.bounds[0].value) {
		return false
	}
	q.bounds = append(q.bounds, bound{own, operator, a.comparisons - 1, a.onNode[0]})
	return true
}

// mirrored returns the operator that gives the same result with the operands swapped.
func mirrored(operator xpath.Op) xpath.Op {
	switch operator {
	case xpath.Less:
		return xpath.Greater
	case xpath.LessEqual:
		return xpath.GreaterEqual
	case xpath.Greater:
		return xpath.Less
	case xpath.GreaterEqual:
		return xpath.LessEqual
	default:
		return operator
	}
}

// within narrows from and to, to where "value operator limit" holds. order compares value i with the limit,
// and must not decrease.
func within(from, to int, operator xpath.Op, order func(i int) int) (int, int) {
	first := func(least int) int {
		return from + sort.Search(to-from, func(i int) bool { return order(from+i) >= least })
	}
	switch operator {
	case xpath.Less:
		return from, first(0)
	case xpath.LessEqual:
		return from, first(1)
	case xpath.Greater:
		return first(1), to
	case xpath.GreaterEqual:
		return first(0), to
	default:
		return first(0), first(1)
	}
}

// sortedGroup is the members of a group that have a value, in the order of those values.
type sortedGroup struct {
	members   []int32
	values    []decimal.Number
	isInOrder bool // that is also document order

	firsts, lasts []int32 // see tournament
}

// narrow cuts the runs down to the bounds, and reports whether it could for all of them.
func (q *query) narrow(m *eval.Machine, s *state) bool {
	if len(q.bounds) == 0 {
		return true
	}
	if slices.ContainsFunc(q.bounds, func(b bound) bool { return len(s.wanted[b.comparison].ends) > 1 }) {
		return false
	}
	isExact := true
	for i := range s.runs {
		r := &s.runs[i]
		g := q.sorted(m, s, r)
		if g == nil {
			isExact = false
			continue
		}
		*r = run{group: r.group, members: g.members, to: len(g.members), isSorted: !g.isInOrder}
		for _, b := range q.bounds {
			wanted := &s.wanted[b.comparison]
			if len(wanted.ends) == 0 {
				r.to = r.from
				break
			}
			limit, _ := decimal.Parse(wanted.text)
			r.from, r.to = within(r.from, r.to, b.operator, func(i int) int { return g.values[i].Cmp(limit) })
		}
	}
	return isExact
}

// sorted returns nil for a group that is small, or in which a node has several values.
func (q *query) sorted(m *eval.Machine, s *state, r *run) *sortedGroup {
	g, isKnown := s.sorted[r.group]
	if isKnown || len(r.members) <= leafSize {
		return g
	}
	if s.sorted == nil {
		s.sorted = map[int]*sortedGroup{}
	}
	s.sorted[r.group] = nil
	type entry struct {
		value    decimal.Number
		position int32
	}
	entries := make([]entry, 0, len(r.members))
	own := &s.own[q.bounds[0].comparison]
	for _, position := range r.members {
		clearValues(s.own)
		q.bounds[0].read(m, s.At(position), s.own)
		if m.Recovers() || len(own.ends) > 1 {
			return nil
		}
		if value, ok := decimal.Parse(own.text); ok {
			entries = append(entries, entry{value, position})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(a.value.Cmp(b.value), cmp.Compare(a.position, b.position))
	})
	g = &sortedGroup{members: make([]int32, len(entries)), values: make([]decimal.Number, len(entries))}
	for i, e := range entries {
		g.members[i], g.values[i] = e.position, e.value
	}
	g.isInOrder = slices.IsSorted(g.members)
	s.sorted[r.group] = g
	return g
}
