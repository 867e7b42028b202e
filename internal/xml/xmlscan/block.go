package xmlscan

import (
	"bytes"
	"fmt"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/sys/simd"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlindex"
)

// padding is the count of zero bytes kept after a block, so that the scanner
// can load whole words near its end. No markup holds a zero byte.
const padding = xmlindex.Padding

// Location is a place in a document. Line and Column start at 1, and Column
// counts bytes.
type Location struct {
	Offset       int64
	Line, Column int
}

// Error is a fault in a document.
type Error struct {
	Location
	Fault *fault.Error
	Cause error // the reader's error, if that is what ended the document
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %v", e.Line, e.Column, e.Fault) }
func (e *Error) Unwrap() error { return e.Cause }

// ReadError returns a reader's error as a fault at a place.
func ReadError(at Location, cause error) *Error {
	return &Error{Location: at, Fault: fault.From(cause, fault.Unreadable), Cause: cause}
}

// InFile returns the error as users get it. A panic is not the document's fault.
func (e *Error) InFile(name string) error {
	if fault.IsPanic(e.Cause) {
		return e.Cause
	}
	return e.Fault.InDocument(name, e.Line, e.Column, e.Cause)
}

// Fault is an error that was confined to one record.
type Fault struct {
	Node int32 // the record
	Pos  int
	Err  *fault.Error
	// Breach is set if the record is well-formed, but a Judge has refused it.
	Breach *Breach
}

// context is all that the scan of a block needs to know of the earlier ones.
type context struct {
	open                         *Name // the innermost open element, or the document
	dtd                          *dtd.DTD
	started, sawDoctype, sawRoot bool
	standalone                   bool
	isLater                      bool // it is not the file's first document
	hasMark                      bool // it starts with a byte-order mark, which outranks its label
	hasOtherLabel                bool // the latest declaration names another encoding than the text was read in
	// crowded has a bit for the depth of each open record inside which another
	// record may have started. Where such a one ends is not certain.
	crowded uint64
}

// allowsGuess reports whether a scan from the guessed context gives what one from this would.
func (c *context) allowsGuess(guessed *context) bool {
	return c.sawRoot && samePlace(guessed.open, c.open) && guessed.hasOtherLabel == c.hasOtherLabel &&
		(c.open.Parent == nil || guessed.dtd.Equal(c.dtd))
}

// ending is what is known of the bytes that follow a block.
type ending uint8

const (
	endsAnywhere ending = iota
	endsAtTag           // the next byte is '<'
	endsDocument
)

// Block is a stretch of a file and its tape. Nodes[0] is the document that it starts
// in, and Nodes[:Inherited] stand for the wanted elements that were open there.
// Each later document is one more tree, at the End of the one before.
// The values of Spanning nodes cover only this block.
type Block struct {
	Tape
	Raw          []byte // the bytes that the tape covers
	Start        Location
	Sequence     int // the block's number in its document
	Inherited    int32
	Open         int32 // the innermost wanted element still open at the end, or -1
	Faults       []Fault
	Breaches     []Breach // if the stream has a Judge
	Roots        []Root
	LastDocument int32  // the node of the document that the block ends in
	Last         bool   // nothing follows, though perhaps only because of Err
	Err          *Error // the document is ill-formed just after the tape

	owner     *Scanner
	input     []byte // as read: Raw and any unfinished markup after it
	ending    ending
	readErr   error
	fitsLabel func(label string) bool
	deferred  *deferredBlock // set when the block has been read before
	scanned   bool
	twin      *Block // the memory for its complete tape
	previewed *Block // the complete tape that the Judge has seen, if any
	from, to  context
	newNames  []*Name
	newlines  int    // in Raw
	awaits    string // what must come before the rest of input can be scanned
	failure   *failure
	// padding is what the padding that ends the block would be, if anything followed it.
	padding   *failure
	blemishes Blemishes
	// inheritedDepth is that of the innermost record that is open throughout.
	inheritedDepth int
}

// Locator turns positions in a block into Locations. It is quickest when they
// come in order or lie near the block's end.
type Locator struct {
	block *Block
	pos   int
	lines int // line ends before pos
	start int // of pos's line, or -1 if that began in an earlier block
}

// Locator returns a new Locator for the block.
func (b *Block) Locator() Locator { return Locator{block: b, start: -1} }

// Locate returns the Location of a position in the block.
func (l *Locator) Locate(pos int) Location {
	b := l.block
	if pos < l.pos {
		*l = b.Locator()
	}
	lines := l.lines
	if rest := len(b.Raw) - pos; rest >= 0 && rest < pos-l.pos {
		lines = b.newlines - simd.Newlines(b.Raw[pos:])
	} else {
		lines += simd.Newlines(b.input[l.pos:pos])
	}
	if lines != l.lines {
		l.start = l.pos + bytes.LastIndexAny(b.input[l.pos:pos], "\r\n") + 1
	}
	l.pos, l.lines = pos, lines
	column := pos - l.start + 1
	if l.start < 0 {
		column = b.Start.Column + pos
	}
	return Location{Offset: b.Start.Offset + int64(pos), Line: b.Start.Line + lines, Column: column}
}

// padded returns buf with room for n bytes and the padding, keeping its content.
func padded(buf []byte, n int) []byte {
	if cap(buf) < n+padding {
		return append(make([]byte, 0, n+padding), buf...)
	}
	return buf
}
