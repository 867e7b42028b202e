package mapfile

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

var parts = map[string]string{
	"base/b.toml": `main = "i"
params.p = "1"
namespaces.n = "urn:n"
lookups.v.values = { a = "A", b = "B" }
lookups.f = { file = "f.csv", key = "k", value = "v" }
[loops.o]
each = "/r/o"
where = "@ok"
stash = { s = "@s", t = "$s" }
warn.w = "@w"
columns = { A = "a", B = { value = "b", type = "integer" }, C = "c" }
[loops.i]
in = "o"
each = "i"
columns.D = "d"
[loops.j]
in = "i"
each = "j"
columns.E = "e"
`,
	"base/f.csv":   "k,v\n1,base\n",
	"f.csv":        "k,v\n1,team\n",
	"address.toml": "[groups.address]\nCity = 'city'\nZip = { value = 'upper-case(zip)', default = '-' }\n",
	"party.toml": "include = 'address.toml'\n[groups.party]\n" +
		"Name = '@n'\nHome = { group = 'address', at = 'home' }\n",
	"grouped.toml": "include = ['party.toml']\n[loops.o]\neach = '/o'\ncolumns.To = { group = 'address', at = 'to' }\n",
	"changed.toml": "extends = 'grouped.toml'\nloops.o.columns = { To_Zip = false, To_City.type = 'date' }\n",
	"other.toml":   "groups.address.Town = 'town'\n",
	"faulty.toml":  "\n[groups.g]\nA = 'concat(a, $none)'\n",
	"broken.toml":  "[loops.o]\neach = '/o'\ncolumns.A = 'a['\n",
	"ring.toml":    "extends = 'base/../m.toml'\n",
}

func sourceWith(text string, more map[string]string) Source {
	all := maps.Clone(parts)
	maps.Copy(all, more)
	all["m.toml"] = text
	files := fstest.MapFS{}
	for name, content := range all {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return Source{FS: files}
}

func loadWith(text string, more map[string]string) (*Map, error) {
	m, err := sourceWith(text, more).Load(Origin{Name: "m.toml"})
	if err == nil {
		_, err = m.Compile(nil)
	}
	return m, err
}

// summary spells the parts of a map that merging decides.
func summary(m *Map) string {
	text := fmt.Sprintf("main=%s %v %v %v", m.Main, m.Spec.Params, m.Spec.Namespaces, m.Spec.Lookups)
	for _, loop := range m.Loops {
		text += fmt.Sprintf(" %s[%s]%d(", loop.Name, loop.Where.Text, len(loop.Warns))
		for _, stash := range loop.Stash {
			text += "$" + stash.Name + " "
		}
		for _, c := range loop.Columns {
			text += c.Name + "=" + c.Value.Text + strings.TrimSuffix(":"+c.TypeName(), ":string") + " "
		}
		text = strings.TrimSpace(text) + ")"
	}
	return text + "."
}

func TestMerging(t *testing.T) {
	const base, grouped = "extends = 'base/b.toml'\n", "extends = 'grouped.toml'\n"
	const party = "include = ['party.toml', 'address.toml']\n[loops.o]\neach = '/o'\n"
	for text, want := range map[string]string{
		base + "loops.o.columns = { N = 'n', B = 'x', A = false }":    "($s $t B=x C=c N=n)",
		base + "loops.o.columns = { A.type = 'date', B.default = 0 }": "A=a:date B=b:integer C=c)",
		base + "loops.o.columns.N = { value = 'n', before = 'B' }":    "A=a N=n B=b:integer",
		base + "loops.o.columns.C.before = 'A'":                       "C=c A=a B=b:integer)",
		base + "loops.o = { where = false, warn.w = false }":          " o[]0(",
		base + "loops.o.columns = false":                              "($s $t) i[]",
		base + "loops.o.stash = { s = '$u', u = \"'$t'\" }":           "($u $s $t A=",
		base + "loops.i = false":                                      "C=c).",
		base + "loops.i.columns = false":                              "main= ",
		base + "loops = { i = false, j.in = 'o' }":                    "C=c) j[]0(E=e).",
		base + "loops.k = { each = '/k', before = 'o' }":              " k[]0() o[",
		base + "params.p = false\nnamespaces.n = false":               "map[p:false] map[] ",
		base + "lookups.v.values = { b = false, c = 'C' }":            "f:map[1:base] v:map[a:A b:false c:C]",
		base + "lookups = { v = false, f.file = 'f.csv' }":            "map[f:map[1:team]]",
		base + "lookups.f.values.x = 'y'":                             "f:map[x:y]",

		grouped: "(To_City=to/city To_Zip=to/(upper-case(zip)))",
		grouped + "loops.o.columns = { To_City = 'x', To_Zip = false }": "(To_City=x)",
		grouped + "loops.o.columns.To = { at = 'a | b', prefix = '' }":  "(City=(a | b)/city Zip=",
		grouped + "groups.address = { Zip = false, Land = '../land' }":  "(To_City=to/city To_Land=to/../land)",

		"extends = 'changed.toml'": "(To_City=to/city:date)",
		"extends = 'changed.toml'\nloops.o.columns = { To = false, A = 'a' }": "(A=a)",

		party + "columns.P = { group = 'party', at = 'p[1]' }": "(P_Name=p[1]/@n P_Home_City=p[1]/home/city P_",

		party + "columns = { P.group = 'address', P_City.type = 'date' }": "(P_City=city:date P_Zip=",
	} {
		m, err := loadWith(text, nil)
		if err != nil {
			t.Errorf("%s\n%v", text, err)
			continue
		}
		if got := summary(m); !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
		merged, err := sourceWith(text, nil).Merged(Origin{Name: "m.toml"})
		if err != nil {
			t.Fatal(err)
		}
		alone, err := loadWith(merged, map[string]string{"base/b.toml": "", "grouped.toml": "", "party.toml": ""})
		if err != nil {
			t.Fatalf("%s\n%v", merged, err)
		}
		if diff := cmp.Diff(m.Spec, alone.Spec, cmpopts.IgnoreFields(spec.Expr{}, "ID")); diff != "" {
			t.Errorf("%s\nprinted, it differs: %s", text, diff)
		}
	}
}

func TestFaultsOfMergingNameTheirFile(t *testing.T) {
	const base, loop = "extends = 'base/b.toml'\n", "[loops.o]\neach = '/o'\n"
	const address = "include = ['address.toml']\n" + loop
	runaway := map[string]string{"doubling.toml": "groups.g0.A = 'a'\n", "deep.toml": "groups.g0.A = 'a'\n"}
	for i := range 100 {
		runaway[fmt.Sprint(i, ".toml")] = fmt.Sprintf("extends = '%d.toml'", i+1)
		runaway["doubling.toml"] += fmt.Sprintf(
			"groups.g%d = { A.group = 'g%d', B.group = 'g%[2]d', C.group = 'g%[2]d' }\n", i+1, i)
		runaway["deep.toml"] += fmt.Sprintf("groups.g%d.A.group = 'g%d'\n", i+1, i)
	}
	for _, c := range []struct{ text, place, message string }{
		{"extends = 'broken.toml'", "broken.toml:3:", "expected"},
		{"extends = 'none.toml'", "m.toml:1:11", "cannot read"},
		{"extends = '../b.toml'", "m.toml:1:11", "cannot read"},
		{"extends = 'camt53'", "m.toml:1:11", `did you mean "camt053"`},
		{"extends = ['rss']", "m.toml:1:11", "must be text"},
		{"extends = 'ring.toml'", "ring.toml:1:11", "m.toml names ring.toml names m.toml"},
		{"extends = '0.toml'", "62.toml:1:11", "at most 64 files"},
		{"include = ['m.toml']", "m.toml:1:12", "include itself"},
		{"include = [1]", "m.toml:1:11", "a list of files"},
		{"include = ['broken.toml']", "broken.toml:1:2", "use extends"},
		{"include = ['address.toml', 'other.toml']", "other.toml:1:8", "at address.toml:1"},
		{base + "loops.o.columns.AA = false", "m.toml:2:17", `no "AA"`},
		{"extends = 'rss'\nloops.item.columns.A = 'a'", "m.toml:2:7", `did you mean "items"`},
		{base + "loops.x = false", "m.toml:2:7", `no "x"`},
		{base + "loops.o.stash.s = false", "base/b.toml:9:", "$s"},
		{base + "loops.o.columns.N.type = 'date'", "m.toml:2:17", "needs value"},
		{base + "loops.o.columns.A.before = 'Z'", "m.toml:2:28", `no "Z"`},
		{base + "loops.o.columns = { A.before = 'B', B.before = 'A' }", "m.toml:2:32", "circle"},
		{base + "loops = { i = false, j.each = 'k' }", "base/b.toml:17:6", `no loop named "i"`},
		{"include = 'faulty.toml'\n" + loop + "columns.G = { group = 'g', at = 'x' }", "faulty.toml:3:16", "$none"},
		{address + "columns.G = { group = 'address', at = 'x[$no]' }", "m.toml:4:42", "$no"},
		{address + "columns.G = { group = 'address', at = 'x) | (y' }", "m.toml:4:41", ")"},
		{address + "columns.G = { group = 'adress' }", "m.toml:4:23", `did you mean "address"`},
		{address + "columns = { G.group = 'address', G_City = 'c' }", "m.toml:4:13", "another of that name"},
		{"groups.g.A.group = 'g'\n" + loop + "columns.G.group = 'g'", "m.toml:1:20", "g uses g"},
		{"include = 'doubling.toml'\n" + loop + "columns.G.group = 'g15'", "doubling.toml:", "at most 50000 columns"},
		{"include = 'deep.toml'\n" + loop + "columns.G.group = 'g99'", "deep.toml:", "16 deep"},
	} {
		_, err := loadWith(c.text, runaway)
		faults, ok := errors.AsType[*Error](err)
		if !ok || len(faults.Problems) != 1 ||
			!strings.HasPrefix(err.Error(), c.place) || !strings.Contains(faults.Problems[0].Message, c.message) {
			t.Errorf("%s\ngot %v\nwant one fault at %s with %q", c.text, err, c.place, c.message)
		}
	}
}
