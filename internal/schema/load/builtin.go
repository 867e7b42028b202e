package load

import (
	_ "embed"
	"strings"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

var (
	//go:embed xml.xsd
	xmlSchema []byte
	//go:embed xsi.xsd
	xsiSchema []byte
)

// builtinFile gives the schema of model.XML or model.XSI.
func builtinFile(space string) *file {
	if space == model.XML {
		return &file{path: "built-in xml.xsd", data: xmlSchema}
	}
	return &file{path: "built-in xsi.xsd", data: xsiSchema}
}

const primitiveTypes = `string boolean decimal float double duration dateTime time date gYearMonth gYear gMonthDay
	gDay gMonth hexBinary base64Binary anyURI QName NOTATION`

// derivedTypes has chains in which each type restricts the one before.
const derivedTypes = `string normalizedString token language
	token NMTOKEN
	token Name NCName ID
	NCName IDREF
	NCName ENTITY
	decimal integer nonPositiveInteger negativeInteger
	integer long int short byte
	integer nonNegativeInteger unsignedLong unsignedInt unsignedShort unsignedByte
	nonNegativeInteger positiveInteger`

func addBuiltinTypes(s *model.Schema) {
	named := func(local string) model.Name { return model.Name{Space: model.XSD, Local: local} }
	simple := func(local string) *model.SimpleType { return s.Types[named(local)].(*model.SimpleType) }
	add := func(local string, base model.Type, t model.SimpleType) *model.SimpleType {
		t.Definition = model.Definition{Name: named(local), Base: base, Derived: model.ByRestriction, Builtin: true}
		s.Types[t.Name] = &t
		s.AllSimpleTypes = append(s.AllSimpleTypes, &t)
		return &t
	}
	anything := &model.Wildcard{Not: true, Process: model.Lax}
	s.AnyType = &model.ComplexType{
		Definition:   model.Definition{Name: named("anyType"), Derived: model.ByRestriction, Builtin: true},
		Content:      model.Mixed,
		Particle:     sequenceOf(model.Pos{}, &model.Particle{Max: model.Unbounded, Term: anything}),
		AnyAttribute: anything,
	}
	s.Types[s.AnyType.Name] = s.AnyType
	s.AllComplexTypes = append(s.AllComplexTypes, s.AnyType)
	s.AnySimpleType = add("anySimpleType", s.AnyType, model.SimpleType{})

	for name := range strings.FieldsSeq(primitiveTypes) {
		t := add(name, s.AnySimpleType, model.SimpleType{Variety: model.Atomic, WhiteSpace: model.Collapse})
		t.Primitive = t
	}
	for line := range strings.Lines(derivedTypes) {
		chain := strings.Fields(line)
		for i, name := range chain[1:] {
			add(name, simple(chain[i]), *simple(chain[i]))
		}
	}
	simple("string").WhiteSpace = model.Preserve
	simple("normalizedString").WhiteSpace = model.Replace
	listOf := func(item string) model.SimpleType {
		return model.SimpleType{Variety: model.List, Item: simple(item), WhiteSpace: model.Collapse}
	}
	add("NMTOKENS", s.AnySimpleType, listOf("NMTOKEN"))
	add("IDREFS", s.AnySimpleType, listOf("IDREF"))
	add("ENTITIES", s.AnySimpleType, listOf("ENTITY"))
}
