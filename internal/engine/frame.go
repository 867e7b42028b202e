package engine

import (
	"cmp"
	"slices"
	"sync/atomic"

	"fmt"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// frame is an element that spans blocks, or the document. Its content is never
// at hand. Instead, everything that an expression may ask of it is folded as
// the content streams past.
//
// Only the stitcher writes to a frame. Walkers read a field after the flag
// beside it is set.
type frame struct {
	tree     tree // the element and its attributes
	state    *projected
	captures []capture // one for each of state.folds
	before   []tally   // its earlier siblings, folded; like the parent's captures

	closed  atomic.Bool
	text    []byte
	damage  string
	tainted bool
	end     int64      // the offset after it
	after   []*capture // its later siblings; like the parent's captures

	hasRoot atomic.Bool // of the document: its root element has been accepted

	xmlKnown atomic.Bool
	xml      []byte

	// For bookmarks: the length of its start tag, and how much of it a resumed run has missed.
	tagSize                 int
	missesStart, missesRest bool

	ended   bool
	through int        // the last block whose text it has taken
	keepers []*capture // lists that hold it
}

func (f *frame) node() node { return node{&f.tree, 0} }

func (f *frame) resetCaptures() {
	f.captures = make([]capture, len(f.state.folds))
	for i, fold := range f.state.folds {
		f.captures[i].fold, f.captures[i].done = fold, fold.side != allChildren
	}
}

func (f *frame) mayBeDamaged() bool { return f.state.wanted&xmlscan.WantRecovery != 0 }

// slot returns the index of a fold's capture.
func (f *frame) slot(of *fold) int {
	i, found := slices.BinarySearchFunc(f.state.folds, of.id, func(f *fold, id int) int { return cmp.Compare(f.id, id) })
	if !found {
		panic("engine: a frame is asked for a fold that was not planned at " + f.node().path())
	}
	return i
}

// span is a Spanning node of a block, and the run of whole children that it has there.
type span struct {
	frame    *frame
	from, to int32
	before   []tally
	after    []*capture
}

// fold is a downward path, and what is kept of the nodes it selects.
type fold struct {
	id      int
	pattern pattern
	reducer reducer
	side    side
	results places
}

// side says which of a frame's children a fold takes.
type side uint8

const (
	allChildren     side = iota
	earlierChildren      // than some child, for preceding-sibling
	laterChildren        // for following-sibling
)

// capture is a fold at work on one frame.
type capture struct {
	tally
	fold   *fold
	done   bool
	fedAt  int // the last block after which something could still feed it
	held   int64
	result result

	known     atomic.Bool
	published atomic.Pointer[result]
}

// result is what walkers may know of a capture.
type result struct {
	tally
	final bool
	// For a reducer that expects one node: the blocks in which that came, and in
	// which a second node or a fault followed it, or 0. They stay 0 where bad records
	// are set aside: rows then wait until the node is known to be the only one.
	firstAt, upsetAt int
	upset            xmlscan.Location
}

// publish shows walkers a capture that is done, or that has the one node it expects.
func (c *capture) publish() {
	was := c.published.Load()
	if c.done && (was == nil || !was.final) || was == nil && c.result.firstAt != 0 {
		now := c.result
		now.tally, now.final = c.tally, c.done
		c.published.Store(&now)
		c.known.Store(true)
	}
}

// read returns a capture's tally, or stops the machine. scratch may hold the result.
func (m *machine) read(c *capture, scratch *tally) (t *tally, assumed bool) {
	if m.role == feeding && c.done {
		return &c.tally, false
	}
	if m.role != walking || !c.known.Load() {
		m.await(&c.known)
		return scratch.reset(), false
	}
	r := c.published.Load()
	// Which of the two errors a second match gives must not depend on how far
	// the stitcher happens to be.
	if r.final && r.upsetAt <= max(m.horizon, r.firstAt) {
		return &r.tally, false
	}
	m.assumed = append(m.assumed, c)
	scratch.reset().nodes, scratch.count = append(scratch.nodes[:0], r.nodes[0]), 1
	return scratch, true
}

func (s *span) skipRun(i int32) int32 {
	if i == s.from {
		return s.to
	}
	return i
}

// damage says what is wrong with an ill-formed record of a block.
func (m *machine) damage(n node) string {
	b := n.tree.block
	i, _ := slices.BinarySearchFunc(b.Faults, int(n.data().Pos), func(f xmlscan.Fault, pos int) int { return f.Pos - pos })
	for b.Faults[i].Node != n.index {
		i++
	}
	m.locate(n)
	at := m.locator.Locate(b.Faults[i].Pos)
	return fmt.Sprintf("not well-formed at line %d, column %d: %s", at.Line, at.Column, b.Faults[i].Reason)
}
