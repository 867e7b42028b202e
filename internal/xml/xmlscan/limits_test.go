package xmlscan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func nested(depth int) string { return strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth) }

// doubling declares e0, which expands to 2^levels copies of the text.
func doubling(levels int, text string) string {
	return "<!DOCTYPE r [" + numbered("<!ENTITY e%d '&e%d;&e%[2]d;'>", levels) + fmt.Sprintf("<!ENTITY e%d '%s'>]>", levels, text)
}

func TestInputPastALimitIsRefused(t *testing.T) {
	tooLong := strings.Repeat("x", xmlscan.MaxToken+2*xmlscan.DefaultBlockSize)
	for name, c := range map[string]struct{ before, body, after, want string }{
		"depth":              {"<rec>", nested(xmlscan.MaxDepth), "</rec>", "1:30003: elements are nested more than 10000 deep"},
		"text":               {"<rec>", tooLong, "</rec>", "1:6: the text or markup that starts here is longer than 64 MB"},
		"comment":            {"<rec><!--", tooLong, "--></rec>", "1:6: the text or markup that starts here is longer than 64 MB"},
		"entities in text":   {doubling(40, "x"), "<rec>&e0;</rec>", "", "limit"},
		"entities of markup": {doubling(40, "<a/>"), "<rec>&e0;</rec>", "", "limit"},
		"empty entities":     {doubling(60, ""), "<rec>&e0;</rec>", "", "limit"},
		"entities in values": {doubling(40, "x"), "<rec a='&e0;'/>", "", "limit"},
		"one entity, often":  {doubling(20, "x"), "<rec>" + strings.Repeat("&e0;", 100), "</rec>", "limit"},
		"defaults":           {"<!DOCTYPE r [<!ATTLIST a b CDATA '" + tooLong[:50_000] + "'>]><rec>", strings.Repeat("<a/>", 1000), "</rec>", "limit"},
	} {
		r := newRig(xmlscan.Options{Filter: wantAll, Recover: true}).scan(c.before + c.body + c.after)
		if r.err == nil || !strings.Contains(r.err.Error(), c.want) {
			t.Errorf("%s: got %v, want ...%s...", name, r.err, c.want)
		}
	}
}

func TestInputWithinTheLimitsIsRead(t *testing.T) {
	scan := func(document string) *node {
		t.Helper()
		r := newRig(xmlscan.Options{Filter: wantAll}).prescan(document)
		if r.err != nil {
			t.Fatal(r.err)
		}
		return r.document.children[0]
	}
	depth := 1
	for n := scan(nested(xmlscan.MaxDepth)); n.children != nil; n = n.children[0] {
		depth++
	}
	if depth != xmlscan.MaxDepth {
		t.Errorf("read %d levels, want %d", depth, xmlscan.MaxDepth)
	}
	long := strings.Repeat("é>]", 1<<20)
	if n := scan("<r a='" + long + "'>" + long + "<![CDATA[" + long + "]]></r>"); n.children[0].value != long || n.value != long+long {
		t.Error("long values were changed")
	}
	if n := scan("<r" + numbered(" a%d='%d'", 5000) + "/>"); len(n.children) != 5000 || n.children[4999].value != "5000" {
		t.Errorf("read %d of 5000 attributes", len(n.children))
	}
	// More names than a scanner remembers.
	for i, n := range scan("<r>" + numbered("<a%d>%d</a%[1]d>", 60_000) + "</r>").children {
		if n.name.Raw != fmt.Sprint("a", i) || n.value != fmt.Sprint(i+1) {
			t.Fatalf("element %d is <%s> with %q", i, n.name.Raw, n.value)
		}
	}
}
