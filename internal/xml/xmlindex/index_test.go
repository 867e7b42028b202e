package xmlindex

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// kernels lists those that this processor runs, the portable one first.
func kernels() []kernel {
	var all []kernel
	for k := range best() + 1 {
		all = append(all, k)
	}
	return all
}

// indexed is all that the package says about some input.
type indexed struct {
	text, attr string
	newlines   int
	clean      bool
	offset     int
}

func indexWith(k kernel, src []byte) (r indexed) {
	const canary = 0x5A
	n := BitmapLen(len(src))
	text, attr := bytes.Repeat([]byte{canary}, n+1), bytes.Repeat([]byte{canary}, n+1)
	r.newlines, r.clean = k.index(src, text, attr)
	if text[n] != canary || attr[n] != canary {
		panic("wrote past a bitmap")
	}
	r.text, r.attr = string(text[:n]), string(attr[:n])
	r.offset = k.firstInvalid(src)
	return r
}

// indexByDefinition follows the doc comments and XML 1.0's Char production.
func indexByDefinition(src []byte) indexed {
	bitmap := func(stops string) string {
		bits := bytes.Repeat([]byte{0xFF}, BitmapLen(len(src)))
		for i, c := range src {
			if strings.IndexByte(stops, c) < 0 {
				bits[i/8] &^= 1 << (i % 8)
			}
		}
		return string(bits)
	}
	lines := bytes.Count(src, []byte("\n")) + bytes.Count(src, []byte("\r")) - bytes.Count(src, []byte("\r\n"))
	want := indexed{text: bitmap("<&]\r"), attr: bitmap("<&\"'\t\n\r"), newlines: lines, clean: true, offset: -1}
	for i := 0; i < len(src); {
		r, n := utf8.DecodeRune(src[i:])
		isChar := r == '\t' || r == '\n' || r == '\r' || r >= 0x20 && r <= 0xD7FF || r >= 0xE000 && r <= 0xFFFD || r >= 0x10000
		if !isChar || r == utf8.RuneError && n == 1 {
			want.clean, want.offset = false, i
			break
		}
		i += n
	}
	return want
}

func checkIndex(t *testing.T, src []byte) {
	t.Helper()
	want := indexByDefinition(src)
	for _, k := range kernels() {
		if got := indexWith(k, src); got != want {
			t.Fatalf("kernel %d on %q:\n got %#v\nwant %#v", k, src, got, want)
		}
	}
}

var (
	validPieces = []string{
		"a", "some plain text", " ", "<", "&", "]", `"`, "'", "\t", "\n", "\r", "\r\n", "\x7F",
		"\u0080", "é", "\u07FF", "\u0800", "語", "\uD7FF", "\uE000", "\uFFBF", "\uFFFD", "\U00010000", "\U0001FFFF", "\U0010FFFF",
	}
	invalidPieces = []string{
		"\x00", "\x0B", "\x1F", "\uFFFE", "\uFFFF", "\x80", "\x80\x80\x80\x80\x80", "\xC3", "\xE8\xAA", "\xF0\x9F\x98",
		"\xC0\xAF", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "\xFF",
	}
)

func TestIndexEachPieceAtEachPlace(t *testing.T) {
	for _, piece := range append(validPieces, invalidPieces...) {
		for before := range 3*blockSize + 2 {
			for _, after := range []int{0, 1, 2 * blockSize} {
				checkIndex(t, []byte(strings.Repeat("x", before)+piece+strings.Repeat("x", after)))
			}
		}
	}
}

// Every pair of bytes, and every four bytes from the edges of UTF-8's ranges.
func TestIndexByteSequences(t *testing.T) {
	src, bitmap := make([]byte, blockSize+8), make([]byte, BitmapLen(blockSize+8))
	check := func(sequence ...byte) {
		copy(src, blankBlock[:])
		copy(src[blockSize-2:], "          ")
		copy(src[blockSize-2:], sequence)
		offset, _ := firstInvalidPortable(sequence)
		for _, k := range kernels() {
			if _, clean := k.index(src, bitmap, bitmap); clean != (offset < 0) {
				t.Fatalf("kernel %d on % X: clean is %t", k, sequence, clean)
			}
		}
	}
	for pair := range 1 << 16 {
		a, b := byte(pair>>8), byte(pair)
		check(a, b)
		if a >= 0xE0 {
			check(a, b, 0xBE)
			check(a, b, 0x80, 0x80)
		}
	}
	edges := []byte("a\x80\x8F\x90\x9F\xA0\xBD\xBE\xBF\xC1\xC2\xDF\xE0\xED\xEF\xF0\xF4\xF5")
	for _, a := range edges {
		for _, b := range edges {
			for _, c := range edges {
				for _, d := range edges {
					check(a, b, c, d)
				}
			}
		}
	}
}

func TestIndexEveryByteInEveryLane(t *testing.T) {
	src := make([]byte, 256+blockSize)
	for shift := range blockSize {
		for i := range src {
			src[i] = byte(i + shift)
		}
		checkIndex(t, src)
	}
}

func TestIndexRandomText(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		var src []byte
		plain := strings.Repeat("x", rng.IntN(1<<rng.IntN(12)))
		for size := rng.IntN(1 << rng.IntN(15)); len(src) < size; {
			src = append(src, validPieces[rng.IntN(len(validPieces))]...)
			src = append(src, plain[:rng.IntN(len(plain)+1)]...)
		}
		checkIndex(t, src)
		at := rng.IntN(len(src) + 1)
		checkIndex(t, fmt.Appendf(nil, "%s%s%s", src[:at], invalidPieces[rng.IntN(len(invalidPieces))], src[at:]))
	}
}

func TestFirstInvalidWherePiecesMeet(t *testing.T) {
	for _, piece := range append(validPieces, invalidPieces...) {
		for before := 4090; before < 4098; before++ {
			checkIndex(t, []byte(strings.Repeat("x", before)+piece+"語語\x01"))
		}
	}
}

func TestNewlinesInLongRuns(t *testing.T) {
	for _, end := range []string{"\n", "\r", "\r\n", "\n\r"} {
		checkIndex(t, []byte(strings.Repeat(end, 70_000)))
	}
}

func FuzzIndex(f *testing.F) {
	f.Add([]byte(strings.Repeat(strings.Join(validPieces, ""), 4)))
	for _, piece := range invalidPieces {
		f.Add([]byte(strings.Repeat("x", blockSize-1) + piece))
	}
	f.Fuzz(checkIndex)
}

// benchmarkTexts runs a benchmark on each kind of text with each kernel.
func benchmarkTexts(b *testing.B, run func(k kernel, src, text, attr []byte)) {
	const size = 256 << 10
	repeat := func(line string) []byte { return bytes.Repeat([]byte(line), size/len(line)) }
	const line = `  <Name kind="family">Jansen &amp; Sons</Name>`
	accents, rng := repeat(line+"\n"), rand.New(rand.NewPCG(3, 4))
	for i := 0; i < len(accents)-2; i += 2 + rng.IntN(300) {
		copy(accents[i:], "é")
	}
	for _, input := range []struct {
		name string
		src  []byte
	}{
		{"ascii", repeat(line + "\n")},
		{"crlf", repeat(line + "\r\n")},
		{"accents", accents},
		{"nonlatin", repeat("<p>Съешь ещё этих булок, 日本語の文章</p>\n")},
		{"tiny", []byte(line)},
	} {
		text, attr := make([]byte, BitmapLen(size)), make([]byte, BitmapLen(size))
		for _, k := range kernels() {
			b.Run(fmt.Sprintf("%s/kernel%d", input.name, k), func(b *testing.B) {
				b.SetBytes(int64(len(input.src)))
				for b.Loop() {
					run(k, input.src, text, attr)
				}
			})
		}
	}
}

func BenchmarkIndex(b *testing.B) {
	benchmarkTexts(b, func(k kernel, src, text, attr []byte) { k.index(src, text, attr) })
}

func BenchmarkFirstInvalid(b *testing.B) {
	benchmarkTexts(b, func(k kernel, src, _, _ []byte) { k.firstInvalid(src) })
}

func (k kernel) firstInvalid(src []byte) int {
	first := -1
	k.invalid(src, func(at int) bool {
		first = at
		return false
	})
	return first
}
