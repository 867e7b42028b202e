package eval

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

// keyed sorts a record's children of one name by a qualifier, so that columns
// like field[@tag = '245'] and field[@tag = '260'] need not each look at them all.
type keyed struct {
	path  []ir.NodeTest      // from a child to its qualifier
	slots map[string][]int32 // of the first such child; the next slot has the last
	all   []int32
}

func (k *keyed) gather(t *Tree, child int32, slots []int32) {
	i := lookBelow(t.Nodes, child, k.path)
	if i == 0 {
		return
	}
	value, ok := PlainValue(t, i)
	if !ok {
		for _, slot := range k.all {
			slots[slot] = AskAgain
		}
		return
	}
	for _, slot := range k.slots[string(value)] {
		slots[slot+1] = child
		if slots[slot] == 0 {
			slots[slot] = child
		}
	}
}

// keyedSlots returns slots for the first and last child that pass the first predicate of a
// step from a loop's node. If that is not about a qualifier, both are the slot of them all.
func (c *Compiler) keyedSlots(in *ir.Scope, s *ir.DownStep, all int32) (first, last int32) {
	qualifier, texts := choices(s.Predicates[0])
	if c.loops[in].pivots || qualifier == nil || qualifier.Args[0].Op != ir.OpFocus {
		return all, all
	}
	found, l := c.Finder(qualifier), c.loops[in]
	if found == nil {
		return all, all
	}
	step := l.Gatherer.steps[gatherIndex(s.Test.Want)]
	at := slices.IndexFunc(step.keys, func(k *keyed) bool { return slices.Equal(k.path, found.tests) })
	if at < 0 {
		at, step.isSimple = len(step.keys), false
		step.keys = append(step.keys, &keyed{path: found.tests, slots: map[string][]int32{}})
	}
	k, slot := step.keys[at], int32(Claim(&l.Slots))
	k.all = append(k.all, slot)
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		k.slots[text] = append(k.slots[text], slot)
	}
	return slot, int32(Claim(&l.Slots))
}
