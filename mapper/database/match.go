package database

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/fault"
)

// existing is a table that a load finds in the database.
type existing struct {
	isTable bool
	refers  bool
	columns []existingColumn
	keys    []existingKey
}

type existingColumn struct {
	name       string
	holds      capacity
	notNull    bool
	hasDefault bool
	generated  bool
}

// An existingKey is a unique index on whole columns of all rows.
type existingKey struct {
	columns    []string
	nullsAlike bool
}

// addColumns takes rows of a name, a type, and 1 for each of NOT NULL, a default and being generated.
func (e *existing) addColumns(rows [][]string, capacityOf func(declared string) capacity) {
	for _, row := range rows {
		e.columns = append(e.columns, existingColumn{
			name: row[0], holds: capacityOf(row[1]),
			notNull: row[2] == "1", hasDefault: row[3] == "1", generated: row[4] == "1",
		})
	}
}

// addKeys takes rows of an index's name, one of its columns, and 1 if it takes NULLs for alike. They are in order.
func (e *existing) addKeys(rows [][]string) {
	for i, row := range rows {
		if i == 0 || row[0] != rows[i-1][0] {
			e.keys = append(e.keys, existingKey{nullsAlike: row[2] == "1"})
		}
		key := &e.keys[len(e.keys)-1]
		key.columns = append(key.columns, row[1])
	}
}

// match gives the map's columns the names and capacities that they have in the table, or lists all that differs.
func (t *table) match(found *existing) error {
	t.refers = found.refers
	var problems []string
	pairs := t.pair(found)
	for i, at := range pairs {
		c := &t.columns[i]
		if at < 0 {
			problems = append(problems, fmt.Sprintf("it has no column %q", c.name))
			continue
		}
		switch there := found.columns[at]; {
		case there.generated:
			problems = append(problems, fmt.Sprintf("its column %q is generated", there.name))
		case !there.holds.takes(c.kind):
			problems = append(problems, fmt.Sprintf("its column %q is %s, and the map's is %s",
				there.name, there.holds.declared, c.kind.Name()))
		default:
			there.holds.keyBytes = c.holds.keyBytes
			c.name, c.holds = there.name, there.holds
		}
	}
	for at, there := range found.columns {
		if there.notNull && !there.hasDefault && !there.generated && !slices.Contains(pairs, at) {
			problems = append(problems, fmt.Sprintf("its column %q needs a value, and the map has none", there.name))
		}
	}
	if problems != nil {
		return mismatch(errors.New("it does not fit the map:\n  " + strings.Join(problems, "\n  ")))
	}
	return nil
}

// pair returns the index in found of each column, or -1. SQL without quotes
// makes names lower case, so one that differs only in case will do.
func (t *table) pair(found *existing) []int {
	pairs := make([]int, len(t.columns))
	for i, c := range t.columns {
		pairs[i] = slices.IndexFunc(found.columns, func(e existingColumn) bool { return e.name == c.name })
	}
	for i, c := range t.columns {
		for at, there := range found.columns {
			if pairs[i] < 0 && strings.EqualFold(there.name, c.name) && !slices.Contains(pairs, at) {
				pairs[i] = at
			}
		}
	}
	return pairs
}

// takes reports whether a column of the map can go here. Each value must still pass the limits.
func (h capacity) takes(kind xsd.Type) bool {
	switch {
	case kind == xsd.String:
		return true
	case h.kind == xsd.String:
		return !h.unknown
	}
	return h.kind == kind ||
		kind == xsd.Integer && h.kind == xsd.Decimal ||
		kind == xsd.Boolean && h.kind == xsd.Integer
}

func (t *table) findKey(found *existing) (existingKey, bool) {
	for _, key := range found.keys {
		isAbsent := func(c int) bool { return !slices.Contains(key.columns, t.columns[c].name) }
		if len(key.columns) == len(t.key) && !slices.ContainsFunc(t.key, isAbsent) {
			return key, true
		}
	}
	return existingKey{}, false
}

func (t *table) mergeInto(found *existing) error {
	key, ok := t.findKey(found)
	if !ok {
		return mismatch(fault.Errorf("%s needs a unique constraint on (%s), and it has none",
			fault.IfExists.To(string(Merge)), t.keyList()))
	}
	t.merges, t.missingKeysDiffer = true, t.keyMayBeMissing() && !key.nullsAlike
	return nil
}

// isAsCreated reports whether creating the table anew would give the same columns and key.
func (t *table) isAsCreated(found *existing) bool {
	_, hasKey := t.findKey(found)
	return (hasKey || len(t.key)+len(found.keys) == 0) &&
		slices.EqualFunc(t.columns, found.columns, func(c column, e existingColumn) bool {
			return c.name == e.name && c.holds.declared == e.holds.declared && c.required == e.notNull && !e.generated
		})
}
