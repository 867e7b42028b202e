package infer

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/job/convert"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/output"
)

// A row maps column names to the cells that are not missing.
type row map[string]string

func outlineOf(t *testing.T, document string, pivots ...string) *outline.Outline {
	t.Helper()
	s := outline.NewSurvey(nil, input.Options{})
	s.FindPivots(pivots)
	if _, err := s.Add(t.Context(), input.Document{Reader: strings.NewReader(document)}); err != nil {
		t.Fatal(err)
	}
	o, err := s.Pivoted()
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func rowsOf(t *testing.T, text, document string) (rows []row) {
	t.Helper()
	m, err := mapfile.Parse("map", []byte(text), nil)
	job := convert.Job{Map: m, Jobs: 1}
	if err == nil {
		job.Plan, err = m.Compile(nil)
	}
	if err == nil {
		for _, table := range m.Tables {
			u := &output.Unpacker{Cells: make([][]byte, len(table.Columns))}
			u.Take = func() error {
				rows = append(rows, row{})
				for i, cell := range u.Cells {
					if cell != nil {
						rows[len(rows)-1][table.Columns[i].Name] = string(cell)
					}
				}
				return nil
			}
			job.Tables = append(job.Tables, convert.Table{Table: table, Rows: u})
		}
		_, err = job.Files(t.Context(), []input.File{input.Stream("in.xml", strings.NewReader(document))})
	}
	if err != nil {
		t.Fatalf("%v\n%.2000s\n%.5000s", err, document, text)
	}
	return rows
}

// valuesOf reads a document with encoding/xml. Values must fill a cell; pieces
// are the texts that may be part of running text.
func valuesOf(t *testing.T, document string) (values, pieces []string) {
	t.Helper()
	type leaf struct {
		text  string
		above []string
	}
	type open struct {
		texts       []string
		hasChildren bool
	}
	var leaves []leaf
	var path []string
	stack, mixed := []*open{{texts: []string{""}}}, map[string]bool{}
	decoder := xml.NewDecoder(strings.NewReader(document))
	for token, _ := decoder.Token(); token != nil; token, _ = decoder.Token() {
		top := stack[len(stack)-1]
		switch token := token.(type) {
		case xml.StartElement:
			top.texts, top.hasChildren = append(top.texts, ""), true
			stack, path = append(stack, &open{texts: []string{""}}), append(path, token.Name.Local)
			for _, a := range token.Attr {
				if a.Name.Space != "xmlns" && a.Name.Local != "xmlns" {
					values = append(values, strings.TrimSpace(a.Value))
				}
			}
		case xml.CharData:
			top.texts[len(top.texts)-1] += string(token)
		case xml.EndElement:
			stack, path = stack[:len(stack)-1], path[:len(path)-1]
			for _, text := range top.texts {
				if text = strings.TrimSpace(text); text != "" && top.hasChildren {
					pieces, mixed[token.Name.Local] = append(pieces, text), true
				} else if text != "" {
					leaves = append(leaves, leaf{text, slices.Clone(path)})
				}
			}
		}
	}
	if decoder.InputOffset() != int64(len(document)) {
		t.Fatalf("encoding/xml cannot read %s", document)
	}
	for _, l := range leaves {
		if slices.ContainsFunc(l.above, func(name string) bool { return mixed[name] }) {
			pieces = append(pieces, l.text)
		} else {
			values = append(values, l.text)
		}
	}
	return values, pieces
}

// isNameIn reports whether a value has become the name of a column or a table.
func isNameIn(text, value string) bool {
	word := regexp.QuoteMeta(value)
	return strings.Contains(text, literal(value)) || regexp.MustCompile(`(?m)^[^=#]*(\b|_)`+word+`(\b|_)`).MatchString(text)
}

func expectNothingLost(t *testing.T, document string) {
	t.Helper()
	text := Text(outlineOf(t, document), nil)
	rows := rowsOf(t, text, document)
	cells, keys := map[string]bool{}, map[string]bool{}
	var all strings.Builder
	for _, r := range rows {
		for name, cell := range r {
			cells[cell] = true
			keys[cell] = keys[cell] || name != "parent_key"
			all.WriteString(cell + "\x00")
		}
	}
	values, pieces := valuesOf(t, document)
	lost := slices.DeleteFunc(values, func(value string) bool { return cells[value] || isNameIn(text, value) })
	lost = append(lost, slices.DeleteFunc(pieces, func(piece string) bool { return strings.Contains(all.String(), piece) })...)
	if len(lost) > 0 {
		t.Fatalf("lost %.20q of\n%.2000s\n%.5000s", lost[0], document, text)
	}
	// Only a list of elements by name starts below something that has no key.
	for _, r := range rows {
		if strings.HasPrefix(r["parent_key"], "d1n") && !keys[r["parent_key"]] && r["name"] == "" {
			t.Fatalf("no row has the key %s, in\n%.2000s\n%.5000s", r["parent_key"], document, text)
		}
	}
	if nodes := strings.Count(document, "<") + strings.Count(document, "="); len(rows) > 2*nodes {
		t.Fatalf("%d rows for fewer than %d nodes, in\n%.2000s\n%.5000s", len(rows), nodes, document, text)
	}
}

// A generator writes documents in which every value is different.
type generator struct {
	*rand.Rand
	strings.Builder
	names         []string
	mixes         bool
	budget, value int
}

const declarations = ` xmlns:p="urn:p" xmlns:q="urn:it's &quot;q&quot;" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"`

var awkwardNames = []string{
	"a", "A", "b", "c", "p:a", "q:a", "p:b", "a_b", "p_a", "a.b", "a-b", "é", "if", "or", "div", "text", "node", "value", "each", "columns",
	"key", "a_key", "parent_key", "parent", "ancestor", "xml_", "名",
}

func (g *generator) text() string {
	g.value++
	return fmt.Sprintf([]string{"v%d.", " v%d. ", "v%d &amp; &#10; &quot;'\\.", "=v%d()"}[g.IntN(4)], g.value)
}

func (g *generator) element(name, extra string, depth int) {
	if g.IntN(20) == 0 && extra == "" {
		extra = []string{` xmlns="urn:p"`, ` xmlns="urn:d"`, ` xmlns=""`, ` xsi:nil="true"`, ` xml:lang="en"`}[g.IntN(5)]
	}
	g.WriteString("<" + name + extra)
	for _, i := range g.Perm(len(g.names))[:g.IntN(3)*g.IntN(2)] {
		fmt.Fprintf(&g.Builder, ` %s="%s"`, g.names[i], g.text())
	}
	g.WriteString(">")
	children := g.IntN(5) * g.IntN(2)
	if depth == 0 {
		children = g.IntN(6)
	}
	if children == 0 && g.IntN(5) > 0 {
		g.WriteString(g.text() + []string{"", "", "<!-- c -->more", "<![CDATA[<]]>"}[g.IntN(4)])
	}
	for i := range children {
		if g.WriteString("\n "); g.mixes && g.IntN(3) == 0 {
			g.WriteString(g.text())
		}
		if g.budget--; g.budget > 0 || i == 0 {
			g.element(g.names[g.IntN(len(g.names))], "", depth+1)
		}
	}
	g.WriteString("</" + name + ">")
}

func randomDocument(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 5)), mixes: seed%3 == 0}
	for _, i := range g.Perm(len(awkwardNames))[:2+g.IntN(8)] {
		g.names = append(g.names, awkwardNames[i])
	}
	g.budget = []int{5, 20, 150}[g.IntN(3)]
	g.element([]string{"r", g.names[0]}[g.IntN(2)], declarations, 0)
	return g.String()
}

const seeds = 400

func TestRandomDocumentsLoseNothing(t *testing.T) {
	for seed := range uint64(seeds) {
		expectNothingLost(t, randomDocument(seed))
	}
}

func TestAnyRecordGivesOneRowForEach(t *testing.T) {
	for seed := range uint64(seeds / 4) {
		document := randomDocument(seed)
		o := outlineOf(t, document)
		elements := o.Document.Reach()[1:]
		record := elements[int(seed)%len(elements)]
		text := Text(o, record)
		if rows := rowsOf(t, text, document); int64(len(rows)) != record.Count {
			t.Fatalf("%d rows for %d of %s in\n%s\n%s", len(rows), record.Count, record.Written, document, text)
		}
	}
}

func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestExtremeDocumentsLoseNothing(t *testing.T) {
	deep := repeated(150, "<e%[1]d a='v%[1]d'>") + "core"
	for i := 149; i >= 0; i-- {
		deep += fmt.Sprintf("</e%d>", i)
	}
	for name, document := range map[string]string{
		"names that are data":   "<r v='top'>" + repeated(2500, "<k%[1]d a='a%[1]d'><in>v%[1]d</in></k%[1]d>") + "</r>",
		"attribute names":       "<r><h>head</h>" + repeated(2500, "<e a%[1]d='v%[1]d'/>") + "</r>",
		"names in a nest":       "<r><s n='x'><s n='y'/>" + repeated(2500, "<s><k%[1]d>v%[1]d</k%[1]d></s>") + "</s></r>",
		"namespaces":            "<r>" + repeated(300, "<e xmlns='u%[1]d'>v%[1]d</e>") + "</r>",
		"text in a nil element": `<r xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><b xsi:nil="true" n="1"><b n="2">one<b/>two</b></b></r>`,
		"deep":                  deep,
		"deep recursion":        repeated(3000, "<s n='v%d'><list>") + strings.Repeat("</list></s>", 3000),
	} {
		t.Run(name, func(t *testing.T) { expectNothingLost(t, document) })
	}
}
