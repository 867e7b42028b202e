package mapfile

import (
	"errors"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

// Groups of groups can double without end, so what they give is bounded.
const (
	maxGroupColumns = 50_000 // three times the columns of a worksheet
	maxGroupDepth   = 16     // an address in a party in an invoice is three
)

var groupUseKeys = []string{"group", "at", "prefix", "before"}

// An expander replaces each use of a group by the group's columns.
type expander struct {
	*assembler
	groups  *mapmodel.Node
	open    []string // the groups being expanded, outermost first
	columns int      // given so far
	size    int      // of their names and expressions
}

// expandGroups returns a map without groups, and without columns that are false.
func (a *assembler) expandGroups(root *mapmodel.Node) *mapmodel.Node {
	e := expander{assembler: a, groups: root.Child("groups")}
	for _, group := range a.entries(e.groups) {
		if len(a.entries(group)) == 0 && isTable(group) {
			a.addf(group.KeyAt, "group %q has no columns; add one as Name = \"PATH\"", group.Name)
		}
	}
	root = without(root, "groups")
	if !isTable(root.Child("loops")) {
		return root
	}
	loops := slices.Clone(root.Child("loops").Children())
	for i, loop := range loops {
		if columns := loop.Child("columns"); isTable(columns) && slices.ContainsFunc(columns.Children(), a.isIndirect) {
			loops[i] = with(loop, columns.WithChildren(e.expand(columns, nil)))
		}
	}
	return with(root, root.Child("loops").WithChildren(loops))
}

func (a *assembler) isIndirect(column *mapmodel.Node) bool {
	return isFalse(column) || column.Child("group") != nil || a.matched[column]
}

// expand returns the columns of a loop or a group, read from the node that at selects, if it is given.
func (e *expander) expand(table, at *mapmodel.Node) []*mapmodel.Node {
	given := map[*mapmodel.Node][]*mapmodel.Node{} // by each use of a group
	giver := map[string]*mapmodel.Node{}           // the use, by the name of its column
	for _, use := range table.Children() {
		if use.Child("group") == nil {
			continue
		}
		for _, column := range e.use(use, at) {
			if other := giver[column.Name]; other != nil {
				e.addf(use.KeyAt, "%q and %q both give a column %q", other.Name, use.Name, column.Name)
			}
			giver[column.Name] = use
			if column = e.override(column, use, table.Child(column.Name), at); column != nil {
				given[use] = append(given[use], column)
			}
		}
	}
	var columns, unmatched []*mapmodel.Node
	for _, n := range table.Children() {
		switch {
		case n.Child("group") != nil:
			columns = append(columns, given[n]...)
		case giver[n.Name] != nil, e.matched[n]:
		case isFalse(n):
			unmatched = append(unmatched, n)
		default:
			columns = append(columns, e.columnAt(at, n))
		}
	}
	if len(e.problems) == 0 {
		for _, n := range unmatched {
			e.nothingToDrop(n, columns)
		}
	}
	return columns
}

// override applies to a group's column the key of the same name, if the table has one.
// Only a later file may replace it: in the same one, the clash is more likely an accident.
func (e *expander) override(column, use, own, at *mapmodel.Node) *mapmodel.Node {
	if own == nil || own.Child("group") != nil {
		return column
	}
	later := e.layers[own.KeyAt.File] - e.layers[use.Child("group").KeyAt.File]
	switch {
	case isFalse(own) && later < 0:
		return column
	case isFalse(own):
		return nil
	case later > 0, later == 0 && isAmendment(own):
		return e.mergeColumn(column, e.columnAt(at, own))
	}
	e.addf(use.KeyAt, "%q gives a column %q, and there is another of that name; rename one", use.Name, column.Name)
	return column
}

// use returns the columns that { group = ... } stands for.
func (e *expander) use(use, at *mapmodel.Node) []*mapmodel.Node {
	for _, n := range e.unknownKeys(use, groupUseKeys) {
		e.unknownKey(n, groupUseKeys)
	}
	e.isText(use.Child("prefix"))
	prefix := prefixOf(use)
	if path := use.Child("at"); e.isText(path) {
		if fault := syntaxFault(path.Text); fault != nil {
			e.add(path.PosIn(fault.Offset), fault.Message)
		}
		at = exprAt(at, path)
	}
	group := e.find(use.Child("group"))
	if group == nil || len(e.problems) > 0 {
		return nil
	}
	e.open = append(e.open, group.Name)
	columns := e.expand(group, at)
	e.open = e.open[:len(e.open)-1]
	e.columns++
	for i, column := range columns {
		columns[i] = column.Named(prefix + column.Name)
		e.columns++
		e.size += len(columns[i].Name)
		if e.columns > maxGroupColumns || e.size > maxMapSize {
			break
		}
	}
	if !e.fits(use) {
		return nil
	}
	return columns
}

func prefixOf(use *mapmodel.Node) string {
	if n := use.Child("prefix"); n != nil {
		return n.Text
	}
	return use.Name + "_"
}

func (e *expander) fits(use *mapmodel.Node) bool {
	if len(e.problems) == 0 && (e.columns > maxGroupColumns || e.size > maxMapSize) {
		e.addf(use.KeyAt, "the groups of a map may give at most %d columns and %d MB of text",
			maxGroupColumns, maxMapSize>>20)
	}
	return len(e.problems) == 0
}

func (e *expander) find(name *mapmodel.Node) *mapmodel.Node {
	if !e.isText(name) || e.full() {
		return nil
	}
	group := e.groups.Child(name.Text)
	switch at := slices.Index(e.open, name.Text); {
	case group == nil && len(e.groups.Children()) == 0:
		e.addf(name.ValueAt, "there is no group named %q; add [groups.NAME], or include a file that has it", name.Text)
	case group == nil:
		e.addf(name.ValueAt, "there is no group named %q%s",
			name.Text, choices(name.Text, namesOf(e.groups.Children())))
	case at >= 0:
		e.addf(name.ValueAt, "group %q uses itself: %s uses %[1]s", name.Text, strings.Join(e.open[at:], " uses "))
	case len(e.open) == maxGroupDepth:
		e.addf(name.ValueAt, "groups are nested more than %d deep", maxGroupDepth)
	}
	return group
}

// columnAt returns a column that is read from the node that at selects.
func (e *expander) columnAt(at, column *mapmodel.Node) *mapmodel.Node {
	value := column
	if isTable(column) {
		value = column.Child("value")
	}
	if len(e.open) == 0 || value == nil || e.size > maxMapSize {
		return column
	}
	value = exprAt(at, value)
	if e.size += len(value.Text); isTable(column) {
		return with(column, value)
	}
	return value
}

// exprAt returns AT/PATH, which the engine reads as fast as any path, or else AT/(EXPR).
// What is no expression stays as it is, to be reported as written.
func exprAt(at, expr *mapmodel.Node) *mapmodel.Node {
	if at == nil || strings.TrimSpace(at.Text) == "." || !expr.Is(mapmodel.KindString) {
		return expr
	}
	value, err := xpath.Parse(expr.Text)
	if err != nil {
		return expr
	}
	text := func(text string) *mapmodel.Node { return mapmodel.String("", text) }
	parts := []*mapmodel.Node{text("("), at, text(")/")}
	switch start, _ := xpath.Parse(at.Text); start.(type) {
	case *xpath.Path, *xpath.Variable, *xpath.Filter:
		parts = []*mapmodel.Node{at, text("/")}
	}
	path, isPath := value.(*xpath.Path)
	if isPath && path.Start == nil && !strings.HasPrefix(strings.TrimSpace(expr.Text), "(") {
		return expr.Joined(append(parts, expr)...)
	}
	return expr.Joined(append(parts, text("("), expr, text(")"))...)
}

func syntaxFault(text string) *xpath.SyntaxError {
	_, err := xpath.Parse(text)
	fault, _ := errors.AsType[*xpath.SyntaxError](err)
	return fault
}
