package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
)

func TestParseXML(t *testing.T) {
	settings := shopSettings()
	settings.Params["q"] = `<?xml version="1.0" encoding="utf-16"?>` + "\n" +
		`<q xmlns:x="urn:m" n="7"><a xml:id="i"> 1 </a><a>2<!--c--></a><x:b>&lt;in>3&lt;/in></x:b></q>`
	checkCells(t, settings, []cellCase{
		{"parse-xml($q)/q/@n", "7"}, {"sum(parse-xml($q)//a)", "3"}, {"parse-xml($q)/q/a", "!several"},
		{"parse-xml($q)//a[. = 2]/../@n", "7"}, {"name(parse-xml($q)//n:b)", "x:b"},
		{"parse-xml(parse-xml($q)//b)/in", "3"}, {"parse-xml($q)//a[/q/@n = 7][2]", "2"},
		{"parse-xml($q)//b/preceding::a[1]", "2"}, {"parse-xml($q)/q/id('i')", "1"},
		{"count(parse-xml($q)/..)", "0"}, {"string(parse-xml('<a>x<b>y</b></a>'))", "xy"},
		{"serialize(parse-xml($q)//a[2])", `<a xmlns:x="urn:m">2<!--c--></a>`},
		{"parse-xml(serialize(item[2]))/item/qty", "10"},
		{"string-join(item/parse-xml(serialize(.))/item/@code, '')", "abc"},
		{"count(distinct-values(item/parse-xml(serialize(qty))/qty/generate-id()))", "3"},
		{"count(item | parse-xml('<a/>')/a | parse-xml('<b/>')/b)", "5"},
		{"source-line(parse-xml(serialize(name))/name)", "3"},
		{"parse-xml(none)/a", missing}, {"count(parse-xml(blank))", "0"}, {"count(parse-xml(nil))", "0"},
		{"string-join(parse-xml('<a>1</a><a>2</a> <a>3</a>')/a/concat(., count(//a)), ' ')", "11 21 31"},
		{"count(distinct-values(parse-xml('<a/><a/>')/descendant-or-self::node()/generate-id()))", "4"},
		{"parse-xml('<a>R & D</a>')/a", "R & D"},
		{`parse-xml('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>')/a`, "x"},
		{"parse-xml(name)/a", "!the XML in /shop/order/name cannot be read at its line 1, column 1: this is not XML"},
		{"parse-xml('<a>\n<b></a>')/a", "!at its line 2, column 4"},
		{"parse-xml('<a>')/a", "!the value ends inside <a>"},
	})
}

func TestParseXMLKeepsTheLimits(t *testing.T) {
	mapSpec := withLoop(spec.Spec{}, loopOver("/r", "count(parse-xml(.)//a)"))
	plan, _ := engine.Compile(mapSpec)
	for _, c := range []struct {
		inner   string
		options engine.Options
		want    fault.Kind
	}{
		{strings.Repeat("<a>", 10_001), engine.Options{}, fault.OverLimit},
		{"<a>" + strings.Repeat("<a/>", 3000) + "</a>", engine.Options{MaxMemory: 64 << 10}, fault.OverLimit},
		{"<a>R & D</a>", engine.Options{Strict: true}, fault.IllFormed},
		{"<a><b>", engine.Options{}, fault.IllFormed},
		{"<a/><a/>", engine.Options{Strict: true}, fault.IllFormed},
		{"<a>&e;</a>", engine.Options{}, fault.UndeclaredEntity},
	} {
		_, err := tablesOf(plan, mapSpec, inputOf("<r><![CDATA["+c.inner+"]]></r>"), c.options)
		if bad, ok := errors.AsType[*fault.RecordError](err); !ok || bad.Kind != c.want {
			t.Errorf("%.20s: got %v, want a bad record of the kind %s", c.inner, err, c.want)
		}
	}
}

func TestBinaryFunctions(t *testing.T) {
	const ofABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	checkCells(t, shopSettings(), []cellCase{
		{"base64-decode('Wm/Dqw==')", "Zoë"}, {"base64-decode(' Wm_D\nqw')", "Zoë"},
		{"base64-decode(none)", missing}, {"base64-decode(empty)", ""},
		{"base64-decode('Wm/r', 'latin1')", "Zoë"}, {"base64-decode('//5aAG8A')", "Zo"},
		{"base64-decode('Wm/r')", "!binary or text in another encoding"}, {"base64-decode('YQBi')", "!binary"},
		{"base64-decode('a')", "!is not base64"}, {"base64-decode('a*b=')", "!is not base64"},
		{"parse-xml(base64-decode('PD94bWwgdmVyc2lvbj0iMS4wIiBlbmNvZGluZz0ibGF0aW4xIj8+PGE+6zwvYT4='))/a", "ë"},
		{"sha256('abc')", ofABC}, {"sha256(base64-decode('YWJj'))", ofABC}, {"sha256(none)", missing},
		{"sha256(empty)", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
		{"sha256(base64-decode('AA=='))", "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d"},
	})
}

func TestRanges(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"string-join(-1 to item[1]/qty + 1, ' ')", "-1 0 1 2 3"}, {"sum(1 to 100)", "5050"},
		{"count(3 to 2)", "0"}, {"count(none to 2)", "0"}, {"count(1 to number(name))", "0"},
		{"string-join(long to long + 1, ' ')", "12345678901234567890 12345678901234567891"},
		{"@id = 5 to 7", "true"}, {"(1 to 9)[. mod 4 = 0][2]", "8"}, {"count(to to to)", "0"},
		{"count(1 to 1.5)", "!whole numbers"}, {"count(1 to name)", "!not a number"},
		{"count(0 to 1048576)", "!more than 1048576 numbers"}, {"count(1 to long)", "!more than"},
		{"item[count(current()/twin)]/@code", "b"}, {"item[current()/@id div 2]/@code", missing},
		{"tokenize('a b c')[last() - count(current()/name)]", "b"},
		{"item[3]/preceding-sibling::item[count(current()/name)]/@code", "b"},
	})
}

func TestLoopsOverValues(t *testing.T) {
	byKey := loopOver("distinct-values(/shop/order/item/qty)")
	byKey.Stash = []spec.Named{{Name: "qty", Expr: expression(".")}}
	byKey.Loops = []spec.Loop{loopOver("/shop/order/item[qty = current()]", "$qty", "@code")}

	byNumber := loopOver("2 to 3", "/shop/order/item[current()]/@code", "tokenize('x y z')[$n]", ". * 2")
	byNumber.Stash = []spec.Named{{Name: "n", Expr: expression(".")}}

	nested := loopOver("tokenize('a,b;c', ';')")
	nested.Loops = []spec.Loop{loopOver("tokenize(., ',')", ".", "position()", "last()")}

	unmatched := loopOver("1 to 2")
	unmatched.Loops = []spec.Loop{loopOver("parse-xml('<a/>')/b", "count(/a)", "count(ancestor::node())")}
	unmatched.Loops[0].Optional = true

	documents := loopOver("tokenize('<a>1</a> <a>1</a>')")

	for want, loop := range map[string]spec.Loop{
		"[[2 a] [2 c] [10 b]]": byKey, "[[b y 4] [c z 6]]": byNumber, "[[a 1 2] [b 2 2] [c 1 1]]": nested,
		"[[0 1] [0 1]]": unmatched,
	} {
		if rows, err := lastTable(t, withLoop(spec.Spec{}, loop), shop); fmt.Sprint(rows) != want || err != nil {
			t.Errorf("%s: got %v %v, want %s", loop.Each.Text, rows, err, want)
		}
	}

	documents.Loops = []spec.Loop{loopOver("parse-xml(.)/a", "generate-id()")}
	if rows, err := lastTable(t, withLoop(spec.Spec{}, documents), shop); len(rows) != 2 || rows[0][0] == rows[1][0] {
		t.Errorf("equal values gave the keys %v %v", rows, err)
	}
}
