package edit

import (
	"fmt"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/text/lazy"
)

var (
	number  = lazy.Regexp(`^([+-]?)0*(\d+(?:\.\d+)?)$`)
	isoDate = lazy.Regexp(`^\d{4}-\d\d-\d\d`)
)

// addFilter keeps the rows whose cell, as the table shows it, passes a test.
func (m *Map) addFilter(c *Value, operator string, value *string) error {
	if value == nil {
		value = new("")
	}
	cell := c.Value.Text
	if c.HasDefault {
		cell = "coalesce(" + cell + ", " + literal(c.Default) + ")"
	}
	test, err := comparison(cell, c.Type, operator, *value)
	if err != nil {
		return err
	}
	if old := c.loop.Where.Text; old != "" {
		if syntax, _ := xpath.Parse(old); !bindsTighter(syntax, xpath.Or) {
			old = "(" + old + ")"
		}
		test = old + " and " + test
	}
	m.setFilter(c.loop, test)
	return nil
}

func bindsTighter(syntax xpath.Expr, than xpath.Op) bool {
	switch e := syntax.(type) {
	case *xpath.Binary:
		return e.Op > than && e.Op != xpath.Range
	case *xpath.If:
		return false
	}
	return true
}

func comparison(cell string, kind xsd.Type, operator, value string) (string, error) {
	operand := cell
	if syntax, _ := xpath.Parse(cell); !bindsTighter(syntax, xpath.GreaterEqual) {
		operand = "(" + cell + ")"
	}
	trimmed := strings.TrimSpace(value)
	asNumber := strings.TrimPrefix(number().ReplaceAllString(trimmed, "$1$2"), "+")
	switch operator {
	case "empty":
		return "string(" + cell + ") = ''", nil
	case "filled":
		return "string(" + cell + ") != ''", nil
	case "contains":
		return "contains(" + cell + ", " + literal(value) + ")", nil
	case "startsWith":
		return "starts-with(" + cell + ", " + literal(value) + ")", nil
	case "=", "!=":
		test := operand + " = " + literal(value)
		switch name := kind.Name(); {
		case value == "":
			test = "string(" + cell + ") = ''"
		case (name == "integer" || name == "decimal") && number().MatchString(trimmed):
			test = operand + " = " + asNumber
		case name == "boolean" && (trimmed == "true" || trimmed == "false"):
			test = operand + " = " + trimmed + "()"
		}
		if operator == "!=" { // unlike XPath's, this keeps the rows that lack the value
			return "not(" + test + ")", nil
		}
		return test, nil
	case "<", "<=", ">", ">=":
		switch {
		case number().MatchString(trimmed):
			return operand + " " + operator + " " + asNumber, nil
		case isoDate().MatchString(trimmed):
			return operand + " " + operator + " " + literal(trimmed), nil
		}
		return "", fmt.Errorf("%q has no order; give a number such as 1250.5, or a date such as 2026-03-01", value)
	}
	return "", fmt.Errorf("there is no operator %q", operator)
}

func (m *Map) setFilter(table *Loop, test string) {
	switch {
	case test == "" && m.isOwn(table.key()):
		m.unset(table.key("where"))
	case test == "":
		m.set(table.key(), mapmodel.String("where", "true()"))
	default:
		m.set(table.key(), mapmodel.String("where", test))
		if table.Where.Text != "" {
			return
		}
		// A parent whose rows were all left out would otherwise get an empty one.
		for l := table; l.Optional && (l == table || !l.IsTable()); l = l.parent {
			m.setFlag(l.key(), "optional", false)
			m.notef("A parent with no row that passes the filter now gets none.")
		}
	}
}
