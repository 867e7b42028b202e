// Package conform compares a map with an XML Schema, without any document.
//
// It evaluates each expression on the schema's shapes instead of on nodes (evaluate.go, steps.go), which shows
// the paths that cannot exist and those that may match twice. Where the schema does not say, as inside
// a wildcard or parse-xml(), it reports nothing.
package conform

import (
	"maps"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/shape"
)

// Findings is where a map and a schema disagree. Package mapper documents its fields.
type Findings struct {
	Impossible, Repeated []mapfile.Problem
	Unread               []string
	Partial              bool
}

type checker struct {
	Findings
	file     *mapfile.Map
	index    *shape.Index
	document *place
	anywhere map[*shape.Child]*place         // the places that // reaches
	holders  map[*shape.Child][]*shape.Child // the elements that may hold each; nil until it is needed
	named    []*place                        // those of anywhere to which a step comes by name
	ignored  map[*place]bool

	expr     spec.Expr // the one being evaluated
	current  value     // its loop's node
	reported map[mapfile.Problem]bool
	work     int
}

// Check compares a map, and the plan made of it, with a schema.
func Check(m *mapfile.Map, plan *engine.Plan, schema *model.Schema) Findings {
	c := &checker{
		file: m, index: shape.NewIndex(schema),
		anywhere: map[*shape.Child]*place{}, ignored: map[*place]bool{}, reported: map[mapfile.Problem]bool{},
	}
	c.document = &place{shape: c.index.Document}
	top := value{places: []*place{c.document}}
	c.loop(&m.Spec.Document, top, scope{})
	c.current = top
	for _, path := range m.Spec.Document.Ignore {
		for _, p := range c.top(path, scope{}).places {
			c.ignored[p] = true
		}
	}
	c.findUnread(plan)
	return c.Findings
}

// scope is the stashes that an expression can read.
type scope map[string]value

func (c *checker) loop(l *spec.Loop, node value, outer scope) {
	c.current = node
	stashes := maps.Clone(outer)
	for _, stash := range l.Stash {
		stashes[stash.Name] = c.top(stash.Expr, stashes)
	}
	c.top(l.Where, stashes)
	for _, check := range slices.Concat(l.Asserts, l.Warns) {
		c.top(check.Expr, stashes)
	}
	for _, column := range l.Columns {
		c.needOne(c.top(column.Value, stashes), 0, `column "`+column.Name+`"`)
	}
	for i := range l.Loops {
		c.current = node
		c.loop(&l.Loops[i], c.top(l.Loops[i].Each, stashes).one(), stashes)
	}
}

// top evaluates a whole expression on the loop's node.
func (c *checker) top(e spec.Expr, stashes scope) value {
	tree, err := xpath.Parse(e.Text)
	if err != nil { // it is not given, since the map has compiled
		return unknown
	}
	c.expr = e
	return c.evaluate(tree, c.current, stashes)
}

func (c *checker) report(to *[]mapfile.Problem, offset int, message string) {
	if p := c.file.ProblemIn(c.expr, offset, message); !c.reported[p] {
		c.reported[p] = true
		*to = append(*to, p)
	}
}

// needOne reports a value that would make a bad record by having several nodes.
func (c *checker) needOne(v value, offset int, user string) {
	if why := v.whyMany(); why != "" {
		c.report(&c.Repeated, offset, user+" takes one value, but "+why)
	}
}
