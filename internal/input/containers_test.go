package input

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/pem"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/ulikunitz/xz/lzma"
)

func sumOf(text string) string {
	return string(binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte(text))))
}

// sevenZipped takes names and texts in turn, and puts them in one solid block.
func sevenZipped(members ...string) string {
	var packed strings.Builder
	w := must(lzma.Writer2Config{DictCap: 4096}.NewWriter2(&packed))
	for i := 1; i < len(members); i += 2 {
		must(io.WriteString(w, members[i]))
	}
	must(0, w.Close())
	return sevenZipWith("\x21\x21\x01\x00", packed.String(), members...)
}

func sevenZipWith(coder, packed string, members ...string) string {
	word := func(n int) string { return string(binary.LittleEndian.AppendUint64(nil, uint64(n))) }
	number := func(n int) string { return "\xff" + word(n) }
	var sizes, sums, names string
	total, count := 0, number(len(members)/2)
	for i := 0; i < len(members); i += 2 {
		if i > 0 {
			sizes += number(len(members[i-1]))
		}
		total += len(members[i+1])
		sums += sumOf(members[i+1])
		names += encoded("utf-16le", members[i]+"\x00")
	}
	index := "\x01\x04\x06\x00\x01\x09" + number(len(packed)) + "\x00" +
		"\x07\x0b\x01\x00\x01" + coder + "\x0c" + number(total) + "\x00" +
		"\x08\x0d" + count + "\x09" + sizes + "\x0a\x01" + sums + "\x00\x00" +
		"\x05" + count + "\x11" + number(len(names)+1) + "\x00" + names + "\x00\x00"
	start := word(len(packed)) + word(len(index)) + sumOf(index)
	return "7z\xbc\xaf\x27\x1c\x00\x04" + sumOf(start) + start + packed + index
}

func TestSevenZip(t *testing.T) {
	long := longXML(8000)
	data := sevenZipped("a.xml", long, "notes.txt", "hello", "d/é.xml.gz", gzipped("<b/>"))
	expect(t, data, Options{}, "in/a.xml="+long, "in/d/é.xml.gz=<b/>")
	expect(t, zipped("i.7z", data), Options{Member: "*.txt"}, "in/i.7z/notes.txt=hello")
	expectError(t, data[:len(data)-1], Options{}, "cut off")
	expectError(t, sevenZipWith("\x01\x00", "<b/>", "a.xml", "<a/>"), Options{}, "checksum")
	bzipped := sevenZipWith("\x03\x04\x02\x02", compressed(bzip2Format, "<a/>"), "a.xml", "<a/>")
	expect(t, bzipped, Options{}, "in/a.xml=<a/>")
	expectError(t, sevenZipWith("\x21\x21\x01\x28", "\x00", "a.xml", "<a/>"), Options{}, "limit of 256 MB")
	const largePPMd = "\x23\x03\x04\x01\x05\x06\x00\x00\x00\x40"
	expectError(t, sevenZipWith(largePPMd, "\x00", "a.xml", "<a/>"), Options{}, "256 MB")
}

func definite(tag, content string) string {
	return tag + "\x84" + string(binary.BigEndian.AppendUint32(nil, uint32(len(content)))) + content
}

func indefinite(tag, content string) string { return tag + "\x80" + content + "\x00\x00" }

const pkcs7 = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07"

func envelope(element func(tag, content string) string, content string) string {
	signature := element("\x31", element("\x30", definite("\x04", "<signature/>")))
	data := "\x02\x01\x01" + element("\x31", "\x30\x00") + element("\x30", pkcs7+"\x01"+content) + signature
	return element("\x30", pkcs7+"\x02"+element("\xa0", element("\x30", data)))
}

func signedDER(text string) string {
	return envelope(definite, definite("\xa0", definite("\x04", text)))
}

func signedBER(text string) string {
	pieces := definite("\x04", text[:2]) + "\x04\x00" + definite("\x24", definite("\x04", text[2:]))
	return envelope(indefinite, indefinite("\xa0", indefinite("\x24", pieces)))
}

func TestSigned(t *testing.T) {
	for _, text := range []string{"<a/>", "<ab/>", "<abc/>", longXML(8000)} {
		for _, data := range []string{signedDER(text), signedBER(text), signedDER(signedBER(text))} {
			armoured := string(pem.EncodeToMemory(&pem.Block{Type: "PKCS7", Bytes: []byte(data)}))
			expect(t, data, Options{}, "in="+text)
			expect(t, base64.StdEncoding.EncodeToString([]byte(data)), Options{}, "in="+text)
			expect(t, "\ufeff"+strings.ReplaceAll(armoured, "\n", "\r\n"), Options{}, "in="+text)
		}
	}
	for _, data := range []string{signedDER("<a/>"), signedBER("<a/>")} {
		for cut := 16; cut < len(data); cut++ {
			expectError(t, data[:cut], Options{}, "cut off")
		}
		expectError(t, data+data, Options{}, "other data follows")
	}
	expectError(t, envelope(definite, ""), Options{}, "a signature alone")
	expectError(t, definite("\x30", pkcs7+"\x03"), Options{}, "encrypted")
	for _, text := range []string{"0,1\n2,3\n", "MIN,MAX\n1,2\n"} {
		expect(t, text, Options{}, "in="+text)
	}
}

// pdfOf numbers the objects from 1. The first is the catalog.
func pdfOf(objects ...string) string {
	body, index := "%PDF-1.7\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(body))
		body += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	const trailer = "trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
	return body + index + fmt.Sprintf(trailer, len(objects)+1, len(body))
}

func pdfStream(text string) string {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return fmt.Sprintf("<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", b.Len(), &b)
}

func invoicePDF(text string) string {
	return pdfOf("<</Type/Catalog/AF[2 0 R]/Names<</EmbeddedFiles<</Kids[<</Names[(x) 2 0 R]>>]>>>>>>",
		"<</F(factur-x.xml)/EF<</F 3 0 R>>>>", pdfStream(text))
}

func TestPDF(t *testing.T) {
	expect(t, invoicePDF("<a/>"), Options{}, "in/factur-x.xml=<a/>")
	expect(t, "\r\n"+invoicePDF("<a/>"), Options{}, "in/factur-x.xml=<a/>")
	expect(t, signedDER(invoicePDF("<a/>")), Options{}, "in/factur-x.xml=<a/>")
	expect(t, pdfOf("<</Type/Catalog/Pages 2 0 R>>", "<</Kids[2 0 R <</Annots[<</FS 3 0 R>>]>>]>>",
		"<</F(e.xml)/UF<FEFF00E9002E0078006D006C>/EF<</F 4 0 R>>>>", pdfStream("<a/>"),
		"<</F(removed.xml)/EF<</F 4 0 R>>>>"), Options{}, "in/é.xml=<a/>")
	expectError(t, pdfOf("<</Type/Catalog>>"), Options{}, "in: this PDF has no XML attached")
	expectError(t, invoicePDF("<a/>")[:150], Options{}, "cut off")
	expectError(t, invoicePDF("<a/>")+"3 0 obj\n<<", Options{}, "cut off")
}

func TestFoldersAndArchivesTakeContainers(t *testing.T) {
	members := []string{
		"a.7z", sevenZipped("a.xml", "<a/>"), "b.XML.P7M.p7m", signedDER(signedDER("<b/>")),
		"c.pdf", invoicePDF("<c/>"), "d.xml (1).p7m", signedBER("<d/>"),
		"e.docx.p7m", "", "empty.pdf", "", "plain.pdf", pdfOf("<</Type/Catalog>>"),
	}
	folder := t.TempDir()
	for i := 0; i < len(members); i += 2 {
		writeFile(t, filepath.Join(folder, members[i]), members[i+1])
	}
	for _, path := range []string{folder, writeFile(t, filepath.Join(t.TempDir(), "all.zip"), zipped(members...))} {
		var got, passed []string
		short := func(name string) string { return name[len(path)+1:] }
		o := Options{PassOver: func(name string) { passed = append(passed, short(name)) }}
		for _, file := range must(Expand([]string{path}, o)) {
			for _, document := range must(collect(t, file.Documents(o))) {
				got = append(got, short(document))
			}
		}
		want := []string{"a.7z/a.xml=<a/>", "b.XML.P7M.p7m=<b/>", "c.pdf/factur-x.xml=<c/>", "d.xml (1).p7m=<d/>"}
		if !cmp.Equal(got, want) || !cmp.Equal(passed, []string{"e.docx.p7m", "empty.pdf", "plain.pdf"}) {
			t.Errorf("%s gives %q and passes over %q", path, got, passed)
		}
	}
}

func TestFolderOfPlainPDFsHasNoInput(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, filepath.Join(folder, "plain.pdf"), pdfOf("<</Type/Catalog>>"))
	if files, err := Expand([]string{folder}, Options{}); err == nil {
		t.Errorf("got %v", files)
	}
}

func TestContainersCountAsNesting(t *testing.T) {
	for _, wrap := range []func(string) string{
		signedDER, invoicePDF, func(text string) string { return sevenZipped("a.xml", text) },
	} {
		data := "<r/>"
		for range maxLayers + 1 {
			data = wrap(data)
		}
		expectError(t, data, Options{}, "nested more than 8 deep")
	}
}

func TestVendorLabels(t *testing.T) {
	for label, c := range map[string]struct{ bytes, text string }{
		"CP932": {"\x87\x40", "①"}, "cp949": {"\x81\x41", "갂"}, "CP950": {"\xa4\x40", "一"},
		"CP874": {"\xa1", "ก"}, "MacRoman": {"\x8e", "é"}, "mac_roman": {"\x8e", "é"},
	} {
		expect(t, declaring(label)+c.bytes, Options{}, "in="+declaring(label)+c.text)
	}
}

// fuzzContainer checks that a file and a pipe agree, and that nothing panics or hangs.
func fuzzContainer(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		file, fileErr := collect(t, Documents("in", strings.NewReader(data), Options{}))
		pipe, pipeErr := collect(t, Documents("in", io.MultiReader(strings.NewReader(data)), Options{}))
		if (fileErr == nil) != (pipeErr == nil) || fileErr == nil && !cmp.Equal(file, pipe) {
			t.Errorf("a file gives %.80q, %v; a pipe gives %.80q, %v", file, fileErr, pipe, pipeErr)
		}
	})
}

func FuzzSigned(f *testing.F) {
	armoured := pem.EncodeToMemory(&pem.Block{Type: "CMS", Bytes: []byte(signedBER("<a/>"))})
	fuzzContainer(f, signedDER("<a/>"), signedBER("<a/>"), string(armoured))
}

func FuzzPDF(f *testing.F) { fuzzContainer(f, invoicePDF("<a/>")) }

func FuzzSevenZip(f *testing.F) { fuzzContainer(f, sevenZipped("a.xml", longXML(9), "b.xml", "<b/>")) }
