package engine_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
)

const shop = `<!DOCTYPE shop [<!ATTLIST item code ID #IMPLIED>]>
<shop xmlns:m="urn:m" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xml:lang="en-GB">
<order id=" 7 " m:ref="b a">
  <name> Zoë  Müller </name><empty/><blank> </blank><nil xsi:nil="true"/><comma>12,50</comma>
  <item code="a" xml:lang="de"><qty>2</qty><price>19.99</price><day>2024-03-01</day></item>
  <item code="b"><qty>10</qty><price>0.10</price><day>2023-12-31</day></item>
  <item code="c"><qty>2</qty><price/></item>
  <m:note by="&quot;x&#10;">a &lt; <b>b</b><!--c--><?p q?></m:note>
  <twin>1</twin><m:twin>2</m:twin><long>12345678901234567890</long>
</order>
<country>NL</country>
</shop>`

func shopSettings() spec.Spec {
	return spec.Spec{
		Namespaces: map[string]string{"n": "urn:m"},
		Params:     map[string]string{"rate": "1.21"},
		Lookups:    map[string]map[string]string{"country": {"NL": "Netherlands", "": "nowhere"}},
	}
}

// cellCase is an expression and its cell. After a "!" comes a part of a bad record's message.
type cellCase struct{ expr, want string }

func checkCells(t *testing.T, settings spec.Spec, cases []cellCase) {
	t.Helper()
	for _, c := range cases {
		rows, err := lastTable(t, withLoop(settings, loopOver("/shop/order", c.expr)), shop)
		if reason, isBad := strings.CutPrefix(c.want, "!"); isBad {
			if bad, ok := errors.AsType[*fault.RecordError](err); !ok || !strings.Contains(bad.Reason, reason) {
				t.Errorf("%s: got %q %v, want a bad record with %q", c.expr, rows, err, reason)
			}
		} else if err != nil || len(rows) != 1 || rows[0][0] != c.want {
			t.Errorf("%s: got %q %v, want %q", c.expr, rows, err, c.want)
		}
	}
}

func TestNodeFunctions(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"name()", "order"}, {"name(n:note)", "m:note"}, {"name(@n:ref)", "m:ref"}, {"name(none)", ""}, {"name(/)", ""},
		{"name(note/processing-instruction())", "p"}, {"name(note/comment())", ""}, {"name(item)", "!several"},
		{"local-name(n:note)", "note"}, {"namespace-uri(note)", "urn:m"}, {"namespace-uri()", ""},
		{"item[qty = current()/item[2]/qty]/@code", "b"}, {"current()/@id", "7"},
		{"item[position() = last()]/@code", "c"}, {"item[last() - 1]/@code", "b"},
		{"id('b')/qty", "10"}, {"string-join(id(@n:ref)/@code, '')", "ab"}, {"id('7')", missing},
		{"lang('en')", "true"}, {"lang('EN-gb')", "true"}, {"lang('e')", "false"}, {"item[lang('de')]/@code", "a"},
		{"generate-id() = generate-id(item[1]/..)", "true"}, {"generate-id(none)", missing},
		{"count(distinct-values((/ | //node() | //@*)/generate-id())) = count(/ | //node() | //@*)", "true"},
		{"raw(name)", " Zoë  Müller "}, {"raw(@id)", " 7 "}, {"raw(none)", missing}, {"raw(nil)", missing}, {"raw(item)", "!several"},
		{"serialize(note)", `<m:note xmlns:m="urn:m" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" by="&quot;x&#10;">a &lt; <b>b</b><!--c--><?p q?></m:note>`},
		{"serialize(item[1]/@code)", `code="a"`}, {"serialize(item/qty/text())", "2102"}, {"serialize(none)", missing},
		{"source-file()", "in.xml"}, {"source-line()", "3"}, {"source-line(item[2])", "6"}, {"source-line(../country)", "11"}, {"source-line(none)", missing},
		{"source-offset()", fmt.Sprint(strings.Index(shop, "<order"))}, {"source-offset(../country)", fmt.Sprint(strings.Index(shop, "<country"))},
	})
}

func TestLogicFunctions(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"true()", "true"}, {"false()", "false"}, {"not(none)", "true"}, {"not(empty)", "false"},
		{"boolean('false')", "true"}, {"boolean('')", "false"}, {"boolean(0)", "false"}, {"boolean(number('x'))", "false"}, {"boolean(none + 1)", "false"},
		{"exists(empty)", "true"}, {"exists(nil)", "true"}, {"exists(item)", "true"}, {"exists(none)", "false"}, {"exists(none + 1)", "false"}, {"exists('')", "true"},
		{"empty(none)", "true"}, {"empty(empty)", "false"}, {"empty(tokenize(''))", "true"},
		{"if (item) then 'a' else 'b'", "a"}, {"if (none) then 1 else name", "Zoë  Müller"}, {"if (item) then none else 1", missing},
		{"count(if (none) then name else item)", "3"}, {"(if (item) then 1 else 'x') + 1", "2"}, {"not(if (item) then false() else 'x')", "true"},
		{"coalesce(none, nil, empty, blank, @id, name)", "7"}, {"coalesce(none, nil)", missing}, {"coalesce(none, '')", ""},
		{"coalesce(none + 1, 0) + 2", "2"}, {"coalesce(none, item)", "!several"}, {"coalesce(number(comma), -1)", "-1"},
		{"lookup('country', ../country)", "Netherlands"}, {"lookup('country', 'nl')", missing},
		{"lookup('country', none)", missing}, {"lookup('country', empty)", "nowhere"}, {"lookup(name(..), 'NL')", "![lookups.shop]"},
		{"$rate * 100", "121"},
	})
}

func TestAggregateFunctions(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"count(item)", "3"}, {"count(none)", "0"}, {"count(empty | nil)", "2"},
		{"sum(item/price)", "20.09"}, {"sum(none)", "0"}, {"sum(nil | empty | blank)", "0"}, {"sum(comma)", "!not a number"},
		{"avg(item/price)", "10.045"}, {"avg(none)", missing}, {"avg(empty)", missing},
		{"min(item/price)", "0.1"}, {"max(item/qty)", "10"}, {"max(item/qty) + 1", "11"}, {"max(none)", missing},
		{"min(item/day)", "2023-12-31"}, {"max(item/day)", "2024-03-01"}, {"max(item/day) > '2024-01-01'", "true"},
		{"max(item/day) = '2024-03-01'", "true"}, {"item[day = max(../item/day)]/@code", "a"},
		{"item[price = min(../item/price)]/@code", "b"}, {"item/day = max(item/day)", "true"}, {"max(item/day) != min(item/day)", "true"},
		{"coalesce(max(item/day), min(item/day))", "2024-03-01"}, {"if (item) then min(item/day) else max(item/day)", "2023-12-31"},
		{"max(item/max(day))", "2024-03-01"}, {"coalesce(max(item/day), 'none')", "2024-03-01"},
		{"coalesce(max(item/day), min(item/day)) > '2024-01-01'", "true"}, {"item/max(day) > '2024-01-01'", "true"},
		{"max(name)", "!"}, {"max(item/day | item/qty)", "!"},
		{"string-join(item/@code, ', ')", "a, b, c"}, {"string-join(item/@code)", "abc"}, {"string-join(none, ',')", ""},
		{"string-join(empty | nil | comma, ';')", ";12,50"}, {"string-join(1 + 1, ';')", "2"},
		{"string-join(distinct-values(item/qty), ';')", "2;10"}, {"count(distinct-values(nil))", "0"}, {"distinct-values(item/qty)[2]", "10"},
	})
}

func TestNumberFunctions(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"number(' 007.50 ')", "7.5"}, {"number(true())", "1"}, {"item[2]/qty/number()", "10"}, {"number(none)", missing},
		{"abs(-1.5)", "1.5"}, {"floor(-1.5)", "-2"}, {"ceiling(-1.5)", "-1"}, {"ceiling(-0.5)", "0"}, {"abs(none)", missing}, {"floor(comma)", "!not a number"},
		{"round(2.5)", "3"}, {"round(-2.5)", "-2"}, {"round(1.005, 2)", "1.01"}, {"round(1250, -2)", "1300"},
		{"round(1, 0.5)", "!whole number"}, {"round(1, none)", missing}, {"round(1.5, 4294967296)", "1.5"},
		{"parse-number(comma, ',')", "12.5"}, {"parse-number('1.234,50-', ',', '.')", "-1234.5"}, {"parse-number('12,34,567', '.', ',')", "1234567"},
		{"parse-number(empty, ',')", missing}, {"parse-number(comma, '.', ',')", "!expected a number written like"},
		{"format-number(1234.5, '#,##0.00')", "1,234.50"}, {"format-number(-2.5, '0')", "-3"}, {"format-number(7, '000')", "007"},
		{"format-number(0.256, '0.#%')", "25.6%"}, {"format-number(-5, '0.00;(0.00)')", "(5.00)"}, {"format-number(-0.001, '0.00')", "0.00"},
		{"format-number(none, '0')", missing}, {"format-number(number('x'), '0')", missing}, {"format-number(1 div 0, '0')", "!"}, {"format-number(1, name)", "!picture"},
	})
}

func TestTextFunctions(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"string(1.50)", "1.5"}, {"string(none)", ""}, {"string(1 = 1)", "true"}, {"'it''s'", "it's"},
		{"concat(@id, none, '-', 1 div 4, nil)", "7-0.25"}, {"string-length('é😀')", "2"}, {"string-length(none)", "0"},
		{"normalize-space(name)", "Zoë Müller"}, {"upper-case('straße')", "STRASSE"}, {"lower-case(name)", "zoë  müller"}, {"upper-case(none)", ""},
		{"contains(name, 'ë ')", "true"}, {"contains(none, '')", "true"}, {"starts-with(name, 'Zo')", "true"},
		{"ends-with(name, 'ler')", "true"}, {"ends-with(name, 'Zo')", "false"},
		{"substring(name, 3, 1)", "ë"}, {"substring('12345', 1.5, 2.6)", "234"}, {"substring('12345', 4)", "45"}, {"substring('12345', none)", ""},
		{"substring-before(comma, ',')", "12"}, {"substring-after(comma, ',')", "50"}, {"substring-before(comma, '.')", ""}, {"substring-after(comma, '')", "12,50"},
		{"translate(name, 'ëü ', 'eu')", "ZoeMuller"}, {"translate('abc', item[1]/@code, @id)", "7bc"},
		{`matches(name, '^\w+\s+\p{Lu}')`, "true"}, {"matches(name, 'ZOË', 'i')", "true"}, {"matches('a', '.', 'q')", "false"},
		{"matches('abc', item[2]/@code)", "true"}, {"matches('a', concat('(', @id))", "!regular expression"},
		{`replace(comma, '(\d+),(\d+)', '$2\$$1')`, "50$12"}, {"replace('aA', 'a', '', 'i')", ""}, {"replace('a', string(none), 'b')", "!empty text"},
		{"string-join(tokenize(name), '|')", "Zoë|Müller"}, {"string-join(tokenize(',a,,b', ','), '|')", "|a||b"},
		{"tokenize('1x2X3', 'x', 'i')[last()]", "3"}, {"sum(tokenize(comma, ','))", "62"}, {"tokenize(comma, ',')", "!several"},
		{"convert-date(item[1]/day, '%d/%m/%Y|%F', '%-d %B %Y')", "1 March 2024"},
		{"convert-date('Fri, 01 Mar 2024 23:30:00 EST', '%a, %d %b %Y %T %z', '%FT%T%:z')", "2024-03-01T23:30:00-05:00"},
		{"convert-date('2024-03-01T23:30:00-05:00', '%FT%T%z', '%FT%TZ')", "2024-03-02T04:30:00Z"},
		{"convert-date('1709251200123', '%s%3f', '%F %T.%3f')", "2024-03-01 00:00:00.123"},
		{"convert-date(empty, '%F', '%Y')", missing}, {"convert-date('2023-02-29', '%F', '%Y')", "!calendar"},
		{"convert-date('2023-02-29', '%F', '%Y', '')", ""}, {"convert-date(name, '%F', '%Y', none)", missing}, {"convert-date('2024-02-29', '%F', '%Y', item)", "2024"},
	})
}

func TestDeparture1Namespaces(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"note/b", "b"}, {"count(twin)", "2"}, {"n:twin", "2"}, {"count(*:twin)", "2"}, {"count(n:*)", "2"},
		{"@ref", missing}, {"@n:ref", "b a"}, {"@*:ref", "b a"}, {"@*:id", "7"}, {"../@xml:lang", "en-GB"}, {"nil/@xsi:nil", "true"},
	})
	checkCells(t, spec.Spec{Namespaces: map[string]string{"": ""}}, []cellCase{{"twin", "1"}, {"note", missing}, {"*:note/b", "b"}})
}

func TestDeparture2Trimming(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"name", "Zoë  Müller"}, {"@id = '7'", "true"}, {"blank", ""}, {"name/text()", " Zoë  Müller "}, {"string-length(blank/text())", "1"},
	})
	checkCells(t, spec.Spec{KeepSpace: true}, []cellCase{{"name", " Zoë  Müller "}, {"@id = '7'", "false"}, {"@id + 1", "8"}, {"blank + 1", missing}})
}

func TestDeparture3SeveralNodes(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"item/qty", "![1]"}, {"string(item/qty)", "!string-join()"}, {"item/qty + 1", "!nested loop"}, {"twin", "![namespaces]"},
		{"(item/qty)[1]", "2"}, {"item/qty = 10", "true"}, {"item/qty != 10", "true"}, {"item/qty > item/price", "true"}, {"item/..//long", "12345678901234567890"},
	})
}

func TestDeparture4DecimalNumbers(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"19.99 * 100", "1999"}, {"0.1 + 0.2", "0.3"}, {"0.1 + 0.2 = 0.3", "true"}, {"long + 1", "12345678901234567891"},
		{"long = 12345678901234567891", "false"}, {"'+1.5e3' * 1", "1500"}, {"'1E-7' * 1", "0.0000001"}, {"item[2]/price", "0.10"}, {"item[2]/price * 1", "0.1"},
		{"2 div 3", "0.666666666666666667"}, {"-7 mod 2", "-1"}, {"5.5 mod 2", "1.5"}, {"-0", "0"},
		{"1 div 0", "!infinit"}, {"1 div 0 > 5", "true"}, {"concat(1 div 0, '')", "Infinity"},
		{"none + 1", missing}, {"empty * 2", missing}, {"-nil", missing},
		{"none < 1", "false"}, {"empty = 0", "false"}, {"empty != 0", "false"}, {"nil >= 0", "false"}, {"none + 1 != 1", "false"}, {"empty < @id", "false"},
	})
}

func TestDeparture5TextAsANumberOrADate(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"comma > 0", "!not a number"}, {"comma = 12.5", "!not a number"}, {"comma + 1", "!12,50"}, {"'a' < 'b'", "!no order"}, {"'9' < '10'", "true"},
		{"number(comma)", missing}, {"number(comma) > 0", "false"}, {"number(comma) != 0", "true"}, {"number(comma) != item/qty", "true"}, {"item/qty < long div 0", "true"},
		{"string(number(comma))", "NaN"}, {"number(comma) + 1", missing},
		{"item[day >= '2024-01-01']/@code", "a"}, {"'09:30:00' < '10:00:00'", "true"},
		{"'2024-03-01T01:00:00+02:00' < '2024-02-29T23:30:00Z'", "true"}, {"'2024-03-01' <= '2024-03-01T00:00:00'", "true"},
		{"'2024-03-01' < '10:00:00'", "!no order"}, {"item[1]/day > 5", "!not a number"},
	})
}

func TestDeparture6MissingAndEmpty(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"none", missing}, {"@none", missing}, {"nil", missing}, {"empty", ""}, {"empty/text()", missing},
		{"empty = ''", "true"}, {"none = ''", "false"}, {"none != ''", "false"}, {"nil = ''", "false"}, {"nil != 'x'", "false"},
	})
}

func TestDeparture8ComputedLastStep(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"sum(item/(qty * price))", "40.98"}, {"avg(item/(qty * price))", "20.49"}, {"max(item/(qty * 2))", "20"},
		{"string-join(item/concat(@code, '=', qty), ';')", "a=2;b=10;c=2"}, {"string-join(item/position(), '')", "123"},
		{"(item/(qty + 1))[. > 5]", "11"}, {"(item/upper-case(@code))[2]", "B"}, {"count(item/(qty * price))", "2"},
		{"sum((long | comma)/number(.))", missing}, {"sum((@id | comma)/number(concat(., current()/none)))", missing}, {"sum(item/(qty * position()))", "28"},
		{"sum(((@id | comma)/number(.))[true()])", "7"},
		{"item/(qty + 1) = 11", "true"}, {"item/(qty + 1)", "!several"}, {"none/concat('a', 'b')", missing}, {"count(item/(qty | price))", "6"},
	})
}

func TestDeparture9ErrorsCountOnlyIfUsed(t *testing.T) {
	checkCells(t, shopSettings(), []cellCase{
		{"true() or comma > 0", "true"}, {"none and comma > 0", "false"}, {"comma > 0 or true()", "!not a number"},
		{"if (none) then comma + 1 else 0", "0"}, {"coalesce(@id, item)", "7"}, {"count(*[self::long][. > 0])", "1"},
		{"count(../order[../country = 'BE']/comma[. > 0])", "0"}, {"count(../order[../country = 'NL']/comma[. > 0])", "!not a number"},
	})
	inside := func(outer spec.Loop, inner spec.Loop) spec.Loop {
		outer.Name, outer.Loops = "outer", []spec.Loop{inner}
		return outer
	}
	const document = `<r><g><i>x</i><ok>no</ok></g><g><i>2</i><ok>yes</ok></g></r>`
	unused, filtered := loopOver("/r/g[2]", "i * 2"), loopOver("/r/g")
	unused.Stash, filtered.Where = []spec.Named{{Name: "bad", Expr: expression("ok + 1")}}, expression("ok = 'yes'")
	for name, loop := range map[string]spec.Loop{
		"an unused stash":  unused,
		"a late predicate": loopOver("/r/g[ok = 'yes']/i", ". * 2"),
		"a late where":     inside(filtered, loopOver("i", ". * 2")),
	} {
		if rows, err := lastTable(t, withLoop(spec.Spec{}, loop), document); err != nil || fmt.Sprint(rows) != "[[4]]" {
			t.Errorf("%s: got %v %v, want [[4]]", name, rows, err)
		}
	}
}

func TestDeparture7PositionInALoop(t *testing.T) {
	const document = `<r><g><i>a</i><i>b</i></g><g/><g><i>c</i><g><i>d</i></g><i>e</i></g></r>`
	for _, c := range []struct{ outer, each, where, want string }{
		{"/", "r/g/i", "", "[[a 1 4] [b 2 4] [c 3 4] [e 4 4]]"},
		{"/r/g", "i", "", "[[a 1 2] [b 2 2] [c 1 2] [e 2 2]]"},
		{"/r/g", "i", "position() = last()", "[[b 2 2] [e 2 2]]"},
		{"/r/g", ".//i[. != 'a']", ". != 'c'", "[[b 1 1] [d 2 3] [e 3 3]]"},
		{"//g", "i", "", "[[a 1 2] [b 2 2] [c 1 2] [d 1 1] [e 2 2]]"},
	} {
		outer, inner := loopOver(c.outer), loopOver(c.each, ".", "position()", "last()")
		inner.Where = expression(c.where)
		outer.Name, outer.Loops = "outer", []spec.Loop{inner}
		if rows, err := lastTable(t, withLoop(spec.Spec{}, outer), document); err != nil || fmt.Sprint(rows) != c.want {
			t.Errorf("%+v: got %v %v", c, rows, err)
		}
	}
}

func TestASecondParentValueAfterRowsStopsTheRun(t *testing.T) {
	mapSpec := withLoop(spec.Spec{}, loopOver("/r/i", "../name"))
	plan, _ := engine.Compile(mapSpec)
	document := "<r><name>a</name>" + strings.Repeat("<i/>", 100) + strings.Repeat("<p/>", 20) + "\n<name>b</name></r>"
	_, err := tablesOf(plan, mapSpec, inputOf(document), engine.Options{BlockSize: 16})
	if stop, ok := errors.AsType[*fault.DocumentError](err); !ok || stop.Line != 2 || !strings.Contains(stop.Reason, "/r/name") {
		t.Errorf("got %v, want a stop on line 2 that names /r/name", err)
	}
}

func TestGeneratedIDsDifferBetweenDocuments(t *testing.T) {
	plan, _ := engine.Compile(withLoop(spec.Spec{}, loopOver("/r", "generate-id()")))
	runner, table := plan.NewRunner(engine.Options{}), &packedRows{width: 1}
	for index := range 2 {
		in := inputOf("<r/>")
		in.Index = index
		if _, err := runner.Run(context.Background(), in, engine.Output{Tables: []engine.Table{{Rows: table}}}); err != nil {
			t.Fatal(err)
		}
	}
	if len(table.rows) != 2 || table.rows[0][0] == table.rows[1][0] {
		t.Errorf("got %q, want two different ids", table.rows)
	}
}

func TestTheManualsExamples(t *testing.T) {
	manual, err := os.ReadFile("../../docs/expressions.md")
	if err != nil {
		t.Fatal(err)
	}
	var cases []cellCase
	for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\| `([^`]+)` \\|\r?$").FindAllStringSubmatch(string(manual), -1) {
		cases = append(cases, cellCase{row[1], row[2]})
	}
	if len(cases) == 0 {
		t.Fatal("the manual has no table of examples")
	}
	checkCells(t, spec.Spec{}, cases)
}
