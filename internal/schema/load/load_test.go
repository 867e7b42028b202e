package load_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/xmlrows/xmlrows/internal/schema/load"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/sys/disk"
)

// schema wraps declarations, which start on line 2. The prefixes a and b stand for the namespaces a and b.
func schema(space, body string) string {
	if space != "" {
		space = ` targetNamespace="` + space + `"`
	}
	return `<schema xmlns="` + model.XSD + `" xmlns:a="a" xmlns:b="b"` + space + ">\n" + body + "</schema>"
}

// files takes names and texts in turn.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

func mustLoad(t *testing.T, pairs ...string) *model.Schema {
	t.Helper()
	s, err := load.Load(files(pairs...), pairs[0])
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func inA(local string) model.Name { return model.Name{Space: "a", Local: local} }

// describe spells a type's content and attributes.
func describe(t model.Type) string {
	complexType := t.(*model.ComplexType)
	text := [...]string{"empty", "simple", "elements ", "mixed "}[complexType.Content]
	if complexType.Particle != nil {
		text += spell(complexType.Particle)
	}
	for _, use := range complexType.Attributes {
		if text += " @" + use.Attribute.Name.Local; use.Required {
			text += "!"
		}
	}
	if w := complexType.AnyAttribute; w != nil {
		text += fmt.Sprintf(" @*%v%q", w.Not, w.Spaces)
	}
	return text
}

func spell(p *model.Particle) (text string) {
	switch term := p.Term.(type) {
	case *model.Element:
		text = term.Name.String()
	case *model.Wildcard:
		text = "*"
	case *model.Group:
		var parts []string
		for _, inner := range term.Particles {
			parts = append(parts, spell(inner))
		}
		text = "(" + strings.Join(parts, [...]string{",", "|", "&"}[term.Compositor]) + ")"
	}
	if p.Min != 1 || p.Max != 1 {
		text += fmt.Sprintf("{%d,%d}", p.Min, p.Max)
	}
	return text
}

const base = `<complexType name="B"><sequence><element name="x" minOccurs="0"/></sequence>
	<attribute name="p"/><attribute name="q"/><anyAttribute namespace="b ##local"/></complexType>`

func derived(way, body string) string {
	return base + `<complexType name="T"><complexContent><` + way + ` base="a:B">` + body +
		`</` + way + `></complexContent></complexType>`
}

var contents = map[string]string{
	`<complexType name="T"><sequence/></complexType>`: "empty",
	`<complexType name="T" mixed="true"/>`:            "mixed ()",
	`<complexType name="T"><choice/></complexType>`:   "elements ()",
	`<complexType name="T"><all minOccurs="0"><element name="x" form="qualified"/><element name="y"/></all>
	</complexType>`: "elements ({a}x&y){0,1}",
	`<complexType name="T"><choice><element name="x" maxOccurs="250000"/><any minOccurs="0" maxOccurs="0"/>
	<element name="y" maxOccurs="99999999999999999999999"/></choice>
	</complexType>`: "elements (x{1,250000}|y{1,2147483647})",
	`<group name="G"><sequence><element name="x" type="a:T"/></sequence></group>
	<complexType name="T"><group ref="a:G" minOccurs="0"/></complexType>`: "elements (x){0,1}",
	`<attributeGroup name="G"><attribute name="p"/><anyAttribute namespace="##other"/></attributeGroup>
	<complexType name="T"><attributeGroup ref="a:G"/><attributeGroup ref="a:G"/>
	<anyAttribute namespace="a b ##local"/></complexType>`: `empty @p @*false["b"]`,
	`<import namespace="http://www.w3.org/XML/1998/namespace" schemaLocation="http://www.w3.org/2001/xml.xsd"/>
	<complexType name="T"><attribute ref="xml:lang" use="required"/></complexType>`: "empty @lang!",
	`<complexType name="T"><attribute name="p"/>
	<assert xmlns:vc="http://www.w3.org/2007/XMLSchema-versioning" vc:minVersion="1.1" test="@p"/>
	</complexType>`: "empty @p",
	derived("extension", `<choice><element name="y"/></choice><attribute name="r"/>
	<anyAttribute namespace="##other"/>`): `elements ((x{0,1}),(y)) @p @q @r @*true["a"]`,
	derived("restriction", `<attribute name="p" use="prohibited"/><attribute name="q" use="required"/>
	<attribute name="r"/>`): "empty @q! @r",
}

func TestTypesHaveAllThatTheyInherit(t *testing.T) {
	for body, want := range contents {
		if got := describe(mustLoad(t, "s.xsd", schema("a", body)).Types[inA("T")]); got != want {
			t.Errorf("%s\ngives %s\nwant  %s", body, got, want)
		}
	}
}

func TestIncludeImportAndRedefine(t *testing.T) {
	s := mustLoad(t,
		"x/main.xsd", schema("a", `<import namespace="b" schemaLocation="..\y\b%20b.xsd"/>
			<import namespace="b" schemaLocation="copy.xsd"/>
			<redefine schemaLocation="old.xsd">
			<group name="G"><sequence><group ref="a:G"/><element ref="b:e"/></sequence></group>
			<complexType name="T"><complexContent><extension base="a:T"><attribute name="new"/></extension>
			</complexContent></complexType></redefine>`),
		"x/old.xsd", `<s:schema xmlns:s="`+model.XSD+`"><s:include schemaLocation="old.xsd"/>
			<s:group name="G"><s:choice><s:element name="x"/></s:choice></s:group>
			<s:complexType name="T"><s:group ref="G"/></s:complexType><s:element name="r" type="T"/></s:schema>`,
		"y/b b.xsd", schema("b", `<import namespace="a" schemaLocation="../x/main.xsd"/>
			<include schemaLocation="../x/old.xsd"/><element name="e" type="int"/>`),
		"x/copy.xsd", schema("b", `<element name="e"/><element name="more"/>`))
	if got, want := describe(s.Elements[inA("r")].Type), "elements ((x),{b}e) @new"; got != want {
		t.Errorf("the redefined type is %s, want %s", got, want)
	}
	inB := func(local string) *model.Element { return s.Elements[model.Name{Space: "b", Local: local}] }
	if got, want := describe(inB("r").Type), "elements (x)"; got != want {
		t.Errorf("in the other namespace it is %s, want %s", got, want)
	}
	if inB("e").Type.Def().Name.Local != "int" || inB("more") == nil {
		t.Error("a second file of a namespace must add to the first, and not replace it")
	}
}

func TestFurtherFilesSupplyImports(t *testing.T) {
	fsys := files("a.xsd", schema("a", `<import namespace="b" schemaLocation="https://example.com/b.xsd"/>
		<element name="r" type="b:T"/>`), "mine.xsd", schema("b", `<complexType name="T"/>`))
	_, err := load.Load(fsys, "a.xsd")
	if err == nil || !strings.HasPrefix(err.Error(), "a.xsd:3: ") || !strings.Contains(err.Error(), "nothing is fetched") {
		t.Errorf("without the file: %v", err)
	}
	if s, err := load.Load(fsys, "a.xsd", "mine.xsd", "./a.xsd"); err != nil || s.Namespace != "a" {
		t.Errorf("with the file: %v", err)
	}
}

func TestARootConfinesTheFiles(t *testing.T) {
	folder := t.TempDir()
	err := os.CopyFS(folder, files("in/a.xsd", schema("", `<include schemaLocation="../out.xsd"/>`),
		"out.xsd", schema("", "")))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := load.Load(disk.FS, filepath.Join(folder, "in", "a.xsd")); err != nil {
		t.Fatal(err)
	}
	root, err := os.OpenRoot(filepath.Join(folder, "in"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = root.Close() }()
	if _, err := load.Load(root.FS(), "a.xsd"); err == nil || !strings.Contains(err.Error(), "cannot include") {
		t.Errorf("got %v", err)
	}
}

func TestEncodingsAndEntities(t *testing.T) {
	text := `<!DOCTYPE schema [<!ENTITY n "é">]>` + schema("a", `<element name="&n;"><annotation>
		<appinfo>no</appinfo><documentation> yes </documentation></annotation></element>`)
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	latin := `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(text, "é", "\xe9")
	for _, data := range []string{text, string(wide), latin} {
		if e := mustLoad(t, "s.xsd", data).Elements[inA("é")]; e == nil || e.Doc != "yes" || e.Pos.Line != 2 {
			t.Errorf("%q gives %+v", data, e)
		}
	}
}

const substitutions = `<complexType name="B"/>
	<complexType name="E"><complexContent><extension base="a:B"/></complexContent></complexType>
	<element name="head" type="a:B" block="extension"/>
	<element name="middle" substitutionGroup="a:head" abstract="true"/>
	<element name="same" substitutionGroup="a:middle"/>
	<element name="extended" type="a:E" substitutionGroup="a:middle"/>`

func TestSubstitutes(t *testing.T) {
	s := mustLoad(t, "s.xsd", schema("a", substitutions))
	for head, want := range map[string][]string{"head": {"same"}, "middle": {"same", "extended"}} {
		var got []string
		for _, e := range s.Elements[inA(head)].Substitutes {
			got = append(got, e.Name.Local)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", head, got, want)
		}
	}
}

const keys = `<element name="r">
	<keyref name="ref" refer="a:k"><selector xpath="."/><field xpath="x"/></keyref>
	<key name="k"><selector xpath=" .//child::a:* | ./y/* "/><field xpath="attribute::id"/></key></element>`

func TestIdentityPaths(t *testing.T) {
	all := mustLoad(t, "s.xsd", schema("a", keys)).Elements[inA("r")].Identities
	key := all[1]
	deep, plain := key.Selector.Paths[0], key.Selector.Paths[1]
	if all[0].Refer != key || !deep.Descend || !deep.Steps[0].Matches(inA("z")) || plain.Descend ||
		len(plain.Steps) != 2 || plain.Steps[0].Matches(inA("y")) || key.Fields[0].Paths[0].Attribute.Name.Local != "id" {
		t.Errorf("got %+v", key)
	}
}

// faults has the fault on line 2.
var faults = []struct{ body, want string }{
	{`<element name="x">`, "element"},
	{`<elemnt name="x"/>`, `did you mean "element"`},
	{`<element name="x" typ="int"/>`, `did you mean "type"`},
	{`<element name="x" type="strng"/>`, `did you mean "string"`},
	{`<element name="x" type="c:T"/>`, "prefix"},
	{`<element name="x" type="b:T"/>`, `no file of the schema is for "b"`},
	{`<element name="x" type="T"/><complexType name="T"/>`, `there is one in "a"`},
	{`<element name="x" maxOccurs="2"/>`, "a global element cannot"},
	{`<element name="x"/><element name="x"/>`, "already declared at s.xsd:2"},
	{`<element name="x" type="int" default="one"/>`, "does not fit its type"},
	{`<element name="x" substitutionGroup="a:x"/>`, "in terms of itself"},
	{`<element name="x" type="dateTimeStamp"/>`, "needs XSD 1.1"},
	{`<element name="x">text</element>`, "holds text"},
	{`<include schemaLocation="gone.xsd"/>`, `cannot include "gone.xsd"`},
	{`<include schemaLocation="/s.xsd"/>`, "only relative paths"},
	{`<complexType name="T"><assert test="1"/></complexType>`, "needs XSD 1.1"},
	{`<complexType name="T"><attribute name="p"/><sequence/></complexType>`, "out of order"},
	{`<complexType name="T"><sequence minOccurs="2"/></complexType>`, "more than maxOccurs"},
	{`<complexType name="T"><attribute name="p"/><attribute name="p"/></complexType>`, "already listed"},
	{`<group name="G"><all><element name="x" maxOccurs="2"/></all></group>`, "needs XSD 1.1"},
	{`<group name="G"><choice><group ref="a:G"/></choice></group>`, "in terms of itself"},
	{`<attributeGroup name="G"><attributeGroup ref="a:G"/></attributeGroup>`, "in terms of itself"},
	{`<simpleType name="T"><union memberTypes="int a:T"/></simpleType>`, "in terms of itself"},
	{`<simpleType name="T"><list itemType="IDREFS"/></simpleType>`, "cannot be lists"},
	{`<simpleType name="T"><restriction base="int"><length value="1"/></restriction></simpleType>`, "length"},
	{`<complexType name="T"><complexContent><extension base="a:T"/></complexContent></complexType>`, "of itself"},
	{`<complexType name="T"><complexContent><extension base="int"/></complexContent></complexType>`, "simpleContent"},
	{`<element name="x" type="int"/><element name="y" type="date" substitutionGroup="a:x"/>`, "not derived"},
	{`<element name="x"><key name="k"><selector xpath="y[1]"/><field xpath="."/></key></element>`, "cannot be"},
	{`<simpleType name="B" final="list"><list itemType="int"/></simpleType><simpleType name="T">` +
		`<list itemType="a:B"/></simpleType>`, "is final"},
}

func TestAFaultNamesItsPlaceAndCause(t *testing.T) {
	for _, c := range faults {
		body, want := c.body, c.want
		_, err := load.Load(files("s.xsd", schema("a", body)), "s.xsd")
		fault, ok := errors.AsType[*model.Error](err)
		if !ok || fault.Pos != (model.Pos{File: "s.xsd", Line: 2}) || !strings.Contains(fault.Message, want) {
			t.Errorf("%s\ngives %v\nwant  %s", body, err, want)
		}
	}
}

// chain repeats a declaration, in which %[1]d is its number and %[2]d the one before.
func chain(count int, first, format string) string {
	var text strings.Builder
	text.WriteString(first)
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&text, format, i, i-1)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	const group = `<group name="G0"><sequence><any/></sequence></group>`
	const doubling = `<group name="G%d"><choice><group ref="a:G%[2]d"/><group ref="a:G%[2]d"/></choice></group>`
	for name, body := range map[string]string{
		"tags":   `<group name="G">` + strings.Repeat("<choice>", 300) + strings.Repeat("</choice>", 300) + "</group>",
		"many":   strings.Repeat("<a/>", 2_000_000),
		"groups": chain(80, group, doubling),
		"uses": chain(14, group, doubling) +
			chain(300, "", `<complexType name="T%d_%d"><group ref="a:G14"/></complexType>`),
		"unions": chain(80, `<simpleType name="T0"><list itemType="int"/></simpleType>`,
			`<simpleType name="T%d"><union memberTypes="a:T%[2]d a:T%[2]d"/></simpleType>`),
		"bases": chain(300, `<complexType name="T0"/>`,
			`<complexType name="T%d"><complexContent><extension base="a:T%d"/></complexContent></complexType>`),
		"heads":          chain(300, `<element name="e0"/>`, `<element name="e%d" substitutionGroup="a:e%d"/>`),
		"heads, forward": chain(300, `<element name="e300"/>`, `<element substitutionGroup="a:e%d" name="e%d"/>`),
	} {
		_, err := load.Load(files("s.xsd", schema("a", body)), "s.xsd")
		if err == nil || !strings.Contains(err.Error(), "which is the limit") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestManyFilesInACircle(t *testing.T) {
	const count = 400
	var pairs []string
	for i := range count {
		body := fmt.Sprintf(`<include schemaLocation="%d.xsd"/><element name="e%d"/>`, (i+1)%count, i)
		pairs = append(pairs, fmt.Sprint(i, ".xsd"), schema("a", body))
	}
	if s := mustLoad(t, pairs...); len(s.Elements) != count || len(s.Files) != count {
		t.Errorf("got %d elements from %d files", len(s.Elements), len(s.Files))
	}
}
