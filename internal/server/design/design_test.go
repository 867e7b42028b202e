package design

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/xmlrows/xmlrows/internal/server/design/edit"
	"github.com/xmlrows/xmlrows/mapper"
)

const small = `<r>
<o><i sku="a">1</i><i sku="b">😀</i>
<who>Zoë</who></o>
</r>`

const items = `[loops.i]
each = "/r/o/i"
[loops.i.columns]
Sku = "@sku"
Who = "../who"
`

// large is longer than the long head, and has a value at its very end.
func large() string {
	record := `<o><i sku="a"/><note>` + strings.Repeat("é", 2000) + `</note><who>Zoë</who></o>`
	return "<r><batch/>" + strings.Repeat(record, longHead/len(record)+100) + "<total/><batch/></r>"
}

func within(text string, s span) string {
	return string(utf16.Decode(utf16.Encode([]rune(text))[s.From:s.To]))
}

func TestAPreviewOfTheHeadShowsOnlyWhatIsCertain(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(large())) // to memory
	_ = w.Close()
	c := newClient(t, "in.xml.gz", packed.String())

	p := c.preview("assert.all = 'count(//i) > 2000'\n" + items + "Key = 'generate-id()'\n")
	if p.Complete || p.Rejected > 0 || len(p.Faults) > 0 || p.Extent != "From the first 1.0 MB of XML" {
		t.Errorf("%s, with %v, %v, %v and %s", p.Extent, p.Rejects, p.Warnings, p.Faults, p.Error)
	}
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "the part that was read ends") {
		t.Errorf("the open check gives %q", p.Warnings)
	}
	shown := p.Tables[0]
	if len(shown.Rows) != shownRows || shown.Columns[1].Filled != shown.Count || *shown.Rows[0][2] != "…n14" {
		t.Errorf("%d rows, %d of %d filled, key %s",
			len(shown.Rows), shown.Columns[1].Filled, shown.Count, *shown.Rows[0][2])
	}
	for _, late := range []string{"/r/total", "count(/r/o)", "last()"} {
		shown = c.preview(items + "Late = '" + late + "'").Tables[0]
		if len(shown.Rows) > 0 || !strings.Contains(shown.Note, "Late") || shown.Columns[2].Cost == "streams" {
			t.Errorf("%s gives %d rows, the note %q and %+v", late, len(shown.Rows), shown.Note, shown.Columns[2])
		}
	}
	<-c.server.current().stopped
	if shown = c.preview(items + "Batch = '/r/batch'").Tables[0]; len(shown.Rows) > 0 {
		t.Errorf("a value that is repeated at the end gives %d rows", len(shown.Rows))
	}
}

func TestTheHeadMayEndAtAnyByte(t *testing.T) {
	const record = `<o><!--c--><?p i?><i sku="&amp;é"><![CDATA[x]]></i>` + "\r\n<who>Zoë&#33;</who></o>"
	c := newClient(t, "in.xml", "<r>"+strings.Repeat(record, 100)+"</r>")
	m, err := c.server.compile(items)
	c.must(err)
	for limit := range int64(len(record)) {
		trial := c.server.current().readHead(t.Context(), bytesPerDocument+limit).try(t.Context(), m)
		var p preview
		if p.warn(items, m, trial); trial.fault != nil || trial.rejected > 0 || p.Warnings != nil {
			t.Fatalf("at %d: %v, %v, %v", limit, trial.fault, trial.rejects, p.Warnings)
		}
		if rows := trial.rows["i"]; rows[len(rows)-1][1] == nil || *rows[len(rows)-1][1] != "Zoë!" {
			t.Fatalf("at %d, the last row is not certain", limit)
		}
	}
}

func TestAMapExtendsATeamsMap(t *testing.T) {
	c := newClient(t, "in.xml", small, "../sitemap.toml", items)
	var err error
	c.server.config.Catalog, err = mapper.NewCatalog(filepath.Dir(c.folder))
	c.must(err)
	drop := edit.Action{Kind: "removeColumn", Table: "i", Column: "Sku"}
	text := ask[edit.Result](c, "POST /api/edit", editRequest{"extends = 'sitemap'\n", drop}).Text
	if p := c.preview(text); len(p.Tables) != 1 || *p.Tables[0].Rows[0][0] != "Zoë" {
		t.Errorf("%s\ngives %+v", text, p)
	}
}

func TestAFileThatFailsShowsNoRows(t *testing.T) {
	for _, document := range []string{strings.TrimSuffix(small, "</r>"), strings.Replace(small, "</r>", "</x>", 1)} {
		if p := newClient(t, "in.xml", document).preview(items); p.Error == "" || len(p.Tables[0].Rows) > 0 {
			t.Errorf("%s gives %+v", document, p)
		}
	}
}

func TestOtherEncodingsAndCSV(t *testing.T) {
	const text = "[loops.t]\neach = '/*/*'\ncolumns.V = 'concat(source-file(), \" \", a)'"
	c := newClient(t)
	for name, content := range map[string]string{
		"a.xml": "<?xml version='1.0' encoding='windows-1252'?><r><o><a>Zo\xeb</a></o></r>", "[a].csv": "a,b\nZoë,1\n",
	} {
		ask[session](c, "POST /api/upload?name="+name, content)
		if p := c.preview(text); *p.Tables[0].Rows[0][0] != name+" Zoë" {
			t.Errorf("%s gives %s", name, *p.Tables[0].Rows[0][0])
		}
		_, rows := c.send("GET "+c.run(text, "csv").Files[0].URL, "")
		if rows != "V\n"+name+" Zoë\n" {
			t.Errorf("the run of %s gives %q", name, rows)
		}
	}
}

func TestFaultsHaveTheirPlaceAndFix(t *testing.T) {
	c := newClient(t, "in.xml", small)
	text := items + `"😀" = "concat('😀', uper-case(.))"`
	if f := c.preview(text).Faults[0]; within(text, f.span) != "uper-case" || f.Line != 6 {
		t.Errorf("%+v", f)
	}
	text = strings.Replace(items, `"/r/o/i"`, "/r/o/i", 1)
	if f := c.preview(text).Faults[0].Fix; within(text, f.span) != "each = /r/o/i" || f.Text != `each = "/r/o/i"` {
		t.Errorf("%+v", f)
	}
	expression := `concat("😀", $nobody)`
	faults := ask[completions](c, "POST /api/complete", completionRequest{items, 0, "i", &expression}).Faults
	if len(faults) != 1 || within(expression, faults[0].span) != "$nobody" {
		t.Errorf("%+v", faults)
	}
	compute := edit.Action{Kind: "compute", Table: "i", Column: "X", Expression: expression}
	c.refused(http.StatusUnprocessableEntity, "POST /api/edit", editRequest{items, compute})
}

func TestACellLeadsToItsXMLAndABadRecordToItsReason(t *testing.T) {
	c := newClient(t, "in.xml", small)
	for column, want := range map[string]string{"Sku": `sku="b"`, "Who": "<who>Zoë</who>", "": `<i sku="b">`} {
		got := ask[source](c, "POST /api/source", sourceRequest{items, "i", 1, column})
		if within(got.XML, got.Highlight) != want || got.Line != 2 {
			t.Errorf("%q: %+v", column, got)
		}
	}
	text := items + "N = { value = '.', type = 'integer' }"
	p := c.preview(text)
	if bad := p.Rejects[0]; p.Tables[0].Count != 1 || bad.Column != "N" || !strings.Contains(bad.Remedy, "type") {
		t.Errorf("%+v", p)
	}
	if got := p.Marks["/r/o/who"]; !got.Read || got.Columns[0] != (columnID{"i", "Who"}) {
		t.Errorf("%+v", got)
	}
	if r := c.run(text, "jsonl"); r.State != "done" || r.Rows != 1 || r.Rejected != 1 ||
		r.Files[1].Name != rejectsName {
		t.Errorf("%+v", r)
	}
}

func TestACancelledRunLeavesNoFile(t *testing.T) {
	c := newClient(t, "in.xml", small)
	c.refused(http.StatusNotFound, "DELETE /api/run", "")
	c.server.cancel() // so that the run cannot be over first
	ask[runStatus](c, "POST /api/run", runRequest{Text: items, Format: "csv"})
	if r := ask[runStatus](c, "DELETE /api/run", ""); r.State != "cancelled" || len(r.Files) > 0 {
		t.Errorf("%+v", r)
	}
}

func TestASavedTestPasses(t *testing.T) {
	latin := "<?xml version='1.0' encoding='ISO-8859-1'?><r><o><i sku='a'/><who>Zo\xeb</who></o></r>"
	for _, document := range []string{latin, large()} {
		c := newClient(t, "in.xml", document)
		m := mapFile{Name: "a.toml", Text: items}
		c.refused(http.StatusConflict, "POST /api/test", m)
		ask[mapFile](c, "POST /api/save", m)
		ask[savedTest](c, "POST /api/test", m)
		files := fmt.Sprint(ask[savedTest](c, "POST /api/test", m).Files)
		if files != "[a.sample2.i.csv a.sample2.xml]" {
			t.Errorf("the second test is %s", files)
		}
		outcomes := mapper.CheckSamples(t.Context(), filepath.Join(c.folder, m.Name), false)
		if len(outcomes) != 2 || outcomes[0].Err != nil || !strings.HasSuffix(c.read("a.sample.i.csv"), "a,Zoë\n") {
			t.Errorf("%+v", outcomes)
		}
	}
}

func TestTheExamplesAreThoseOfTheRepository(t *testing.T) {
	c := newClient(t)
	names, _ := fs.Glob(examples, "examples/*")
	for _, name := range names {
		own, _ := examples.ReadFile(name)
		top, err := os.ReadFile("../../../examples/" + stem(name) + "/" + filepath.Base(name))
		if !bytes.Equal(own, top) {
			t.Errorf("%s differs from the one in the top folder; copy that (%v)", name, err)
		}
	}
	for _, example := range ask[session](c, "GET /api/session", "").Examples {
		text := ask[exampleReply](c, "POST /api/example", nameRequest{example.Name}).Text
		inferred := ask[edit.Result](c, "POST /api/start", startRequest{From: "inferred"}).Text
		if c.preview(text).Tables[0].Count == 0 || c.preview(inferred).Tables[0].Count == 0 {
			t.Errorf("%s gives no rows", example.Name)
		}
	}
}
