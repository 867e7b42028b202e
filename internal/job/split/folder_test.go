package split

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// staged begins a run and writes its only part.
func staged(t *testing.T, path, stem, text string) *partFolder {
	t.Helper()
	f := &partFolder{path: path, stem: stem}
	t.Cleanup(f.abort)
	if err := errors.Join(f.refuseFinishedRun(), f.begin()); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(f.hiddenName(1), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestTwoRunsAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new")
	a, b := staged(t, path, "a", ""), staged(t, path, "b", "")
	rival := &partFolder{path: path, stem: "a"}
	if err := rival.begin(); err == nil || !strings.Contains(err.Error(), "another run") {
		t.Errorf("a second run for the same parts gives %v", err)
	}
	rival.abort()
	err := errors.Join(a.commit(1), b.commit(1))
	if got := list(t, path); err != nil || !slices.Equal(got, []string{"a-0001-of-0001.xml", "b-0001-of-0001.xml"}) {
		t.Errorf("got %v, and left %v", err, got)
	}
}

func TestWholePartsOfAKilledRunAreKept(t *testing.T) {
	for text, isSame := range map[string]bool{"first": true, "other": false} {
		path := t.TempDir()
		killed := staged(t, path, "a", "first")
		if err := killed.commit(1); err != nil {
			t.Fatal(err)
		}
		killed.stage.lock.Release()
		err := staged(t, path, "a", text).commit(1)
		if kept, _ := os.ReadFile(killed.name(1, 1)); (err == nil) != isSame || string(kept) != "first" {
			t.Errorf("a rerun that makes %q gives %v, and leaves %q", text, err, kept)
		}
	}
}
