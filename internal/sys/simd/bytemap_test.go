package simd

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestByteMapAgreesWithStrings(t *testing.T) {
	dropping := NewByteMap(func(c byte) byte { return map[bool]byte{true: Drop, false: c ^ 1}[c == 'x' || c == 0] })
	squeezing := NewByteMap(func(c byte) byte { return map[bool]byte{true: '-', false: c}[c == ' ' || c == 0] }).Squeezing('-')
	definitions := map[*ByteMap]func(string) string{
		dropping: func(text string) string {
			return strings.Map(func(c rune) rune {
				if c == 'x' || c == 0 {
					return -1
				} else if c < 0x80 {
					return c ^ 1
				}
				return c
			}, text)
		},
		squeezing: func(text string) string { return runs.ReplaceAllString(text, "-") },
	}
	pieces := []string{" ", " ", "-", "x", "\x00", "\x7F", "a", "À", "ÀÀ", "\u4000", "\u00AD", "word"}
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text string
		for range r.IntN(150) {
			text += pieces[r.IntN(len(pieces))]
		}
		for m, define := range definitions {
			for _, m.kernel = range levels() {
				if got, want := string(m.Append([]byte("kept-"), []byte(text))), "kept-"+define(text); got != want {
					t.Fatalf("kernel %d, %q: got %q, want %q", m.kernel, text, got, want)
				}
			}
		}
	}
}

var runs = regexp.MustCompile("[- \x00]+")
