package input

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xmlrows/xmlrows/internal/fault"
)

func encoded(name, text string) string {
	return must(must(charsetNamed(name, charset{})).encoding.NewEncoder().String(text))
}

func declaring(name string) string { return `<?xml version="1.0" encoding="` + name + `"?>` }

func TestDeclaredEncodings(t *testing.T) {
	for _, c := range []struct{ name, raw, want string }{
		{"utf-8", "\xff", "\xff"}, // left for the scanner
		{"UTF8", "é", "é"},
		{"ISO-8859-1", "\xf8\x80\x81\x92\x9d", "ø€\u0081’\u009d"},
		{"Latin-1", "\xf8\x80", "ø€"},
		{"ISO-8859-9", "\xfd\x80\x8e", "ı€\u008e"},
		{"US-ASCII", "\xe9", "é"},
		{"TIS-620", "\xa1\x80", "ก€"},
		{"cp437", "\x82", "é"},
		{"macintosh", "\x8e", "é"},
		{"ISO8859-1", "\xf8", "ø"},
		{"iso-8859-15", "\xa4", "€"},
		{"windows-1252", "\x80", "€"},
		{"Cp1251", "\xdf", "Я"},
		{"KOI8-R", "\xf1", "Я"},
		{"IBM850", "\x82", "é"},
		{"ASCII", "a", "a"},
		{"Shift_JIS", "\x93\xfa\x96\x7b", "日本"},
		{"EUC-JP", "\xc6\xfc", "日"},
		{"ISO-2022-JP", "\x1b$BF|\x1b(B", "日"},
		{"GB2312", "\xd6\xd0", "中"},
		{"GB18030", "\xd6\xd0\x84\x31\xa4\x37", "中\uFFFD"},
		{"Big5", "\xa4\xa4", "中"},
		{"EUC-KR", "\xc7\xd1", "한"},
	} {
		prolog := "\r\n\t" + declaring(c.name)
		expect(t, prolog+c.raw, Options{}, "in="+prolog+c.want)
	}
	ebcdic := declaring("IBM1047") + "<r>[é]</r>"
	expect(t, encoded("IBM1047", ebcdic), Options{}, "in="+ebcdic)
}

func TestSingleByteTextOfAnyMix(t *testing.T) {
	var text strings.Builder
	for i := range 300 {
		text.WriteString(strings.Repeat("a", i) + strings.Repeat("Я€", i%23))
	}
	expect(t, encoded("windows-1251", text.String()), Options{Encoding: "windows-1251"}, "in="+text.String())
}

func TestWideEncodings(t *testing.T) {
	// A real U+FFFD is text like any other, wherever buffers end.
	text := declaring("ISO-8859-1") + strings.Repeat("Łódź 😀\uFFFD\uFFFD", 1000)
	for _, name := range []string{"utf-16le", "utf-16be", "utf-32le", "utf-32be"} {
		for _, mark := range []string{"", "\ufeff"} {
			for _, option := range []string{"", name, name[:len("utf-16")]} {
				expect(t, encoded(name, mark+text), Options{Encoding: option}, "in="+text)
			}
		}
	}
}

func TestWhatOutranksWhat(t *testing.T) {
	latin1 := declaring("ISO-8859-1")
	expect(t, "\ufeff"+latin1+"é", Options{}, "in="+latin1+"é")
	expect(t, latin1+"é", Options{Encoding: "utf-8"}, "in="+latin1+"é")
	expect(t, "\ufeff"+latin1+"\x80", Options{Encoding: "windows-1252"}, "in="+latin1+"€")
	expect(t, declaring("nope"), Options{Encoding: "utf-8"}, "in="+declaring("nope"))
}

func TestWrongLabels(t *testing.T) {
	expect(t, declaring("utf-16")+"é", Options{}, "in="+declaring("utf-16")+"é")
	expectError(t, declaring("utf-16")+"<r/>", Options{StrictXML: true}, "Options.Encoding")
	for _, name := range []string{"nope", "ISO-2022-KR", "HZ-GB-2312", "ISO-2022-CN", "UTF-32", "IBM037"} {
		expectError(t, declaring(name)+"<r/>", Options{}, "Options.Encoding")
		expectError(t, declaring(name)+"<r/>", Options{}, name)
	}
	for name, known := range map[string]bool{"": true, "UTF-16": true, "latin1": true, "utf-7": false, "replacement": false, "hz-gb-2312": false, "utf-16xe": false} {
		if err := CheckEncoding(name); (err == nil) != known {
			t.Errorf("CheckEncoding(%q) = %v", name, err)
		}
	}
}

func TestInvalidBytesFollowTheGoodText(t *testing.T) {
	for _, c := range []struct{ name, good, bad string }{
		{"windows-1253", "α", "\xd2b"},
		{"shift_jis", "日", "\x93 b"},
		{"shift_jis", "日", "\x93"},
		{"iso-2022-jp", "日", "\xffb"},
		{"gb18030", "中\uFFFD", "\xffb"},
		{"utf-16le", "😀\uFFFD", "\x00\xd8b\x00"},
		{"utf-16le", "a", "\x00\xdc\xfd\xff"},
		{"utf-16le", "a", "\x00\xd8\xfd\xff"},
		{"utf-16be", "\uFFFD", "\x00"},
		{"utf-32be", "\uFFFD", "\x00\x11\x00\x00"},
	} {
		for _, count := range []int{1, 3000} {
			good := strings.Repeat(c.good, count)
			got, err := read(t, encoded(c.name, good)+c.bad, Options{Encoding: c.name})
			if e, ok := errors.AsType[*fault.Error](err); !ok || e.Kind != fault.BadEncoding || e.Remedy == nil || !cmp.Equal(got, []string{"in=" + good}) {
				t.Errorf("%s %q: got %.40q, %v", c.name, c.bad, got, err)
			}
		}
	}
}

func TestText(t *testing.T) {
	for _, c := range []struct{ raw, encoding, want string }{
		{"", "", ""},
		{"é", "", "é"},
		{"\ufeffé", "", "é"},
		{"\ufeffé", "latin1", "é"},
		{"\xe9", "latin1", "é"},
		{"\xff\xfe\xe9\x00", "latin1", "é"},
		{"\xe9\x00", "utf-16le", "é"},
		{declaring("latin1") + "é", "", declaring("latin1") + "é"},
	} {
		if got := must(io.ReadAll(must(Text(strings.NewReader(c.raw), c.encoding)))); string(got) != c.want {
			t.Errorf("Text(%q, %q) = %q", c.raw, c.encoding, got)
		}
	}
	if _, err := Text(strings.NewReader("a"), "nope"); err == nil {
		t.Error("an unknown encoding is accepted")
	}
}
