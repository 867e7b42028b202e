package input

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeFile(t testing.TB, path, data string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(data), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// longXML spans several chunks, and no part of it repeats.
func longXML(records int) string {
	var b strings.Builder
	for i := range records {
		fmt.Fprintf(&b, "<c n=\"%d\">Tromsø</c>\n", i)
	}
	return "<r>" + b.String() + "</r>"
}

// collect returns "name=text" for each document up to the first error, and checks Reread against Reader.
func collect(t *testing.T, documents iter.Seq2[Document, error]) ([]string, error) {
	t.Helper()
	var all []string
	for d, err := range documents {
		if err != nil {
			return all, err
		}
		text, err := io.ReadAll(d.Reader)
		all = append(all, d.Name+"="+string(text))
		if err != nil {
			return all, err
		}
		if d.Reread == nil {
			if d.Size != -1 {
				t.Errorf("%s: Size is %d without Reread", d.Name, d.Size)
			}
		} else if again := must(io.ReadAll(io.NewSectionReader(d.Reread, 0, 1<<40))); !bytes.Equal(again, text) || d.Size != int64(len(text)) {
			t.Errorf("%s: Reread holds %d bytes and Size is %d, but Reader gave %d", d.Name, len(again), d.Size, len(text))
		}
	}
	return all, nil
}

// read reads data from memory, as a stream and a byte at a time, which must all agree.
func read(t *testing.T, data string, o Options) ([]string, error) {
	t.Helper()
	want, wantErr := collect(t, Documents("in", strings.NewReader(data), o))
	for _, wrap := range []func(io.Reader) io.Reader{iotest.DataErrReader, iotest.OneByteReader} {
		got, err := collect(t, Documents("in", wrap(strings.NewReader(data)), o))
		if (err == nil) != (wantErr == nil) || err == nil && !cmp.Equal(got, want) {
			t.Errorf("a stream gives %.200q, %v; memory gives %.200q, %v", got, err, want, wantErr)
		}
	}
	return want, wantErr
}

func expect(t *testing.T, data string, o Options, want ...string) {
	t.Helper()
	if got, err := read(t, data, o); err != nil || !cmp.Equal(got, want) {
		t.Errorf("%.60q gives %.200q, %v; want %.200q", data, got, err, want)
	}
}

func expectError(t *testing.T, data string, o Options, want string) {
	t.Helper()
	if _, err := read(t, data, o); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.60q gives the error %v, want %q", data, err, want)
	}
}

func TestPlainFileCanBeReread(t *testing.T) {
	for _, size := range []int{0, 10, headSize - 3, headSize, headSize + 1, 5 * headSize} {
		for _, mark := range []string{"", "\ufeff"} {
			text := longXML(size / 10)[:size]
			var progress int64
			o := Options{Progress: func(n int64) { progress += n }}
			path := writeFile(t, filepath.Join(t.TempDir(), "a.xml"), mark+text)
			file := must(Expand([]string{path}, o))[0]
			if got, err := collect(t, file.Documents(o)); err != nil || !cmp.Equal(got, []string{path + "=" + text}) {
				t.Errorf("size %d: got %.80q, %v", size, got, err)
			}
			if progress != file.Size {
				t.Errorf("size %d: progress is %d of %d", size, progress, file.Size)
			}
			for d, err := range file.Documents(o) {
				if err != nil || d.Reread == nil {
					t.Errorf("size %d: no Reread, %v", size, err)
				}
			}
		}
	}
}

func TestRedirectedStdinStartsAtItsOffset(t *testing.T) {
	stdin := must(os.Open(writeFile(t, filepath.Join(t.TempDir(), "a"), "header\n<r/>")))
	t.Cleanup(func() { _ = stdin.Close() })
	must(stdin.Seek(int64(len("header\n")), io.SeekStart))
	o := Options{Stdin: stdin}
	got, err := collect(t, must(Expand(nil, o))[0].Documents(o))
	if err != nil || !cmp.Equal(got, []string{"stdin=<r/>"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMissingFileIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gone.xml")
	_, err := collect(t, File{Path: path}.Documents(Options{}))
	if !errors.Is(err, os.ErrNotExist) || !strings.HasPrefix(err.Error(), path+": ") {
		t.Errorf("got %v", err)
	}
}

func TestReadFailuresAreKept(t *testing.T) {
	failure := errors.New("disk on fire")
	for _, data := range []string{"<?xml version='1.0'?><r/>", "\xff\xfe<\x00", gzipped("<r/>"), zipped("a.xml", "<r/>"), tarred("a.xml", "<r/>")} {
		for cut := range len(data) + 1 {
			failing := io.MultiReader(strings.NewReader(data[:cut]), &failsOnce{failure})
			if _, err := collect(t, Documents("in", failing, Options{})); !errors.Is(err, failure) {
				t.Fatalf("%.20q failing after %d bytes: got %v", data, cut, err)
			}
		}
	}
}

type failsOnce struct{ err error }

func (f *failsOnce) Read([]byte) (int, error) {
	err := f.err
	f.err = io.EOF
	return 0, err
}

func TestProgressCountsRawBytes(t *testing.T) {
	data := gzipped(longXML(20_000))
	var progress atomic.Int64
	must(collect(t, Documents("in", strings.NewReader(data), Options{Progress: func(n int64) { progress.Add(n) }})))
	if progress.Load() != int64(len(data)) {
		t.Errorf("progress is %d of %d", progress.Load(), len(data))
	}
}

// In a synctest bubble, a wait that nothing can end and a goroutine left behind both fail the test.

func TestSlowStreamIsPassedOnAsItComes(t *testing.T) {
	const latin1 = `<?xml version="1.0" encoding="latin1"?>`
	for sent, want := range map[string]string{
		"<r>": "<r>", latin1 + "<r>\xe9": latin1 + "<r>é", "\xff\xfe<\x00r\x00": "<r", gzipped("<r>"): "<r>",
	} {
		synctest.Test(t, func(t *testing.T) {
			r, w := io.Pipe()
			go func() { _, _ = io.WriteString(w, sent) }()
			got := make([]byte, len(want))
			for d, err := range Documents("in", r, Options{}) {
				must(d, err)
				must(io.ReadFull(d.Reader, got))
				break
			}
			if string(got) != want {
				t.Errorf("got %q, want %q", got, want)
			}
			_ = w.Close()
		})
	}
}

func TestContextEndsTheWaitForAStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			synctest.Wait()
			cancel()
		}()
		if _, err := collect(t, Documents("in", r, Options{Context: ctx})); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		_ = w.Close()
	})
}

func TestDocumentsMayBeLeftUnread(t *testing.T) {
	big := strings.Repeat("<c/>", chunkSize*chunksAhead/2)
	for _, data := range []string{zipped("a.xml", big, "b.xml", big, "c.xml", "<c/>"), gzipped(tarred("a.xml", big, "b.xml", big, "c.xml", "<c/>"))} {
		synctest.Test(t, func(t *testing.T) {
			for d, err := range Documents("in", strings.NewReader(data), Options{}) {
				must(d, err)
				synctest.Wait()
				break
			}
			var starts []string
			for d, err := range Documents("in", strings.NewReader(data), Options{}) {
				starts = append(starts, d.Name+string(must(io.ReadAll(io.LimitReader(must(d, err).Reader, 4)))))
			}
			if want := []string{"in/a.xml<c/>", "in/b.xml<c/>", "in/c.xml<c/>"}; !cmp.Equal(starts, want) {
				t.Errorf("got %q", starts)
			}
		})
	}
}

func BenchmarkFiles(b *testing.B) {
	small, large := longXML(220), longXML(400_000)
	for _, c := range []struct{ name, data string }{
		{"5KB", small},
		{"5KB-gzip", gzipped(small)},
		{"5KB-latin1", `<?xml version="1.0" encoding="latin1"?>` + small},
		{"plain", large},
		{"gzip", gzipped(large)},
		{"latin1", `<?xml version="1.0" encoding="latin1"?>` + large},
		{"utf16", encoded("utf-16le", large)},
	} {
		file := must(Expand([]string{writeFile(b, filepath.Join(b.TempDir(), "a"), c.data)}, Options{}))[0]
		buffer := make([]byte, 256<<10)
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for d, err := range file.Documents(Options{}) {
					b.SetBytes(must(io.CopyBuffer(struct{ io.Writer }{io.Discard}, struct{ io.Reader }{must(d, err).Reader}, buffer)))
				}
			}
		})
	}
}
