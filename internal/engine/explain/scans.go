package explain

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

// AddScan notes that each row goes through the nodes of e, or through those that have its key.
func (n *Notes) AddScan(e *ir.Expr, byKey bool) {
	if n == nil || n.ignoresScans || n.inFolds > 0 || len(e.Places) == 0 || n.staysInRecord(e) {
		return
	}
	if what := spellAll(e.Places.Names()); byKey {
		n.ScansByKey = addOnce(n.ScansByKey, what)
	} else {
		n.Scans = addOnce(n.Scans, what)
	}
}

// staysInRecord reports whether the nodes of e are all below the record, or one node inside it.
func (n *Notes) staysInRecord(e *ir.Expr) bool {
	for !e.Single && !e.IsSideways() && len(e.Args) > 0 {
		e = e.Args[0]
	}
	from := e.Places
	if e.IsSiblings() {
		from = e.Args[0].Places.Parents()
	} else if e.IsSideways() {
		return false
	}
	return !slices.ContainsFunc(from, func(p *ir.Place) bool { return !isWithin(p, n.record) && !p.IsEmbedded() })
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
