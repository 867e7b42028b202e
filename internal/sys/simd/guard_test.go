//go:build linux || darwin

package simd

import (
	"testing"

	"github.com/xmlrows/xmlrows/internal/sys/simd/simdtest"
)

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
