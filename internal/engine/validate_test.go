package engine

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	xsdload "github.com/xmlrows/xmlrows/internal/schema/load"
	"github.com/xmlrows/xmlrows/internal/schema/validate"
)

// laxSchema takes any document of the generator, apart from what the declarations refuse.
func laxSchema(t *testing.T, declarations string) *validate.Schema {
	t.Helper()
	text := `<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"/><element name="h"/>` +
		declarations + `</schema>`
	components, err := xsdload.Load(fstest.MapFS{"s.xsd": {Data: []byte(text)}}, "s.xsd")
	if err != nil {
		t.Fatal(err)
	}
	return validate.New(components)
}

func TestValidatingChangesNoValidRow(t *testing.T) {
	schema := laxSchema(t, "")
	forSeeds(t, func(g *generator, plan *Plan, document string) string {
		if strings.Contains(document, ":nil=") {
			return "" // <h> is not nillable
		}
		options := Options{Rejects: g.oneIn(2), Salvage: g.salvages, Jobs: 1 + g.IntN(3), BlockSize: 8 + g.IntN(300)}
		want := transcribe(plan.NewRunner(options), seekable(document))
		options.Schema = schema
		return cmp.Diff(want.String(), transcribe(plan.NewRunner(options), seekable(document)).String())
	})
}

func TestInvalidRecordsAreTheSameForAnyBlocksAndJobs(t *testing.T) {
	schema := laxSchema(t, `<element name="c"><complexType mixed="true">
		<sequence><any processContents="lax" minOccurs="0" maxOccurs="2"/></sequence>
		<attribute name="k" fixed="1"/><anyAttribute processContents="skip"/></complexType></element>`)
	setAside := 0
	forSeeds(t, func(g *generator, plan *Plan, document string) string {
		options := Options{Rejects: true, Salvage: g.salvages, Schema: schema}
		whole := transcribe(plan.NewRunner(options), seekable(document))
		setAside += strings.Count(strings.Join(whole.reasons, ""), "not valid at")
		options.Jobs, options.BlockSize = 1, 8+g.IntN(120)
		serial := transcribe(plan.NewRunner(options), seekable(document))
		if whole.err == nil && serial.String() != whole.String() || (whole.err == nil) != (serial.err == nil) {
			return fmt.Sprintf("blocks of %d:\n%s", options.BlockSize, cmp.Diff(whole.String(), serial.String()))
		}
		options.Jobs = 3
		return cmp.Diff(serial.String(), transcribe(plan.NewRunner(options), piped(document)).String())
	})
	if setAside == 0 {
		t.Error("no record was invalid")
	}
}
