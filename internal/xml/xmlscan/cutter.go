package xmlscan

import (
	"bytes"
	gocontext "context"
	"encoding/binary"
	"io"
	"math/bits"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
)

// DefaultBlockSize lets a block, its tape and its rows share a 1 MB cache.
const DefaultBlockSize = 256 << 10

// patience is how long a block waits to be filled before what has come is used.
const patience = 250 * time.Millisecond

// cutter reads a document and cuts it into blocks, just before a start tag if
// it can. A cut is only a guess: one inside a comment costs time, never a node.
type cutter struct {
	reader   io.Reader
	size     int
	records  []string
	mayBlock bool
	// isPiece means that the document goes on after the reader; spent, that the reader has ended.
	isPiece, spent bool
	// buf[from:] is read but not yet handed out.
	buf     []byte
	from    int
	pending chan readResult // a read into buf that has not returned
}

type readResult struct {
	n   int
	err error
}

// next fills the block. It returns false if the reader is slow and nothing has come.
func (c *cutter) next(ctx gocontext.Context, b *Block) bool {
	var spare []byte
	if c.pending == nil {
		// Read into the block's own buffer, which this core is likely to have cached.
		c.buf, c.from, spare, b.input = append(padded(b.input[:0], c.size), c.buf[c.from:]...), 0, c.buf[:0], nil
	}
	err := c.fill(ctx)
	data := c.buf[c.from:]
	b.ending, b.readErr = endsAnywhere, nil
	cut := len(data)
	switch ended := err == io.EOF; { //nolint:errorlint // a wrapped EOF is a fault, such as a cut-off archive
	case ended && c.isPiece:
		b.ending, c.spent = endsAtTag, true
	case ended:
		b.ending = endsDocument
	case err != nil:
		if r, size := utf8.DecodeLastRune(data); r == utf8.RuneError && size == 1 {
			cut = lastCharacter(data) // the error has cut it in two
		}
		b.readErr = err
	case c.pending != nil:
		if cut = bytes.LastIndexByte(data, '>') + 1; cut == 0 {
			return false
		}
	default:
		cut, b.ending = findCut(data, c.records)
	}
	if c.pending != nil || c.from > 0 {
		b.input = append(padded(b.input[:0], c.size), data[:cut]...)
		c.from += cut
	} else {
		b.input, c.buf = data[:cut], append(spare, data[cut:]...)
	}
	return true
}

// fill reads until the buffer is full, the reader fails, or patience runs out.
func (c *cutter) fill(ctx gocontext.Context) error {
	var timeout <-chan time.Time
	for len(c.buf) < c.size {
		var got readResult
		room := c.buf[len(c.buf):c.size]
		if !c.mayBlock {
			got.n, got.err = c.reader.Read(room)
		} else {
			if timeout == nil {
				timeout = time.After(patience)
			}
			if c.pending == nil {
				c.pending = readInBackground(c.reader, room)
			}
			select {
			case got = <-c.pending:
				c.pending = nil
			case <-timeout:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		c.buf = c.buf[:len(c.buf)+got.n]
		if got.err != nil {
			return got.err
		}
	}
	return nil
}

func readInBackground(r io.Reader, room []byte) chan readResult {
	done := make(chan readResult, 1)
	go func() {
		var got readResult
		got.err = fault.Catch(func() (err error) {
			got.n, err = r.Read(room)
			return err
		})
		done <- got
	}()
	return done
}

// These bound the search for a good cut, which one core makes while the others may wait. They cover a
// row of a thousand cells: where that is cut in two, each of its columns may copy all the cells.
const lookBack, lookBackTags = 32 << 10, 2048

// findCut returns the last start tag that seems to be outside comments and
// CDATA. It prefers a record's, since a record cut in two costs more.
func findCut(data []byte, records []string) (int, ending) {
	last, tags := 0, 0
	for end := quotedTail(data); last == 0 || len(records) > 0 && last-end < lookBack && tags < lookBackTags; {
		if end = lastBracket(data[:end]); end <= len(data)/2 {
			break
		}
		name := data[end+1:][:xmlchar.NameLength(data[end+1:])]
		if len(name) == 0 {
			continue
		}
		if slices.Contains(records, string(name[bytes.IndexByte(name, ':')+1:])) {
			if last > 0 && isCommentedOut(data[end:last]) {
				break
			}
			return prologStart(data, end)
		}
		last = max(last, end)
		tags++
	}
	if last > 0 {
		return prologStart(data, last)
	}
	return lastCharacter(data), endsAnywhere
}

// isCommentedOut reports whether a comment ends in the markup before one starts.
func isCommentedOut(markup []byte) bool {
	before, _, ends := bytes.Cut(markup, []byte("-->"))
	return ends && !bytes.Contains(before, []byte("<!--"))
}

// lastBracket is bytes.LastIndexByte for '<', which goes byte by byte. This takes a word at a time, and passes
// over long text by the forward search, which has vectors.
func lastBracket(data []byte) int {
	const step, ones = 256, 0x0101010101010101
	for len(data) > step {
		for range step / 8 {
			rest := len(data) - 8
			others := binary.LittleEndian.Uint64(data[rest:]) ^ '<'*ones
			if brackets := ^(others&(0x7F*ones) + 0x7F*ones | others) & (0x80 * ones); brackets != 0 {
				return rest + (bits.Len64(brackets)-1)/8
			}
			data = data[:rest]
		}
		for len(data) > step && bytes.IndexByte(data[len(data)-step:], '<') < 0 {
			data = data[:len(data)-step]
		}
	}
	return bytes.LastIndexByte(data, '<')
}

// lastCharacter returns where the last character, which may be incomplete, starts.
func lastCharacter(data []byte) int {
	for at := len(data) - 1; at >= max(0, len(data)-utf8.UTFMax); at-- {
		if utf8.RuneStart(data[at]) {
			return at
		}
	}
	return len(data)
}

// quotedTail returns where the last comment or CDATA section starts, if no start
// tag seems to follow it; otherwise the length of data.
func quotedTail(data []byte) int {
	last := -1
	for pos := max(1, len(data)-lookBack); ; pos++ {
		at := bytes.IndexByte(data[pos:], '!')
		if at < 0 {
			break
		}
		if pos += at; data[pos-1] == '<' && closerOf(data[pos-1:]) != "" {
			last = pos - 1
		}
	}
	if last < 0 {
		return len(data)
	}
	for t := nextTag(data, last); t.end >= 0; t = nextTag(data, t.end) {
		if !t.closes {
			return len(data)
		}
	}
	return last
}
