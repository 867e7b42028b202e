package xmlscan

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/fault"
)

// Judge holds a file to further rules than XML's, such as a schema's. It sees tapes made with [Complete].
type Judge interface {
	// Preview may be called for many blocks at once, in any order, before they have a Start.
	Preview(b *Block)
	// Decide is called once for each block, in order. isPreviewed says that Preview has seen this very tape.
	Decide(b *Block, isPreviewed bool) []Breach
}

// Breach is a fault that a Judge has found.
type Breach struct {
	Location       // what the message points at, which may lie in an earlier block
	Name     *Name // of the element or attribute there
	Fault    *fault.Error
	Pos      int // the start of the markup in this block at which it came to light
	Depth    int // of the element, open at Pos, that it spoils
}

// InXSI is set in the Symbol of a name in XSINamespace, on a complete tape.
const InXSI Symbol = 1 << URIShift

// Complete returns the filter for every element, attribute and text but the blank text beside elements.
func Complete() Filter { return complete{} }

// complete reads records and undeclared prefixes as another filter does, if it has one.
type complete struct{ like Filter }

func (c complete) Child(local, uri string) Filter {
	if c.like == nil {
		return c
	}
	return complete{c.like.Child(local, uri)}
}

func (complete) Attribute(_, _ string) bool { return true }

func (complete) Symbol(_, uri string) Symbol {
	if uri == XSINamespace {
		return InXSI
	}
	return 0
}

func (c complete) Wants() Wants {
	const all = WantSelf | WantText | WantWords
	if c.like == nil {
		return all
	}
	return all | c.like.Wants()&WantRecovery
}

func (c complete) GuessNamespace(kind Symbol, prefix, local string) string {
	if guesser, ok := c.like.(PrefixGuesser); ok {
		return guesser.GuessNamespace(kind, prefix, local)
	}
	return ""
}

// completeTape returns a scanned block with a complete tape. Unless it has one, a second scanner makes that from
// the same bytes while they are in the cache, so that a judge changes nothing about the tape that gives rows.
func (s *Scanner) completeTape(b *Block) *Block {
	if s.options.Filter == Complete() {
		return b
	}
	if s.twin == nil {
		options := s.options
		options.Filter = complete{options.Filter}
		s.twin = NewScanner(options)
	}
	if b.twin == nil {
		b.twin = &Block{}
	}
	twin := b.twin.emptied(nil)
	twin.input, twin.ending, twin.fitsLabel = b.Raw, endsAtTag, b.fitsLabel
	if b.ending == endsDocument && b.failure == nil && len(b.Raw) == len(b.input) {
		twin.ending = endsDocument
	}
	following := (*[padding]byte)(b.input[len(b.Raw) : len(b.Raw)+padding])
	kept := *following
	s.twin.scan(twin, b.from)
	*following = kept
	if b.failure == nil && twin.failure != nil {
		b.failure = twin.failure // no part of a file may go unjudged
	}
	return twin
}

func (s *Stream) preview(with *Scanner, b *Block) {
	b.previewed = with.completeTape(b)
	s.Judge.Preview(b.previewed)
}

// judge gives an accepted block its breaches. Unless its tape is complete, they spoil their records, and the
// block ends before the first that no record holds.
func (s *Stream) judge(with *Scanner, b *Block) {
	judged, isPreviewed := b.previewed, b.previewed != nil
	if !isPreviewed {
		judged = with.completeTape(b)
	}
	judged.Start = b.Start
	b.Breaches = s.Judge.Decide(judged, isPreviewed)
	if judged == b {
		return
	}
	for i, breach := range b.Breaches {
		if s.options.Recover && b.recordOf(breach) >= 0 {
			continue
		}
		b.Breaches = b.Breaches[:i]
		b.input, b.ending = b.input[:judged.startOfRow(breach, s.options.Records)], endsAtTag
		with.scan(b, b.from)
		b.failure, b.readErr = nil, nil
		b.Err = &Error{Location: breach.Location, Fault: breach.WithPath()}
		break
	}
	b.spoilRecords()
}

// WithPath returns the fault with its path in the reason.
func (b Breach) WithPath() *fault.Error {
	worded := *b.Fault
	worded.Reason = b.Name.Path() + ": " + worded.Reason
	return &worded
}

// spoiled returns the innermost element on the tape that a breach spoils and that passes a test, or -1.
func (b *Block) spoiled(breach Breach, passes func(*Name) bool) int32 {
	after, _ := slices.BinarySearchFunc(b.Nodes, breach.Pos+1, func(n Node, pos int) int { return int(n.Pos) - pos })
	for i := int32(after) - 1; i > 0; i = b.Nodes[i].Parent {
		n, name := &b.Nodes[i], b.Names[b.Nodes[i].Name]
		if n.Kind() == Element && breach.Pos < int(n.After) && name.Depth <= breach.Depth && passes(name) {
			return i
		}
	}
	return -1
}

func (b *Block) recordOf(breach Breach) int32 {
	return b.spoiled(breach, func(name *Name) bool { return name.Filter.Wants()&WantRecovery != 0 })
}

// startOfRow returns where to end a block so that the record which holds a breach gives no row.
func (b *Block) startOfRow(breach Breach, records []string) int {
	breach.Depth = MaxDepth
	i := b.spoiled(breach, func(name *Name) bool { return slices.Contains(records, name.Local) })
	if i < b.Inherited || holdsRecord(b, i, breach.Pos, records) {
		return breach.Pos
	}
	return int(b.Nodes[i].Pos)
}

// holdsRecord reports whether an element is the parent of a record that starts before pos.
func holdsRecord(b *Block, element int32, pos int, records []string) bool {
	return slices.ContainsFunc(b.Nodes[element+1:b.Nodes[element].End], func(n Node) bool {
		return n.Kind() == Element && int(n.Pos) < pos && slices.Contains(records, b.Names[n.Name].Local)
	})
}

// spoilRecords marks the record of each breach as an ill-formed one is marked.
func (b *Block) spoilRecords() {
	for i := range b.Breaches {
		breach := &b.Breaches[i]
		if record := b.recordOf(*breach); record >= 0 && spoil(b.Nodes, record) {
			b.Faults = append(b.Faults, Fault{Node: record, Pos: breach.Pos, Err: breach.Fault, Breach: breach})
		}
	}
	if len(b.Breaches) > 0 {
		slices.SortStableFunc(b.Faults, func(x, y Fault) int { return x.Pos - y.Pos })
	}
}

// DeclaresUnparsedEntity reports whether the DTD at the block's start or end declares the name with NDATA.
func (b *Block) DeclaresUnparsedEntity(name []byte) bool {
	return b.from.dtd.IsUnparsed(name) || b.to.dtd.IsUnparsed(name)
}
