package mapper_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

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

func TestCursorsOfVersion1GoOnWithEveryReadyMap(t *testing.T) {
	for line := range strings.Lines(readText(t, "../testdata/cursors/ready-maps.txt")) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Fields(line)
		name, table, cursor := fields[0], fields[1], fields[2]
		path := saveAs(t, filepath.Join(t.TempDir(), "in.xml"), readText(t, "../maps/"+name+".xml"))
		text, _ := maps.Text(name)
		rowsFrom := func(text, cursor string) ([]string, error) {
			_, reader := chunkReaderFor(t, text, 1000, mapper.Options{Tables: []string{table}})
			chunk, err := reader.Read(t.Context(), path, cursor)
			var read transcript
			read.addChunk(chunk)
			return read.Rows, err
		}
		all, err := rowsFrom(text, "")
		if err != nil {
			t.Fatal(err)
		}
		for i := range all { // the keys of version 1 have no digest
			all[i] = regexp.MustCompile(`"d1h[0-9a-z]{13}`).ReplaceAllString(all[i], `"d1`)
		}
		if rest, err := rowsFrom(text, cursor); err != nil || !cmp.Equal(all[1:], rest) {
			t.Errorf("%s, table %s: got %q, %v; want %q", name, table, rest, err, all[1:])
		}
		if _, err := rowsFrom("trim = false\n"+text, cursor); !errors.Is(err, mapper.ErrCursor) {
			t.Errorf("%s, edited: got %v, want its cursor refused", name, err)
		}
	}
}
