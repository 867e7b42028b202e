package xmlscan_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

const xsi = ` xmlns:i="` + xmlscan.XSINamespace + `"`

var wellFormed = []struct{ document, want string }{
	{`<r/>`, `r[]`},
	{"<r  a = '1'\n\tb=\"\" ></r\n>", `r[@a="1" @b=""]`},
	{`<r>a<b>c</b> <d/>e</r>`, `r["a" b["c"] " " d[] "e"]`},
	{`<名前 é·-.1="😀"><_/></名前>`, `名前[@é·-.1="😀" _[]]`},
	{`<r a='">' b="']]>">>]] ]>"'</r>`, `r[@a="\">" @b="']]>" ">]] ]>\"'"]`},
	{"<r>\x7f\u0085\u2028\ufffd\U0010ffff</r>", `r["\x7f\u0085\u2028�\U0010ffff"]`},

	// The prolog, comments and instructions.
	{`<?xml version="1.0" encoding='utf-8' standalone="yes" ?><r/>`, `r[]`},
	{"\r\n <?xml version='1.1'?>\n<r/>\n", `r[]`},
	{`<!--a--><?p q?><!DOCTYPE r SYSTEM "r.dtd"><r/><!----><?xml-z?>`, `!"a" ?p"q" r[] !"" ?xml-z""`},
	{`<r>a<!-- <b> & - -->c<?p  <d> ? > ?>e</r>`, `r["a" !" <b> & - " "c" ?p"<d> ? > " "e"]`},
	{`<r><!-->--><!--->--></r>`, `r[!">" !"->"]`},

	// CDATA and references join the text around them.
	{`<r>a<![CDATA[<b>&amp;]]]]><![CDATA[>]]>c</r>`, `r["a<b>&amp;]]>c"]`},
	{`<r><![CDATA[]]></r>`, `r[]`},
	{`<r>&lt;&gt;&amp;amp;&quot;&apos;&#65;&#x1F600;&#0000000066;]]&gt;</r>`, `r["<>&amp;\"'A😀B]]>"]`},
	{`<r a="&eacute;">&copy;&LT;&AMP;</r>`, `r[@a="é" "©<&"]`},

	// Line ends and attribute values.
	{"<r>a\r\nb\rc\r\r\nd&#13;&#10;\r</r>\r\n", `r["a\nb\nc\n\nd\r\n\n"]`},
	{"<r><![CDATA[a\r\nb\r]]>\n<!--\r\n--><?p a\r\nb?></r>", `r["a\nb\n\n" !"\n" ?p"a\nb"]`},
	{"<r a=' 1\r\n2\t3\n\r' b='&#9;&#xA;&#xD;'/>", `r[@a=" 1 2 3  " @b="\t\n\r"]`},

	// Namespaces.
	{`<r xmlns="u" a="1"><b xmlns=""><c/></b><c/></r>`, `{u}r[@a="1" b[c[]] {u}c[]]`},
	{`<p:r p:a="1" a="2" xmlns:p="u" xmlns="u"/>`, `{u}r[@{u}a="1" @a="2"]`},
	{`<r xmlns:p="u"><p:a/><p:a xmlns:p="v"><p:b/></p:a><p:a><p:b/></p:a></r>`, `r[{u}a[] {v}a[{v}b[]] {u}a[{u}b[]]]`},
	{`<r xmlns:p="a&amp;&#98;" p:x="1" xmlnsx="2"/>`, `r[@{a&b}x="1" @xmlnsx="2"]`},
	{`<r xml:lang="en" xmlns:xml="` + xmlscan.XMLNamespace + `"/>`, `r[@{` + xmlscan.XMLNamespace + `}lang="en"]`},
	{`<r` + xsi + `><a nil="true"/><a i:nil=" 1 "/><a i:nil="false"/></r>`,
		`r[a[@nil="true"] a(nil)[@{` + xmlscan.XSINamespace + `}nil=" 1 "] a[@{` + xmlscan.XSINamespace + `}nil="false"]]`},

	// Entities.
	{`<!DOCTYPE r [<!ENTITY e "x&f;"><!ENTITY f "y"><!ENTITY f "z">]><r a="&e;">1&e;2</r>`, `r[@a="xy" "1xy2"]`},
	{`<!DOCTYPE r [<!ENTITY e "a<b c='&f;'>&f;</b>d"><!ENTITY f "y">]><r>1&e;&e;2</r>`, `r["1a" b[@c="y" "y"] "da" b[@c="y" "y"] "d2"]`},
	{`<!DOCTYPE r [<!ENTITY e "<p:a/><!--c--><?p?><![CDATA[<]]>">]><r xmlns:p="u">&e;<b xmlns:p="v">&e;</b></r>`,
		`r[{u}a[] !"c" ?p"" "<" b[{v}a[] !"c" ?p"" "<"]]`},
	{`<!DOCTYPE r [<!ENTITY e "&#60;a/>&#38;#60;"><!ENTITY q '"'><!ENTITY z "">]><r a="&q;">&z;&e;</r>`, `r[@a="\"" a[] "<"]`},
	{"<!DOCTYPE r [<!ENTITY e '&#13;&#10;\r\n'>]><r a='&e;'>&e;</r>", `r[@a="   " "\r\n\n"]`},
	{`<!DOCTYPE r [<!ENTITY e "]]"><!ENTITY copy "mine">]><r>&e;>&copy;</r>`, `r["]]>mine"]`},
	{`<!DOCTYPE r [<!ENTITY % p "<!ENTITY e 'x'>"> %p; <!-- ]> --><?p ]>?>]><r>&e;</r>`, `r["x"]`},

	// Attribute defaults and types.
	{`<!DOCTYPE r [<!ATTLIST a x CDATA "d" y CDATA #IMPLIED>]><r><a/><a x="1"/><a y="2"/><a/></r>`,
		`r[a[@x="d"] a[@x="1"] a[@y="2" @x="d"] a[@x="d"]]`},
	{`<!DOCTYPE r [<!ATTLIST a t NMTOKENS " x  y ">]><r><a t="p"/><a t=" p  q "/><a/></r>`, `r[a[@t="p"] a[@t="p q"] a[@t="x y"]]`},
	{`<!DOCTYPE r [<!ATTLIST a xmlns CDATA #FIXED "u" xmlns:p CDATA "v">]><r><a><p:b/></a><a xmlns:p="w"><p:b/></a></r>`,
		`r[{u}a[{v}b[]] {u}a[{w}b[]]]`},
	{`<!DOCTYPE r [<!ATTLIST r xmlns NMTOKEN #IMPLIED>]><r xmlns=" u "/>`, `{u}r[]`},
}

// illFormed gives each fault's line and column, and a part of its message.
var illFormed = []struct{ document, at, reason string }{
	{"", "1:1", "empty"},
	{" \n", "2:1", "empty"},
	{"id,name\n", "1:1", "not XML"},
	{"<!--c-->", "1:9", "before any element"},
	{"<!--c-->x<r/>", "1:9", "before the root"},
	{"<r/>\nx", "2:1", "follows the end"},
	{"<r/>&#32;", "1:5", "follows the end"},
	{"<r/><r/>", "1:5", "only one"},
	{"<r/></r>", "1:5", "no start tag"},
	{"<![CDATA[]]><r/>", "1:1", "outside the root"},

	// Cut off.
	{"<r", "1:1", "cut off"},
	{"<r>\n<a>text", "2:8", "inside <a>"},
	{"<r><a b='1", "1:11", "inside <r>"},
	{"<r></r", "1:7", "inside <r>"},
	{"<r>\n <!-- </r>", "2:2", "-->"},
	{"<r><![CDATA[</r>", "1:4", "]]>"},
	{"<r>a\nb<![CDATA[</r>", "2:2", "]]>"},
	{"<r><?p </r>", "1:4", "?>"},
	{"<r/><", "1:5", "cut off"},
	{"<!DOCTYPE r [<!ENTITY e 'x'>", "1:1", "cut off"},

	// Tags.
	{"<r>\r\n<a>\r</b>\n</r>", "3:1", "</b> does not match <a>"},
	{"<r></R>", "1:4", "does not match"},
	{"<r><ab></a></r>", "1:8", "does not match"},
	{"<r></r a='1'>", "1:8", `">"`},
	{"<r></ r>", "1:6", "element name"},
	{"<r>1 < 2</r>", "1:6", "&lt;"},
	{"<r><1/></r>", "1:4", "starts no tag"},
	{"<r><a×/></r>", "1:6", "'×'"},
	{"<r/ >", "1:3", "end of the tag"},
	{"<r a/>", "1:5", `"="`},
	{"<r a=1/>", "1:6", "quoted value"},
	{"<r a='1'b='2'/>", "1:9", "space between"},
	{"<r a='1'\n a='1'/>", "2:2", "a twice"},
	{"<r a='1><b/></r>", "1:9", "closing quote"},

	// Characters and references. Columns count bytes.
	{"<r>é\x01</r>", "1:6", "U+0001"},
	{"<r a='\x00'/>", "1:7", "U+0000"},
	{"<r><!--\n\x0c--></r>", "2:1", "U+000C"},
	{"<r><![CDATA[\uffff]]></r>", "1:13", "U+FFFF"},
	{"<r>caf\xe9</r>", "1:7", "Options.Encoding"},
	{"<r>\xed\xa0\x80</r>", "1:4", "0xED"},
	{"<r>\xc0\xaf</r>", "1:4", "0xC0"},
	{"<r/>\xe2\x82", "1:5", "0xE2"},
	{"<r>a]]>b</r>", "1:5", "]]&gt;"},
	{"<r>R&D dept</r>", "1:5", "&amp;"},
	{"<r a='&amp'/>", "1:7", "&amp;"},
	{"<r>&#0;</r>", "1:4", "character reference"},
	{"<r>&#X41;</r>", "1:4", "character reference"},
	{"<r>&#xD800;</r>", "1:4", "character reference"},
	{"<r>&#x100000041;</r>", "1:4", "character reference"},
	{"<r>&nosuch;</r>", "1:4", "Options.DTD"},

	// Comments, instructions and declarations.
	{"<r><!-- a -- b --></r>", "1:11", `"--"`},
	{"<r><!-- a ---></r>", "1:11", `"--"`},
	{"<r><![cdata[x]]></r>", "1:4", "must start a comment"},
	{"<r><? p?></r>", "1:4", "must start with a name"},
	{"<r><?p:q?></r>", "1:4", "without a colon"},
	{"<?XML version='1.0'?><r/>", "1:1", "XML declaration"},
	{"<!--c--><?xml version='1.0'?><r/>", "1:9", "first thing"},
	{"<!DOCTYPE r><!DOCTYPE r><r/>", "1:13", "only once"},
	{"<r><!DOCTYPE r></r>", "1:4", "only once"},

	// Namespaces.
	{"<p:r/>", "1:1", "not declared"},
	{"<r><a xmlns:p='u'/><a p:b='1'/></r>", "1:23", "not declared"},
	{"<r xmlns:p='u' xmlns:q='u' p:a='1' q:a='2'/>", "1:36", "twice"},
	{"<r xmlns:p='u' xmlns:p='u'/>", "1:1", "twice"},
	{"<r xmlns='' xmlns=''/>", "1:1", "twice"},
	{"<r xmlns:p='u' xmlns:q='u'><p:a></q:a></r>", "1:33", "does not match"},
	{"<r xmlns:p=''/>", "1:1", "empty namespace"},
	{"<r xmlns:xml='u'/>", "1:1", "reserved"},
	{"<r xmlns:xmlns='u'/>", "1:1", "reserved"},
	{"<r xmlns='" + xmlscan.XMLNamespace + "'/>", "1:1", "reserved"},
	{"<r xmlns:p='http://www.w3.org/2000/xmlns/'/>", "1:1", "reserved"},
	{"<p:a:b xmlns:p='u'/>", "1:1", "colon"},
	{"<p:1 xmlns:p='u'/>", "1:1", "colon"},
	{"<:r/>", "1:1", "colon"},
	{"<r xmlns:='u'/>", "1:4", "colon"},
	{"<!DOCTYPE r [<!ATTLIST r xmlns:q NMTOKEN #IMPLIED>]>\n<r xmlns:p='u' xmlns:q=' u ' p:a='1' q:a='2'/>", "2:38", "twice"},

	// A fault inside an entity is placed at the reference.
	{"<!DOCTYPE r [<!ENTITY e '<a>'>]>\n<r>&e;</a></r>", "2:4", "&e;: <a> is not closed"},
	{"<!DOCTYPE r [<!ENTITY e '</a><a>'>]>\n<r><a>&e;</a></r>", "2:7", "no start tag"},
	{"<!DOCTYPE r [<!ENTITY e '<a'>]>\n<r>&e;/></r>", "2:4", "not finished"},
	{"<!DOCTYPE r [<!ENTITY e '&#38;'>]>\n<r>&e;amp;</r>", "2:4", "&e;"},
	{"<!DOCTYPE r [<!ENTITY e ']]>'>]>\n<r>&e;</r>", "2:4", "]]>"},
	{"<!DOCTYPE r [<!ENTITY e '&#60;'>]>\n<r a='&e;'/>", "2:7", "<"},
	{"<!DOCTYPE r [<!ENTITY e '&f;'><!ENTITY f '&e;'>]>\n<r>&e;</r>", "2:4", "itself"},
	{"<!DOCTYPE r [<!ENTITY e SYSTEM 'e.xml'>]>\n<r>&e;</r>", "2:4", "Options.DTD"},
}

func sampleDocuments() (documents []string) {
	for _, c := range wellFormed {
		documents = append(documents, c.document)
	}
	for _, c := range blemished {
		documents = append(documents, c.document)
	}
	for _, c := range severalDocuments {
		documents = append(documents, c.file)
	}
	for _, c := range recoveries {
		documents = append(documents, c.document)
	}
	for _, c := range slips {
		documents = append(documents, c.after(c.record))
	}
	return documents
}

func TestWellFormedDocuments(t *testing.T) {
	for _, c := range wellFormed {
		if got := replay(t, c.document, false, blockSizes...).format(wantAll, false); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.document, got, c.want)
		}
	}
}

func TestIllFormedDocuments(t *testing.T) {
	for _, c := range illFormed {
		got := replay(t, c.document, false, blockSizes...).format(wantAll, false)
		if !strings.HasPrefix(got, c.at+": ") || !strings.Contains(got, c.reason) {
			t.Errorf("%q\n got %s\nwant %s: ...%s...", c.document, got, c.at, c.reason)
		}
	}
}

func TestAFailingReadIsReportedWhereverItComes(t *testing.T) {
	failure := errors.New("the disk is gone")
	for _, size := range []int{8, 21, 1000} {
		g := newRig(xmlscan.Options{Filter: wantAll, BlockSize: size})
		for _, c := range wellFormed {
			for n := range len(c.document) + 1 {
				r := g.read(io.MultiReader(strings.NewReader(c.document[:n]), iotest.ErrReader(failure)), nil)
				if r.err == nil || !errors.Is(r.err, failure) || r.err.Offset > int64(n) {
					t.Errorf("%q in blocks of %d, and then a failure: got %v", c.document[:n], size, r.err)
					break
				}
			}
		}
	}
}

func TestASlowReaderIsScannedAsItComes(t *testing.T) {
	for _, c := range wellFormed {
		synctest.Test(t, func(t *testing.T) {
			g, slow := newRig(xmlscan.Options{Filter: wantAll}), &slowReader{text: c.document}
			g.stream.Reset(slow, nil)
			r, blocks := &result{}, 0
			for b := range g.stream.Blocks(t.Context(), g.scanner) {
				r.add(b)
				blocks++
			}
			if got := r.format(wantAll, false); got != c.want || blocks < 2 {
				t.Errorf("%q in %d blocks\n got %s\nwant %s", c.document, blocks, got, c.want)
			}
		})
	}
}

// slowReader gives a byte a second, on synctest's clock.
type slowReader struct{ text string }

func (r *slowReader) Read(p []byte) (int, error) {
	if time.Sleep(time.Second); r.text == "" {
		return 0, io.EOF
	}
	p[0], r.text = r.text[0], r.text[1:]
	return 1, nil
}

func TestADocumentCutOffAnywhereIsRefused(t *testing.T) {
	const document = "<?xml version='1.0'?><!DOCTYPE r [<!ENTITY e '<b/>'>]><r a='é'>\r\n<rec>&amp;&e;<![CDATA[x]]><!--c--><?p?></rec><rec a='1'/></r>"
	for n := range len(document) {
		for _, recovers := range []bool{false, true} {
			if replay(t, document[:n], recovers, 8, 19).err == nil {
				t.Errorf("%q was accepted", document[:n])
			}
		}
	}
}

func TestElementsAreLocated(t *testing.T) {
	root := replay(t, "<r>\r\n <a/>é<a/>\r\r<a\n/>\n\n<a/></r>", false, blockSizes...).document.children[0]
	var got []xmlscan.Location
	for _, n := range root.children {
		if n.kind == xmlscan.Element {
			got = append(got, n.at)
		}
	}
	want := []xmlscan.Location{{Offset: 6, Line: 2, Column: 2}, {Offset: 12, Line: 2, Column: 8}, {Offset: 18, Line: 4, Column: 1}, {Offset: 25, Line: 7, Column: 1}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPathsListsUnwantedPlacesToo(t *testing.T) {
	g := newRig(xmlscan.Options{Filter: wantNothing})
	g.scan(`<r xmlns:p="u"><p:a b="1"/></r>`)
	g.scan(`<r><a><c/></a></r>`)
	if got, want := g.stream.Seen().Paths, []string{"/r", "/r/a", "/r/a/@b", "/r/a/c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPredictedAttributeKeepsNothingOfTheNodeBefore(t *testing.T) {
	options := xmlscan.Options{Filter: wantAll}
	stream, scanner := xmlscan.NewStream(options), xmlscan.NewScanner(options)
	for _, record := range []string{"<a/><a/>", `<a k="1"/>`} {
		document := strings.NewReader("<r>" + strings.Repeat(record, 10) + "</r>")
		stream.Reset(document, document)
		for b := range stream.Blocks(t.Context(), scanner) {
			for _, n := range b.Nodes {
				if n.Kind() == xmlscan.Attribute && n.After != 0 {
					t.Fatalf("the attribute at %d ends at %d", n.Pos, n.After)
				}
			}
		}
	}
}
