package input

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// maxLayers stops an archive that holds itself. A .xml.gz in a .tar.gz in a zip has four.
const maxLayers = 8

// A layer is a file, or what one of its layers holds.
type layer struct {
	name      string
	steady    bool // reads never wait for a writer
	inArchive bool
	layers    int // unwrapped so far
	// storedFormat is set if the layer is read from an *io.SectionReader.
	storedFormat format
	// isIncidental is set for a PDF that a folder or archive holds. Most have no XML, which is no fault.
	isIncidental bool
	isSigned     bool // it is in a p7m envelope
}

// An unpacker unwraps one file, on a goroutine of its own.
type unpacker struct {
	options         Options
	ctx             context.Context
	handovers       chan<- handover
	documents       int                  // found so far
	endedInDocument bool                 // the last one is cut off
	outermost       format               // of the archives
	unpacked        [maxLayers + 1]int64 // bytes at each depth
}

var bufferedReaders = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, headSize) }}

func newBuffered(r io.Reader) *bufio.Reader {
	buffered := bufferedReaders.Get().(*bufio.Reader)
	buffered.Reset(&stickyReader{reader: r})
	return buffered
}

func freeBuffered(buffered *bufio.Reader) {
	buffered.Reset(nil)
	bufferedReaders.Put(buffered)
}

func (u *unpacker) run(s layer, r io.Reader) error {
	var err error
	if read := u.indexed(s.storedFormat); read != nil {
		u.outermost = s.storedFormat
		err = read(s, r.(*io.SectionReader), u.options.Progress)
	} else {
		err = u.unpack(s, u.options.counted(r, 0))
	}
	switch {
	case u.options.Salvage && u.endedInDocument && errors.Is(err, io.ErrUnexpectedEOF):
		return nil // the archive ends where that document has said
	case err != nil || u.documents > 0 || s.isIncidental:
		return err
	case u.outermost == pdfFormat && u.options.Member == "":
		return named(s.name, errors.New("this PDF has no XML attached; the text of its pages cannot be read"))
	case u.options.Member != "":
		return named(s.name, fmt.Errorf("the archive has no member that matches %q", u.options.Member))
	}
	return named(s.name, fault.New(fault.Unreadable, "the archive has %v", u.options.noneWanted("member")).
		Advise("%s chooses others", fault.Member.Name()))
}

// unpack hands over the documents in r.
func (u *unpacker) unpack(s layer, r io.Reader) error {
	if s.layers > maxLayers {
		return named(s.name, fault.New(fault.OverLimit,
			"archives and compression are nested more than %d deep, which is the limit", maxLayers))
	}
	buffered := newBuffered(u.limited(s, r))
	look := peekInto(buffered)
	kind := formatOf(look)
	if kind == plain && s.isIncidental && !u.options.namesMember(s.name) {
		defer freeBuffered(buffered)
		u.passOver(s.name)
		return nil
	}
	if kind == plain {
		return u.document(s, buffered)
	}
	defer freeBuffered(buffered)
	if read := u.indexed(kind); read != nil {
		u.outermost = cmp.Or(u.outermost, kind)
		return u.spooled(s, buffered, read)
	}
	if kind == tarFormat {
		u.outermost = cmp.Or(u.outermost, kind)
		return u.tar(s, buffered)
	}
	inner, err := decompress(kind, buffered, u.options.Cores)
	if err != nil {
		return named(s.name, explain(kind, err))
	}
	defer inner.Close() //nolint:errcheck // only frees memory
	s.layers++
	s.isSigned = s.isSigned || kind == signedFormat
	return u.unpack(s, explainedReader{inner, kind})
}

// document hands over the text in buffered, and frees that unless the caller may still read it.
func (u *unpacker) document(s layer, buffered *bufio.Reader) error {
	u.documents++
	c, err := u.options.xmlEncoding(peekInto(buffered))
	fitsLabel := u.options.labelTest(c)
	if u.options.AsVersion1 {
		c = c.strictISO()
	}
	usual := u.options.csvDelimiter(s.name, peekInto(buffered))
	text := io.Reader(&stickyReader{err: err}) // the fault is this document's, not the archive's
	if err == nil {
		text = c.decode(buffered)
	}
	document := Document{Name: s.name, InArchive: s.inArchive, IsSigned: s.isSigned, Size: -1, IsMislabelled: c.isMislabelled}
	document.FitsLabel = fitsLabel
	if usual != 0 {
		document.CSV, text = u.options.openCSV(text, usual)
	} else if c.isUTF8() && s.layers == 0 && !s.steady {
		// A plain stream needs no work, so the caller reads it without a copy.
		document.Reader = text
		return u.hand(handover{document: document})
	}
	defer freeBuffered(buffered)
	return u.relay(document, text, s.steady)
}
