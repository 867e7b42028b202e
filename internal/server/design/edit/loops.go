package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/text/lazy"
)

const keyExpression = "generate-id()"

// loopAt returns a loop over all of an element, and makes one if there is none.
// It prefers the loops around near, which may be nil.
func (m *Map) loopAt(n *Node, near *Loop) *Loop {
	parent := m.document
	for _, l := range m.Loops {
		if l.node == nil || !l.node.leadsTo(n) || !near.runsIn(l) && !l.coversAll() {
			continue
		}
		if l.node.Depth > parent.node.Depth || l.node == parent.node && near.runsIn(l) {
			parent = l
		}
	}
	if parent.node == n {
		return parent
	}
	return m.newLoop(n, parent)
}

// coversAll reports whether no path on the way to the loop leaves elements out.
func (l *Loop) coversAll() bool { return l == nil || l.isWhole && l.parent.coversAll() }

// newLoop makes a loop over n, and moves into it the loops whose paths lead through n.
func (m *Map) newLoop(n *Node, parent *Loop) *Loop {
	l := &Loop{node: n, isWhole: true, parent: parent}
	l.Name = freeName(n, 1, func(name string) bool {
		return slices.ContainsFunc(m.Loops, func(other *Loop) bool { return strings.EqualFold(other.Name, name) })
	})
	l.Each.Text = m.down(parent.node, n)
	keys := mapmodel.Table(l.Name)
	if l.IsInner() {
		keys.Put(mapmodel.String("in", parent.Name))
	}
	keys.Put(mapmodel.String("each", l.Each.Text))
	m.add(mapmodel.Path{"loops"}, keys)
	m.queuedLoops[l.Name] = keys

	moved := slices.DeleteFunc(m.inner(parent), func(inner *Loop) bool { return !m.canEnter(inner, n) })
	m.Loops = append(m.Loops, l)
	if len(moved) > 0 {
		m.moveInto(l, moved)
	}
	return l
}

func (m *Map) moveInto(l *Loop, moved []*Loop) {
	for _, inner := range moved {
		inner.parent, inner.Each.Text = l, m.down(l.node, inner.node)
		m.set(inner.key(), mapmodel.String("each", inner.Each.Text))
		m.set(inner.key(), mapmodel.String("in", l.Name))
		m.change(func(e *mapmodel.Editor) error {
			_ = e.Move(inner.key("in"), 0) // only for looks
			return nil
		})
	}
	// A loop reads best above those that run in it.
	m.change(func(e *mapmodel.Editor) error {
		at := slices.IndexFunc(e.Root().Child("loops").Children(), func(written *mapmodel.Node) bool {
			return slices.ContainsFunc(moved, func(inner *Loop) bool { return inner.Name == written.Name })
		})
		return e.Move(l.key(), at)
	})
}

var counting = lazy.Regexp(`\b(position|last)\s*\(`)

// canEnter reports whether a loop gives the same rows inside a new one over n.
func (m *Map) canEnter(l *Loop, n *Node) bool {
	return l.isWhole && l.node != n && n.leadsTo(l.node) && l.parent.node.holds(n) && !l.Optional &&
		m.isOwn(l.key()) && l.Each.Text == m.down(l.parent.node, l.node) &&
		!slices.ContainsFunc(l.expressions(), counting().MatchString)
}

// expressions lists all but each.
func (l *Loop) expressions() []string {
	texts := []string{l.Where.Text}
	for _, v := range slices.Concat(l.stash, l.Columns) {
		texts = append(texts, v.Value.Text)
	}
	for _, check := range slices.Concat(l.Asserts, l.Warns) {
		texts = append(texts, check.Expr.Text)
	}
	return texts
}

// around returns the loop over an element that holds the table's, and makes it if need be.
// It returns nil if the table cannot run in one.
func (m *Map) around(table *Loop, n *Node) *Loop {
	for l := table; l.parent != nil; l = l.parent {
		if l.node == n {
			return l
		}
		if l.parent.node != n && l.parent.node != nil && m.canEnter(l, n) {
			return m.newLoop(n, l.parent)
		}
	}
	return nil
}

// fromAbove returns an expression that gives a table's rows a value of an element around them.
func (m *Map) fromAbove(table *Loop, holder *Node, expression, name string) string {
	if l := m.around(table, holder); l != nil {
		return "$" + m.stash(l, expression, name).Name
	}
	switch up := m.up(table.node, holder); {
	case expression == keyExpression:
		return "generate-id(" + up + ")"
	case expression == ".":
		return up
	case !isPath(expression):
		return up + "/(" + expression + ")"
	default:
		return up + "/" + expression
	}
}

// stash returns the loop's stash of an expression, which is added if it is new.
func (m *Map) stash(l *Loop, expression, name string) *Value {
	if at := slices.IndexFunc(l.stash, func(s *Value) bool { return s.Value.Text == expression }); at >= 0 {
		return l.stash[at]
	}
	name = numbered(identifier(name), func(name string) bool {
		return slices.Contains(m.params, name) || m.document.visible(name) != nil ||
			slices.ContainsFunc(m.Loops, func(other *Loop) bool { return other.visible(name) != nil })
	})
	s := m.value(l, spec.Column{Name: name, Value: spec.Expr{Text: expression}})
	l.stash = append(l.stash, s)
	m.add(l.key("stash"), mapmodel.String(name, expression))
	return s
}

// join gives two tables a key column for the element that holds both.
func (m *Map) join(a, b *Loop) {
	holder := meet(a.node, b.node)
	// The lists in a root that says nothing itself have nothing in common.
	isBareRoot := holder.Depth == 0 && holder != a.node && holder != b.node && len(holder.values(false)) == 0
	if holder.Depth < 0 || isBareRoot {
		m.notef("%s is a table of its own, since its rows do not belong to those of %s.", b.Name, a.Name)
		return
	}
	name := holder.local + "_key"
	for _, table := range []*Loop{a, b} {
		expression := m.fromAbove(table, holder, keyExpression, name)
		at := slices.IndexFunc(table.Columns, func(c *Value) bool { return c.Value.Text == expression })
		if at < 0 {
			m.addColumn(table, numbered(name, table.hasColumn), expression)
		} else if table == a {
			name = table.Columns[at].Name
		}
	}
	m.notef("%s is a table of its own, so that no row is repeated. The column %s joins it to %s.", b.Name, name, a.Name)
}

func (v *Value) isKey() bool { return cmp.Or(v.stashed(), v).Value.Text == keyExpression }

// freeName names something by the last words of its path, and by more of them if that name is taken.
func freeName(n *Node, words int, isTaken func(string) bool) string {
	var names []string
	for name := n.local; ; name = n.local + "_" + name {
		names = append(names, name)
		if n = n.parent; n.parent == nil {
			break
		}
	}
	names = names[min(words, len(names))-1:]
	if at := slices.IndexFunc(names, func(name string) bool { return !isTaken(name) }); at >= 0 {
		return names[at]
	}
	return numbered(names[0], isTaken)
}

func numbered(base string, isTaken func(string) bool) string {
	name := base
	for i := 2; isTaken(name); i++ {
		name = base + "_" + strconv.Itoa(i)
	}
	return name
}

var notInIdentifier = lazy.Regexp(`[^A-Za-z0-9_]+`)

// identifier gives a name that a stash can have, and that TOML takes without quotes.
func identifier(name string) string {
	name = strings.Trim(notInIdentifier().ReplaceAllString(name, "_"), "_")
	if name == "" || name[0] <= '9' {
		return "value" + name
	}
	return name
}
