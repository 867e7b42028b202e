package eval

import (
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// gatherer finds all the plain paths of a loop in one pass over a record. Each
// path has a slot, which then holds the index of its node, 0 if it has none, or
// AskAgain.
type gatherer struct {
	steps []*gatherStep // by gatherIndex
	pivot *pivot        // or nil
}

type gatherStep struct {
	mask, want xmlscan.Symbol
	slot       int32
	isSimple   bool // it has no keys and nothing below
	picksFirst bool // for some path that goes on below
	keys       []*keyed
	below      *gatherer
}

// AskAgain is in the slot of a path with several nodes, and in every slot of a
// record that was not gathered.
const AskAgain = -1

// gatherIndex tells an element from an attribute of the same name.
func gatherIndex(symbol xmlscan.Symbol) int {
	const attributeBit = xmlscan.Attribute &^ xmlscan.Element
	return int(symbol&xmlscan.LocalMask<<1 | symbol&attributeBit/attributeBit)
}

func (g *gatherer) Gather(t *Tree, parent int32, slots []int32) {
	if g.pivot != nil {
		g.pivot.goOn(t, parent, slots)
	}
	nodes, steps := t.Nodes, g.steps
	if steps == nil {
		return
	}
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

func (step *gatherStep) gatherInside(t *Tree, i int32, slots []int32, isFirst bool) {
	for _, k := range step.keys {
		k.gather(t, i, slots)
	}
	if !isFirst && step.picksFirst {
		step.below.giveUp(slots)
	} else if step.below != nil {
		step.below.Gather(t, i, slots)
	}
}

func fill(slot *int32, i int32) (isFirst bool) {
	if isFirst = *slot == 0; !isFirst {
		i = AskAgain
	}
	*slot = i
	return isFirst
}

func (g *gatherer) giveUp(slots []int32) {
	for _, step := range g.steps {
		if step != nil {
			slots[step.slot] = AskAgain
			if step.below != nil {
				step.below.giveUp(slots)
			}
		}
	}
}

// plainSteps returns the steps at the start of a branch that only name a child. They
// may have [1], which holds wherever a step has just one node.
func plainSteps(b ir.Branch) ir.Branch {
	for i, s := range b {
		isFirst := false
		if len(s.Predicates) == 1 {
			n, _ := ir.FixedIndex(s.Predicates[0])
			isFirst = n == 1
		}
		if !s.IsNamed() || len(s.Predicates) > 0 && !isFirst {
			return b[:i]
		}
	}
	return b
}

// plainPath returns the steps of a path from one node that is plain throughout, or nil.
func plainPath(e *ir.Expr) ir.Branch {
	if e.Op != ir.OpDown || len(e.Branches) > 1 || !e.Args[0].Single ||
		len(plainSteps(e.Branches[0])) < len(e.Branches[0]) {
		return nil
	}
	return e.Branches[0]
}

// slotFor gives a slot to as many as it can of the steps from a loop's node, and returns their number.
func (c *Compiler) slotFor(from *ir.Expr, path ir.Branch) (slot int32, steps int) {
	if from.Op != ir.OpLoopNode || from.Scope.Depth == 0 {
		return 0, 0
	}
	l := c.loops[from.Scope]
	if l.pivots {
		return 0, 0
	}
	g := &l.Gatherer
	for i, s := range path {
		test := s.Test
		at := gatherIndex(test.Want)
		if at >= len(g.steps) {
			g.steps = append(g.steps, make([]*gatherStep, at+1-len(g.steps))...)
		}
		if g.steps[at] == nil {
			g.steps[at] = &gatherStep{mask: test.Mask, want: test.Want, slot: int32(Claim(&l.Slots)), isSimple: true}
		}
		step := g.steps[at]
		if step.mask != test.Mask || step.want != test.Want {
			break // the same name in another namespace has the slot
		}
		slot, steps = step.slot, steps+1
		if step.below == nil && i+1 < len(path) {
			step.below, step.isSimple = &gatherer{}, false
		}
		step.picksFirst = step.picksFirst || s.Predicates != nil && i+1 < len(path)
		g = step.below
	}
	return slot, steps
}

// gathered returns the finder of a path that has a slot, or nil.
func (c *Compiler) gathered(e *ir.Expr) *Finder {
	path := plainPath(e)
	if path == nil {
		return nil
	}
	if slot, steps := c.slotFor(e.Args[0], path); steps == len(path) {
		return &Finder{depth: e.Args[0].Scope.Depth, slot: slot}
	}
	return nil
}
