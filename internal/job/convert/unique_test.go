package convert

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output"
)

func TestUniqueKeepsTheFirstRowsOfTheSoundFiles(t *testing.T) {
	m, err := mapfile.Parse("map.toml", []byte(`[loops.c]
each = "/r/c"
unique = ["Key"]
columns = { Key = { value = "@k", type = "decimal" }, Serial = "@n", Note = { value = "note", default = "-" } }
`), nil)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := m.Compile(nil)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(40) {
		random, folder := rand.New(rand.NewPCG(seed, 1)), t.TempDir()
		job := Job{Map: m, Plan: plan, Jobs: 1 + random.IntN(3), Limit: int64(random.IntN(2) * random.IntN(150))}
		job.Reject = func(Reject) error { return nil }
		var paths, want, got []string
		var duplicates, notes int64
		isKept := map[int]bool{}
		for file := range 2 + random.IntN(6) {
			text, isSound := "<r>", random.IntN(4) > 0
			for record := range random.IntN(200) {
				key, serial := random.IntN(300), fmt.Sprint(file, "-", record)
				note := []string{"", "<note>x</note>"}[random.IntN(2)]
				text += fmt.Sprintf(`<c k="%d%s" n="%s">%s</c>`, key, ".00"[:random.IntN(4)], serial, note)
				switch {
				case !isSound || job.Limit > 0 && int64(len(want)) == job.Limit:
				case isKept[key]:
					duplicates++
				default:
					isKept[key], want = true, append(want, serial)
					notes += int64(min(len(note), 1))
				}
			}
			if isSound {
				text += "</r>"
			} else if job.Limit > 0 {
				continue // the limit might be reached before its fault
			}
			paths = append(paths, filepath.Join(folder, fmt.Sprint(file, ".xml")))
			if err := os.WriteFile(paths[len(paths)-1], []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		rows := &output.Unpacker{Cells: make([][]byte, 3)}
		rows.Take = func() error {
			got = append(got, string(rows.Cells[1]))
			return nil
		}
		job.Tables = []Table{{m.Tables[0], rows}}
		var files []input.File
		for _, path := range paths {
			files = append(files, input.File{Path: path})
		}
		result, err := job.Files(context.Background(), files)
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: %v\ngot  %v\nwant %v", seed, err, got, want)
		}
		count, loop := int64(len(want)), result.Loops[0]
		if result.Rows != count || loop.Rows != count || result.Duplicates != duplicates ||
			loop.Duplicates != duplicates || !slices.Equal(loop.Filled, []int64{count, count, notes}) {
			t.Errorf("seed %d: %+v, want %d rows, %d duplicates and %d notes",
				seed, result.Stats, count, duplicates, notes)
		}
	}
}
