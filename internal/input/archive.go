package input

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/charmap"

	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// member returns the layer for a member of the archive s, if it is one to read.
func (u *unpacker) member(s layer, name string, mode fs.FileMode) (layer, bool) {
	if !utf8.ValidString(name) { // zip's old character set
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	junk := strings.Contains(name, "/"+macFolder+"/") || strings.HasPrefix(path.Base(name), "._")
	wanted := !junk && mode.IsRegular() && u.options.wantsMember(name)
	hidden := strings.HasPrefix(path.Base(name), ".")
	if !wanted && !junk && !hidden && !mode.IsDir() {
		u.passOver(s.name + name)
	}
	member := layer{name: s.name + name, steady: s.steady, inArchive: true, layers: s.layers + 1}
	member.isIncidental, member.isSigned = isPDFName(name), s.isSigned
	return member, wanted
}

func (u *unpacker) passOver(name string) {
	if u.options.Member == "" && u.options.PassOver != nil {
		u.options.PassOver(name)
	}
}

// tar reads one archive after another, as "cat" joins them. Reaching the end of
// r also has any compression around it checked.
func (u *unpacker) tar(s layer, r *bufio.Reader) error {
	for {
		if err := u.tarMembers(s, r); err != nil {
			return err
		}
		if err := skipPadding(r); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return named(s.name, err)
		}
	}
}

func (u *unpacker) tarMembers(s layer, r io.Reader) error {
	archive := tar.NewReader(endlessReader{r})
	for u.ctx.Err() == nil {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return named(s.name, explain(tarFormat, err))
		}
		if header.Typeflag == tar.TypeXGlobalHeader { // a comment, such as git archive writes
			continue
		}
		member, wanted := u.member(s, header.Name, header.FileInfo().Mode())
		switch {
		case !wanted:
		case header.Typeflag == tar.TypeLink:
			err = named(member.name, fmt.Errorf("this member is a hard link to %s; unpack the archive first", header.Linkname))
		default:
			err = u.unpack(member, explainedReader{archive, tarFormat})
		}
		if err != nil {
			return err
		}
	}
	return errStopped
}

// An endlessReader makes running out of bytes an error. Package tar would take
// an archive that is cut off between two members for a whole one.
type endlessReader struct{ reader io.Reader }

func (e endlessReader) Read(p []byte) (int, error) {
	n, err := e.reader.Read(p)
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure already
		if n > 0 {
			return n, nil
		}
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// An indexedReader reads a format whose index is at its end. progress may be nil.
type indexedReader func(s layer, stored *io.SectionReader, progress func(n int64)) error

// indexed returns the reader for such a format, and nil for any other.
func (u *unpacker) indexed(kind format) indexedReader {
	switch kind {
	case zipFormat:
		return u.zip
	case sevenZipFormat:
		return u.sevenZip
	case pdfFormat:
		return u.pdf
	}
	return nil
}

var errIndex = errors.New("its index is missing or damaged; the file may be cut off")

// spooled copies r to a temporary file, and reads that.
func (u *unpacker) spooled(s layer, r io.Reader, read indexedReader) error {
	file, err := spool.TempFile()
	if err != nil {
		return named(s.name, err)
	}
	defer file.Close() //nolint:errcheck // everything has been read
	var size int64
	for u.ctx.Err() == nil {
		n, err := io.CopyN(file, r, chunkSize)
		size += n
		if errors.Is(err, io.EOF) {
			return read(s, io.NewSectionReader(file, 0, size), nil)
		}
		if err != nil {
			return named(s.name, err)
		}
	}
	return errStopped
}

// zipMethods are the methods besides deflate, by their numbers in the zip specification.
var zipMethods = [...]struct {
	number uint16
	kind   format
}{{9, deflate64Format}, {12, bzip2Format}, {93, zstdFormat}, {95, xzFormat}}

func (u *unpacker) zip(s layer, stored *io.SectionReader, progress func(n int64)) error {
	archive, err := zip.NewReader(stored, stored.Size())
	if errors.Is(err, zip.ErrFormat) {
		err = errIndex
	}
	if err != nil {
		return named(s.name, explain(zipFormat, err))
	}

	// Members are read one at a time, so they share a buffer and an inflater.
	raw := newBuffered(nil)
	defer freeBuffered(raw)
	counter := Options{Progress: progress}
	inflater := inflaters.Get().(io.ReadCloser)
	defer inflaters.Put(inflater)
	archive.RegisterDecompressor(zip.Store, func(r io.Reader) io.ReadCloser { return io.NopCloser(counter.counted(r, 0)) })
	archive.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser {
		raw.Reset(counter.counted(r, 0))
		return orFailing(inflater, inflater.(flate.Resetter).Reset(raw, nil))
	})
	for _, method := range zipMethods {
		archive.RegisterDecompressor(method.number, func(r io.Reader) io.ReadCloser {
			raw.Reset(counter.counted(r, 0))
			return orFailing(decompress(method.kind, raw, u.options.Cores))
		})
	}

	s.steady = true
	for _, file := range archive.File {
		if u.ctx.Err() != nil {
			return errStopped
		}
		if member, wanted := u.member(s, file.Name, file.Mode()); wanted {
			if err := u.zipMember(member, file); err != nil {
				return err
			}
		}
	}
	return nil
}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func orFailing(r io.ReadCloser, err error) io.ReadCloser {
	if err != nil {
		return io.NopCloser(&stickyReader{err: err})
	}
	return r
}

func (u *unpacker) zipMember(s layer, file *zip.File) error {
	const encrypted = 1 // a bit of the flags
	if file.Flags&encrypted != 0 {
		return named(s.name, errors.New("this member needs a password; unpack the archive first"))
	}
	r, err := file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return named(s.name, fmt.Errorf("zip compression method %d is not supported; unpack the archive first", file.Method))
	}
	if err != nil {
		return named(s.name, explain(zipFormat, err))
	}
	defer r.Close() //nolint:errcheck // reading reports every fault
	return u.unpack(s, explainedReader{r, zipFormat})
}
