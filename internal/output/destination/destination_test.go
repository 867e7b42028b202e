package destination

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/output/csv"
)

var formats = []string{"csv", "tsv", "jsonl", "csv.gz", "jsonl.zst", "parquet", "xlsx"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func specs(names ...string) (tables []Spec) {
	for _, name := range names {
		tables = append(tables, Spec{Name: name, Columns: []output.Column{{Name: "a"}, {Name: "b"}}})
	}
	return tables
}

func open(t *testing.T, o Options, names ...string) *Destination {
	t.Helper()
	d, err := Open(o, specs(names...))
	must(t, err)
	t.Cleanup(d.Abort)
	return d
}

func writeRows(rows output.Rows, cell string, count int) error {
	return rows.Write(bytes.Repeat(rows.NewEncoder().AppendRow(nil, [][]byte{[]byte(cell), nil}), count))
}

// wantTree checks every name and content below the working folder.
func wantTree(t *testing.T, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	must(t, fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		var content []byte
		if !entry.IsDir() {
			content, err = os.ReadFile(path)
		}
		got[path] = string(content)
		return err
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFormatChoice(t *testing.T) {
	for _, c := range [][3]string{
		{"", "", "csv"}, {"out.txt", "", "csv"}, {"out.gz", "", "csv.gz"}, {"OUT.TSV.GZ", "", "tsv.gz"},
		{"out.ndjson.zst", "", "jsonl.zst"}, {"out.csv", "tsv", "tsv"}, {"out.json", "jsonl", "jsonl"},
		{"out.gz", "jsonl", "jsonl.gz"}, {"out.xlsx/", "", "csv"}, {"-", "Parquet", "parquet"},
	} {
		if got, err := (Options{Path: c[0], Format: c[1]}).format(); err != nil || got.String() != c[2] {
			t.Errorf("%q with format %q gives %v, %v; want %s", c[0], c[1], got, err, c[2])
		}
	}
}

func TestMistakesAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	for want, o := range map[string]Options{
		"use .jsonl":          {Path: "out.json"},
		"use .xlsx":           {Path: "out.xls"},
		"unknown format":      {Format: "avro"},
		"contradicts":         {Path: "out.csv", Format: "parquet"},
		"compressed already":  {Path: "out.parquet.gz"},
		"separated by tabs":   {Path: "out.tsv", CSV: csv.Options{Delimiter: ';'}},
		"are for csv and tsv": {Path: "out.xlsx", CSV: csv.Options{Null: "-"}},
		"need a folder":       {Path: "out.csv"},
	} {
		if _, err := Open(o, specs("x", "y")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
	wantTree(t, map[string]string{})
}

func TestCompressedTextReadsBack(t *testing.T) {
	readers := map[string]func(io.Reader) (io.Reader, error){
		".gz":  func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		".zst": func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
	}
	for suffix, decompress := range readers {
		for _, count := range []int{0, 1, 300_000} {
			path := filepath.Join(t.TempDir(), "out.jsonl"+suffix)
			d := open(t, Options{Path: path}, "t")
			must(t, errors.Join(writeRows(d.Table(0), "é", count), d.Commit()))
			content, err := os.ReadFile(path)
			must(t, err)
			r, err := decompress(bytes.NewReader(content))
			must(t, err)
			if got, err := io.ReadAll(r); err != nil || len(content) == 0 || string(got) != strings.Repeat(`{"a":"é","b":null}`+"\n", count) {
				t.Errorf("%d rows in %s read back as %d bytes: %v", count, suffix, len(got), err)
			}
		}
	}
}

func TestFolderGetsAPortableNamePerTable(t *testing.T) {
	t.Chdir(t.TempDir())
	d := open(t, Options{Path: "x/y/", Format: "tsv", Sync: true}, "a", "A", "../up", "nul", "名", strings.Repeat("é", 200))
	must(t, errors.Join(writeRows(d.Table(1), "1", 1), d.Commit()))
	d.Abort()
	const header = "a\tb\n"
	wantTree(t, map[string]string{
		"x": "", "x/y": "", "x/y/a.tsv": header, "x/y/A_2.tsv": header + "1\t\n", "x/y/_.._up.tsv": header,
		"x/y/_nul.tsv": header, "x/y/名.tsv": header, "x/y/" + strings.Repeat("é", 120) + ".tsv": header,
	})
}

func TestAbortLeavesNothing(t *testing.T) {
	for _, format := range formats {
		t.Chdir(t.TempDir())
		must(t, os.WriteFile("out", []byte("old"), 0o666))
		for _, d := range []*Destination{open(t, Options{Path: "out", Format: format}, "t"), open(t, Options{Path: "x/y/", Format: format}, "t", "u")} {
			must(t, writeRows(d.Table(0), "some text", 300_000))
			d.Abort()
			if err := d.Commit(); !errors.Is(err, fs.ErrClosed) {
				t.Errorf("%s: Commit after Abort: %v", format, err)
			}
		}
		wantTree(t, map[string]string{"out": "old"})
	}
}

func TestFailedWriteFailsTheCommit(t *testing.T) {
	reader, writer := io.Pipe()
	must(t, reader.Close())
	d := open(t, Options{Stdout: writer, Format: "jsonl"}, "t") // which itself forgets a failure
	writeErr := writeRows(d.Table(0), "x", 1)
	if err := d.Commit(); err == nil || !errors.Is(err, writeErr) {
		t.Errorf("Write: %v; Commit: %v", writeErr, err)
	}
}

func TestAbortDoesNotWaitForAFullPipe(t *testing.T) {
	for _, format := range formats {
		reader, writer := io.Pipe()
		d := open(t, Options{Stdout: writer, Format: format}, "t")
		done := make(chan error)
		go func() { done <- errors.Join(writeRows(d.Table(0), "x", 10), d.Commit()) }()
		_, err := reader.Read(make([]byte, 1))
		must(t, err)
		d.Abort()
		must(t, reader.Close())
		if err := <-done; err == nil {
			t.Errorf("%s: a cut-off stream was committed", format)
		}
	}
}
