package join

import (
	"math/bits"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// leafSize is the fewest members that have a subtotal. Any range is a few such pieces, each a power of
// two in size and aligned to it, and some loose members at either end.
const leafSize = 4

type piece struct{ total, group, from, size int32 }

type subtotal struct {
	count  int64
	number decimal.Number
	text   []byte
}

// total is an aggregate of a query's nodes, or of a path down from them.
type total struct {
	id      int32
	reducer eval.Reducer
	given   int            // the list that plain reduces
	plain   eval.TallyFunc // as the compiler would
}

func (o *optimizer) newTotal(q *query, e, nodes *ir.Expr, r eval.Reducer) *total {
	t := &total{id: int32(eval.Claim(&q.totals)), reducer: r, given: eval.Claim(&o.c.Slots.Lists)}
	given := o.c.Given(nodes, func(m *eval.Machine, _ eval.Node) []eval.Node { return m.Lists[t.given] })
	if nodes != e {
		given = ir.WithOrigin(e, given)
	}
	t.plain = o.c.Reduce(given, r)
	return t
}

// of reduces a list, which may be the total's own.
func (t *total) of(m *eval.Machine, nodes []eval.Node) *eval.Tally {
	m.KeepList(t.given, append(m.Lists[t.given][:0], nodes...))
	return t.plain(m, eval.Node{})
}

// summed returns the query of an aggregate's nodes, and the limits on their positions if there are any.
func (o *optimizer) summed(nodes *ir.Expr) (*query, *slicer) {
	if nodes.Op != ir.OpFilter || !nodes.Args[1].Uses.IsPositional() {
		return o.query(nodes), nil
	}
	limits := limitsOf(nodes.Args[1])
	if limits == nil || limits[0].operator == xpath.Equal || fixedCount(limits) > 0 {
		return nil, nil
	}
	q := o.queryAt(nodes.Args[0], nodes.Uses)
	if q == nil {
		return nil, nil
	}
	return q, o.slicer(nodes, limits)
}

func (o *optimizer) total(e *ir.Expr, r eval.Reducer) eval.TallyFunc {
	nodes := e
	if e.Op == ir.OpDown && (ir.HasFixedDepth(e.Branches) || r.Reduction >= eval.Least || r.Limit == 1) {
		nodes = e.Args[0]
	}
	// The compiler folds earlier siblings in constant memory, and counts later nodes at once.
	if nodes.Op != ir.OpFilter && !nodes.IsSideways() || nodes.FoldsEarlier() ||
		e.Op == ir.OpAxis && !r.ReadsValue() && e.Axis != xpath.Preceding {
		return nil
	}
	q, sl := o.summed(nodes)
	if q == nil {
		return nil
	}
	o.explain(q, q.hasOtherTests || len(q.keys) > 1 && q.isSideways)
	t := o.newTotal(q, e, nodes, r)
	onlyCounts, slot := nodes == e && r.Reduction == eval.Counting, eval.Claim(&o.c.Slots.Caches)
	return func(m *eval.Machine, at eval.Node) *eval.Tally {
		s, result := q.search(m, at), m.Scratch(slot)
		only := s.only()
		if sl != nil {
			only = sl.narrow(m, s)
		}
		switch {
		case only == nil:
		case onlyCounts:
			result.Count = int64(s.count(only))
			return result
		case only.to-only.from <= 2*leafSize:
			return t.of(m, s.appendRun(m.Lists[t.given][:0], only.inOrder(s)))
		default:
			t.addRun(m, s, only, result)
			// A sum in document order meets the same first fault. Any other is left to the plain way.
			if !m.Stopped || !only.isSorted && r.Reduction <= eval.Summing {
				return result
			}
			m.Resume()
		}
		all := q.appendAll(m, s, m.Lists[t.given][:0])
		if sl != nil {
			all = sl.slice(m, all)
		}
		return t.of(m, all)
	}
}

// inOrder returns the run in document order.
func (r *run) inOrder(s *state) *run {
	if r.isSorted {
		s.positions = append(s.positions[:0], r.members[r.from:r.to]...)
		slices.Sort(s.positions)
		s.slice = run{members: s.positions, to: len(s.positions)}
		return &s.slice
	}
	return r
}

// find returns the index of a position of the window among the members.
func (r *run) find(position int32) (i int, isMember bool) {
	if r.members == nil {
		return int(position), true
	}
	return slices.BinarySearch(r.members, position)
}

// count returns how many members of a run are not holes.
func (s *state) count(r *run) int {
	count := r.to - r.from
	for _, hole := range s.Holes {
		if _, isMember := r.find(hole); isMember {
			count--
		}
	}
	return count
}

// addRun adds the ranges between the holes.
func (t *total) addRun(m *eval.Machine, s *state, r *run, into *eval.Tally) {
	from := r.from
	for _, hole := range s.Holes {
		if i, isMember := r.find(hole); isMember {
			if !t.addRange(m, s, r, from, i, into) {
				return
			}
			from = i + 1
		}
	}
	t.addRange(m, s, r, from, r.to, into)
}

func (t *total) addRange(m *eval.Machine, s *state, r *run, from, to int, into *eval.Tally) (more bool) {
	for more = true; from < to && more; {
		size := 1 << min(bits.TrailingZeros(uint(from)), bits.Len(uint(to-from))-1)
		more = t.addPiece(m, s, r, from, size, into)
		from += size
	}
	return more
}

// addPiece reports false once no more is needed.
func (t *total) addPiece(m *eval.Machine, s *state, r *run, from, size int, into *eval.Tally) bool {
	if size < leafSize {
		return t.addMembers(m, s, r, from, size, into)
	}
	key := piece{t.id, int32(r.group), int32(from), int32(size)}
	known, ok := s.subtotals[key]
	part := eval.Tally{Count: known.count, Number: known.number, Text: known.text}
	if !ok {
		if half := size / 2; size == leafSize {
			t.addMembers(m, s, r, from, size, &part)
		} else if t.addPiece(m, s, r, from, half, &part) {
			t.addPiece(m, s, r, from+half, half, &part)
		}
		if m.Stopped {
			return false
		}
		if s.subtotals == nil {
			s.subtotals = map[piece]subtotal{}
		}
		s.subtotals[key] = subtotal{part.Count, part.Number, part.Text}
	}
	return m.Absorb(&t.reducer, into, &part)
}

func (t *total) addMembers(m *eval.Machine, s *state, r *run, from, size int, into *eval.Tally) bool {
	nodes := s.appendRun(m.Lists[t.given][:0], &run{members: r.members, from: from, to: from + size})
	return m.Absorb(&t.reducer, into, t.of(m, nodes))
}
