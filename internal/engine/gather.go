package engine

import (
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// gatherer finds all the plain paths of a loop in one pass over a record. Each
// path has a slot, which then holds the index of its node, 0 if it has none, or
// askAgain.
type gatherer struct {
	steps []*gatherStep // by gatherIndex
}

type gatherStep struct {
	mask, want xmlscan.Symbol
	slot       int32
	isSimple   bool // it has no keys and nothing below
	picksFirst bool // for some path that goes on below
	keys       []*keyed
	below      *gatherer
}

// askAgain is in the slot of a path with several nodes, and in every slot of a
// record that was not gathered.
const askAgain = -1

// gatherIndex tells an element from an attribute of the same name.
func gatherIndex(symbol xmlscan.Symbol) int {
	const attributeBit = xmlscan.Attribute &^ xmlscan.Element
	return int(symbol&xmlscan.LocalMask<<1 | symbol&attributeBit/attributeBit)
}

func (g *gatherer) gather(t *tree, parent int32, slots []int32) {
	nodes, steps := t.Nodes, g.steps
	for next, end := parent+1, nodes[parent].End; next < end; {
		i, d := next, &nodes[next]
		next = d.End
		index := gatherIndex(d.Symbol)
		if uint(index) >= uint(len(steps)) || steps[index] == nil {
			continue
		}
		step := steps[index]
		if d.Symbol&step.mask != step.want {
			continue
		}
		if isFirst := fill(&slots[step.slot], i); !step.isSimple {
			step.gatherInside(t, i, slots, isFirst)
		}
	}
}

func (step *gatherStep) gatherInside(t *tree, i int32, slots []int32, isFirst bool) {
	for _, k := range step.keys {
		k.gather(t, i, slots)
	}
	if !isFirst && step.picksFirst {
		step.below.giveUp(slots)
	} else if step.below != nil {
		step.below.gather(t, i, slots)
	}
}

func fill(slot *int32, i int32) (isFirst bool) {
	if isFirst = *slot == 0; !isFirst {
		i = askAgain
	}
	*slot = i
	return isFirst
}

func (g *gatherer) giveUp(slots []int32) {
	for _, step := range g.steps {
		if step != nil {
			if slots[step.slot] = askAgain; step.below != nil {
				step.below.giveUp(slots)
			}
		}
	}
}

// plainValue returns the value of a node that a finder has found, if it can be used as it stands.
func plainValue(t *tree, i int32) (text []byte, ok bool) {
	if i < 0 || t.Nodes[i].Symbol&xmlscan.Nil != 0 {
		return nil, false
	}
	text = t.Value(&t.Nodes[i])
	return text, !isPadded(text)
}

// finder finds the node of a plain path without running a fold: in a slot if the
// path starts at a loop's node, and otherwise by looking.
type finder struct {
	depth int // of that loop, or 0
	slot  int32
	from  nodeFunc // nil for the focus
	tests []nodeTest
}

// maxLook is the largest parent that is searched afresh for each of its children.
const maxLook = 48

// find returns an index in the tree, 0 or askAgain.
func (f *finder) find(m *machine, at node) (*tree, int32) {
	if f.depth == 0 {
		return f.look(m, at)
	}
	b := &m.bindings[f.depth]
	return b.node.tree, b.slots[f.slot]
}

func (f *finder) look(m *machine, at node) (*tree, int32) {
	if f.from != nil {
		if at = f.from(m, at); at.tree == nil {
			return nil, 0
		}
		if at.data().End-at.index > maxLook && !f.tests[0].admits(xmlscan.Attribute) {
			return nil, askAgain
		}
	}
	if !isWhole(at.data().Symbol) && (!at.isFrame() || !f.tests[0].admits(xmlscan.Attribute) || at.tree.frame.mayBeDamaged()) {
		return nil, askAgain
	}
	return at.tree, lookBelow(at.tree.Nodes, at.index, f.tests)
}

func lookBelow(nodes []xmlscan.Node, parent int32, tests []nodeTest) (found int32) {
	mask, want := tests[0].mask, tests[0].want
	nodes = nodes[:nodes[parent].End]
	if want&xmlscan.KindMask == xmlscan.Attribute && mask&xmlscan.URIMask != 0 && len(tests) == 1 {
		// Attributes come first, and no two share a name.
		for i := int(parent) + 1; i < len(nodes) && nodes[i].Kind() == xmlscan.Attribute; i++ {
			if nodes[i].Symbol&mask == want {
				return int32(i)
			}
		}
		return 0
	}
	for i := parent + 1; int(i) < len(nodes); i = nodes[i].End {
		hit := i
		if nodes[i].Symbol&mask != want {
			continue
		}
		if len(tests) > 1 {
			hit = lookBelow(nodes, i, tests[1:])
		}
		if hit < 0 || hit > 0 && found > 0 {
			return askAgain
		}
		found = max(found, hit)
	}
	return found
}

// plainSteps returns the steps at the start of a branch that only name a child. They
// may have [1], which holds wherever a step has just one node.
func plainSteps(b branch) branch {
	for i, s := range b {
		isFirst := false
		if len(s.predicates) == 1 {
			n, _ := fixedIndex(s.predicates[0])
			isFirst = n == 1
		}
		if !s.isNamed() || len(s.predicates) > 0 && !isFirst {
			return b[:i]
		}
	}
	return b
}

// plainPath returns the steps of a path from one node that is plain throughout, or nil.
func plainPath(e *expr) branch {
	if e.op != opDown || len(e.branches) > 1 || !e.args[0].single || len(plainSteps(e.branches[0])) < len(e.branches[0]) {
		return nil
	}
	return e.branches[0]
}

// slotFor gives a slot to as many as it can of the steps from a loop's node, and returns their number.
func (c *compiler) slotFor(from *expr, path branch) (slot int32, steps int) {
	if from.op != opLoopNode || from.scope.depth == 0 {
		return 0, 0
	}
	l := c.loops[from.scope]
	g := &l.gatherer
	for i, s := range path {
		test := s.test
		at := gatherIndex(test.want)
		if at >= len(g.steps) {
			g.steps = append(g.steps, make([]*gatherStep, at+1-len(g.steps))...)
		}
		if g.steps[at] == nil {
			g.steps[at] = &gatherStep{mask: test.mask, want: test.want, slot: int32(claim(&l.slots)), isSimple: true}
		}
		step := g.steps[at]
		if step.mask != test.mask || step.want != test.want {
			break // the same name in another namespace has the slot
		}
		if slot, steps = step.slot, steps+1; step.below == nil && i+1 < len(path) {
			step.below, step.isSimple = &gatherer{}, false
		}
		step.picksFirst = step.picksFirst || s.predicates != nil && i+1 < len(path)
		g = step.below
	}
	return slot, steps
}

// gathered returns the finder of a path that has a slot, or nil.
func (c *compiler) gathered(e *expr) *finder {
	path := plainPath(e)
	if path == nil {
		return nil
	}
	if slot, steps := c.slotFor(e.args[0], path); steps == len(path) {
		return &finder{depth: e.args[0].scope.depth, slot: slot}
	}
	return nil
}

// finder returns nil unless the path is plain throughout.
func (c *compiler) finder(e *expr) *finder {
	if found := c.gathered(e); found != nil {
		return found
	}
	path, found := plainPath(e), &finder{}
	if path == nil || !e.args[0].climbs && !e.args[0].shared {
		return nil
	}
	for i, s := range path {
		if s.predicates != nil && i+1 < len(path) {
			return nil
		}
		found.tests = append(found.tests, s.test)
	}
	if e.args[0].op != opFocus {
		found.from = c.origin(e.args[0])
	}
	return found
}

// asFound returns e for use where its finder, if it has one, is known not to say askAgain.
func asFound(e *expr) *expr {
	if !isMany(e) {
		return e
	}
	alone := *e
	alone.single, alone.shared = true, false
	return &alone
}
