package signed

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"io"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// base64Start returns the offset at which an envelope in base64 starts, or -1.
// A byte-order mark, white space and a line such as "-----BEGIN PKCS7-----" may come first.
func base64Start(look func(n int) []byte) int {
	const (
		maxLeadIn = 128
		sample    = 28 // characters, which hold the longest header and the identifier
	)
	at := 0
	has := func(want string) bool {
		for i := range len(want) {
			if head := look(at + i + 1); len(head) <= at+i || head[at+i] != want[i] {
				return false
			}
		}
		return true
	}
	for at < maxLeadIn && !has("M") {
		before := at
		for _, leadIn := range [...]string{
			"\ufeff", " ", "\r", "\n", "-----BEGIN PKCS7-----", "-----BEGIN CMS-----", "-----BEGIN P7M-----",
		} {
			if has(leadIn) {
				at += len(leadIn)
				break
			}
		}
		if at == before {
			return -1
		}
	}
	if !has("MI") { // a sequence that is longer than 127 bytes
		return -1
	}
	head, _ := base64.RawStdEncoding.AppendDecode(nil, look(at + sample)[at:]) // what is valid decides
	if !isBinary(func(n int) []byte { return head[:min(n, len(head))] }) {
		return -1
	}
	return at
}

func fromBase64(r *bufio.Reader, start int) io.Reader {
	_, _ = r.Discard(start) // it is in the buffer
	return base64.NewDecoder(base64.RawStdEncoding, &digits{source: r})
}

// digits drops white space, padding and the closing line from base64.
type digits struct{ source *bufio.Reader }

func (d *digits) Read(p []byte) (n int, err error) {
	for n < len(p) {
		b, err := d.source.ReadByte()
		switch {
		case err != nil:
			return n, err
		case b == '-':
			line, err := d.source.ReadSlice('\n')
			if err != nil && !errors.Is(err, io.EOF) {
				return n, err
			}
			if !bytes.HasPrefix(line, []byte("----END ")) {
				return n, errDamaged
			}
		case b != '=' && b != 0 && !xmlchar.IsSpace(b):
			p[n] = b
			n++
		}
	}
	return n, nil
}
