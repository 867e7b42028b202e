package eval

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Frame is an element that spans blocks, or such a document. Its content is never
// at hand. Instead, everything that an expression may ask of it is folded as
// the content streams past.
//
// Only the stitcher writes to a frame. Walkers read a field after the flag
// beside it is set.
type Frame struct {
	Tree     Tree // the element and its attributes
	State    *Projected
	Captures []Capture // one for each of State.Folds
	Before   []Tally   // its earlier siblings, folded; like the parent's captures

	Closed   atomic.Bool
	Text     []byte
	Damage   *fault.Error
	Tainted  bool
	IsCutOff bool       // the file ends inside it
	End      int64      // the offset after it
	After    []*Capture // its later siblings; like the parent's captures

	RootKnown atomic.Bool
	Root      *xmlscan.Name // of a document; nil if it has none

	XMLKnown atomic.Bool
	XML      []byte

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

// MayBeDamaged reports whether the frame is a record that is set aside if it proves ill-formed.
func (f *Frame) MayBeDamaged() bool { return f.State.Wanted&xmlscan.WantRecovery != 0 }

// Slot returns the index of a fold's capture.
func (f *Frame) Slot(of *Fold) int {
	i, found := slices.BinarySearchFunc(f.State.Folds, of.ID, func(f *Fold, id int) int {
		return cmp.Compare(f.ID, id)
	})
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

// SkipRun returns the index after the run of whole children if i starts it, or else i.
func (s *Span) SkipRun(i int32) int32 {
	if i == s.From {
		return s.To
	}
	return i
}

// Damage says what is wrong with an ill-formed record of a block.
func (m *Machine) Damage(n Node) *fault.Error {
	b := n.Tree.Block
	i, _ := slices.BinarySearchFunc(b.Faults, int(n.Data().Pos), func(f xmlscan.Fault, pos int) int {
		return f.Pos - pos
	})
	for b.Faults[i].Node != n.Index {
		i++
	}
	if breach := b.Faults[i].Breach; breach != nil {
		invalid := breach.WithPath()
		invalid.Reason = fmt.Sprintf("not valid at line %d, column %d: %s", breach.Line, breach.Column, invalid.Reason)
		return invalid
	}
	m.Locate(n)
	at := m.locator.Locate(b.Faults[i].Pos)
	damage := *b.Faults[i].Err
	damage.Reason = fmt.Sprintf("not well-formed at line %d, column %d: %s", at.Line, at.Column, damage.Reason)
	return &damage
}
