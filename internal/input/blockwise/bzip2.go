package blockwise

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"slices"

	"github.com/dsnet/compress/bzip2"
)

// A bzip2 stream is "BZh" and a digit, any number of blocks, and an end. A block and
// the end each start with a 48-bit mark and a checksum, and need not start on a byte.
const (
	blockMark  = 0x314159265359
	endMark    = 0x177245385090
	markBits   = 48
	headerBits = markBits + 32

	// maxSection is above 900,000 symbols at the longest code, 20 bits.
	maxSection = 3 << 20
	// readSize is small because what follows a mark is moved to the buffer's start.
	readSize = 16 << 10
	// bzip2Ahead holds all of a usual block, which has 900 KB before its runs are expanded.
	bzip2Ahead = 4 << 20
	// maxFalseMarks is how many marks within one block may be chance. One bit in 2^47 starts such a mark.
	maxFalseMarks = 2
)

var (
	errDamaged  = errors.New("the stream is damaged")
	errChecksum = errors.New("a checksum is wrong")
)

// A section runs from one mark to the next, or to the end of the source.
type section struct {
	data     []byte
	from, to int  // in bits
	isLast   bool // the source ends here
	text     *block
}

// bitsAt returns n bits, at most 56. Those past the end of data are zero.
func bitsAt(data []byte, at, n int) uint64 {
	var word [8]byte
	copy(word[:], data[min(at/8, len(data)):])
	return binary.BigEndian.Uint64(word[:]) << (at % 8) >> (64 - n)
}

func (s *section) mark() uint64     { return bitsAt(s.data, s.from, markBits) }
func (s *section) checksum() uint32 { return uint32(bitsAt(s.data, s.from+markBits, 32)) }

// frame writes the section as a stream of one block, in the given storage.
func (s *section) frame(stream []byte) []byte {
	size := s.to - s.from
	stream = append(slices.Grow(stream[:0], size/8+16), "BZh9"...)
	data, shift := s.data[s.from/8:], s.from%8
	for i := range size / 8 {
		b := data[i] << shift
		if shift > 0 {
			b |= data[i+1] >> (8 - shift)
		}
		stream = append(stream, b)
	}
	odd := size % 8
	end := bitsAt(s.data, s.to-odd, odd)<<markBits | endMark
	stream = binary.BigEndian.AppendUint64(stream, end<<(16-odd)|uint64(s.checksum())>>(16+odd))
	stream = binary.BigEndian.AppendUint32(stream, s.checksum()<<(16-odd))
	return stream[:len(stream)-2+min(odd, 1)]
}

// A bzip2Decoder takes 7 MB, so there is only one for each core, and each serves block after block.
type bzip2Decoder struct {
	reader bzip2.Reader
	stream []byte
}

// decode starts to decode a section, as soon as a decoder is idle.
func (z *bzip2Reader) decode(s *section) {
	text := new(block)
	s.text = text
	text.done.Go(func() {
		d := <-z.idle
		if d == nil {
			d = new(bzip2Decoder)
		}
		d.stream = s.frame(d.stream)
		text.decoder = &d.reader
		if text.err = d.reader.Reset(bytes.NewReader(d.stream)); text.err == nil {
			text.decode(bzip2Ahead)
		}
		if text.err != io.EOF { //nolint:errorlint // a wrapped EOF is a failure
			d = nil // it is still at work, or in no known state
		}
		z.idle <- d
	})
}

type bzip2Reader struct {
	source io.Reader
	ended  error  // the source's
	unread []byte // from the byte in which the next section starts
	from   int    // the bit of unread at which it does

	spare []byte // the storage of a section that has been decoded

	idle     chan *bzip2Decoder // nil stands for one that is yet to be made
	window   int
	queue    []*section
	err      error  // that follows the queue
	checksum uint32 // of the stream so far
}

// NewBzip2 returns the text of the bzip2 streams in r. Cores of 0 means all.
func NewBzip2(r io.Reader, cores int) io.Reader {
	z := &bzip2Reader{source: r, window: usable(cores), from: 8 * len("BZh9")}
	z.idle = make(chan *bzip2Decoder, z.window)
	for range z.window {
		z.idle <- nil
	}
	if z.window > 1 {
		z.window++ // blocks are short, so a core would often wait for its next
	}
	return &chain{next: z.next}
}

func (z *bzip2Reader) next() (io.Reader, error) {
	for {
		s := z.take()
		switch {
		case s == nil:
			return nil, z.err
		case s.mark() == blockMark:
			z.checksum = bits.RotateLeft32(z.checksum, 1) ^ s.checksum()
			return z.text(s)
		}
		if err := z.endStream(s); err != nil {
			return nil, err
		}
	}
}

// text returns a block's text. If it does not decode, the mark that ended it may have been part of it.
func (z *bzip2Reader) text(s *section) (io.Reader, error) {
	for joined := 0; s.text.failed() || s.isLast; joined++ {
		if s.isLast && joined == 0 {
			return nil, io.ErrUnexpectedEOF
		}
		next := z.take()
		if next == nil || joined == maxFalseMarks {
			return nil, errDamaged
		}
		s.data = slices.Concat(s.data[:s.to/8], next.data)
		s.to += next.to - next.from
		s.isLast = next.isLast
		z.decode(s)
	}
	z.spare = s.data
	return s.text, nil
}

// endStream checks the end of a stream, and the start of the next if there is one.
func (z *bzip2Reader) endStream(s *section) error {
	switch {
	case s.to < s.from+headerBits:
		return io.ErrUnexpectedEOF
	case s.mark() != endMark:
		return errDamaged
	case s.checksum() != z.checksum:
		return errChecksum
	}
	z.checksum = 0
	rest := bytes.TrimLeft(s.data[(s.from+headerBits+7)/8:], "\x00 \t\r\n")
	switch {
	case s.isLast && len(rest) == 0, !s.isLast && len(rest) == len("BZh9") && string(rest[:3]) == "BZh":
		return nil
	case s.isLast && bytes.HasPrefix(rest, []byte("BZh")[:min(3, len(rest))]):
		return io.ErrUnexpectedEOF
	}
	return errDamaged
}

// take returns the next section or nil, and keeps the cores supplied.
func (z *bzip2Reader) take() *section {
	for z.err == nil && z.blocksQueued() < z.window && len(z.queue) < 2*z.window {
		var s *section
		if s, z.err = z.cut(); s != nil {
			if s.mark() == blockMark {
				z.decode(s)
			}
			z.queue = append(z.queue, s)
		}
	}
	if len(z.queue) == 0 {
		return nil
	}
	s := z.queue[0]
	z.queue = slices.Delete(z.queue, 0, 1)
	return s
}

func (z *bzip2Reader) blocksQueued() (n int) {
	for _, s := range z.queue {
		if s.text != nil {
			n++
		}
	}
	return n
}

// cut reads up to the next mark. The last section comes with io.EOF.
func (z *bzip2Reader) cut() (*section, error) {
	for searched := z.from + headerBits; len(z.unread) <= maxSection; {
		if at := findMark(z.unread, searched); at >= 0 {
			s := &section{data: append(z.spare[:0], z.unread[:(at+7)/8]...), from: z.from, to: at}
			z.spare = nil
			z.unread, z.from = slices.Delete(z.unread, 0, at/8), at%8
			return s, nil
		}
		if z.ended == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
			return &section{data: z.unread, from: z.from, to: 8 * len(z.unread), isLast: true}, io.EOF
		} else if z.ended != nil {
			return nil, z.ended
		}
		searched = max(searched, 8*len(z.unread)-markBits)
		z.unread = slices.Grow(z.unread, readSize)
		var n int
		n, z.ended = z.source.Read(z.unread[len(z.unread):][:readSize])
		z.unread = z.unread[:len(z.unread)+n]
	}
	return nil, errDamaged
}

// markShifts tells, for a byte that may be the second of a mark, at which bits of the first the mark would start.
var markShifts = func() (shifts [256]uint8) {
	for shift := range 8 {
		shifts[byte(uint64(blockMark)>>(32+shift))] |= 1 << shift
		shifts[byte(uint64(endMark)>>(32+shift))] |= 1 << shift
	}
	return shifts
}()

// findMark returns the first bit, from the one given, at which a mark starts, or -1.
func findMark(data []byte, from int) int {
	for i := from/8 + 1; i < len(data); i++ {
		for shifts := markShifts[data[i]]; shifts != 0; shifts &= shifts - 1 {
			at := 8*(i-1) + bits.TrailingZeros8(shifts)
			mark := bitsAt(data, at, markBits)
			if (mark == blockMark || mark == endMark) && at >= from && at+markBits <= 8*len(data) {
				return at
			}
		}
	}
	return -1
}
