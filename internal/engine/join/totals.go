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
	q := o.query(nodes)
	if q == nil {
		return nil
	}
	o.explain(q, q.hasOtherTests || len(q.keys) > 1 && q.isSideways)
	t := &total{id: int32(eval.Claim(&q.totals)), reducer: r, given: eval.Claim(&o.c.Slots.Lists)}
	given := o.c.Given(nodes, func(m *eval.Machine, _ eval.Node) []eval.Node { return m.Lists[t.given] })
	if nodes != e {
		given = ir.WithOrigin(e, given)
	}
	t.plain = o.c.Reduce(given, r)
	onlyCounts, slot := nodes == e && r.Reduction == eval.Counting, eval.Claim(&o.c.Slots.Caches)
	return func(m *eval.Machine, at eval.Node) *eval.Tally {
		s, result := q.search(m, at), m.Scratch(slot)
		if onlyCounts && s.isSettled && s.isExact && len(s.runs) == 1 {
			result.Count = int64(s.count(&s.runs[0]))
			return result
		}
		if only := s.only(); only != nil && only.to-only.from > 2*leafSize {
			t.addRange(m, s, only, result)
			// A sum in document order meets the same first fault. Any other is left to the plain way.
			if !m.Stopped || !only.isSorted && r.Reduction <= eval.Summing {
				return result
			}
			m.Resume()
		}
		m.KeepList(t.given, q.appendAll(m, s, m.Lists[t.given][:0]))
		return t.plain(m, at)
	}
}

// count returns how many members of a run are not holes.
func (s *state) count(r *run) int {
	count := r.to - r.from
	for _, hole := range s.Holes {
		if _, isMember := slices.BinarySearch(r.members, hole); isMember || r.members == nil {
			count--
		}
	}
	return count
}

func (t *total) addRange(m *eval.Machine, s *state, r *run, into *eval.Tally) {
	for from, more := r.from, true; from < r.to && more; {
		size := 1 << min(bits.TrailingZeros(uint(from)), bits.Len(uint(r.to-from))-1)
		more = t.addPiece(m, s, r, from, size, into)
		from += size
	}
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
	m.KeepList(t.given, s.appendRun(m.Lists[t.given][:0], &run{members: r.members, from: from, to: from + size}))
	return m.Absorb(&t.reducer, into, t.plain(m, eval.Node{}))
}
