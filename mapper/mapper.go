// Package mapper turns parent-child XML of any size into rows, as a TOML map
// describes them. It streams: memory depends on the map, not on the size of the
// document, and the rows are those that the whole document in memory would give.
//
// [Load] or [Parse] a map once. Then write tables with [Map.Convert], or range
// over [Map.Rows]. The map language is described in docs/maps.md, and
// docs/library.md is a guide to this package.
//
// For more than one reader and one table:
//
//   - A [Job] converts many [Inputs] into files, a database or a [Sink] of your
//     own, and can set bad records aside. Jobs may share a [Budget].
//   - A [ChunkReader] reads some rows at a time, from a cursor that can be stored.
//   - A [Splitter] cuts a document into smaller ones.
//
// If you have no map yet:
//
//   - A [Chooser] takes one from a [Catalog], or infers one.
//   - [Inspect] outlines documents, and [Infer] writes a map for them.
//   - [LoadXSD] reads an XML Schema, which drafts maps and validates documents.
package mapper

import (
	"io/fs"
	"maps"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// Map is a checked and compiled map. It never changes, so any number of
// goroutines may use it at once.
type Map struct {
	file   *mapfile.Map
	params map[string]string
	plan   *engine.Plan
}

// Load reads the map at path, and the files that it names: lookups, and maps that it extends or includes.
// The ready maps that it can extend are the built-in ones. Faults in the map give a [*MapError].
func Load(path string) (*Map, error) {
	return compile(mapfile.Load(path))
}

// LoadFS is [Load] for a file system, such as an embedded one. It opens nothing
// outside it, so the FS of an [os.Root] confines a map to a folder.
func LoadFS(files fs.FS, name string) (*Map, error) {
	return compile(mapfile.Source{FS: files}.Load(mapfile.Origin{Name: name}))
}

// Parse reads a map from its text; name stands for it in messages. It opens no file, so the map
// can extend a built-in one, but needs [Load] or [LoadFS] if it names a file.
func Parse(name, text string) (*Map, error) {
	return compile(mapfile.Parse(name, []byte(text), nil))
}

func compile(file *mapfile.Map, err error) (*Map, error) {
	if err != nil {
		return nil, err
	}
	return (&Map{file: file}).WithParams(nil)
}

// WithParams returns a map that has these values for names under [params].
func (m *Map) WithParams(params map[string]string) (*Map, error) {
	all := map[string]string{}
	maps.Copy(all, m.params)
	maps.Copy(all, params)
	plan, err := m.file.Compile(all)
	if err != nil {
		return nil, err
	}
	return &Map{file: m.file, params: all, plan: plan}, nil
}

// Table is a loop that has columns.
type Table struct {
	Name    string
	Columns []Column
}

// Column is one column of a table.
type Column struct {
	Name string
	Type string // string, integer, decimal, decimal(P,S), boolean, date or datetime
}

// Tables lists the map's tables in written order.
func (m *Map) Tables() []Table {
	tables := make([]Table, len(m.file.Tables))
	for i, table := range m.file.Tables {
		tables[i].Name = table.Name
		for _, column := range table.Columns {
			tables[i].Columns = append(tables[i].Columns, Column{column.Name, column.TypeName()})
		}
	}
	return tables
}
