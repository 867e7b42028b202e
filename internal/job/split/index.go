package split

import (
	"encoding/binary"
	"slices"

	"github.com/xmlrows/xmlrows/internal/sys/spool"
)

// entry is a place where the document may be cut, or a piece: a stretch of an
// ancestor's own bytes (its tags and fields). Entries are in document order,
// and an ancestor's pieces are linked. The file is the outermost ancestor, then a document.
type entry struct {
	from, to int64
	next     int64 // the number of the ancestor's next piece
	flags    entryFlags
}

type entryFlags uint8

const (
	isCut entryFlags = 1 << iota
	opens
	closes
	endsInText
)

// textBreak follows a piece that ends in text, which would otherwise run on
// into the next piece's: that changes text(), and may spell ]]>.
const textBreak = "<!---->"

// size is what a piece takes in a part that leaves out what follows it.
func (e entry) size() int64 {
	if e.flags&endsInText != 0 {
		return e.to - e.from + int64(len(textBreak))
	}
	return e.to - e.from
}

const (
	entrySize = 3*8 + 1
	linkAt    = 2 * 8
	// maxHeld keeps the index of a split into some ten thousand parts off the disk.
	maxHeld = 40_000 * entrySize
	// An indexReader caches at most 800 KB: the page it is on, and those of the open ancestors.
	pageEntries, cachedPages = 1024, 32
)

// index is a list of entries: the latest in memory, the rest in a temporary file.
type index struct {
	file   *spool.File
	stored int64 // entries in file
	held   []byte
	limit  int // on len(held)
	err    error
}

func (x *index) len() int64 { return x.stored + int64(len(x.held)/entrySize) }

func (x *index) add(e entry) {
	if len(x.held) >= x.limit {
		x.store(x.held, x.stored*entrySize)
		x.stored, x.held = x.len(), x.held[:0]
	}
	for _, n := range [...]int64{e.from, e.to, e.next} {
		x.held = binary.LittleEndian.AppendUint64(x.held, uint64(n))
	}
	x.held = append(x.held, byte(e.flags))
}

func (x *index) store(data []byte, at int64) {
	if x.file == nil && x.err == nil {
		x.file, x.err = spool.TempFile()
	}
	if x.err == nil {
		_, x.err = x.file.WriteAt(data, at)
	}
}

// link makes the entry that is added next follow a piece.
func (x *index) link(piece int64) {
	if piece >= x.stored {
		binary.LittleEndian.PutUint64(x.held[(piece-x.stored)*entrySize+linkAt:], uint64(x.len()))
	} else {
		x.store(binary.LittleEndian.AppendUint64(nil, uint64(x.len())), piece*entrySize+linkAt)
	}
}

// truncate keeps the first n entries.
func (x *index) truncate(n int64) {
	x.stored = min(x.stored, n)
	x.held = x.held[:(n-x.stored)*entrySize]
}

func (x *index) close() {
	if x.file != nil {
		_ = x.file.Close() // its content is no longer wanted
	}
}

// indexReader reads a finished index, for one goroutine.
type indexReader struct {
	index *index
	pages [cachedPages]struct {
		first int64
		data  []byte
	}
}

func (c *indexReader) at(n int64) (entry, error) {
	x := c.index
	first, data := x.stored, x.held
	if n < x.stored {
		first = n - n%pageEntries
		page := &c.pages[n/pageEntries%cachedPages]
		if page.data == nil || page.first != first {
			page.first, page.data = first, slices.Grow(page.data[:0], pageEntries*entrySize)[:min(pageEntries, x.stored-first)*entrySize]
			if _, err := x.file.ReadAt(page.data, first*entrySize); err != nil {
				return entry{}, err
			}
		}
		data = page.data
	}
	data = data[(n-first)*entrySize:]
	number := func(at int) int64 { return int64(binary.LittleEndian.Uint64(data[at:])) }
	return entry{from: number(0), to: number(8), next: number(linkAt), flags: entryFlags(data[entrySize-1])}, nil
}

// pieces visits an ancestor's pieces, given the number of its first, until visit returns false.
func (c *indexReader) pieces(first int64, visit func(entry) bool) error {
	for n := first; ; {
		piece, err := c.at(n)
		if err != nil || !visit(piece) || piece.flags&closes != 0 {
			return err
		}
		n = piece.next
	}
}
