package edit

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/text/lazy"
)

// removeColumns takes along the stashes that only those columns read.
func (m *Map) removeColumns(table *Loop, goes func(*Value) bool) {
	var own []string
	var read []*Value
	for _, c := range table.Columns {
		if !goes(c) {
			continue
		}
		read = append(read, c.stashed())
		if path := table.key("columns", c.Name); !m.isOwn(path) && m.isInherited(c) {
			m.unset(path)
			m.add(table.key("columns"), mapmodel.Bool(c.Name, false))
		} else {
			own = append(own, c.Name)
		}
	}
	m.change(func(e *mapmodel.Editor) error { return e.RemoveAll(table.key("columns"), own) })
	table.Columns = slices.DeleteFunc(table.Columns, goes)
	m.removeUnread(read)
}

// isInherited reports whether a column is there without the map's own key for it.
func (m *Map) isInherited(c *Value) bool {
	if m.Written().Child(c.loop.key("columns", c.Name)...) == nil {
		return true
	}
	base := m.base()
	if base == nil {
		return false
	}
	table, err := base.Table(c.loop.Name)
	return err == nil && slices.ContainsFunc(table.Columns, func(other *Value) bool { return other.Name == c.Name })
}

// base returns the map that this one extends, or nil.
func (m *Map) base() *Map {
	extends := m.Written().Child("extends")
	if extends != nil && m.extended == nil {
		text := mapmodel.Print(mapmodel.Table("", mapmodel.String("extends", extends.Text)))
		m.extended, _ = Open(m.name, text, m.files, m.tree) // a base that needs this map's keys has nothing to drop
	}
	return m.extended
}

var variable = lazy.Regexp(`\$([\pL\pN\pM_.\-]+)`)

// removeUnread removes those of some stashes that no expression mentions.
func (m *Map) removeUnread(stashes []*Value) {
	isRead := map[string]bool{}
	all := append(slices.Clone(m.Loops), m.document)
	for _, l := range all {
		for _, text := range append(l.expressions(), l.Each.Text) {
			for _, mention := range variable().FindAllStringSubmatch(text, -1) {
				isRead[mention[1]] = true
			}
		}
	}
	for _, l := range all {
		var names []string
		l.stash = slices.DeleteFunc(l.stash, func(s *Value) bool {
			goes := !isRead[s.Name] && slices.Contains(stashes, s) && m.isOwn(l.key("stash", s.Name))
			if goes {
				names = append(names, s.Name)
			}
			return goes
		})
		m.change(func(e *mapmodel.Editor) error { return e.RemoveAll(l.key("stash"), names) })
	}
}

// removeTable keeps the loop if others run in it, and takes along what was there only for this table.
func (m *Map) removeTable(table *Loop) {
	var keys []*Value
	for _, c := range table.Columns {
		if c.isKey() && c.stashed() != nil {
			keys = append(keys, c.stashed())
		}
	}
	m.unset(table.key("unique"))
	m.removeColumns(table, func(*Value) bool { return true })
	table.isNew = false
	l := table
	for ; l.parent != nil && !l.IsTable() && len(m.inner(l)) == 0; l = l.parent {
		if l != table && len(l.Asserts)+len(l.Warns) > 0 {
			break
		}
		m.unset(l.key())
		isSame := func(other *Loop) bool { return other.Name == l.Name }
		if base := m.base(); base != nil && slices.ContainsFunc(base.Loops, isSame) {
			m.set(mapmodel.Path{"loops"}, mapmodel.Bool(l.Name, false))
		}
		m.Loops = slices.DeleteFunc(m.Loops, func(other *Loop) bool { return other == l })
	}
	if l != table && m.isOnlyKeys(l) {
		m.removeTable(l)
	}
	for _, key := range keys {
		m.removeLoneKey(key)
	}
}

// isOnlyKeys reports whether a table has nothing left to join.
func (m *Map) isOnlyKeys(table *Loop) bool {
	return len(table.Columns) > 0 && len(m.inner(table)) == 0 &&
		!slices.ContainsFunc(table.Columns, func(c *Value) bool { return !c.isKey() })
}

// removeLoneKey removes a key's column if it joins nothing any more.
func (m *Map) removeLoneKey(key *Value) {
	shows := func(c *Value) bool { return c.stashed() == key }
	lacks := func(l *Loop) bool { return !slices.ContainsFunc(l.Columns, shows) }
	if tables := slices.DeleteFunc(slices.Clone(m.Loops), lacks); len(tables) == 1 {
		m.removeColumns(tables[0], shows)
	}
}
