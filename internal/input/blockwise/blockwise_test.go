package blockwise

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/dsnet/compress/bzip2"
	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func numbers(size int) (text []byte) {
	for i := 0; len(text) < size; i++ {
		text = fmt.Appendf(text, "<n>%d</n>", i*i)
	}
	return text
}

func written[W io.WriteCloser](text []byte, open func(io.Writer) (W, error)) []byte {
	var b bytes.Buffer
	w := must(open(&b))
	must(w.Write(text))
	must(0, w.Close())
	return b.Bytes()
}

func bzipped(text []byte) []byte {
	return written(text, func(w io.Writer) (*bzip2.Writer, error) {
		return bzip2.NewWriter(w, &bzip2.WriterConfig{Level: 1})
	})
}

// lzma2Blocks resets the dictionary five times, as 7-Zip does for each thread's share.
func lzma2Blocks(text []byte) (data []byte) {
	for part := range slices.Chunk(text, len(text)/5+1) {
		block := written(part, lzma.Writer2Config{DictCap: 4096}.NewWriter2)
		data = append(data, block[:len(block)-1]...)
	}
	return append(data, 0)
}

// xzSized has blocks that tell their sizes, as xz -T writes them.
func xzSized(text []byte) []byte {
	flags := [2]byte{0, 1} // CRC-32
	data, index := appendChecked([]byte(xzMagic), flags[:]), []byte{0, 0}
	for part := range slices.Chunk(text, len(text)/5+1) {
		packed := written(part, lzma.Writer2Config{DictCap: 4096}.NewWriter2)
		header := append(appendRecord([]byte{3, 0xc0}, uint64(len(packed)), uint64(len(part))), lzma2Filter, 1)
		header = appendChecked(nil, append(header, make([]byte, 12-len(header))...))
		data = slices.Concat(data, header, packed, make([]byte, -len(packed)&3), appendChecked(nil, part)[len(part):])
		index = appendRecord(index, uint64(len(header)+len(packed)+4), uint64(len(part)))
		index[1]++
	}
	index = appendChecked(nil, append(index, make([]byte, -len(index)&3)...))
	return slices.Concat(data, index, footer(uint64(len(index)), flags))
}

func openXZ(r io.Reader, cores int) io.Reader { return NewXZ(bufio.NewReader(r), cores) }

var formats = []struct {
	name  string
	pack  func(text []byte) []byte
	open  func(r io.Reader, cores int) io.Reader
	whole bool // it has checksums, and streams may be joined
}{
	{"bzip2", bzipped, NewBzip2, true},
	{"xz with sizes", xzSized, openXZ, true},
	{"xz", func(text []byte) []byte {
		return written(text, xz.WriterConfig{DictCap: 4096, BlockSize: int64(len(text)/3 + 1)}.NewWriter)
	}, openXZ, true},
	{"LZMA2", lzma2Blocks, func(r io.Reader, cores int) io.Reader { return NewLZMA2(r, 0, cores) }, false},
}

func TestAnyNumberOfCores(t *testing.T) {
	for _, format := range formats {
		text := numbers(450_000)
		data := format.pack(text)
		if format.whole {
			data = slices.Concat(format.pack(nil), data, format.pack(nil), format.pack([]byte("end")))
			data = append(data, 0, 0, 0, 0)
			text = append(text, "end"...)
		}
		for _, cores := range []int{1, 2, 8} {
			got, err := io.ReadAll(format.open(iotest.HalfReader(bytes.NewReader(data)), cores))
			if err != nil || !bytes.Equal(got, text) {
				t.Errorf("%s on %d cores: got %d bytes of %d, %v", format.name, cores, len(got), len(text), err)
			}
		}
	}
}

func TestTextBeyondWhatIsDecodedAhead(t *testing.T) {
	text := make([]byte, bzip2Ahead+bufferSize)
	if got, err := io.ReadAll(NewBzip2(bytes.NewReader(bzipped(text)), 2)); err != nil || !bytes.Equal(got, text) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestCutsAndDamage(t *testing.T) {
	text := numbers(300)
	for _, format := range formats {
		data := format.pack(text)
		for at := 1; at < len(data); at++ {
			got, err := io.ReadAll(format.open(bytes.NewReader(data[:at]), 2))
			if !errors.Is(err, io.ErrUnexpectedEOF) || !bytes.HasPrefix(text, got) {
				t.Errorf("%s cut at %d of %d: got %v", format.name, at, len(data), err)
			}
			damaged := slices.Clone(data)
			damaged[at] ^= 0x10
			got, err = io.ReadAll(format.open(bytes.NewReader(damaged), 2))
			if format.whole && err == nil && !bytes.Equal(got, text) {
				t.Errorf("%s damaged at %d gives other text", format.name, at)
			}
		}
	}
}

func TestMissingXZBlock(t *testing.T) {
	data := xzSized(numbers(300))
	second := headerSize + 1 + bytes.Index(data[headerSize+1:], []byte{3, 0xc0})
	_, err := io.ReadAll(openXZ(bytes.NewReader(slices.Concat(data[:headerSize], data[second:])), 2))
	if !errors.Is(err, errDamaged) {
		t.Errorf("got %v", err)
	}
}

// A block lists the bytes that it uses as a bit for each, so a choice of bytes can spell a mark.
func TestMarkWithinBzip2Block(t *testing.T) {
	for _, mark := range []uint64{blockMark, endMark} {
		var text []byte
		for b := range markBits {
			if mark>>(markBits-1-b)&1 == 1 {
				text = append(text, byte(b))
			}
		}
		data := bzipped(text)
		if at := findMark(data, 32+headerBits); at > 32+headerBits+64 {
			t.Fatalf("the second mark is at bit %d", at)
		}
		got, err := io.ReadAll(NewBzip2(bytes.NewReader(slices.Concat(data, data)), 2))
		if err != nil || !bytes.Equal(got, slices.Concat(text, text)) {
			t.Errorf("mark %x: got %q, %v", mark, got, err)
		}
	}
}

func TestDictionaryIsLimited(t *testing.T) {
	const size384MB = 33
	_, err := io.ReadAll(NewLZMA2(bytes.NewReader(lzma2Blocks(numbers(9))), size384MB, 2))
	if !errors.Is(err, ErrDictionary) {
		t.Errorf("got %v", err)
	}
}

func FuzzReaders(f *testing.F) {
	for i, format := range formats {
		f.Add(uint8(i), format.pack(numbers(100)))
	}
	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		open := formats[int(choice)%len(formats)].open
		one, oneErr := io.ReadAll(io.LimitReader(open(bytes.NewReader(data), 1), 1<<20))
		many, manyErr := io.ReadAll(io.LimitReader(open(iotest.OneByteReader(bytes.NewReader(data)), 3), 1<<20))
		if (oneErr == nil) != (manyErr == nil) || oneErr == nil && !bytes.Equal(one, many) {
			t.Errorf("one core gives %d bytes, %v; three give %d, %v", len(one), oneErr, len(many), manyErr)
		}
	})
}
