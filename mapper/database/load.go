package database

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/mapper"
)

// A store is what differs between the databases, within one transaction.
type store interface {
	// open begins the transaction, and returns the schema of the tables, or "".
	open(ctx context.Context, s Sink) (schema string, err error)
	// query runs one statement, whose parameters are $1, $2 and so on.
	query(sql string, args ...string) ([][]string, error)
	// find returns nil if the table is not there. No other load then creates it until this one ends.
	find(t *table) (*existing, error)
	// start prepares for the rows.
	start(tables []*table) error
	newEncoder() mapper.Encoder
	write(table int, rows []byte) error
	// flush stores all the rows, so that only commit is left to fail.
	flush() error
	commit() error
	// close undoes whatever is not committed. It may be called again.
	close()
}

// loadsVersion is that of the rows in xmlrows_loads.
const loadsVersion = "1"

func loadsSchema() mapper.Schema {
	return mapper.Schema{Name: "xmlrows_loads", Unique: []string{"id"}, Fields: []mapper.Field{
		{Name: "id", Type: "string", Required: true},
		{Name: "started", Type: "datetime", Required: true},
		{Name: "version", Type: "integer", Required: true},
	}}
}

// A load is the transaction of one job.
type load struct {
	Sink
	ctx      context.Context
	dialect  Dialect
	store    store
	tables   []*table
	repeated bool // its id is in the database, so the rows are dropped

	dropped, emptied []*table // to replace them
}

func (l *load) begin(schemas []mapper.Schema) error {
	schema, err := l.store.open(l.ctx, l.Sink)
	if err != nil {
		return err
	}
	loads, tables := l.dialect.layOut(schema, l.TablePrefix, schemas)
	l.tables = tables
	if l.LoadID != "" {
		if err := l.record(loads); err != nil {
			return err
		}
	}
	for _, t := range tables {
		if err := l.prepare(t); err != nil {
			return fmt.Errorf("table %q: %w", t.name, err)
		}
	}
	if !l.repeated {
		if err := l.run(l.dialect.replace(l.dropped, l.emptied)...); err != nil {
			return err
		}
		return l.store.start(tables)
	}
	l.store.close()
	if l.Repeated != nil {
		l.Repeated()
	}
	return nil
}

// record stores the load's id. If a run that has not ended has the same one, the insert waits for its outcome.
func (l *load) record(loads *table) error {
	found, err := l.store.find(loads)
	if err == nil && found == nil {
		err = l.run(l.dialect.create(loads)...)
	}
	if err != nil {
		return err
	}
	insert := fmt.Sprintf("INSERT INTO %s (%s) VALUES ($1, $2, $3) ON CONFLICT (id) DO NOTHING RETURNING 1",
		loads.sql, loads.columnList())
	added, err := l.store.query(insert, l.LoadID, time.Now().UTC().Format("2006-01-02T15:04:05Z"), loadsVersion)
	l.repeated = len(added) == 0
	return err
}

// prepare makes a table ready for the rows, or lists it among those to replace.
func (l *load) prepare(t *table) error {
	if l.IfExists == Merge && len(t.key) == 0 {
		return mismatch(fault.Errorf("%s needs a key; give its loop unique = [...] in the map",
			fault.IfExists.To(string(Merge))))
	}
	found, err := l.store.find(t)
	switch {
	case err != nil:
		return err
	case l.repeated:
		if found != nil {
			_ = t.match(found) // only for the table's limits, which decide the rejects
		}
		return nil
	case found == nil:
		return l.run(l.dialect.create(t)...)
	case !found.isTable:
		return mismatch(errors.New("the name belongs to a view or an index"))
	case l.IfExists == Replace && t.isAsCreated(found):
		t.refers = found.refers
		l.emptied = append(l.emptied, t) // which keeps its indexes, grants and views
		return nil
	case l.IfExists == Replace:
		l.dropped = append(l.dropped, t)
		return nil
	case l.IfExists == Append:
		return t.match(found)
	case l.IfExists == Merge:
		if err := t.match(found); err != nil {
			return err
		}
		return t.mergeInto(found)
	}
	return mismatch(fault.Errorf("it exists already; set %s to append, replace or merge", fault.IfExists.Name()))
}

func (l *load) run(statements ...string) error {
	for _, sql := range statements {
		if _, err := l.store.query(sql); err != nil {
			return err
		}
	}
	return nil
}

func (l *load) NewEncoder(table int) mapper.Encoder {
	return newEncoder(l.tables[table], l.store.newEncoder())
}

func (l *load) Write(table int, rows []byte) error {
	if l.repeated {
		return nil
	}
	return l.describe(l.store.write(table, rows))
}

func (l *load) Flush() error {
	if l.repeated {
		return nil
	}
	return l.describe(l.store.flush())
}

func (l *load) Commit(*mapper.Result) error {
	if err := l.Flush(); err != nil || l.repeated {
		return err
	}
	if err := l.store.commit(); err != nil {
		return l.describe(err)
	}
	l.store.close()
	return nil
}

func (l *load) Abort() { l.store.close() }

// A causedError has a cause other than Unavailable.
type causedError struct {
	error
	cause Cause
}

func (e causedError) Unwrap() error { return e.error }

func mismatch(err error) error { return causedError{err, Mismatch} }
func badRows(err error) error  { return causedError{err, BadRows} }

func (l *load) describe(err error) error {
	switch {
	case err == nil:
		return nil
	case l.ctx.Err() != nil && !errors.Is(err, mapper.ErrInDoubt):
		return l.ctx.Err()
	}
	caused, _ := errors.AsType[causedError](err)
	return &Error{Database: l.String(), Cause: caused.cause, Err: err}
}

// onConflict returns the end of an INSERT that merges on the given terms.
func (t *table) onConflict(terms string) string {
	var sets []string
	for i, c := range t.columns {
		if !slices.Contains(t.key, i) {
			sets = append(sets, fmt.Sprintf("%s = excluded.%[1]s", quote(c.name)))
		}
	}
	if sets == nil {
		return fmt.Sprintf(" ON CONFLICT (%s) DO NOTHING", terms)
	}
	return fmt.Sprintf(" ON CONFLICT (%s) DO UPDATE SET %s", terms, strings.Join(sets, ", "))
}

// missingKey is the error for a row that could not be merged, and would be added again by each load.
func (t *table) missingKey() error {
	return badRows(fmt.Errorf("table %q: a row lacks a value of the key (%s), and the table's constraint "+
		"takes no two such rows for the same; give the column a default in the map, or make it required",
		t.name, t.keyList()))
}
