package database_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/xmlrows/xmlrows/internal/output/dbtest"
	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/mapper/database"
)

func TestBadFileChangesNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		fail := func(how database.IfExists) {
			if _, err := load(t, db, how, parentsAndChildren, family(2000)+"<broken"); err == nil {
				t.Fatal("it loads")
			}
		}
		fail(database.Fail)
		if !db.IsPostgres {
			if left, _ := os.ReadDir(filepath.Dir(db.Target)); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		}
		mustLoad(t, db, "", twoColumns, `<i k="a" v="1"/>`)
		fail(database.Append)
		fail(database.Replace)
		db.Expect("SELECT * FROM t", "a|1")
		if got := db.Tables(); got != "t" {
			t.Error(got)
		}
	})
}

func TestLostConnectionChangesNothing(t *testing.T) {
	db := dbtest.Postgres(t)
	mustLoad(t, db, "", parentsAndChildren, family(1))
	for _, after := range []int64{3000, 200_000, 1_900_000} {
		var sent atomic.Int64
		cut := db
		cut.Target = db.Relay(func(piece []byte) bool { return sent.Add(int64(len(piece))) > after })
		_, err := load(t, cut, database.Replace, parentsAndChildren, family(2000))
		expectError(t, err, database.Unavailable, "connection was lost")
		db.Expect("SELECT count(*) FROM c", "1")
	}
}

func withStats(t *testing.T, job mapper.Job) (stats string, err error) {
	job.Stats.Path = filepath.Join(t.TempDir(), "stats.json")
	must(t, os.WriteFile(job.Stats.Path, []byte("earlier"), 0o666))
	_, err = job.Run(t.Context())
	text, readErr := os.ReadFile(job.Stats.Path)
	must(t, readErr)
	if files, _ := os.ReadDir(filepath.Dir(job.Stats.Path)); len(files) != 1 {
		t.Errorf("left behind: %v", files)
	}
	return string(text), err
}

func TestFailedCommitKeepsTheEarlierReport(t *testing.T) {
	db := dbtest.Postgres(t)
	db.Rows("CREATE TABLE t (k text UNIQUE DEFERRABLE, v text)")
	sink := database.Sink{Target: db.Target, IfExists: database.Append}
	stats, err := withStats(t, newJob(t, sink, twoColumns, `<i k="a"/><i k="a"/>`))
	expectError(t, err, database.BadRows, "(k)=(a)")
	if stats != "earlier" {
		t.Error(stats)
	}
}

// refusesCommit is a sink whose commit fails.
type refusesCommit struct {
	database.Sink
	mapper.Transaction
}

func (r refusesCommit) Begin(ctx context.Context, tables []mapper.Schema) (_ mapper.Transaction, err error) {
	r.Transaction, err = r.Sink.Begin(ctx, tables)
	return r, err
}

func (refusesCommit) Commit(*mapper.Result) error { return errors.ErrUnsupported }

func TestRefusedCommitKeepsTheEarlierReport(t *testing.T) {
	sink := refusesCommit{Sink: database.Sink{Target: dbtest.SQLite(t).Target}}
	stats, err := withStats(t, newJob(t, sink, twoColumns, "<i/>"))
	if !errors.Is(err, errors.ErrUnsupported) || stats != "earlier" {
		t.Error(err, stats)
	}
}

func TestCommitWithoutAnAnswerIsNotRepeated(t *testing.T) {
	db := dbtest.Postgres(t)
	sink := database.Sink{IfExists: database.Append, LoadID: "one"}
	sink.Target = db.Relay(func(piece []byte) bool { return bytes.Contains(piece, []byte("COMMIT\x00")) })
	stats, err := withStats(t, newJob(t, sink, twoColumns, `<i k="a"/>`))
	if !errors.Is(err, mapper.ErrInDoubt) || stats == "earlier" {
		t.Fatal(err, stats)
	}
	repeated := false
	sink.Target, sink.Repeated = db.Target, func() { repeated = true }
	if _, err = newJob(t, sink, twoColumns, `<i k="a"/>`).Run(t.Context()); err != nil || !repeated {
		t.Error(err, repeated)
	}
	db.Expect("SELECT k FROM t", "a")
}

func TestLoadsAtOnceHappenOnceEach(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		var loads sync.WaitGroup
		var repeats atomic.Int64
		for i := range 9 {
			id, fails := fmt.Sprint(i%3), i < 3
			sink := database.Sink{Target: db.Target, IfExists: database.Append, LoadID: id}
			if !fails {
				sink.Repeated = func() { repeats.Add(1) }
			}
			job := newJob(t, sink, twoColumns, `<i k="`+id+`"/>`)
			if fails {
				job.BeforeCommit = func(*mapper.Result) error { return errors.ErrUnsupported }
			}
			loads.Go(func() {
				if result, err := job.Run(t.Context()); result.Rows != 1 || fails != (err != nil) {
					t.Errorf("%d rows, %v", result.Rows, err)
				}
			})
		}
		if loads.Wait(); repeats.Load() != 3 {
			t.Errorf("%d repeats", repeats.Load())
		}
		db.Expect("SELECT k FROM t ORDER BY k", "0 1 2")
	})
}

func TestPasswordComesAsForPsqlAndIsNeverShown(t *testing.T) {
	db := dbtest.Postgres(t)
	target, err := url.Parse(db.Target)
	must(t, err)
	user := target.User.Username()
	password, _ := target.User.Password()
	try := func(who *url.Userinfo) error {
		target.User = who
		_, err := load(t, dbtest.DB{Target: target.String()}, database.Replace, twoColumns, "")
		return err
	}
	err = try(url.UserPassword(user, "hunter2"))
	expectError(t, err, database.Unavailable, "password authentication failed")
	if strings.Contains(err.Error(), "hunter2") {
		t.Error(err)
	}
	file := filepath.Join(t.TempDir(), "pgpass")
	must(t, os.WriteFile(file, []byte("*:*:*:"+user+":"+password), 0o600))
	t.Setenv("PGPASSFILE", file)
	must(t, try(url.User(user)))
	must(t, os.Remove(file))
	t.Setenv("PGPASSWORD", password)
	must(t, try(url.User(user)))
}

func TestMalformedURLDoesNotShowItsPassword(t *testing.T) {
	for _, target := range []string{
		"postgres://u:hun@ter2@127.0.0.1/d", "postgres://u:12/ter2@127.0.0.1/d", "postgres://u:%ter2@127.0.0.1/d",
		"postgres://u:hunter2@127.0.0.1:port/d", "postgres://127.0.0.1/d?password=hunter2&sslmode=no",
		"postgres://u:ter2?x@y@127.0.0.1/d", "mysql://u:hunter2@127.0.0.1/d", "postgres:/u:hunter2@127.0.0.1/d",
		"postgresql+psycopg://u:hunter2@127.0.0.1/d", "postgres://u:hunter2/d",
	} {
		sink := database.Sink{Target: target}
		if err := sink.Validate(); err == nil || strings.Contains(fmt.Sprint(err, sink), "ter2") {
			t.Errorf("%s gives %v and %v", target, err, sink)
		}
	}
}
