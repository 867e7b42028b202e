// Package blockwise decodes the blocks of bzip2, xz and LZMA2 data side by side.
//
// It only finds where blocks start and checks what lies between them. Each block
// is framed as a stream of its own, which a library decodes.
//
// At most one block for each core is in hand, and one more for bzip2. A goroutine
// decodes a bounded start of it and ends, and the caller's Read decodes any rest.
// No goroutine waits or touches the source, so a reader needs no closing.
package blockwise

import (
	"errors"
	"io"
	"runtime"
	"sync"

	"github.com/xmlrows/xmlrows/internal/fault"
)

const (
	// maxCores is about where cutting and parsing set the pace.
	maxCores   = 16
	bufferSize = 256 << 10
)

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

func usable(cores int) int {
	if cores <= 0 {
		cores = runtime.GOMAXPROCS(0)
	}
	return min(cores, maxCores)
}

// A block is the text of one block: what was decoded ahead, and then the rest.
type block struct {
	decoder io.Reader
	done    sync.WaitGroup
	ahead   [][]byte // each the start of a pooled buffer
	given   int      // of ahead[0]
	err     error    // the decoder's
}

// decodeAhead starts to decode up to limit bytes.
func (b *block) decodeAhead(limit int) {
	b.done.Go(func() { b.err = fault.Catch(func() error { return b.decode(limit) }) })
}

func (b *block) decode(limit int) (err error) {
	for err == nil && len(b.ahead)*bufferSize < limit {
		buffer, size := buffers.Get().(*[bufferSize]byte), 0
		for err == nil && size < bufferSize {
			var n int
			n, err = b.decoder.Read(buffer[size:])
			size += n
		}
		b.ahead = append(b.ahead, buffer[:size])
	}
	return err
}

// failed waits for decodeAhead, and reports whether it met damage.
func (b *block) failed() bool {
	b.done.Wait()
	return b.err != nil && b.err != io.EOF //nolint:errorlint // a wrapped EOF is a failure
}

func (b *block) Read(p []byte) (n int, err error) {
	b.done.Wait()
	if len(b.ahead) == 0 {
		if b.err == nil {
			n, b.err = b.decoder.Read(p)
		}
		return n, b.err
	}
	n = copy(p, b.ahead[0][b.given:])
	if b.given += n; b.given == len(b.ahead[0]) {
		buffers.Put((*[bufferSize]byte)(b.ahead[0][:bufferSize]))
		b.ahead[0] = nil
		b.ahead, b.given = b.ahead[1:], 0
	}
	return n, nil
}

// A chain reads the readers that next returns, until that fails or returns io.EOF.
type chain struct {
	next    func() (io.Reader, error)
	current io.Reader
	err     error
}

func (c *chain) Read(p []byte) (n int, _ error) {
	for n == 0 && c.err == nil && len(p) > 0 {
		if c.current == nil {
			c.current, c.err = c.next()
		} else if n, c.err = c.current.Read(p); c.err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
			c.current, c.err = nil, nil
		}
	}
	return n, c.err
}

// unexpected is for a read that the format requires to succeed.
func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
