package uploads

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3/driver"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/xmlrows/xmlrows/internal/server/guard"
)

// historyVersion covers the tables, the JSON of jobs and reports, and the layout of the data folder.
const historyVersion = 1

// The columns before job repeat what queries need of it. A list is one pass over a narrow index,
// and triggers keep the counts, so that a screen which asks every second costs the same in a long history.
const schema = `
CREATE TABLE jobs (
	number   INTEGER PRIMARY KEY,
	id       TEXT NOT NULL UNIQUE,
	owner    TEXT NOT NULL,
	state    TEXT NOT NULL,
	finished INTEGER, -- Unix milliseconds
	search   TEXT NOT NULL,
	job      TEXT NOT NULL
) STRICT;
CREATE INDEX jobs_listed ON jobs (number, owner, state, search);
CREATE INDEX jobs_by_state ON jobs (state, number, owner, search);
CREATE INDEX jobs_by_owner ON jobs (owner, number, state, search);
CREATE INDEX jobs_by_age ON jobs (finished);

CREATE TABLE counts (owner TEXT, state TEXT, jobs INTEGER NOT NULL, PRIMARY KEY (owner, state)) STRICT;
CREATE TRIGGER job_added AFTER INSERT ON jobs BEGIN
	INSERT INTO counts VALUES (new.owner, new.state, 1) ON CONFLICT DO UPDATE SET jobs = jobs + 1;
END;
CREATE TRIGGER job_changed AFTER UPDATE ON jobs BEGIN
	UPDATE counts SET jobs = jobs - 1 WHERE owner = old.owner AND state = old.state;
	INSERT INTO counts VALUES (new.owner, new.state, 1) ON CONFLICT DO UPDATE SET jobs = jobs + 1;
END;
CREATE TRIGGER job_removed AFTER DELETE ON jobs BEGIN
	UPDATE counts SET jobs = jobs - 1 WHERE owner = old.owner AND state = old.state;
END;

CREATE TABLE tokens (
	name    TEXT PRIMARY KEY,
	hash    BLOB NOT NULL UNIQUE,
	created INTEGER NOT NULL
) STRICT;`

var (
	errNoJob      = refusef(http.StatusNotFound, "there is no such job; it may have been deleted or have expired")
	errWrongState = refusef(http.StatusConflict, "the job has changed meanwhile; look at it again")
)

// history is the SQLite database. Readers have connections of their own, so they never wait for the disk to sync.
type history struct{ writer, readers *sql.DB }

func openHistory(path string) (*history, error) {
	const readers = 4
	source := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?_pragma=busy_timeout(60000)"
	h := &history{}
	var err error
	if h.writer, err = driver.Open(source + "&_pragma=journal_mode(wal)&_pragma=synchronous(full)"); err != nil {
		return nil, err
	}
	if h.readers, err = driver.Open(source + "&_pragma=query_only(1)"); err != nil {
		return nil, errors.Join(err, h.writer.Close())
	}
	h.writer.SetMaxOpenConns(1)
	h.readers.SetMaxOpenConns(readers)
	h.readers.SetMaxIdleConns(readers)
	if err := h.prepare(); err != nil {
		return nil, errors.Join(err, h.close())
	}
	return h, nil
}

func (h *history) prepare() error {
	var version int
	if err := h.writer.QueryRow("PRAGMA user_version").Scan(&version); err != nil || version == historyVersion {
		return err
	}
	if version != 0 {
		return fmt.Errorf("the history has version %d, and this xmlrows reads only version %d; use a newer one",
			version, historyVersion)
	}
	_, err := h.writer.Exec(fmt.Sprintf("BEGIN; %s PRAGMA user_version = %d; COMMIT", schema, historyVersion))
	return err
}

func (h *history) close() error { return errors.Join(h.readers.Close(), h.writer.Close()) }

// fold makes a search ignore case, and the way that macOS spells accents in file names.
func fold(text string) string { return cases.Fold().String(norm.NFC.String(text)) }

// columns returns the values of id, owner, state, finished, search and job.
func (j job) columns() []any {
	finished := sql.NullInt64{Int64: j.Finished.UnixMilli(), Valid: !j.Finished.IsZero()}
	search := strings.Join(append([]string{j.Name, j.Owner, j.Map}, j.Maps...), "\n")
	encoded, _ := json.Marshal(j) // it has only plain values
	return []any{j.ID, j.Owner, string(j.State), finished, fold(search), string(encoded)}
}

const insertJob = "INSERT INTO jobs (id, owner, state, finished, search, job) VALUES (?, ?, ?, ?, ?, ?)"

func (h *history) add(j job) error {
	_, err := h.writer.Exec(insertJob, j.columns()...)
	return err
}

// update stores a job whose state is still from, and otherwise gives errWrongState.
func (h *history) update(j job, from state) error {
	result, err := h.writer.Exec(
		"UPDATE jobs SET owner = ?2, state = ?3, finished = ?4, search = ?5, job = ?6 WHERE id = ?1 AND state = ?7",
		append(j.columns(), string(from))...)
	return changed(result, err, errWrongState)
}

// changed returns otherwise for a statement that changed no row.
func changed(result sql.Result, err, otherwise error) error {
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n > 0 {
		return err
	}
	return otherwise
}

func (h *history) find(ctx context.Context, id string) (job, error) {
	jobs, err := collect(ctx, h.readers, scanJob, "SELECT job FROM jobs WHERE id = ? AND state != 'deleted'", id)
	if err != nil {
		return job{}, err
	}
	if len(jobs) == 0 {
		return job{}, errNoJob
	}
	return jobs[0], nil
}

func (h *history) unfinished(ctx context.Context) ([]job, error) {
	return collect(ctx, h.readers, scanJob, "SELECT job FROM jobs WHERE state IN ('queued', 'running') ORDER BY number")
}

// A filter chooses one page of the jobs that a user may see.
type filter struct {
	user   guard.User
	state  state  // or ""
	search string // or ""
	before int64  // a job's number
	limit  int
}

// list returns jobs, newest first, and the before of the next page, or 0.
func (h *history) list(ctx context.Context, f filter) (jobs []job, next int64, err error) {
	var numbers []int64
	scan := func(rows *sql.Rows) (j job, err error) {
		var number int64
		err = rows.Scan(&number, jsonColumn{&j})
		numbers = append(numbers, number)
		return j, err
	}
	index, test := "jobs_listed", "state != 'deleted'"
	if f.state != "" {
		index, test = "jobs_by_state", "state = ?4"
	}
	if !f.user.IsOperator {
		index, test = "jobs_by_owner", test+" AND owner = ?3"
	}
	jobs, err = collect(ctx, h.readers, scan, `
		SELECT number, job FROM jobs WHERE number IN (
			SELECT number FROM jobs INDEXED BY `+index+` WHERE number < ?1 AND instr(search, ?2) AND `+test+`
			ORDER BY number DESC LIMIT ?5)
		ORDER BY number DESC`,
		f.before, fold(f.search), f.user.Name, string(f.state), f.limit+1)
	if err != nil || len(jobs) <= f.limit {
		return jobs, 0, err
	}
	return jobs[:f.limit], numbers[f.limit-1], nil
}

// count returns how many of a user's jobs are in each state.
func (h *history) count(ctx context.Context, user guard.User) (map[state]int64, error) {
	counts := map[state]int64{}
	for _, s := range visibleStates {
		const query = "SELECT coalesce(sum(jobs), 0) FROM counts WHERE state = ? AND (? OR owner = ?)"
		var n int64
		if err := h.readers.QueryRowContext(ctx, query, string(s), user.IsOperator, user.Name).Scan(&n); err != nil {
			return nil, err
		}
		counts[s] = n
	}
	return counts, nil
}

// markExpired marks some of the jobs that ended before a time as deleted, and returns them with any marked earlier.
func (h *history) markExpired(ctx context.Context, before time.Time) ([]string, error) {
	scan := func(rows *sql.Rows) (id string, err error) {
		err = rows.Scan(&id)
		return id, err
	}
	return collect(ctx, h.writer, scan, `
		UPDATE jobs SET state = 'deleted'
		WHERE number IN (SELECT number FROM jobs WHERE finished < ? OR state = 'deleted' LIMIT 500)
		RETURNING id`, before.UnixMilli())
}

func (h *history) forget(ids []string) error {
	list, _ := json.Marshal(ids) // strings
	_, err := h.writer.Exec("DELETE FROM jobs WHERE id IN (SELECT value FROM json_each(?))", string(list))
	return err
}

// jsonColumn scans a column of JSON text into a job.
type jsonColumn struct{ into *job }

func (c jsonColumn) Scan(value any) error {
	text, _ := value.(string)
	return json.Unmarshal([]byte(text), c.into)
}

func scanJob(rows *sql.Rows) (j job, err error) {
	err = rows.Scan(jsonColumn{&j})
	return j, err
}

func collect[T any](
	ctx context.Context, db *sql.DB, scan func(*sql.Rows) (T, error), query string, args ...any,
) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close() //nolint:errcheck // Err reports it
	all := []T{}
	for rows.Next() {
		next, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, next)
	}
	return all, rows.Err()
}
