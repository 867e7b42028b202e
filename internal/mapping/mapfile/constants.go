package mapfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// A constantCheck reports the dates and codes of a map that lack their quotes.
type constantCheck struct {
	*report
	m      *Map
	finder quoteFinder
	faulty map[int]bool // by Expr.ID
}

// checkConstants returns the IDs of the expressions that it has reported.
func (m *Map) checkConstants(r *report) map[int]bool {
	if m.isBuiltIn {
		return nil // tests load these maps as files, which spares each run the search
	}
	c := constantCheck{report: r, m: m, finder: quoteFinder{writtenVariables: map[string]bool{}}, faulty: map[int]bool{}}
	c.expr(m.Detect, computed)
	c.loop(&m.Spec.Document)
	return c.faulty
}

// loop takes each stash after all that can read it, to know whether it is used as text.
func (c *constantCheck) loop(l *spec.Loop) {
	for i := range l.Loops {
		c.loop(&l.Loops[i])
	}
	for _, column := range l.Columns {
		if column.Type == xsd.String {
			c.expr(column.Value, written)
		} else {
			c.expr(column.Value, passed)
		}
	}
	for _, check := range slices.Concat(l.Asserts, l.Warns) {
		c.expr(check.Expr, computed)
	}
	c.expr(l.Where, computed)
	for _, stash := range slices.Backward(l.Stash) {
		if c.finder.writtenVariables[stash.Name] {
			c.expr(stash.Expr, written)
		} else {
			c.expr(stash.Expr, passed)
		}
		delete(c.finder.writtenVariables, stash.Name)
	}
	c.expr(l.Each, computed)
}

func (c *constantCheck) expr(e spec.Expr, u use) {
	if e.ID == 0 || c.full() {
		return
	}
	found := c.finder.find(e.Text, u)
	n := c.m.exprs[e.ID-1]
	quote := "'"
	if n.Written[0] == '\'' {
		quote = `"`
	}
	for _, one := range found {
		if c.faulty[e.ID] = true; c.full() {
			return
		}
		at, text := n.PosIn(one.start), e.Text[one.start:one.end]
		message := fmt.Sprintf("text needs quotes of its own, as in %s; without them it is %s", quote+text+quote, one.reading)
		file := at.File.Text
		start, end := lineAround(file, at.Offset)
		column := at.Offset - start
		fix := ""
		if strings.HasPrefix(file[at.Offset:end], text) {
			fix = withQuotes(file[start:end], []unquoted{{start: column, end: column + len(text)}}, quote)
		}
		c.addWithFix(at, message, fix)
	}
}
