package gather

import (
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Gatherer finds all the plain paths of a loop in one pass over a record. Each
// path has a slot, which then holds the index of its node, 0 if it has none, or
// AskAgain.
type Gatherer struct {
	steps []*gatherStep // by gatherIndex
	pivot *pivot        // or nil
}

type gatherStep struct {
	mask, want xmlscan.Symbol
	slot       int32
	isSimple   bool // it has no keys and nothing below
	picksFirst bool // for some path that goes on below
	keys       []*keyed
	below      *Gatherer
}

// AskAgain is in the slot of a path with several nodes, and in every slot of a
// record that was not gathered.
const AskAgain = -1

// gatherIndex tells an element from an attribute of the same name.
func gatherIndex(symbol xmlscan.Symbol) int {
	const attributeBit = xmlscan.Attribute &^ xmlscan.Element
	return int(symbol&xmlscan.LocalMask<<1 | symbol&attributeBit/attributeBit)
}

// Gather fills the slots, which must be zero, for the record at an index.
func (g *Gatherer) Gather(t *xmlscan.Tape, parent int32, slots []int32) {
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

func (step *gatherStep) gatherInside(t *xmlscan.Tape, i int32, slots []int32, isFirst bool) {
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

func (g *Gatherer) giveUp(slots []int32) {
	for _, step := range g.steps {
		if step != nil {
			slots[step.slot] = AskAgain
			if step.below != nil {
				step.below.giveUp(slots)
			}
		}
	}
}

// PlainSteps returns the steps at the start of a branch that only name a child. They
// may have [1], which holds wherever a step has just one node.
func PlainSteps(b ir.Branch) ir.Branch {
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

// PlainPath returns the steps of a path from one node that is plain throughout, or nil.
func PlainPath(e *ir.Expr) ir.Branch {
	if e.Op != ir.OpDown || len(e.Branches) > 1 || !e.Args[0].Single ||
		len(PlainSteps(e.Branches[0])) < len(e.Branches[0]) {
		return nil
	}
	return e.Branches[0]
}

// claim hands out the next of a loop's slots.
func claim(slots *int) int32 {
	*slots++
	return int32(*slots - 1)
}

// Add gives a slot to as many as it can of a plain path's steps, and returns the last slot and their number.
func (g *Gatherer) Add(path ir.Branch, slots *int) (slot int32, steps int) {
	for i, s := range path {
		test := s.Test
		at := gatherIndex(test.Want)
		if at >= len(g.steps) {
			g.steps = append(g.steps, make([]*gatherStep, at+1-len(g.steps))...)
		}
		if g.steps[at] == nil {
			g.steps[at] = &gatherStep{mask: test.Mask, want: test.Want, slot: claim(slots), isSimple: true}
		}
		step := g.steps[at]
		if step.mask != test.Mask || step.want != test.Want {
			break // the same name in another namespace has the slot
		}
		slot, steps = step.slot, steps+1
		if step.below == nil && i+1 < len(path) {
			step.below, step.isSimple = &Gatherer{}, false
		}
		step.picksFirst = step.picksFirst || s.Predicates != nil && i+1 < len(path)
		g = step.below
	}
	return slot, steps
}
