package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Finder finds the node of a plain path without running a fold: in a slot if the
// path starts at a loop's node, and otherwise by looking.
type Finder struct {
	depth int // of that loop, or 0
	slot  int32
	from  NodeFunc // nil for the focus
	tests []ir.NodeTest
}

// Find returns an index in the tree, 0 or AskAgain. The tree is nil only with 0. The tree may be nil only with 0.
func (f *Finder) Find(m *Machine, at Node) (*Tree, int32) {
	if f.depth == 0 {
		return f.look(m, at)
	}
	b := &m.Bindings[f.depth]
	return b.Node.Tree, b.Slots[f.slot]
}

func (f *Finder) look(m *Machine, at Node) (*Tree, int32) {
	if f.from != nil {
		if at = f.from(m, at); at.Tree == nil {
			return nil, 0
		}
		if at.Data().End-at.Index > maxLook && !f.tests[0].Admits(xmlscan.Attribute) {
			return at.Tree, gather.AskAgain
		}
	}
	if !IsWhole(at.Data().Symbol) &&
		(!at.IsFrame() || !f.tests[0].Admits(xmlscan.Attribute) || at.Tree.Frame.MayBeDamaged()) {
		return at.Tree, gather.AskAgain
	}
	return at.Tree, gather.LookBelow(at.Tree.Nodes, at.Index, f.tests)
}

// maxLook is the largest parent that is searched afresh for each of its children.
const maxLook = 48

// Finder returns nil unless the path is plain throughout.
func (c *Compiler) Finder(e *ir.Expr) *Finder {
	if found := c.gathered(e); found != nil {
		return found
	}
	if found := c.pivoted(e); found != nil {
		return found
	}
	path, found := gather.PlainPath(e), &Finder{}
	if path == nil || !e.Args[0].Climbs && !e.Args[0].Shared {
		return nil
	}
	for i, s := range path {
		if s.Predicates != nil && i+1 < len(path) {
			return nil
		}
		found.tests = append(found.tests, s.Test)
	}
	if e.Args[0].Op != ir.OpFocus {
		found.from = c.origin(e.Args[0])
	}
	return found
}

// asFound returns e for use where its finder, if it has one, is known not to say AskAgain.
func asFound(e *ir.Expr) *ir.Expr {
	if !IsMany(e) {
		return e
	}
	alone := *e
	alone.Single, alone.Shared = true, false
	return &alone
}
