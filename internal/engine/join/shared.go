package join

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/keyindex"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// packedSource is a list that may be packed, and the distinct queries on it.
type packedSource struct {
	expr    *ir.Expr
	packing eval.Packing
	queries []*query
}

// sharedIndex is the one index that all machines have of a packed list. It does not change once it is complete.
type sharedIndex struct {
	index
	building   sync.Mutex
	isComplete atomic.Bool
}

// mayPack reports whether a query finds nodes by key in a plain path, and indexes nothing but what is in them.
func (q *query) mayPack(a *analysis, source *ir.Expr) bool {
	return len(q.keys) > 0 && !a.readsOutside && !source.Uses.NeedsFocus() &&
		source.Op == ir.OpDown && source.Args[0].Single && source.Branches[0][0].Test.Admits(xmlscan.Element)
}

// packedWindow compiles a query's source. Queries that are written alike share their list and their index.
func (o *optimizer) packedWindow(q *query, source *ir.Expr) eval.WindowFunc {
	i := slices.IndexFunc(o.sources, func(other *packedSource) bool { return ir.Same(other.expr, source) })
	if i < 0 {
		i, o.sources = len(o.sources), append(o.sources, &packedSource{expr: source})
	}
	p := o.sources[i]
	q.indexID = slices.IndexFunc(p.queries, func(other *query) bool { return ir.Same(other.expr, q.expr) })
	if q.indexID < 0 {
		q.indexID, p.queries = len(p.queries), append(p.queries, q)
		p.packing.IndexSizes = append(p.packing.IndexSizes, q.indexSize)
	}
	return o.c.PackedWindow(source, &p.packing)
}

// indexSize estimates the bytes that a node takes in the index.
func (q *query) indexSize(m *eval.Machine, n eval.Node) int {
	keys, bytes := q.measure(m, n)
	if q.hasExclusion {
		keys, bytes = keys+1, 2*bytes
	}
	return keys*keyindex.BytesPerKey + bytes
}

// measure returns how many keys a node has, and their length.
func (q *query) measure(m *eval.Machine, n eval.Node) (keys, bytes int) {
	s := &state{own: make([]values, q.comparisons)}
	if _, isOut := q.checkNode(m, s, n); m.Recovers() || isOut || q.keys.areTooMany(s.own) {
		return 0, 0
	}
	q.keys.each(s.own, &s.key, func(key []byte) { keys, bytes = keys+1, bytes+len(key) })
	return keys, bytes
}

// share makes the state use the index of its packed list.
func (s *state) share(q *query) {
	s.reset(q)
	fresh := &sharedIndex{index: index{scales: make([]scales, q.comparisons)}}
	known, _ := s.Packed.Indexes.LoadOrStore(q.indexID, fresh)
	s.shared, s.sharedBy = known.(*sharedIndex), s.Packed.Indexes
	s.index = &s.shared.index
}

// extendShared is extend for a shared index. The first machine to need it builds it, and the others wait.
func (q *query) extendShared(m *eval.Machine, s *state) bool {
	if s.shared.isComplete.Load() {
		return true
	}
	s.shared.building.Lock()
	defer s.shared.building.Unlock()
	if s.indexed == 0 {
		q.reserve(m, s)
	}
	isComplete := q.indexRest(m, s)
	s.shared.isComplete.Store(isComplete)
	return isComplete
}

// reserve sizes the index from a sample, since growing would leave as much garbage again.
func (q *query) reserve(m *eval.Machine, s *state) {
	samples := min(s.To, 256)
	keys, bytes := 0, 0
	for i := range samples {
		moreKeys, moreBytes := q.measure(m, s.At(int32(i*s.To/samples)))
		keys, bytes = keys+moreKeys, bytes+moreBytes
	}
	const spare = 16 // one part in so many
	bytes = bytes * s.To / samples
	s.groups.Reserve(keys*s.To/samples, bytes+bytes/spare)
}

// scanPacked tests every node of a packed list as keepPassing would, but keeps only those that pass unpacked.
func (q *query) scanPacked(m *eval.Machine, s *state) []eval.Node {
	s.positions = s.positions[:0]
	for position := int32(s.From); int(position) < s.To && !m.Stopped; position++ {
		if !s.IsHole(position) && q.filters[0].holds(m, s.At(position)) {
			s.positions = append(s.positions, position)
		}
	}
	for _, f := range q.filters[1:] {
		s.positions = slices.DeleteFunc(s.positions, func(at int32) bool { return m.Stopped || !f.holds(m, s.At(at)) })
	}
	return s.appendPositions(s.nodes[:0])
}
