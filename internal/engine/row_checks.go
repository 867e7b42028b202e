package engine

import (
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// checks applies defaults, required and types to some columns.
type checks struct {
	all []int
	// Columns with only a type are passed together, if all are missing or in its usual form.
	typed  []*typedColumns
	others []int
}

type typedColumns struct {
	of       xsd.Type
	areUsual func(cells [][]byte, columns []int) bool
	columns  []int
}

func (c *checks) add(t *table, i int) {
	column, value := &t.columns[i], t.values[i]
	switch {
	case column.HasDefault || column.Required:
		c.others = append(c.others, i)
	case column.Type == xsd.String || column.Type == xsd.Decimal && value.kind == numberKind && !value.mayBeDate:
		return
	default:
		at := slices.IndexFunc(c.typed, func(typed *typedColumns) bool { return typed.of == column.Type })
		if at < 0 {
			at, c.typed = len(c.typed), append(c.typed, &typedColumns{of: column.Type, areUsual: column.Type.AllUsual()})
		}
		c.typed[at].columns = append(c.typed[at].columns, i)
	}
	c.all = append(c.all, i)
}

// pending returns the columns that a quick look does not pass.
func (c *checks) pending(cells [][]byte) []int {
	for _, typed := range c.typed {
		if !typed.areUsual(cells, typed.columns) {
			return c.all
		}
	}
	return c.others
}

// check returns the name of a column at which it stops the machine.
func (t *table) check(m *machine, cells [][]byte, columns []int, n node) (field string) {
	for _, i := range columns {
		column, text := &t.columns[i], cells[i]
		if len(text) > 0 && column.Type.Valid(text) {
			continue
		}
		isEmpty := len(text) == 0 || isBlank(text)
		if isEmpty && column.HasDefault {
			text, isEmpty = t.defaults[i], column.Default == ""
		}
		switch {
		case isEmpty && column.Required && !n.isAbsent() && text == nil:
			m.fail("a value is required, but it is missing")
		case isEmpty && column.Required && !n.isAbsent():
			m.fail("a value is required, but it is empty")
		case isEmpty && column.Type != xsd.String:
			text = nil
		case !column.Type.Valid(text):
			m.fail(fmt.Sprintf("%s is not a valid %s", quote(text), column.Type.Name()))
		}
		if cells[i] = text; m.stopped {
			return column.Name
		}
	}
	return ""
}
