package split

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/output/csv"
)

func mustParse(t *testing.T, text string, namespaces map[string]string) *Each {
	t.Helper()
	each, err := ParseEach(text, namespaces)
	if err != nil {
		t.Fatal(err)
	}
	return each
}

// splitText splits a document that can be reread, or one that comes as a stream.
func splitText(ctx context.Context, document, folder string, o Options, streamed bool) (Result, error) {
	if o.Input.Stdin = strings.NewReader(document); streamed {
		o.Input.Stdin = iotest.HalfReader(o.Input.Stdin)
	}
	return File(ctx, input.File{Path: "-", Size: -1}, folder, o)
}

// mustSplit returns the parts in the order of their names.
func mustSplit(t *testing.T, document string, o Options, streamed bool) (parts []string, result Result) {
	t.Helper()
	folder := t.TempDir()
	result, err := splitText(t.Context(), document, folder, o, streamed)
	if err != nil {
		t.Fatalf("%v\n%s", err, document)
	}
	for _, name := range list(t, folder) {
		part, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, string(part))
	}
	return parts, result
}

func list(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func parseMaps(t *testing.T, texts []string) (maps []convert.Job) {
	t.Helper()
	for _, text := range texts {
		m, err := mapfile.Parse("map", []byte(text), nil)
		if err != nil {
			t.Fatal(err)
		}
		plan, err := m.Compile(nil)
		if err != nil {
			t.Fatal(err)
		}
		maps = append(maps, convert.Job{Map: m, Plan: plan})
	}
	return maps
}

func rows(t *testing.T, job convert.Job, documents ...string) string {
	t.Helper()
	var out strings.Builder
	table, err := job.Map.Table("")
	if err != nil {
		t.Fatal(err)
	}
	writer, err := csv.New(&out, convert.Specs([]mapfile.Table{table})[0].Columns, csv.Options{NoHeader: true})
	if err != nil {
		t.Fatal(err)
	}
	job.Tables = []convert.Table{{Table: table, Rows: writer}}
	for _, document := range documents {
		files := []input.File{input.Stream("input", strings.NewReader(document))}
		if _, err := job.Files(t.Context(), files); err != nil {
			t.Fatalf("%v\n%s", err, document)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// checkWellFormed asks another parser than our own.
func checkWellFormed(t *testing.T, document string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(document))
	decoder.Entity = map[string]string{"co": "", "field": ""}
	for {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%v\n%s", err, document)
		}
	}
}

func TestWhatEachPartHolds(t *testing.T) {
	for _, c := range []struct {
		name, each, document string
		parts                []string
		warning              string
	}{
		{"fields early and late", "/m/p/r", `<m><h/><p a="1"><r>1</r><n/><r>2</r><z/></p><t/></m>`,
			[]string{`<m><h/><p a="1"><r>1</r><n/><z/></p><t/></m>`, `<m><h/><p a="1"><n/><r>2</r><z/></p><t/></m>`}, ""},
		{"ancestors without records", "/m/p/r", `<m><p>a</p><p><r/></p><p>b</p><p><r/></p><p>c</p></m>`,
			[]string{`<m><p>a</p><p><r/></p><p>b</p></m>`, `<m><p><r/></p><p>c</p></m>`}, ""},
		{"unnamed ancestors are known by their like", "//r", `<m><h/><p>a</p><p><r/></p><p><r/></p></m>`,
			[]string{`<m><h/><p>a</p><p><r/></p></m>`, `<m><h/><p><r/></p></m>`}, ""},
		{"a predicate tells a header from an ancestor", "//s[@n='lines']/r", `<m><s n="head"/><s n="lines"><r/><r/></s></m>`,
			[]string{`<m><s n="head"/><s n="lines"><r/></s></m>`, `<m><s n="head"/><s n="lines"><r/></s></m>`}, "count as fields"},
		{"positions count in the whole", "/m/r[position() > 1]", `<m><r>h</r><r>1</r><r>2</r></m>`,
			[]string{`<m><r>h</r><r>1</r></m>`, `<m><r>h</r><r>2</r></m>`}, "count as fields"},
		{"space and remarks go with their record", "/m/r", "<m><!--m-->\n <r/>\n <!--2--><r/>\n</m>",
			[]string{"<m><!--m-->\n <r/>\n</m>", "<m><!--m-->\n <!--2--><r/>\n</m>"}, ""},
		{"texts stay apart", "/m/r", `<m><r/>]]<r/>></m>`,
			[]string{`<m><r/>]]<!---->></m>`, `<m>]]<!----><r/>></m>`}, ""},
		{"nested records stay in the outermost", "//r", `<m><r><r/><r/></r><r/></m>`, []string{`<m><r><r/><r/></r></m>`, `<m><r/></m>`}, ""},
		{"an attribute stands for its element", "//@id", `<m><h/><r id="1"/><r id="2"/></m>`,
			[]string{`<m><h/><r id="1"/></m>`, `<m><h/><r id="2"/></m>`}, ""},
		{"a text stands for its element", "/m/r/text()", `<m><r>1</r><r>2</r></m>`, []string{`<m><r>1</r></m>`, `<m><r>2</r></m>`}, ""},
		{"no records", "/m/Row", `<m><row/><row/></m>`, []string{`<m><row/><row/></m>`}, "the nearest in it: /m/row"},
		{"Latin-1", "/m/r", "<?xml version='1.0' encoding = 'ISO-8859-1' standalone='yes'?><m><\xe9/><r/><r/></m>",
			slices.Repeat([]string{"<?xml version='1.0' encoding = 'UTF-8' standalone='yes'?><m><é/><r/></m>"}, 2), ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			parts, result := mustSplit(t, c.document, Options{Each: mustParse(t, c.each, nil), Records: 1}, false)
			if diff := cmp.Diff(c.parts, parts); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if got := joinWarnings(result.Warnings); !strings.Contains(got, c.warning) || (got == "") != (c.warning == "") {
				t.Errorf("warnings %q, want %q", got, c.warning)
			}
		})
	}
}

func TestBytesCountsLateFieldsAndFillsParts(t *testing.T) {
	document := "<m>" + strings.Repeat("<r/>", 5) + "<name>late</name></m>"
	want := "<m><r/><r/><name>late</name></m>"
	for _, limit := range []int{len(want), len(want) + len("<r/>") - 1} {
		parts, _ := mustSplit(t, document, Options{Each: mustParse(t, "/m/r", nil), Bytes: int64(limit)}, false)
		if diff := cmp.Diff([]string{want, want, "<m><r/><name>late</name></m>"}, parts); diff != "" {
			t.Errorf("limit %d (-want +got):\n%s", limit, diff)
		}
	}
}

func TestCompressedUTF16(t *testing.T) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	text := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Writer(zipper)
	_, err := io.WriteString(text, `<?xml version="1.0" encoding="UTF-16"?><m><r>山</r><r>田</r></m>`)
	if err := errors.Join(err, zipper.Close()); err != nil {
		t.Fatal(err)
	}
	parts, _ := mustSplit(t, packed.String(), Options{Each: mustParse(t, "/m/r[. != '']", nil), Records: 1}, true)
	const start = `<?xml version="1.0" encoding="UTF-8"?><m><r>`
	if diff := cmp.Diff([]string{start + "山</r></m>", start + "田</r></m>"}, parts); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAnIndexOfManyPages(t *testing.T) {
	var document strings.Builder
	for i := range 3 * maxHeld / entrySize {
		fmt.Fprintf(&document, "<p><r>%d</r><r/><n>%d</n></p>", i, i)
		if i%10_000 == 0 {
			fmt.Fprintf(&document, "<h>%d</h>", i)
		}
	}
	whole := "<m>" + document.String() + "<t>last</t></m>"
	m := parseMaps(t, []string{`loops.r = { each = "/m/p/r", columns = { r = ".", n = "../n", h = "sum(/m/h)", t = "/m/t" } }`})[0]
	parts, _ := mustSplit(t, whole, Options{Each: mustParse(t, "/m/p/r", nil), Bytes: 300_000}, false)
	if len(parts) < 10 || rows(t, m, parts...) != rows(t, m, whole) {
		t.Errorf("%d parts do not give the rows of the whole", len(parts))
	}
}

func TestFailuresLeaveNothing(t *testing.T) {
	for _, c := range []struct{ each, document, want string }{
		{"/m/r", "<m><r/><r/>\n<r></m>", ":2:4: end tag </m> does not match <r>"},
		{"/m/r", "<m><r/><r/>", "cut off"},
		{"/x/r", "<m><r/></m>", "the root element is <m>"},
		{"/m/r[. > 1]", "<m><r>2</r><r>two</r></m>", `"two"`},
		{"/m/node()", "<m><r/>text<r/></m>", ":1:8: Options.Each selects something here that is not an element"},
		{"//r", `<!DOCTYPE m [<!ENTITY e "<p><r/></p>">]><m><r/>&e;</m>`, "<r> comes from this entity reference"},
		{"/m/r", "<m>" + strings.Repeat("<r/><other/>", 100) + "</m>", "Options.MaxTotal"},
	} {
		base := t.TempDir()
		o := Options{Each: mustParse(t, c.each, nil), Records: 1, MaxTotal: 10_000}
		if _, err := splitText(t.Context(), c.document, filepath.Join(base, "a", "b"), o, false); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.document, err, c.want)
		}
		if left := list(t, base); left != nil {
			t.Errorf("%s: left %v", c.document, left)
		}
	}
}

// meddler is a stored document that calls then at each read once parts are being written.
type meddler struct {
	*strings.Reader
	folder string
	then   func()
}

func (m meddler) ReadAt(p []byte, offset int64) (int, error) {
	if stages, _ := filepath.Glob(filepath.Join(m.folder, "..", ".xmlrows-*")); stages != nil {
		m.then()
	}
	return m.Reader.ReadAt(p, offset)
}

func TestInterruptedWritingLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	base, reads := t.TempDir(), 0
	folder := filepath.Join(base, "parts")
	o := Options{Each: mustParse(t, "/m/r", nil), Records: 1000, Jobs: 1}
	o.Input.Stdin = meddler{strings.NewReader("<m>" + strings.Repeat("<r/>", 50_000) + "</m>"), folder, func() {
		if reads++; reads == 20 {
			cancel()
		}
	}}
	if _, err := File(ctx, input.File{Path: "-", Size: -1}, folder, o); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if left := list(t, base); left != nil {
		t.Errorf("left %v", left)
	}
}

func TestAChangedInputIsNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "in.xml")
	if err := os.WriteFile(path, []byte("<m><r/></m>"), 0o666); err != nil {
		t.Fatal(err)
	}
	files, err := input.Expand([]string{path}, input.Options{})
	if err := errors.Join(err, os.WriteFile(path, []byte("<m><r/><r/></m>"), 0o666)); err != nil {
		t.Fatal(err)
	}
	_, err = File(t.Context(), files[0], filepath.Dir(path), Options{Each: mustParse(t, "/m/r", nil), Records: 1})
	if left := list(t, filepath.Dir(path)); err == nil || !strings.Contains(err.Error(), "changed") || len(left) != 1 {
		t.Errorf("got %v, and left %v", err, left)
	}
}

func TestAFailedCommitIsUndone(t *testing.T) {
	f := &partFolder{path: t.TempDir(), stem: "s"}
	if err := errors.Join(f.begin(), os.WriteFile(f.hiddenName(1), nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	err := f.commit(2) // the second part is missing
	f.abort()
	if left := list(t, f.path); err == nil || left != nil {
		t.Errorf("got %v, and left %v", err, left)
	}
}

func TestNames(t *testing.T) {
	f := &partFolder{stem: "s"}
	if got, want := []string{f.name(9, 12), f.name(9999, 123_456)}, []string{"s-0009-of-0012.xml", "s-009999-of-123456.xml"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for path, want := range map[string]string{
		"a.7z": "a", "a.xml.7z": "a", "a.xml.p7m.p7m": "a",
		"in/a.xml": "a", "a.XML.gz": "a", "a.2026.03.xml": "a.2026.03", "map.osm.bz2": "map.osm", "a.001": "a.001", ".a.xml": "a", ".xml": "part", "-": "part",
	} {
		if got := stemOf(path); got != want {
			t.Errorf("the stem of %s is %q, want %q", path, got, want)
		}
	}
}

func joinWarnings(warnings []error) (text string) {
	for _, warning := range warnings {
		text += warning.Error() + "\n"
	}
	return text
}
