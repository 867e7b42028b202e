package convert

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

// ChooseTables returns the named tables, each once. Without names it returns
// every table if the output holds many, and else the map's main or only one.
func ChooseTables(m *mapfile.Map, names []string, holdsMany bool) ([]mapfile.Table, error) {
	if len(names) == 0 {
		if holdsMany {
			return m.Tables, nil
		}
		names = []string{""}
	}
	var tables []mapfile.Table
	for _, name := range names {
		table, err := m.Table(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(tables, func(t mapfile.Table) bool { return t.Loop == table.Loop }) {
			tables = append(tables, table)
		}
	}
	return tables, nil
}

// Specs describes tables to a destination.
func Specs(tables []mapfile.Table) []destination.Spec {
	specs := make([]destination.Spec, len(tables))
	for i, table := range tables {
		specs[i].Name = table.Name
		for _, column := range table.Columns {
			described := output.Column{Name: column.Name, Type: column.Type, Digits: column.Digits}
			specs[i].Columns = append(specs[i].Columns, described)
		}
	}
	return specs
}

// Open starts a destination for tables, and returns them ready for Job.Tables.
func Open(o destination.Options, tables []mapfile.Table) (*destination.Destination, []Table, error) {
	d, err := destination.Open(o, Specs(tables))
	if err != nil {
		return nil, nil, err
	}
	opened := make([]Table, len(tables))
	for i, table := range tables {
		opened[i] = Table{table, d.Table(i)}
	}
	return d, opened, nil
}
