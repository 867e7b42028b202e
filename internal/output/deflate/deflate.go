// Package deflate compresses one DEFLATE stream (RFC 1951) on several cores.
//
// Blocks are compressed independently and each ends on a byte boundary, so
// streams may be joined end to end. The bytes do not depend on the number of
// cores.
package deflate

import (
	"bytes"
	"cmp"
	"errors"
	"hash/crc32"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/xmlrows/xmlrows/internal/fault"
)

const (
	// blockBytes is eight of DEFLATE's windows, so that starting each block
	// afresh costs little.
	blockBytes = 256 << 10
	// The Writers of a Group share groupBytes for the blocks that they are filling.
	// A block below minBlockBytes would compress badly.
	groupBytes, minBlockBytes = 16 << 20, 16 << 10
	// maxPending blocks at once keep a Group's queue within 4 MB.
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

// Group is Writers that one goroutine uses, and that share their memory. A call
// to one of them may write the blocks of another, and return its error.
type Group struct {
	writers int
	pending []*block // oldest first
	spare   *block
}

// Writer compresses in the background, but writes only during calls to its Group's Writers.
// It may be dropped at any time.
type Writer struct {
	CRC  uint32 // of the bytes given to Write
	Size int64  // their number

	w       io.Writer
	level   *Level
	group   *Group
	filling []byte
}

type block struct {
	plain      []byte
	compressed bytes.Buffer
	w          io.Writer
	done       chan error
}

// NewWriter returns a Writer that writes to w, in a Group of its own.
func NewWriter(w io.Writer, level *Level) *Writer { return new(Group).NewWriter(w, level) }

// NewWriter returns a Writer that writes to w.
func (g *Group) NewWriter(w io.Writer, level *Level) *Writer {
	g.writers++
	return &Writer{w: w, level: level, group: g}
}

// Write implements io.Writer.
func (w *Writer) Write(p []byte) (n int, err error) {
	w.CRC, w.Size = crc32.Update(w.CRC, crc32.IEEETable, p), w.Size+int64(len(p))
	g := w.group
	size := min(max(groupBytes/g.writers, minBlockBytes), blockBytes)
	for n < len(p) && err == nil {
		part := p[n:min(len(p), n+max(0, size-len(w.filling)))]
		w.filling = append(w.filling, part...)
		n += len(part)
		if len(w.filling) >= size {
			w.startBlock()
			if len(g.pending) > min(runtime.GOMAXPROCS(0), maxPending) {
				err = g.writeOldest()
			}
		}
	}
	return n, err
}

// Flush writes all that is held. Another stream's blocks, or End, may follow.
func (w *Writer) Flush() error {
	if len(w.filling) > 0 {
		w.startBlock()
	}
	w.filling = nil
	for len(w.group.pending) > 0 {
		if err := w.group.writeOldest(); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) startBlock() {
	g := w.group
	b := cmp.Or(g.spare, new(block))
	b.plain, w.filling = w.filling, b.plain[:0]
	b.w, b.done = w.w, make(chan error, 1)
	g.spare, g.pending = nil, append(g.pending, b)
	go func() { b.done <- fault.Catch(func() error { return w.level.compress(b) }) }()
}

func (g *Group) writeOldest() error {
	b := g.pending[0]
	g.pending = slices.Delete(g.pending, 0, 1)
	if err := <-b.done; err != nil {
		return err
	}
	if _, err := b.compressed.WriteTo(b.w); err != nil {
		return err
	}
	g.spare = b
	return nil
}

func (l *Level) compress(b *block) (err error) {
	compressor, ok := l.idle.Get().(*flate.Writer)
	if ok {
		compressor.Reset(&b.compressed)
	} else if compressor, err = flate.NewWriter(&b.compressed, l.number); err != nil {
		return err
	}
	defer l.idle.Put(compressor)
	_, err = compressor.Write(b.plain)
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
