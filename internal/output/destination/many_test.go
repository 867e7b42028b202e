package destination

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/xmlrows/xmlrows/internal/output"
)

func TestManyCompressedTablesKeepTheirOwnRows(t *testing.T) {
	readers := map[string]func(io.Reader) (io.Reader, error){
		"csv.gz":  func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		"csv.zst": func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
	}
	for format, newReader := range readers {
		var tables []Spec
		var want [][]byte
		for i := range maxZstdStreams + 4 {
			tables = append(tables, Spec{Name: fmt.Sprint("t", i), Columns: []output.Column{{Name: "a"}}})
			want = append(want, []byte("a\n"))
		}
		options := Options{Path: t.TempDir(), Format: format}
		d, err := Open(options, tables)
		if err != nil {
			t.Fatal(err)
		}
		for round := range 30 {
			for i := 1; i < len(tables); i++ { // the first stays empty
				rows := bytes.Repeat(fmt.Appendf(nil, "%04d-%04d\n", i, round), 1000)
				want[i] = append(want[i], rows...)
				if err := d.Table(i).Write(rows); err != nil {
					t.Fatal(err)
				}
			}
		}
		if err := d.Commit(); err != nil {
			t.Fatal(err)
		}
		for i, path := range options.Files(tables) {
			compressed, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			r, err := newReader(bytes.NewReader(compressed))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, want[i]) {
				t.Errorf("%s has %d bytes, want %d: %v", path, len(got), len(want[i]), err)
			}
		}
	}
}
