package mapfile

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
)

// A writtenLoop is a loop before it is put inside the one that `in` names.
type writtenLoop struct {
	spec.Loop
	in     *mapmodel.Node
	parent *writtenLoop
	inner  []*writtenLoop
	unique []int
	number int // as the engine counts; -1 until the loop is placed
}

func (d *decoder) loops(table *mapmodel.Node) {
	var written []*writtenLoop
	var names []string
	byName := map[string]*writtenLoop{}
	for _, n := range d.entries(table) {
		if !isTable(n) && slices.Contains(loopKeys, n.Name) {
			d.addf(n.KeyAt, "the loop needs a name; put %q under a [loops.NAME] header", n.Name)
			continue
		}
		loop := d.loop(n, d.misplacedKeys(table, n))
		written, names, byName[n.Name] = append(written, loop), append(names, n.Name), loop
	}

	var document writtenLoop
	for _, loop := range written {
		loop.parent = &document
		if loop.in != nil {
			name := d.string(loop.in)
			if loop.parent = byName[name]; loop.parent == nil {
				if d.isText(loop.in) && !d.full() {
					others := slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == loop.Name })
					d.addf(loop.in.ValueAt, "there is no loop named %q%s", name, choices(name, others))
				}
				continue
			}
		}
		loop.parent.inner = append(loop.parent.inner, loop)
	}
	d.m.Spec.Document.Loops = d.nest(&document, -1)
	d.reportCycles(written)

	for _, loop := range written {
		if len(loop.Columns) > 0 {
			d.m.Tables = append(d.m.Tables, Table{
				Name: loop.Name, Loop: loop.number, Columns: loop.Columns, Unique: loop.unique,
			})
		}
	}
}

// nest numbers the loops inside parent, depth first, and returns them nested.
func (d *decoder) nest(parent *writtenLoop, parentNumber int) []spec.Loop {
	var loops []spec.Loop
	for _, loop := range parent.inner {
		loop.number = len(d.m.Loops)
		d.m.Loops = append(d.m.Loops, Loop{Loop: &loop.Loop, Parent: parentNumber})
		loop.Loops = d.nest(loop, loop.number)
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
		d.addf(loop.in.ValueAt, "loop %q runs inside itself: %s in %s", loop.Name, strings.Join(ring, " in "), loop.Name)
	}
}

func (d *decoder) loop(table *mapmodel.Node, misplaced []*mapmodel.Node) *writtenLoop {
	loop := &writtenLoop{Loop: d.scope(table), in: table.Child("in"), number: -1}
	loop.Name, loop.Each = table.Name, standIn
	if table.Name == "" {
		d.addf(table.KeyAt, "a loop needs a name")
	}
	for _, n := range d.unknownKeys(table, loopKeys) {
		_, misspelt := suggest.Nearest(n.Name, loopKeys)
		// A loop named "i" is no misspelt "in", but "colums" may hold a column named "each".
		if n.Name == "loops" || n.Child("each") != nil && (!misspelt || n.Child("columns") != nil) {
			d.addf(n.KeyAt, "loops do not nest by their headers; give the inner one its own [loops.NAME] with in = %q", table.Name)
		} else {
			d.unknownKey(n, loopKeys)
		}
	}
	if !isTable(table) {
		return loop
	}
	if each := table.Child("columns", "each"); slices.Contains(misplaced, each) {
		loop.Each = d.expr(each) // so that it is not reported as missing too
	} else if each := d.require(table, "each", "PATH"); each != nil {
		loop.Each = d.expr(each)
	}
	loop.Where = d.expr(table.Child("where"))
	loop.Optional = d.boolean(table.Child("optional"), false)
	columns := table.Child("columns")
	for _, n := range d.entries(columns) {
		if !slices.Contains(misplaced, n) {
			loop.Columns = append(loop.Columns, d.column(n))
		}
	}
	if isTable(columns) && len(columns.Children()) == 0 {
		d.addf(columns.KeyAt, "loop %q has an empty list of columns; add one as Name = \"PATH\"", table.Name)
	}
	loop.unique = d.unique(table.Child("unique"), &loop.Loop)
	return loop
}

func (d *decoder) column(n *mapmodel.Node) spec.Column {
	column := spec.Column{Name: n.Name, Value: standIn}
	if n.Name == "" {
		d.addf(n.KeyAt, "a column needs a name")
	}
	if !isTable(n) {
		column.Value = d.expr(n)
		return column
	}
	for _, key := range d.unknownKeys(n, columnKeys) {
		if _, misspelt := suggest.Nearest(key.Name, columnKeys); !misspelt && n.Written == "" && n.Child("value") == nil {
			d.addf(n.KeyAt, "a column name with a dot needs quotes, as in %s", quoted(n.Name+"."+key.Name))
			return column
		}
		d.unknownKey(key, columnKeys)
	}
	if value := d.require(n, "value", "PATH"); value != nil {
		column.Value = d.expr(value)
	}
	column.Required = d.boolean(n.Child("required"), false)
	if typeName := n.Child("type"); d.isText(typeName) {
		column.Type, column.Digits = d.columnType(typeName)
	}
	if fallback := n.Child("default"); fallback != nil {
		column.Default, column.HasDefault = d.literal(fallback), true
		if column.Default != "" && !column.Type.Valid([]byte(column.Default)) {
			d.addf(fallback.ValueAt, "default %q is not of type %s", column.Default, column.TypeName())
		} else if text := []byte(column.Default); column.Digits.IsSet() && !column.Digits.Holds(text) {
			d.addf(fallback.ValueAt, "default %q has more digits than %s holds", column.Default, column.TypeName())
		}
	}
	return column
}

func (d *decoder) columnType(n *mapmodel.Node) (xsd.Type, xsd.Digits) {
	name := d.string(n)
	if xsd.HasDigits(name) {
		digits, err := xsd.ParseDigits(name)
		if err != nil {
			d.addf(n.ValueAt, "%v", err)
			return xsd.String, digits
		}
		return xsd.Decimal, digits
	}
	of, known := xsd.ParseType(name)
	if !known {
		d.addf(n.ValueAt, "unknown type %q%s", name, choices(name, xsd.Names()))
	}
	return of, xsd.Digits{}
}
