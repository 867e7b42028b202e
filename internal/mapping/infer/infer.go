// Package infer writes a map for documents from their outline. Run on those
// documents, the map puts every attribute and every text in some cell.
//
// Each element that repeats becomes a loop (loops.go). A loop with one list
// inside hands its values down to it; one with several is a table, which they
// join by key (tables.go).
package infer

import (
	"fmt"

	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

// Text returns the Model as TOML.
func Text(o *outline.Outline, record *outline.Element) string {
	return mapmodel.Print(Model(o, record))
}

// Model returns the map, with counts and samples as comments. With a record, from FindRecord, it has just that table.
func Model(o *outline.Outline, record *outline.Element) *mapmodel.Node {
	b := builder{record: record, steps: newSteps()}
	if record == nil {
		b.sole = soleRecord(o.Document)
	}
	top := b.document(o.Document)
	// Around one list, a record's values are named the same whether or not it is a loop.
	if b.sole != nil && top.listsIn(b.sole) == 1 {
		b = builder{steps: newSteps()}
		top = b.document(o.Document)
	}
	if record != nil {
		narrow(top, record)
	}
	return model(arrange(top), b.steps.declared, record != nil, b.asserts()...)
}

// Map returns the map that Text gives, ready to compile.
func Map(o *outline.Outline) (*mapfile.Map, error) {
	m, err := mapfile.Parse("the inferred map", []byte(Text(o, nil)), nil)
	if err != nil {
		return nil, fmt.Errorf("no map could be inferred; write one, starting from 'xmlrows inspect': %w", err)
	}
	m.WarnUnmatched = false // it names only what is there
	return m, nil
}
