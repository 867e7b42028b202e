package join

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/keyindex"
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

const (
	// worthKeeping is the size of the smallest group whose result is kept.
	worthKeeping = 16
	// maxKept bounds the bytes of one call's keys and results on one machine.
	maxKept    = 8 << 20
	resultSize = 80
)

// perKey remembers the results of a call that depends on the row only through values that its predicates compare.
type perKey struct {
	operands []eval.NodesFunc
	queries  []*query
	state    eval.Kept[results]
}

type results struct {
	keys keyindex.Index
	all  []result
	size int
	key  []byte
}

type result struct {
	text      []byte
	number    decimal.Number
	isPresent bool
}

func (o *optimizer) Text(call *ir.Expr, f eval.TextFunc) eval.TextFunc {
	p := o.perKey(call)
	if p == nil {
		return f
	}
	compute := func(m *eval.Machine, at eval.Node) result { return result{text: f(m, at)} }
	return func(m *eval.Machine, at eval.Node) []byte { return p.get(m, at, compute).text }
}

func (o *optimizer) Number(call *ir.Expr, f eval.NumberFunc) eval.NumberFunc {
	p := o.perKey(call)
	if p == nil {
		return f
	}
	compute := func(m *eval.Machine, at eval.Node) (r result) {
		r.number, r.isPresent = f(m, at)
		return r
	}
	return func(m *eval.Machine, at eval.Node) (decimal.Number, bool) {
		r := p.get(m, at, compute)
		return r.number, r.isPresent
	}
}

func (o *optimizer) perKey(call *ir.Expr) *perKey {
	if len(o.queries) == 0 || call.Uses.NeedsFocus() ||
		call.Function.Takes != ir.TakesSequence && call.Function.Rule != ir.JoinRule {
		return nil
	}
	in := &inputs{rate: call.Uses, known: o.queries}
	if !in.add(call) || len(in.queries) == 0 {
		return nil
	}
	defer o.c.Notes.IgnoreScans()()
	return &perKey{eval.CompileAll(in.compared, o.c.Operands), in.queries, eval.NewKept[results](o.c, in.lasts)}
}

// inputs is all that an expression depends on.
type inputs struct {
	rate     ir.Dependency
	lasts    ir.Dependency // of the parts that outlast the row
	compared []*ir.Expr
	known    map[*ir.Expr]*query
	queries  []*query
}

// add reports false if e uses the row in another way than to compare it with a focus.
func (in *inputs) add(e *ir.Expr) bool {
	if uses := e.Uses.ApartFromFocus(); uses.ChangesLessThan(in.rate) {
		in.lasts = in.lasts.With(uses)
		return true
	}
	if e.IsComparison() && e.Args[0].Uses.NeedsFocus() != e.Args[1].Uses.NeedsFocus() {
		own, row := e.Args[0], e.Args[1]
		if row.Uses.NeedsFocus() {
			own, row = row, own
		}
		in.compared = append(in.compared, row)
		// As a cell NaN is missing, but only NaN differs from everything.
		return isPlainOperand(row) && own.ValueKind() != ir.BooleanKind &&
			(row.Kind != ir.NumberKind || e.Operator != xpath.NotEqual) && in.add(own)
	}
	if q := in.known[e]; q != nil {
		in.queries = append(in.queries, q)
	}
	for _, arg := range e.Args {
		if !in.add(arg) {
			return false
		}
	}
	return len(e.Args) > 0
}

func (p *perKey) get(m *eval.Machine, at eval.Node, compute func(*eval.Machine, eval.Node) result) result {
	if m.Stopped {
		return result{}
	}
	s, isStale := p.state.Open(m, at)
	if isStale {
		s.keys.Reset()
		s.all, s.size = s.all[:0], 0
	}
	if len(s.all) > 0 && p.spell(m, s) {
		if i := s.keys.Group(s.key); i >= 0 {
			return s.all[i]
		}
	}
	assumptions := m.Assumptions()
	r := compute(m, at)
	isLarge := func(q *query) bool { return q.state.Last(m).size >= worthKeeping }
	if !m.Stopped && s.size < maxKept && slices.ContainsFunc(p.queries, isLarge) {
		r.text = bytes.Clone(r.text)
		p.state.Limit(m, assumptions)
		if p.spell(m, s) {
			s.keys.Add(s.key, len(s.all))
			s.all = append(s.all, r)
			s.size += len(s.key) + len(r.text) + resultSize
		}
	}
	return r
}

// spell puts the row's key in s.key, and reports false if it has none.
func (p *perKey) spell(m *eval.Machine, s *results) bool {
	s.key = s.key[:0]
	for _, operands := range p.operands {
		for _, n := range operands(m, eval.Node{}) {
			if value := m.Value(n); value != nil {
				s.key = append(binary.AppendUvarint(s.key, uint64(len(value)+1)), value...)
			}
		}
		s.key = append(s.key, 0)
	}
	return !m.Recovers()
}
