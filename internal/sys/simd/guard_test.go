//go:build linux || darwin

package simd

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// guardedPage returns a page of repeated text between two that fault when read.
func guardedPage(t *testing.T, text string) []byte {
	t.Helper()
	size := os.Getpagesize()
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := unix.Munmap(pages); err != nil {
			t.Error(err)
		}
	})
	page := pages[size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	for i := range page {
		page[i] = text[i%len(text)]
	}
	return page
}

func TestIndexBesideGuardPages(t *testing.T) {
	page := guardedPage(t, "<é>\r\n")
	for size := range 4 * blockSize {
		checkIndex(t, page[:size])
		checkIndex(t, page[len(page)-size:])
	}
	checkIndex(t, page)
}

func TestFieldsBesideGuardPages(t *testing.T) {
	for _, text := range []string{"x", `x"`} {
		page := guardedPage(t, text)
		for size := range 131 {
			cells := [][]byte{page[:size]}
			for gap := range vectorSize + 2 {
				cells = append(cells, page[len(page)-gap-size:len(page)-gap])
			}
			checkFields(t, cells, 1<<14)
		}
	}
}

func TestReferencesBesideAGuardPage(t *testing.T) {
	page := guardedPage(t, "x")
	end := len(page) - Padding
	page[end] = 0
	for _, k := range kernels() {
		references := NewReferences(nil, true)
		references.kernel = k
		for size := range 3 * windowSize {
			src, stops := page[end-size:end], make([]byte, BitmapLen(size))
			Index(src, stops, make([]byte, len(stops)))
			if got, stop := references.Append(nil, src, stops, 0, ']'); string(got) != string(src) || stop != size {
				t.Fatalf("kernel %d, %d bytes: got %q, %d", k, size, got, stop)
			}
		}
	}
}

func TestLineBesideGuardPages(t *testing.T) {
	text, room := guardedPage(t, `"`), guardedPage(t, "x")
	sources := []Source{{From: FromSpan, Trims: true}, {From: AlwaysEmpty}, {From: FromSpan, Offset: 1, Stencils: NewStencils(nil, nil)}, {}}
	line := NewFields(FieldOptions{Delimiter: ','}).NewLine(sources, "\r\n")
	if line == nil {
		t.Skip("this processor has no kernel for lines")
	}
	end := int32(len(text))
	for size := range int32(3 * blockSize) {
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
	page, same := guardedPage(t, "abc"), NewByteMap(func(c byte) byte { return c })
	for size := range 3 * blockSize {
		if text := page[len(page)-size:]; string(same.Append(nil, text)) != string(text) {
			t.Fatalf("%d bytes: got %q", size, same.Append(nil, text))
		}
	}
}
