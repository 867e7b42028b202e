package database

import (
	"strconv"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/output"
)

const (
	postgresTable = `
SELECT c.oid, (c.relkind IN ('r', 'p'))::int,
  EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND contype = 'f')::int
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = $1 AND c.relname = $2`

	// A domain counts as the type at the bottom of it.
	postgresColumns = `
WITH RECURSIVE typed (number, type, modifier) AS (
  SELECT attnum, atttypid, atttypmod FROM pg_attribute WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped
  UNION ALL
  SELECT number, typbasetype, typtypmod FROM typed JOIN pg_type t ON t.oid = type WHERE typtype = 'd')
SELECT attname, format_type(type, modifier), attnotnull::int, (atthasdef OR attidentity <> '')::int,
  (attgenerated <> '')::int
FROM typed JOIN pg_type t ON t.oid = type JOIN pg_attribute ON attrelid = $1 AND attnum = number
WHERE typtype <> 'd' ORDER BY number`

	// Before version 15 there is no indnullsnotdistinct, and to_jsonb gives NULL for it.
	postgresKeys = `
SELECT indexrelid, attname, (to_jsonb(i) ->> 'indnullsnotdistinct')::boolean::int
FROM pg_index i JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey[0:indnkeyatts - 1])
WHERE indrelid = $1 AND indisunique AND indisvalid AND indimmediate AND indpred IS NULL AND indexprs IS NULL
ORDER BY 3 DESC, 1`
)

func (p *postgres) find(t *table) (*existing, error) {
	tables, err := p.lookUp(t.sql, postgresTable, t.schema, t.name)
	if err != nil || len(tables) == 0 {
		return nil, err
	}
	oid := tables[0][0]
	found := &existing{isTable: tables[0][1] == "1", refers: tables[0][2] == "1"}
	columns, err := p.query(postgresColumns, oid)
	if err != nil {
		return nil, err
	}
	found.addColumns(columns, postgresCapacity)
	keys, err := p.query(postgresKeys, oid)
	found.addKeys(keys)
	return found, err
}

// postgresCapacity reads a type as format_type writes it, such as "timestamp(3) with time zone".
func postgresCapacity(declared string) capacity {
	h := capacity{declared: declared}
	name, rest, hasSize := strings.Cut(declared, "(")
	size, after, _ := strings.Cut(rest, ")")
	first, second, _ := strings.Cut(size, ",")
	length, _ := strconv.Atoi(first) // 0 if there is none
	scale, _ := strconv.Atoi(second)
	switch name + after {
	case "text", "character varying", "character":
		h.characters = length
	case "smallint":
		h.kind, h.bits = xsd.Integer, 16
	case "integer":
		h.kind, h.bits = xsd.Integer, 32
	case "bigint":
		h.kind, h.bits = xsd.Integer, 64
	case "numeric":
		h.kind, h.digits = xsd.Decimal, xsd.Digits{Precision: length, Scale: scale}
	case "real":
		h.kind, h.significant = xsd.Decimal, float32Digits
	case "double precision":
		h.kind, h.significant = xsd.Decimal, float64Digits
	case "boolean":
		h.kind = xsd.Boolean
	case "date":
		h.kind, h.parsed = xsd.Date, true
	case "timestamp without time zone", "timestamp with time zone":
		h.kind, h.parsed, h.places = xsd.DateTime, true, output.MicroPlaces
		if hasSize {
			h.places = length
		}
	default:
		h.unknown = true
	}
	return h
}
