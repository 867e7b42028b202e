// Package dbtest gives a test an empty database of each kind.
package dbtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/ncruces/go-sqlite3"
)

// Variable holds the URL of a PostgreSQL server for tests, as .ci/with-postgres sets it.
const Variable = "XMLROWS_TEST_POSTGRES"

// Null stands for NULL among the results.
const Null = "<null>"

// DB is a database that lasts as long as its test.
type DB struct {
	Target     string
	IsPostgres bool
	t          *testing.T
	conn       *pgconn.PgConn
}

// Each runs a test with SQLite and with PostgreSQL.
func Each(t *testing.T, test func(*testing.T, DB)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns a file that does not exist yet.
func SQLite(t *testing.T) DB { return DB{Target: filepath.Join(t.TempDir(), "rows.sqlite"), t: t} }

// Postgres returns a URL whose search path is a new schema, or skips the test if no server is named.
func Postgres(t *testing.T) DB {
	if os.Getenv(Variable) == "" {
		t.Skip(Variable + " is not set")
	}
	server, err := url.Parse(os.Getenv(Variable))
	if err != nil {
		t.Fatal(Variable + " is not a URL")
	}
	schema, options := "test_"+strings.ToLower(rand.Text()), server.Query()
	options.Set("search_path", schema)
	server.RawQuery = options.Encode()
	conn, err := pgconn.Connect(t.Context(), server.String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	db := DB{server.String(), true, t, conn}
	db.Rows("CREATE SCHEMA " + schema)
	t.Cleanup(func() { db.Rows("DROP SCHEMA " + schema + " CASCADE") })
	return db
}

// Pick returns the text for this kind of database.
func (db DB) Pick(postgres, sqlite string) string {
	if db.IsPostgres {
		return postgres
	}
	return sqlite
}

// Text returns the rows of the last statement, with | between values and a space between rows.
func (db DB) Text(sql string) string {
	db.t.Helper()
	var lines []string
	for _, row := range db.Rows(sql) {
		lines = append(lines, strings.Join(row, "|"))
	}
	return strings.Join(lines, " ")
}

// Expect fails the test unless a query gives the Text that is wanted.
func (db DB) Expect(sql, want string) {
	db.t.Helper()
	if got := db.Text(sql); got != want {
		db.t.Errorf("%s\ngives %q\n want %q", sql, got, want)
	}
}

// Tables returns the names of the tables, in order.
func (db DB) Tables() string {
	return db.Text(db.Pick("SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1",
		"SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1"))
}

// Rows runs statements, and returns the rows of the last.
func (db DB) Rows(sql string) [][]string {
	db.t.Helper()
	rows, err := db.Try(sql)
	if err != nil {
		db.t.Fatalf("%s: %v", sql, err)
	}
	return rows
}

// Try is Rows for statements that may fail.
func (db DB) Try(sql string) ([][]string, error) {
	if db.IsPostgres {
		return queryPostgres(db.conn, sql)
	}
	return querySQLite(db.Target, sql)
}

func queryPostgres(conn *pgconn.PgConn, sql string) (rows [][]string, err error) {
	results, err := conn.Exec(context.Background(), sql).ReadAll()
	if err != nil {
		return nil, err
	}
	for _, values := range results[len(results)-1].Rows {
		row := make([]string, len(values))
		for i, value := range values {
			if row[i] = string(value); value == nil {
				row[i] = Null
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func querySQLite(path, sql string) (rows [][]string, err error) {
	conn, err := sqlite3.Open(path)
	if err != nil {
		return nil, err
	}
	defer conn.Close() //nolint:errcheck // all has been read
	if err := conn.BusyTimeout(time.Minute); err != nil {
		return nil, err
	}
	for {
		statement, rest, err := conn.Prepare(sql)
		if statement == nil {
			return rows, err
		}
		for rows, sql = nil, rest; statement.Step(); {
			row := make([]string, statement.ColumnCount())
			for i := range row {
				if row[i] = Null; statement.ColumnType(i) != sqlite3.NULL {
					row[i] = statement.ColumnText(i)
				}
			}
			rows = append(rows, row)
		}
		if err := statement.Close(); err != nil {
			return nil, err
		}
	}
}
