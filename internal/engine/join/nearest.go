package join

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// nearest compiles the first or last few nodes of a query, or the test that it has one.
func (o *optimizer) nearest(e *ir.Expr, r eval.Reducer) eval.TallyFunc {
	// The compiler has a quick way for the other axes, as long as they have no filter.
	if r.Limit == eval.Unlimited || e.Op != ir.OpFilter && (e.Op != ir.OpAxis || e.Axis != xpath.Preceding) {
		return nil
	}
	q := o.query(e)
	if q == nil {
		return nil
	}
	o.explain(q, q.hasOtherTests)
	limit, fromEnd := int(r.Limit), r.Reduction == eval.LastNodes
	slot := eval.Claim(&o.c.Slots.Caches)
	return func(m *eval.Machine, at eval.Node) *eval.Tally {
		s := q.search(m, at)
		if s.isSettled {
			s.positions = s.positions[:0]
			for i := range s.runs {
				q.addNearest(m, s, &s.runs[i], limit, fromEnd, r.KeepsNodes())
			}
			s.nodes = s.appendPositions(s.nodes)
		}
		t, size := m.Scratch(slot), min(limit, len(s.nodes))
		if t.Count = int64(size); fromEnd {
			t.Nodes = append(t.Nodes, s.nodes[len(s.nodes)-size:]...)
		} else {
			t.Nodes = append(t.Nodes, s.nodes[:size]...)
		}
		return t
	}
}

// nearestBelow compiles the first or last few nodes of a path down from a query, as in (a[...]/b)[last()].
func (o *optimizer) nearestBelow(e *ir.Expr, r eval.Reducer) eval.TallyFunc {
	nodes := e.Args[0]
	source, _ := splitFilters(nodes)
	// Where one node may be inside another, what is below them is not in their order.
	areApart := (source.IsSiblings() || source.Op == ir.OpDown) && source.Args[0].Single &&
		ir.HasFixedDepth(source.Branches)
	if r.Limit == eval.Unlimited || r.ExpectsOne || nodes == source || !areApart || !ir.HasFixedDepth(e.Branches) {
		return nil
	}
	q := o.query(nodes)
	if q == nil {
		return nil
	}
	o.explain(q, q.hasOtherTests || len(q.keys) == 0)
	picked := o.newTotal(q, e, nodes, r)
	counted := o.newTotal(q, e, nodes, eval.Reducer{Reduction: eval.Counting, Limit: eval.Unlimited})
	slot := eval.Claim(&o.c.Slots.Caches)
	return func(m *eval.Machine, at eval.Node) *eval.Tally {
		s := q.search(m, at)
		if only := s.only(); only != nil && !only.isSorted && only.to-only.from > 2*leafSize {
			// The count shows that no node fails, and how many there are to find.
			count := m.Scratch(slot)
			counted.addRun(m, s, only, count)
			for size := 1; !m.Recovers(); size *= 2 {
				end := *only
				if r.Reduction == eval.LastNodes {
					end.from = max(end.from, end.to-size)
				} else {
					end.to = min(end.to, end.from+size)
				}
				t := picked.of(m, s.appendRun(m.Lists[picked.given][:0], &end))
				if int64(len(t.Nodes)) >= min(r.Limit, count.Count) {
					return t
				}
			}
		}
		return picked.of(m, q.appendAll(m, s, m.Lists[picked.given][:0]))
	}
}

// addNearest adds to s.positions those of the first or last limit nodes of a run that pass.
func (q *query) addNearest(m *eval.Machine, s *state, r *run, limit int, fromEnd, needsOrder bool) {
	if r.isSorted && needsOrder {
		if s.isExact && r.to-r.from > leafSize {
			s.sorted[r.group].addNearest(s, r, limit, fromEnd)
			return
		}
		limit = r.to - r.from
	}
	for k := 0; k < r.to-r.from && limit > 0 && !m.Stopped; k++ {
		position := r.at(r.from + k)
		if fromEnd {
			position = r.at(r.to - 1 - k)
		}
		fails := func(f filter) bool { return !f.isOwn && !f.holds(m, s.At(position)) }
		if !s.IsHole(position) && (s.isExact || !slices.ContainsFunc(q.filters, fails)) {
			s.positions = append(s.positions, position)
			limit--
		}
	}
}

// addNearest finds the nearest in document order among members that are sorted by value.
func (g *sortedGroup) addNearest(s *state, r *run, limit int, fromEnd bool) {
	tree := g.tournament(fromEnd)
	start, size := len(s.positions), len(g.members)
	var visit func(i int)
	visit = func(i int) {
		best := s.positions[start:]
		if len(best) == limit && tree[i] > best[limit-1] {
			return
		}
		if i < size {
			first := 2 * i
			if tree[first] != tree[i] {
				first++
			}
			visit(first)
			visit(first ^ 1)
			return
		}
		at, _ := slices.BinarySearch(best, tree[i])
		s.positions = slices.Insert(s.positions, start+at, tree[i])
		s.positions = s.positions[:min(len(s.positions), start+limit)]
	}
	for from, to := r.from+size, r.to+size; from < to; from, to = (from+1)/2, to/2 {
		if from%2 == 1 {
			visit(from)
		}
		if to%2 == 1 {
			visit(to - 1)
		}
	}
	if fromEnd {
		for i := start; i < len(s.positions); i++ {
			s.positions[i] = -s.positions[i]
		}
	}
}

// tournament returns a binary tree in which entry i is the lesser of 2i and 2i+1.
// Its leaves are the members, negated for a search from the end.
func (g *sortedGroup) tournament(fromEnd bool) []int32 {
	tree, sign := &g.firsts, int32(1)
	if fromEnd {
		tree, sign = &g.lasts, -1
	}
	if *tree == nil {
		size := len(g.members)
		t := make([]int32, 2*size)
		for i, position := range g.members {
			t[size+i] = sign * position
		}
		for i := size - 1; i > 0; i-- {
			t[i] = min(t[2*i], t[2*i+1])
		}
		*tree = t
	}
	return *tree
}
