package eval

import (
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/textfn"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// Checks applies defaults, required and types to some columns.
type Checks struct {
	All []int
	// Columns with only a type are passed together, if all are missing or in its usual form.
	typed  []*typedColumns
	others []int
}

type typedColumns struct {
	of       xsd.Type
	areUsual func(cells [][]byte, columns []int) bool
	columns  []int
}

// Add includes column i, unless every value of it is valid.
func (c *Checks) Add(t *Table, i int) {
	column, value := &t.Columns[i], t.Values[i]
	switch {
	case column.HasDefault || column.Required:
		c.others = append(c.others, i)
	case column.Type == xsd.String || column.Type == xsd.Decimal && value.Kind == ir.NumberKind && !value.MayBeDate:
		return
	default:
		at := slices.IndexFunc(c.typed, func(typed *typedColumns) bool { return typed.of == column.Type })
		if at < 0 {
			at = len(c.typed)
			c.typed = append(c.typed, &typedColumns{of: column.Type, areUsual: column.Type.AllUsual()})
		}
		c.typed[at].columns = append(c.typed[at].columns, i)
	}
	c.All = append(c.All, i)
}

// Pending returns the columns that need Table.Check, after a quick test of the typed ones.
func (c *Checks) Pending(cells [][]byte) []int {
	for _, typed := range c.typed {
		if !typed.areUsual(cells, typed.columns) {
			return c.All
		}
	}
	return c.others
}

// Check applies defaults, required and types to the cells. If one fails, it stops the machine and
// returns that column's name.
func (t *Table) Check(m *Machine, cells [][]byte, columns []int, n Node) (field string) {
	for _, i := range columns {
		column, text := &t.Columns[i], cells[i]
		if len(text) > 0 && column.Type.Valid(text) {
			continue
		}
		isEmpty := len(text) == 0 || IsBlank(text)
		if isEmpty && column.HasDefault {
			text, isEmpty = t.defaults[i], column.Default == ""
		}
		switch {
		case isEmpty && column.Required && !n.isAbsent() && text == nil:
			m.Fail("a value is required, but it is missing")
		case isEmpty && column.Required && !n.isAbsent():
			m.Fail("a value is required, but it is empty")
		case isEmpty && column.Type != xsd.String:
			text = nil
		case !column.Type.Valid(text):
			m.Fail(notValid(column, text))
		}
		cells[i] = text
		if m.Stopped {
			return column.Name
		}
	}
	return ""
}

// notValid returns the message for text that is not of its column's type, with the function that reads it.
func notValid(column *spec.Column, text []byte) string {
	message := fmt.Sprintf("%s is not a valid %s", Quote(text), column.Type.Name())
	var advice string
	switch expression := OneLine(column.Value.Text); column.Type {
	case xsd.Integer, xsd.Decimal:
		advice = textfn.AdviseNumber(expression, text, column.Type == xsd.Integer)
	case xsd.Date, xsd.DateTime:
		advice = textfn.AdviseDate(expression, text, column.Type == xsd.DateTime)
	default:
	}
	if advice == "" {
		return message
	}
	return message + "; " + advice
}
