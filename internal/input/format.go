package input

import (
	"bufio"
	"io"

	"github.com/xmlrows/xmlrows/internal/input/signed"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// A lookahead returns the first n bytes of a text, or fewer if there are no more.
// It may wait for them, so nothing asks for more than it must know.
type lookahead func(n int) []byte

// hasAt reports whether the text holds want at offset.
func (look lookahead) hasAt(offset int, want string) bool {
	for i := range len(want) {
		if head := look(offset + i + 1); len(head) <= offset+i || head[offset+i] != want[i] {
			return false
		}
	}
	return true
}

// skip returns the first offset from the one given whose byte does not pass.
func (look lookahead) skip(offset int, passes func(byte) bool) int {
	for head := look(offset + 1); offset < len(head) && passes(head[offset]); head = look(offset + 1) {
		offset++
	}
	return offset
}

// peekInto looks ahead in r. It drops r's error, so r must read from a stickyReader.
func peekInto(r *bufio.Reader) lookahead {
	return func(n int) []byte {
		head, _ := r.Peek(n)
		return head
	}
}

// A stickyReader repeats its reader's first error.
type stickyReader struct {
	reader io.Reader
	err    error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.reader.Read(p)
	}
	return n, s.err
}

// A format is a wrapping around documents, named as in messages.
type format string

const (
	plain       format = ""
	gzipFormat  format = "gzip"
	zstdFormat  format = "zstd"
	bzip2Format format = "bzip2"
	xzFormat    format = "xz"
	zipFormat   format = "zip"
	tarFormat   format = "tar"

	sevenZipFormat  format = "7z"
	pdfFormat       format = "PDF"
	signedFormat    format = "p7m"
	deflate64Format format = "Deflate64" // only in archives
)

func formatOf(look lookahead) format {
	const tarMagicOffset = 257
	first := look(1)
	switch {
	case len(first) == 0 || first[0] == '<':
		return plain
	case signed.Detect(look):
		return signedFormat
	case look.hasAt(look.skip(byteOrderMark(look).mark, xmlchar.IsSpace), "%PDF-"): // web servers add to the start
		return pdfFormat
	case xmlchar.IsSpace(first[0]) || byteOrderMark(look).mark > 0:
		return plain
	case look.hasAt(0, "7z\xbc\xaf\x27\x1c"):
		return sevenZipFormat
	case look.hasAt(0, "\x1f\x8b"):
		return gzipFormat
	case look.hasAt(0, "\x28\xb5\x2f\xfd"), first[0]&0xf0 == 0x50 && look.hasAt(1, "\x2a\x4d\x18"): // a frame to skip
		return zstdFormat
	case look.hasAt(0, "\xfd7zXZ\x00"):
		return xzFormat
	case look.hasAt(0, "PK\x03\x04"), look.hasAt(0, "PK\x05\x06"):
		return zipFormat
	case look.hasAt(0, "BZh") && (look.hasAt(4, "1AY&SY") || look.hasAt(4, "\x17rE8P\x90")): // a block, or the end
		return bzip2Format
	case look.hasAt(tarMagicOffset, "ustar\x00"), look.hasAt(tarMagicOffset, "ustar  \x00"): // POSIX, GNU
		return tarFormat
	}
	return plain
}
