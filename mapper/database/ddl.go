package database

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/mapper"
)

// Dialect is a database's kind of SQL.
type Dialect string

const (
	PostgreSQL Dialect = "postgres"
	SQLite     Dialect = "sqlite"
	DuckDB     Dialect = "duckdb" // only for DDL
)

// DDL returns the statements that create the tables, placed by the sink's Schema and TablePrefix.
// It needs no Target.
func (s Sink) DDL(d Dialect, schemas []mapper.Schema) (string, error) {
	if d != PostgreSQL && d != SQLite && d != DuckDB {
		return "", fmt.Errorf("there is no dialect %q; choose postgres, sqlite or duckdb", d)
	}
	if err := s.checkPlace(d); err != nil {
		return "", err
	}
	var statements []string
	schema := d.shorten(s.Schema)
	if schema != "" {
		statements = append(statements, "CREATE SCHEMA IF NOT EXISTS "+quote(schema))
	}
	_, tables := d.layOut(schema, s.TablePrefix, schemas)
	for _, t := range tables {
		statements = append(statements, d.create(t)...)
	}
	return strings.Join(statements, ";\n\n") + ";\n", nil
}

// capacityFor returns the type that a new table gives to one of the map's.
func (d Dialect) capacityFor(kind xsd.Type, digits xsd.Digits) capacity {
	if d == SQLite {
		// Its only numbers are int64 and float64, so a decimal is text.
		if kind == xsd.Integer || kind == xsd.Boolean {
			return sqliteCapacity("INTEGER")
		}
		return sqliteCapacity("TEXT")
	}
	if d == DuckDB {
		// Its plain numeric has three places. This is the type that Parquet output has.
		digits = cmp.Or(digits, xsd.Digits{Precision: xsd.MaxPrecision, Scale: 18})
	}
	switch {
	case kind == xsd.Integer:
		return postgresCapacity("bigint")
	case kind == xsd.Decimal && digits.IsSet():
		return postgresCapacity(fmt.Sprintf("numeric(%d,%d)", digits.Precision, digits.Scale))
	case kind == xsd.Decimal:
		return postgresCapacity("numeric")
	case kind == xsd.DateTime:
		return postgresCapacity("timestamp without time zone")
	case kind == xsd.String:
		return postgresCapacity("text")
	}
	return postgresCapacity(kind.Name())
}

func (d Dialect) create(t *table) []string {
	var lines []string
	for _, c := range t.columns {
		line := quote(c.name) + " " + c.holds.declared
		if c.required {
			line += " NOT NULL"
		}
		lines = append(lines, line)
	}
	switch {
	case d == PostgreSQL && t.keyMayBeMissing():
		lines = append(lines, "UNIQUE NULLS NOT DISTINCT ("+t.keyList()+")")
	case len(t.key) > 0:
		lines = append(lines, "UNIQUE ("+t.keyList()+")")
	}
	statements := []string{fmt.Sprintf("CREATE TABLE %s (\n  %s\n)", t.sql, strings.Join(lines, ",\n  "))}
	if d == SQLite && t.keyByValue() != t.keyList() {
		statements = append(statements,
			fmt.Sprintf("CREATE UNIQUE INDEX %s ON %s (%s)", quote("xmlrows_key_"+t.name), t.sql, t.keyByValue()))
	}
	return statements
}

// replace returns the statements that create some tables anew and empty others.
func (d Dialect) replace(dropped, emptied []*table) (statements []string) {
	each := func(verb string, tables []*table) {
		for i, t := range tables {
			if d == PostgreSQL && i > 0 { // which refuses to take tables one by one if they refer to each other
				statements[len(statements)-1] += ", " + t.sql
			} else {
				statements = append(statements, verb+" "+t.sql)
			}
		}
	}
	var kept []*table
	for _, t := range emptied {
		if t.refers && len(dropped) > 0 { // its foreign key may hold on to one of those
			dropped = append(dropped, t)
		} else {
			kept = append(kept, t)
		}
	}
	each("DROP TABLE", dropped)
	if d == PostgreSQL {
		each("TRUNCATE", kept)
	} else {
		each("DELETE FROM", kept)
	}
	for _, t := range dropped {
		statements = append(statements, d.create(t)...)
	}
	return statements
}

// keyByValue returns the terms of an SQLite index that compares keys as a map's unique does.
// A plain one would tell 1.0 from 1.00, and one NULL from another.
func (t *table) keyByValue() string {
	const (
		hasOffset = "substr(@, -6, 1) IN ('+', '-') AND substr(@, -3, 1) = ':'"
		clock     = "CASE WHEN " + hasOffset + " THEN substr(@, 1, length(@) - 6) ELSE rtrim(@, 'Z') END"
		offset    = "CASE WHEN " + hasOffset + " THEN substr(@, -6) ELSE '' END"
		seconds   = "strftime('%s', substr(@, 1, 19) || " + offset + ")"
	)
	return t.joinKey(", ", func(c column) string {
		term := "@"
		switch c.kind {
		case xsd.Decimal:
			term = "CASE WHEN instr(@, '.') THEN rtrim(rtrim(@, '0'), '.') ELSE @ END"
		case xsd.Date:
			term = clock
		case xsd.DateTime:
			term = "ifnull(" + seconds + " || rtrim(rtrim(substr(" + clock + ", 20), '0'), '.'), @)"
		}
		if !c.required {
			term = "ifnull(" + term + ", x'')" // a blob equals no text or number
		}
		return strings.ReplaceAll(term, "@", quote(c.name))
	})
}
