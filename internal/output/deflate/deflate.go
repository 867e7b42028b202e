// Package deflate compresses one DEFLATE stream (RFC 1951) on several cores.
//
// Blocks are compressed independently and each ends on a byte boundary, so
// streams may be joined end to end. The bytes do not depend on the number of
// cores.
package deflate

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"runtime"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/xmlrows/xmlrows/internal/fault"
)

const (
	// blockBytes is eight of DEFLATE's windows, so that starting each block
	// afresh costs little.
	blockBytes = 256 << 10
	// maxPending blocks at once keep a Writer within 4 MB.
	maxPending = 8

	// End is the empty final block that completes a stream.
	End = "\x01\x00\x00\xff\xff"
)

// Level is a degree of compression and the compressors kept for it.
type Level struct {
	number int
	idle   sync.Pool
}

// The levels in use.
var (
	Fastest = &Level{number: flate.BestSpeed}
	Default = &Level{number: flate.DefaultCompression}
)

// Writer compresses in the background, but writes only during its own calls.
// It may be dropped at any time.
type Writer struct {
	CRC  uint32 // of the bytes given to Write
	Size int64  // their number

	w       io.Writer
	level   *Level
	filling *block
	pending []*block // oldest first
}

type block struct {
	plain, compressed bytes.Buffer
	done              chan error
}

// NewWriter returns a Writer that writes to w.
func NewWriter(w io.Writer, level *Level) *Writer {
	return &Writer{w: w, level: level, filling: new(block)}
}

// Write implements io.Writer.
func (w *Writer) Write(p []byte) (n int, err error) {
	w.CRC, w.Size = crc32.Update(w.CRC, crc32.IEEETable, p), w.Size+int64(len(p))
	for n < len(p) && err == nil {
		part := p[n:min(len(p), n+blockBytes-w.filling.plain.Len())]
		w.filling.plain.Write(part)
		n += len(part)
		if w.filling.plain.Len() == blockBytes {
			w.startBlock()
			if len(w.pending) > min(runtime.GOMAXPROCS(0), maxPending) {
				w.filling, err = w.writeOldest()
			}
		}
	}
	return n, err
}

// Flush writes all that is held. Another stream's blocks, or End, may follow.
func (w *Writer) Flush() error {
	if w.filling.plain.Len() > 0 {
		w.startBlock()
	}
	for len(w.pending) > 0 {
		if _, err := w.writeOldest(); err != nil {
			return err
		}
	}
	w.filling, w.pending = new(block), nil
	return nil
}

func (w *Writer) startBlock() {
	b := w.filling
	b.done = make(chan error, 1)
	w.filling, w.pending = new(block), append(w.pending, b)
	go func() { b.done <- fault.Catch(func() error { return w.level.compress(b) }) }()
}

// writeOldest returns the block that it wrote, emptied for reuse.
func (w *Writer) writeOldest() (*block, error) {
	b := w.pending[0]
	w.pending = w.pending[1:]
	err := <-b.done
	if err == nil {
		_, err = b.compressed.WriteTo(w.w)
	}
	b.plain.Reset()
	return b, err
}

func (l *Level) compress(b *block) (err error) {
	compressor, ok := l.idle.Get().(*flate.Writer)
	if ok {
		compressor.Reset(&b.compressed)
	} else if compressor, err = flate.NewWriter(&b.compressed, l.number); err != nil {
		return err
	}
	defer l.idle.Put(compressor)
	_, err = compressor.Write(b.plain.Bytes())
	return errors.Join(err, compressor.Flush())
}

// JoinCRC returns the CRC of bytes whose CRC is first, followed by those given to second.
func JoinCRC(first uint32, second *Writer) uint32 {
	// A CRC is linear: the first part adds what it would become over zeros.
	// The complements undo those that Update applies.
	zeros := make([]byte, 32<<10)
	crc := ^first
	for left := second.Size; left > 0; left -= int64(len(zeros)) {
		crc = crc32.Update(crc, crc32.IEEETable, zeros[:min(left, int64(len(zeros)))])
	}
	return ^crc ^ second.CRC
}
