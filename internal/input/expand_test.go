package input

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func expanded(o Options, args ...string) string {
	files, err := Expand(args, o)
	if err != nil {
		return err.Error()
	}
	var paths []string
	for _, file := range files {
		paths = append(paths, filepath.ToSlash(file.Path))
	}
	return strings.Join(paths, " ")
}

func TestExpand(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range strings.Fields(`d/b.xml d/a.XML d/c.txt d/c.csv.gz d/export.gz d/e.xml.zst d/f.tar.gz d/sub/g.gpx d/sub/h.xml
		d/._b.xml d/.git/i.xml d/__MACOSX/j.xml x[1].xml x1.xml text/k.txt`) {
		writeFile(t, name, "<r/>")
	}
	for args, want := range map[string]string{
		"":                      "-",
		"x1.xml - x1.xml":       "x1.xml - x1.xml",
		"d":                     "d/a.XML d/b.xml d/e.xml.zst d/export.gz d/f.tar.gz d/sub/g.gpx d/sub/h.xml",
		"d/c.txt d/._b.xml":     "d/c.txt d/._b.xml",
		"d/*.xml":               "d/b.xml",
		"d/**/[a-h].xml":        "d/b.xml d/sub/h.xml",
		"d/sub/**":              "d/sub/g.gpx d/sub/h.xml",
		"d/s* {text,d}/[ck].t*": "d/sub/g.gpx d/sub/h.xml d/c.txt text/k.txt",
		"x[1].xml":              "x[1].xml",
		"x[12].xml":             "x1.xml",
		"x1.xml *.json":         "*.json: no file has this name or matches it as a pattern",
		"x[.xml":                "x[.xml: no file has this name or matches it as a pattern",
		"text":                  "text: found no file whose name ends in .xml or another usual XML extension",
	} {
		if got := expanded(Options{}, strings.Fields(args)...); got != want {
			t.Errorf("%q gives\n%s, want\n%s", args, got, want)
		}
	}
	if got := expanded(Options{}, "absent.xml"); !strings.HasPrefix(got, "absent.xml: ") {
		t.Errorf("a missing file gives %s", got)
	}
}

func TestExpandFollowsLinksOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "d/a.xml", "<r/>")
	writeFile(t, "elsewhere/b.xml", "<r/>")
	for link, target := range map[string]string{"d/loop": ".", "d/more": "../elsewhere", "d/dangling": "absent"} {
		if err := os.Symlink(filepath.FromSlash(target), link); err != nil {
			t.Skip(err)
		}
	}
	for arg, want := range map[string]string{"d": "d/a.xml d/more/b.xml", "d/*/b.xml": "d/more/b.xml", "d/**/a.xml": "d/a.xml"} {
		if got := expanded(Options{}, arg); got != want {
			t.Errorf("%s gives %s, want %s", arg, got, want)
		}
	}
}
