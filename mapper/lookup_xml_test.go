package mapper_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xmlrows/xmlrows/mapper"
)

func TestLookupReadsXML(t *testing.T) {
	const text = `namespaces.n = "urn:n"
lookups.l = { file = "l.xml", each = "//n:p", key = "@k", value = "concat(../@in, v)" }
loops.t = { each = "/r/a", columns = { k = ".", v = "lookup('l', .)" } }`
	const start = `<c xmlns="urn:n" in="+"><p k=" 1 "><v>é</v></p><p><v>no key</v></p>` + "\n"
	const want = "k,v\n1,+é\n2,\n"
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write([]byte(start + "</c>")); err != nil || packer.Close() != nil {
		t.Fatal("cannot compress")
	}
	latin := `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(start, "é", "\xe9") + "</c>"
	for content, want := range map[string]string{
		packed.String():                             want,
		latin:                                       want,
		start + `<p k="1"><v>é</v></p></c>`:         want,
		start + `<p k="1"><v>x</v></p></c>`:         `m.toml:2:22: l.xml:2: key "1" has two values, "+é" and "+x"`,
		start + `<p k="2"><v>x</v><v>y</v></p></c>`: "m.toml:2:22: l.xml:2:",
		start + `<p k="2"></c>`:                     "m.toml:2:22: l.xml:2:",
	} {
		var got strings.Builder
		files := fstest.MapFS{"m.toml": {Data: []byte(text)}, "l.xml": {Data: []byte(content)}}
		m, err := mapper.LoadFS(files, "m.toml")
		if err == nil {
			in := strings.NewReader("<r><a>1</a><a>2</a></r>")
			_, err = m.Convert(t.Context(), &got, in, mapper.Format{Raw: true}, mapper.Options{})
		}
		if err != nil {
			got.WriteString(err.Error())
		}
		if !strings.HasPrefix(got.String(), want) {
			t.Errorf("%q gives %q, want %q", content, &got, want)
		}
	}
}

func TestARootConfinesEveryFileThatAMapNames(t *testing.T) {
	folder := t.TempDir()
	saveAs(t, filepath.Join(folder, "base.toml"), "loops.t = { each = '/r', columns.v = '.' }")
	saveAs(t, filepath.Join(folder, "groups.toml"), "groups.g.v = '.'")
	saveAs(t, filepath.Join(folder, "l.csv"), "k,v\n1,2\n")
	saveAs(t, filepath.Join(folder, "l.xml"), "<l k='1' v='2'/>")
	inner := filepath.Join(folder, "inner")
	if err := os.Mkdir(inner, 0o777); err != nil {
		t.Fatal(err)
	}
	root, err := os.OpenRoot(inner)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = root.Close() }()
	for _, text := range []string{
		"extends = 'UP/base.toml'",
		"extends = 'rss'\ninclude = ['UP/groups.toml']",
		"extends = 'rss'\nlookups.l = { file = 'UP/l.csv', key = 'k', value = 'v' }",
		"extends = 'rss'\nlookups.l = { file = 'UP/l.xml', each = '/l', key = '@k', value = '@v' }",
	} {
		for _, up := range []string{"..", filepath.ToSlash(folder)} {
			path := saveAs(t, filepath.Join(inner, "m.toml"), strings.ReplaceAll(text, "UP", up))
			if _, err := mapper.Load(path); err != nil {
				t.Error(err)
			}
			if _, err := mapper.LoadFS(root.FS(), "m.toml"); err == nil {
				t.Errorf("%s loads from %s", text, up)
			}
		}
	}
}
