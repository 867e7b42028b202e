package deflate64

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// deflated is Deflate64 too, unless a match is 258 bytes long.
func deflated(t testing.TB, text []byte, level int) []byte {
	var b bytes.Buffer
	w, err := flate.NewWriter(&b, level)
	if err == nil {
		_, err = w.Write(text)
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// skewed has short matches, and bytes so rare that their codes are long.
func skewed(size int) []byte {
	random, text := rand.New(rand.NewPCG(1, 2)), make([]byte, size)
	for i := range text {
		text[i] = byte(random.ExpFloat64() * 3)
	}
	return text
}

func inflate(data []byte) ([]byte, error) {
	return io.ReadAll(io.LimitReader(NewReader(bytes.NewReader(data)), 1<<20))
}

func TestEachKindOfBlock(t *testing.T) {
	for _, size := range []int{0, 20, 400_000} {
		for _, level := range []int{flate.NoCompression, flate.HuffmanOnly, flate.BestSpeed, 4} {
			text := skewed(size)
			if got, err := inflate(deflated(t, text, level)); err != nil || !bytes.Equal(got, text) {
				t.Errorf("size %d, level %d: got %d bytes, %v", size, level, len(got), err)
			}
		}
	}
}

// longMatch returns a last block with the fixed codes, which repeats the longest text from the furthest place.
func longMatch() []byte {
	var all uint64
	size := 0
	put := func(value uint64, n int) { all, size = all|value<<size, size+n }
	code := func(value uint64, n int) { put(bits.Reverse64(value)>>(64-n), n) }
	put(0b011, 3)
	code(0xc0+285-280, 8)
	put(0xffff, 16)
	code(31, 5)
	put(0x3fff, 14)
	code(0, 7)
	var block []byte
	for ; size > 0; size, all = size-8, all>>8 {
		block = append(block, byte(all))
	}
	return block
}

func TestLongMatchAndWindow(t *testing.T) {
	var data, want []byte
	for _, part := range [][]byte{skewed(0xffff), skewed(0xffff), skewed(0xffff), skewed(3)} {
		n := len(part)
		data = append(append(data, 0, byte(n), byte(n>>8), ^byte(n), ^byte(n>>8)), part...)
		want = append(want, part...)
	}
	for range maxLength {
		want = append(want, want[len(want)-windowSize])
	}
	if got, err := inflate(append(data, longMatch()...)); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes of %d, %v", len(got), len(want), err)
	}
	if _, err := inflate(longMatch()); !errors.Is(err, errDamaged) {
		t.Errorf("a match from before the start gives %v", err)
	}
}

func TestEveryCutIsAnError(t *testing.T) {
	text := skewed(600)
	for _, level := range []int{flate.NoCompression, 4} {
		data := deflated(t, text, level)
		for cut := range data {
			if got, err := inflate(data[:cut]); !errors.Is(err, io.ErrUnexpectedEOF) || !bytes.HasPrefix(text, got) {
				t.Fatalf("level %d, cut at %d: got %d bytes, %v", level, cut, len(got), err)
			}
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(longMatch())
	for _, level := range []int{flate.NoCompression, flate.HuffmanOnly, 4} {
		f.Add(deflated(f, skewed(20), level))
		f.Add(deflated(f, skewed(250), level))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, err := inflate(data)
		// A text this short has no match of 258 bytes, so the two formats agree on it.
		want, wantErr := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data)), 258))
		if wantErr == nil && len(want) < 258 && (err != nil || !bytes.Equal(got, want)) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	})
}
