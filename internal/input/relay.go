package input

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// These bound what is unpacked ahead to 10 MB. A document's share, 2 MB, is a
// block for each of eight cores.
const (
	chunkSize      = 128 << 10
	chunksAhead    = 16
	documentsAhead = 3
)

// errStopped unwinds the goroutine that runs ahead, once nobody wants more.
var errStopped = errors.New("reading has stopped")

var chunkBuffers = sync.Pool{New: func() any { return new([chunkSize]byte) }}

// A chunk is some of a document, and the error that follows it.
type chunk struct {
	buffer *[chunkSize]byte
	data   []byte
	err    error
}

// A handover passes a document, or the error that ends them, to the caller's goroutine.
type handover struct {
	document Document
	err      error
	release  func() // may be nil
}

// unpackAhead yields the documents that a goroutine finds in r.
func (o Options) unpackAhead(s layer, r io.Reader, yield func(Document, error) bool) {
	parent := o.Context
	if parent == nil {
		parent = context.Background()
	}
	ctx, stop := context.WithCancel(parent)
	handovers := make(chan handover, documentsAhead)
	u := &unpacker{options: o, ctx: ctx, handovers: handovers}
	go func() {
		defer close(handovers)
		if err := fault.Catch(func() error { return u.run(s, r) }); err != nil {
			_ = u.hand(handover{document: Document{Name: s.name, Size: -1}, err: err})
		}
	}()
	defer func() {
		stop()
		// A stream may keep the goroutine in a read for ever. It ends when that returns.
		if s.steady {
			for range handovers { //nolint:revive // waits for the end
			}
		}
	}()

	for open := true; open; {
		var h handover
		select {
		case h, open = <-handovers:
		case <-parent.Done():
		}
		if err := parent.Err(); err != nil {
			yield(Document{Name: s.name, Size: -1}, named(s.name, err))
			return
		}
		open = open && yield(h.document, h.err)
		if h.release != nil {
			h.release()
		}
	}
}

func (u *unpacker) hand(h handover) error {
	select {
	case u.handovers <- h:
		return nil
	case <-u.ctx.Done():
		return errStopped
	}
}

// relay hands over a document and feeds it from text, until the caller is done with it.
func (u *unpacker) relay(document Document, text io.Reader, steady bool) error {
	next := readChunk(text, steady)
	if errors.Is(next.err, io.EOF) {
		whole, buffer := bytes.NewReader(next.data), next.buffer
		document.Reader, document.Reread, document.Size = whole, whole, whole.Size()
		return u.hand(handover{document: document, release: func() { chunkBuffers.Put(buffer) }})
	}

	ctx, release := context.WithCancel(u.ctx)
	chunks := make(chan chunk, chunksAhead)
	defer close(chunks)
	document.Reader = &relayReader{chunks: chunks, stopped: ctx.Done()}
	if err := u.hand(handover{document: document, release: release}); err != nil {
		return err
	}
	for {
		select {
		case chunks <- next:
		case <-ctx.Done():
		}
		if next.err != nil || ctx.Err() != nil {
			u.endedInDocument = errors.Is(next.err, io.ErrUnexpectedEOF)
			return nil
		}
		next = readChunk(text, steady)
	}
}

// readChunk fills a chunk if r is steady, and otherwise takes what has come.
func readChunk(r io.Reader, steady bool) chunk {
	c := chunk{buffer: chunkBuffers.Get().(*[chunkSize]byte)}
	size := 0
	c.err = fault.Catch(func() (err error) { // so that it reaches whoever reads the document
		for err == nil && size < chunkSize && (steady || size == 0) {
			var n int
			n, err = r.Read(c.buffer[size:])
			size += n
		}
		return err
	})
	c.data = c.buffer[:size]
	return c
}

// A relayReader shares only channels with the rest, so a Read that its caller
// has given up on may safely outlive the document.
type relayReader struct {
	chunks  <-chan chunk
	stopped <-chan struct{}
	current chunk
}

func (r *relayReader) Read(p []byte) (int, error) {
	n := 0
	for {
		copied := copy(p[n:], r.current.data)
		n, r.current.data = n+copied, r.current.data[copied:]
		if len(r.current.data) > 0 {
			return n, nil
		}
		if r.current.buffer != nil {
			chunkBuffers.Put(r.current.buffer)
			r.current.buffer = nil
		}
		if r.current.err != nil || n > 0 && len(r.chunks) == 0 {
			return n, r.current.err
		}
		open := false
		select {
		case r.current, open = <-r.chunks:
		case <-r.stopped:
		}
		if !open {
			r.current.err = errStopped
		}
	}
}
