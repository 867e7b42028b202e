package xmlscan_test

import (
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

const (
	utf8Label  = `<?xml version="1.0" encoding="UTF-8"?>`
	otherLabel = `<?xml version="1.0" encoding="GBK"?>`
)

func fitsLabel(label string) bool { return label != "GBK" }

// severalDocuments has a | where each later document starts, or else a part of the error.
var severalDocuments = []struct{ file, want string }{
	{"<r/><r/>\r\n<q>1</q>", `r[] | r[] | q["1"]`},
	{strings.Repeat("<rec a='1'>x</rec>\n", 5) + "<rec a='2' b='&lt;'/>",
		strings.Repeat(`rec[@a="1" "x"] | `, 5) + `rec[@a="2" @b="<"]`},
	{"<r/><!--a--><?p?>" + utf8Label + "<!--b--><r/><!--c--><!DOCTYPE r><r/>", `r[] !"a" ?p"" | !"b" r[] !"c" | r[]`},
	{"<r/>\uFEFF<r/>\n\uFEFF\uFEFF" + utf8Label + "<r/>\uFEFF", `r[] | r[] | r[] |`},
	{"<r xmlns='u'/><r/><r/><r/><r xmlns='v'/>", `{u}r[] | r[] | r[] | r[] | {v}r[]`},
	{"<!DOCTYPE r [<!ENTITY e '1'>]><r><a>&e;</a></r><!DOCTYPE r [<!ENTITY e '2'>]><r><a>&e;</a><a>&e;</a></r>",
		`r[a["1"]] | r[a["2"] a["2"]]`},
	{"<r/><r/><r/><r/><!DOCTYPE r [<!ATTLIST r a CDATA 'd'>]><r/><r/>", `r[] | r[] | r[] | r[] | r[@a="d"] | r[]`},
	{"<r>é</r>" + otherLabel + "<r>e</r><r/>" + utf8Label + "<r>é</r>", `r["é"] | r["e"] | r[] | r["é"]`},
	{"<r/>\uFEFF" + otherLabel + "<r>é</r>", `r[] | r["é"]`},

	{"<!DOCTYPE r [<!ENTITY e '1'>]><r>&e;</r>\n<r>&e;</r>", "2:4: the entity &e; is not declared"},
	{"<r xmlns:p='u'/>\n<r/>\nx<r/>", "3:1: text follows"},
	{"<r/>\n" + otherLabel + "\n<r><a/>é</r>", "3:8: this character is not ASCII"},
	{"<r/>" + otherLabel + "<r/><r/>\n<r a='\xe9'/>", "2:7: this character is not ASCII"},
	{"<r/>" + utf8Label + "\n" + utf8Label + "<r/>", "2:1: an XML declaration must be the first"},
	{"<r/>\n<r>" + utf8Label + "<r/>", "2:4: an XML declaration stands inside <r>"},
	{"<r/>" + utf8Label + "\n", "2:1: the file ends before the root element of its last document"},
}

func TestSeveralDocuments(t *testing.T) {
	for _, c := range severalDocuments {
		r := replayWith(t, c.file, xmlscan.Options{}, blockSizes...)
		if got := r.format(wantAll, false); got != c.want && (r.err == nil || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%q\n got %s\nwant %s", c.file, got, c.want)
		}
		if newRig(xmlscan.Options{Filter: wantAll, Strict: true}).scan(c.file).err == nil {
			t.Errorf("%q passes as strict XML", c.file)
		}
	}
}

func TestACutLeavesNoShortenedText(t *testing.T) {
	const file = `<r><a k="é&#233;">é&amp;😀&#x1F600;<![CDATA[c]]>z</a><!--c--></r>`
	for end := len("<r>"); end < len(file); end++ {
		for _, recovers := range []bool{false, true} {
			r := replayWith(t, file[:end], xmlscan.Options{Recover: recovers}, 11)
			got := r.document.format(wantAll, false)
			if r.err == nil || r.err.Fault.Kind != fault.CutOff {
				t.Errorf("%q: got %v", file[:end], r.err)
			} else if strings.Contains(got, ` "é`) && !strings.Contains(got, `"é&😀😀cz"`) {
				t.Errorf("%q: got %s", file[:end], got)
			}
		}
	}
}
