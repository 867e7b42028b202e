package simd

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

// levels lists those that this processor runs, the portable one first.
func levels() (all []Level) {
	for level := range Best() + 1 {
		all = append(all, level)
	}
	return all
}

func checkNewlines(t *testing.T, src []byte) {
	t.Helper()
	want := bytes.Count(src, []byte("\n")) + bytes.Count(src, []byte("\r")) - bytes.Count(src, []byte("\r\n"))
	for _, level := range levels() {
		if got := level.newlines(src); got != want {
			t.Fatalf("level %d on %.200q: got %d, want %d", level, src, got, want)
		}
	}
}

func TestNewlinesInRandomText(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for size := range 1000 {
		src := make([]byte, size)
		for i := range src {
			src[i] = "\r\nx\x8A\x8D"[rng.IntN(5)]
		}
		checkNewlines(t, src)
	}
}

func TestNewlinesInLongRuns(t *testing.T) {
	for _, end := range []string{"\n", "\r", "\r\n", "\n\r"} {
		checkNewlines(t, bytes.Repeat([]byte(end), 70_000))
	}
}
