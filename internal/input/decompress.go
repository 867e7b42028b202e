package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/xmlrows/xmlrows/internal/input/blockwise"
	"github.com/xmlrows/xmlrows/internal/input/deflate64"
	"github.com/xmlrows/xmlrows/internal/input/signed"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// maxZstdWindow is what the zstd command accepts unless told otherwise.
const maxZstdWindow = 128 << 20

func decompress(kind format, r *bufio.Reader, cores int) (io.ReadCloser, error) {
	switch kind {
	case gzipFormat:
		g := &gzipReader{member: gzipMembers.Get().(*gzip.Reader), raw: r}
		return g, g.nextMember()
	case zstdFormat:
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	case bzip2Format:
		return io.NopCloser(blockwise.NewBzip2(r, cores)), nil
	case xzFormat:
		return io.NopCloser(blockwise.NewXZ(r, cores)), nil
	case deflate64Format:
		return io.NopCloser(deflate64.NewReader(r)), nil
	default:
		content, err := signed.NewReader(r)
		return io.NopCloser(content), err
	}
}

var gzipMembers = sync.Pool{New: func() any { return new(gzip.Reader) }}

// A gzipReader reads member after member, and passes over the zeros or the
// line end that tapes and mailers leave after one.
type gzipReader struct {
	member *gzip.Reader
	raw    *bufio.Reader
	ended  bool // the member has
}

func (g *gzipReader) nextMember() error {
	if err := skipPadding(g.raw); err != nil {
		return err
	}
	err := g.member.Reset(g.raw)
	g.member.Multistream(false)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

func (g *gzipReader) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		if g.ended {
			if err := g.nextMember(); err != nil {
				return 0, err
			}
		}
		n, err = g.member.Read(p)
		if g.ended = errors.Is(err, io.EOF); g.ended {
			err = nil
		}
	}
	return n, err
}

func (g *gzipReader) Close() error {
	gzipMembers.Put(g.member)
	return nil
}

// skipPadding returns io.EOF if nothing else is left.
func skipPadding(r *bufio.Reader) error {
	for {
		b, err := r.ReadByte()
		if err != nil {
			return err
		}
		if b != 0 && !xmlchar.IsSpace(b) {
			return r.UnreadByte()
		}
	}
}

// An unpackError is a fault in one layer, which the layers inside it pass on as it is.
type unpackError struct {
	kind  format
	cause error
}

func (e *unpackError) Error() string {
	if errors.Is(e.cause, io.ErrUnexpectedEOF) {
		return fmt.Sprintf("the %s data ends too soon; the file is cut off", e.kind)
	}
	return fmt.Sprintf("cannot unpack the %s data: %v", e.kind, e.cause)
}

func (e *unpackError) Unwrap() error { return e.cause }

func explain(kind format, err error) error {
	if outer, ok := errors.AsType[*unpackError](err); ok {
		return outer
	}
	return &unpackError{kind, unexpected(err)}
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// An explainedReader names the format in its reader's errors.
type explainedReader struct {
	reader io.Reader
	kind   format
}

func (e explainedReader) Read(p []byte) (int, error) {
	n, err := e.reader.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		err = explain(e.kind, err)
	}
	return n, err
}
