package input

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bodgit/sevenzip"
	"github.com/stangelandcl/ppmd"
	"github.com/ulikunitz/xz/lzma"

	"github.com/xmlrows/xmlrows/internal/input/blockwise"
	"github.com/xmlrows/xmlrows/internal/input/deflate64"
)

var (
	errPassword = errors.New("it needs a password; unpack the archive first")
	errMethod   = errors.New("the settings of its compression method are damaged")
)

func (u *unpacker) sevenZip(s layer, stored *io.SectionReader, progress func(n int64)) error {
	registerSevenZipMethods()
	counted := &countedReaderAt{ReaderAt: stored}
	archive, err := sevenzip.NewReader(counted, stored.Size())
	if isEncrypted(err) {
		return named(s.name, explain(sevenZipFormat, errPassword))
	} else if err != nil {
		return named(s.name, explain(sevenZipFormat, errIndex))
	}
	counted.progress = progress
	s.steady = true
	for _, file := range archive.File {
		if u.ctx.Err() != nil {
			return errStopped
		}
		if member, wanted := u.member(s, file.Name, file.Mode()); wanted {
			if err := u.sevenZipMember(member, file); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *unpacker) sevenZipMember(s layer, file *sevenzip.File) error {
	sevenZipCores.Store(int64(u.options.Cores))
	r, err := file.Open()
	if err != nil {
		return named(s.name, explain(sevenZipFormat, sevenZipCause(err)))
	}
	defer r.Close() //nolint:errcheck // reading reports every fault
	return u.unpack(s, explainedReader{&sevenZipReader{reader: r, want: file.CRC32}, sevenZipFormat})
}

func isEncrypted(err error) bool {
	failure, ok := errors.AsType[*sevenzip.ReadError](err)
	return ok && failure.Encrypted
}

// sevenZipCause takes the library's wrapping off an error.
func sevenZipCause(err error) error {
	if isEncrypted(err) {
		return errPassword
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// A sevenZipReader checks a member's checksum, which the library leaves to its caller.
type sevenZipReader struct {
	reader    io.Reader
	sum, want uint32 // want is 0 if the archive has none
}

func (z *sevenZipReader) Read(p []byte) (int, error) {
	n, err := z.reader.Read(p)
	z.sum = crc32.Update(z.sum, crc32.IEEETable, p[:n])
	switch {
	case err == nil:
	case err != io.EOF: //nolint:errorlint // a wrapped EOF is a failure
		err = unexpected(sevenZipCause(err))
	case z.want != 0 && z.sum != z.want:
		err = errors.New("a checksum is wrong")
	}
	return n, err
}

type countedReaderAt struct {
	io.ReaderAt
	progress func(n int64) // may be nil
}

func (c *countedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.ReaderAt.ReadAt(p, offset)
	if c.progress != nil {
		c.progress(int64(n))
	}
	return n, err
}

// sevenZipCores is Options.Cores for the member being opened, as the library passes a method
// nothing of its caller's. Jobs that open members at the same instant may swap counts, but not text.
var sevenZipCores atomic.Int64

// A sevenZipMethod returns the text of r, which has the given size.
type sevenZipMethod func(r *bufio.Reader, settings []byte, size uint64) (io.Reader, error)

// registerSevenZipMethods replaces the library's methods with ones that are faster or heed our limit on memory.
var registerSevenZipMethods = sync.OnceFunc(func() {
	register := func(id string, settingsSize int, method sevenZipMethod) {
		decompressor := func(s []byte, size uint64, in []io.ReadCloser) (io.ReadCloser, error) {
			if len(in) != 1 || len(s) != settingsSize {
				return nil, errMethod
			}
			text, err := method(bufio.NewReaderSize(in[0], headSize), s, size)
			return io.NopCloser(text), err
		}
		sevenzip.RegisterDecompressor([]byte(id), decompressor)
	}
	register("\x21", 1, func(r *bufio.Reader, settings []byte, _ uint64) (io.Reader, error) {
		return blockwise.NewLZMA2(r, settings[0], int(sevenZipCores.Load())), nil
	})
	register("\x04\x02\x02", 0, func(r *bufio.Reader, _ []byte, _ uint64) (io.Reader, error) {
		return blockwise.NewBzip2(r, int(sevenZipCores.Load())), nil
	})
	register("\x04\x01\x09", 0, func(r *bufio.Reader, _ []byte, _ uint64) (io.Reader, error) {
		return deflate64.NewReader(r), nil
	})
	register("\x03\x01\x01", 5, readLZMA)
	register("\x03\x04\x01", 5, readPPMd)
})

// readLZMA takes a byte of settings and the dictionary's size.
func readLZMA(r *bufio.Reader, settings []byte, size uint64) (io.Reader, error) {
	if min(uint64(binary.LittleEndian.Uint32(settings[1:])), size) > blockwise.MaxDictionary {
		return nil, blockwise.ErrDictionary
	}
	header := binary.LittleEndian.AppendUint64(slices.Clone(settings), size)
	return lzma.NewReader(bufio.NewReader(io.MultiReader(bytes.NewReader(header), r)))
}

// readPPMd takes the model's order and size.
func readPPMd(r *bufio.Reader, settings []byte, size uint64) (io.Reader, error) {
	memory := binary.LittleEndian.Uint32(settings[1:])
	if memory > blockwise.MaxDictionary {
		return nil, blockwise.ErrDictionary
	}
	model, err := ppmd.NewH7zReader(r, int(settings[0]), int(memory), int(size))
	return guardedReader{&model}, err
}

// A guardedReader reports the panic with which a decoder meets damaged data.
type guardedReader struct{ reader io.Reader }

func (g guardedReader) Read(p []byte) (n int, err error) {
	defer func() {
		if recover() != nil {
			n, err = 0, errors.New("the stream is damaged")
		}
	}()
	return g.reader.Read(p)
}
