package database_test

import (
	"fmt"
	"math/big"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/output/dbtest"
	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
	"github.com/xmlrows/xmlrows/maps"
)

func TestEveryReadySampleReadsBackEqual(t *testing.T) {
	catalog, err := mapper.NewCatalog()
	must(t, err)
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		for _, name := range maps.Names() {
			ready, err := catalog.Find(name)
			must(t, err)
			m, err := ready.Load(nil)
			must(t, err)
			samples, _ := filepath.Glob("../../maps/" + name + ".*xml")
			if len(samples) == 0 {
				t.Errorf("%s has no sample", name)
			}
			for _, sample := range samples {
				compareSample(t, db, m, sample)
			}
		}
	})
}

func compareSample(t *testing.T, db dbtest.DB, m *mapper.Map, sample string) {
	run := func(sink mapper.Sink) *mapper.Result {
		inputs, err := mapper.OpenPaths(mapper.ReadOptions{}, sample)
		must(t, err)
		defer inputs.Close()
		result, err := mapper.Job{Map: m, Inputs: inputs, Sink: sink}.Run(t.Context())
		if err != nil {
			t.Errorf("%s: %v", sample, err)
		}
		return result
	}
	want := map[string][][]string{}
	run(mapper.RowFunc(func(row *mapper.Row) error {
		values := row.Strings()
		for i := range values {
			if row.Bytes(i) == nil {
				values[i] = dbtest.Null
			}
		}
		want[row.Table()] = append(want[row.Table()], values)
		return nil
	}))
	prefix := filepath.Base(sample) + " "
	tables := run(database.Sink{Target: db.Target, TablePrefix: prefix}).Tables
	for _, table := range tables {
		got := db.Rows(fmt.Sprintf(`SELECT * FROM "%s%s"`, prefix, table.Name))
		for _, row := range append(got[:len(got):len(got)], want[table.Name]...) {
			for i, field := range table.Fields {
				row[i] = byValue(field.Type, row[i])
			}
		}
		if diff := cmp.Diff(want[table.Name], got); diff != "" {
			t.Errorf("%s, table %s (-want +got):\n%s", sample, table.Name, diff)
		}
	}
}

// byValue writes equal values of a type alike.
func byValue(kind, text string) string {
	switch {
	case text == dbtest.Null:
	case kind == "integer", kind == "decimal":
		if number, ok := new(big.Rat).SetString(text); ok {
			return number.String()
		}
	case kind == "boolean":
		return fmt.Sprint(text[0] == 't' || text == "1")
	case kind == "date", kind == "datetime":
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly, "2006-01-02Z07:00"} {
			if moment, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
				return moment.UTC().String()
			}
		}
	}
	return text
}
