package blockwise

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
)

// An xz stream is a header, blocks, an index of their sizes and a footer.
const (
	xzMagic     = "\xfd7zXZ\x00"
	headerSize  = 12 // and that of the footer
	lzma2Filter = 0x21
	// hasSize is a flag of a block. Only a writer that cuts its text into blocks sets it.
	hasSize = 0x40
)

// HasBlocks reports, from the first 16 bytes of an xz file, whether it is cut into blocks.
func HasBlocks(head []byte) bool { return head[headerSize+1]&hasSize != 0 }

func appendChecked(to, data []byte) []byte {
	return binary.LittleEndian.AppendUint32(append(to, data...), crc32.ChecksumIEEE(data))
}

func appendRecord(index []byte, unpadded, unpacked uint64) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(index, unpadded), unpacked)
}

func footer(indexSize uint64, flags [2]byte) []byte {
	fields := append(binary.LittleEndian.AppendUint32(nil, uint32(indexSize/4-1)), flags[:]...)
	return append(append(binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(fields)), fields...), "YZ"...)
}

// checkSize is the size of the checksum after each block.
func checkSize(flags [2]byte) int {
	kind := int(flags[1] & 15)
	if kind == 0 {
		return 0
	}
	return 4 << ((kind - 1) / 3)
}

type xzCutter struct {
	source   *bufio.Reader
	inStream bool
	flags    [2]byte
	// What the stream's index must hold: the number of its records, their size and their checksum.
	blocks, recordsSize uint64
	recordsSum          uint32
}

// NewXZ returns the text of the xz streams in r. Cores of 0 means all.
func NewXZ(r *bufio.Reader, cores int) io.Reader {
	z := &lzmaReader{cores: usable(cores), cut: (&xzCutter{source: r}).cut}
	return &chain{next: z.next}
}

func (x *xzCutter) cut() (*frame, error) {
	for {
		if !x.inStream {
			if err := x.beginStream(); err != nil {
				return nil, err
			}
		}
		first, err := x.source.Peek(1)
		if err != nil {
			return nil, unexpected(err)
		}
		if first[0] != 0 {
			return x.block(4 * (int(first[0]) + 1))
		}
		if err := x.endStream(); err != nil {
			return nil, err
		}
	}
}

func (x *xzCutter) read(n int) ([]byte, error) {
	data := make([]byte, n)
	_, err := io.ReadFull(x.source, data)
	return data, unexpected(err)
}

// beginStream returns io.EOF if only padding is left.
func (x *xzCutter) beginStream() error {
	for b := byte(0); b == 0; {
		var err error
		if b, err = x.source.ReadByte(); err != nil {
			return err
		}
	}
	_ = x.source.UnreadByte() // one has just been read
	header, err := x.read(headerSize)
	if err != nil {
		return err
	}
	*x = xzCutter{source: x.source, inStream: true, flags: [2]byte(header[len(xzMagic):])}
	if !bytes.Equal(header, appendChecked([]byte(xzMagic), x.flags[:])) {
		return errDamaged
	}
	return nil
}

func (x *xzCutter) block(size int) (*frame, error) {
	header, err := x.read(size)
	if err != nil {
		return nil, err
	}
	f := &frame{source: x.source, flags: x.flags, ended: x.record}
	if at := bytes.LastIndex(header[:size-4], []byte{lzma2Filter, 1}); at >= 0 && header[1]&hasSize != 0 {
		f.isShared = isSmallWindow(header[at+2])
	}
	f.begin(header)
	return f, nil
}

func (x *xzCutter) record(unpadded, unpacked uint64, _ bool) {
	record := appendRecord(nil, unpadded, unpacked)
	x.blocks++
	x.recordsSize += uint64(len(record))
	x.recordsSum = crc32.Update(x.recordsSum, crc32.IEEETable, record)
}

// endStream checks the index and the footer, which shows a block that is missing.
func (x *xzCutter) endStream() error {
	x.inStream = false
	whole, records := crc32.NewIEEE(), crc32.NewIEEE()
	expect := func(want []byte) error {
		got, err := x.read(len(want))
		if err == nil && !bytes.Equal(got, want) {
			return errDamaged
		}
		_, _ = whole.Write(got) // a hash never fails
		return err
	}
	start := binary.AppendUvarint([]byte{0}, x.blocks)
	if err := expect(start); err != nil {
		return err
	}
	if _, err := io.CopyN(io.MultiWriter(whole, records), x.source, int64(x.recordsSize)); err != nil {
		return unexpected(err)
	}
	if records.Sum32() != x.recordsSum {
		return errDamaged
	}
	size := uint64(len(start)) + x.recordsSize
	padding := -size % 4
	if err := expect(make([]byte, padding)); err != nil {
		return err
	}
	return expect(append(binary.LittleEndian.AppendUint32(nil, whole.Sum32()), footer(size+padding+4, x.flags)...))
}
