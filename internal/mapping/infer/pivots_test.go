package infer

import (
	"fmt"
	"html"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var awkwardLabels = []string{
	"User", "Unit price", "it's", `say "so"`, "where", "each", "a/b", "größe", "x]y", "$v", "back\\slash",
	"value", "a & b", "key", "Zone", "名前",
}

// A writing is one way to write a record's values under their names.
type writing struct {
	head  func(names []string) string
	open  string
	field func(place int, name, value string) string
}

func eachName(format string, names []string) (text string) {
	for _, name := range names {
		text += fmt.Sprintf(format, html.EscapeString(name))
	}
	return text
}

func pairs(formats ...string) func(int, string, string) string {
	return func(_ int, name, value string) string {
		return fmt.Sprintf(formats[len(value)%len(formats)], html.EscapeString(name), value)
	}
}

var writings = map[string]writing{
	"attribute": {open: "rec", field: pairs(`<Data Name="%s">%s</Data>`, "<Data Name=' %s'>\n%s\n</Data>")},
	"typed":     {open: "rec", field: pairs(`<str name="%s">%s</str>`, `<int name="%s">%s</int>`)},
	"two":       {open: "rec", field: pairs(`<tag k="%s" v="%s"/>`)},
	"child": {open: "rec", field: pairs(
		`<f><name>%s</name><value>%s</value></f>`, `<f><value>%[2]s</value><name>%[1]s</name></f>`)},
	"key": {open: "rec", field: pairs("<key>%s</key>\n<string>%s</string>", `<key>%s</key><date>%s</date>`)},
	"headings": {
		head: func(names []string) string {
			return "<Row>" + eachName("<Cell><Data>%s</Data></Cell>", names) + "</Row>"
		},
		open: "Row",
		field: func(place int, _, value string) string {
			return fmt.Sprintf(`<Cell Index="%d"><Data>%s</Data></Cell>`, place, value)
		},
	},
}

func (w writing) document(r *rand.Rand, names []string, records int) (document string, want []row) {
	var text strings.Builder
	text.WriteString("<all>")
	if w.head != nil {
		text.WriteString(w.head(names))
	}
	for n := range records {
		text.WriteString("<" + w.open + ">")
		want = append(want, row{})
		for i, name := range names {
			// The last name first appears in the last record.
			if isLast := i == len(names)-1; isLast && n == records-1 || !isLast && (n < 2 || i == 0 || r.IntN(4) > 0) {
				want[n][name] = fmt.Sprint("v", r.IntN(1<<r.IntN(20)))
				text.WriteString(w.field(i+1, name, want[n][name]))
			}
		}
		text.WriteString("</" + w.open + ">\n")
	}
	return text.String() + "</all>", want
}

func TestPivotsGiveTheRecords(t *testing.T) {
	for way, w := range writings {
		t.Run(way, func(t *testing.T) {
			for seed := range uint64(6) {
				r := rand.New(rand.NewPCG(seed, 1))
				names := slices.Clone(awkwardLabels)
				r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
				records := 2 + r.IntN(20)
				if seed == 0 {
					records = 4000 // past the trial, and over several blocks
				} else {
					names = names[:3+r.IntN(len(names)-2)]
				}
				document, want := w.document(r, names, records)
				text := Text(outlineOf(t, document), nil)
				if got := rowsOf(t, text, document); !slices.EqualFunc(got, want, maps.Equal) {
					t.Fatalf("got %.300s\nwant %.300s\n%.1000s\n%s", fmt.Sprint(got), fmt.Sprint(want), document, text)
				}
			}
		})
	}
}

func TestAwkwardPairsLoseNothing(t *testing.T) {
	records := func(format string) string { return repeated(30, "<rec>"+format+"</rec>") }
	const usual = `<field name="a">a%[1]d</field><field name="b">b%[1]d</field>`
	const keys = `<key>a</key><s>a%[1]d</s><key>b</key><n>b%[1]d</n>`
	for name, content := range map[string]string{
		"a name twice": records(usual) + `<rec><field name="a">one</field><field name="a">two</field></rec>`,
		"no name":      `<rec><field>bare</field></rec>` + records(usual+`<field>c%[1]d</field>`),
		"a blank name": records(usual) + `<rec><field name=" ">blank</field></rec>`,
		"a long name": records(usual) + `<rec><field name="` + strings.Repeat("x", 200) +
			`">long</field></rec>`,
		"too many names":       records(usual) + repeated(1200, `<rec><field name="n%[1]d">v%[1]d</field></rec>`),
		"names differ by case": records(usual + `<field name="A">c%[1]d</field><a>d%[1]d</a>`),
		"one name, two types":  records(`<s name="a">a%[1]d</s><n name="a">b%[1]d</n><s name="b">c%[1]d</s>`),
		"a key twice":          records(keys) + `<rec><key>a</key><s>one</s><key>a</key><n>two</n></rec>`,
		"a key alone":          records(keys) + `<rec><key>a</key><key>b</key><n>two</n></rec>`,
		"two values":           records(keys) + `<rec><key>a</key><s>one</s><s>two</s></rec>`,
		"two name children": records(`<f><name>a</name><value>a%[1]d</value></f>` +
			`<f><name>b</name><name>c</name><value>b%[1]d</value></f>`),
		"in a tree": `<dir n="1">` + records(usual) +
			`<dir n="2"><rec><field name="a">deep</field></rec></dir></dir>`,
		"a heading alone":     `<h>one</h><l>a</l><l>b</l><h>two</h><l>c</l><h>three</h>`,
		"an index that falls": `<tr><td>A</td><td>B</td></tr><tr><td>x</td><td index="1">y</td></tr>`,
		"a cell that spans":   `<tr><td>A</td><td>B</td><td>C</td></tr><tr><td colspan="2">x</td><td>y</td></tr>`,
		"facts": repeated(30,
			`<f%[1]d ref="r%[1]d">a%[1]d</f%[1]d><f%[1]d ref="s" u="u%[1]d">b%[1]d</f%[1]d>`),
	} {
		t.Run(name, func(t *testing.T) { expectNothingLost(t, "<all>"+content+"</all>") })
	}
}

// pairDocument nests the elements that pivots are made of at random, with few names and values that all differ.
func pairDocument(seed uint64) string {
	r, serial := rand.New(rand.NewPCG(seed, 9)), 0
	value := func() string { serial++; return fmt.Sprint("v", serial) }
	label := func() string { return []string{"p", "q", "r", "s"}[r.IntN(4)] }
	kinds := r.Perm(9)[:1+r.IntN(3)]
	var content func(depth int) string
	content = func(depth int) (text string) {
		if depth > 0 && r.IntN(4) < depth {
			return value()
		}
		for range 1 + r.IntN(4) {
			switch inner := content(depth + 1); kinds[r.IntN(len(kinds))] {
			case 0:
				text += "<field name='" + label() + "'>" + inner + "</field>"
			case 1:
				text += "<" + label() + " name='" + label() + "'>" + value()
				text += "</" + text[strings.LastIndexByte(text, '<')+1:][:1] + ">"
			case 2:
				text += "<key>" + label() + "</key><dict>" + inner + "</dict>"
			case 3:
				text += "<key>" + label() + "</key><s>" + value() + "</s>"
			case 4:
				text += "<param><name>" + label() + "</name><value>" + inner + "</value></param>"
			case 5:
				text += "<row><td>" + value() + "</td><td>" + inner + "</td></row>"
			case 6:
				text += "<h>" + value() + "</h><l>" + inner + "</l>"
			default:
				text += "<rec>" + inner + "</rec>"
			}
		}
		return text
	}
	return "<all><rec>" + content(0) + "</rec><rec>" + content(0) + "</rec></all>"
}

func TestRandomPairsLoseNothing(t *testing.T) {
	for seed := range uint64(seeds / 2) {
		expectNothingLost(t, pairDocument(seed))
	}
}
