package infer

import (
	"fmt"
	"strconv"
	"strings"

	columns "github.com/xmlrows/xmlrows/internal/expr/xsd"
	xsd "github.com/xmlrows/xmlrows/internal/schema/model"
)

// int64Digits is how many digits always fit an integer column in every output.
const int64Digits = 18

// columnType gives the column type that holds every value of all the types, or "" for text.
func columnType(types []*xsd.SimpleType) string {
	name := ""
	for i, t := range types {
		if own := columnTypeOf(t); i == 0 {
			name = own
		} else if own != name {
			return ""
		}
	}
	return name
}

// columnTypeOf leaves floats as text, since they may be INF or have an exponent.
func columnTypeOf(t *xsd.SimpleType) string {
	if t.Primitive == nil {
		return ""
	}
	switch name := t.Primitive.Name.Local; name {
	case "boolean", "date":
		return name
	case "dateTime":
		return "datetime"
	case "decimal":
		return numberType(t)
	}
	return ""
}

func numberType(t *xsd.SimpleType) string {
	total, hasTotal := facetCount(t, xsd.TotalDigits)
	builtin := t.NearestBuiltin().Name.Local
	if builtin == "decimal" {
		fraction, hasFraction := facetCount(t, xsd.FractionDigits)
		// All of totalDigits may stand before the point.
		if hasTotal && hasFraction && total > 0 && total+fraction <= columns.MaxPrecision {
			return fmt.Sprintf("decimal(%d,%d)", total+fraction, fraction)
		}
		return "decimal"
	}
	_, hasPattern := nearestFacet(t, xsd.Pattern)
	switch {
	case hasPattern: // a code, whose leading zeros count
		return ""
	case !hasTotal && builtin == "unsignedLong":
		return "decimal(20,0)"
	case total > columns.MaxPrecision:
		return ""
	case total > int64Digits:
		return fmt.Sprintf("decimal(%d,0)", total)
	}
	return "integer"
}

func nearestFacet(t *xsd.SimpleType, kind xsd.FacetKind) (value string, ok bool) {
	for ; !t.Builtin; t = t.Base.(*xsd.SimpleType) {
		for _, f := range t.Facets {
			if f.Kind == kind {
				return f.Value, true
			}
		}
	}
	return "", false
}

func facetCount(t *xsd.SimpleType, kind xsd.FacetKind) (count int, ok bool) {
	value, _ := nearestFacet(t, kind)
	n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 16)
	return int(n), err == nil && n >= 0
}
