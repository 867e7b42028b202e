package input

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
)

// An edit is done to a file that is being read.
type edit struct {
	name     string
	isWrite  bool
	unixOnly bool
	do       func(path string) error
}

func overwriteAByte(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteAt([]byte("#"), 100_001)
	return errors.Join(err, file.Close())
}

func longAgo() time.Time { return time.Unix(1e9, 0) }

func edits() []edit {
	return []edit{
		{"rewritten", true, false, overwriteAByte},
		{"cut short", true, false, func(path string) error { return os.Truncate(path, 70_000) }},
		{"grown", true, false, func(path string) error { return os.Truncate(path, 20<<20) }},
		{"rewritten and set back", true, true, func(path string) error {
			time.Sleep(20 * time.Millisecond) // past a tick of the clock that stamps files
			return errors.Join(overwriteAByte(path), os.Chtimes(path, longAgo(), longAgo()))
		}},
		{"renamed", false, true, func(path string) error { return os.Rename(path, path+".old") }},
		{"unlinked", false, true, os.Remove},
		{"chmodded", false, true, func(path string) error { return os.Chmod(path, 0o400) }},
		{"replaced", false, true, func(path string) error {
			return errors.Join(os.WriteFile(path+".new", []byte("<new/>"), 0o600), os.Rename(path+".new", path))
		}},
	}
}

// eachEdit runs a test on a plain and a compressed file, which hold text.
func eachEdit(t *testing.T, test func(t *testing.T, e edit, path, text string)) {
	text := longXML(60_000)
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	must(zipper.Write([]byte(text)))
	must(0, zipper.Close())
	for _, e := range edits() {
		if e.unixOnly && runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
			continue
		}
		for name, data := range map[string]string{"a.xml": text, "a.xml.gz": packed.String()} {
			t.Run(e.name+" "+name, func(t *testing.T) {
				path := writeFile(t, filepath.Join(t.TempDir(), name), data)
				must(0, os.Chtimes(path, longAgo(), longAgo()))
				test(t, e, path, text)
			})
		}
	}
}

// readAround reads the documents, and calls between after the first bytes.
func readAround(documents iter.Seq2[Document, error], bytesBefore int, between func()) (string, error) {
	var text strings.Builder
	for d, err := range documents {
		if err == nil {
			_, err = io.CopyN(&text, d.Reader, int64(bytesBefore))
		}
		if err == nil {
			between()
			_, err = io.Copy(&text, d.Reader)
		}
		if err != nil {
			return text.String(), err
		}
	}
	return text.String(), nil
}

func (e edit) judge(t *testing.T, text, got string, err error) {
	t.Helper()
	if e.isWrite && (!errors.Is(err, fingerprint.ErrChanged) || !strings.HasPrefix(text, got)) {
		t.Errorf("got %d bytes and %v; want only old bytes, and ErrChanged", len(got), err)
	}
	if !e.isWrite && (err != nil || got != text) {
		t.Errorf("got %d of %d bytes and %v", len(got), len(text), err)
	}
}

func TestEditWhileReadingByName(t *testing.T) {
	eachEdit(t, func(t *testing.T, e edit, path, text string) {
		file := must(Expand([]string{path}, Options{}))[0]
		got, err := readAround(file.Documents(Options{}), 10, func() { must(0, e.do(path)) })
		e.judge(t, text, got, err)
	})
}

func TestEditAfterTheLastByteOfAnOpenFile(t *testing.T) {
	eachEdit(t, func(t *testing.T, e edit, path, text string) {
		file := must(os.Open(path))
		defer file.Close() //nolint:errcheck // only read
		got, err := readAround(Documents("in", file, Options{}), len(text), func() { must(0, e.do(path)) })
		e.judge(t, text, got, err)
	})
}

func TestEditBetweenReadings(t *testing.T) {
	eachEdit(t, func(t *testing.T, e edit, path, text string) {
		file := must(Expand([]string{path}, Options{}))[0]
		file.Record()
		defer file.Close()
		must(readAround(file.Documents(Options{}), 0, func() {}))
		must(0, e.do(path))
		got, err := readAround(file.Documents(Options{}), 0, func() {})
		e.judge(t, text, got, err)
	})
}
