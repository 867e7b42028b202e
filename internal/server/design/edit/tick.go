package edit

import (
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

// makeTable returns the table of an element. A new one is joined to its closest relative, which may be near.
func (m *Map) makeTable(n *Node, near *Loop) *Loop {
	if table := m.tableAt(n); table != nil {
		return table
	}
	relative, depth := near, -1
	if near != nil && near.node != nil {
		depth = meet(near.node, n).Depth
	}
	for _, l := range m.Loops {
		if l.IsTable() && l.node != nil && meet(l.node, n).Depth > depth {
			relative, depth = l, meet(l.node, n).Depth
		}
	}
	table := m.loopAt(n, relative)
	table.isNew = true
	if depth >= 0 {
		m.join(relative, table)
	}
	return table
}

func (m *Map) tableAt(n *Node) *Loop {
	if at := slices.IndexFunc(m.Loops, func(l *Loop) bool { return l.IsTable() && l.node == n }); at >= 0 {
		return m.Loops[at]
	}
	return nil
}

// tableFor returns the table whose rows each have one of a node: the one on show, if it can.
// That one may become a table of a list inside it.
func (m *Map) tableFor(n *Node, shown *Loop) *Loop {
	lists := n.listsBelow(m.tree.document)
	if shown != nil && shown.node != nil {
		if lists = n.listsBelow(meet(n, shown.node)); len(lists) == 0 {
			return shown
		}
	}
	if len(lists) == 0 {
		return m.makeTable(n.wayFrom(m.tree.document)[0], shown)
	}
	list := lists[len(lists)-1]
	if m.tableAt(list) == nil && m.canDeepen(shown, list) {
		return m.deepen(shown, lists)
	}
	return m.makeTable(list, shown)
}

// canDeepen reports whether a table is only ticked values, so that it can follow its first list down.
// One that has a list inside it or beside it, by a key, stays as it is: that would be a second list.
func (m *Map) canDeepen(table *Loop, list *Node) bool {
	if table == nil || table.node == nil || !table.node.holds(list) || list.nest() != nil {
		return false
	}
	isComputed := func(c *Value) bool { return c.whole() == nil }
	if len(m.inner(table)) > 0 || table.Where.Text != "" || len(table.Columns) == 0 ||
		slices.ContainsFunc(table.Columns, isComputed) {
		return false
	}
	m.flush()
	isElsewhere := func(c *Value) bool { return !m.isOwn(table.key("columns", c.Name)) }
	return m.Written().Child(table.key("unique")...) == nil && !slices.ContainsFunc(table.Columns, isElsewhere)
}

// deepen moves a table's columns to a new table of the last of some lists. No row is lost on the way.
func (m *Map) deepen(old *Loop, lists []*Node) *Loop {
	table := old
	for _, list := range lists {
		table = m.newLoop(list, table)
		table.Optional = true
		m.add(table.key(), mapmodel.Bool("optional", true).WithComment("each "+table.parent.node.local+" gets a row"))
	}
	written := m.Written().Child(old.key("columns")...)
	for _, c := range old.Columns {
		if c.stashed() == nil {
			c.Value.Text = "$" + m.stash(old, c.Value.Text, c.Name).Name
		}
		from := written.Child(c.Name)
		moved := mapmodel.String(c.Name, c.Value.Text)
		if from.Is(mapmodel.KindTable) {
			moved = from.WithChildren(slices.Clone(from.Children()))
			moved.Put(mapmodel.String("value", c.Value.Text))
		}
		moved.Doc, moved.Comment = from.Doc, from.Comment
		m.add(table.key("columns"), moved)
		c.loop = table
	}
	table.Columns, old.Columns, old.isNew = old.Columns, nil, false
	m.unset(old.key("columns"))
	m.notef("There is now a row for each %s, with the values of its %s.", table.node.local, old.node.local)
	return table
}

// tick adds a column for a value, and returns its table.
func (m *Map) tick(n *Node, shown *Loop) *Loop {
	table := m.tableFor(n, shown)
	if slices.ContainsFunc(table.Columns, func(c *Value) bool { return c.whole() == n }) {
		return table
	}
	holder := meet(n, table.node)
	expression := m.down(holder, n)
	if n.isAttribute() && n.Most > 1 { // written twice in a tag
		expression = "string-join(" + expression + ", '; ')"
	}
	// A parent's id, or the Nm of a Cdtr, says little without the word before it.
	words := 1
	if n.Depth > holder.Depth+1 || holder != table.node && n.isAttribute() {
		words = 2
	}
	m.place(table, holder, freeName(n, words, table.hasColumn), expression)
	return table
}

// place adds a column whose expression starts at the table's element, or at one around it.
func (m *Map) place(table *Loop, holder *Node, name, expression string) {
	if holder != table.node {
		expression = m.fromAbove(table, holder, expression, name)
	}
	if !slices.ContainsFunc(table.Columns, func(c *Value) bool { return c.Value.Text == expression }) {
		m.addColumn(table, name, expression)
	}
}

// tickAll adds the values of an element, and with deep gives each list in it a table.
func (m *Map) tickAll(n *Node, shown *Loop, deep bool) *Loop {
	values := n.values(false)
	if len(values) == 0 && !deep {
		// All that a wrapper holds is in its lists.
		for _, list := range n.lists() {
			shown = m.tickAll(list, shown, false)
		}
		return shown
	}
	for _, value := range values {
		shown = m.tick(value, shown)
	}
	if deep {
		lists := n.lists()
		for _, list := range lists {
			if len(lists) > 1 {
				m.tickAll(list, m.makeTable(list, shown), true)
			} else {
				shown = m.tickAll(list, shown, true)
			}
		}
	}
	return shown
}

// lists returns the nearest lists under an element.
func (n *Node) lists() (found []*Node) {
	for _, c := range n.children {
		switch {
		case c.SameAs != "" || len(c.values(true)) == 0:
		case c.isList():
			found = append(found, c)
		default:
			found = append(found, c.lists()...)
		}
	}
	return found
}

func (l *Loop) hasColumn(name string) bool {
	return slices.ContainsFunc(l.Columns, func(c *Value) bool { return strings.EqualFold(c.Name, name) })
}

// loopKeys could be taken for a loop's key in the wrong place, unless the column is written as a table.
var loopKeys = []string{"in", "where", "optional", "assert", "warn"}

func (m *Map) addColumn(table *Loop, name, expression string) {
	written := mapmodel.String(name, expression)
	if slices.Contains(loopKeys, name) {
		written = mapmodel.Table(name, mapmodel.String("value", expression))
	}
	if m.Written().Child(table.key("columns", name)...).Is(mapmodel.KindBool) { // it was dropped from the base
		m.unset(table.key("columns", name))
	}
	m.add(table.key("columns"), written)
	table.Columns = append(table.Columns, m.value(table, spec.Column{Name: name, Value: spec.Expr{Text: expression}}))
	m.result.Column = name
}

// untick removes the columns that show some nodes: from the table on show if it has any, and else from all.
func (m *Map) untick(shown *Loop, isWanted func(*Node) bool) {
	shows := func(c *Value) bool { return c.whole() != nil && isWanted(c.node) }
	tables := slices.Clone(m.Loops)
	if shown != nil && slices.ContainsFunc(shown.Columns, shows) {
		tables = []*Loop{shown}
	}
	for _, table := range tables {
		if !slices.ContainsFunc(table.Columns, shows) {
			continue
		}
		m.removeColumns(table, shows)
		if m.isOnlyKeys(table) {
			m.removeTable(table)
		}
	}
}
