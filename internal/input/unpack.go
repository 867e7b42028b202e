package input

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input/csvinput"
)

// maxLayers stops an archive that holds itself. A .xml.gz in a .tar.gz in a zip has four.
const maxLayers = 8

// A layer is a file, or what one of its layers holds.
type layer struct {
	name      string
	steady    bool // reads never wait for a writer
	inArchive bool
	layers    int // unwrapped so far
}

// An unpacker unwraps one file, on a goroutine of its own.
type unpacker struct {
	options   Options
	ctx       context.Context
	handovers chan<- handover
	documents int // found so far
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
	if stored, ok := r.(*io.SectionReader); ok && isZip(stored) {
		err = u.zip(s, stored, stored.Size(), u.options.Progress)
	} else {
		err = u.unpack(s, u.options.counted(r, 0))
	}
	switch {
	case err != nil || u.documents > 0:
		return err
	case u.options.Member != "":
		return named(s.name, fmt.Errorf("the archive has no member that matches %q", u.options.Member))
	}
	return named(s.name, fault.New(fault.Unreadable, "the archive has %v", u.options.noneWanted("member")).
		Advise("%s chooses others", fault.Member.Name()))
}

func isZip(stored io.ReaderAt) bool {
	var magic [4]byte
	size, _ := stored.ReadAt(magic[:], 0)
	return formatOf(func(n int) []byte { return magic[:min(n, size)] }) == zipFormat
}

// unpack hands over the documents in r.
func (u *unpacker) unpack(s layer, r io.Reader) error {
	if s.layers > maxLayers {
		return named(s.name, fault.New(fault.OverLimit,
			"archives and compression are nested more than %d deep, which is the limit", maxLayers))
	}
	buffered := newBuffered(r)
	look := peekInto(buffered)
	kind := formatOf(look)
	if kind == plain {
		return u.document(s, buffered)
	}
	defer freeBuffered(buffered)
	switch kind {
	case zipFormat:
		return u.spooledZip(s, buffered)
	case tarFormat:
		return u.tar(s, buffered)
	}
	inner, err := decompress(kind, buffered)
	if err != nil {
		return named(s.name, explain(kind, err))
	}
	defer inner.Close() //nolint:errcheck // only frees memory
	s.layers++
	return u.unpack(s, explainedReader{inner, kind})
}

// document hands over the text in buffered, and frees that unless the caller may still read it.
func (u *unpacker) document(s layer, buffered *bufio.Reader) error {
	u.documents++
	c, err := u.options.xmlEncoding(peekInto(buffered))
	if u.options.StrictISO {
		c = c.strictISO()
	}
	usual := u.options.csvDelimiter(s.name, peekInto(buffered))
	text := io.Reader(&stickyReader{err: err}) // the fault is this document's, not the archive's
	if err == nil {
		text = c.decode(buffered)
	}
	document := Document{Name: s.name, InArchive: s.inArchive, Size: -1, IsMislabelled: c.isMislabelled}
	if usual != 0 {
		document.CSV, text = csvinput.Open(text, usual, u.options.CSV)
	} else if c.isUTF8() && s.layers == 0 && !s.steady {
		// A plain stream needs no work, so the caller reads it without a copy.
		document.Reader = text
		return u.hand(handover{document: document})
	}
	defer freeBuffered(buffered)
	return u.relay(document, text, s.steady)
}
