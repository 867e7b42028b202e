package validate

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/schema/load"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// schemaOf loads declarations in which x is the prefix of XML Schema.
func schemaOf(t *testing.T, declarations string) *Schema {
	t.Helper()
	text := `<x:schema xmlns:x="http://www.w3.org/2001/XMLSchema">` + declarations + `</x:schema>`
	components, err := load.Load(fstest.MapFS{"s.xsd": {Data: []byte(text)}}, "s.xsd")
	if err != nil {
		t.Fatal(err)
	}
	return New(components)
}

func rootOf(content string) string {
	return `<x:element name="r"><x:complexType>` + content + `</x:complexType></x:element>`
}

func violations(t *testing.T, r *Runner, document string) string {
	t.Helper()
	var found []string
	d := input.Document{Reader: strings.NewReader(document), Reread: strings.NewReader(document)}
	err := r.Run(t.Context(), d, func(v Violation) bool {
		found = append(found, fmt.Sprintf("%d:%d %s: %s", v.Line, v.Column, v.Path, v.Reason))
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(found, "\n")
}

// expect takes pairs of a document and a part of its one fault, or "" if it is valid.
// Each must give the same in blocks of any size, on one core or several.
func expect(t *testing.T, declarations string, pairs ...string) {
	t.Helper()
	s := schemaOf(t, declarations)
	runners := []*Runner{s.NewRunner(xmlscan.Options{}, 1, 1<<20)}
	for i, size := range []int{8, 13, 24, 40, 70} {
		runners = append(runners, s.NewRunner(xmlscan.Options{BlockSize: size}, 1+i%3, 1<<20))
	}
	for ; len(pairs) > 0; pairs = pairs[2:] {
		document, want := pairs[0], pairs[1]
		if strings.Contains(document, " i:") {
			document = strings.Replace(document, "<r", `<r xmlns:i="`+xmlscan.XSINamespace+`"`, 1)
		}
		got := violations(t, runners[0], document)
		if !strings.Contains(got, want) || (got == "") != (want == "") || strings.Contains(got, "\n") {
			t.Errorf("%.200s\n got %s\nwant %s", document, got, want)
		}
		for i, r := range runners {
			if again := violations(t, r, document); again != got {
				t.Errorf("%.200s\nrunner %d: %s\nthe first: %s", document, i, again, got)
			}
		}
	}
}

func TestSequencesAndChoices(t *testing.T) {
	expect(t, rootOf(`<x:sequence><x:element name="a" maxOccurs="2"/>
		<x:choice minOccurs="2" maxOccurs="3"><x:element name="b" maxOccurs="2"/><x:element name="c"/></x:choice>
		</x:sequence>`),
		`<r><a/><b/><b/></r>`, "",
		`<r> <a/><a/><b/><b/><b/><b/><c/> </r>`, "",
		"<r><a/><c/>\n</r>", "2:1 /r: <r> ends too soon; expected <b> or <c>",
		`<r><a/><a/><a/><b/></r>`, "1:12 /r/a: <a> is not allowed here; expected <b> or <c>",
		`<r><a/><c/><c/><c/><b/></r>`, "expected </r>",
		`<r><a/>so<c/><c/></r>`, `the text "so" is not allowed`,
		`<r><a xmlns="urn:u"/><c/><c/></r>`, "expected <a> in no namespace",
		`<s/>`, "the schema declares no element <s> in no namespace; expected <r>",
		`<r><a/><c/><c/></r><r><a/><c/></r>`, "1:31 /r: <r> ends too soon",
		`<r><a>&</a><c/><c/></r>`, "bare-ampersand",
		`<r><a/><c/>`, "the file ends inside <r>")
}

func TestLargeCountsAreExact(t *testing.T) {
	s := schemaOf(t, rootOf(`<x:sequence maxOccurs="250000"><x:element name="a"/></x:sequence>`))
	r := s.NewRunner(xmlscan.Options{}, 2, 1<<20)
	got := violations(t, r, "<r>"+strings.Repeat("<a/>", 250_001)+"</r>")
	if !strings.HasPrefix(got, "1:1000004 /r/a") {
		t.Errorf("got %q", got)
	}
}

func TestAllGroups(t *testing.T) {
	expect(t, rootOf(`<x:all minOccurs="0"><x:element name="a"/><x:element name="b" minOccurs="0"/></x:all>`),
		`<r/>`, "", `<r><b/><a/></r>`, "",
		`<r><b/></r>`, "ends too soon; expected <a>",
		`<r><a/><a/></r>`, "expected <b> or </r>")
}

func TestWildcards(t *testing.T) {
	const content = `<x:sequence><x:any processContents="%s"/></x:sequence><x:anyAttribute processContents="%[1]s"/>`
	const globals = `<x:element name="n" type="x:int"/><x:attribute name="n" type="x:int"/>`
	expect(t, globals+rootOf(fmt.Sprintf(content, "skip")), `<r n="x"><n>x<n/></n></r>`, "")
	expect(t, globals+rootOf(fmt.Sprintf(content, "lax")),
		`<r m="x"><m>x</m></r>`, "", `<r><m><n>x</n></m></r>`, "/r/m/n", `<r n="x"><m/></r>`, "/r/@n")
	expect(t, globals+rootOf(fmt.Sprintf(content, "strict")),
		`<r n="1"><n>1</n></r>`, "", `<r><m/></r>`, "no element <m>", `<r m="1"><n>1</n></r>`, "no attribute m")
}

func TestANameMayBeBothDeclaredAndWild(t *testing.T) {
	expect(t, rootOf(`<x:sequence><x:element name="n" type="x:int"/>
		<x:any processContents="skip" maxOccurs="unbounded"/></x:sequence>`),
		`<r><n>1</n>`+strings.Repeat(`<n>x</n>`, 40)+`</r>`, "", `<r><n>x</n><n>1</n></r>`, "1:4 /r/n")
}

func TestSubstitutionAndInstanceTypes(t *testing.T) {
	expect(t, rootOf(`<x:sequence><x:element ref="head" maxOccurs="9"/></x:sequence>`)+`
		<x:element name="head" type="Base" abstract="true"/>
		<x:element name="m" substitutionGroup="head" nillable="true"/>
		<x:element name="shut" substitutionGroup="head" block="extension"/>
		<x:complexType name="Base" abstract="true"/><x:complexType name="Other"/>
		<x:complexType name="More"><x:complexContent><x:extension base="Base">
		<x:sequence><x:element name="n" type="x:int" maxOccurs="99"/></x:sequence>
		</x:extension></x:complexContent></x:complexType>`,
		`<r><m i:type="More">`+strings.Repeat("<n>1</n>", 40)+`</m></r>`, "",
		`<r><m i:type="More">`+strings.Repeat("<n>1</n>", 40)+`<n/></m></r>`, `"" is not a valid int`,
		`<r><m i:type="More" i:nil="true"/></r>`, "",
		`<r><m i:type="More" i:nil="1"> </m></r>`, "since xsi:nil is true",
		`<r><m/></r>`, "its type Base is abstract",
		`<r><head i:type="More"><n>1</n></head></r>`, "<head> is abstract; expected <m> or <shut>")
	expect(t, `<x:element name="r" type="x:decimal" block="restriction"/>`,
		`<r xmlns:x="http://www.w3.org/2001/XMLSchema" i:type="x:int">1</r>`, "blocks the type int",
		`<r xmlns:x="http://www.w3.org/2001/XMLSchema" i:type="x:date">1</r>`, "not derived from decimal",
		`<r i:type="y:int">1</r>`, "declared prefix", `<r i:type="int">1</r>`, "no type int",
		`<r i:nil="false">1</r>`, "not nillable", `<r i:schemaLocation="u missing.xsd">1</r>`, "")
}

func TestAttributesDefaultsAndFixedValues(t *testing.T) {
	expect(t, rootOf(`<x:choice minOccurs="0"><x:element name="d" type="x:int" default="1"/>
		<x:element name="f" type="x:decimal" fixed="1.0"/><x:element name="m" fixed="so"/></x:choice>
		<x:attribute name="code" use="required"/><x:attribute name="v" type="x:boolean" fixed="true"/>`),
		`<r code="" v="1"><d/></r>`, "", `<r code=""><f>+01</f></r>`, "", `<r code=""><m>s<!---->o</m></r>`, "",
		`<r code=""><d> </d></r>`, "not a valid int",
		`<r code=""><f>2</f></r>`, `expected the fixed value "1.0"`,
		`<r code=""><m>so<d/></m></r>`, "has child elements",
		`<r/>`, "an attribute is missing; expected code",
		`<r code="" v="0"/>`, "/r/@v", `<r code="" cod=""/>`, `did you mean "code"?`)
}

// The scanner learns to pass over the white space before a tag, but must not where that is part of a value.
func TestBlankTextCountsInAValue(t *testing.T) {
	expect(t, rootOf(`<x:choice maxOccurs="99"><x:element name="e"><x:complexType/></x:element>
		<x:element name="a"><x:simpleType><x:restriction base="x:string"><x:length value="2"/>
		</x:restriction></x:simpleType></x:element></x:choice>`),
		"<r>"+strings.Repeat("<a><![CDATA[x]]> </a><a>\r\n </a><a> <!--c--> </a>", 9)+"</r>", "",
		"<r><e></e><e></e><e>\r\n</e></r>", "white space is not allowed")
}

func TestIDsAreUniqueInEachDocument(t *testing.T) {
	expect(t, rootOf(`<x:sequence><x:element name="a" maxOccurs="9"><x:complexType>
		<x:attribute name="id" type="x:ID"/><x:attribute name="to" type="x:IDREFS"/>
		<x:attribute name="picture" type="x:ENTITY"/></x:complexType></x:element></x:sequence>`),
		`<r><a to="p q" id="p"/><a id=" q"/></r><r><a id="p"/></r>`, "",
		`<r><a id="p"/><a id="p"/></r>`, `the ID "p" is given twice`,
		`<r><a id="p"/></r><r><a to="p"/><a/><a/></r>`, `1:29 /r/a/@to: no element has the ID "p"`,
		`<!DOCTYPE r [<!ENTITY p SYSTEM "p.png" NDATA png>]><r><a picture="p"/></r>`, "",
		`<r><a picture="p"/></r>`, "no unparsed entity")
}

const keyed = `<x:element name="r"><x:complexType><x:sequence>
	<x:element name="use" type="x:decimal" minOccurs="0"/>
	<x:element name="item" maxOccurs="unbounded"><x:complexType><x:sequence>
	<x:element name="n" type="x:decimal" minOccurs="0" maxOccurs="2"/></x:sequence>
	<x:attribute name="shop" default="main"/></x:complexType></x:element>
	<x:element name="late" type="x:decimal" minOccurs="0" maxOccurs="unbounded"/></x:sequence></x:complexType>
	<x:key name="K"><x:selector xpath="item"/><x:field xpath="n"/></x:key>
	<x:keyref name="R" refer="K"><x:selector xpath="use|late"/><x:field xpath="."/></x:keyref></x:element>`

func TestKeysAndReferences(t *testing.T) {
	const items = `<item><n>1</n></item><item><n>2</n></item>`
	expect(t, keyed,
		`<r><use>2.0</use>`+items+`<late>1</late></r>`, "",
		`<r>`+items+`<item><n>01</n></item></r>`, `1:46 /r/item: "01" is given twice for the key K`,
		`<r>`+items+`<item/></r>`, "the key K has no value here; expected n",
		`<r><item><n>1</n><n>2</n></item></r>`, "a second match",
		`<r><use>3</use>`+items+`</r>`, `1:4 /r/use: "3" refers to nothing`,
		`<r>`+items+`<late>3</late></r>`, `1:46 /r/late: "3" refers to nothing`)
	pairs := strings.Replace(keyed, `</x:key>`, `<x:field xpath="@shop"/></x:key>`, 1)
	expect(t, pairs[:strings.Index(pairs, "<x:keyref")]+"</x:element>",
		`<r><item><n>1</n></item><item shop="b"><n>1</n></item></r>`, "",
		`<r><item shop="main"><n>1</n></item><item><n>1</n></item></r>`, `("1", "main") is given twice`)
}

func TestKeysOfInnerScopesReachOuterReferences(t *testing.T) {
	expect(t, `<x:element name="r"><x:complexType><x:choice maxOccurs="9"><x:element name="use" type="x:int"/>
		<x:element name="g"><x:complexType><x:sequence><x:element name="n" type="x:int" maxOccurs="9"/></x:sequence>
		</x:complexType><x:unique name="U"><x:selector xpath=".//n"/><x:field xpath="."/></x:unique></x:element>
		</x:choice></x:complexType>
		<x:keyref name="R" refer="U"><x:selector xpath="use"/><x:field xpath="."/></x:keyref></x:element>`,
		`<r><use>2</use><g><n>1</n></g><g><n>1</n><n>2</n></g></r>`, "",
		`<r><use>1</use><g><n>1</n></g><g><n>1</n></g></r>`, "refers to nothing",
		`<r><g><n>1</n><n>1</n></g></r>`, "given twice for the unique constraint U")
}

func TestKeysKeepWithinTheirMemory(t *testing.T) {
	var document strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&document, "<item><n>%d</n></item>", i)
	}
	s := schemaOf(t, keyed)
	for limit, want := range map[int64]string{100 << 10: "need more memory", 1 << 20: ""} {
		got := violations(t, s.NewRunner(xmlscan.Options{}, 2, limit), "<r>"+document.String()+"</r>")
		if !strings.Contains(got, want) || (got == "") != (want == "") || strings.Contains(got, "\n") {
			t.Errorf("with %d bytes: %q", limit, got)
		}
	}
}

func TestNestedScopesHaveALimit(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("<r>", depth) + strings.Repeat("</r>", depth) }
	expect(t, `<x:element name="r"><x:complexType><x:sequence><x:element ref="r" minOccurs="0"/></x:sequence>
		</x:complexType><x:unique name="U"><x:selector xpath=".//r"/><x:field xpath="@id"/></x:unique></x:element>`,
		nested(30), "", nested(200), "nested too deep")
}
