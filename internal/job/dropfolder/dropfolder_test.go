package dropfolder

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// A site is a watcher whose work copies each file, and then calls during.
type site struct {
	*testing.T
	Watcher
	root   string
	log    bytes.Buffer
	during func() error
}

func newSite(t *testing.T) *site {
	s := &site{T: t, root: t.TempDir(), during: func() error { return nil }}
	s.Watcher = Watcher{
		Folder: s.path("in"), Output: s.path("out"), Archive: s.path("done"), Failed: s.path("failed"),
		Wants: func(string) bool { return true }, Poll: time.Millisecond, Jobs: 1, Once: true,
		Log: slog.New(slog.NewTextHandler(&s.log, nil)),
		Work: func(_ context.Context, task Task) (Counts, error) {
			data, err := io.ReadAll(task.File)
			return Counts{}, errors.Join(err, os.WriteFile(task.Output+".csv", data, 0o666), s.during())
		},
	}
	s.write("in/a.xml", "first")
	return s
}

func (s *site) path(name string) string { return filepath.Join(s.root, name) }

func (s *site) must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

func (s *site) write(name, text string) {
	s.must(errors.Join(os.MkdirAll(filepath.Dir(s.path(name)), 0o777), os.WriteFile(s.path(name), []byte(text), 0o666)))
}

// pass runs once, and compares every file under the root, hidden ones too, unless want is nil.
func (s *site) pass(summary Summary, want map[string]string) {
	s.Helper()
	if got, err := s.Watcher.Run(s.Context()); err != nil || got != summary {
		s.Fatalf("%+v, %v\n%s", got, err, &s.log)
	}
	got := map[string]string{}
	s.must(fs.WalkDir(os.DirFS(s.root), ".", func(name string, entry fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(s.path(name)); !entry.IsDir() || strings.Contains(name, ".xmlrows") {
			got[name] = string(data)
		}
		return err
	}))
	if diff := cmp.Diff(want, got); want != nil && diff != "" {
		s.Fatalf("(-want +got):\n%s%s", diff, &s.log)
	}
}

var converted = map[string]string{"out/a.csv": "first", "done/a.xml": "first"}

func skipOnWindows(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows keeps writers out of a file that is being read")
	}
}

func TestFileThatGrowsDuringTheWorkGivesNothingYet(t *testing.T) {
	skipOnWindows(t)
	s := newSite(t)
	s.during = func() error {
		s.write("in/a.xml", "first and more")
		return errors.New("cut off")
	}
	s.pass(Summary{}, map[string]string{"in/a.xml": "first and more"})
}

func TestUploadThatReplacesAFileInWorkIsKept(t *testing.T) {
	skipOnWindows(t)
	for _, deletes := range []bool{false, true} {
		s := newSite(t)
		if deletes {
			s.Archive = ""
		}
		s.during = func() error {
			s.write("next", "other")
			return os.Rename(s.path("next"), s.path("in/a.xml"))
		}
		s.pass(Summary{}, map[string]string{"in/a.xml": "other", "out/a.csv": "first"})
	}
}

func TestFileThatIsOpenForWritingIsLeftAlone(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		t.Skip("this system does not tell")
	}
	s := newSite(t)
	writer, err := os.OpenFile(s.path("in/a.xml"), os.O_WRONLY, 0)
	s.must(err)
	s.pass(Summary{}, map[string]string{"in/a.xml": "first"})
	s.must(writer.Close())
	s.pass(Summary{}, converted)
}

func TestAge(t *testing.T) {
	s := newSite(t)
	s.MinAge = time.Hour
	s.pass(Summary{}, map[string]string{"in/a.xml": "first"})
	s.must(os.Chtimes(s.path("in/a.xml"), time.Time{}, time.Now().Add(-2*time.Hour)))
	s.pass(Summary{}, converted)

	s = newSite(t) // with a sender whose clock is ahead
	s.MinAge, s.Patience = 10*time.Millisecond, time.Minute
	s.must(os.Chtimes(s.path("in/a.xml"), time.Time{}, time.Now().Add(time.Hour)))
	s.pass(Summary{}, converted)
}

func TestFullDiskIsNotTheFilesFault(t *testing.T) {
	s := newSite(t)
	s.during = func() error { return &fs.PathError{Op: "write", Path: "out", Err: syscall.ENOSPC} }
	s.pass(Summary{Postponed: 1}, map[string]string{"in/a.xml": "first"})
}

// settledSite has published a.csv, but could not archive its file.
func settledSite(t *testing.T) *site {
	s := newSite(t)
	s.during = func() error { return errors.Join(os.Remove(s.Archive), os.WriteFile(s.Archive, nil, 0o666)) }
	s.pass(Summary{Postponed: 1}, nil)
	s.during = func() error { return nil }
	s.must(os.Remove(s.Archive))
	return s
}

func TestOutputThatWasCollectedIsNotMadeAgain(t *testing.T) {
	s := settledSite(t)
	s.must(os.Remove(s.path("out/a.csv")))
	s.pass(Summary{}, map[string]string{"done/a.xml": "first"})
}

func TestNewFileIsNotTakenForASettledOne(t *testing.T) {
	s := settledSite(t)
	s.write("in/a.xml", "other")
	s.pass(Summary{}, map[string]string{"out/a.csv": "first", "out/a.2.csv": "other", "done/a.2.xml": "other"})
}

func TestSettledFileIsConvertedAgainIfItsOutputFolderIsGone(t *testing.T) {
	s := settledSite(t)
	s.must(os.RemoveAll(s.Output))
	s.pass(Summary{}, converted)
}

func TestNames(t *testing.T) {
	long := strings.Repeat("é", 125)
	for name, want := range map[string]string{
		"a.xml": "a.2.csv", "a.XML.gz": "a.2.csv", "a": "a.2.csv", "a.b.xml": "a.b.2.csv", "a.20260301": "a.20260301.2.csv",
		long + ".xml": long[:248] + ".2.csv",
	} {
		j := job{Watcher: &Watcher{}, journal: journal{Name: []byte(name)}}
		if got := j.target(outputStage, 2, ".csv"); got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}
