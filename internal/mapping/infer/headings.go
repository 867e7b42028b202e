package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// Columns by position would take other columns' values from a file whose headings have moved, so the
// map asserts them. It does so at the top, where no row has to wait for the answer.

func (p visit) routeTo(c *outline.Child, step nameTest) []string {
	if p.route == nil || p.nest != nil || c.Label != nil && c.Label.Way >= outline.InKey {
		return nil
	}
	next := step.test
	if c.Label != nil {
		next, _ = labelled(".", step, c.Element)
	}
	return append(slices.Clip(p.route), next)
}

// checkHeadings adds a check if rows are those below a row of headings.
func (b *builder) checkHeadings(table, rows visit, step nameTest) {
	if table.route == nil || rows.Label == nil || rows.Label.Way != outline.ByRow {
		return
	}
	var headings []string
	var last *outline.Child
	siblings := namesakes{}
	for _, c := range rows.Children {
		siblings.add(c.Name)
		if c.Label != nil && c.Label.Heading.Local != "" {
			headings, last = append(headings, normalizeSpace(c.Label.Text)), c
		}
	}
	if last == nil {
		return
	}
	cell := b.steps.element(last.Element, siblings)
	if kind := last.Label.Heading; kind != (outline.Name{Local: last.Local, URI: last.URI}) {
		cell.test = "*:" + kind.Local
	}
	lastCell, _ := labelled(".", cell, last.Element)
	// Reading a whole cell would make the scanner keep the text nodes of every row's cells.
	if child := last.Label.HeadingChild; child != "" {
		cell.test, lastCell = cell.test+"/*:"+child, lastCell+"/*:"+child
	}
	found := fmt.Sprintf("string-join(%s[normalize-space()]/normalize-space(), ', ')", cell.test)
	row := fmt.Sprintf("%s/%s[%d]", strings.Join(table.route, "/"), step.test, rows.Label.From-1)
	b.checks = append(b.checks, fmt.Sprintf("not(%s[not(starts-with(%s, %s) and normalize-space(%s) = %s)])",
		row, found, literal(strings.Join(headings, ", ")), lastCell, literal(headings[len(headings)-1])))
}

// checkFieldList adds a check if c names the cells of later rows.
func (b *builder) checkFieldList(parent visit, c *outline.Child, step nameTest) {
	list := c.FieldList()
	if parent.route == nil || list == nil || c.Label != nil {
		return
	}
	name := ""
	switch list.Way {
	case outline.InAttribute:
		name = "@" + list.By.Local + "[1]"
		if list.By.URI != "" {
			name = "@*:" + name[1:]
		}
	case outline.InChild:
		name = "*:" + list.By.Local + "[1]"
	}
	var names []string
	for _, name := range list.Names {
		names = append(names, normalizeSpace(name))
	}
	b.checks = append(b.checks, fmt.Sprintf("not(%s[%s][string-join(%[2]s/normalize-space(%s), ', ') != %s])",
		strings.Join(parent.route, "/"), step.test, name, literal(strings.Join(names, ", "))))
}

// holdsOnlyNames reports whether all the values in an element have become the names of columns.
func holdsOnlyNames(c *outline.Child) bool {
	if list := c.FieldList(); list != nil {
		isOnlyText := list.Way == outline.ByPlace && len(c.Attributes) == 0
		isOnlyAttribute := list.Way == outline.InAttribute && len(c.Attributes) == 1 && c.Text.Filled == 0 &&
			c.Attributes[0].Most == 0
		return len(c.Children) == 0 && (isOnlyText || isOnlyAttribute)
	}
	return len(c.Children) == 1 && len(c.Attributes) == 0 && c.Text.Filled == 0 && c.Nest == nil &&
		c.Children[0].Nest == nil && holdsOnlyNames(c.Children[0])
}

func normalizeSpace(text string) string {
	isSpace := func(r rune) bool { return r <= ' ' && xmlchar.IsSpace(byte(r)) }
	return strings.Join(strings.FieldsFunc(text, isSpace), " ")
}

// asserts returns the keys for the top of the map.
func (b *builder) asserts() []*mapmodel.Node {
	if b.checks == nil {
		return nil
	}
	table := mapmodel.Table("assert")
	for i, check := range b.checks {
		label := "the headings are those that the map was made for"
		if len(b.checks) > 1 {
			label = fmt.Sprintf("the headings of table %d are those that the map was made for", i+1)
		}
		table.Put(mapmodel.String(label, check))
	}
	return []*mapmodel.Node{table}
}
