package eval

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// upwardPath is a path from the document, matched from a node upwards. That holds nothing but the node,
// however many others the path selects.
type upwardPath []upwardStep

type upwardStep struct {
	test       ir.NodeTest
	anyDepth   bool
	predicates []BooleanFunc
}

func (c *Compiler) upwardPath(b ir.Branch) (path upwardPath) {
	for _, s := range b {
		s.Places.Want(xmlscan.WantSelf)
		step := upwardStep{test: s.Test, anyDepth: s.AnyDepth}
		if slices.ContainsFunc(s.Predicates, func(e *ir.Expr) bool { return e.Uses.Position }) {
			selected := Repeatedly(c, s.AmongSiblings(), c.Nodes)
			step.predicates = []BooleanFunc{func(m *Machine, at Node) bool {
				_, found := slices.BinarySearchFunc(selected(m, at.Parent()), at, compareNodes)
				return found
			}}
		} else {
			step.predicates = CompileAll(s.Predicates, c.predicate)
		}
		path = append(path, step)
	}
	return path
}

// holds reports whether the path selects the node or one around it.
func (p upwardPath) holds(m *Machine, n Node) bool {
	for ; n.Tree != nil; n = n.Parent() {
		if p.selects(m, n) {
			return true
		}
	}
	return false
}

// selects tests a predicate last, since a frame can answer it only at the path's own places.
func (p upwardPath) selects(m *Machine, n Node) bool {
	if len(p) == 0 {
		return n.Data().Kind() == xmlscan.Document
	}
	last, before := &p[len(p)-1], p[:len(p)-1]
	if !last.test.Matches(n.Data().Symbol) || n.Data().Kind() == xmlscan.Document {
		return false
	}
	if last.anyDepth && !before.holds(m, n.Parent()) || !last.anyDepth && !before.selects(m, n.Parent()) {
		return false
	}
	return !slices.ContainsFunc(last.predicates, func(holds BooleanFunc) bool { return m.Stopped || !holds(m, n) })
}
