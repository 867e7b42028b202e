package eval

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

// Scans notes that the expression at hand goes through all the nodes of e. That takes time for every
// pair of records if the next row goes through them again.
func (c *Compiler) Scans(e *ir.Expr) {
	isRepeated := c.rate.Loop > 0 || c.rate.NeedsFocus()
	if c.Notes == nil || e.Kind != ir.NodesKind || e.Single || !isRepeated {
		return
	}
	if e.IsSideways() || e.Uses.ChangesLessThan(c.rate) {
		c.Notes.AddScan(e.Places, false)
	}
}

// AddScan notes that each row goes through the nodes at some places, or through those that have its key.
func (n *Notes) AddScan(at ir.Places, byKey bool) {
	if n == nil || n.ignoresScans || n.inFolds > 0 {
		return
	}
	at = slices.DeleteFunc(slices.Clone(at), func(p *ir.Place) bool { return isWithin(p.Parent, n.record) })
	switch {
	case len(at) == 0:
	case byKey:
		n.ScansByKey = addOnce(n.ScansByKey, spellAll(at.Names()))
	default:
		n.Scans = addOnce(n.Scans, spellAll(at.Names()))
	}
}

// IgnoreScans marks what is compiled until restore is called as seldom evaluated, or noted elsewhere.
func (n *Notes) IgnoreScans() (restore func()) {
	if n == nil {
		return func() {}
	}
	was := n.ignoresScans
	n.ignoresScans = true
	return func() { n.ignoresScans = was }
}
