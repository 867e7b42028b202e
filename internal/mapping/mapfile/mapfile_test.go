package mapfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

const everyKey = `description = "Zoë's orders"
main = "items"
detect = "/r"
priority = 2
trim = false
warn_unmatched = false
assert."has orders" = "/r/o"
warn."has a name" = "/r/@name"
stash.name = "/r/@name"
namespaces = { "" = "", p = "urn:p" }
params = { day = "monday", rate = 1.50 }
lookups.status.values = { P = "paid", 7 = 7 }
lookups.country = { file = "c.csv", key = "code", value = "name", encoding = "utf-8" }

[loops.items]
in = "order"
each = "i"
optional = true
columns.z = """
concat(@a,
  @b)"""
columns."a b" = { value = "n", type = "decimal", default = 0.00, required = true }

[loops.notes]
each = "/r/n"
columns = { y = ".", x = "@x" }

[loops.order]
each = "/r/o"
where = "@ok"
stash = { b = "@b", a = "$b" }
assert.one = "1"
warn.two = "2"
`

const oneTable = "[loops.rows]\neach = '/r/a'\ncolumns.a = '.'\n"

// countries is a file system in which every CSV file has one country, and every XML file none.
type countries struct{}

func (countries) Open(name string) (fs.File, error) {
	if strings.Contains(name, ".xml") {
		return fstest.MapFS{"c": {Data: []byte("<Catalog/>")}}.Open("c")
	}
	if !strings.HasSuffix(name, ".csv") {
		return nil, fs.ErrNotExist
	}
	return fstest.MapFS{"c": {Data: []byte("code,name\nNL,Netherlands\n")}}.Open("c")
}

// load parses and compiles.
func load(text string) (*Map, error) {
	m, err := Parse("m.toml", []byte(text), countries{})
	if err == nil {
		_, err = m.Compile(nil)
	}
	return m, err
}

func mustLoad(t *testing.T, text string) *Map {
	t.Helper()
	m, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func problemsOf(t *testing.T, text string) []Problem {
	t.Helper()
	_, err := load(text)
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error, for:\n%s", err, text)
	}
	return failure.Problems
}

func TestEveryKeyIsRead(t *testing.T) {
	m := mustLoad(t, everyKey)
	x := func(text string) spec.Expr { return spec.Expr{Text: text} }
	named := func(name, text string) spec.Named { return spec.Named{Name: name, Expr: x(text)} }
	want := spec.Spec{
		KeepSpace:  true,
		Namespaces: map[string]string{"": "", "p": "urn:p"},
		Params:     map[string]string{"day": "monday", "rate": "1.50"},
		Lookups:    map[string]map[string]string{"status": {"P": "paid", "7": "7"}, "country": {"NL": "Netherlands"}},
		Document: spec.Loop{
			Stash:   []spec.Named{named("name", "/r/@name")},
			Asserts: []spec.Named{named("has orders", "/r/o")},
			Warns:   []spec.Named{named("has a name", "/r/@name")},
			Loops: []spec.Loop{
				{Name: "notes", Each: x("/r/n"), Columns: []spec.Column{{Name: "y", Value: x(".")}, {Name: "x", Value: x("@x")}}},
				{
					Name: "order", Each: x("/r/o"), Where: x("@ok"),
					Stash:   []spec.Named{named("b", "@b"), named("a", "$b")},
					Asserts: []spec.Named{named("one", "1")},
					Warns:   []spec.Named{named("two", "2")},
					Loops: []spec.Loop{{Name: "items", Each: x("i"), Optional: true, Columns: []spec.Column{
						{Name: "z", Value: x("concat(@a,\n  @b)")},
						{Name: "a b", Value: x("n"), Type: xsd.Decimal, Default: "0.00", HasDefault: true, Required: true},
					}}},
				},
			},
		},
	}
	if diff := cmp.Diff(want, m.Spec, cmpopts.IgnoreFields(spec.Expr{}, "ID")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	got := fmt.Sprintln(m.Description, m.Main, m.Detect.Text, m.Priority, m.WarnUnmatched,
		m.TableNames(), m.Tables[0].Loop, m.Tables[1].Loop, m.Loops[2].Parent, m.Place(m.Loops[2].Each))
	if want := "Zoë's orders items /r 2 false [items notes] 2 0 1 m.toml:17:9\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestMapsAsEditorsSaveThem(t *testing.T) {
	want := mustLoad(t, everyKey)
	crlf := strings.ReplaceAll(everyKey, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(everyKey)
	for name, text := range map[string]string{
		"byte-order mark": "\uFEFF" + everyKey, "CRLF": crlf, "CR": strings.ReplaceAll(everyKey, "\n", "\r"),
		"UTF-16LE": little, "UTF-16BE": big, "no last line end": strings.TrimSpace(everyKey),
	} {
		if got := mustLoad(t, text); got.Description != want.Description || !cmp.Equal(got.Spec, want.Spec) {
			t.Errorf("%s changes the map", name)
		}
	}
}

func TestEachFaultIsOneProblemAtItsPlace(t *testing.T) {
	for _, c := range []struct{ text, place, message string }{
		{"", "1:1", "no table"},
		{"[loops.rows]\neach = '/r'", "1:2", "no table"},
		{"```toml\n" + oneTable + "```", "1:1", "Markdown fence"},
		{"<r/>", "1:1", "this is XML"},
		{"description = 'caf\xe9'\n" + oneTable, "1:19", "not valid UTF-8"},
		{"Trim = false\n" + oneTable, "1:1", `did you mean "trim"`},
		{"trim = 'no'\n" + oneTable, "1:8", "true or false"},
		{"each = '/r'\n" + oneTable, "1:1", "belongs to a loop"},
		{"main = 'row'\n" + oneTable, "1:8", `did you mean "rows"`},
		{"detect = 'a b'\n" + oneTable, "1:13", "b"},
		{"params.'a b' = ''\n" + oneTable, "1:8", "cannot name a parameter"},
		{"namespaces.p = ''\n" + oneTable, "1:16", "needs a namespace URI"},
		{"lookups.c = { file = 'absent', key = 'k', value = 'v' }\n" + oneTable, "1:22", "cannot read"},
		{"lookups.c = { file = 'c.csv', key = 'cod', value = 'name' }\n" + oneTable, "1:22", `did you mean "code"`},
		{oneTable + "trim = false", "4:1", "belongs at the top"},
		{oneTable + "[loops.rows.i]\neach = 'i'\ncolumns.a = '.'", "4:13", "do not nest by their headers"},
		{oneTable + "in = 'rows'", "4:6", "runs inside itself"},
		{oneTable + "[loops.b]\neach = 'b'\nin = 'rws'", "6:6", `did you mean "rows"`},
		{oneTable + "[loops.b]\ncolumns.b = '.'", "4:8", "needs each"},
		{oneTable + "[loops.b]\necah = 'b'", "5:1", `did you mean "each"`},
		{oneTable + "[loops.rows.inner]\neach = 'b'", "4:13", `in = "rows"`},
		{oneTable + "columns.a = 'b'", "4:", "defined"},
		{oneTable + "columns.b = ''", "4:13", "needs an expression"},
		{oneTable + "columns.b = 5", "4:13", "text in quotes"},
		{oneTable + "columns.unit.price = 'p'", "4:9", `"unit.price"`},
		{oneTable + "columns.b = { value = 'b', type = 'int' }", "4:35", `did you mean "integer"`},
		{oneTable + "columns.b = { value = 'b', type = 'date', default = 'never' }", "4:53", "not of type date"},
		{oneTable + "stash.name = 'n'\ncolumns.b = '$nmae'", "5:14", "name"},
		{oneTable + `columns.b = "concat('\u00e9\"', oops(.))"`, "4:33", "oops"},
		{oneTable + "columns.b = '''\nconcat(a,\n  $oops)'''", "6:3", "oops"},
		{oneTable + `columns.b = "a = ‘x’"`, "4:18", "straight quotes"},
		{oneTable + `columns.b = "matches(., '\bx')"`, "4:26", "control character"},
		{"a = " + strings.Repeat("[", 100_000), "1:", "nested more than"},
	} {
		problems := problemsOf(t, c.text)
		if got := problems[0].String(); len(problems) != 1 || !strings.HasPrefix(got, "m.toml:"+c.place) || !strings.Contains(problems[0].Message, c.message) {
			t.Errorf("for %.200q\ngot %v\nwant one problem at %s with %q", c.text, problems, c.place, c.message)
		}
	}
}

func TestEveryProblemIsShownAtOnce(t *testing.T) {
	var lines []int
	for _, p := range problemsOf(t, "trm = false\n"+oneTable+"where = 'a AND b'\ncolumns.b = '$x'\noptional = 1\n") {
		lines = append(lines, p.Line)
	}
	if want := []int{1, 5, 6, 7}; !cmp.Equal(lines, want) {
		t.Errorf("problems on lines %v, want %v", lines, want)
	}
}

func TestSlipsShowTheirFix(t *testing.T) {
	slips := [][2]string{
		{`where = Price > 0 # paid`, `where = "Price > 0" # paid`},
		{`columns.b = ../Name`, `columns.b = "../Name"`},
		{`columns.c = "matches(., '\d+')"`, `columns.c = "matches(., '\\d+')"`},
		{`columns.Unit price = "p"`, `columns."Unit price" = "p"`},
		{`columns.Größe = "g"`, `columns."Größe" = "g"`},
		{`columns.d = “Name”`, `columns.d = "Name"`},
		{`columns.e = "v[@of = "lo"]"`, `columns.e = 'v[@of = "lo"]'`},
		{`columns.f: "f"`, `columns.f = "f"`},
		{`columns.g = "g`, `columns.g = "g"`},
		{`columns.h = { value = @id, required = True }`, `columns.h = { value = "@id", required = true }`},
		{`columns.i = { value = "i", default = 007 }`, `columns.i = { value = "i", default = "007" }`},
		{`[loops.order lines]`, `[loops."order lines"]`},
	}
	text := oneTable
	var want, got []string
	for _, slip := range slips {
		text, want = text+slip[0]+"\n", append(want, slip[1])
	}
	for _, p := range problemsOf(t, text) {
		got = append(got, p.Fix)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCaretStandsUnderTheFault(t *testing.T) {
	got := problemsOf(t, oneTable+"\tcolumns.'名前' = { valeu = 'n' }")[0].String()
	want := `m.toml:4:19: unknown key "valeu"; did you mean "value"?
    4 |  columns.'名前' = { valeu = 'n' }
      |                     ^`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLookupFilesAsSpreadsheetsSaveThem(t *testing.T) {
	want := map[string]string{"AX": "Åland, isles", "01": "One"}
	for _, c := range []struct{ text, encoding, fault string }{
		{text: "code,name\nAX,\"Åland, isles\"\n01,One"},
		{text: "\uFEFFname;note;code\r\nÅland, isles;;AX\r\n;;\r\nOne;;01\r\nOne;again;01\r\n"},
		{text: "Countries\r\rCode \t Name\rAX\tÅland, isles\r01\tOne\r"},
		{text: "code;name\nAX;\xc5land, isles\n01;One\n", encoding: "windows-1252"},
		{text: "code;name\nAX;\xc5land, isles\n", fault: "c.csv:2: the text is not valid"},
		{text: "code,name\nAX,Åland, isles\n", fault: "c.csv:2: the row has 3 fields"},
		{text: "code,name\nAX,a\nAX,b\n", fault: `c.csv:3: key "AX" has two values`},
		{text: "code,name,name\n", fault: `c.csv:1: two columns are named "name"`},
		{text: "code,name\nAX,\"open\n01,One\n", fault: "c.csv:2:"},
	} {
		folder := t.TempDir()
		path, lookup := filepath.Join(folder, "m.toml"), filepath.Join(folder, "c.csv")
		text := fmt.Sprintf("lookups.c = { file = 'c.csv', key = 'code', value = 'name', encoding = %q }\n%s", c.encoding, oneTable)
		if err := errors.Join(os.WriteFile(path, []byte(text), 0o666), os.WriteFile(lookup, []byte(c.text), 0o666)); err != nil {
			t.Fatal(err)
		}
		switch m, err := Load(path); {
		case c.fault != "":
			if err == nil || !strings.Contains(err.Error(), c.fault) {
				t.Errorf("%q: got %v, want %s", c.text, err, c.fault)
			}
		case err != nil:
			t.Errorf("%q: %v", c.text, err)
		case !cmp.Equal(m.Spec.Lookups["c"], want) || !cmp.Equal(m.Files, []string{path, lookup}):
			t.Errorf("%q: got %q from %q", c.text, m.Spec.Lookups["c"], m.Files)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everyKey)
	f.Add(oneTable + "where = Price > 0\ncolumns.Unit price = \"\\d\"\n[[loops.x]]\n")
	f.Add(oneTable + "columns.b = \"\"\"\\\n  \\u00e9 $x\"\"\"\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := load(text)
		if err == nil {
			if len(m.Tables) == 0 {
				t.Fatal("a map without a table was accepted")
			}
			return
		}
		failure, ok := errors.AsType[*Error](err)
		if !ok {
			t.Fatalf("got %v, want an *Error", err)
		}
		for _, p := range failure.Problems {
			if p.Line < 1 || p.Column < 1 || p.Message == "" {
				t.Fatalf("a problem lacks its place or message: %s", p)
			}
		}
		if !utf8.ValidString(err.Error()) {
			t.Fatalf("the message is not UTF-8: %q", err)
		}
	})
}
