package mapper_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
)

func TestAChangeToABaseRefusesACursor(t *testing.T) {
	folder := t.TempDir()
	in := saveAs(t, filepath.Join(folder, "in.xml"), "<r><a>x</a><a>y</a></r>")
	path := saveAs(t, filepath.Join(folder, "m.toml"), "extends = 'base.toml'")
	read := func(base, cursor string) (string, error) {
		saveAs(t, filepath.Join(folder, "base.toml"), "[loops.t]\neach = '/r/a'\n"+base)
		m, err := mapper.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		reader, err := m.NewChunkReader(1, mapper.Options{})
		if err != nil {
			t.Fatal(err)
		}
		chunk, err := reader.Read(t.Context(), in, cursor)
		if err != nil {
			return "", err
		}
		return chunk.Cursor, nil
	}
	cursor, err := read("columns.v = '.'", "")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := read("columns.v = '.' # a comment", cursor); err != nil {
		t.Error(err)
	}
	if _, err := read("columns.v = 'upper-case(.)'", cursor); !errors.Is(err, mapper.ErrCursor) {
		t.Errorf("got %v, want the cursor refused", err)
	}
}
