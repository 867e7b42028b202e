package model

// Type is a *SimpleType or a *ComplexType.
type Type interface {
	// Def gives what both kinds of type have.
	Def() *Definition
}

// Definition is the part that simple and complex types share.
type Definition struct {
	Name    Name
	Base    Type       // nil only for anyType; anySimpleType for a list or union that restricts no other
	Derived Derivation // ByExtension or ByRestriction; every simple type has ByRestriction
	Final   Derivation
	Builtin bool
	Doc     string
	Pos     Pos
}

// Def implements Type.
func (d *Definition) Def() *Definition { return d }

// Variety says how a simple type's values are made up.
type Variety uint8

// The varieties. Only anySimpleType has AnyVariety.
const (
	AnyVariety Variety = iota
	Atomic
	List
	Union
)

// SimpleType is a simple type definition. A restriction repeats its base's Variety, Primitive, Item and Members.
//
// A built-in type has no Facets: its name says what it allows. NMTOKENS, IDREFS and ENTITIES are lists.
type SimpleType struct {
	Definition
	Variety    Variety
	Primitive  *SimpleType   // of an atomic type; a primitive type is its own
	Item       *SimpleType   // of a list
	Members    []*SimpleType // of a union, as written: a member may itself be a union
	WhiteSpace WhiteSpace    // in effect, whether inherited or not; Preserve for a union
	Facets     []Facet       // of this step alone, in the order written
}

// NearestBuiltin gives the type itself if it is built in, or else the nearest such base.
func (t *SimpleType) NearestBuiltin() *SimpleType {
	for !t.Builtin {
		t = t.Base.(*SimpleType)
	}
	return t
}

// WhiteSpace is how a value's white space is normalized.
type WhiteSpace uint8

// The values of the whiteSpace facet, from the weakest.
const (
	Preserve WhiteSpace = iota
	Replace
	Collapse
)

// FacetKind is the name of a facet's element.
type FacetKind string

// The facets of XSD 1.0.
const (
	Length          FacetKind = "length"
	MinLength       FacetKind = "minLength"
	MaxLength       FacetKind = "maxLength"
	Pattern         FacetKind = "pattern"
	Enumeration     FacetKind = "enumeration"
	WhiteSpaceFacet FacetKind = "whiteSpace"
	MaxInclusive    FacetKind = "maxInclusive"
	MaxExclusive    FacetKind = "maxExclusive"
	MinInclusive    FacetKind = "minInclusive"
	MinExclusive    FacetKind = "minExclusive"
	TotalDigits     FacetKind = "totalDigits"
	FractionDigits  FacetKind = "fractionDigits"
)

// Facet is one facet, as written.
type Facet struct {
	Kind     FacetKind
	Value    string
	Fixed    bool
	Bindings *Bindings // for a QName or NOTATION
	Pos      Pos
}

// Content is what a complex type allows between the tags.
type Content uint8

// The kinds of content.
const (
	Empty Content = iota
	SimpleContent
	ElementOnly
	Mixed
)

// ComplexType is a complex type definition, with all that it inherits.
type ComplexType struct {
	Definition
	Abstract bool
	Block    Derivation

	Content  Content
	Simple   *SimpleType // for SimpleContent
	Particle *Particle   // for ElementOnly and Mixed, never nil; its term is a *Group, which may be empty

	Attributes   []*AttributeUse // inherited ones first; none that is prohibited
	AnyAttribute *Wildcard       // or nil
}

// ValueType gives the type of the text of an element of type t, or nil unless that is simple.
func ValueType(t Type) *SimpleType {
	if complexType, ok := t.(*ComplexType); ok {
		return complexType.Simple
	}
	return t.(*SimpleType)
}

// Derives reports whether t is base or is derived from it without any step in blocked.
// A type derived from a member of a union counts as derived from the union, unless that has facets.
func Derives(t, base Type, blocked Derivation) bool {
	if t == base {
		return true
	}
	for step := t; step.Def().Base != nil && step.Def().Derived&blocked == 0; step = step.Def().Base {
		if step.Def().Base == base {
			return true
		}
	}
	if union, ok := base.(*SimpleType); ok && blocked&ByRestriction == 0 && !union.hasFacets() {
		for _, member := range union.Members {
			if Derives(t, member, blocked) {
				return true
			}
		}
	}
	return false
}

func (t *SimpleType) hasFacets() bool {
	return !t.Builtin && (len(t.Facets) > 0 || t.Base.(*SimpleType).hasFacets())
}
