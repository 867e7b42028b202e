package mapfile

import (
	"context"
	"fmt"
	"io"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/output"
)

// planLookup compiles the table of keys, values and lines that a lookup reads from XML, or reports why it cannot.
// Its expressions know the map's namespaces, but no parameters: the file is read before those are set.
func (d *decoder) planLookup(table *mapmodel.Node) *engine.Plan {
	loop := spec.Loop{Name: table.Name, Each: d.expr(table.Child("each")), Columns: []spec.Column{
		{Name: "key", Value: d.expr(table.Child("key"))},
		{Name: "value", Value: d.expr(table.Child("value"))},
		{Name: "line", Value: spec.Expr{Text: "source-line()"}},
	}}
	if loop.Each.ID == 0 || loop.Columns[0].Value.ID == 0 || loop.Columns[1].Value.ID == 0 {
		return nil
	}
	plan, faults := engine.Compile(&spec.Spec{
		Namespaces: d.m.Spec.Namespaces, KeepSpace: d.m.Spec.KeepSpace, Document: spec.Loop{Loops: []spec.Loop{loop}},
	})
	for _, fault := range faults {
		at := table.Child("each").ValueAt
		if fault.ID != 0 {
			at = d.m.exprs[fault.ID-1].PosIn(fault.Offset)
		}
		d.add(at, fault.Message)
	}
	if len(faults) > 0 {
		return nil
	}
	return plan
}

// readXMLLookup streams a file as if it were an input. Its errors start with the file's name.
func readXMLLookup(plan *engine.Plan, name string, file io.Reader, encoding string) (map[string]string, error) {
	rows := &lookupRows{entries: map[string]string{}}
	runner := plan.NewRunner(engine.Options{})
	out := engine.Output{Tables: []engine.Table{{Rows: rows}}}
	index := 0
	for document, err := range input.Documents(name, file, input.Options{Encoding: encoding}) {
		if err != nil {
			return nil, err
		}
		index++
		rows.document = document.Name
		in := engine.Input{Name: document.Name, Index: index, Reader: document.Reader, Reread: document.Reread}
		if _, err := runner.Run(context.Background(), in, out); err != nil {
			return nil, err
		}
		if err := document.CheckUnchanged(); err != nil {
			return nil, err
		}
	}
	return rows.entries, nil
}

// lookupRows gathers the rows of planLookup's table. One that lacks its key or its value gives no entry.
type lookupRows struct {
	document string
	entries  map[string]string
}

func (*lookupRows) NewEncoder() output.Encoder { return output.Packer{} }

func (l *lookupRows) Write(rows []byte) error {
	var cells [3][]byte
	for len(rows) > 0 {
		rows = output.Unpack(rows, cells[:])
		key, value, line := cells[0], cells[1], cells[2]
		if key == nil || value == nil {
			continue
		}
		if err := addEntry(l.entries, string(key), string(value)); err != nil {
			return fmt.Errorf("%s:%s: %w", l.document, line, err)
		}
	}
	return nil
}
