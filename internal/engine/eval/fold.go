package eval

import (
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Fold is a downward path, and what is kept of the nodes it selects.
type Fold struct {
	ID      int
	Pattern Pattern
	Reducer Reducer
	Side    Side
	Results ir.Places
	Packing *Packing // nil unless only joins read its nodes
}

// Side says which of a frame's children a fold takes.
type Side uint8

const (
	AllChildren     Side = iota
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
