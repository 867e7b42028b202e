//go:build !windows

package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	must(t, os.WriteFile("old", nil, 0o600))
	must(t, os.Chmod("old", 0o664))
	for name, want := range map[string]fs.FileMode{"old": 0o664, "new": 0o640} {
		must(t, start(t, name, "x").Commit())
		info, err := os.Stat(name)
		must(t, err)
		if info.Mode() != want {
			t.Errorf("%s has mode %v, want %v", name, info.Mode(), want)
		}
	}
}

func TestLinksAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("a/b", 0o777))
	must(t, os.Symlink("a/b", "short"))
	must(t, os.Symlink("../../real", "a/b/link"))
	for _, content := range []string{"dangling", "existing"} {
		must(t, start(t, "short/link", content).Commit())
		wantFiles(t, map[string]string{"real": content})
	}
	must(t, os.Symlink("loop", "loop"))
	if _, err := Create("loop"); !errors.Is(err, syscall.ELOOP) {
		t.Errorf("link loop: %v", err)
	}
}

func TestRedirectedDescriptorKeepsItsPlace(t *testing.T) {
	for _, mode := range []int{0, os.O_APPEND} {
		t.Chdir(t.TempDir())
		redirected, err := os.OpenFile("log", os.O_WRONLY|os.O_CREATE|mode, 0o666)
		must(t, err)
		must(t, os.Symlink(fmt.Sprint("/dev/fd/", redirected.Fd()), "stdout"))
		_, err = redirected.WriteString("before ")
		must(t, err)
		must(t, start(t, "stdout", "rows").Commit())
		_, err = redirected.WriteString(" after")
		must(t, errors.Join(err, redirected.Close()))
		wantFiles(t, map[string]string{"log": "before rows after"})
	}
}

func TestNamedPipe(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	reader, err := os.OpenFile("pipe", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	f := start(t, "pipe", "rows")
	got := make([]byte, 4)
	_, err = reader.Read(got)
	must(t, errors.Join(err, reader.Close()))
	if _, err := f.Write(got); string(got) != "rows" || !errors.Is(err, syscall.EPIPE) {
		t.Errorf("read %q, then writing gave %v", got, err)
	}
}

func TestProtectedFileAndFolderAreRefused(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root may write anywhere")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o444))
	must(t, os.Mkdir("locked", 0o555))
	for _, path := range []string{"out", "locked/out"} {
		if _, err := Create(path); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("Create(%q): %v", path, err)
		}
	}
	wantFiles(t, map[string]string{"out": "old"})
}
