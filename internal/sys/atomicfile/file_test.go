package atomicfile

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, path, content string) *File {
	t.Helper()
	f, err := Create(path)
	must(t, err)
	t.Cleanup(f.Abort)
	_, err = f.Write([]byte(content))
	must(t, err)
	return f
}

// wantFiles checks the name and content of every file in the working folder.
func wantFiles(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			content, err := os.ReadFile(entry.Name())
			must(t, err)
			got[entry.Name()] = string(content)
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("files are %q, want %q", got, want)
	}
}

func TestOnlyACommitReplaces(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o666))

	f := start(t, "out", "aborted")
	f.Abort()
	if err := f.Commit(); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("Commit after Abort: %v", err)
	}
	if err := start(t, "out", "refused").CommitNew(); !errors.Is(err, fs.ErrExist) {
		t.Errorf("CommitNew: %v", err)
	}
	wantFiles(t, map[string]string{"out": "old"})

	f = start(t, "out", "new")
	f.Sync = true
	must(t, f.Commit())
	f.Abort()
	must(t, start(t, "fresh", "fresh").CommitNew())
	wantFiles(t, map[string]string{"out": "new", "fresh": "fresh"})
}

func TestGroupIsAllOrNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o666))
	group := func() Group { return Group{start(t, "b", "2"), start(t, "a", "1"), start(t, "c", "3")} }

	blocked := group()
	must(t, os.Mkdir("c", 0o777))
	if err := blocked.Commit(); err == nil || !strings.HasPrefix(err.Error(), "create c: ") {
		t.Errorf("Commit onto a folder: %v", err)
	}
	must(t, os.Remove("c"))
	if err := group().CommitNew(); !errors.Is(err, fs.ErrExist) {
		t.Errorf("CommitNew: %v", err)
	}
	wantFiles(t, map[string]string{"a": "old"})

	must(t, group().Commit())
	wantFiles(t, map[string]string{"a": "1", "b": "2", "c": "3"})
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "absent", "out")} {
		if _, err := Create(path); err == nil || !strings.HasPrefix(err.Error(), "create "+path+": ") {
			t.Errorf("Create(%q): %v", path, err)
		}
	}
}

func TestFailedWriteFailsTheCommit(t *testing.T) {
	t.Chdir(t.TempDir())
	f := start(t, "out", "half")
	writable := f.file
	f.file = nil
	_, writeErr := f.Write([]byte("lost"))
	f.file = writable
	if err := f.Commit(); writeErr == nil || err == nil || err.Error() != writeErr.Error() {
		t.Errorf("Write: %v; Commit: %v", writeErr, err)
	}
	wantFiles(t, nil)
}

func TestNullDevice(t *testing.T) {
	f := start(t, os.DevNull, "x")
	if !f.InPlace() {
		t.Fatal("the device would be replaced")
	}
	f.Sync = true
	must(t, f.CommitNew())
}
