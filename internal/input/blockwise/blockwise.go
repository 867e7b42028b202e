// Package blockwise decodes the blocks of bzip2, xz and LZMA2 data side by side.
//
// It only finds where blocks start and checks what lies between them. Each block
// is framed as a stream of its own, which a library decodes.
//
// At most one block for each core is in hand, and one more for bzip2. A goroutine
// decodes a bounded start of it and ends, and the caller's Read decodes any rest.
// No goroutine waits for the caller or touches the source, so a reader
// needs no closing.
package blockwise

import (
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// maxCores is about where cutting and parsing set the pace.
const maxCores = 16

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
	isDue   atomic.Bool // the caller has come to it, and decodes the rest without holding it
	ahead   queue
	err     error // the decoder's
}

// decodeAhead starts to decode up to limit bytes.
func (b *block) decodeAhead(limit int) {
	b.done.Go(func() { b.decode(limit) })
}

func (b *block) decode(limit int) {
	b.err = fault.Catch(func() (err error) {
		for err == nil && b.ahead.size < limit && !b.isDue.Load() {
			_, err = b.ahead.readOnce(b.decoder, bufferSize)
		}
		return err
	})
}

// failed waits for decodeAhead, and reports whether it met damage.
func (b *block) failed() bool {
	b.done.Wait()
	return b.err != nil && b.err != io.EOF //nolint:errorlint // a wrapped EOF is a failure
}

func (b *block) Read(p []byte) (n int, err error) {
	b.isDue.Store(true)
	b.done.Wait()
	if b.ahead.size > 0 {
		return b.ahead.take(p), nil
	}
	if b.err == nil {
		n, b.err = b.decoder.Read(p)
	}
	return n, b.err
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
