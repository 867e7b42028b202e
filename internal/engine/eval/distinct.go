package eval

import (
	"bytes"
	"hash/maphash"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

// WithoutRepeats returns an expression with the distinct values of e in the same order, for which
// the stitcher holds only the first node with each value.
func (c *Compiler) WithoutRepeats(e *ir.Expr) *ir.Expr {
	nodes, value := e, ir.FocusOn(e)
	if e.HasComputedStep() {
		nodes, value = e.Args[0], e.Args[1]
	}
	if nodes.Op != ir.OpDown || !nodes.Args[0].Single || !value.Uses.IsLocal() || value.Uses.IsPositional() {
		return e
	}
	r := AllNodes()
	leave := c.Notes.InsideFold()
	r.Text = Repeatedly(c, value, c.Cell)
	leave()
	firsts := c.reduceFromOne(nodes, r)
	given := c.Given(nodes, func(m *Machine, at Node) []Node { return firsts(m, at).Nodes })
	if nodes == e {
		return given
	}
	return ir.WithOrigin(e, given)
}

var valueSeed = maphash.MakeSeed()

// isRepeat reports whether the stitcher's tally can do without a node, since it has one with the same value.
// It keeps any node whose value is in doubt, for the reader of the list to judge.
func (m *Machine) isRepeat(r *Reducer, t *Tally, n Node) bool {
	if m.Role != Feeding || m.Stopped || !IsWhole(n.Data().Symbol) {
		return false
	}
	value := r.Text(m, n)
	if m.Recovers() {
		return false
	} else if value == nil {
		return true
	}
	hash := maphash.Bytes(valueSeed, value)
	// An entry is only a lead: a scout may have made it, for a node that the tally no longer has.
	if i, ok := t.firsts[hash]; ok && i < len(t.Nodes) {
		var room [64]byte
		own := append(room[:0], value...)
		if first := r.Text(m, t.Nodes[i]); !m.Recovers() && first != nil && bytes.Equal(first, own) {
			return true
		}
	}
	if t.firsts == nil {
		t.firsts = map[uint64]int{}
	}
	t.firsts[hash] = len(t.Nodes)
	return false
}
