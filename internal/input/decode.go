package input

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// invalidBytes means that the next bytes are not valid in the text's encoding.
func invalidBytes(encoding string) error {
	return fault.New(fault.BadEncoding, "these bytes are not valid %s", encoding).
		Advise("if the file has another encoding, name it with %s", fault.Encoding.Name())
}

// decode returns r as UTF-8, after the byte-order mark.
func (c charset) decode(r *bufio.Reader) io.Reader {
	_, _ = r.Discard(c.mark) // it is in the buffer
	if c.isUTF8() {
		return r
	}
	var decoder transform.Transformer = &strictDecoder{Transformer: c.encoding.NewDecoder(), charset: c}
	if c.encoding == charmap.Windows1252 || c.encoding == charmap.Windows1254 {
		decoder = gaplessDecoder{page: c.encoding.(*charmap.Charmap)}
	}
	if page, ok := c.encoding.(*charmap.Charmap); ok && extendsASCII(page) {
		decoder = asciiCopier{decoder}
	}
	return transform.NewReader(r, decoder)
}

func extendsASCII(page *charmap.Charmap) bool {
	for b := range byte(utf8.RuneSelf) {
		if page.DecodeByte(b) != rune(b) {
			return false
		}
	}
	return true
}

// A gaplessDecoder reads a page's unassigned bytes as the control characters of the same numbers.
// The web does, and so do ISO-8859-1 and -9, whose labels lead to these pages; the library does not.
type gaplessDecoder struct {
	transform.NopResetter
	page *charmap.Charmap
}

func (g gaplessDecoder) Transform(dst, src []byte, _ bool) (nDst, nSrc int, err error) {
	for i, b := range src {
		if len(dst)-nDst < utf8.UTFMax {
			return nDst, i, transform.ErrShortDst
		}
		r := g.page.DecodeByte(b)
		if r == utf8.RuneError {
			r = rune(b)
		}
		nDst += utf8.EncodeRune(dst[nDst:], r)
	}
	return nDst, len(src), nil
}

// An asciiCopier spares a single-byte decoder the runs of ASCII, which are most
// of any XML and many times faster to copy.
type asciiCopier struct{ transform.Transformer }

func (a asciiCopier) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for err == nil && nSrc < len(src) {
		n := copy(dst[nDst:], src[nSrc:nSrc+wordRun(src[nSrc:], true)])
		nDst, nSrc = nDst+n, nSrc+n
		end := min(len(src), nSrc+max(wordSize, wordRun(src[nSrc:], false)))
		var used int
		n, used, err = a.Transformer.Transform(dst[nDst:], src[nSrc:end], atEOF)
		nDst, nSrc = nDst+n, nSrc+used
	}
	return nDst, nSrc, err
}

const wordSize = 8

// wordRun returns the length of the whole words at the start of b that are, or are not, all ASCII.
func wordRun(b []byte, ascii bool) int {
	n := 0
	for len(b)-n >= wordSize && (binary.LittleEndian.Uint64(b[n:])&0x8080808080808080 == 0) == ascii {
		n += wordSize
	}
	return n
}

const replacementCharacter = "\uFFFD"

// A strictDecoder fails where the library's decoder would put U+FFFD for invalid bytes.
type strictDecoder struct {
	transform.Transformer
	charset charset
}

func (d *strictDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = d.Transformer.Transform(dst, src, atEOF)
	if bytes.Contains(dst[:nDst], []byte(replacementCharacter)) {
		if valid := d.validLength(dst[:nDst], src, atEOF); valid < nDst {
			err = invalidBytes(d.charset.name)
			if atEOF && nSrc == len(src) && len(bytes.TrimLeft(dst[valid:nDst], replacementCharacter)) == 0 {
				err = endsInCharacter{err}
			}
			return valid, nSrc, err
		}
	}
	return nDst, nSrc, err
}

// endsInCharacter is a fault in the last bytes of a text, which a cut explains.
type endsInCharacter struct{ error }

func (e endsInCharacter) Unwrap() []error { return []error{e.error, io.ErrUnexpectedEOF} }

// validLength returns the offset in text of the first U+FFFD that src does not really hold.
func (d *strictDecoder) validLength(text, src []byte, atEOF bool) int {
	genuine, err := d.charset.encoding.NewEncoder().Bytes([]byte(replacementCharacter))
	for at := 0; ; at += len(replacementCharacter) {
		n := bytes.Index(text[at:], []byte(replacementCharacter))
		if n < 0 {
			return len(text)
		}
		if err != nil {
			return at + n
		}
		// The encodings that have U+FFFD keep no state, so decoding again with
		// room for only the text before it finds its place in src.
		_, used, _ := d.Transformer.Transform(text[at:at+n], src, atEOF)
		at += n
		var found bool
		if src, found = bytes.CutPrefix(src[used:], genuine); !found {
			return at
		}
	}
}
