package load_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/xmlrows/xmlrows/internal/schema/load"
	"github.com/xmlrows/xmlrows/internal/schema/model"
)

// FuzzLoad checks that any two files give a placed fault, or a schema that keeps the model's promises.
func FuzzLoad(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault.body, "")
	}
	for _, body := range append(slices.Sorted(maps.Keys(contents)), substitutions, keys) {
		f.Add(body, "")
	}
	f.Add(`<redefine schemaLocation="b"><complexType name="B"><complexContent><extension base="a:B"/>
		</complexContent></complexType></redefine>`, base)
	f.Add(`<include schemaLocation="b"/><complexType name="S"><simpleContent><extension base="decimal"/>
		</simpleContent></complexType>`, `<complexType name="R"><simpleContent><restriction base="a:S">
		<maxInclusive value="5"/><pattern value="\d+"/></restriction></simpleContent></complexType>`)
	f.Fuzz(func(t *testing.T, first, second string) {
		s, err := load.Load(files("a", schema("a", first), "b", schema("", second)), "a")
		if err != nil {
			if fault, ok := errors.AsType[*model.Error](err); !ok || fault.Pos.File == "" || fault.Pos.Line < 1 {
				t.Fatalf("the fault has no place: %v", err)
			}
			return
		}
		for _, c := range s.AllComplexTypes {
			hasParticle, hasSimple := c.Content >= model.ElementOnly, c.Content == model.SimpleContent
			if (c.Particle != nil) != hasParticle || (c.Simple != nil) != hasSimple || !model.Derives(c, s.AnyType, 0) {
				t.Fatalf("%s is incomplete: %+v", c.Name, c)
			}
		}
		for _, simple := range s.AllSimpleTypes {
			if (simple.Primitive != nil) != (simple.Variety == model.Atomic) || !simple.NearestBuiltin().Builtin {
				t.Fatalf("%s is incomplete: %+v", simple.Name, simple)
			}
		}
		for _, c := range s.AllIdentities {
			if (c.Refer != nil) != (c.Kind == model.KeyRef) {
				t.Fatalf("%s is incomplete: %+v", c.Name, c)
			}
		}
	})
}
