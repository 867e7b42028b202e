// Package database loads the tables of a [mapper.Job] into PostgreSQL or SQLite, in one transaction.
//
// It is apart from mapper so that programs which write only files do not link the clients.
package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/mapper"
)

// IfExists says what a load does to a table that is already there.
type IfExists string

const (
	Fail    IfExists = "fail"    // refuse the load; the default
	Append  IfExists = "append"  // add the rows
	Replace IfExists = "replace" // put the map's columns and rows in its place
	Merge   IfExists = "merge"   // update the rows with the same unique columns, and add the others
)

// Sink is a [mapper.Sink] that writes every table of a job to a database, or none.
// Each job makes a connection of its own.
type Sink struct {
	// Target is a postgres:// URL, which the PG variables and .pgpass complete, or the path of an SQLite file.
	Target   string
	IfExists IfExists
	// Schema is the PostgreSQL schema of the tables, which is created if need be. It defaults to the current one.
	Schema string
	// TablePrefix goes before the name of each table.
	TablePrefix string

	// LoadID, if set, makes the load happen once, however often the job is run. It is stored with the rows,
	// in the table xmlrows_loads. A job whose id is there calls Repeated, if that is set, and changes nothing in
	// the database. It still reads its inputs, so that it gives the result and the reports that a crash has lost.
	LoadID   string
	Repeated func()
}

// Error is a failure of the database. It never holds a password.
type Error struct {
	Database string // its name for people
	Cause    Cause
	Err      error
}

// Cause says what must change before a load can succeed.
type Cause int

const (
	// Unavailable is a database that is down, full or locked, or does not let the user in or write.
	Unavailable Cause = iota
	// Mismatch is a table that is in the way, or does not fit the map. No input has been read.
	Mismatch
	// BadRows is rows that the database refused, as for a key that it has already.
	BadRows
)

func (e *Error) Error() string { return e.Database + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// IsTarget reports whether the name of an output is meant for a database: by an SQLite
// extension, or as the URL of one. [Sink.Validate] refuses the URLs of other databases.
func IsTarget(output string) bool {
	extension := strings.ToLower(filepath.Ext(output))
	return IsURL(output) || slices.Contains([]string{".sqlite", ".sqlite3", ".db"}, extension)
}

// IsURL reports whether text looks like the URL of a database, and so may hold a password.
func IsURL(text string) bool {
	scheme, _, isURL := strings.Cut(strings.ToLower(text), ":/")
	return isURL && (strings.Contains(scheme, "postg") || strings.Contains(scheme, "sql"))
}

// Validate reports a mistake in the fields, without connecting.
func (s Sink) Validate() error {
	switch {
	case s.Target == "":
		return errors.New("database: a Sink needs a Target")
	case !slices.Contains([]IfExists{"", Fail, Append, Replace, Merge}, s.IfExists):
		return fault.Errorf("%s takes fail, append, replace or merge, not %q", fault.IfExists.Name(), s.IfExists)
	case IsURL(s.Target):
		_, err := parseURL(s.Target)
		return err
	}
	return s.checkPlace(SQLite)
}

func (s Sink) checkPlace(d Dialect) error {
	if d == SQLite && s.Schema != "" {
		return fault.Errorf("SQLite has no schemas; use %s in place of %s",
			fault.TablePrefix.Name(), fault.Schema.Name())
	}
	return nil
}

// String names the database without its password.
func (s Sink) String() string {
	if !IsURL(s.Target) {
		return s.Target
	}
	config, err := parseURL(s.Target)
	if err != nil {
		return "the database"
	}
	name := cmp.Or(config.Database, config.User)
	return fmt.Sprintf("postgres://%s@%s:%d/%s", config.User, config.Host, config.Port, name)
}

// Files lists the file that is written, if the database is one, so that a job does not write over what it reads.
func (s Sink) Files([]mapper.Schema) []string {
	if IsURL(s.Target) {
		return nil
	}
	return []string{s.Target}
}

// Begin implements [mapper.Sink]. It connects, and creates the tables or checks those that are there.
func (s Sink) Begin(ctx context.Context, schemas []mapper.Schema) (mapper.Transaction, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	l := &load{Sink: s, ctx: ctx, dialect: SQLite}
	if IsURL(s.Target) {
		l.dialect, l.store = PostgreSQL, &postgres{}
	} else {
		l.store = &sqlite{}
	}
	if err := l.begin(schemas); err != nil {
		l.Abort()
		return nil, l.describe(err)
	}
	return l, nil
}
