package join

import (
	"slices"
	"sync"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/keyindex"
)

// index groups the nodes of a list by their keys.
type index struct {
	indexed int // how many of the nodes it covers
	groups  keyindex.Index
	// A node is doubtful if a filter may fail on it. If that filter follows the keys, only rows with its key test it.
	doubtful      []int32
	doubtfulByKey keyindex.Index
	excluded      keyindex.Index // by the value of the exclusion
	scales        []scales       // of the nodes' side of each comparison
}

// state is what one machine knows of a query's list. It knows nodes by their positions, so it
// stays right as the list grows, and as nodes of a block give way to their copies.
type state struct {
	list      uint64
	*index    // private, or that of shared
	private   index
	shared    *sharedIndex
	sharedBy  *sync.Map
	sorted    map[int]*sortedGroup
	subtotals map[piece]subtotal

	found
	own, wanted []values
	key         []byte
	slice       run
	positions   []int32
}

func (s *state) reset(q *query) {
	s.index = &s.private
	s.shared, s.sharedBy = nil, nil
	s.list, s.indexed = s.List, 0
	s.groups.Reset()
	s.doubtfulByKey.Reset()
	s.excluded.Reset()
	s.doubtful = s.doubtful[:0]
	s.sorted, s.subtotals = nil, nil
	if s.own == nil {
		s.own, s.wanted = make([]values, q.comparisons), make([]values, q.comparisons)
		s.scales = make([]scales, q.comparisons)
	}
	clear(s.scales)
}

// extend indexes the nodes up to the window's end. It reports false if one needs a value that is yet to come.
func (q *query) extend(m *eval.Machine, s *state) bool {
	if s.shared != nil {
		return q.extendShared(m, s)
	}
	if s.indexed >= s.To {
		return true
	}
	defer q.state.Limit(m, m.Assumptions())
	return q.indexRest(m, s)
}

func (q *query) indexRest(m *eval.Machine, s *state) bool {
	for ; s.indexed < s.To; s.indexed++ {
		assumptions := m.Assumptions()
		passed, isOut := q.checkNode(m, s, s.At(int32(s.indexed)))
		if m.Awaited != nil {
			m.Resume()
			return false
		}
		if s.shared != nil && assumptions != m.Assumptions() { // each row has to make the assumption for itself
			m.Resume()
			s.doubtful = append(s.doubtful, int32(s.indexed))
			continue
		}
		for i := range s.own {
			s.scales[i] |= s.own[i].scales
		}
		into := &s.groups
		if m.Recovers() {
			into, isOut = &s.doubtfulByKey, false
		} else if q.hasExclusion && !isOut {
			s.indexExcluded(&s.own[q.exclusion])
		}
		switch {
		case isOut:
		case passed < q.keyed || q.keys.areTooMany(s.own):
			s.doubtful = append(s.doubtful, int32(s.indexed))
		default:
			q.keys.each(s.own, &s.key, func(key []byte) { into.Add(key, s.indexed) })
		}
	}
	return true
}

// checkNode returns how many filters cannot fail on a node, and whether the next is false for every row.
func (q *query) checkNode(m *eval.Machine, s *state, n eval.Node) (passed int, isOut bool) {
	clearValues(s.own)
	for ; passed < q.checked; passed++ {
		f := &q.filters[passed]
		isOut = f.isOwn && !f.holds(m, n)
		for _, check := range f.onNode {
			check(m, n, s.own)
		}
		if isOut = isOut || f.excludes && len(s.own[q.exclusion].ends) == 0; isOut || m.Stopped {
			break
		}
	}
	return passed, isOut
}

// checkRow returns how many filters cannot fail for the row, except on doubtful nodes.
func (q *query) checkRow(m *eval.Machine, s *state) (passed int) {
	clearValues(s.wanted)
	for ; passed < q.checked; passed++ {
		f := &q.filters[passed]
		for _, check := range f.onRow {
			check(m, eval.Node{}, s.wanted)
		}
		if m.Recovers() {
			return passed
		}
		for i := range s.wanted {
			if wanted := s.wanted[i].scales; wanted != 0 && (wanted | s.scales[i]).areMixed() {
				return passed
			}
		}
	}
	return passed
}

// lookUp finds the row's nodes in the index. It reports false if every node has to be tested.
func (q *query) lookUp(m *eval.Machine, s *state) bool {
	passed := q.checkRow(m, s)
	// The index lacks the nodes that no row can have, though an earlier filter might fail on them.
	if passed < q.keyed || q.keys.areTooMany(s.wanted) ||
		slices.ContainsFunc(q.filters[passed:q.checked], func(f filter) bool { return f.isOwn || f.excludes }) {
		return false
	}
	s.positions = s.positions[:0]
	s.addWithinWindow(s.doubtful)
	s.size = 0
	q.keys.each(s.wanted, &s.key, func(key []byte) {
		s.addWithinWindow(s.doubtfulByKey.Find(key))
		group := s.groups.Group(key)
		if r := s.withinWindow(s.groups.Members(group)); r.from < r.to {
			r.group = group
			s.runs, s.size = append(s.runs, r), s.size+r.to-r.from
		}
	})
	if passed == len(q.filters) {
		// Only doubtful nodes can fail, so their first fault is the first of all.
		if len(s.positions) > 0 {
			s.nodes = s.appendPositions(s.nodes)
			s.nodes = q.keepPassing(m, s.nodes, s.nodes)
		}
		if m.Stopped {
			return true
		}
		if s.isSettled = len(s.nodes) == 0; s.isSettled {
			s.isExact = q.narrow(m, s) && !q.hasOtherTests && q.exclude(s)
			return true
		}
	}
	s.addRuns()
	s.nodes = s.appendPositions(s.nodes[:0])
	s.nodes = q.keepPassing(m, s.nodes, s.nodes)
	return true
}

func (s *state) withinWindow(members []int32) run {
	r := run{members: members, to: len(members)}
	if s.From > 0 {
		r.from, _ = slices.BinarySearch(members, int32(s.From))
	}
	if r.to > 0 && int(members[r.to-1]) >= s.To {
		r.to, _ = slices.BinarySearch(members, int32(s.To))
	}
	return r
}

func (s *state) addWithinWindow(members []int32) {
	r := s.withinWindow(members)
	s.positions = append(s.positions, members[r.from:r.to]...)
}
