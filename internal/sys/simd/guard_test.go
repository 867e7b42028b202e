//go:build linux || darwin

package simd

import (
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/sys/simd/simdtest"
)

func TestFieldsBesideGuardPages(t *testing.T) {
	for _, text := range []string{"x", `x"`} {
		page := simdtest.GuardedPage(t, text)
		for size := range 131 {
			cells := [][]byte{page[:size]}
			for gap := range vectorSize + 2 {
				cells = append(cells, page[len(page)-gap-size:len(page)-gap])
			}
			checkFields(t, cells, 1<<14)
		}
	}
}

func TestLineBesideGuardPages(t *testing.T) {
	text, room := simdtest.GuardedPage(t, `"`), simdtest.GuardedPage(t, "x")
	sources := []Source{{From: FromSpan, Trims: true}, {From: AlwaysEmpty}, {From: FromSpan, Offset: 1, Stencils: NewStencils(nil, nil)}, {}}
	line := NewFields(FieldOptions{Delimiter: ','}).NewLine(sources, "\r\n")
	if line == nil {
		t.Skip("this processor has no kernel for lines")
	}
	end := int32(len(text))
	for size := range int32(3 * moveSize) {
		spans, cells := []Span{{From: end - size, To: end}, {From: end - min(size, MaxStencil), To: end}}, [][]byte{3: text[:size]}
		field, _ := fieldByDefinition(FieldOptions{Delimiter: ','}, text[:size])
		want := field + "," + string(text[:min(size, MaxStencil)]) + "," + strings.TrimSuffix(field, ",") + "\r\n"
		for spare := line.slack; ; spare++ {
			dst := room[len(room)-spare : len(room) : len(room)]
			if length, _ := appendLine(line, dst[:0], &spans[0], &Areas{text}, &cells[0]); length > 0 {
				if string(dst[:length]) != want {
					t.Fatalf("%d bytes: got %q, want %q", size, dst[:length], want)
				}
				break
			}
		}
	}
}

func TestByteMapBesideGuardPages(t *testing.T) {
	page, same := simdtest.GuardedPage(t, "abc"), NewByteMap(func(c byte) byte { return c })
	for size := range 3 * moveSize {
		if text := page[len(page)-size:]; string(same.Append(nil, text)) != string(text) {
			t.Fatalf("%d bytes: got %q", size, same.Append(nil, text))
		}
	}
}

func TestNewlinesBesideGuardPages(t *testing.T) {
	page := simdtest.GuardedPage(t, "<é>\r\n")
	for size := range 8 * vectorSize {
		checkNewlines(t, page[:size])
		checkNewlines(t, page[len(page)-size:])
	}
}
