package input

import (
	"io"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
)

// noise does not shrink.
func noise(seed byte, size int) string {
	return "<" + string(must(io.ReadAll(io.LimitReader(rand.NewChaCha8([32]byte{seed}), int64(size)))))
}

func TestSequenceGivesWhatEachFileDoes(t *testing.T) {
	folder := t.TempDir()
	for i, data := range []string{
		gzipped(noise(1, minHeadStart)), gzipped(noise(2, 2*minHeadStart))[:minHeadStart+9],
		zipped("a.txt", "", "b.xml", noise(3, minHeadStart), "c.xml", "<c/>"), "<plain/>", gzipped(noise(4, 1<<20)),
	} {
		writeFile(t, filepath.Join(folder, strconv.Itoa(i)+".gz"), data)
	}
	files := must(Expand([]string{folder}, Options{}))
	synctest.Test(t, func(t *testing.T) {
		var progress atomic.Int64
		o := Options{Cores: 16, PassOver: func(string) {}, Progress: func(n int64) { progress.Add(n) }}
		i := 0
		for documents := range Sequence(files, o) {
			if synctest.Wait(); progress.Load() < files[1].Size+files[4].Size {
				t.Fatalf("only %d bytes were read ahead", progress.Load())
			}
			got, err := collect(t, documents)
			want, wantErr := collect(t, files[i].Documents(Options{}))
			if !cmp.Equal(got, want) || (err == nil) != (wantErr == nil) {
				t.Errorf("file %d gives other text, and %v", i, err)
			}
			i++
		}
		for range Sequence(files, o) {
			break // which must leave no goroutine
		}
	})
}

func TestHeadStartStopsAtItsLimit(t *testing.T) {
	h, text := &headStart{}, noise(1, 4*chunkSize)
	source := strings.NewReader(text)
	all := h.keep(source, chunkSize)
	defer h.kept.Close() //nolint:errcheck // only read
	if source.Len() != len(text)-chunkSize || string(must(io.ReadAll(all))) != text {
		t.Error("it read too far, or gave other text")
	}
}
