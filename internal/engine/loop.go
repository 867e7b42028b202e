package engine

import (
	"slices"
	"sync"

	"github.com/xmlrows/xmlrows/internal/xmlscan"
	"github.com/xmlrows/xmlrows/internal/xsd"
)

// program is a plan compiled for one choice of tables. It does not change.
type program struct {
	document  *loop
	loops     []*loop // by number; nil for those that need not run
	folds     []*fold // by id
	depth     int
	slots     slots
	filter    *projected
	deepTests []nodeTest // of the loops' steps that look at any depth
	deepNames uint64
	records   []string // the names of the loops' elements
	keepSpace bool
	keepsXML  bool
	rejects   bool

	shapeOnce sync.Once
	shapeSum  uint32
}

// loop is a compiled scope.
type loop struct {
	spec          *Loop
	number, depth int
	inner         []*loop

	pattern pattern   // of a streamed loop
	list    nodesFunc // of any other
	direct  states    // see directSteps
	absent  []xmlscan.Symbol
	// counts is set if an iteration depends on how many came before it.
	counts bool

	gatherer   gatherer
	slots      int
	ungathered []int32

	where          booleanFunc
	asserts, warns []booleanFunc
	table          *table
}

// table computes the cells of a loop's rows, each column by the quickest way that suits it.
type table struct {
	columns  []Column
	cells    []textFunc
	plain    []plainColumn
	computed []int
	// These two are the same for a run of siblings.
	parents   []plainColumn
	inherited []int
	inherits  bool
	defaults  [][]byte
	// The columns with a default, a type or required.
	checked, checkedInherited []int
}

type plainColumn struct {
	column, slot int32
}

// needed reports whether a loop has to run, given which tables are written.
func needed(s *scope, tables []bool) bool {
	return s.number < 0 || tables[s.number] || len(s.asserts)+len(s.warns) > 0 ||
		slices.ContainsFunc(s.inner, func(inner *scope) bool { return needed(inner, tables) })
}

func (c *compiler) loop(s *scope, p *program, tables []bool) *loop {
	l := &loop{spec: s.spec, number: s.number, depth: s.depth}
	c.loops[s], p.depth = l, max(p.depth, s.depth)
	if s.parent != nil {
		p.loops[s.number] = l
		c.selects(l, s, p)
	}
	c.rate = s.node.uses
	if s.where != nil {
		c.about(s.spec.Where, s)
		l.where = c.boolean(s.where)
	}
	for i, check := range s.asserts {
		c.about(s.spec.Asserts[i].Expr, s)
		l.asserts = append(l.asserts, c.boolean(check))
	}
	for i, check := range s.warns {
		c.about(s.spec.Warns[i].Expr, s)
		l.warns = append(l.warns, c.boolean(check))
	}
	if s.parent != nil && tables[s.number] {
		l.table = c.table(s)
	}
	for _, inner := range s.inner {
		if needed(inner, tables) {
			l.inner = append(l.inner, c.loop(inner, p, tables))
		}
	}
	if p.rejects && s.parent != nil && s.streamed && len(l.inner) == 0 {
		s.each.places.want(xmlscan.WantRecovery)
	}
	l.direct, l.ungathered = directSteps(l), slices.Repeat([]int32{askAgain}, l.slots)
	return l
}

// selects compiles a loop's each.
func (c *compiler) selects(l *loop, s *scope, p *program) {
	c.about(s.spec.Each, s.parent)
	if s.streamed {
		l.pattern = c.pattern(s.each.branches)
		p.deepNames |= l.pattern.names(l.pattern.anyDepth)
		for _, step := range slices.Concat(s.each.branches...) {
			if step.anyDepth {
				p.deepTests = append(p.deepTests, step.test)
			}
			for _, at := range step.places {
				at.mayBeRejected = at.mayBeRejected || p.rejects && len(step.predicates) > 0
			}
		}
	} else {
		c.rate, c.keepsXML = s.parent.node.uses, true
		l.list = c.nodes(s.each)
	}
	l.counts = s.spec.Optional || l.pattern.counters > 0
	c.notes.addPaths(s.each.places)
	for _, at := range s.each.places {
		if at.mayBeRejected = p.rejects; at.test.isNamed() && at.test.admits(xmlscan.Element) && !slices.Contains(p.records, at.test.label) {
			p.records = append(p.records, at.test.label)
		}
	}
	if l.absent = []xmlscan.Symbol{xmlscan.Element | xmlscan.Absent}; s.fixedPath != nil {
		l.absent = nil
		for _, step := range s.fixedPath {
			l.absent = append(l.absent, step.test.want&^xmlscan.KindMask|xmlscan.Element|xmlscan.Absent)
		}
	}
}

func (c *compiler) table(s *scope) *table {
	t := &table{columns: s.spec.Columns, defaults: make([][]byte, len(s.columns))}
	for i, e := range s.columns {
		column := &t.columns[i]
		c.about(column.Value, s)
		if column.Excerpt {
			e = callOf(&function{text: excerpt}, slices.Concat([]*expr{e}, s.columns)...)
		}
		t.cells = append(t.cells, c.cell(e))
		checked := &t.checked
		switch found := c.gathered(e); {
		case found != nil && found.depth == s.depth:
			t.plain = append(t.plain, plainColumn{int32(i), found.slot})
		case found != nil && found.depth == s.depth-1:
			t.parents, checked, t.inherits = append(t.parents, plainColumn{int32(i), found.slot}), &t.checkedInherited, true
		case e.uses.changesLessThan(s.node.uses):
			t.inherited, checked, t.inherits = append(t.inherited, i), &t.checkedInherited, true
		default:
			t.computed = append(t.computed, i)
		}
		if column.HasDefault || column.Required || column.Type != xsd.String {
			*checked, t.defaults[i] = append(*checked, i), nonNil([]byte(column.Default))
		}
	}
	return t
}
