package mapfile

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

// A writtenLoop is a loop before it is put inside the one that `in` names.
type writtenLoop struct {
	spec.Loop
	in     *node
	parent *writtenLoop
	inner  []*writtenLoop
	number int // as the engine counts; -1 until the loop is placed
}

func (d *decoder) loops(table *node) {
	var written []*writtenLoop
	var names []string
	byName := map[string]*writtenLoop{}
	for _, n := range d.entries(table) {
		if !isTable(n) && slices.Contains(loopKeys, n.name) {
			d.addf(n.keyAt, "the loop needs a name; put %q under a [loops.NAME] header", n.name)
			continue
		}
		d.misplacedKeys(table, n)
		loop := d.loop(n)
		written, names, byName[n.name] = append(written, loop), append(names, n.name), loop
	}

	var document writtenLoop
	for _, loop := range written {
		loop.parent = &document
		if loop.in != nil {
			name := d.string(loop.in)
			if loop.parent = byName[name]; loop.parent == nil {
				if d.isText(loop.in) && !d.full() {
					others := slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == loop.Name })
					d.addf(loop.in.start, "there is no loop named %q%s", name, choices(name, others))
				}
				continue
			}
		}
		loop.parent.inner = append(loop.parent.inner, loop)
	}
	d.m.Spec.Document.Loops = d.place(&document, -1)
	d.reportCycles(written)

	for _, loop := range written {
		if len(loop.Columns) > 0 {
			d.m.Tables = append(d.m.Tables, Table{Name: loop.Name, Loop: loop.number, Columns: loop.Columns})
		}
	}
}

// place numbers the loops inside parent, depth first, and returns them nested.
func (d *decoder) place(parent *writtenLoop, parentNumber int) []spec.Loop {
	var loops []spec.Loop
	for _, loop := range parent.inner {
		loop.number = len(d.m.Loops)
		d.m.Loops = append(d.m.Loops, Loop{Loop: &loop.Loop, Parent: parentNumber})
		loop.Loops = d.place(loop, loop.number)
		loops = append(loops, loop.Loop)
	}
	return loops
}

// reportCycles reports each ring of `in` keys once.
func (d *decoder) reportCycles(written []*writtenLoop) {
	reachedFrom := map[*writtenLoop]*writtenLoop{}
	for _, start := range written {
		loop := start
		for loop != nil && reachedFrom[loop] == nil {
			reachedFrom[loop] = start
			loop = loop.parent
		}
		if loop == nil || reachedFrom[loop] != start {
			continue
		}
		ring := []string{loop.Name}
		for next := loop.parent; next != loop; next = next.parent {
			ring = append(ring, next.Name)
		}
		d.addf(loop.in.start, "loop %q runs inside itself: %s in %s", loop.Name, strings.Join(ring, " in "), loop.Name)
	}
}

func (d *decoder) loop(table *node) *writtenLoop {
	loop := &writtenLoop{Loop: d.scope(table), in: table.child("in"), number: -1}
	loop.Name, loop.Each = table.name, standIn
	if table.name == "" {
		d.addf(table.keyAt, "a loop needs a name")
	}
	for _, n := range d.unknownKeys(table, loopKeys) {
		_, misspelt := suggest.Nearest(n.name, loopKeys)
		// A loop named "i" is no misspelt "in", but "colums" may hold a column named "each".
		if n.name == "loops" || n.child("each") != nil && (!misspelt || n.child("columns") != nil) {
			d.addf(n.keyAt, "loops do not nest by their headers; give the inner one its own [loops.NAME] with in = %q", table.name)
		} else {
			d.unknownKey(n, loopKeys)
		}
	}
	if !isTable(table) {
		return loop
	}
	if each := d.require(table, "each", "PATH"); each != nil {
		loop.Each = d.expr(each)
	}
	loop.Where = d.expr(table.child("where"))
	loop.Optional = d.boolean(table.child("optional"), false)
	columns := table.child("columns")
	for _, n := range d.entries(columns) {
		loop.Columns = append(loop.Columns, d.column(n))
	}
	if columns != nil && isTable(columns) && len(columns.byName) == 0 {
		d.addf(columns.keyAt, "loop %q has an empty list of columns; add one as Name = \"PATH\"", table.name)
	}
	return loop
}

func (d *decoder) column(n *node) spec.Column {
	column := spec.Column{Name: n.name, Value: standIn}
	if n.name == "" {
		d.addf(n.keyAt, "a column needs a name")
	}
	if !isTable(n) {
		column.Value = d.expr(n)
		return column
	}
	for _, key := range d.unknownKeys(n, columnKeys) {
		if _, misspelt := suggest.Nearest(key.name, columnKeys); !misspelt && n.end == 0 && n.child("value") == nil {
			d.addf(n.keyAt, "a column name with a dot needs quotes, as in %s", quoted(n.name+"."+key.name))
			return column
		}
		d.unknownKey(key, columnKeys)
	}
	if value := d.require(n, "value", "PATH"); value != nil {
		column.Value = d.expr(value)
	}
	column.Required = d.boolean(n.child("required"), false)
	if typeName := n.child("type"); d.isText(typeName) {
		column.Type, column.Digits = d.columnType(typeName)
	}
	if fallback := n.child("default"); fallback != nil {
		column.Default, column.HasDefault = d.literal(fallback), true
		if column.Default != "" && !column.Type.Valid([]byte(column.Default)) {
			d.addf(fallback.start, "default %q is not of type %s", column.Default, column.TypeName())
		} else if text := []byte(column.Default); column.Digits.IsSet() && !column.Digits.Holds(text) {
			d.addf(fallback.start, "default %q has more digits than %s holds", column.Default, column.TypeName())
		}
	}
	return column
}

func (d *decoder) columnType(n *node) (xsd.Type, xsd.Digits) {
	name := d.string(n)
	if xsd.HasDigits(name) {
		digits, err := xsd.ParseDigits(name)
		if err != nil {
			d.addf(n.start, "%v", err)
			return xsd.String, digits
		}
		return xsd.Decimal, digits
	}
	of, known := xsd.ParseType(name)
	if !known {
		d.addf(n.start, "unknown type %q%s", name, choices(name, xsd.Names()))
	}
	return of, xsd.Digits{}
}
