package database

import (
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

const (
	sqliteTable = `SELECT type = 'table' FROM sqlite_schema WHERE name = $1 COLLATE NOCASE AND type <> 'trigger'`

	// An INTEGER PRIMARY KEY numbers the rows by itself.
	sqliteColumns = `
SELECT name, type, "notnull", dflt_value IS NOT NULL OR pk AND upper(type) = 'INTEGER', hidden > 0
FROM pragma_table_xinfo($1) ORDER BY cid`

	// Such a key has no index.
	sqliteKeys = `
SELECT i.name, c.name, 0 FROM pragma_index_list($1) i, pragma_index_info(i.name) c WHERE i."unique" AND NOT i.partial
UNION ALL
SELECT '', name, 0 FROM pragma_table_info($1) WHERE pk
ORDER BY 1`
)

func (s *sqlite) find(t *table) (*existing, error) {
	tables, err := s.query(sqliteTable, t.name)
	if err != nil || len(tables) == 0 {
		return nil, err
	}
	found := &existing{isTable: tables[0][0] == "1"}
	columns, err := s.query(sqliteColumns, t.name)
	if err != nil {
		return nil, err
	}
	found.addColumns(columns, sqliteCapacity)
	keys, err := s.query(sqliteKeys, t.name)
	found.addKeys(keys)
	return found, err
}

// sqliteCapacity follows the rules by which SQLite gives a declared type its affinity.
// Under all but text and none, it turns what looks like a number into an int64 or a float64.
func sqliteCapacity(declared string) capacity {
	h := capacity{declared: declared}
	has := func(word string) bool { return strings.Contains(strings.ToUpper(declared), word) }
	switch {
	case has("INT"):
		h.kind, h.bits = xsd.Integer, 64
	case has("CHAR"), has("CLOB"), has("TEXT"), has("BLOB"), declared == "":
	case has("BOOL"):
		h.kind = xsd.Boolean
	case has("DATETIME"), has("TIMESTAMP"):
		h.kind = xsd.DateTime
	case has("DATE"):
		h.kind = xsd.Date
	default:
		h.kind, h.significant = xsd.Decimal, float64Digits
	}
	return h
}
