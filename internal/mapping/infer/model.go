package infer

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// sampleWidth shows what kind of value a column has, and leaves the line short.
const sampleWidth = 32

func model(sections []*section, namespaces []xmlscan.Binding, isNarrowed bool, keys ...*mapmodel.Node) *mapmodel.Node {
	root := mapmodel.Table("", keys...)
	root.Doc = []string{
		summary(sections, isNarrowed),
		"Rename, reorder or delete columns; 'xmlrows check MAP FILE' shows the result.",
	}
	if len(namespaces) > 0 {
		table := mapmodel.Table("namespaces").WithComment("for names that differ in nothing else")
		for _, b := range namespaces {
			table.Put(mapmodel.String(b.Prefix, b.URI))
		}
		root.Put(table)
	}
	loops := mapmodel.Table("loops")
	for _, s := range sections {
		loops.Put(s.node())
	}
	root.Put(loops)
	return root
}

func summary(sections []*section, isNarrowed bool) string {
	var tables []string
	for _, s := range sections {
		if len(s.columns) > 0 {
			tables = append(tables, s.name)
		}
	}
	switch {
	case isNarrowed:
		return "One row per " + tables[0] + ". Lists inside it are joined; lists beside it are left out."
	case len(tables) == 1:
		return "One row per " + tables[0] + "."
	}
	return fmt.Sprintf("%d tables. Write all to a folder or a workbook, or choose one by name.", len(tables))
}

func (s *section) node() *mapmodel.Node {
	loop := mapmodel.Table(s.name)
	loop.Doc = docLines(s.doc)
	if s.count > 0 {
		loop.Comment = humanize.Comma(s.count) + " found"
	}
	if s.in != nil {
		loop.Put(mapmodel.String("in", s.in.name))
	}
	loop.Put(mapmodel.String("each", s.each))
	if s.optional {
		loop.Put(mapmodel.Bool("optional", true).WithComment("each " + s.in.name + " gets a row, even with none"))
	}
	stash, columns := mapmodel.Table("stash"), mapmodel.Table("columns")
	for _, c := range s.stash {
		stash.Put(c.node(c.stashed, false))
	}
	for _, c := range s.columns {
		if c.stashed != "" {
			columns.Put(field{value: "$" + c.stashed, typeName: c.typeName}.node(c.name, true))
		} else {
			columns.Put(c.node(c.name, true))
		}
	}
	for _, table := range []*mapmodel.Node{stash, columns} {
		if len(table.Children()) > 0 {
			loop.Put(table)
		}
	}
	return loop
}

// node gives the field's expression under a name, with a sample of its values.
func (f field) node(name string, isColumn bool) *mapmodel.Node {
	sample := f.samples[:min(len(f.samples), 1)]
	node := mapmodel.String(name, f.value)
	// Under these names, what looks like a test would be taken for a loop's key in the wrong place.
	if isColumn && f.nameWords > 0 && slices.Contains([]string{"where", "assert", "warn"}, name) {
		node = mapmodel.Table(name, mapmodel.String("value", f.value))
	}
	if isColumn && f.typeName != "" {
		node = mapmodel.Table(name, mapmodel.String("value", f.value), mapmodel.String("type", f.typeName))
	}
	node.Doc = docLines(f.doc)
	return node.WithComment(display.Samples(sample, sampleWidth))
}

func docLines(doc string) []string {
	if doc == "" {
		return nil
	}
	return []string{doc}
}
