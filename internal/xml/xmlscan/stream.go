package xmlscan

import (
	"bytes"
	"cmp"
	gocontext "context"
	"errors"
	"io"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// Stream takes a document through three stages. Read and Accept each take the
// blocks in order, one call at a time; Prescan may run on many blocks at once.
// A Stream can be Reset for one document after another.
type Stream struct {
	// FitsLabel, if set, reports whether a later document that declares an encoding, or none, has been decoded right.
	FitsLabel func(label string) bool
	// Judge, if set, has its say on each block before Accept returns it.
	Judge Judge

	options Options
	cutter  cutter
	outline outline
	inRoot  atomic.Pointer[context] // of the latest document whose prolog is accepted
	backlog backlog

	// The state of Accept.
	context    context
	location   Location
	sequence   int
	unfinished [][]byte // markup that an earlier block did not finish, in pieces
	heldBytes  int
	awaits     string
	padding    *Error // set once padding has started; see Block.padding

	freeMu sync.Mutex
	free   []*Block
}

// NewStream returns a stream, to be Reset before use.
func NewStream(o Options) *Stream {
	o.BlockSize = max(cmp.Or(o.BlockSize, DefaultBlockSize), 8)
	return &Stream{options: o}
}

// Reset starts a document, which must be UTF-8. reread may be nil; otherwise it
// holds the same bytes as r, and r is trusted not to block.
func (s *Stream) Reset(r io.Reader, reread io.ReaderAt) {
	buf := s.cutter.buf[:0]
	if s.cutter.pending != nil {
		buf = nil // an abandoned read may still write to it
	}
	s.cutter = cutter{reader: r, size: s.options.BlockSize, records: s.options.Records, mayBlock: reread == nil, buf: buf}
	s.inRoot.Store(nil)
	s.backlog.reset(reread)
	s.context, s.location, s.sequence = context{}, Location{Line: 1, Column: 1}, 0
	s.unfinished, s.heldBytes, s.padding = nil, 0, nil
}

// Close frees what the current document holds.
func (s *Stream) Close() {
	s.Reset(nil, nil)
	for _, b := range s.free {
		idleBlocks.Put(b.emptied(nil))
	}
	clear(s.free)
	s.free = s.free[:0]
}

// idleBlocks spares a program that converts many small documents a new buffer for each.
var idleBlocks sync.Pool

// emptied keeps only the block's memory.
func (b *Block) emptied(owner *Scanner) *Block {
	*b = Block{
		Tape: Tape{Nodes: b.Nodes, areas: b.areas}, input: b.input, Faults: b.Faults, Roots: b.Roots,
		twin: b.twin, owner: owner,
	}
	return b
}

// Seen returns the paths of all documents so far.
func (s *Stream) Seen() Seen { return s.outline.seen() }

// Read returns the next block, or nil if a slow reader has nothing yet. After
// final is true it must not be called again, unless the stream is rewound. with
// is the scanner that is likely to scan the block.
func (s *Stream) Read(ctx gocontext.Context, with *Scanner) (b *Block, final bool) {
	b = s.newBlock(with)
	b.fitsLabel = s.FitsLabel
	if s.backlog.take(b) {
		return b, b.deferred.last || b.readErr != nil
	}
	if !s.cutter.next(ctx, b) {
		s.Release(b)
		return nil, false
	}
	return b, b.ending == endsDocument || b.readErr != nil || s.cutter.spent
}

// Prescan scans a block on a guess of what precedes it. It is optional.
func (s *Stream) Prescan(with *Scanner, b *Block) {
	if b.deferred != nil {
		with.scan(b, b.deferred.from)
	} else if from := s.inRoot.Load(); from != nil {
		guessed := *from
		guessed.crowded = math.MaxUint64
		if guessed.open = s.outline.guess(b.input, from.isLater); guessed.open != nil {
			with.hasGuessed = true
			with.scan(b, guessed)
			if s.Judge != nil && b.failure == nil {
				s.preview(with, b)
			}
		}
	}
}

// Accept completes the next block, scanning it unless Prescan guessed right. It
// returns nil if the block is all in the middle of some markup.
func (s *Stream) Accept(with *Scanner, b *Block) *Block {
	if was := b.deferred; was != nil {
		if !b.scanned {
			with.scan(b, was.from)
		}
		b.Start, b.Sequence, b.Last, b.Err = was.start, was.sequence, was.last, was.err
		b.blemishes, b.Breaches = was.blemishes, was.breaches
		b.spoilRecords()
		if b.readErr != nil {
			b.Last, b.Err = true, ReadError(b.Start, b.readErr)
		}
		return b
	}
	afterPadding := s.dropAfterPadding(b)
	isGuessed := b.scanned && s.unfinished == nil && b.failure == nil && s.context.allowsGuess(&b.from)
	if !isGuessed {
		s.outline.add(b.newNames, false)
	}
	if s.unfinished != nil && !s.join(b) {
		s.Release(b)
		return nil
	}
	if !isGuessed {
		with.scan(b, s.context)
	}
	b.from.crowded = s.context.crowded
	b.to.crowded |= s.context.crowded & (depthBit(b.inheritedDepth)<<1 - 1)
	s.outline.add(b.newNames, true)
	s.outline.noteOpen(b.to.open)
	// A scanner that has guessed may know names from a later block, whose guess is yet to be judged.
	if len(s.outline.doubted) > 0 || !isGuessed && with.hasGuessed {
		s.outline.addTape(b)
	}
	if len(b.Roots) > 0 && b.to.sawRoot {
		inRoot := b.to
		s.inRoot.Store(&inRoot)
	}
	b.Start, b.Sequence = s.location, s.sequence
	locator := b.Locator()
	s.context, s.location = b.to, locator.Locate(len(b.Raw))
	s.sequence++
	s.notePadding(b)
	if s.Judge != nil {
		s.judge(with, b)
	}

	rest := b.input[len(b.Raw):]
	switch {
	case b.Err != nil: // the judge's
	case afterPadding != nil:
		b.Err = afterPadding
	case b.failure != nil:
		b.Err = &Error{Location: locator.Locate(b.failure.pos), Fault: b.failure.err}
		if b.Sequence == 0 {
			b.Err.Fault = nameFormat(b.input, b.failure.err)
		}
	case b.readErr != nil:
		b.Err = ReadError(locator.Locate(len(b.input)), b.readErr)
		if errors.Is(b.readErr, io.ErrUnexpectedEOF) && b.to.hasElement() {
			asCutOff(b.Err.Fault)
		}
	case s.heldBytes > MaxToken:
		b.Err = &Error{Location: s.location, Fault: fault.New(fault.OverLimit,
			"the text or markup that starts here is longer than %d MB, which is the limit; it may be unclosed", MaxToken>>20)}
	case len(rest) > 0:
		s.unfinished, s.awaits = [][]byte{bytes.Clone(rest)}, b.awaits
	}
	s.heldBytes = len(rest)
	b.Last = b.Err != nil || b.ending == endsDocument
	return b
}

// join puts unfinished markup in front of the block. If the block cannot finish
// it, join keeps the block's bytes too and returns false.
func (s *Stream) join(b *Block) bool {
	previous := s.unfinished[len(s.unfinished)-1]
	seam := append(bytes.Clone(previous[max(0, len(previous)-2):]), b.input[:min(2, len(b.input))]...)
	awaited := []byte(s.awaits)
	ready := b.ending == endsDocument || b.readErr != nil || b.ending == endsAtTag && s.awaits == "<" ||
		bytes.Contains(b.input, awaited) || bytes.Contains(seam, awaited)
	s.heldBytes += len(b.input)
	b.scanned = false
	if s.heldBytes > MaxToken {
		b.input, b.ending, s.unfinished = b.input[:0], endsAnywhere, nil
		return true
	}
	if !ready {
		s.unfinished = append(s.unfinished, bytes.Clone(b.input))
		return false
	}
	joined := padded(nil, max(s.heldBytes, s.options.BlockSize))
	for _, piece := range s.unfinished {
		joined = append(joined, piece...)
	}
	b.input, s.unfinished = append(joined, b.input...), nil
	return true
}

// newBlock prefers memory that the scanner's core has used last.
func (s *Stream) newBlock(with *Scanner) *Block {
	s.freeMu.Lock()
	defer s.freeMu.Unlock()
	at := len(s.free) - 1
	for at >= 0 && s.free[at].owner != with {
		at--
	}
	if at < 0 && len(s.free) <= spareBlocks {
		if b, ok := idleBlocks.Get().(*Block); ok {
			return b.emptied(with)
		}
		return &Block{owner: with}
	}
	b := s.free[max(at, 0)]
	s.free = slices.Delete(s.free, max(at, 0), max(at, 0)+1)
	return b.emptied(with)
}

// spareBlocks is how many free blocks are left to other scanners before one is taken from them.
const spareBlocks = 2

// Release gives back a block's memory for reuse.
func (s *Stream) Release(b *Block) {
	if cap(b.input)+cap(b.areas[textArea])+cap(b.areas[decodedArea]) > 8*DefaultBlockSize {
		return // it grew for one huge value
	}
	s.freeMu.Lock()
	defer s.freeMu.Unlock()
	s.free = append(s.free, b)
}
