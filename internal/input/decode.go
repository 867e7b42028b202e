package input

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"golang.org/x/text/transform"
)

// An EncodingError means that the next bytes are not valid in the text's encoding.
type EncodingError struct {
	Encoding string
}

func (e *EncodingError) Error() string {
	return fmt.Sprintf("these bytes are not valid %s; if the file has another encoding, name it with --encoding", e.Encoding)
}

// decode returns r as UTF-8, after the byte-order mark.
func (c charset) decode(r *bufio.Reader) io.Reader {
	_, _ = r.Discard(c.mark) // it is in the buffer
	if c.isUTF8() {
		return r
	}
	return transform.NewReader(r, &strictDecoder{Transformer: c.encoding.NewDecoder(), charset: c})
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
			return valid, nSrc, &EncodingError{d.charset.name}
		}
	}
	return nDst, nSrc, err
}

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
