package xmlscan

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/sys/simd"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlindex"
)

// Limits on a document.
const (
	// MaxDepth is hundreds of times the depth of any known format, and keeps
	// recursive code over the tree within a few megabytes of stack.
	MaxDepth = 10_000
	// MaxToken bounds one text, tag, comment or CDATA section. It is held two or
	// three times on its way to a cell, which stays under 256 MB.
	MaxToken = 64 << 20
	// maxExpansion bounds what entities and attribute defaults may add to one
	// block: 64 times its usual size.
	maxExpansion = 16 << 20
)

// Options say how documents are scanned.
type Options struct {
	Filter    Filter
	DTD       *dtd.External
	Strict    bool     // refuse all that XML forbids, even where it has one meaning
	Recover   bool     // confine faults to the records that hold them, where that is certain
	BlockSize int      // 0 means a size that suits a core's cache
	Records   []string // local names of the elements before which blocks are best cut
}

// indexedText is text being scanned: a block, or an entity's replacement text. src
// is followed by readable padding, and the bitmaps mark the bytes that end a
// plain run of text or of an attribute value.
type indexedText struct {
	src                  []byte
	textStops, attrStops []byte
	pos                  int
}

// index builds the bitmaps.
func (s *indexedText) index() (newlines int, clean bool) {
	size := xmlindex.BitmapLen(len(s.src))
	s.textStops = slices.Grow(s.textStops[:0], size)[:size]
	s.attrStops = slices.Grow(s.attrStops[:0], size)[:size]
	return xmlindex.Index(s.src, s.textStops, s.attrStops)
}

// Scanner scans one block at a time and remembers the markup it has met.
// Use one per goroutine.
type Scanner struct {
	indexedText
	// nodes[:count] is the tape so far; the rest is room.
	nodes   []Node
	count   int32
	current int32 // the innermost open element on the tape
	shape   *shape
	point   *point
	text    []byte
	decoded []byte
	tag     openTag

	context
	options Options
	block   *Block
	shapes  shapeCache
	twin    *Scanner // for a Judge

	hasGuessed bool // it has scanned a block ahead of its turn

	attrs     []rawAttribute
	scratch   []byte
	spare     point
	openText  int32 // the text node that more character data would join, or 0
	safe      checkpoint
	entity    entityScan
	expansion int
	doctype   doctypeCache
	declared  declarationCache
	asciiFrom int      // how far mislabelled text has been checked
	misread   *failure // its first character that is not ASCII
	mayBeCut  bool     // the file's last text is not taken for whole

	failure *failure
	awaits  string
	faults  []Fault

	blemishes blemishMarks
}

// checkpoint is the latest place where a block may end.
type checkpoint struct {
	pos, text, faults int
	count             int32
}

// failure is an error whose line is not yet known.
type failure struct {
	pos   int
	err   *fault.Error
	final bool // no record can be set aside for it
}

// NewScanner returns a scanner for any number of documents.
func NewScanner(o Options) *Scanner { return &Scanner{options: o} }

// scan fills in the block's tape, given what precedes it.
func (s *Scanner) scan(b *Block, from context) {
	b.from, b.scanned, s.block = from, true, b
	b.previewed = nil
	s.shapes.prepare(s, from.dtd)
	known := len(s.shapes.names)

	newlines := s.scanChecked()
	if s.failure != nil && b.ending == endsDocument {
		newlines = s.rescanIfCutOff()
	}

	b.blemishes, b.padding = s.takeBlemishes(s.pos), nil
	if s.failure != nil {
		s.takePadding()
	}

	b.Raw = b.input[:s.pos]
	b.newlines = newlines - simd.Newlines(b.input[s.pos:])
	b.Nodes, b.Names = s.nodes[:s.count], s.shapes.names
	b.newNames = b.Names[min(known, len(b.Names)):]
	b.areas = [4][]byte{rawArea: b.input, textArea: s.text, decodedArea: s.decoded}
	b.Faults, b.failure, b.awaits = s.faults, s.failure, s.awaits
	if s.open = s.shape.name; s.options.Recover && s.failure == nil {
		s.findCrowded()
	}
	b.to = s.context
}

// scanChecked checks the block's characters and scans it. It returns the count of its line ends.
func (s *Scanner) scanChecked() int {
	b := s.block
	clear(b.input[len(b.input) : len(b.input)+padding])
	s.src = b.input
	newlines, clean := s.index()
	var stop *failure
	if !clean {
		stop = s.checkCharacters()
		clean = stop == nil
	}
	if s.options.Recover {
		stop = nil // the record that holds it may be set aside
	}
	s.scanUpTo(stop)
	if s.hasOtherLabel {
		s.checkASCII(s.reached())
	}
	if s.misread != nil {
		s.scanUpTo(s.misread)
	}
	if s.options.Recover && (!clean || len(s.faults) > 0) {
		if stop = s.confineFaults(clean); stop != nil {
			s.scanUpTo(stop)
			s.confineFaults(false)
		}
	}
	return newlines
}

// scanUpTo scans the block, or only as far as a fault that is already known.
func (s *Scanner) scanUpTo(stop *failure) {
	b := s.block
	s.src = b.input
	if stop != nil {
		s.src = b.input[:stop.pos]
		s.index()
		// Like the padding, a zero byte stops every prediction.
		hidden := b.input[stop.pos]
		b.input[stop.pos] = 0
		defer func() { b.input[stop.pos] = hidden }()
	}
	s.begin()
	s.run()
	if s.openText != 0 && s.failure == nil && s.awaits == "" && !s.endsBeforeMarkup() {
		s.short("<") // more of the same text node may follow
	}
	unfinished := s.pos
	if s.awaits != "" {
		s.pos, s.count = s.safe.pos, s.safe.count
		if s.text = s.text[:s.safe.text]; stop == nil && b.ending != endsDocument {
			s.faults = s.faults[:s.safe.faults] // the next block finds them again
		}
	}
	switch {
	case s.failure != nil:
	case stop != nil:
		s.failure = stop
	case b.ending == endsDocument:
		s.endFile(unfinished)
	}
	b.Open = s.current
	for i := s.current; i >= 0; i = s.nodes[i].Parent {
		s.nodes[i].Symbol |= Spanning
		s.finish(i, s.pos)
	}
	if b.ending == endsDocument && s.failure == nil {
		b.Open = -1
	}
}

// reached returns the end of what the scan has looked at, including a byte at fault.
func (s *Scanner) reached() int {
	if s.failure == nil {
		return s.pos
	}
	return min(max(s.pos, s.failure.pos+1), len(s.block.input))
}

// begin starts the tape with stand-ins for the open elements.
func (s *Scanner) begin() {
	b := s.block
	s.context, s.pos, s.count, s.current = b.from, 0, 0, -1
	s.nodes = b.Nodes[:cap(b.Nodes)]
	s.text, s.decoded = nonNil(b.areas[textArea][:0]), nonNil(b.areas[decodedArea][:0])
	s.failure, s.awaits, s.faults = nil, "", b.Faults[:0]
	s.openText, s.expansion = 0, 0
	b.Roots, b.LastDocument = b.Roots[:0], 0
	s.declared.text, s.asciiFrom, s.misread = nil, 0, nil
	s.enter(s.open)
	b.Inherited = s.count
}

func (s *Scanner) enter(name *Name) {
	if name == nil || name.Parent == nil {
		s.shape = s.shapes.document
	} else {
		s.enter(name.Parent)
		s.shape = s.shapes.child(s, s.shape, name)
	}
	s.point = &s.shape.first
	if s.shape.kept {
		s.push(s.shape.symbol|Spanning, 0)
	}
}

// run alternates between prediction and the general routines.
func (s *Scanner) run() {
	for s.pos < len(s.src) {
		s.reserve()
		from := s.pos
		stop := s.predict()
		if s.pos != from {
			s.openText = 0
		}
		switch stop {
		case stopForRoom:
			continue
		case stopInContent:
			if s.shape.parent == nil && s.predictRoot() {
				continue
			}
		case stopAtValue:
			if s.finishPredictedValue() {
				continue
			}
			s.abandonTag()
		case stopInTag:
			if s.follow(s.shape.tagEdges, s.pos) {
				continue
			}
			s.abandonTag()
		}
		if s.pos < len(s.src) && !s.step(stop == stopInContent) && !s.resynchronize() {
			return
		}
	}
	if s.point.inTag {
		s.abandonTag()
		s.step(false)
	}
}

// step takes the next text or markup by the general routines. It returns false
// on a failure, or if the block ends too early.
func (s *Scanner) step(mayPredict bool) bool {
	lead := s.pos
	if s.src[s.pos] != '<' {
		if !s.characterData() {
			return false
		}
		// Only white space that nobody reads can be part of a prediction.
		if s.pos == len(s.src) || s.shape.collects && s.shape.wants&WantWords == 0 || len(xmlchar.Trim(s.src[lead:s.pos])) > 0 {
			return true
		}
		if s.shape.collects && s.point == &s.shape.first && s.pos+1 < len(s.src) && s.src[s.pos+1] == '/' {
			return true // it is all that the element holds
		}
	}
	if mayPredict && s.pos+1 < len(s.src) && s.src[s.pos+1] != '!' && s.follow(s.shape.contentEdges, lead) {
		return true
	}
	return s.markup(lead)
}

// mark notes that the block may end here.
func (s *Scanner) mark() {
	if s.entity.depth == 0 {
		s.safe = checkpoint{pos: s.pos, text: len(s.text), faults: len(s.faults), count: s.count}
	}
}

// reserve makes room for a node, and for one more so that prediction can go on.
func (s *Scanner) reserve() {
	if int(s.count)+2 > len(s.nodes) {
		s.grow()
	}
}

// grow expects the rest of the block to be like its start, since each step touches fresh memory.
func (s *Scanner) grow() {
	const least, most = 256, 32 << 10
	done := s.blockPos(s.pos) + 1
	expected := int64(s.count) * int64(len(s.block.input)-done) / int64(done)
	s.nodes = slices.Grow(s.nodes, least+int(min(max(expected*9/8, 0), most)))
	s.nodes = s.nodes[:cap(s.nodes)]
}

// add appends a node with no children.
func (s *Scanner) add(symbol Symbol, name int32, pos, from, to int) {
	s.reserve()
	n := &s.nodes[s.count] // a literal would be built on the stack, and its copy would stall
	n.Symbol, n.Name, n.End, n.Parent = symbol, name, s.count+1, s.current
	n.From, n.To, n.Pos, n.After = int32(from), int32(to), int32(s.blockPos(pos)), 0
	s.count++
}

// push adds the element of the current shape and makes it the current node.
func (s *Scanner) push(symbol Symbol, pos int) {
	s.add(symbol|inText, s.shape.index, pos, len(s.text), len(s.text))
	s.current = s.count - 1
}

func (s *Scanner) finish(i int32, after int) {
	n := &s.nodes[i]
	n.End, n.To, n.After = s.count, int32(len(s.text)), int32(s.blockEnd(after))
}

// pop closes the current element.
func (s *Scanner) pop() {
	if s.shape.kept {
		i := s.current
		s.finish(i, s.pos)
		s.current = s.nodes[i].Parent
		if s.shape.passage && s.count == i+1 && i >= s.block.Inherited {
			s.count = i
		}
	}
	s.point, s.shape = &s.shape.after, s.shape.parent
}

func (s *Scanner) fail(pos int, format string, args ...string) bool {
	return s.failWith(pos, illFormed(sprintf(format, args)))
}

func (s *Scanner) failWith(pos int, err *fault.Error) bool {
	s.failure = &failure{pos: s.blockPos(pos), err: s.entity.explain(err)}
	return false
}

// refuse is fail for a fault that is never confined to a record.
func (s *Scanner) refuse(pos int, format string, args ...string) bool {
	return s.refuseWith(pos, illFormed(sprintf(format, args)))
}

func (s *Scanner) refuseWith(pos int, err *fault.Error) bool {
	s.failWith(pos, err)
	s.failure.final = true
	return false
}

func (s *Scanner) overLimit(pos int, format string, args ...string) bool {
	return s.refuseWith(pos, &fault.Error{Kind: fault.OverLimit, Reason: sprintf(format, args)})
}

func illFormed(reason string) *fault.Error {
	return &fault.Error{Kind: fault.IllFormed, Reason: reason}
}

// dtdFault returns a fault of its own for an error of the dtd package, cut to a readable length.
func dtdFault(err error) *fault.Error {
	f := fault.From(err, fault.IllFormed)
	f.Reason = sprintf("%s", []string{f.Reason})
	return f
}

// short reports that the source ends before the given text.
func (s *Scanner) short(awaits string) bool {
	if s.entity.depth > 0 {
		return s.fail(s.pos, "markup is not finished")
	}
	s.awaits = awaits
	return false
}

// sprintf fills each %s with a piece of the document, cut to a readable length.
func sprintf(format string, args []string) string {
	const longest = 400
	var text strings.Builder
	for _, arg := range args {
		if len(arg) > longest {
			arg = strings.ToValidUTF8(arg[:longest], "") + "..."
		}
		before, after, _ := strings.Cut(format, "%s")
		text.WriteString(before + arg)
		format = after
	}
	return text.String() + format
}

// found describes the character at pos for a message.
func (s *Scanner) found(pos int) string {
	r, _ := utf8.DecodeRune(s.src[pos:])
	return fmt.Sprintf("%q", r)
}
