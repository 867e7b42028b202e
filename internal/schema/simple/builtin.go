package simple

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// kind is a primitive type, or a variety other than atomic. Values of different kinds are never equal.
type kind uint8

const (
	stringKind kind = iota + 1
	uriKind
	hexKind
	base64Kind
	qnameKind
	notationKind
	listKind
	unionKind
	booleanKind
	// The rest are ordered.
	decimalKind
	floatKind
	doubleKind
	durationKind
	dateTimeKind
	timeKind
	dateKind
	yearMonthKind
	yearKind
	monthDayKind
	dayKind
	monthKind
)

// ReferenceKind says what a name in a value stands for.
type ReferenceKind uint8

// The types whose values mean something to the whole document.
const (
	ID ReferenceKind = iota + 1
	IDRef
	Entity
)

// builtin is what a type has from its nearest built-in base.
type builtin struct {
	kind      kind
	name      string
	form      func([]byte) bool // nil if any text will do, or if parsing it tells
	reference ReferenceKind
	example   string
}

func (t *Type) setBuiltin(name string) {
	t.builtin = builtinNamed(name)
	if least, most, ok := integerRange(name); ok {
		t.builtin = builtin{kind: decimalKind, form: isInteger, example: "12"}
		t.lower, t.upper = integerBound(model.MinInclusive, least), integerBound(model.MaxInclusive, most)
		t.fractionDigits = 0
	}
	t.name, t.hasReferences = name, t.reference != 0
}

func builtinNamed(name string) builtin {
	switch name {
	case "language":
		return builtin{kind: stringKind, form: isLanguage, example: "en-GB"}
	case "NMTOKEN":
		return builtin{kind: stringKind, form: isToken}
	case "Name":
		return builtin{kind: stringKind, form: isName}
	case "NCName":
		return builtin{kind: stringKind, form: isLocalName}
	case "ID":
		return builtin{kind: stringKind, form: isLocalName, reference: ID}
	case "IDREF":
		return builtin{kind: stringKind, form: isLocalName, reference: IDRef}
	case "ENTITY":
		return builtin{kind: stringKind, form: isLocalName, reference: Entity}
	case "anyURI":
		return builtin{kind: uriKind, form: isURI}
	case "hexBinary":
		return builtin{kind: hexKind, form: isHex, example: "0FB7"}
	case "base64Binary":
		return builtin{kind: base64Kind, form: isBase64}
	case "QName":
		return builtin{kind: qnameKind, form: isQName}
	case "NOTATION":
		return builtin{kind: notationKind, form: isQName}
	case "boolean":
		return builtin{kind: booleanKind, form: xsd.Boolean.Valid, example: "true, false, 1 or 0"}
	case "decimal":
		return builtin{kind: decimalKind, form: xsd.Decimal.Valid, example: "-1234.5"}
	case "float":
		return builtin{kind: floatKind, form: isFloat, example: "1.5E3"}
	case "double":
		return builtin{kind: doubleKind, form: isFloat, example: "1.5E3"}
	case "duration":
		return builtin{kind: durationKind, example: "P1Y2M3DT4H5M6S"}
	case "dateTime":
		return builtin{kind: dateTimeKind, example: "2024-12-31T23:59:00"}
	case "time":
		return builtin{kind: timeKind, example: "23:59:00"}
	case "date":
		return builtin{kind: dateKind, example: "2024-12-31"}
	case "gYearMonth":
		return builtin{kind: yearMonthKind, example: "2024-12"}
	case "gYear":
		return builtin{kind: yearKind, example: "2024"}
	case "gMonthDay":
		return builtin{kind: monthDayKind, example: "--12-31"}
	case "gDay":
		return builtin{kind: dayKind, example: "---31"}
	case "gMonth":
		return builtin{kind: monthKind, example: "--12"}
	}
	return builtin{kind: stringKind}
}

// integerRange gives the bounds of a built-in integer type, with "" for none.
func integerRange(name string) (least, most string, ok bool) {
	switch name {
	case "integer":
		return "", "", true
	case "nonPositiveInteger":
		return "", "0", true
	case "negativeInteger":
		return "", "-1", true
	case "nonNegativeInteger":
		return "0", "", true
	case "positiveInteger":
		return "1", "", true
	case "long":
		return "-9223372036854775808", "9223372036854775807", true
	case "int":
		return "-2147483648", "2147483647", true
	case "short":
		return "-32768", "32767", true
	case "byte":
		return "-128", "127", true
	case "unsignedLong":
		return "0", "18446744073709551615", true
	case "unsignedInt":
		return "0", "4294967295", true
	case "unsignedShort":
		return "0", "65535", true
	case "unsignedByte":
		return "0", "255", true
	}
	return "", "", false
}

func integerBound(kind model.FacetKind, text string) *bound {
	number, ok := decimal.Parse([]byte(text))
	if !ok {
		return nil
	}
	return &bound{value: value{number: number}, kind: kind, written: text}
}

// takes reports whether a facet applies to the type.
func (t *Type) takes(facet model.FacetKind) bool {
	switch facet {
	case model.Length, model.MinLength, model.MaxLength:
		return t.kind <= listKind
	case model.TotalDigits, model.FractionDigits:
		return t.kind == decimalKind
	case model.MinInclusive, model.MinExclusive, model.MaxInclusive, model.MaxExclusive:
		return t.kind >= decimalKind
	case model.Enumeration:
		return t.kind != booleanKind
	case model.WhiteSpaceFacet:
		return t.kind != unionKind
	}
	return true
}

func (b *builtin) isWellFormed(text []byte) bool { return b.form == nil || b.form(text) }

func isInteger(text []byte) bool { return xsd.Integer.Valid(text) }
func isToken(text []byte) bool   { return len(text) > 0 && xmlchar.TokenLength(text) == len(text) }
func isName(text []byte) bool    { return len(text) > 0 && xmlchar.NameLength(text) == len(text) }

func isLocalName(text []byte) bool { return isName(text) && bytes.IndexByte(text, ':') < 0 }

func isQName(text []byte) bool {
	prefix, local, isPrefixed := bytes.Cut(text, []byte(":"))
	return isLocalName(prefix) && (!isPrefixed || isLocalName(local))
}

func isLetter(c byte) bool   { return c|0x20-'a' < 26 }
func isDigit(c byte) bool    { return c-'0' < 10 }
func isHexDigit(c byte) bool { return isDigit(c) || c|0x20-'a' < 6 }

// language ::= [a-zA-Z]{1,8} ('-' [a-zA-Z0-9]{1,8})*
func isLanguage(text []byte) bool {
	run, isFirst := 0, true
	for _, c := range text {
		switch {
		case c == '-' && run > 0:
			run, isFirst = 0, false
		case run < 8 && (isLetter(c) || !isFirst && isDigit(c)):
			run++
		default:
			return false
		}
	}
	return run > 0
}

func isFloat(text []byte) bool {
	if string(text) == "INF" || string(text) == "-INF" || string(text) == "NaN" {
		return true
	}
	for i, c := range text {
		if c|0x20 == 'e' {
			return bytes.IndexByte(text, ' ') < 0 && xsd.Decimal.Valid(text[:i]) && isInteger(text[i+1:])
		}
	}
	return xsd.Decimal.Valid(text)
}

func isHex(text []byte) bool {
	for _, c := range text {
		if !isHexDigit(c) {
			return false
		}
	}
	return len(text)%2 == 0
}

func isBase64(text []byte) bool {
	_, ok := base64Octets(text)
	return ok
}

// base64Octets counts what a text encodes. The bits that padding leaves over must be zero.
func base64Octets(text []byte) (octets int, ok bool) {
	digits, pads, last := 0, 0, byte(0)
	for _, c := range text {
		switch {
		case pads == 0 && (isLetter(c) || isDigit(c) || c == '+' || c == '/'):
			digits++
			last = c
		case c == '=':
			pads++
		case c != ' ':
			return 0, false
		}
	}
	ok = pads == 0 || pads == 1 && bytes.IndexByte([]byte("AEIMQUYcgkosw048"), last) >= 0 ||
		pads == 2 && bytes.IndexByte([]byte("AQgw"), last) >= 0
	return digits * 3 / 4, ok && (digits+pads)%4 == 0
}

// isURI reports whether a text is a URI reference once its spaces and the like are escaped, as anyURI provides.
// What can still be wrong is the scheme, an escape, a second "#", or a bracket in the path.
func isURI(text []byte) bool {
	for i, c := range text {
		if c == '%' && (i+2 >= len(text) || !isHexDigit(text[i+1]) || !isHexDigit(text[i+2])) {
			return false
		}
	}
	text, fragment, _ := bytes.Cut(text, []byte("#"))
	text, _, _ = bytes.Cut(text, []byte("?"))
	if end := bytes.IndexAny(text, ":/"); end >= 0 && text[end] == ':' {
		if !isScheme(text[:end]) {
			return false
		}
		text = text[end+1:]
	}
	if authority, ok := bytes.CutPrefix(text, []byte("//")); ok {
		_, text, _ = bytes.Cut(authority, []byte("/"))
	}
	return bytes.IndexByte(fragment, '#') < 0 && !bytes.ContainsAny(text, "[]")
}

func isScheme(text []byte) bool {
	for _, c := range text {
		if !isLetter(c) && !isDigit(c) && c != '+' && c != '-' && c != '.' {
			return false
		}
	}
	return len(text) > 0 && isLetter(text[0])
}
