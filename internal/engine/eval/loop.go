package eval

import (
	"cmp"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Loop is a compiled scope.
type Loop struct {
	Spec          *spec.Loop
	Number, Depth int
	Inner         []*Loop

	Pattern    Pattern   // of a streamed loop
	List       NodesFunc // of any other
	OverValues bool      // List gives computed values
	direct     States    // see directSteps
	Absent     []xmlscan.Symbol
	// Counts is set if an iteration depends on how many came before it.
	Counts bool

	Gatherer   gather.Gatherer
	Slots      int
	Ungathered []int32
	// pivots is set while a table's columns are compiled; see usePivot.
	pivots bool
	// OnlyWrites is set if nothing but its row reads its nodes, so a specialized one may need no gathering.
	OnlyWrites bool

	Where          BooleanFunc
	Asserts, Warns []BooleanFunc
	Table          *Table
}

// Table computes the cells of a loop's rows, each column by the quickest way that suits it.
type Table struct {
	Scope    *ir.Scope
	Columns  []spec.Column
	Values   []*ir.Expr
	Cells    []TextFunc
	Afresh   []TextFunc // see Compiler.column
	Plain    []PlainColumn
	Computed []int
	// Parents and Inherited are the same for a run of siblings.
	Parents   []PlainColumn
	Inherited []int
	// Own lists Plain and Computed, and Shared lists Parents and Inherited, in the order in which they are worked out.
	Own, Shared             []int
	defaults                [][]byte
	Checks, InheritedChecks Checks
	Specializes             bool
	isPivoted               bool
}

// PlainColumn is a column whose node is found in a gathered slot.
type PlainColumn struct {
	Column, Slot int32
}

// needed reports whether a loop has to run, given which tables are written.
func needed(s *ir.Scope, tables []bool) bool {
	return s.Number < 0 || tables[s.Number] || len(s.Asserts)+len(s.Warns) > 0 ||
		slices.ContainsFunc(s.Inner, func(inner *ir.Scope) bool { return needed(inner, tables) })
}

func (c *Compiler) loop(s *ir.Scope, p *Program, tables []bool) *Loop {
	l := &Loop{Spec: s.Spec, Number: s.Number, Depth: s.Depth}
	c.loops[s], p.Depth = l, max(p.Depth, s.Depth)
	if s.Parent != nil {
		p.Loops[s.Number] = l
		c.selects(l, s, p)
	}
	c.rate = s.Node.Uses
	if s.Where != nil {
		c.about(s.Spec.Where, s)
		l.Where = c.Boolean(s.Where)
	}
	for i, check := range s.Asserts {
		c.about(s.Spec.Asserts[i].Expr, s)
		l.Asserts = append(l.Asserts, c.Boolean(check))
	}
	for i, check := range s.Warns {
		c.about(s.Spec.Warns[i].Expr, s)
		l.Warns = append(l.Warns, c.Boolean(check))
	}
	if s.Parent != nil && tables[s.Number] {
		l.Table = c.table(s)
	}
	for _, inner := range s.Inner {
		if needed(inner, tables) {
			l.Inner = append(l.Inner, c.loop(inner, p, tables))
		}
	}
	if p.Rejects && s.Parent != nil && s.Streamed && len(l.Inner) == 0 {
		s.Each.Places.Want(xmlscan.WantRecovery)
	}
	if l.Table != nil {
		l.OnlyWrites = l.Where == nil && !l.HasChecks() && len(l.Inner) == 0
		l.Table.Specializes = l.OnlyWrites || l.Table.Computed != nil // plain columns gain only by not gathering
		l.Table.Specializes = l.Table.Specializes && !l.Table.isPivoted
	}
	l.direct, l.Ungathered = directSteps(l), slices.Repeat([]int32{gather.AskAgain}, l.Slots)
	return l
}

// selects compiles a loop's each.
func (c *Compiler) selects(l *Loop, s *ir.Scope, p *Program) {
	c.about(s.Spec.Each, s.Parent)
	if s.Streamed {
		l.Pattern = c.pattern(s.Each.Branches)
		for _, step := range slices.Concat(s.Each.Branches...) {
			for _, at := range step.Places {
				at.MayBeRejected = at.MayBeRejected || p.Rejects && len(step.Predicates) > 0
			}
		}
	} else {
		c.rate, c.KeepsXML = s.Parent.Node.Uses, true
		l.List, l.OverValues = c.Nodes(s.Each), s.Each.Item != ir.NodesKind
	}
	l.Counts = l.Pattern.Counters > 0
	c.Notes.AddPaths(s.Each.Places)
	for _, at := range s.Each.Places.InInput() {
		at.MayBeRejected = p.Rejects
		if at.Test.IsNamed() && at.Test.Admits(xmlscan.Element) && !slices.Contains(p.Records, at.Test.Label) {
			p.Records = append(p.Records, at.Test.Label)
		}
	}
	l.Absent = []xmlscan.Symbol{xmlscan.Element | xmlscan.Absent}
	if s.FixedPath != nil {
		l.Absent = nil
		for _, step := range s.FixedPath {
			l.Absent = append(l.Absent, step.Test.Want&^xmlscan.KindMask|xmlscan.Element|xmlscan.Absent)
		}
	}
}

func (c *Compiler) table(s *ir.Scope) *Table {
	t := &Table{Scope: s, Columns: s.Spec.Columns}
	t.isPivoted = gather.IsPivoted(s.Columns)
	for i, e := range s.Columns {
		column := &t.Columns[i]
		c.about(column.Value, s)
		if column.Excerpt {
			e = ir.CallOf(c.signatures["excerpt"], slices.Concat([]*ir.Expr{e}, s.Columns)...)
		}
		done := c.usePivot(t, e)
		cell, afresh := c.column(e, s)
		found := cmp.Or(c.gathered(e), c.pivoted(e))
		done()
		t.Values = append(t.Values, e)
		t.Cells = append(t.Cells, cell)
		t.Afresh = append(t.Afresh, afresh)
		t.defaults = append(t.defaults, NonNil([]byte(column.Default)))
		checks := &t.Checks
		switch {
		case found != nil && found.depth == s.Depth:
			t.Plain, t.Own = append(t.Plain, PlainColumn{int32(i), found.slot}), append(t.Own, i)
		case found != nil && found.depth == s.Depth-1:
			t.Parents = append(t.Parents, PlainColumn{int32(i), found.slot})
			t.Shared = append(t.Shared, i)
			checks = &t.InheritedChecks
		case e.Uses.ChangesLessThan(s.Node.Uses):
			t.Inherited, checks = append(t.Inherited, i), &t.InheritedChecks
		default:
			t.Computed = append(t.Computed, i)
		}
		checks.Add(t, i)
	}
	t.Own, t.Shared = append(t.Own, t.Computed...), append(t.Shared, t.Inherited...)
	return t
}

// column compiles a column. If it depends only on an ancestor of the record, cell is memoized and afresh
// is not. Otherwise they are the same function.
func (c *Compiler) column(e *ir.Expr, s *ir.Scope) (cell, afresh TextFunc) {
	if e.Shared || e.Uses.Loop != s.Depth || e.Uses.LoopUp == 0 || isNearAttribute(e) {
		cell = c.Cell(e)
		return cell, cell
	}
	c.rate = e.Uses
	afresh = c.Cell(e)
	c.rate = s.Node.Uses
	return rememberText(c.guard(e.Uses), afresh), afresh
}

func (l *Loop) HasChecks() bool { return len(l.Asserts)+len(l.Warns) > 0 }
