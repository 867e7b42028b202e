package simple

import (
	"fmt"

	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// Verify returns the first fault in a type's facets, as a *model.Error: one that does not apply to the type, has
// a wrong value, contradicts another, loosens its base, or changes one that is fixed.
func (s *Set) Verify(def *model.SimpleType) error {
	t := s.Of(def)
	if t.err != nil {
		return t.err
	}
	seen := map[model.FacetKind]bool{}
	for _, f := range def.Facets {
		if f.Kind == model.Pattern || f.Kind == model.Enumeration {
			continue
		}
		if message := s.conflict(def, f, seen); message != "" {
			return &model.Error{Pos: f.Pos, Message: fmt.Sprintf("the facet %s %s", f.Kind, message)}
		}
		seen[f.Kind] = true
	}
	return nil
}

func (s *Set) conflict(def *model.SimpleType, f model.Facet, seen map[model.FacetKind]bool) string {
	baseDef := def.Base.(*model.SimpleType)
	t, base := s.Of(def), s.Of(baseDef)
	switch rival := rivalOf(f.Kind); {
	case seen[f.Kind]:
		return "is given twice"
	case seen[rival]:
		return "cannot stand beside " + string(rival)
	case t.loosens(base, f):
		return "allows what the base type does not"
	case t.isContradictory():
		return "contradicts another facet of the type, so that no value is left"
	}
	if fixed := fixedFacet(baseDef, f.Kind); fixed != nil && !t.isSameFacet(f, *fixed) {
		return fmt.Sprintf("is fixed as %s by the base type", Quote([]byte(fixed.Value)))
	}
	return ""
}

func rivalOf(kind model.FacetKind) model.FacetKind {
	switch kind {
	case model.MinInclusive:
		return model.MinExclusive
	case model.MinExclusive:
		return model.MinInclusive
	case model.MaxInclusive:
		return model.MaxExclusive
	case model.MaxExclusive:
		return model.MaxInclusive
	}
	return ""
}

func (t *Type) loosens(base *Type, f model.Facet) bool {
	var count int
	isCount := readCount(f, &count) == nil
	switch f.Kind {
	case model.Length:
		return isCount && (count < base.minLength || count > base.maxLength)
	case model.MinLength:
		return isCount && count < base.minLength && base.minLength != base.maxLength
	case model.MaxLength:
		return isCount && count > base.maxLength && base.minLength != base.maxLength
	case model.TotalDigits:
		return t.totalDigits > base.totalDigits
	case model.FractionDigits:
		return t.fractionDigits > base.fractionDigits
	case model.MinInclusive, model.MinExclusive:
		return t.lower.passes(t.kind, base.lower, -1)
	case model.MaxInclusive, model.MaxExclusive:
		return t.upper.passes(t.kind, base.upper, 1)
	}
	return t.white < base.white
}

// passes reports whether a bound lies beyond another, on the given side.
func (b *bound) passes(k kind, other *bound, side int) bool {
	if other == nil {
		return false
	}
	order, ok := compare(k, &b.value, &other.value)
	return ok && (order == side || order == 0 && other.isExclusive() && !b.isExclusive())
}

func (t *Type) isContradictory() bool {
	if t.lower != nil && t.upper != nil {
		order, ok := compare(t.kind, &t.lower.value, &t.upper.value)
		if ok && (order > 0 || order == 0 && t.lower.isExclusive() != t.upper.isExclusive()) {
			return true
		}
	}
	return t.minLength > t.maxLength || t.fractionDigits != unlimited && t.fractionDigits > t.totalDigits
}

func fixedFacet(def *model.SimpleType, kind model.FacetKind) *model.Facet {
	for ; !def.Builtin; def = def.Base.(*model.SimpleType) {
		for i, f := range def.Facets {
			if f.Kind == kind && f.Fixed {
				return &def.Facets[i]
			}
		}
	}
	return nil
}

func (t *Type) isSameFacet(a, b model.Facet) bool {
	var first, second *bound
	if rivalOf(a.Kind) != "" && t.readBound(a, &first) == nil && t.readBound(b, &second) == nil {
		order, ok := compare(t.kind, &first.value, &second.value)
		return ok && order == 0
	}
	var one, other int
	return a.Value == b.Value || readCount(a, &one) == nil && readCount(b, &other) == nil && one == other
}
