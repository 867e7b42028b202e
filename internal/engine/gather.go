package engine

import "github.com/xmlrows/xmlrows/internal/xmlscan"

// gatherer finds all the plain paths of a loop in one pass over a record. Each
// path has a slot, which then holds the index of its node, 0 if it has none, or
// askAgain.
type gatherer struct {
	test     nodeTest
	slot     int32
	children []*gatherer // by gatherIndex
}

// askAgain is in the slot of a path with several nodes, and in every slot of a
// record that was not gathered.
const askAgain = -1

// gatherIndex tells an element from an attribute of the same name.
func gatherIndex(symbol xmlscan.Symbol) int {
	const attributeBit = xmlscan.Attribute &^ xmlscan.Element
	return int(symbol&xmlscan.LocalMask<<1 | symbol&attributeBit/attributeBit)
}

func (g *gatherer) gather(nodes []xmlscan.Node, parent int32, slots []int32) {
	nodes = nodes[:nodes[parent].End]
	for i := parent + 1; int(i) < len(nodes); i = nodes[i].End {
		symbol := nodes[i].Symbol
		at := gatherIndex(symbol)
		if at >= len(g.children) {
			continue
		}
		child := g.children[at]
		if child == nil || symbol&child.test.mask != child.test.want {
			continue
		}
		if slot := &slots[child.slot]; *slot == 0 {
			*slot = i
		} else {
			*slot = askAgain
		}
		if child.children != nil {
			child.gather(nodes, i, slots)
		}
	}
}

// gathered is the slot of one path.
type gathered struct {
	depth int
	slot  int32
}

func (g gathered) in(m *machine) (*tree, int32) {
	b := &m.bindings[g.depth]
	return b.node.t, b.slots[g.slot]
}

// gatherPrefix gives a slot to the plain steps with which a path from a loop's
// node starts, and returns their number.
func (c *compiler) gatherPrefix(e *expr) (found gathered, steps int) {
	if e.op != opDown || len(e.branches) > 1 || e.args[0].op != opLoopNode || e.args[0].scope.depth == 0 {
		return found, 0
	}
	l := c.loops[e.args[0].scope]
	g := &l.gatherer
	for _, s := range e.branches[0] {
		if s.anyDepth || len(s.predicates) > 0 || !s.test.isNamed() || s.test.admits(xmlscan.Instruction) {
			break
		}
		at := gatherIndex(s.test.want)
		if at >= len(g.children) {
			g.children = append(g.children, make([]*gatherer, at+1-len(g.children))...)
		}
		if g.children[at] == nil {
			g.children[at] = &gatherer{test: s.test, slot: int32(claim(&l.slots))}
		}
		if g = g.children[at]; g.test != s.test {
			break // the same name in another namespace has the slot
		}
		found, steps = gathered{l.depth, g.slot}, steps+1
	}
	return found, steps
}

// gather returns the slot of a path that is plain throughout.
func (c *compiler) gather(e *expr) (gathered, bool) {
	found, steps := c.gatherPrefix(e)
	return found, steps > 0 && steps == len(e.branches[0])
}

// onlyGathered returns e for use where its slot, if it has one, is known not to say askAgain.
func (c *compiler) onlyGathered(e *expr) *expr {
	if _, ok := c.gather(e); !ok {
		return e
	}
	alone := *e
	alone.single, alone.shared = true, false
	return &alone
}
