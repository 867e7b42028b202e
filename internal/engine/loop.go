package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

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
	// onlyWrites is set if nothing but its row reads its nodes, so a specialized one may need no gathering.
	onlyWrites bool

	where          booleanFunc
	asserts, warns []booleanFunc
	table          *table
}

// table computes the cells of a loop's rows, each column by the quickest way that suits it.
type table struct {
	scope    *scope
	columns  []Column
	values   []*expr
	cells    []textFunc
	afresh   []textFunc // see compiler.column
	plain    []plainColumn
	computed []int
	// These two are the same for a run of siblings.
	parents   []plainColumn
	inherited []int
	// own lists plain and computed, and shared the other two, in the order in which they are worked out.
	own, shared             []int
	defaults                [][]byte
	checks, inheritedChecks checks
	specializes             bool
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
	if l.table != nil {
		l.onlyWrites = l.where == nil && !l.hasChecks() && len(l.inner) == 0
		l.table.specializes = l.onlyWrites || l.table.computed != nil // plain columns gain only by not gathering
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
	l.counts = l.pattern.counters > 0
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
	t := &table{scope: s, columns: s.spec.Columns}
	for i, e := range s.columns {
		column := &t.columns[i]
		c.about(column.Value, s)
		if column.Excerpt {
			e = callOf(c.signatures["excerpt"], slices.Concat([]*expr{e}, s.columns)...)
		}
		cell, afresh := c.column(e, s)
		t.values, t.cells, t.afresh = append(t.values, e), append(t.cells, cell), append(t.afresh, afresh)
		t.defaults = append(t.defaults, nonNil([]byte(column.Default)))
		checks := &t.checks
		switch found := c.gathered(e); {
		case found != nil && found.depth == s.depth:
			t.plain, t.own = append(t.plain, plainColumn{int32(i), found.slot}), append(t.own, i)
		case found != nil && found.depth == s.depth-1:
			t.parents, t.shared, checks = append(t.parents, plainColumn{int32(i), found.slot}), append(t.shared, i), &t.inheritedChecks
		case e.uses.changesLessThan(s.node.uses):
			t.inherited, checks = append(t.inherited, i), &t.inheritedChecks
		default:
			t.computed = append(t.computed, i)
		}
		checks.add(t, i)
	}
	t.own, t.shared = append(t.own, t.computed...), append(t.shared, t.inherited...)
	return t
}

// column also returns the function without the memo that it has if it depends on the parent of a record.
func (c *compiler) column(e *expr, s *scope) (cell, afresh textFunc) {
	if e.shared || e.uses.loop != s.depth || e.uses.loopUp != 1 || isNearAttribute(e) {
		cell = c.cell(e)
		return cell, cell
	}
	c.rate = e.uses
	afresh = c.cell(e)
	c.rate = s.node.uses
	return rememberText(c.guard(e.uses), afresh), afresh
}

func (l *loop) hasChecks() bool { return len(l.asserts)+len(l.warns) > 0 }
