package input

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/dsnet/compress/bzip2"
	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

var compressors = map[format]func(io.Writer) (io.WriteCloser, error){
	gzipFormat:  func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
	zstdFormat:  func(w io.Writer) (io.WriteCloser, error) { return zstd.NewWriter(w) },
	bzip2Format: func(w io.Writer) (io.WriteCloser, error) { return bzip2.NewWriter(w, nil) },
	xzFormat:    func(w io.Writer) (io.WriteCloser, error) { return xz.WriterConfig{DictCap: 1 << 16}.NewWriter(w) },
}

func compressed(kind format, text string) string {
	var b strings.Builder
	w := must(compressors[kind](&b))
	must(io.WriteString(w, text))
	must(0, w.Close())
	return b.String()
}

func gzipped(text string) string { return compressed(gzipFormat, text) }

// zipped takes names and texts in turn, as tarred does.
func zipped(members ...string) string {
	var b strings.Builder
	w := zip.NewWriter(&b)
	for i := 0; i < len(members); i += 2 {
		must(io.WriteString(must(w.Create(members[i])), members[i+1]))
	}
	must(0, w.Close())
	return b.String()
}

func tarred(members ...string) string {
	var b strings.Builder
	w := tar.NewWriter(&b)
	for i := 0; i < len(members); i += 2 {
		must(0, w.WriteHeader(&tar.Header{Name: members[i], Size: int64(len(members[i+1]))}))
		must(io.WriteString(w, members[i+1]))
	}
	must(0, w.Close())
	return b.String()
}

func TestCompression(t *testing.T) {
	long := longXML(15_000)
	for kind := range compressors {
		expect(t, compressed(kind, long), Options{}, "in="+long)
		expect(t, compressed(kind, "<r>")+compressed(kind, "</r>"), Options{}, "in=<r></r>")
		expect(t, compressed(kind, encoded("utf-16le", "\ufeff<é/>")), Options{}, "in=<é/>")
		expect(t, compressed(kind, tarred("a.xml", "<a/>")), Options{}, "in/a.xml=<a/>")
	}
	expect(t, gzipped("<r>")+gzipped("")+gzipped("</r>")+"\x00\x00\r\n", Options{}, "in=<r></r>")
	expect(t, compressed(xzFormat, "<r/>")+"\x00\x00\x00\x00", Options{}, "in=<r/>")
	expect(t, "\x50\x2a\x4d\x18\x01\x00\x00\x00?"+compressed(zstdFormat, "<r/>"), Options{}, "in=<r/>")
	expectError(t, gzipped("<r/>")+"<r>some more</r>", Options{}, "gzip")
}

func TestEveryCutIsAnError(t *testing.T) {
	const magicSize = 10 // shorter than this is not recognised, and fails as XML
	text := longXML(20)
	archive := tarred("a.xml", text, "notes.txt", "hello", "b.xml", text)
	samples := map[string]string{"tar": archive, "zip": zipped("a.xml", text, "b.xml", text)}
	for kind := range compressors {
		samples[string(kind)], samples["tar."+string(kind)] = compressed(kind, text), compressed(kind, archive)
	}
	for name, data := range samples {
		from := magicSize
		if name == "tar" {
			from = 512
		}
		for cut := from; cut < len(data); cut++ {
			if _, err := collect(t, Documents("in", strings.NewReader(data[:cut]), Options{})); err == nil || !strings.Contains(err.Error(), "cut off") {
				t.Errorf("%s cut at %d of %d: got %v", name, cut, len(data), err)
			}
		}
	}
}

func TestChecksumsAreChecked(t *testing.T) {
	for _, data := range []string{gzipped("<r/>"), gzipped(tarred("a.xml", "<r/>"))} {
		damaged := []byte(data)
		damaged[len(damaged)-8]++
		expectError(t, string(damaged), Options{}, "checksum")
	}
	stored := zipWith(zip.FileHeader{Name: "a.xml", Method: zip.Store}, "<r>1</r>")
	expectError(t, strings.Replace(stored, "<r>1", "<r>2", 1), Options{}, "checksum")
}

func TestArchives(t *testing.T) {
	long := longXML(15_000)
	for _, archived := range []func(...string) string{zipped, tarred} {
		expect(t, archived(
			"z.xml", "<z/>", "readme.txt", "hello", "dir/", "", "__MACOSX/z.xml", "junk", "dir/._a.xml", "junk",
			"./dir/A.XML", long, `dir\b.xml.gz`, gzipped("<b/>"), "c.csv.gz", gzipped("1,2"), "caf\x82.xml", encoded("utf-16be", "\ufeff<é/>"),
			"inner.zip", zipped("d.xml", "<d/>"), "photos.zip", zipped("a.jpg", ""), "e.tgz", gzipped(tarred("f.gpx", "<f/>")),
		), Options{},
			"in/z.xml=<z/>", "in/dir/A.XML="+long, "in/dir/b.xml.gz=<b/>", "in/café.xml=<é/>", "in/inner.zip/d.xml=<d/>", "in/e.tgz/f.gpx=<f/>")
		expect(t, archived("a.xml", "<a/>", "b.dat", "<b/>"), Options{Member: "*.dat"}, "in/b.dat=<b/>")
		expect(t, archived("xa[1].xml", "<x/>", "d/a[1].xml", "<a/>"), Options{Member: "a[1].xml"}, "in/d/a[1].xml=<a/>")
		expect(t, archived("a.xml", "<x/>", "i.zip", zipped("d/a.xml", "<a/>")), Options{Member: "d/*"}, "in/i.zip/d/a.xml=<a/>")
		expectError(t, archived("a.xml", "<a/>"), Options{Member: "b.xml"}, `in: the archive has no member that matches "b.xml"`)
		expectError(t, archived("readme.txt", "hello"), Options{}, "in: the archive has no member whose name ends in .xml")
	}
	expectError(t, zipped(), Options{}, "no member")
	expect(t, tarred("a.xml", "<a/>")+tarred("b.xml", "<b/>"), Options{}, "in/a.xml=<a/>", "in/b.xml=<b/>")
	expect(t, gzipped(zipped("a.xml", "<a/>")), Options{}, "in/a.xml=<a/>")
}

func TestBadEncodingFailsOneMemberOnly(t *testing.T) {
	var failed []bool
	data := zipped("a.xml", `<?xml version="1.0" encoding="nope"?><a/>`, "b.xml", "<b/>")
	for d, err := range Documents("in", strings.NewReader(data), Options{}) {
		_, err := io.ReadAll(must(d, err).Reader)
		failed = append(failed, err != nil && d.InArchive)
	}
	if !cmp.Equal(failed, []bool{true, false}) {
		t.Errorf("got %v", failed)
	}
}

func zipWith(header zip.FileHeader, text string) string {
	var b strings.Builder
	w := zip.NewWriter(&b)
	w.RegisterCompressor(14, compressors[gzipFormat])
	for _, method := range zipMethods {
		// The xz writer would put its own header before the zip one.
		w.RegisterCompressor(method.number, func(w io.Writer) (io.WriteCloser, error) { return &lateCompressor{to: w, kind: method.kind}, nil })
	}
	must(io.WriteString(must(w.CreateHeader(&header)), text))
	must(0, w.Close())
	return b.String()
}

type lateCompressor struct {
	strings.Builder
	to   io.Writer
	kind format
}

func (c *lateCompressor) Close() error {
	_, err := io.WriteString(c.to, compressed(c.kind, c.String()))
	return err
}

func TestZipMethods(t *testing.T) {
	for _, method := range []uint16{zip.Store, 12, 93, 95} {
		expect(t, zipWith(zip.FileHeader{Name: "a.xml", Method: method}, "<a/>"), Options{}, "in/a.xml=<a/>")
	}
	expectError(t, zipWith(zip.FileHeader{Name: "a.xml", Method: 14}, "<a/>"), Options{}, "in/a.xml: zip compression method 14")
	expectError(t, zipWith(zip.FileHeader{Name: "a.xml", Flags: 1}, "<a/>"), Options{}, "in/a.xml: this member needs a password")
}

func TestTarLinks(t *testing.T) {
	linked := func(kind byte) string {
		var b strings.Builder
		w := tar.NewWriter(&b)
		must(0, errors.Join(w.WriteHeader(&tar.Header{Name: "b.xml", Typeflag: kind, Linkname: "a.xml"}), w.Close()))
		return tarred("a.xml", "<a/>") + b.String()
	}
	expect(t, linked(tar.TypeSymlink), Options{}, "in/a.xml=<a/>")
	expectError(t, linked(tar.TypeLink), Options{}, "in/b.xml: this member is a hard link")
}

func TestNestingIsLimited(t *testing.T) {
	data := "<r/>"
	for range maxLayers {
		data = gzipped(data)
	}
	expect(t, data, Options{}, "in=<r/>")
	expectError(t, gzipped(data), Options{}, "nested more than 8 deep")
}
