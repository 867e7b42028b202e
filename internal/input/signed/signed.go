// Package signed takes the content out of a .p7m file, which is a CMS
// SignedData (RFC 5652) in BER, DER or base64. It does not check the signature.
//
// The content is streamed, so memory does not depend on its size.
package signed

import (
	"bufio"
	"errors"
	"io"
	"math"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// The tags of X.690 that an envelope uses.
const (
	endOfContents = 0x00
	integer       = 0x02
	octets        = 0x04
	identifier    = 0x06
	constructed   = 0x20 // a bit of the tag
	sequence      = 0x30
	set           = 0x31
	explicit      = 0xa0
)

const (
	// pkcs7 is the identifier 1.2.840.113549.1.7 with its tag and length. One more byte gives the type.
	pkcs7      = "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07"
	signedData = 2

	indefinite = -1
	maxDepth   = 64 // envelopes with time stamps reach about 30
)

var (
	errDamaged   = errors.New("the envelope is damaged")
	errEncrypted = errors.New("it is encrypted, not just signed; decrypt it first")
	errDetached  = errors.New("it is a signature alone; read the file that was signed")
	errTrailing  = errors.New("other data follows the envelope")
)

// Detect reports whether a text is an envelope. look returns its first n bytes, or all if it has fewer.
func Detect(look func(n int) []byte) bool {
	return isBinary(look) || base64Start(look) >= 0
}

func isBinary(look func(n int) []byte) bool {
	head := look(2)
	if len(head) < 2 || head[0] != sequence || head[1] < 0x80 && head[1] <= byte(len(pkcs7)) || head[1] > 0x88 {
		return false
	}
	at := 2 + max(0, int(head[1])-0x80)
	if head = look(at + 1); len(head) <= at || head[at] != identifier {
		return false
	}
	return string(look(at + len(pkcs7))[at:]) == pkcs7
}

type reader struct {
	source *bufio.Reader
	offset int64
	ends   []int64 // of the open elements
	depth  int     // of the element around the content
	left   int64   // of the current piece of content
	err    error
}

// NewReader returns the content of the envelope in r. Reading it to its end checks that the envelope is whole.
func NewReader(r *bufio.Reader) (io.Reader, error) {
	start := base64Start(func(n int) []byte {
		head, _ := r.Peek(n) // the next read meets the failure
		return head
	})
	if start >= 0 {
		r = bufio.NewReader(fromBase64(r, start))
	}
	e := &reader{source: r}
	e.enter(sequence)
	var kind [len(pkcs7) + 1]byte
	for i := range kind {
		kind[i] = e.byte()
	}
	if kind[len(pkcs7)] != signedData {
		e.fail(errEncrypted)
	}
	e.enter(explicit)
	e.enter(sequence)
	e.pass(integer) // the version
	e.pass(set)     // the digest algorithms
	e.enter(sequence)
	e.pass(identifier) // the content's type
	if tag, _ := e.next(); tag != explicit {
		e.fail(errDetached)
	}
	e.depth = len(e.ends)
	return e, e.err
}

// Read joins the pieces into which BER may cut the content.
func (e *reader) Read(p []byte) (int, error) {
	for e.left == 0 && e.err == nil {
		tag, size := e.next()
		switch {
		case len(e.ends) < e.depth:
			e.finish()
		case tag == octets:
			e.left = size
		case tag != octets|constructed && tag != endOfContents:
			e.fail(errDamaged)
		}
	}
	if e.err != nil {
		return 0, e.err
	}
	n, err := e.source.Read(p[:min(int64(len(p)), e.left)])
	e.offset += int64(n)
	e.left -= int64(n)
	e.failRead(err)
	return n, e.err
}

// finish passes over the certificates and signatures.
func (e *reader) finish() {
	e.leave(0)
	for e.err == nil {
		if b, err := e.source.ReadByte(); err != nil {
			e.fail(err)
		} else if b != 0 && !xmlchar.IsSpace(b) {
			e.fail(errTrailing)
		}
	}
}

// next opens the next element, or closes the current one and returns endOfContents.
// The caller must take the size bytes of an element that is not constructed.
func (e *reader) next() (tag byte, size int64) {
	end := int64(math.MaxInt64)
	if len(e.ends) > 0 {
		end = e.ends[len(e.ends)-1]
	}
	if e.offset != end {
		tag, size = e.header()
	}
	switch {
	case e.err != nil:
	case end != indefinite && e.offset+max(size, 0) > end, len(e.ends) > maxDepth:
		e.fail(errDamaged)
	case tag == endOfContents && size == 0 && (end == indefinite || end == e.offset):
		e.ends = e.ends[:len(e.ends)-1]
	case tag == endOfContents, tag&constructed == 0 && size == indefinite:
		e.fail(errDamaged)
	case size == indefinite:
		e.ends = append(e.ends, indefinite)
	case tag&constructed != 0:
		e.ends = append(e.ends, e.offset+size)
	}
	return tag, size
}

func (e *reader) header() (tag byte, size int64) {
	tag = e.byte()
	first := e.byte()
	switch {
	case first < 0x80:
		return tag, int64(first)
	case first == 0x80:
		return tag, indefinite
	}
	for range first - 0x80 {
		if size = size<<8 | int64(e.byte()); size >= 1<<48 {
			e.fail(errDamaged)
		}
	}
	return tag, size
}

func (e *reader) enter(want byte) int64 {
	tag, size := e.next()
	if tag != want {
		e.fail(errDamaged)
	}
	return size
}

// pass passes over one element.
func (e *reader) pass(want byte) {
	depth := len(e.ends)
	if size := e.enter(want); want&constructed == 0 {
		e.discard(size)
	}
	e.leave(depth)
}

// leave passes over elements until only depth are open.
func (e *reader) leave(depth int) {
	for len(e.ends) > depth && e.err == nil {
		// What has a length is not looked into, as signers put odd things in certificates.
		if end := e.ends[len(e.ends)-1]; end > e.offset {
			e.discard(end - e.offset)
		}
		if tag, size := e.next(); tag&constructed == 0 {
			e.discard(size)
		}
	}
}

func (e *reader) discard(size int64) {
	if e.err == nil {
		n, err := io.CopyN(io.Discard, e.source, size)
		e.offset += n
		e.failRead(err)
	}
}

func (e *reader) byte() byte {
	if e.err != nil {
		return 0
	}
	b, err := e.source.ReadByte()
	e.offset++
	e.failRead(err)
	return b
}

func (e *reader) failRead(err error) {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	e.fail(err)
}

func (e *reader) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}
