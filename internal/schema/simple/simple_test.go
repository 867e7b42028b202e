package simple_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xmlrows/xmlrows/internal/schema/load"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/simple"
)

// restriction spells one, from facets written as "kind=value".
func restriction(base string, facets ...string) string {
	text := `<restriction base="` + base + `">`
	for _, facet := range facets {
		kind, value, _ := strings.Cut(facet, "=")
		text += "<" + kind + ` value="` + value + `"/>`
	}
	return text + "</restriction>"
}

func compile(definition string) (*simple.Type, error) {
	text := `<schema xmlns="` + model.XSD + `"><simpleType name="T">` + definition + `</simpleType></schema>`
	schema, err := load.Load(fstest.MapFS{"s.xsd": {Data: []byte(text)}}, "s.xsd")
	if err != nil {
		return nil, err
	}
	var set simple.Set
	def := schema.Types[model.Name{Local: "T"}].(*model.SimpleType)
	return set.Of(def), set.Verify(def)
}

func TestValues(t *testing.T) {
	const intList = `<simpleType><list itemType="int"/></simpleType>`
	for _, c := range []struct{ definition, valid, invalid string }{
		{restriction("boolean"), "true| 0\n", "True|"},
		{restriction("decimal"), "+.5|1.|-0", ".|1e3|1 2"},
		{restriction("byte"), "-128|+127", "128|1.0"},
		{restriction("unsignedLong"), "18446744073709551615|-0", "18446744073709551616|-1"},
		{restriction("double"), "-INF|NaN|1e400|.5E-3", "+INF|nan|1e|1 e3|0x1"},
		{restriction("duration"), "-P1Y|PT0.5S|P1M2DT3M", "P|P1YT|P1S|P1M1Y|P1.5D|P-1D"},
		{restriction("dateTime"), "2024-02-29T24:00:00Z", "2023-02-29T00:00:00|2024-01-01|0000-01-01T00:00:00"},
		{restriction("time"), "23:59:59.9+14:00", "23:59:60|12:00:00+14:01|2024-01-01T00:00:00"},
		{restriction("gYear"), "2024|-0044Z|2024-05:00", "24|2024-05"},
		{restriction("gYearMonth"), "2024-05|2024-05-05:00", "2024-13|2024"},
		{restriction("gMonthDay"), "--02-29", "--02-30|02-28"},
		{restriction("gDay"), "---31Z", "---32|--31"},
		{restriction("gMonth"), "--12", "--13|--12--"},
		{restriction("language"), "de|zh-Hant-1996", "de-|1de|abcdefghi"},
		{restriction("NCName"), "é.1", "a:b|1a|"},
		{restriction("NMTOKENS"), " 1  a:b ", "|a,b"},
		{restriction("QName"), "a|xml:lang", "p:a|a:|:a"},
		{restriction("anyURI"), "|a b|http://[::1]/é?x#y|urn:a:b", "%z1|#a#b|1:a|a[1]"},
		{restriction("hexBinary", "length=2"), "0fB7", "0f|0fB|0fBG"},
		{restriction("base64Binary", "maxLength=4"), "|QQ==|QUJD RA= =", "QR==|QQ=|QUJDREU="},
		{restriction("string", "minLength=2", "maxLength=3"), "éé|😀😀😀|  ", "é|😀|abcd"},
		{restriction("token", "length=3"), " a \n b ", "a  |ab c"},
		{restriction("normalizedString", "enumeration=a b"), "a\tb", "a  b| a b"},
		{restriction("string", "pattern=a+", "pattern=b"), "aa|b", "ab|"},
		{restriction("decimal", "totalDigits=3", "fractionDigits=2"), "001.2300|999", "1000|0.001|10.01"},
		{restriction("decimal", "minExclusive=0", "maxInclusive=1"), "0.1|1.00", "0|1.0000000000000000000001"},
		{restriction("float", "enumeration=0.1", "enumeration=NaN"), "1e-1|0.100000001|NaN", "0.11"},
		{restriction("double", "minInclusive=0"), "-0|INF", "NaN|-1e-9"},
		{restriction("date", "maxInclusive=2024-01-10Z"), "2024-01-09|2024-01-10+01:00", "2024-01-10|2024-01-10-01:00"},
		{restriction("dateTime", "enumeration=2024-01-01T00:00:00Z"), "2024-01-01T01:00:00.0+01:00",
			"2024-01-01T00:00:00"},
		{restriction("duration", "maxInclusive=P1M"), "P27D|P1M", "P30D|P32D"},
		{`<union memberTypes="date int"/>`, "2024-01-01| 7", "7.5|"},
		{`<restriction>` + intList + `<enumeration value="1 2"/></restriction>`, "01  +2", "2 1|1|12"},
		{`<restriction>` + intList + `<maxLength value="2"/></restriction>`, "|1 2", "1 2 3|1 x"},
	} {
		typ, err := compile(c.definition)
		if err != nil {
			t.Fatal(err)
		}
		for text := range strings.SplitSeq(c.valid, "|") {
			if _, err := typ.KeyOf(text, nil); err != nil {
				t.Errorf("%s: %v", c.definition, err)
			}
		}
		for text := range strings.SplitSeq(c.invalid, "|") {
			r := simple.Reader{Scope: (*model.Bindings)(nil)}
			if _, err := typ.KeyOf(text, nil); err == nil || r.Read(typ, []byte(text)) || typ.IsSure(len(text)) {
				t.Errorf("%s takes %q", c.definition, text)
			}
		}
	}
}

func TestFaultyFacets(t *testing.T) {
	for definition, want := range map[string]string{
		restriction("int", "length=1"):                         "does not apply",
		restriction("int", "enumeration=x"):                    "not of the base type",
		restriction("int", "maxInclusive=1.5"):                 "not a valid int",
		restriction("byte", "maxInclusive=200"):                "allows what the base type does not",
		restriction("int", "minInclusive=2", "maxInclusive=1"): "contradicts",
		restriction("int", "minInclusive=1", "minExclusive=1"): "cannot stand beside",
		restriction("string", "length=1", "length=1"):          "twice",
		restriction("string", "pattern=("):                     "never closed",
	} {
		if _, err := compile(definition); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", definition, err, want)
		}
	}
}
