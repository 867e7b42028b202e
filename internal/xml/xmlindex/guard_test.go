//go:build linux || darwin

package xmlindex

import (
	"testing"

	"github.com/xmlrows/xmlrows/internal/sys/simd/simdtest"
)

func TestIndexBesideGuardPages(t *testing.T) {
	page := simdtest.GuardedPage(t, "<é>\r\n")
	for size := range 4 * blockSize {
		checkIndex(t, page[:size])
		checkIndex(t, page[len(page)-size:])
	}
	checkIndex(t, page)
}

func TestReferencesBesideAGuardPage(t *testing.T) {
	page := simdtest.GuardedPage(t, "x")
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
