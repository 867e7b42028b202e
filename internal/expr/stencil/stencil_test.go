package stencil

import "testing"

func TestFitsAgreesWithEachByte(t *testing.T) {
	low, high := []byte("0\x00:0a 0\x7f"), []byte("9\x7f:5z 1\x7f")
	s := Between(low, high)
	for _, others := range [][]byte{low, high} {
		for at := range Size {
			for c := range 256 {
				text := []byte(string(others))
				text[at] = byte(c)
				if want := low[at] <= text[at] && text[at] <= high[at]; s.Fits(text) != want {
					t.Fatalf("%q: want %v", text, want)
				}
			}
		}
	}
}
