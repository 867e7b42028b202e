package database

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/mapper"
)

// A table is one of the map's, as a database has it.
type table struct {
	schema, name string
	sql          string // both, quoted
	columns      []column
	key          []int // the unique columns

	merges bool
	refers bool // it has a foreign key
	// missingKeysDiffer says that its constraint lets in any number of rows with a NULL in the key.
	missingKeysDiffer bool
}

type column struct {
	name     string
	kind     xsd.Type // in the map
	required bool
	holds    capacity
}

// A capacity is the values that a column stores exactly. A bound of 0 is none.
type capacity struct {
	declared string   // the type in SQL
	kind     xsd.Type // String takes any value
	unknown  bool     // a type such as uuid, whose text only the database can judge

	characters  int
	keyBytes    int
	bits        int        // of an integer
	digits      xsd.Digits // of a decimal
	significant int        // digits of a float
	// parsed says that a date or time is not stored as text, but in UTC and with so many places of a second.
	parsed bool
	places int
}

// layOut names the tables of a job, and that of the loads' ids.
func (d Dialect) layOut(schema, prefix string, schemas []mapper.Schema) (loads *table, tables []*table) {
	names := d.newNames()
	for _, s := range append([]mapper.Schema{loadsSchema()}, schemas...) {
		name := s.Name
		if s.Folder != "" {
			name = s.Folder + "_" + name
		}
		t := &table{schema: schema, name: names.claim(prefix + name)}
		if t.sql = quote(t.name); schema != "" {
			t.sql = quote(schema) + "." + t.sql
		}
		d.layOutColumns(t, s)
		tables = append(tables, t)
	}
	return tables[0], tables[1:]
}

func (d Dialect) layOutColumns(t *table, s mapper.Schema) {
	names := d.newNames()
	if d == PostgreSQL {
		for _, system := range []string{"tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"} {
			names.claim(system)
		}
	}
	for _, f := range s.Fields {
		kind, _ := xsd.ParseType(f.Type)
		holds := d.capacityFor(kind, xsd.Digits{Precision: f.Precision, Scale: f.Scale})
		t.columns = append(t.columns, column{names.claim(f.Name), kind, f.Required, holds})
	}
	for _, name := range s.Unique {
		t.key = append(t.key, slices.IndexFunc(s.Fields, func(f mapper.Field) bool { return f.Name == name }))
	}
	if d == PostgreSQL {
		for _, c := range t.key {
			t.columns[c].holds.keyBytes = maxPostgresKey
		}
	}
}

func (t *table) columnList() string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = quote(c.name)
	}
	return strings.Join(names, ", ")
}

func (t *table) keyList() string {
	return t.joinKey(", ", func(c column) string { return quote(c.name) })
}

func (t *table) joinKey(separator string, term func(column) string) string {
	terms := make([]string, len(t.key))
	for i, c := range t.key {
		terms[i] = term(t.columns[c])
	}
	return strings.Join(terms, separator)
}

func (t *table) keyMayBeMissing() bool {
	return slices.ContainsFunc(t.key, func(c int) bool { return !t.columns[c].required })
}

// quote makes any name an identifier. No database takes a NUL in one.
func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// names hands out identifiers that a database tells apart.
type names struct {
	dialect Dialect
	taken   map[string]bool
}

func (d Dialect) newNames() names { return names{d, map[string]bool{}} }

func (n names) claim(wanted string) string {
	wanted = strings.ReplaceAll(wanted, "\x00", "_")
	for number, name := 2, wanted; ; number++ {
		name = n.dialect.shorten(name)
		key := name
		if n.dialect != PostgreSQL {
			key = strings.ToLower(name)
		}
		if !n.taken[key] {
			n.taken[key] = true
			return name
		}
		name = fmt.Sprint(wanted, "_", number)
	}
}

// shorten ends a long name with a hash of the whole, so that it does not depend on the map's other names.
func (d Dialect) shorten(name string) string {
	const maxBytes = 63 // PostgreSQL cuts off the rest
	if d != PostgreSQL || len(name) <= maxBytes {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	suffix := fmt.Sprintf("_%x", sum[:4])
	return strings.ToValidUTF8(name[:maxBytes-len(suffix)], "") + suffix
}
