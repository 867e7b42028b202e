package input

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// A charset is the encoding of a text. The zero value is UTF-8.
type charset struct {
	name     string
	encoding encoding.Encoding // nil for UTF-8
	mark     int               // the length of the byte-order mark that the text starts with
	// isMislabelled is set for UTF-8 whose declaration says UTF-16, as .NET writes it through a string.
	isMislabelled bool
}

func (c charset) isUTF8() bool { return c.encoding == nil }

// wideForms are the encodings that the first bytes give away, by a byte-order
// mark or by the spelling of "<" (XML 1.0, appendix F). Longer forms come first.
var wideForms = [...]struct {
	family, order, mark, lessThan string
	encoding                      encoding.Encoding
}{
	{"UTF-32", "BE", "\x00\x00\xfe\xff", "\x00\x00\x00<", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"UTF-32", "LE", "\xff\xfe\x00\x00", "<\x00\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"UTF-16", "BE", "\xfe\xff", "\x00<", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	{"UTF-16", "LE", "\xff\xfe", "<\x00", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
}

// CheckEncoding returns an error unless name is empty or an encoding that can be read.
func CheckEncoding(name string) error {
	if name == "" {
		return nil
	}
	_, err := charsetNamed(name, charset{})
	return err
}

// vendorLabels are what Windows, Java and Python call some encodings that the web has under other labels.
var vendorLabels = map[string]string{
	"CP932": "shift_jis", "CP949": "euc-kr", "CP950": "big5", "CP874": "windows-874", "MACROMAN": "macintosh",
}

// charsetNamed takes a label as the web does, so ISO-8859-1 and ASCII mean windows-1252.
// seen is what the first bytes show, which gives the byte order where the label leaves it open.
func charsetNamed(label string, seen charset) (charset, error) {
	c := charset{name: label, mark: seen.mark}
	bare := bareLabel(label)
	c.encoding, _ = htmlindex.Get(vendorLabels[bare])
	// IANA's index has the DOS and EBCDIC pages, which the web lacks.
	for _, index := range []func(string) (encoding.Encoding, error){htmlindex.Get, ianaindex.IANA.Encoding} {
		for _, spelling := range []string{label, bare} {
			if c.encoding == nil {
				c.encoding, _ = index(spelling)
			}
		}
	}
	for _, form := range wideForms {
		order, ok := strings.CutPrefix(bare, strings.ReplaceAll(form.family, "-", ""))
		if ok && (order == form.order || order == "" && (c.encoding == nil || form.encoding == seen.encoding)) {
			c.encoding = form.encoding
		}
	}
	switch c.encoding {
	case nil:
		return c, fmt.Errorf("unknown encoding %q; examples are utf-8, utf-16le, windows-1252, shift_jis and gb18030", label)
	case encoding.Replacement:
		return c, fmt.Errorf("the encoding %q is not supported; save the file as UTF-8, for example with iconv", label)
	case unicode.UTF8:
		c.encoding = nil
	}
	return c, nil
}

// bareLabel is for the labels that Python writes, such as latin-1 and utf_8.
func bareLabel(label string) string {
	return strings.ToUpper(strings.ReplaceAll(strings.ReplaceAll(label, "-", ""), "_", ""))
}

// strictISO takes the labels of ISO-8859-1 and -9 as IANA does.
func (c charset) strictISO() charset {
	for _, spelling := range []string{c.name, bareLabel(c.name)} {
		if e, _ := ianaindex.IANA.Encoding(spelling); e == charmap.ISO8859_1 || e == charmap.ISO8859_9 {
			c.encoding = e
		}
	}
	return c
}

// byteOrderMark returns the encoding that the text's mark names, if it has one.
func byteOrderMark(look lookahead) charset {
	const utf8Mark = "\xef\xbb\xbf"
	if look.hasAt(0, utf8Mark) {
		return charset{mark: len(utf8Mark)}
	}
	for _, form := range wideForms {
		if look.hasAt(0, form.mark) {
			return charset{name: form.family, encoding: form.encoding, mark: len(form.mark)}
		}
	}
	return charset{}
}

// xmlEncoding settles a document's encoding: by option, else by its first bytes, else by its declaration.
func (o Options) xmlEncoding(look lookahead) (charset, error) {
	seen := byteOrderMark(look)
	for _, form := range wideForms {
		if seen == (charset{}) && look.hasAt(0, form.lessThan) {
			seen = charset{name: form.family, encoding: form.encoding}
		}
	}
	if o.Encoding != "" {
		return charsetNamed(o.Encoding, seen)
	}
	if seen.isUTF8() && strings.HasPrefix(bareLabel(declaredLabel(look, seen.mark)), "UTF16") && !o.StrictXML {
		return charset{mark: seen.mark, isMislabelled: true}, nil
	}
	if seen != (charset{}) {
		return seen, nil
	}
	const ebcdicStart = "\x4c\x6f\xa7\x94"
	if look.hasAt(0, ebcdicStart) {
		// All the EBCDIC pages spell a declaration alike.
		head, _ := charmap.CodePage037.NewDecoder().Bytes(look(256))
		return declaredEncoding(func(n int) []byte { return head[:min(n, len(head))] }, ebcdicStart)
	}
	return declaredEncoding(look, "<?xm")
}

// declaredEncoding returns the encoding that the declaration names, which must
// spell "<?xm" as start. A faulty declaration is left for the scanner to report.
func declaredEncoding(look lookahead, start string) (charset, error) {
	label := declaredLabel(look, 0)
	if label == "" || strings.EqualFold(label, "UTF-8") {
		return charset{}, nil
	}
	c, err := charsetNamed(label, charset{})
	if c.encoding == encoding.Replacement {
		return c, fault.From(err, fault.BadEncoding).Advise("then read that with %s", fault.Encoding.To("utf-8"))
	} else if err != nil {
		return c, fault.New(fault.BadEncoding, "the file declares the unknown encoding %q", c.name).
			Advise("name the right one with %s", fault.Encoding.Name())
	}
	if !c.isUTF8() {
		if text, _ := c.encoding.NewDecoder().String(start); text != "<?xm" {
			return c, fault.New(fault.BadEncoding, "the file declares the encoding %q but is not saved in it",
				c.name).Advise("name the right one, as in %s", fault.Encoding.To("utf-8"))
		}
	}
	return c, nil
}

// declaredLabel returns the encoding in a declaration in ASCII at the offset, or "".
func declaredLabel(look lookahead, offset int) string {
	from := look.skip(offset, xmlchar.IsSpace)
	if !look.hasAt(from, "<?xml") {
		return ""
	}
	end := look.skip(from, func(b byte) bool { return b != '>' })
	declaration, _, _ := dtd.ParseDeclaration(look(end + 1)[from:])
	return declaration.Encoding
}

// Text returns r as UTF-8, for text that is not XML. A byte-order mark says what
// the encoding is; else name does; else it is UTF-8, which is not checked.
func Text(r io.Reader, name string) (io.Reader, error) {
	buffered := bufio.NewReader(&stickyReader{reader: r})
	c := byteOrderMark(peekInto(buffered))
	if c.mark == 0 && name != "" {
		var err error
		if c, err = charsetNamed(name, c); err != nil {
			return nil, err
		}
	}
	return c.decode(buffered), nil
}
