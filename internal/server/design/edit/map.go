// Package edit turns the designer's clicks into changes of a map's text.
//
// A Map is the text seen against an outline: each loop, stash and column knows the line that it reads, if it is a
// plain path (paths.go). Ticking a value puts it where no row is wrong or multiplied (tick.go, loops.go).
package edit

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

// Placeholder is the column that [Runnable] gives to a table without any.
const Placeholder = "(no columns yet)"

// Map is a map's text and what it reads of an outline. It serves one request.
type Map struct {
	Loops []*Loop // in written order

	name       string
	files      fs.FS
	extended   *Map // once it is needed
	tree       *Tree
	document   *Loop
	namespaces map[string]string
	params     []string
	editor     *mapmodel.Editor

	queue       []addition                // keys that have yet to be written, since writing many at once is faster
	queuedLoops map[string]*mapmodel.Node // the loops among those, by name
	err         error                     // the first change that failed; later ones are not made
	result      Result
}

// Loop is one of the map's loops.
type Loop struct {
	spec.Loop
	Columns []*Value

	node    *Node // that each selects, or nil
	isWhole bool  // each selects all of those
	parent  *Loop
	stash   []*Value
	isNew   bool // it has just been made to be a table
}

// Value is a column or a stash.
type Value struct {
	spec.Column
	reading
	loop *Loop
}

type addition struct {
	table mapmodel.Path
	nodes []*mapmodel.Node
}

// Runnable returns the text with a column for each table that has none yet, which a map may not have.
// It only appends, so places in the text stay as they are. It returns "" for a map with nothing in it.
func Runnable(text string) string {
	root, err := mapmodel.Parse(&mapmodel.File{Text: text})
	if err != nil {
		return text
	}
	loops := root.Child("loops").Children()
	isSetting := func(n *mapmodel.Node) bool {
		return slices.Contains([]string{"description", "namespaces", "loops"}, n.Name)
	}
	if len(loops) == 0 && !slices.ContainsFunc(root.Children(), func(n *mapmodel.Node) bool { return !isSetting(n) }) {
		return ""
	}
	isParent := map[string]bool{}
	for _, l := range loops {
		if in := l.Child("in"); in != nil {
			isParent[in.Text] = true
		}
	}
	for _, l := range loops {
		isBare := l.Child("columns") == nil && l.Child("assert") == nil && l.Child("warn") == nil
		if isBare && l.Child("each") != nil && l.Written == "" && !isParent[l.Name] {
			text += fmt.Sprintf("\n[%s]\n%q = \"''\"\n", mapmodel.Path{"loops", l.Name, "columns"}, Placeholder)
		}
	}
	return text
}

// Open reads a map. The files that it names come from files. Its expressions may have faults, but not its keys.
func Open(name, text string, files fs.FS, tree *Tree) (*Map, error) {
	m := &Map{name: name, files: files, tree: tree, namespaces: builtInNamespaces()}
	m.queuedLoops = map[string]*mapmodel.Node{}
	m.document = &Loop{node: tree.document, isWhole: true}
	if runnable := Runnable(text); runnable != "" {
		file, err := mapfile.Parse(name, []byte(runnable), files)
		if err != nil {
			return nil, err
		}
		m.link(file)
	}
	var err error
	if m.editor, err = mapmodel.Edit(name, text); err != nil {
		return nil, err
	}
	for _, n := range m.Written().Child("namespaces").Children() { // a map without loops has only these
		m.namespaces[n.Name] = n.Text
	}
	return m, nil
}

func (m *Map) link(file *mapfile.Map) {
	maps.Copy(m.namespaces, file.Spec.Namespaces)
	m.params = slices.Sorted(maps.Keys(file.Spec.Params))
	m.document.Loop = file.Spec.Document
	m.linkValues(m.document)
	all := make([]*Loop, len(file.Loops))
	for i, written := range file.Loops { // a parent comes before the loops in it
		l := &Loop{Loop: *written.Loop, parent: m.document}
		if written.Parent >= 0 {
			l.parent = all[written.Parent]
		}
		each := m.read(l.parent, l.Each.Text)
		l.node, l.isWhole = each.node, each.whole() != nil
		m.linkValues(l)
		all[i] = l
	}
	for _, table := range file.Tables {
		m.Loops = append(m.Loops, all[table.Loop])
	}
	for _, l := range all {
		if len(l.Loop.Columns) == 0 {
			m.Loops = append(m.Loops, l)
		}
	}
}

func (m *Map) linkValues(l *Loop) {
	for _, s := range l.Stash {
		l.stash = append(l.stash, m.value(l, spec.Column{Name: s.Name, Value: s.Expr}))
	}
	for _, column := range l.Loop.Columns {
		if column.Name == Placeholder {
			l.isNew = true
		} else {
			l.Columns = append(l.Columns, m.value(l, column))
		}
	}
}

func (m *Map) value(l *Loop, column spec.Column) *Value {
	return &Value{Column: column, reading: m.read(l, column.Value.Text), loop: l}
}

// Written returns the keys of the map's own text.
func (m *Map) Written() *mapmodel.Node { return m.editor.Root() }

// IsTable reports whether the loop gives rows, or will once it has a column.
func (l *Loop) IsTable() bool { return len(l.Columns) > 0 || l.isNew }

// IsInner reports whether the loop runs in another.
func (l *Loop) IsInner() bool { return l.parent.parent != nil }

// Path returns the ID of the outline's line that the loop runs over, or "".
func (l *Loop) Path() string {
	if l.node == nil {
		return ""
	}
	return l.node.ID
}

// Path returns the ID of the outline's line whose value this is, or "" if it is computed or only some of them.
func (v *Value) Path() string {
	if v.whole() == nil {
		return ""
	}
	return v.node.ID
}

// IsSeveral reports whether the outline shows that every row would find several nodes, and so be a bad record.
func (v *Value) IsSeveral() bool {
	if v.whole() == nil || v.loop.node == nil || v.node.nest() != nil {
		return false
	}
	return meet(v.node, v.loop.node).Count == 1 && v.node.Count > 1
}

// IsNode reports whether the value is read from a node, and not computed.
func (v *Value) IsNode() bool { return v.node != nil }

// visible finds a stash of the loop or of one around it.
func (l *Loop) visible(name string) *Value {
	for ; l != nil; l = l.parent {
		if at := slices.IndexFunc(l.stash, func(s *Value) bool { return s.Name == name }); at >= 0 {
			return l.stash[at]
		}
	}
	return nil
}

// stashed returns the stash that the value only repeats, or nil.
func (v *Value) stashed() *Value {
	if name, ok := strings.CutPrefix(v.Value.Text, "$"); ok {
		return v.loop.visible(name)
	}
	return nil
}

// runsIn reports whether the loop is outer, or runs in it at any depth.
func (l *Loop) runsIn(outer *Loop) bool { return l != nil && (l == outer || l.parent.runsIn(outer)) }

func (m *Map) inner(parent *Loop) []*Loop {
	return slices.DeleteFunc(slices.Clone(m.Loops), func(l *Loop) bool { return l.parent != parent })
}

// Table returns the named table.
func (m *Map) Table(name string) (*Loop, error) {
	if at := slices.IndexFunc(m.Loops, func(l *Loop) bool { return l.Name == name && l.IsTable() }); at >= 0 {
		return m.Loops[at], nil
	}
	return nil, fmt.Errorf("the map has no table %q", name)
}

// Column returns the named column.
func (l *Loop) Column(name string) (*Value, error) {
	if at := slices.IndexFunc(l.Columns, func(c *Value) bool { return c.Name == name }); at >= 0 {
		return l.Columns[at], nil
	}
	return nil, fmt.Errorf("the table %q has no column %q", l.Name, name)
}

// key returns the path of one of the loop's keys.
func (l *Loop) key(names ...string) mapmodel.Path {
	if l.parent == nil {
		return names
	}
	return append(mapmodel.Path{"loops", l.Name}, names...)
}

// add queues a new key.
func (m *Map) add(table mapmodel.Path, n *mapmodel.Node) {
	if keys := m.queuedLoop(table); keys != nil {
		for _, name := range table[2:] {
			if keys.Child(name) == nil {
				keys.Put(mapmodel.Table(name))
			}
			keys = keys.Child(name)
		}
		keys.Put(n)
		return
	}
	at := slices.IndexFunc(m.queue, func(a addition) bool { return slices.Equal(a.table, table) })
	if at < 0 {
		at, m.queue = len(m.queue), append(m.queue, addition{table: table})
	}
	m.queue[at].nodes = append(m.queue[at].nodes, n)
}

// queuedLoop returns the keys of the loop that a path leads into, if that has yet to be written.
func (m *Map) queuedLoop(path mapmodel.Path) *mapmodel.Node {
	if len(path) < 2 || path[0] != "loops" {
		return nil
	}
	return m.queuedLoops[path[1]]
}

// change makes a change to the text, after all that are queued.
func (m *Map) change(step func(*mapmodel.Editor) error) {
	m.flush()
	if m.err == nil {
		m.err = step(m.editor)
	}
}

func (m *Map) flush() {
	for _, a := range m.queue {
		if m.err == nil {
			m.err = m.editor.AddAll(a.table, a.nodes)
		}
	}
	m.queue = nil
	clear(m.queuedLoops)
}

func (m *Map) set(table mapmodel.Path, n *mapmodel.Node) {
	m.change(func(e *mapmodel.Editor) error { return e.Set(table, n) })
}

// unset takes out a key if the map's own text has it.
func (m *Map) unset(path mapmodel.Path) {
	m.change(func(e *mapmodel.Editor) error {
		if e.Root().Child(path...) == nil {
			return nil
		}
		return e.Remove(path)
	})
}

var errInherited = errors.New("that comes from a group or from the map that this one extends; " +
	"change it in the text, or start from a copy of the ready map")

// isOwn reports whether the map's own text has all that there is of a key.
func (m *Map) isOwn(path mapmodel.Path) bool {
	return m.queuedLoop(path) != nil || m.Written().Child(path...) != nil && m.Written().Child("extends") == nil
}
