package xmlscan_test

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// between puts markup on line 2, between two good records.
func between(markup string) string { return "<r><rec>1</rec>\n" + markup + "<rec>3</rec></r>" }

func setAside(at string) string { return `r[rec["1"] "\n" rec!` + at + ` rec["3"]]` }

// recoveries gives the tree, or where the whole document fails.
var recoveries = []struct{ document, want string }{
	// A fault in a record's characters.
	{between("<rec>R&D</rec>"), setAside("2:7")},
	{between("<rec><a>&nosuch; &#0;</a></rec>"), setAside("2:9")},
	{between("<rec><a>\x01</a>\x02</rec>"), setAside("2:9")},
	{between("<rec>\x00</rec>"), setAside("2:6")},
	{between("<rec>caf\xe9</rec>"), setAside("2:9")},
	{between("<rec>]]></rec>"), setAside("2:6")},
	{between("<rec><![CDATA[\x01</rec>]]></rec>"), setAside("2:15")},
	{between("<rec a='x&y'/>"), setAside("2:10")},
	{between("<rec a='\x01'>2</rec>"), setAside("2:9")},
	{between("<rec a='1 < 2'/>"), setAside("2:11")},

	// Faulty markup, when the record's end tag comes before another record.
	{between("<rec><a>2</b></rec>"), setAside("2:10")},
	{between("<rec><a><b>2</rec>"), setAside("2:13")},
	{between("<rec>2</a></rec >"), setAside("2:7")},
	{between("<rec>1 < 2</rec>"), setAside("2:8")},
	{between("<rec><a b=1/></rec>"), setAside("2:11")},
	{between("<rec><a b='1' b='2'/></rec>"), setAside("2:15")},
	{between("<rec><p:a/></rec>"), setAside("2:6")},
	{between("<rec></a><!-- </rec><rec> --><![CDATA[</rec>]]></rec>"), setAside("2:6")},
	{"<r><rec>&</rec><rec></a></rec><rec>3</rec></r>", `r[rec!1:9 rec!1:21 rec["3"]]`},

	// The innermost record takes the fault.
	{"<r><rec><item>&</item><item>2</item></rec></r>", `r[rec[item!1:15 item["2"]]]`},
	{"<r><rec><item></a></item><item>2</item></rec></r>", `r[rec[item!1:15 item["2"]]]`},
	{"<r><rec><item>1</item>&</rec><rec/></r>", `r[rec!1:23 rec[]]`},

	// The record's end is in doubt, or the fault is in no record.
	{between("<rec><a>2</a>"), "2:26: "},
	{between("<rec>2</rek>"), "2:7: "},
	{between("<rec></a><item/></rec>"), "2:6: "},
	{between("<rec><!-- 2</rec>"), "2:6: "},
	{between("<rec><![CDATA[2</rec>"), "2:6: "},
	{between("<rec><!-- 2</rec><rec><!-- c --></rec>"), "2:25: "},
	{between("<rec a=1>2</rec>"), "2:8: "},
	{between("<name>R&D</name>"), "2:8: "},
	{between("<name>\x01</name>"), "2:7: "},
	{between("</rec>"), "2:1: "},
	{"<r><rec><a>cut<rec>good</rec><p>filler</p><p>filler</p>tail</rec><rec/></r>", "1:60: "},
	{`<!DOCTYPE r [<!ENTITY e "<rec>">]><r>&e;</r>`, "1:38: "},
	{"<r>R&<![CDATA[x</r>", "1:5: "},
	{"<r>x&y<", "1:5: "},
	{"<r a='x<!--' b&>", "1:8: "},
	{"<r a='&'><rec/></r>", "1:7: "},
	{"<r><rec>&</rec><rec>2", "1:22: "},
	{"<r><rec></a>2", "1:9: "},
}

func TestRecovery(t *testing.T) {
	for _, c := range recoveries {
		if got := replay(t, c.document, true, blockSizes...).format(wantAll, false); !strings.HasPrefix(got, c.want) {
			t.Errorf("%q\n got %s\nwant %s", c.document, got, c.want)
		}
		if replay(t, c.document, false).err == nil {
			t.Errorf("%q is accepted without recovery", c.document)
		}
	}
}

func TestRecoveryKeepsEveryNeighbour(t *testing.T) {
	const (
		before, after = "<r><rec>1</rec><rec>", "</rec><rec n='3'><a>3</a></rec><name>last</name></r>"
		first, rest   = `r[rec["1"] rec`, ` rec[@n="3" a["3"]] name["last"]]`
	)
	r, setAside := rand.New(rand.NewPCG(2, 2)), 0
	for range 500 {
		content := mutated(r, `<a x="1">t</a><b><![CDATA[c]]><a/></b><!--d-->`)
		result := replay(t, before+content+after, true, 8+r.IntN(40))
		if result.err != nil {
			continue
		}
		if result.document.isTainted() {
			setAside++
		}
		if got := result.format(wantAll, false); !strings.HasPrefix(got, first) || !strings.HasSuffix(got, rest) {
			t.Errorf("a record that holds %q gives %s", content, got)
		}
	}
	if setAside < 200 {
		t.Errorf("only %d of 500 records were set aside", setAside)
	}
}
