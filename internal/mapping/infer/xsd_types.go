package infer

import (
	"fmt"
	"slices"
	"strings"

	xsd "github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/shape"
)

// A typeTable has a row for each element of some names, at any depth. A name that has
// several types in the schema has the columns of them all.
type typeTable struct {
	shape *shape.Shape
	names []*shape.Child // one for each
}

// tablesByType reads the visited element and all that it holds without following paths, which may have no end.
// The parent of every row is a row too, so that generate-id(..) joins them.
func (d *drafter) tablesByType(outer visit, outermost *shape.Child) {
	tables, isTable := d.typeTables(outermost)
	isRoot := len(outer.words) == 1
	outer.loop.holds = !isRoot
	for i, t := range tables {
		if d.tables++; d.isTooLarge() {
			return
		}
		p := outer
		if p.mayLack = outer.mayLack || i > 0; i > 0 || t.word() != outermost.Name.Local {
			p.words = append(slices.Clip(p.words), t.word())
		}
		var paths []string
		for _, c := range t.names {
			// With a prefix, it does not match a namesake in a wildcard.
			switch test := d.elementTest(c.Name, false, c.Name.Space != "").test; {
			case isRoot:
				paths = append(paths, "//"+test)
			case c.Name == outermost.Name:
				paths = append(paths, outer.path+"/descendant-or-self::"+test)
			default:
				paths = append(paths, outer.path+"//"+test)
			}
		}
		p.path = strings.Join(paths, " | ")
		p = d.enter(p, summarize(t.doc()))
		p.loop.tableWords = 1
		p.loop.varies = true
		p.loop.holds = true
		switch {
		case i == 0 && len(t.names) == 1 && !holdsNamesake(outermost):
		case i > 0 || isRoot:
			p.loop.parentKey = "generate-id(parent::*)"
		default: // the outermost has only the key of the loop around it
			p.loop.parentKey = fmt.Sprintf("generate-id(parent::*[ancestor::*[%d]])", len(outer.words)-1)
		}
		if len(t.names) > 1 {
			d.add(p, "element", "local-name()", "", "")
		}
		d.content(p, d.row(t, isTable))
	}
}

func holdsNamesake(c *shape.Child) bool {
	return slices.ContainsFunc(shape.Reach(nil, c.Shape()), func(inner *shape.Child) bool { return inner.Name == c.Name })
}

// typeTables chooses the names that get tables, and groups them by type, the outermost first.
func (d *drafter) typeTables(outermost *shape.Child) ([]*typeTable, map[xsd.Name]bool) {
	isTable := map[xsd.Name]bool{outermost.Name: true}
	hasTable := func(c *shape.Child) bool { return isTable[c.Name] }
	needsTable := func(c *shape.Child) bool {
		s := c.Shape()
		if isProse(s) { // it stays in one cell, unless // finds the rows of other tables in it
			return slices.ContainsFunc(shape.Reach(nil, s), hasTable)
		}
		return len(s.Children) > 0 && (d.reach == noPaths || d.isRecursive(s) || slices.ContainsFunc(s.Children, hasTable))
	}
	isSingle := func(c *shape.Child) bool { return c.Most == 1 }
	isOneCell := func(c *shape.Child) bool { return !hasTable(c) && holdsProse(c) }
	var order []xsd.Name
	var byName map[xsd.Name][]*shape.Child
	for hasGrown := true; hasGrown; {
		order, byName = groupByName(append([]*shape.Child{outermost}, shape.Reach(isOneCell, outermost.Shape())...))
		hasGrown = false
		for _, name := range slices.Backward(order) {
			isList := d.reach == noPaths && !slices.ContainsFunc(byName[name], isSingle)
			if !isTable[name] && (isList || slices.ContainsFunc(byName[name], needsTable)) {
				isTable[name] = true
				hasGrown = true
			}
		}
	}
	var tables []*typeTable
	byShape := map[*shape.Shape]*typeTable{}
	for _, name := range order {
		if !isTable[name] {
			continue
		}
		s := d.index.Of(byName[name]...)
		if byShape[s] == nil {
			byShape[s] = &typeTable{shape: s}
			tables = append(tables, byShape[s])
		}
		byShape[s].names = append(byShape[s].names, byName[name][0])
	}
	return tables, isTable
}

func groupByName(children []*shape.Child) (order []xsd.Name, byName map[xsd.Name][]*shape.Child) {
	byName = map[xsd.Name][]*shape.Child{}
	for _, c := range children {
		if byName[c.Name] == nil {
			order = append(order, c.Name)
		}
		byName[c.Name] = append(byName[c.Name], c)
	}
	return order, byName
}

// word names the table after its one element, or else after their type.
func (t *typeTable) word() string {
	if typeName := t.shape.Types[0].Def().Name.Local; len(t.names) > 1 && typeName != "" {
		return typeName
	}
	return t.names[0].Name.Local
}

func (t *typeTable) doc() string {
	if len(t.names) > 1 {
		return t.shape.Types[0].Def().Doc
	}
	return t.names[0].Doc
}

// row gives the branch of what a table's elements hold, apart from the rows of other tables.
func (d *drafter) row(t *typeTable, isTable map[xsd.Name]bool) *branch {
	return d.grow(&branch{declared: t.names[0], shape: t.shape, elsewhere: isTable})
}
