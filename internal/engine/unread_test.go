package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// refusingUnread returns the plan with unread values refused. It ignores most, so that some records pass.
func (g *generator) refusingUnread(plan *Plan) *Plan {
	mapSpec := plan.Spec()
	mapSpec.Document.RefusesUnread = true
	for range 2 + g.IntN(8) {
		mapSpec.Document.Ignore = append(mapSpec.Document.Ignore, spec.Expr{Text: g.pick(
			"//@*", "//@*", "//text()", "//a", "//b", "//c | //h | //t", "/r/*[@k]", "//*[b = '1']/a", "//b[1]",
			"/r/*[position() > 1]", "//*[not(*)]", "//@k[. = '1']", "/r/a//*[c]//b",
		)})
	}
	refusing, faults := Compile(&mapSpec)
	if faults != nil {
		panic(faults[0])
	}
	return refusing
}

// With a different text in every element, a record must be rejected just if its row would lack one.
func TestRecordsAreRejectedForTheValuesThatTheirRowsLack(t *testing.T) {
	token := regexp.MustCompile(`v\d+;`)
	var kept, rejected int
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g, tokens := newGenerator(seed), 0
		var content func(depth int) string
		content = func(depth int) (text string) {
			if depth > 0 && (depth == 2 || g.oneIn(2)) {
				tokens++
				return fmt.Sprintf("v%d;", tokens)
			}
			for range 1 + g.IntN(2) {
				name := g.pick("a", "b")
				text += "<" + name + g.pick("", ` k="1"`, ` k="2"`) + ">" + content(depth+1) + "</" + name + ">"
			}
			return text
		}
		step := func() string {
			return g.pick("a", "b", "*") +
				g.pick("", "", "", "[1]", "[last()]", "[@k = '1']", "[not(@k)]", "[b]", "[name() = 'a']", "[../b]")
		}
		loop := tableOf(g.pick("/r/p", "//p"))
		for range 1 + g.IntN(4) {
			path := g.pick("", "", ".//") + step() +
				g.pick("", "", "/"+step(), "/following-sibling::*[1]", "/text()", "/string(.)", "/b/..")
			path = g.pick(path, path, "("+path+")[1]")
			if strings.Contains(path, "string(.))") {
				continue
			}
			column := "string-join(" + path + ")"
			loop.Columns = append(loop.Columns, spec.Column{Name: column, Value: spec.Expr{Text: column}})
		}
		if loop.Columns == nil {
			continue
		}
		records := make([]string, 8)
		for i := range records {
			records[i] = "<p>" + content(0) + "</p>"
		}
		document := "<r>" + strings.Join(records, "") + "</r>"
		var want []string
		for i, row := range transcribe(mustCompile(t, loop).NewRunner(Options{}), seekable(document)).tables[0].rows {
			lacks := func(value string) bool { return !strings.Contains(row, value) }
			if !slices.ContainsFunc(token.FindAllString(records[i], -1), lacks) {
				want = append(want, row)
			}
		}
		mapSpec := specOf(loop)
		mapSpec.Document.RefusesUnread, mapSpec.Document.Ignore = true, []spec.Expr{{Text: "//@k"}}
		plan, faults := Compile(mapSpec)
		if faults != nil {
			t.Fatal(faults)
		}
		options := Options{Rejects: true, Jobs: 1 + g.IntN(2), BlockSize: 8 + g.IntN(200)}
		got := transcribe(plan.NewRunner(options), seekable(document))
		if got.err != nil || !slices.Equal(got.tables[0].rows, want) || len(got.events)+len(want) != len(records) {
			t.Fatalf("seed %d\n%s%s\nwant %q\n%s%q", seed, describeLoop(&loop, ""), document, want, got, got.reasons)
		}
		kept, rejected = kept+len(want), rejected+len(got.events)
	}
	if min(kept, rejected) < int(*seeds) {
		t.Errorf("only %d records were kept and %d rejected", kept, rejected)
	}
}
