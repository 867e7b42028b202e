package fingerprint

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func digestOf(text []byte, step int) Digest {
	var d Digester
	for piece := range slices.Chunk(text, step) {
		_, _ = d.Write(piece)
	}
	return d.Digest()
}

func TestDigestIsTheSameHoweverTaken(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for _, size := range []int{0, 1, pieceSize - 1, pieceSize, pieceSize + 1, 5*pieceSize + 77} {
		text := make([]byte, size)
		_, _ = random.Read(text)
		want := digestOf(text, 1000)
		if got := digestOf(text, 3*pieceSize); got != want {
			t.Errorf("%d bytes: long writes give %x, short ones %x", size, got, want)
		}
		for _, jobs := range []int{1, 4} {
			if got, err := DigestAt(t.Context(), bytes.NewReader(text), int64(size), jobs); got != want || err != nil {
				t.Errorf("%d bytes, %d jobs: got %x, %v; want %x", size, jobs, got, err, want)
			}
		}
	}
}

func TestEveryByteAndItsPlaceCount(t *testing.T) {
	seen := map[Digest]bool{}
	// Pieces that are equal, or that trade places, must not cancel out.
	for _, at := range []int{0, 1, pieceSize - 1, pieceSize, 2 * pieceSize, 4*pieceSize - 1} {
		text := make([]byte, 4*pieceSize)
		text[at] = 1
		digest := digestOf(text, pieceSize)
		if seen[digest] {
			t.Errorf("a byte at %d gives an earlier digest", at)
		}
		seen[digest] = true
	}
}
