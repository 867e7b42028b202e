package join

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

// query is a source of nodes and the predicates on it, none of which counts positions.
type query struct {
	source     eval.WindowFunc
	isSideways bool
	expr       *ir.Expr
	state      eval.Kept[state]

	filters []filter
	// checked is how many of the filters have checks, and keyed how many it takes to include every key.
	checked, keyed int
	comparisons    int
	keys           alternatives
	bounds         []bound
	hasExclusion   bool
	exclusion      int // its comparison
	// hasOtherTests is set if a node within the keys and bounds may yet fail a filter.
	hasOtherTests bool
	totals        int
	indexID       int // among those of a packed list
}

// filter is one predicate.
type filter struct {
	holds    eval.BooleanFunc
	isOwn    bool // it depends only on the node
	excludes bool
	checks
}

// query returns nil unless e is a sideways step from one node, or has a predicate that changes while its list stays.
func (o *optimizer) query(e *ir.Expr) *query { return o.queryAt(e, e.Uses) }

// splitFilters returns the nodes to which e applies predicates that count no positions, and those predicates.
func splitFilters(e *ir.Expr) (source *ir.Expr, predicates []*ir.Expr) {
	for e.Op == ir.OpFilter && !e.Args[1].Uses.IsPositional() {
		e, predicates = e.Args[0], append(predicates, e.Args[1])
	}
	slices.Reverse(predicates)
	return e, predicates
}

// queryAt is query for nodes that are part of an expression with the given dependency.
func (o *optimizer) queryAt(e *ir.Expr, rate ir.Dependency) *query {
	if q := o.queries[e]; q != nil {
		return q
	}
	source, predicates := splitFilters(e)
	isSideways := source.IsSideways() && source.Args[0].Single
	if e.Item != ir.NodesKind || e.MayBeAbsent || e.Single || !isSideways && !source.Uses.ChangesLessThan(rate) {
		return nil
	}
	q := &query{isSideways: isSideways, expr: e}
	defer o.c.AtRate(rate)()
	lasts := source.Uses
	if isSideways {
		lasts = ir.Dependency{}
	}
	q.state = eval.NewKept[state](o.c, lasts)
	a := &analysis{c: o.c, lasts: lasts.ApartFromFocus()}
	q.plan(a, predicates)
	switch {
	case isSideways:
		q.source = o.c.Window(source)
	case q.mayPack(a, source):
		q.source = o.packedWindow(q, source)
	default:
		q.source = whole(o.c.Origins(source))
	}
	if o.queries == nil {
		o.queries = map[*ir.Expr]*query{}
	}
	o.queries[e] = q
	return q
}

func whole(list eval.NodesFunc) eval.WindowFunc {
	return func(m *eval.Machine, at eval.Node, w *eval.Window) {
		w.Nodes, w.Holes = list(m, at), w.Holes[:0]
		w.To = len(w.Nodes)
	}
}

// plan compiles the predicates. Keys come only from those before the first whose faults cannot be foreseen.
func (q *query) plan(a *analysis, predicates []*ir.Expr) {
	for i, e := range predicates {
		f := filter{holds: eval.Repeatedly(a.c, e, a.c.Boolean), isOwn: a.isOwn(e)}
		switch {
		case q.checked < i:
		case f.isOwn:
			a.readsOutside = a.readsOutside || e.Uses.Outside
			q.checked++
		default:
			a.checks, a.isLoose = checks{}, false
			keys, ok := a.condition(e)
			if !ok {
				q.hasOtherTests = true
				break
			}
			f.checks = a.checks
			q.checked++
			both, isWhole := q.keys.and(keys)
			if len(keys) > 0 {
				q.keys, q.keyed = both, q.checked
			}
			if (a.isLoose || !isWhole) && !q.addBound(a, e) && !q.addExclusion(a, e, &f) {
				q.hasOtherTests = true
			}
		}
		q.filters = append(q.filters, f)
	}
	q.comparisons = a.comparisons
	q.hasOtherTests = q.hasOtherTests || q.hasExclusion && len(q.bounds) > 0
}

// found is the outcome of a search for one row.
type found struct {
	eval.Window
	// isSettled means that no filter can fail, and that the runs have every node that passes them.
	// Otherwise nodes is the result.
	isSettled bool
	nodes     []eval.Node
	runs      []run
	size      int  // how many nodes the keys left
	isExact   bool // every node of the runs passes, unless it is a hole
}

// run is a range of a group's members.
type run struct {
	group    int
	members  []int32 // positions in the window's list; nil for all of them
	from, to int
	isSorted bool // by value and not in document order
}

func (r *run) at(i int) int32 {
	if r.members == nil {
		return int32(i)
	}
	return r.members[i]
}

// only returns the run that is the whole result apart from holes, or nil.
func (f *found) only() *run {
	if f.isSettled && f.isExact && len(f.runs) == 1 {
		return &f.runs[0]
	}
	return nil
}

// fewNodes are tested in less time than an index takes.
const fewNodes = 3

// search returns a state that is valid until the next search.
func (q *query) search(m *eval.Machine, at eval.Node) *state {
	if m.Stopped {
		return &state{}
	}
	s, isStale := q.state.Open(m, at)
	q.source(m, at, &s.Window)
	if isStale || s.list != s.List {
		s.reset(q)
	}
	if s.Packed != nil && s.sharedBy != s.Packed.Indexes {
		s.share(q)
	}
	s.isSettled, s.isExact = false, false
	s.nodes, s.runs = s.nodes[:0], s.runs[:0]
	s.size = s.To - s.From
	switch {
	case m.Stopped:
	case len(q.filters) == 0:
		s.isSettled, s.isExact = true, true
		s.runs = append(s.runs, run{from: s.From, to: s.To})
	case s.To-s.From <= fewNodes || q.checked == 0 || !q.extend(m, s) || !q.lookUp(m, s):
		if s.Packed != nil {
			s.nodes = q.scanPacked(m, s)
		} else {
			s.nodes = q.keepPassing(m, s.nodes, s.all())
		}
	}
	return s
}

// all lists the nodes of the window.
func (s *state) all() []eval.Node {
	if len(s.Holes) == 0 {
		return s.Nodes[s.From:s.To]
	}
	s.nodes = s.appendRun(s.nodes[:0], &run{from: s.From, to: s.To})
	return s.nodes
}

func (f *found) appendRun(to []eval.Node, r *run) []eval.Node {
	for i := r.from; i < r.to; i++ {
		if position := r.at(i); !f.IsHole(position) {
			to = append(to, f.At(position))
		}
	}
	return to
}

// keepPassing applies each filter to all the nodes before the next, as the plain evaluation does.
// The result overwrites into, which may be where the nodes are.
func (q *query) keepPassing(m *eval.Machine, into, nodes []eval.Node) []eval.Node {
	for i := range q.filters {
		into = into[:0]
		m.ForEach(nodes, false, func(n eval.Node) {
			if q.filters[i].holds(m, n) {
				into = append(into, n)
			}
		})
		nodes = into
	}
	return into
}

// appendAll appends the result of a search to an empty list.
func (q *query) appendAll(m *eval.Machine, s *state, to []eval.Node) []eval.Node {
	if !s.isSettled {
		return append(to, s.nodes...)
	}
	if len(s.runs) == 1 && !s.runs[0].isSorted {
		to = s.appendRun(to, &s.runs[0])
	} else {
		s.positions = s.positions[:0]
		s.addRuns()
		to = s.appendPositions(to)
	}
	if s.isExact {
		return to
	}
	return q.keepPassing(m, to, to)
}

func (s *state) addRuns() {
	for _, r := range s.runs {
		s.positions = append(s.positions, r.members[r.from:r.to]...)
	}
}

// appendPositions appends the nodes at s.positions, once each and in document order.
func (s *state) appendPositions(to []eval.Node) []eval.Node {
	slices.Sort(s.positions)
	s.positions = slices.Compact(s.positions)
	return s.appendRun(to, &run{members: s.positions, to: len(s.positions)})
}
