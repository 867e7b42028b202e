package catalog

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output/destination"
)

func TestEverySampleFitsParquet(t *testing.T) {
	samples, _ := filepath.Glob(filepath.Join(builtInFolder, "*"+SampleExtension))
	if len(samples) == 0 {
		t.Fatal("no samples found")
	}
	for _, path := range samples {
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		m, err := mapfile.Load(filepath.Join(builtInFolder, name+mapExtension))
		if err != nil {
			t.Fatal(err)
		}
		plan, err := m.Compile(nil)
		if err != nil {
			t.Fatal(err)
		}
		out, tables, err := convert.Open(destination.Options{Path: t.TempDir(), Format: "parquet"}, m.Tables)
		if err != nil {
			t.Fatal(err)
		}
		_, err = convert.Job{Map: m, Plan: plan, Tables: tables}.Files(t.Context(), []input.File{{Path: path}})
		if err == nil {
			err = out.Commit()
		}
		if out.Abort(); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
