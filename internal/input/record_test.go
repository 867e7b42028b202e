package input

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strconv"
	"testing"
	"testing/iotest"
)

// readFirst reads at most limit bytes of a file's first document.
func readFirst(f File, o Options, limit int64) ([]byte, error) {
	for d, err := range f.Documents(o) {
		if err != nil {
			return nil, err
		}
		return io.ReadAll(io.LimitReader(d.Reader, limit))
	}
	return nil, errors.New("no document")
}

func TestRecordedPipeLosesNothing(t *testing.T) {
	text := []byte("<r>")
	for i := 0; len(text) < recordedInMemory+1<<20; i++ {
		text = strconv.AppendInt(text, int64(i), 10)
	}
	var compressed, archived bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&compressed, gzip.NoCompression)
	archive := zip.NewWriter(&archived)
	member, _ := archive.CreateHeader(&zip.FileHeader{Name: "in.xml"})
	if _, err := io.MultiWriter(packer, member).Write(text); errors.Join(err, packer.Close(), archive.Close()) != nil {
		t.Fatal("cannot pack the text")
	}
	for name, raw := range map[string][]byte{"plain": text, "gzip": compressed.Bytes(), "zip": archived.Bytes()} {
		for _, look := range []int64{1, 100_000, recordedInMemory + 100_000, 1 << 30} {
			f, o := File{Path: stdinPath, Size: -1}, Options{Stdin: iotest.HalfReader(bytes.NewReader(raw))}
			f.Record()
			_, lookErr := readFirst(f, o, look)
			f.StopRecording()
			got, err := readFirst(f, o, 1<<30)
			f.Close()
			if lookErr != nil || err != nil || !bytes.Equal(got, text) {
				t.Errorf("%s after a look at %d bytes: %d of %d bytes, errors %v and %v", name, look, len(got), len(text), lookErr, err)
			}
		}
	}
}

func TestRecordedPipeRepeatsItsError(t *testing.T) {
	failure := errors.New("the line dropped")
	f, o := File{Path: stdinPath, Size: -1}, Options{Stdin: io.MultiReader(bytes.NewReader([]byte("<r>some text")), iotest.ErrReader(failure))}
	f.Record()
	defer f.Close()
	for range 2 {
		if got, err := readFirst(f, o, 100); string(got) != "<r>some text" || !errors.Is(err, failure) {
			t.Errorf("got %q and %v", got, err)
		}
	}
}
