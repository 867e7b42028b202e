package xmlscan_test

import (
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// slip is a record that is repeated until it is predicted, and then changed a little.
type slip struct {
	doctype, record, changed string
	want                     string // the changed record's tree, or a part of the message
}

func (s slip) after(last string) string {
	return s.doctype + `<r xmlns:p="u" xmlns:q="u"` + xsi + ">" + strings.Repeat("\n "+s.record, 3) + "\n " + last + "</r>"
}

var slips = []slip{
	{"", `<a>1</a>`, `<a>1</b>`, "does not match"},
	{"", `<a>1</a>`, `<a>]]></a>`, "]]&gt;"},
	{"", `<a>1</a>`, "<a>\x02</a>", "U+0002"},
	{"", `<a>1</a>`, `<a>&</a>`, "&amp;"},
	{"", `<a>1</a>`, "<a>\r\n&lt;</a >", `a["\n<"]`},
	{"", `<a>1</a>`, `<a>1<a>2</a></a>`, `a["1" a["2"]]`},
	{"", `<a-name-longer-than-two-words>1</a-name-longer-than-two-words>`, `<a-name-longer-than-two-words>1</a-name-longer-than-two-wordz>`, "does not match"},
	{"", `<a x="1" y="2"/><a y="2" x="1"/>`, `<a x="1" y="2" x="3"/>`, "twice"},
	{"", `<a p:x="1" y="2"/><a y="2" q:x="1"/>`, `<a p:x="1" y="2" q:x="3"/>`, "twice"},
	{"", `<a x="1" y="2"/>`, `<a x="1"y="2"/>`, "space between"},
	{"", `<a x="1" y="2"/>`, `<a x="1" y="<"/>`, "&lt;"},
	{"", `<a x="1" y="2"/>`, `<a x="1' y='2"/>`, `a[@x="1' y='2"]`},
	{"", `<a x="1" y="2"/>`, "<a x=\"\t\" y=\"&#9;\"></a>", `a[@x=" " @y="\t"]`},
	{"", `<a x="1"><b/></a>`, `<a x="1" xmlns="v"><b/></a>`, `{v}a[@x="1" {v}b[]]`},
	{"", `<a xmlns="v" x="1"><b/></a>`, `<a xmlns="w" x="1"><b/></a>`, `{w}a[@x="1" {w}b[]]`},
	{"", `<a xmlns="v" x="1"/>`, `<a xmlns="v" x="1" xmlns="v"/>`, "twice"},
	{"", `<a xmlns:z="v"><z:b/></a>`, `<a><z:b/></a>`, "not declared"},
	{"", `<a p:x="1" y="2"/>`, `<a p:x="1" xmlns:p="v"/>`, `a[@{v}x="1"]`},
	{"", `<a x="1"/>`, `<a x="1" i:nil="true"/>`, `a(nil)[@x="1"`},
	{"", `<a i:nil="true"/>`, `<a i:nil="false"/>`, ` a[@`},
	{"", `<a i:nil="true" x="1"/>`, `<a i:nil="true" x="1" i:nil="true"/>`, "twice"},
	{`<!DOCTYPE r [<!ATTLIST a y CDATA "d">]>`, `<a x="1" y="2"/>`, `<a x="1"/>`, `a[@x="1" @y="d"]`},
	{`<!DOCTYPE r [<!ATTLIST a y CDATA "d">]>`, `<a x="1"></a><a x="1" y="2"></a>`, `<a x="1"junk"></a>`, "space between"},
	{`<!DOCTYPE r [<!ATTLIST a p:y CDATA "d">]>`, `<a p:y="1" x="2"/>`, `<a q:y="1" x="2"/>`, "twice"},
	{`<!DOCTYPE r [<!ATTLIST a x ID #IMPLIED>]>`, `<a x="k"/>`, `<a x=" l "/>`, `a[@x="l"]`},
	{`<!DOCTYPE r [<!ENTITY e "</a>">]>`, `<a>1</a>`, `<a>&e;`, "no start tag"},
	{`<!DOCTYPE r [<!ENTITY e "<b/>">]>`, `<a>&e;</a>`, `<a><b/>&e;2</a>`, `a[b[] b[] "2"]`},
}

func TestPredictionSkipsNoCheck(t *testing.T) {
	for _, s := range slips {
		if err := replay(t, s.after(s.record), false).err; err != nil {
			t.Errorf("%s repeated: %v", s.record, err)
		}
		if got := replay(t, s.after(s.changed), false, blockSizes...).format(wantAll, false); !strings.Contains(got, s.want) {
			t.Errorf("%s after %s\n got %s\nwant ...%s...", s.changed, s.record, got, s.want)
		}
	}
}

func TestNothingCarriesOverFromAnEarlierDocument(t *testing.T) {
	documents := sampleDocuments()
	for _, c := range illFormed {
		documents = append(documents, c.document)
	}
	for _, s := range slips {
		documents = append(documents, s.after(s.changed))
	}
	for _, f := range filters {
		for _, size := range []int{16, 1000} {
			options := xmlscan.Options{Filter: f, BlockSize: size}
			used := newRig(options)
			for i := range 3 * len(documents) {
				document := documents[i*(1+i/len(documents)*6)%len(documents)]
				if got, want := used.prescan(document).format(f, true), newRig(options).scan(document).format(f, true); got != want {
					t.Fatalf("%q in blocks of %d with %+v:\n got %s\nwant %s", document, size, f, got, want)
				}
			}
		}
	}
}

func TestPredictionComparesEveryByteOfAName(t *testing.T) {
	for _, size := range []int{5, 13, 14, 29, 30, 37, 38, 45} {
		name := strings.Repeat("n", size)
		s := slip{record: "<" + name + " " + name + `="1">2</` + name + ">"}
		for at := range size {
			other := name[:at] + "x" + name[at+1:]
			for changed, want := range map[string]string{
				"<" + other + " " + name + `="1">2</` + name + ">": "does not match",
				"<" + name + " " + other + `="1">2</` + name + ">": "@" + other,
				"<" + name + " " + name + `="1">2</` + other + ">": "does not match",
			} {
				if got := replay(t, s.after(changed), false).format(wantAll, false); !strings.Contains(got, want) {
					t.Errorf("%s: got %s, want ...%s...", changed, got, want)
				}
			}
		}
	}
}
