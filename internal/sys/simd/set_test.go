package simd

import (
	"strings"
	"testing"
)

func TestSetFindsEachByteAtEachPlace(t *testing.T) {
	const members = "&<\r\x00"
	set := NewSet(members)
	for _, set.kernel = range levels() {
		for c := range 256 {
			for before := range 2*moveSize + 2 {
				text := strings.Repeat("x", before) + string([]byte{byte(c)}) + strings.Repeat("y", c%3*40)
				want := len(text)
				if strings.IndexByte(members, byte(c)) >= 0 {
					want = before
				}
				if got, done := set.AppendUntil([]byte("kept"), []byte(text)); string(got) != "kept"+text[:want] || done != want {
					t.Fatalf("kernel %d, %q: got %q, %d", set.kernel, text, got, done)
				}
			}
		}
	}
}
