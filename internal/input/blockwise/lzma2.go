package blockwise

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/mikelolasagasti/xz"
)

const (
	// MaxDictionary is what the highest level of 7-Zip uses, and four times that of xz.
	MaxDictionary = 256 << 20

	// A block is decoded beside others only within these bounds, which the default level of xz meets.
	lzmaAhead       = 24<<20 + 1
	maxSharedInput  = 8 << 20
	maxSharedWindow = 16 << 20
)

// ErrDictionary refuses data that needs more memory than MaxDictionary.
var ErrDictionary = fmt.Errorf("its dictionary is over the limit of %d MB; unpack the file first", MaxDictionary>>20)

// A frame reads as an xz stream of one block, whose LZMA2 chunks it takes from the source.
// Each chunk tells its size, so the block's end is found without decoding.
type frame struct {
	source *bufio.Reader
	flags  [2]byte // of the stream
	// endsAtReset ends the block before a chunk that owes nothing to those before it.
	endsAtReset bool
	// ended is told the block's sizes, and whether the source marked its end.
	ended func(unpadded, unpacked uint64, marked bool)

	pending          queue
	packed, unpacked uint64
	isShared         bool // it may be decoded beside others
	err              error
}

func (f *frame) Read(p []byte) (int, error) {
	for f.pending.size == 0 {
		if f.err != nil {
			return 0, f.err
		}
		f.err = f.chunk()
	}
	return f.pending.take(p), nil
}

func (f *frame) begin(blockHeader []byte) {
	f.pending.add(appendChecked([]byte(xzMagic), f.flags[:]))
	f.pending.add(blockHeader)
	f.packed = uint64(len(blockHeader))
}

// chunk moves one chunk to pending. After the last it returns io.EOF.
func (f *frame) chunk() error {
	head, err := f.source.Peek(1)
	if err != nil {
		return unexpected(err)
	}
	control, size := head[0], 3
	switch {
	case control == 0:
		_, _ = f.source.Discard(1) // it is in the buffer
		return f.end(true)
	case f.endsAtReset && f.unpacked > 0 && (control == 1 || control >= 0xe0):
		return f.end(false)
	case control >= 0xc0:
		size = 6
	case control >= 0x80:
		size = 5
	case control > 2:
		return errDamaged
	}
	if head, err = f.source.Peek(size); err != nil {
		return unexpected(err)
	}
	unpacked := int(binary.BigEndian.Uint16(head[1:])) + 1
	packed := unpacked
	if control >= 0x80 {
		unpacked += int(control&0x1f) << 16
		packed = int(binary.BigEndian.Uint16(head[3:])) + 1
	}
	f.packed += uint64(size + packed)
	f.unpacked += uint64(unpacked)
	return f.pending.copy(f.source, size+packed)
}

func (f *frame) end(marked bool) error {
	f.pending.add([]byte{0})
	f.packed++
	padding, check := int(-f.packed%4), checkSize(f.flags)
	if f.endsAtReset {
		f.pending.add(make([]byte, padding))
	} else if err := f.pending.copy(f.source, padding+check); err != nil {
		return err
	}
	unpadded := f.packed + uint64(check)
	index := appendRecord([]byte{0, 1}, unpadded, f.unpacked)
	index = appendChecked(nil, append(index, make([]byte, -len(index)&3)...))
	f.pending.add(index)
	f.pending.add(footer(uint64(len(index)), f.flags))
	f.ended(unpadded, f.unpacked, marked)
	return io.EOF
}

// An lzmaReader gives the blocks of the frames that cut returns.
type lzmaReader struct {
	cut     func() (*frame, error)
	cores   int
	current *block
	queue   []*block
	alone   bool  // the last block queued still reads the source, or needs much memory
	err     error // that follows the queue
}

func (z *lzmaReader) next() (io.Reader, error) {
	// Freed and taken on one goroutine, a dictionary goes straight to the next block.
	if z.current != nil {
		lzmaDecoders.Put(z.current.decoder)
		z.current = nil
	}
	z.alone = z.alone && len(z.queue) > 0
	for z.err == nil && !z.alone && len(z.queue) < z.cores {
		var f *frame
		if f, z.err = z.cut(); z.err != nil {
			break
		}
		for z.cores > 1 && f.isShared && f.err == nil && f.pending.size < maxSharedInput {
			f.err = f.chunk()
		}
		decoder := lzmaDecoders.Get().(*lzmaDecoder)
		decoder.next = f
		b := &block{decoder: decoder}
		if z.alone = !errors.Is(f.err, io.EOF); !z.alone {
			b.decodeAhead(lzmaAhead)
		}
		z.queue = append(z.queue, b)
	}
	if len(z.queue) == 0 {
		return nil, z.err
	}
	z.current = z.queue[0]
	z.queue = slices.Delete(z.queue, 0, 1)
	return z.current, nil
}

var lzmaDecoders = sync.Pool{New: func() any { return new(lzmaDecoder) }}

// An lzmaDecoder keeps the library's decoder, and so its dictionary, from one frame to another.
type lzmaDecoder struct {
	next   *frame // nil once the reader has begun it
	reader *xz.Reader
}

func (d *lzmaDecoder) Read(p []byte) (n int, err error) {
	if d.reader == nil {
		d.reader, err = xz.NewReader(d.next, MaxDictionary)
	} else if d.next != nil {
		err = d.reader.Reset(d.next)
	}
	d.next = nil
	if err == nil {
		n, err = d.reader.Read(p)
	}
	switch {
	case errors.Is(err, xz.ErrMemlimit):
		err = ErrDictionary
	case errors.Is(err, xz.ErrData), errors.Is(err, xz.ErrBuf):
		err = errDamaged
	}
	return n, err
}

// isSmallWindow takes a dictionary's size as LZMA2 spells it.
func isSmallWindow(size byte) bool {
	return size < 40 && uint64(2+size&1)<<(size/2+11) <= maxSharedWindow
}

// NewLZMA2 returns the text of bare LZMA2 data, as a 7z archive holds it. Cores of 0 means all.
func NewLZMA2(r io.Reader, dictionary byte, cores int) io.Reader {
	source, isDone := bufio.NewReader(r), false
	header := appendChecked(nil, []byte{2, 0, lzma2Filter, 1, dictionary, 0, 0, 0})
	z := &lzmaReader{cores: usable(cores), cut: func() (*frame, error) {
		if isDone {
			return nil, io.EOF
		}
		f := &frame{source: source, endsAtReset: true, isShared: isSmallWindow(dictionary)}
		f.ended = func(_, _ uint64, marked bool) { isDone = marked }
		f.begin(header)
		return f, nil
	}}
	return &chain{next: z.next}
}
