package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

func TestComparedWithBoolean(t *testing.T) {
	const document = `<r><o><t>true</t><one> 1 </one><f>false</f><zero a="0">0</zero><e/><y>Y</y><cap>False</cap>` +
		`<m>0</m><m/><m>true</m></o><late>false</late></r>`
	for test, want := range map[string]string{
		"t = true()": "true", "one = true()": "true", "f = true()": "false", "true() = zero": "false",
		"f = false()": "true", "zero/@a = false()": "true", "f != true()": "true", "false() != f": "false",
		"e = true()": "false", "e = false()": "false", "e != true()": "false", "none != true()": "false",
		"m = true()": "true", "m = false()": "true", "m[1] = true()": "false", "count(m[. != true()])": "1",
		"f = (t = 'x')": "true", "m = (t = 'x')": "true", "f < true()": "true", "../late = false()": "true",
		"../late = (t = 'true')": "false", "$flag = false()": "true", "$f = $no": "true", "$f != $no": "false",
		"coalesce(none, false()) = true()": "false", "lower-case(cap) = false()": "true",
		"m/(. = 'x') = true()": "false", "count(../o[m/(. = '0') = current()/one])": "1", "2 = true()": "true",
		"y = true()": badRecord, "cap != false()": badRecord, "true() = string(y)": badRecord,
	} {
		loop := loopOver("/r/o", test)
		loop.Stash = []spec.Named{{Name: "f", Expr: expression("f")}, {Name: "no", Expr: expression("false()")}}
		mapSpec := withLoop(spec.Spec{Params: map[string]string{"flag": "false"}}, loop)
		if got := firstCells(t, mapSpec, document); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %q", test, got, want)
		}
	}
}

func TestPreservedSpace(t *testing.T) {
	// Each comes often enough to be predicted, and after others that start alike.
	records := [][2]string{
		{`<a n="1" xml:space="preserve"> x </a>`, " x "},
		{`<a n="1"> x </a>`, "x"},
		{`<a xml:space="preserve" n="1"> x </a>`, " x "},
		{`<a n="1" xml:space="default"> x </a>`, "x"},
		{`<a n="1" xml:space="preserve" m="2"> x </a>`, " x "},
		{`<a n="1" m="2"> x </a>`, "x"},
		{`<a xml:space='preserve'> </a>`, " "},
		{`<a xml:space="pre&#115;erve"> &amp; </a>`, " & "},
		{`<a xml:space="other"> x </a>`, "x"},
		{`<g xml:space="preserve"><h><a> x<b/> </a></h></g>`, " x "},
		{`<g><h><a> x<b/> </a></h></g>`, "x"},
		{`<g xml:space="preserve"><h xml:space="default"><a> x </a></h></g>`, "x"},
		{`<pre><a> x </a></pre>`, " x "},
	}
	for first := range records {
		var document strings.Builder
		var want []string
		document.WriteString(`<!DOCTYPE r [<!ATTLIST pre xml:space (preserve) #FIXED "preserve">]><r>`)
		for i := range 9 * len(records) {
			record := records[(first+i/3)%len(records)]
			document.WriteString("<o>" + record[0] + "</o>")
			want = append(want, record[1])
		}
		document.WriteString("</r>")
		for _, loop := range []spec.Loop{
			loopOver("//a", "."), loopOver("/r/o", ".//a"), loopOver("/r/o", "concat(a, g/h/a, pre/a)"),
			loopOver("//a/text()[1]", ".."), loopOver("/r/o", "string-join(.//a)"),
		} {
			if got := firstCells(t, withLoop(spec.Spec{}, loop), document.String()); !slices.Equal(got, want) {
				t.Fatalf("%s at %s: got %q, want %q", loop.Columns[0].Value.Text, loop.Each.Text, got, want)
			}
		}
	}
}
