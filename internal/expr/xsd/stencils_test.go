package xsd

import (
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/sys/simd"
)

func TestStencilsPassOnlyValidText(t *testing.T) {
	for typ, texts := range map[Type][]string{
		Integer:  {"0", "-12", "1234567890", strings.Repeat("9", 19)},
		Date:     {"2023-02-28", "0000-11-01", "2023-03-30", "2023-12-29"},
		DateTime: {"2023-02-28T23:59:59", "2023-10-20T00:00:00Z", "2023-12-09T19:00:00.123", "2023-04-10T20:00:00+13:30", "2023-04-30T20:00:00-13:30", "2023-02-19T10:00:00.123456+00:00"},
	} {
		line := simd.NewFields(simd.FieldOptions{Delimiter: ','}).NewLine([]simd.Source{{From: simd.FromSpan, Stencils: typ.Stencils()}}, "\n")
		if line == nil {
			t.Skip("this processor reads no stencils")
		}
		var room []byte
		fits := func(text []byte) bool {
			out, doubts, ok := line.Append(room[:0], &simd.Span{To: int32(len(text))}, &simd.Areas{text}, nil)
			room = out
			return ok && doubts == 0
		}
		for _, text := range texts {
			if !fits([]byte(text)) {
				t.Errorf("%s %q does not fit", typ.Name(), text)
			}
			for at := range len(text) {
				for c := range 0xFF { // no UTF-8 holds the last
					for _, next := range []byte("/0123489:") {
						changed := slices.Concat([]byte(text[:at]), []byte{byte(c), next}, []byte(text[min(at+2, len(text)):]))
						for _, text := range [][]byte{changed, changed[:at+1]} {
							if fits(text) && !typ.validInAnyForm(text) {
								t.Fatalf("%s %q fits", typ.Name(), text)
							}
						}
					}
				}
			}
		}
	}
}
