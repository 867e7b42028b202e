//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/output/dbtest"
)

func watchInto(target string) []string {
	return []string{"watch", "in", "--min-age", "0", "--poll", "5ms",
		"--rejects", "rejects", "--archive", "done", "-o", target}
}

func (y yard) expectRows(db dbtest.DB, want []string) {
	y.Helper()
	got := strings.Fields(db.Text("SELECT file || ',' || n FROM t"))
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		y.Errorf("rows (-want +got):\n%s", diff)
	}
}

func TestKilledWatcherLoadsEachRowOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		y, args := newYard(t), append(watchInto(db.Target), "--jobs", "2")
		var rows []string
		files := 0
		for range *kills {
			for slot := range 8 {
				if name := fmt.Sprintf("in/%d.xml", slot); y.contents(name) == nil {
					files++
					rows = append(rows, y.upload(name, fmt.Sprint("f", files), 50, "<i>bad</i>")...)
				}
			}
			y.kill(args)
		}
		y.finish(append(args, "--once"))
		y.expectRows(db, rows)
		if done, rejects := len(y.contents("done/*")), len(y.contents("rejects/*")); done != files || rejects != files {
			t.Errorf("%d files archived and %d of rejects, want %d", done, rejects, files)
		}
		y.expectNoLitter("in", "done", "rejects")
		t.Logf("%d kills, %d files", *kills, files)
	})
}

func TestWatcherLoadsTheSameFileForEachArrival(t *testing.T) {
	y, db := newYard(t), dbtest.SQLite(t)
	args := append(watchInto(db.Target), "--once")
	rows := y.upload("in/a.xml", "a", 2, "")
	y.finish(args)
	must(t, os.Rename(y.path("done/a.xml"), y.path("in/a.xml")))
	y.finish(args)
	y.expectRows(db, append(rows, rows...))
}

func TestWatcherOutlastsTheDatabase(t *testing.T) {
	y, db := newYard(t), dbtest.Postgres(t)
	var cutAt atomic.Value
	target := db.Relay(func(piece []byte) bool {
		text, _ := cutAt.Load().(string)
		return bytes.Contains(piece, []byte(text))
	})
	args := append(watchInto(target), "--once")
	rows := y.upload("in/a.xml", "a", 3, "<i>bad</i>")
	for _, step := range [][2]string{
		{"", `"status":"postponed"`},
		{"COPY", `"status":"postponed"`},
		{"COMMIT\x00", "not known whether the rows were committed"},
		{"never", "were not loaded again"},
	} {
		cutAt.Store(step[0])
		if printed, _ := y.command(args).CombinedOutput(); !strings.Contains(string(printed), step[1]) {
			t.Errorf("cut at %q, it logs %s", step[0], printed)
		}
	}
	y.expectRows(db, rows)
	if len(y.contents("done/*")) != 1 || len(y.contents("rejects/*")) != 1 {
		t.Error("the file or its rejects are missing")
	}
}

func TestKilledReplaceChangesNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		y := newYard(t)
		rows := y.upload("a.xml", "a", 3, "")
		y.finish([]string{"convert", "a.xml", "-o", db.Target})
		cmd := y.command([]string{"convert", "-o", db.Target, "--if-exists", "replace"})
		input, err := cmd.StdinPipe()
		must(t, err)
		must(t, cmd.Start())
		// More than SQLite's cache holds, so that the file itself is written to.
		group := "<g><name>" + strings.Repeat("x", 2000) + "</name>" + strings.Repeat("<i>1</i>", 4) + "</g>"
		_, err = fmt.Fprint(input, "<r>", strings.Repeat(group, 8000))
		must(t, err)
		must(t, cmd.Process.Kill())
		_ = cmd.Wait()
		y.expectRows(db, rows)
	})
}

func TestFullDiskChangesNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.DB) {
		y := newYard(t)
		rows := y.upload("a.xml", "a", 3, "")
		y.finish([]string{"convert", "a.xml", "-o", db.Target})
		y.upload("b.xml", strings.Repeat("b", 1000), 3000, "")
		if db.IsPostgres { // the server's own disk is out of reach
			db.Rows(`CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
				CREATE TRIGGER late AFTER INSERT ON t FOR EACH ROW WHEN (NEW.n = 2000) EXECUTE FUNCTION full_disk()`)
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-c",
			`ulimit -f 1000; exec xmlrows convert -m map.toml -o "$0" --if-exists replace --stats stats.json b.xml`,
			db.Target)
		cmd.Dir = y.folder
		printed, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != statusFailed || !bytes.Contains(printed, []byte("disk")) {
			t.Errorf("%v: %s", cmd.ProcessState, printed)
		}
		if _, err := os.Stat(db.Target + "-journal"); err == nil || y.contents("stats.json") != nil {
			t.Error("a journal or the counts were left behind")
		}
		y.expectRows(db, rows)
	})
}
