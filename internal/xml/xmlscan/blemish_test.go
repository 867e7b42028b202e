package xmlscan_test

import (
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// blemished gives the tree, and each kind's count and first place.
var blemished = []struct{ document, want, counts string }{
	{"<r a='\x1f&#1;'>\x0b&#4; &#x1B;<![CDATA[\x02]]><!--\x0c--></r>",
		`r[@a="\x1f\x01" "\v\x04 \x1b\x02" !"\f"]`, "control-character 7 1:7"},
	{`<r a="&#55357;&#56836;">&#xD83D;&#xDE04;&#xd83d;&#56836;</r>`, `r[@a="😄" "😄😄"]`, "surrogate-pair 3 1:7"},
	{`<r a="?a=1&b=2&copy=3&">R&D & &&amp; &#top &#12 &;&</r>`,
		`r[@a="?a=1&b=2&copy=3&" "R&D & && &#top &#12 &;&"]`, "bare-ampersand 10 1:11"},
	{`<r><p:a q:b="1"/><a xsi:nil="true"/></r>`,
		`r[a[@b="1"] a(nil)[@{` + xmlscan.XSINamespace + `}nil="true"]]`, "undeclared-prefix 3 1:4"},
	{`<r a="1" b="2" a="3" a="4"/>`, `r[@a="1" @b="2" @a="3" @a="4"]`, "repeated-attribute 2 1:16"},
	{`<r xmlns="u" xmlns="u"/>`, `{u}r[]`, "repeated-attribute 1 1:14"},
	{"<r/>\r\n\x1a", `r[]`, "padding 1 2:1"},
	{"<r/><!--c-->\r\x1a\r\n" + strings.Repeat("\x00", 70) + "\n", `r[] !"c"`, "padding 1 2:1"},
	{"<r>\x1a</r>\x00", `r["\x1a"]`, "control-character 1 1:4, padding 1 1:9"},
	// Each is counted, however often the markup has been seen.
	{"<r>" + strings.Repeat(`<p:a/><a b="&" b="&#1;"/><a q:c=""/>`, 5) + "</r>",
		"r[" + strings.TrimSpace(strings.Repeat(`a[] a[@b="&" @b="\x01"] a[@c=""] `, 5)) + "]",
		"control-character 5 1:22, bare-ampersand 5 1:16, undeclared-prefix 10 1:4, repeated-attribute 5 1:19"},
}

// damaged has what looks like a blemish but may be damage.
var damaged = []struct{ document, at, reason string }{
	{"<r>a\x00</r>", "1:5", "U+0000"},
	{"<r>\x01\x00\x00", "1:5", "U+0000"},
	{"\x00<r/>", "1:1", "U+0000"},
	{"<r/>" + strings.Repeat("\x00", 70) + "<r/>", "1:5", "U+0000"},
	{"HTTP/1.1 200 OK\r\n<r/>", "1:1", `starts with "HTTP/1.1 200 OK"`},
	{"<r/>Done in 3 s<r/>", "1:5", `"Done in 3 s"; delete it`},
	{"<r/>\x1ax", "1:5", "follows the end"},
	{"<r\x01a='1'/>", "1:3", `'\x01'`},
	{"<r>&#0;</r>", "1:4", "&#0; names"},
	{"<r>&#xFFFF;</r>", "1:4", "&#xFFFF; names"},
	{"<r>&#12a;</r>", "1:4", "&#12a; is malformed"},
	{"<r>&#55357; cut</r>", "1:4", "&#55357; is half"},
	{"<r>&#56836;&#55357;</r>", "1:4", "&#56836; is half"},
	{"<r>&#55357;&#65;</r>", "1:4", "&#55357; is half"},
	{"<r>R&D&house;</r>", "1:7", "&house;"},
	{"<xmlns:r/>", "1:1", "not declared"},
	{"<r xmlns='u' xmlns='v'/>", "1:1", "twice"},
	{"<r xsi:nil='true' xsi:nil='false'/>", "1:19", "different values"},
	{"<r xml:space='default' xml:space='preserve'/>", "1:24", "different values"},
}

func TestBlemishesAreReadAndCounted(t *testing.T) {
	for _, c := range blemished {
		for _, recovers := range []bool{false, true} {
			r := replayWith(t, c.document, xmlscan.Options{Recover: recovers}, blockSizes...)
			if got := r.format(wantAll, false); got != c.want || r.counts() != c.counts {
				t.Errorf("%q\n got %s, %s\nwant %s, %s", c.document, got, r.counts(), c.want, c.counts)
			}
		}
		if replay(t, c.document, false, blockSizes...).err == nil {
			t.Errorf("%q is accepted as strict XML", c.document)
		}
	}
}

func TestWhatMayBeDamageIsRefused(t *testing.T) {
	for _, c := range damaged {
		got := replayWith(t, c.document, xmlscan.Options{}, blockSizes...).format(wantAll, false)
		if !strings.HasPrefix(got, c.at+": ") || !strings.Contains(got, c.reason) {
			t.Errorf("%q\n got %s\nwant %s: ...%s...", c.document, got, c.at, c.reason)
		}
	}
}

func TestABlemishDoesNotHideDamageFromRecovery(t *testing.T) {
	document := between("<rec>\x01 & &#55357;</rec><rec>\x01\x00</rec><rec>\x02</rec>") + "\x00"
	const want = `r[rec["1"] "\n" rec!2:10 rec!2:30 rec["\x02"] rec["3"]]`
	r := replayWith(t, document, xmlscan.Options{Recover: true}, blockSizes...)
	if got := r.format(wantAll, false); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
