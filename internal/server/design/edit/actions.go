package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

// Action is one thing that a user did. web/src/design/api.ts says which fields each kind has.
type Action struct {
	Kind       string  `json:"kind"`
	Table      string  `json:"table"`
	Path       string  `json:"path"`
	Deep       bool    `json:"deep"`
	Column     string  `json:"column"`
	Name       string  `json:"name"`
	Expression string  `json:"expression"`
	Index      int     `json:"index"`
	Type       string  `json:"type"`
	Operator   string  `json:"operator"`
	Value      *string `json:"value"`
	Required   bool    `json:"required"`
	Optional   bool    `json:"optional"`
}

// Result is the text after an action, and what to show of it.
type Result struct {
	Text   string `json:"text"`
	Table  string `json:"table"`
	Column string `json:"column"`
	Notice string `json:"notice"`
}

// Inferrer returns a map of one table, with a row for each element at a path and a column for each name in a list.
type Inferrer func(each, pivot string) (string, error)

// Apply does an action, and uses up the map. Only a pivot calls infer.
func (m *Map) Apply(a Action, infer Inferrer) (Result, error) {
	var err error
	switch a.Kind {
	case "makeTable", "tick", "untick", "tickAll", "untickAll", "pivot":
		err = m.applyToPath(a, infer)
	case "compute", "setFilter", "setOptional", "renameTable", "removeTable":
		err = m.applyToTable(a)
	default:
		err = m.applyToColumn(a)
	}
	m.flush()
	m.result.Text = m.editor.Text()
	return m.result, errors.Join(err, m.err)
}

// notef keeps the first notice, since one action may make dozens of tables.
func (m *Map) notef(format string, args ...any) {
	if m.result.Notice == "" {
		m.result.Notice = fmt.Sprintf(format, args...)
	}
}

func (m *Map) applyToPath(a Action, infer Inferrer) error {
	n, err := m.tree.find(a.Path)
	if err != nil {
		return err
	}
	shown, _ := m.Table(a.Table) // there need be none
	var table *Loop
	switch {
	case a.Kind == "untick":
		m.untick(shown, func(other *Node) bool { return other == n })
	case a.Kind == "untickAll":
		m.untick(shown, n.holds)
	case a.Kind == "tick" && !n.IsTickable():
		return fmt.Errorf("%s has no value of its own; tick the values in it", n.Name)
	case a.Kind == "tick":
		table = m.tick(n, shown)
	case a.Kind == "tickAll":
		table = m.tickAll(n, shown, a.Deep)
		m.result.Column = ""
	case n.isAttribute():
		return fmt.Errorf("%s is an attribute; choose its element", n.Name)
	case a.Kind == "pivot":
		table, err = m.pivot(n, shown, infer)
	default:
		table = m.makeTable(n, nil)
		m.result.Column = ""
		if len(table.Columns) == 0 && len(m.inner(table)) > 0 { // it would be taken for a loop that is no table
			m.addColumn(table, n.local+"_key", "$"+m.stash(table, keyExpression, n.local+"_key").Name)
		}
	}
	if table != nil {
		m.result.Table = table.Name
	}
	return err
}

func (m *Map) applyToTable(a Action) error {
	table, err := m.Table(a.Table)
	if err != nil {
		return err
	}
	switch name, expression := strings.TrimSpace(a.Name), strings.TrimSpace(a.Expression); a.Kind {
	case "compute":
		return m.compute(table, a.Column, expression)
	case "setFilter":
		m.setFilter(table, expression)
	case "setOptional":
		m.setFlag(table.key(), "optional", a.Optional)
	case "removeTable":
		m.removeTable(table)
	default:
		isTaken := func(l *Loop) bool { return l != table && strings.EqualFold(l.Name, name) }
		switch {
		case name == "":
			return errors.New("a table needs a name")
		case slices.ContainsFunc(m.Loops, isTaken):
			return fmt.Errorf("the map already has a table or loop named %q", name)
		case !m.isOwn(table.key()):
			return errInherited
		}
		m.change(func(e *mapmodel.Editor) error { return e.Rename(table.key(), name) })
		m.result.Table = name
	}
	return nil
}

func (m *Map) compute(table *Loop, name, expression string) error {
	if _, err := table.Column(name); err == nil {
		m.setOption(table, name, mapmodel.String("value", expression))
		m.result.Column = name
		return nil
	}
	name = strings.TrimSpace(name)
	if err := table.checkNewName(name, ""); err != nil {
		return err
	}
	m.addColumn(table, name, expression)
	return nil
}

// checkNewName refuses names that differ only in case, which databases take for the same.
func (l *Loop) checkNewName(name, old string) error {
	switch {
	case name == "" || name == Placeholder:
		return errors.New("a column needs a name")
	case l.hasColumn(name) && !strings.EqualFold(name, old):
		return fmt.Errorf("the table %q already has a column %q", l.Name, name)
	}
	return nil
}

func (m *Map) applyToColumn(a Action) error {
	table, err := m.Table(a.Table)
	if err != nil {
		return err
	}
	c, err := table.Column(a.Column)
	if err != nil {
		return err
	}
	path := table.key("columns", c.Name)
	switch a.Kind {
	case "renameColumn":
		return m.renameColumn(c, strings.TrimSpace(a.Name))
	case "moveColumn":
		return m.moveColumn(c, a.Index)
	case "setType":
		if a.Type == "string" && !m.isInherited(c) {
			m.unset(append(path, "type"))
		} else {
			m.setOption(table, c.Name, mapmodel.String("type", a.Type))
		}
	case "setDefault":
		if a.Value == nil {
			m.unset(append(path, "default"))
		} else {
			m.setOption(table, c.Name, mapmodel.String("default", *a.Value))
		}
	case "setRequired":
		if !a.Required && !m.isInherited(c) {
			m.unset(append(path, "required"))
		} else {
			m.setOption(table, c.Name, mapmodel.Bool("required", a.Required))
		}
	case "removeColumn":
		m.removeColumns(table, func(other *Value) bool { return other == c })
	case "addFilter":
		return m.addFilter(c, a.Operator, a.Value)
	default:
		return fmt.Errorf("there is no action %q", a.Kind)
	}
	return nil
}

func (m *Map) renameColumn(c *Value, name string) error {
	path := c.loop.key("columns", c.Name)
	if err := c.loop.checkNewName(name, c.Name); err != nil {
		return err
	} else if m.isInherited(c) {
		return errInherited
	}
	m.change(func(e *mapmodel.Editor) error { return e.Rename(path, name) })
	if unique := m.Written().Child(c.loop.key("unique")...); unique.Is(mapmodel.KindList) {
		renamed := &mapmodel.Node{Name: "unique", Kind: mapmodel.KindList}
		for _, item := range unique.Items {
			if item.Text == c.Name {
				item = mapmodel.String("", name)
			}
			renamed.Items = append(renamed.Items, item)
		}
		m.set(c.loop.key(), renamed)
	}
	m.result.Column = name
	return nil
}

func (m *Map) moveColumn(c *Value, index int) error {
	written := m.Written().Child(c.loop.key("columns")...).Children()
	switch {
	case index < 0 || index >= len(c.loop.Columns):
		return fmt.Errorf("the table has only %d columns", len(c.loop.Columns))
	case len(written) != len(c.loop.Columns) || slices.ContainsFunc(c.loop.Columns, m.isInherited):
		return errInherited
	}
	m.change(func(e *mapmodel.Editor) error { return e.Move(c.loop.key("columns", c.Name), index) })
	return nil
}

func (m *Map) setOption(table *Loop, column string, option *mapmodel.Node) {
	path := table.key("columns", column)
	if option.Name == "value" && m.Written().Child(path...).Is(mapmodel.KindString) {
		m.set(table.key("columns"), option.Named(column))
	} else {
		m.set(path, option)
	}
}

// setFlag leaves out a key that is false, unless a base may have set it.
func (m *Map) setFlag(table mapmodel.Path, name string, value bool) {
	if !value && m.isOwn(table) {
		m.unset(append(table, name))
	} else {
		m.set(table, mapmodel.Bool(name, value))
	}
}
