package mapper_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
)

func TestMaxUnpackedCountsAllMembersOnce(t *testing.T) {
	check := func(_ int, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	document := []byte("<r>" + strings.Repeat("<a>1</a>", 12_500) + "</r>") // 100 kB
	var zipped, tarred bytes.Buffer
	z, g := zip.NewWriter(&zipped), gzip.NewWriter(&tarred)
	archive := tar.NewWriter(g)
	for _, name := range []string{"a.xml", "b.xml", "c.xml"} {
		member, err := z.Create(name)
		check(0, errors.Join(err, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(document))})))
		check(member.Write(document))
		check(archive.Write(document))
	}
	check(0, errors.Join(z.Close(), archive.Close(), g.Close()))
	m, err := mapper.Parse("m", "[loops.a]\neach = '/r/a'\ncolumns.v = '.'")
	check(0, err)
	for name, packed := range map[string][]byte{"in.zip": zipped.Bytes(), "in.tar.gz": tarred.Bytes()} {
		for limit, fits := range map[int64]bool{310_000: true, 250_000: false, 1000: false} {
			in, err := mapper.Open(mapper.ReadOptions{MaxUnpacked: limit},
				mapper.Input{Path: name, Reader: bytes.NewReader(packed)})
			check(0, err)
			discard := mapper.RowFunc(func(*mapper.Row) error { return nil })
			_, err = mapper.Job{Map: m, Inputs: in, Sink: discard}.Run(t.Context())
			over, _ := errors.AsType[*mapper.DocumentError](err)
			isOver := over != nil && over.Kind == mapper.OverLimit && over.Label == "MaxUnpacked"
			if fits && err != nil || !fits && !isOver {
				t.Errorf("%s within %d: %v", name, limit, err)
			}
		}
	}
}

func TestConfinedCatalogOpensOnlyItsFolder(t *testing.T) {
	top := t.TempDir()
	folder := filepath.Join(top, "team")
	const loop = "[loops.a]\neach = '/r/a'\ncolumns.v = '.'\n"
	files := map[string]string{
		"outside.toml":       loop,
		"team/base.toml":     loop,
		"team/inside.toml":   "extends = 'base.toml'",
		"team/named.toml":    "extends = 'base'",
		"team/up.toml":       "extends = '../outside.toml'",
		"team/absolute.toml": "extends = '" + filepath.Join(top, "outside.toml") + "'",
	}
	err := os.Mkdir(folder, 0o777)
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(top, name), []byte(text), 0o666))
	}
	_ = os.Symlink("../outside.toml", filepath.Join(folder, "link.toml")) // not every system allows it
	catalog, listErr := mapper.NewCatalog(folder)
	if err := errors.Join(err, listErr); err != nil {
		t.Fatal(err)
	}
	for _, ready := range catalog.Confined().Maps() {
		if ready.Path == "" {
			continue
		}
		_, err := ready.Load(nil)
		if escapes := strings.Contains("up absolute link", ready.Name); escapes != (err != nil) {
			t.Errorf("%s: %v", ready.Name, err)
		} else if escapes && ready.Name != "absolute" && strings.Contains(err.Error(), top) {
			t.Errorf("%s shows the folder: %v", ready.Name, err)
		}
	}
}
