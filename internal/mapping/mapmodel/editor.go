package mapmodel

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Editor changes a map's text. Whatever a change does not concern stays as it is, byte for byte: comments, blank
// lines, quotes, line ends and a byte-order mark. A key's own comments, after it and directly above it, move and go
// with it. A change that fails leaves the text as it was. The text must be TOML, but need not be a sound map.
type Editor struct {
	name string
	draft
}

// Edit starts from a map's text. The error is that of Parse.
func Edit(name, text string) (*Editor, error) {
	e := &Editor{name: name}
	if err := e.load(text); err != nil {
		return nil, err
	}
	return e, nil
}

// Text returns the map as it now stands.
func (e *Editor) Text() string { return e.raw }

// Root returns the keys of Text, for reading. Each change makes a new tree.
func (e *Editor) Root() *Node { return e.root }

// Set gives a key of a table the value of n, and adds the key if it is new. For a column with options, text is its
// value; and a column that is only text becomes a table to take an option.
func (e *Editor) Set(table Path, n *Node) error {
	path := table.with(n.Name)
	old := e.root.Child(path...)
	switch {
	case old == nil:
		return e.Add(table, n)
	case path.isColumn() && old.Kind == KindTable && n.Kind == KindString:
		return e.Set(path, String("value", n.Text))
	case old.Kind == KindTable:
		return fmt.Errorf("%s is a table; set its keys one by one", path)
	}
	return e.change(path, func() error { return e.replaceValue(old, n) })
}

// Add makes n the last key of a table, and makes the table if there is none.
func (e *Editor) Add(table Path, n *Node) error {
	path := table.with(n.Name)
	parent := e.root.Child(table...)
	switch {
	case parent == nil:
		return e.Add(table.parent(), Table(table.name(), n))
	case !isUTF8(n):
		return errNotUTF8
	case parent.Child(n.Name) != nil:
		return fmt.Errorf("there is already a key %s", path)
	case table.isColumn() && parent.Kind == KindString:
		return e.change(path, func() error { return e.addOption(parent, n) })
	case parent.Kind != KindTable:
		return fmt.Errorf("%s is not a table", table)
	}
	return e.change(path, func() error {
		if err := e.insert(table, n); err != nil || !table.isOrdered() {
			return err
		}
		return e.move(path, append(namesIn(parent), n.Name))
	})
}

// Remove deletes a key. A loop takes the loops that run in it along, the last column takes its table of columns,
// and main goes when the table that it names does.
func (e *Editor) Remove(path Path) error {
	if err := e.need(path); err != nil {
		return err
	}
	if path.isColumn() && len(e.root.Child(path.parent()...).children) == 1 {
		path = path.parent()
	}
	gone := []Path{path}
	if path.isLoop() {
		gone = loopsFrom(e.root, path.name())
	}
	if main := e.root.Child("main"); main.Is(KindString) {
		if slices.ContainsFunc(gone, Path{"loops", main.Text, "columns"}.startsWith) {
			gone = append(gone, Path{"main"})
		}
	}
	return e.change(path, func() error { return e.delete(gone...) })
}

// Rename gives a key a new name, also where the map refers to it: a loop in `in` and `main`, and a stash, parameter,
// prefix or lookup in expressions.
func (e *Editor) Rename(path Path, name string) error {
	if err := e.need(path); err != nil || name == path.name() {
		return err
	}
	if renamed := path.parent().with(name); e.root.Child(renamed...) != nil {
		return fmt.Errorf("there is already a key %s", renamed)
	}
	if !utf8.ValidString(name) {
		return errNotUTF8
	}
	splices, err := renameReferences(e.root, path, name)
	if err != nil {
		return err
	}
	for _, s := range e.statements {
		if part := len(path) - 1 - (len(s.path) - len(s.keys)); part >= 0 && s.path.startsWith(path) {
			splices = append(splices, splice{s.keys[part], key(name)})
		}
	}
	return e.change(nil, func() error { return e.applyAligned(splices...) })
}

// Move puts a key at an index, from 0, among the keys of its table.
func (e *Editor) Move(path Path, index int) error {
	if err := e.need(path); err != nil {
		return err
	}
	others := without(namesIn(e.root.Child(path.parent()...)), path.name())
	if index < 0 || index > len(others) {
		return fmt.Errorf("%s cannot go to index %d of %d keys", path, index, len(others)+1)
	}
	return e.change(path, func() error { return e.move(path, slices.Insert(others, index, path.name())) })
}

var errNotUTF8 = errors.New("the text is not valid UTF-8")

func isUTF8(n *Node) bool {
	hasFault := slices.ContainsFunc(slices.Concat(n.children, n.Items), func(inner *Node) bool { return !isUTF8(inner) })
	return !hasFault && utf8.ValidString(n.Name) && utf8.ValidString(n.Text)
}

func (e *Editor) need(path Path) error {
	if len(path) == 0 || e.root.Child(path...) == nil {
		return fmt.Errorf("%s has no key %s", e.name, path)
	}
	return nil
}

// change runs the steps of a change to the key at path, all or none.
func (e *Editor) change(path Path, steps func() error) error {
	before := e.draft
	err := steps()
	// A table has its place by its first mention, which the change may have taken away or put elsewhere.
	for depth := len(path) - 1; depth > 0 && err == nil; depth-- {
		if table := path[:depth-1]; table.isOrdered() && e.root.Child(path[:depth]...) != nil {
			now := e.root.Child(table...)
			order := namesIn(before.root.Child(table...))
			err = e.move(path[:depth], slices.DeleteFunc(order, func(name string) bool { return now.Child(name) == nil }))
		}
	}
	if err != nil {
		e.draft = before
		return fmt.Errorf("%s cannot take this change: %w", e.name, err)
	}
	return nil
}

func (e *Editor) replaceValue(old, n *Node) error {
	text := valueText(n)
	if old.Kind == n.Kind && text == valueText(old) {
		return nil
	}
	if !isUTF8(n) {
		return errNotUTF8
	}
	if n.Kind == KindString {
		text = quoteLike(old.Written, n.Text)
	}
	return e.applyAligned(splice{valueSpan(old), text})
}

func (e *Editor) addOption(column, option *Node) error {
	return e.applyAligned(splice{valueSpan(column), "{ value = " + column.Written + ", " + pairText(option) + " }"})
}

func valueSpan(n *Node) span { return span{n.ValueAt.Offset, n.ValueAt.Offset + len(n.Written)} }

// quoteLike writes text between the kind of quotes that a value had, if they can hold it.
func quoteLike(written, text string) string {
	quotes := Opener(written)
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = escaped(line)
	}
	body := strings.Join(lines, "\n")
	needsNoEscape := body == strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text)
	switch {
	case quotes == "'" && needsNoEscape && !strings.ContainsAny(text, "'\n"):
		return quotes + text + quotes
	case quotes == "'''" && needsNoEscape && !strings.Contains(text, quotes) && !strings.HasSuffix(text, "'"):
		body = text
	case len(quotes) == 3 || len(lines) > 1:
		quotes = `"""`
	default:
		return `"` + body + `"`
	}
	// TOML drops a line end that follows the opening quotes.
	if len(lines) > 1 || strings.HasPrefix(written[3:], "\n") {
		body = "\n" + body
	}
	return quotes + body + quotes
}

func namesIn(table *Node) []string {
	var names []string
	for _, child := range table.Children() {
		names = append(names, child.Name)
	}
	return names
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(names, func(other string) bool { return other == name })
}
