package database

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
	"github.com/xmlrows/xmlrows/internal/sys/filelock"
)

const (
	// busyTimeout is how long a load waits for another program that writes, or at its commit for a reader.
	busyTimeout = time.Minute
	// sqliteMemory lets in a row of the longest value, which is held twice. It is reserved, not used.
	sqliteMemory = 2<<30 - 1
)

// sqlite is a transaction in an SQLite file.
type sqlite struct {
	path    string
	turn    *filelock.Lock
	conn    *sqlite3.Conn
	created bool // the file, which is then removed unless it is committed
	tables  []*inserter
}

func (s *sqlite) open(ctx context.Context, sink Sink) (_ string, err error) {
	// An absolute path is never taken for a URI or for :memory:.
	if s.path, err = filepath.Abs(sink.Target); err != nil {
		return "", err
	}
	if s.turn, err = awaitTurn(ctx, s.path); err != nil {
		return "", err
	}
	file, err := os.OpenFile(s.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if s.created = err == nil; s.created {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	if s.conn, err = sqlite3.OpenContext(sqlite3.WithMaxMemory(ctx, sqliteMemory), s.path); err != nil {
		return "", sqliteError(err)
	}
	s.conn.SetInterrupt(ctx)
	if err := s.conn.BusyTimeout(busyTimeout); err != nil {
		return "", err
	}
	// Foreign keys are off, as in SQLite's own shell: replacing a table must not delete the rows of another.
	// EXTRA also syncs the removal of the journal, without which a power cut could undo the commit.
	const settings = "PRAGMA foreign_keys = OFF; PRAGMA synchronous = EXTRA; PRAGMA cache_size = -8192;"
	return "", sqliteError(s.conn.Exec(settings + "BEGIN IMMEDIATE"))
}

// awaitTurn keeps loads from opening the file while another is at work, which may yet remove it.
func awaitTurn(ctx context.Context, path string) (*filelock.Lock, error) {
	const pause = 10 * time.Millisecond
	folder, name := filepath.Split(atomicfile.Resolve(path))
	for {
		lock, err := filelock.Try(folder + ".xmlrows-" + name + ".lock")
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("cannot write in its folder: %w", failure.Err)
		} else if !errors.Is(err, filelock.ErrHeld) {
			return lock, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (s *sqlite) query(sql string, args ...string) (rows [][]string, err error) {
	statement, _, err := s.conn.Prepare(sql)
	if err != nil {
		return nil, sqliteError(err)
	}
	defer statement.Close() //nolint:errcheck // it repeats Err
	for i, arg := range args {
		if err := statement.BindText(i+1, arg); err != nil {
			return nil, sqliteError(err)
		}
	}
	for statement.Step() {
		row := make([]string, statement.ColumnCount())
		for i := range row {
			row[i] = statement.ColumnText(i)
		}
		rows = append(rows, row)
	}
	return rows, sqliteError(statement.Err())
}

func (s *sqlite) commit() error {
	s.conn.SetInterrupt(context.Background())
	err := s.conn.Exec("COMMIT")
	s.created = s.created && err != nil
	return sqliteError(err)
}

// close ignores errors: whatever it cannot roll back, the next connection does from the journal.
func (s *sqlite) close() {
	if s.conn != nil {
		s.conn.SetInterrupt(context.Background())
		for _, t := range s.tables {
			_, _ = t.one.Close(), t.many.Close()
		}
		_ = s.conn.Exec("ROLLBACK")
		// The lock keeps another program from filling the file between the look and the removal.
		// After a failed write, taking it also plays back the journal.
		_ = s.conn.BusyTimeout(0)
		_ = s.conn.Exec("PRAGMA schema_version")
		s.created = s.created && s.conn.Exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE") == nil
		s.removeIfEmpty()
		_ = s.conn.Close()
	}
	s.removeIfEmpty() // Windows removes only a file that nobody has open
	if s.turn != nil {
		s.turn.Release()
	}
	*s = sqlite{}
}

func (s *sqlite) removeIfEmpty() {
	if info, err := os.Stat(s.path); s.created && err == nil && info.Size() == 0 && os.Remove(s.path) == nil {
		s.created = false
	}
}

// A libraryError words SQLite's error without the library's name.
type libraryError struct{ error }

func (e libraryError) Unwrap() error { return e.error }
func (e libraryError) Error() string { return strings.TrimPrefix(e.error.Error(), "sqlite3: ") }

func sqliteError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sqlite3.CONSTRAINT), errors.Is(err, sqlite3.TOOBIG), errors.Is(err, sqlite3.MISMATCH):
		return badRows(libraryError{err})
	}
	return libraryError{err}
}
