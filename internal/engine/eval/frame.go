package eval

import (
	"cmp"
	"slices"
	"sync/atomic"

	"fmt"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Frame is an element that spans blocks, or the document. Its content is never
// at hand. Instead, everything that an expression may ask of it is folded as
// the content streams past.
//
// Only the stitcher writes to a frame. Walkers read a field after the flag
// beside it is set.
type Frame struct {
	Tree     Tree // the element and its attributes
	State    *projected
	Captures []Capture // one for each of state.folds
	Before   []Tally   // its earlier siblings, folded; like the parent's captures

	Closed  atomic.Bool
	Text    []byte
	Damage  string
	Tainted bool
	End     int64      // the offset after it
	After   []*Capture // its later siblings; like the parent's captures

	HasRoot atomic.Bool // of the document: its root element has been accepted

	XmlKnown atomic.Bool
	Xml      []byte

	// For bookmarks: the length of its start tag, and how much of it a resumed run has missed.
	TagSize                 int
	MissesStart, MissesRest bool

	Ended   bool
	Through int        // the last block whose text it has taken
	Keepers []*Capture // lists that hold it
}

func (f *Frame) Node() Node { return Node{&f.Tree, 0} }

func (f *Frame) ResetCaptures() {
	f.Captures = make([]Capture, len(f.State.Folds))
	for i, fold := range f.State.Folds {
		f.Captures[i].Fold, f.Captures[i].Done = fold, fold.Side != AllChildren
	}
}

func (f *Frame) MayBeDamaged() bool { return f.State.Wanted&xmlscan.WantRecovery != 0 }

// Slot returns the index of a fold's capture.
func (f *Frame) Slot(of *Fold) int {
	i, found := slices.BinarySearchFunc(f.State.Folds, of.Id, func(f *Fold, id int) int { return cmp.Compare(f.Id, id) })
	if !found {
		panic("engine: a frame is asked for a fold that was not planned at " + f.Node().Path())
	}
	return i
}

// Span is a Spanning node of a block, and the run of whole children that it has there.
type Span struct {
	Frame    *Frame
	From, To int32
	Before   []Tally
	After    []*Capture
}

// Fold is a downward path, and what is kept of the nodes it selects.
type Fold struct {
	Id      int
	Pattern Pattern
	Reducer Reducer
	Side    side
	Results ir.Places
}

// side says which of a frame's children a fold takes.
type side uint8

const (
	AllChildren     side = iota
	EarlierChildren      // than some child, for preceding-sibling
	LaterChildren        // for following-sibling
)

// Capture is a fold at work on one frame.
type Capture struct {
	Tally
	Fold   *Fold
	Done   bool
	FedAt  int // the last block after which something could still feed it
	Held   int64
	Result Result

	Known     atomic.Bool
	Published atomic.Pointer[Result]
}

// Result is what walkers may know of a capture.
type Result struct {
	Tally
	Final bool
	// For a reducer that expects one node: the blocks in which that came, and in
	// which a second node or a fault followed it, or 0. They stay 0 where bad records
	// are set aside: rows then wait until the node is known to be the only one.
	FirstAt, UpsetAt int
	Upset            xmlscan.Location
}

// Publish shows walkers a capture that is done, or that has the one node it expects.
func (c *Capture) Publish() {
	was := c.Published.Load()
	if c.Done && (was == nil || !was.Final) || was == nil && c.Result.FirstAt != 0 {
		now := c.Result
		now.Tally, now.Final = c.Tally, c.Done
		c.Published.Store(&now)
		c.Known.Store(true)
	}
}

// Read returns a capture's tally, or stops the machine. scratch may hold the result.
func (m *Machine) Read(c *Capture, scratch *Tally) (t *Tally, assumed bool) {
	if m.Role == Feeding && c.Done {
		return &c.Tally, false
	}
	if m.Role != walking || !c.Known.Load() {
		m.Await(&c.Known)
		return scratch.reset(), false
	}
	r := c.Published.Load()
	// Which of the two errors a second match gives must not depend on how far
	// the stitcher happens to be.
	if r.Final && r.UpsetAt <= max(m.Horizon, r.FirstAt) {
		return &r.Tally, false
	}
	m.Assumed = append(m.Assumed, c)
	scratch.reset().Nodes, scratch.Count = append(scratch.Nodes[:0], r.Nodes[0]), 1
	return scratch, true
}

func (s *Span) SkipRun(i int32) int32 {
	if i == s.From {
		return s.To
	}
	return i
}

// Damage says what is wrong with an ill-formed record of a block.
func (m *Machine) Damage(n Node) string {
	b := n.Tree.Block
	i, _ := slices.BinarySearchFunc(b.Faults, int(n.Data().Pos), func(f xmlscan.Fault, pos int) int { return f.Pos - pos })
	for b.Faults[i].Node != n.Index {
		i++
	}
	m.Locate(n)
	at := m.locator.Locate(b.Faults[i].Pos)
	return fmt.Sprintf("not well-formed at line %d, column %d: %s", at.Line, at.Column, b.Faults[i].Reason)
}
