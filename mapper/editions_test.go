package mapper_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/mapper"
	"github.com/xmlrows/xmlrows/maps"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestCursorsOfEveryEditionOfAReadyMapGoOn(t *testing.T) {
	stored := map[string][]string{}
	for line := range strings.Lines(readText(t, "../testdata/cursors/ready-maps.txt")) {
		name, cursor, _ := strings.Cut(line, " ")
		stored[name] = append(stored[name], cursor)
	}
	for _, name := range maps.Names() {
		path := saveAs(t, filepath.Join(t.TempDir(), "in.xml"), readText(t, "../maps/"+name+".xml"))
		if err := os.Chtimes(path, time.Time{}, time.Unix(1_700_000_000, 0)); err != nil {
			t.Fatal(err)
		}
		text, _ := maps.Text(name)
		rowsFrom := func(text, cursor string) ([]string, error) {
			_, reader := chunkReaderFor(t, text, 1000, mapper.Options{})
			chunk, err := reader.Read(t.Context(), path, cursor)
			var read transcript
			read.addChunk(chunk)
			return read.Rows, err
		}
		all, err := rowsFrom(text, "")
		if editions, _ := filepath.Glob("../internal/chunk/editions/" + name + ".*"); err != nil || len(stored[name]) != len(editions)+1 {
			t.Fatalf("%s has %d stored cursors for %d editions; %v", name, len(stored[name]), len(editions)+1, err)
		}
		for _, cursor := range stored[name] {
			if rest, err := rowsFrom(text, cursor); err != nil || !cmp.Equal(all, append(all[:1:1], rest...)) {
				t.Errorf("%s from %s: got %q, %v; want %q", name, cursor, rest, err, all[1:])
			}
			if _, err := rowsFrom("trim = false\n"+text, cursor); !errors.Is(err, mapper.ErrCursor) {
				t.Errorf("%s, edited: got %v, want its cursor refused", name, err)
			}
		}
	}
}
