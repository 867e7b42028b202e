// Package input turns files, folders, archives and streams into XML documents in UTF-8.
//
// Plain UTF-8 goes straight to the caller. Anything else is unpacked and decoded
// by a goroutine that runs a few megabytes ahead (unpack.go, relay.go).
package input

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/xmlrows/xmlrows/internal/input/csvinput"
)

// Options say how to find and read documents. The zero value is usable.
type Options struct {
	// Encoding, if set, outranks byte-order marks and declarations.
	Encoding string
	// AsVersion1 reads ISO-8859-1 and -9 with control characters from 0x80 to 0x9F, and refuses a CSV row
	// with any control character. The offsets in a version 1 cursor count the text that way.
	AsVersion1 bool
	// StrictXML refuses all that XML forbids. Whoever scans the documents must heed it too.
	StrictXML bool
	// Salvage takes what a cut-off file has. Whoever scans the documents must heed it too.
	Salvage bool
	// CSV, unless it is zero, also says that whatever is not named as XML is CSV.
	CSV csvinput.Options
	// Stdin is what "-" stands for. It defaults to os.Stdin.
	Stdin io.Reader
	// Member, if set, is a pattern for the names or paths of the archive members to read.
	Member string
	// PassOver is told of each file of a folder or archive that is left out for its name
	// or kind, perhaps on another goroutine. It is not told of those that Member leaves out.
	PassOver func(name string)
	// Progress is told of each n further raw bytes read, perhaps on another goroutine.
	Progress func(n int64)
	// Context, if set, ends the wait for a stream that has nothing to give yet.
	Context context.Context
	// Cores is how many blocks of a file may be unpacked at once. 0 means one for each core.
	Cores int
	// MaxUnpacked, unless it is 0, is the most bytes that one file may unpack to.
	MaxUnpacked int64

	isIncidental bool // as in layer, for the file being read
}

// Validate returns an error if no input could be read with the options.
func (o Options) Validate() error {
	if !doublestar.ValidatePattern(o.Member) {
		return fmt.Errorf("%q is not a pattern for a member's name, such as '*.gpx'", o.Member)
	}
	return cmp.Or(CheckEncoding(o.Encoding), o.CSV.Validate())
}

// A Document is one XML text. It is valid until the next is asked for.
type Document struct {
	Name      string
	InArchive bool
	// Reader gives UTF-8 without a byte-order mark. Text that was UTF-8 already
	// is not checked; other invalid text ends in a fault.BadEncoding.
	Reader io.Reader
	// Reread is nil, or holds the same bytes as Reader, which then never blocks.
	Reread io.ReaderAt
	Size   int64 // of Reread, or -1
	// IsMislabelled is set if the text declares UTF-16, and is read as UTF-8.
	IsMislabelled bool
	// IsSigned is set if it came in a p7m envelope, whose signature was not checked.
	IsSigned bool
	// FitsLabel, unless it is nil, reports whether a later document in the text is decoded
	// right if it declares this encoding.
	FitsLabel func(label string) bool
	// CSV is set if the XML stands for a CSV text.
	CSV *csvinput.Layout

	check func() error // see CheckUnchanged
}

// Documents yields the documents in r, which may be compressed or an archive.
// An error starts with the name of the file, and ends the sequence.
func Documents(name string, r io.Reader, o Options) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		if section, err := remainder(r); err != nil {
			yield(Document{Name: name, Size: -1}, named(name, err))
		} else if section != nil {
			o.fromWatched(name, section, section.Size(), yield)
		} else {
			o.fromStream(name, r, yield)
		}
	}
}

// Documents opens the file and yields its documents, as the function Documents does.
func (f File) Documents(o Options) iter.Seq2[Document, error] {
	if f.selection != nil {
		return f.selectedDocuments(o)
	}
	o.isIncidental = f.isIncidental
	if f.recording != nil && f.history() == nil {
		return f.recording.documents(f, o)
	}
	if f.reader != nil {
		return Documents(f.Path, f.reader, o)
	}
	if f.Path == stdinPath && f.history() == nil { // an opened file may have that name
		return Documents(stdinName, o.stdin(), o)
	}
	if f.Info == nil || !f.Info.Mode().IsRegular() {
		return o.fromPipe(f.Path)
	}
	return func(yield func(Document, error) bool) {
		watch, file, err := f.open()
		if file != nil {
			defer file.Close() //nolint:errcheck // only read
		}
		if err != nil {
			yield(Document{Name: f.Path, Size: -1}, named(f.Path, err))
			return
		}
		o.fromWatched(f.Path, watch, watch.Size(), yield)
	}
}

// fromPipe opens what is not known to be a regular file.
func (o Options) fromPipe(path string) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(Document{Name: path, Size: -1}, named(path, err))
			return
		}
		defer file.Close() //nolint:errcheck // only read
		Documents(path, file, o)(yield)
	}
}

func (o Options) stdin() io.Reader {
	if o.Stdin == nil {
		return os.Stdin
	}
	return o.Stdin
}

// headSize is how far a declaration is looked for, and the size below which a file is read whole.
const headSize = 64 << 10

var heads = sync.Pool{New: func() any { return new([headSize]byte) }}

// fromStored reads bytes that never keep a reader waiting.
func (o Options) fromStored(name string, stored io.ReaderAt, size int64, yield func(Document, error) bool) {
	buffer := heads.Get().(*[headSize]byte)
	defer heads.Put(buffer)
	n, err := stored.ReadAt(buffer[:], 0)
	head := buffer[:n]
	if errors.Is(err, io.EOF) {
		stored, size, err = bytes.NewReader(head), int64(n), nil
	}
	if err != nil {
		yield(Document{Name: name, Size: -1}, named(name, err))
		return
	}

	look := func(n int) []byte { return head[:min(n, len(head))] }
	kind := formatOf(look)
	if kind == plain && !o.isIncidental {
		if text, err := o.xmlEncoding(look); err == nil && text.isUTF8() {
			mark := int64(text.mark)
			section := io.NewSectionReader(stored, mark, size-mark)
			if usual := o.csvDelimiter(name, look); usual != 0 {
				yield(o.storedCSV(name, section, mark, usual), nil)
			} else {
				yield(Document{
					Name: name, Reader: o.counted(section, mark), Reread: section, Size: section.Size(),
					IsMislabelled: text.isMislabelled, FitsLabel: o.labelTest(text),
				}, nil)
			}
			return
		}
	}
	whole := layer{name: name, steady: true, storedFormat: kind, isIncidental: o.isIncidental}
	o.unpackAhead(whole, io.NewSectionReader(stored, 0, size), yield)
}

func (o Options) fromStream(name string, r io.Reader, yield func(Document, error) bool) {
	if file, ok := r.(*os.File); ok {
		enlargePipe(file)
	}
	o.unpackAhead(layer{name: name}, r, yield)
}

// counted reports to Progress the bytes skipped before r, and then those read from it.
func (o Options) counted(r io.Reader, skipped int64) io.Reader {
	if o.Progress == nil {
		return r
	}
	if skipped > 0 {
		o.Progress(skipped)
	}
	return &countedReader{r, o.Progress}
}

type countedReader struct {
	reader   io.Reader
	progress func(n int64)
}

func (c *countedReader) Read(p []byte) (int, error) {
	n, err := c.reader.Read(p)
	if n > 0 {
		c.progress(int64(n))
	}
	return n, err
}
