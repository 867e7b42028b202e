package engine

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// laterDocumentID is what generate-id() adds for a document that is not the file's first.
var laterDocumentID = regexp.MustCompile(`\bd1r\d+`)

func TestEachDocumentGivesTheRowsThatItWouldAlone(t *testing.T) {
	rows := 0
	forSeeds(t, func(g *generator, plan *Plan, _ string) string {
		g.damages, g.blemishes = false, false
		runner, file := plan.NewRunner(Options{Rejects: true, Jobs: 1}), ""
		want := make([][]string, len(plan.tables))
		for range 2 + g.IntN(4) {
			// Spaces stand for the earlier ones, so that offsets agree. Those of a comment would not be kept.
			document := strings.NewReplacer("\n", " ", "\r", " ").Replace(g.oneDocument(20))
			document = strings.TrimPrefix(document, "<!--<a>-->")
			in := seekable(strings.Repeat(" ", len(file)) + document)
			in.KeysLackDigest = true
			alone := transcribe(runner, in)
			if alone.err != nil {
				return ""
			}
			for i, table := range alone.tables {
				want[i] = append(want[i], table.rows...)
			}
			file += document
		}
		in := seekable(file)
		in.KeysLackDigest = true
		got := transcribe(plan.NewRunner(Options{Rejects: true, BlockSize: g.IntN(2) * g.IntN(300)}), in)
		for i, table := range got.tables {
			rows += len(table.rows)
			text := laterDocumentID.ReplaceAllString(strings.Join(table.rows, "\n"), "d1")
			if diff := cmp.Diff(strings.Join(want[i], "\n"), text); diff != "" || got.err != nil {
				return fmt.Sprintf("%q: %v\n%s", file, got.err, diff)
			}
		}
		return ""
	})
	if rows < int(*seeds) {
		t.Errorf("only %d rows were compared", rows)
	}
}

func TestSalvagedRowsAreRowsOfTheWholeFile(t *testing.T) {
	rows := 0
	forSeeds(t, func(g *generator, plan *Plan, _ string) string {
		g.salvages = false
		file := g.file()
		run := func(text string) *transcript {
			in := seekable(text)
			in.KeysLackDigest = true
			return transcribe(plan.NewRunner(Options{Rejects: true, Salvage: true, Jobs: 1}), in)
		}
		// A second node where one is needed is a bad record that no cut-off file can show.
		whole := run(file)
		if whole.err != nil || len(whole.reasons) > 0 {
			return ""
		}
		for range 4 {
			cut := file[:g.IntN(len(file))]
			if strings.HasSuffix(strings.TrimSpace(cut), "</r>") {
				continue // it may lack only a comment, and nothing shows that
			}
			for i, table := range run(cut).tables {
				rest := whole.tables[i].rows
				for _, row := range table.rows {
					at := slices.Index(rest, row)
					if at < 0 {
						return fmt.Sprintf("%q gives the row %s", cut, row)
					}
					rest, rows = rest[at+1:], rows+1
				}
			}
		}
		return ""
	})
	if rows < int(*seeds)/2 {
		t.Errorf("only %d rows were compared", rows)
	}
}

func TestSalvageGoesOnIntoAParentThatIsCutOff(t *testing.T) {
	orders, items, notes := tableOf("/r/o", "@id", "total"), tableOf("i", "../@id", "."), tableOf("note", ".")
	notes.Optional = true
	orders.Asserts = []spec.Named{{Name: "sum", Expr: spec.Expr{Text: "sum(i) = total"}}}
	orders.Loops = []spec.Loop{items, notes}
	const file = `<r><o id="1"><i>2</i><total>2</total></o><o id="2"><i>3</i><i>4`
	got := transcribe(mustCompile(t, orders).NewRunner(Options{Salvage: true}), seekable(file))
	const want = `table 0:
1|2
table 1:
1|2
2|3
table 2:
~
warn 1:42 rows
reject 1:42 rows <o id="2"><i>3</i><i>
reject 1:60 rows <i>
reject 1:42 rows <o id="2"><i>3</i><i>
reject 1:64  
error: <nil>
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestAChunkOfALaterDocumentCostsTheChunk(t *testing.T) {
	const declared = `<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e "%d">]>`
	for name, c := range map[string]struct {
		prolog         string
		count, records int
	}{"rootless": {"<!--%d-->", 4000, 1}, "small": {declared, 2000, 2}, "large": {declared, 4, 1000}} {
		var text strings.Builder
		for i := range c.count {
			fmt.Fprintf(&text, c.prolog+"<r><h>%[1]d</h>%s</r>\n", i, strings.Repeat("<i>some text in a record</i>", c.records))
		}
		file, plan := text.String(), mustCompile(t, tableOf("/r/i", "/r/h", "position()", "source-line()"))
		want := transcribe(plan.NewRunner(Options{}), seekable(file))
		read, runner := 0, plan.NewRunner(Options{Rejects: true, Jobs: 1, BlockSize: 512})
		got, _ := readChunks(func() *Runner { return runner }, func() Input {
			text := meter{strings.NewReader(file), &read}
			return Input{Reader: io.NewSectionReader(text, 0, text.Size()), Reread: text}
		}, 100)
		if diff := cmp.Diff(want.String(), got.String()); diff != "" || read > 3*len(file) {
			t.Errorf("%s: read %d bytes of %d\n%s", name, read, len(file), diff)
		}
	}
}

func TestRootlessRecordsGiveTheRowsThatTheyWouldUnderARoot(t *testing.T) {
	g := newGenerator(1)
	var records strings.Builder
	for i := range 400 {
		content := g.pick("<b>%d</b>", "<b>%d</b>", "<b>%d</b>", "<b> </b><c>%d</c>", "<b>x%d</b>", "<a><b>%d</b></a>")
		fmt.Fprintf(&records, "<a>"+content+"</a>%s", i, g.pick("", "\n", "\n", "<!--c-->"))
	}
	for _, each := range []string{"/a", "//a"} {
		rows := func(each, file string) *transcript {
			plan := mustCompile(t, tableOf(each, "b", "b + 1", "count(c)"))
			return transcribe(plan.NewRunner(Options{Rejects: true, BlockSize: 2000, SpecializeAfter: 1}), seekable(file))
		}
		want, got := rows("/r"+each, "<r>"+records.String()+"</r>"), rows(each, records.String())
		if diff := cmp.Diff(want.tables[0].rows, got.tables[0].rows) + cmp.Diff(want.stats.Loops, got.stats.Loops); diff != "" {
			t.Errorf("%s: %s", each, diff)
		}
	}
}
