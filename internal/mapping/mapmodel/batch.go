package mapmodel

import (
	"fmt"
	"slices"
	"strings"
)

// AddAll is Add for many columns, stashes or loops, in time that does not grow with their square.
func (e *Editor) AddAll(table Path, nodes []*Node) error {
	if len(nodes) == 0 {
		return nil
	}
	before := e.draft
	// The first makes the table, and shows the others where they go.
	if err := e.Add(table, nodes[0]); err != nil || len(nodes) == 1 {
		return err
	}
	err := errNotUTF8
	if isUTF8(Table("", nodes...)) {
		err = e.insertAll(table, nodes[1:])
	}
	if err != nil {
		e.draft = before
		return fmt.Errorf("%s cannot take this change: %w", e.name, err)
	}
	return nil
}

func (e *Editor) insertAll(table Path, nodes []*Node) error {
	if hasHeader(table.with(nodes[0].Name), nodes[0]) && !e.isWrittenAsPairs(table) {
		var text strings.Builder
		for _, n := range nodes {
			printTable(&text, table.with(n.Name), n)
		}
		return e.apply(e.paragraphAt(e.afterSections(table), strings.TrimPrefix(text.String(), "\n")))
	}
	var entries []entry
	for _, n := range nodes {
		entries = append(entries, entriesOf(table.with(n.Name), n)...)
	}
	return e.putLast(table, entries)
}

// RemoveAll is Remove for many columns or stashes of one table, which goes with the last of them.
func (e *Editor) RemoveAll(table Path, names []string) error {
	paths := make([]Path, len(names))
	for i, name := range names {
		paths[i] = table.with(name)
		if err := e.need(paths[i]); err != nil {
			return err
		}
	}
	stays := func(n *Node) bool { return !slices.Contains(names, n.Name) }
	switch {
	case len(names) == 0:
		return nil
	case !slices.ContainsFunc(e.root.Child(table...).Children(), stays):
		return e.Remove(table)
	}
	return e.change(paths[0], func() error { return e.delete(paths...) })
}
