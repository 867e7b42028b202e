package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/explain"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
)

// Explained collects what compiling finds out about each expression, for Plan.Explain and Plan.Reach.
type Explained struct {
	Root   *ir.Place
	Notes  []*explain.Notes
	Rows   map[int]ir.Places  // of the loops that are tables, by their numbers
	Values map[*ir.Place]bool // of all the notes
}

// about starts on an expression that is evaluated in the given scope.
func (c *Compiler) about(e spec.Expr, in *ir.Scope) {
	if c.explained == nil {
		return
	}
	c.Notes, c.Functions = explain.NewNotes(e.ID, in), FuncCache{}
	if c.optimize != nil {
		c.optimizer = c.optimize(c)
	}
	if in.Parent != nil && len(in.Spec.Columns) > 0 {
		c.explained.Rows[in.Number] = in.Node.Places
	}
	c.explained.Notes = append(c.explained.Notes, c.Notes)
}

// noteFold notes what a fold that starts at some places waits for and holds.
func (c *Compiler) noteFold(f *Fold, at ir.Places) {
	r := &f.Reducer
	c.Notes.AddFold(explain.Fold{
		From: at, Results: f.Results, LooksBack: f.Side == EarlierChildren,
		EndsEarly: r.Limit != Unlimited && r.Reduction != LastNodes && !r.ReadsValue(),
		Holds:     r.KeepsAll(), DropsRepeats: r.Text != nil,
	})
}

// Scans notes that the expression at hand goes through all the nodes of e. That takes time for every
// pair of records if the next row goes through them again.
func (c *Compiler) Scans(e *ir.Expr) {
	isRepeated := c.rate.Loop > 0 || c.rate.NeedsFocus()
	if c.Notes == nil || e.Kind != ir.NodesKind || e.Single || !isRepeated {
		return
	}
	if e.IsSideways() || e.Uses.ChangesLessThan(c.rate) {
		c.Notes.AddScan(e, false)
	}
}
