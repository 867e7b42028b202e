package edit

import (
	"fmt"
	"regexp"

	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// pivot takes its columns from a map inferred for the list's parent, which knows the ways to write names as values.
func (m *Map) pivot(list *Node, shown *Loop, infer Inferrer) (*Loop, error) {
	refusal := fmt.Errorf("%s cannot become columns: each needs a name, such as a type or a key, "+
		"that no other in the same %s has; make it a table instead", list.Name, list.parent.Name)
	if !list.IsPivotable() {
		return nil, refusal
	}
	text, err := infer(list.parent.Path.Path, list.Path.Path)
	if err != nil {
		return nil, refusal
	}
	inferred, err := mapfile.Parse("the inferred map", []byte(text), nil)
	if err != nil {
		return nil, err
	}
	for prefix, uri := range inferred.Spec.Namespaces {
		if m.namespaces[prefix] != uri && m.declare(prefix, uri) != prefix {
			return nil, fmt.Errorf("the map has the prefix %q for another namespace; rename it in the text", prefix)
		}
	}
	// A column of the pivot picks among the list's elements, by a predicate or with cell().
	picks := regexp.MustCompile(`(^|[(:])` + regexp.QuoteMeta(list.local) + `(\[|, \d)`)
	var table *Loop
	for _, c := range inferred.Tables[0].Columns {
		if picks.MatchString(c.Value.Text) {
			table = m.tableFor(list.parent, shown)
			name := numbered(c.Name, table.hasColumn)
			m.place(table, meet(list.parent, table.node), name, m.within(table, list, c.Value.Text))
			shown = table
		}
	}
	if table == nil {
		return nil, refusal
	}
	return table, nil
}

// within makes an expression for the list's parent start at the element that holds both that and the table's.
func (m *Map) within(table *Loop, list *Node, expression string) string {
	switch path := m.down(meet(list.parent, table.node), list.parent); {
	case path == ".":
		return expression
	case isPath(expression):
		return path + "/" + expression
	default:
		return path + "/(" + expression + ")"
	}
}
