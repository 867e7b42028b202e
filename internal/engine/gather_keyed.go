package engine

import "slices"

// keyed sorts a record's children of one name by a qualifier, so that columns
// like field[@tag = '245'] and field[@tag = '260'] need not each look at them all.
type keyed struct {
	path  []nodeTest         // from a child to its qualifier
	slots map[string][]int32 // of the first such child; the next slot has the last
	all   []int32
}

func (k *keyed) gather(t *tree, child int32, slots []int32) {
	i := lookBelow(t.Nodes, child, k.path)
	if i == 0 {
		return
	}
	value, ok := plainValue(t, i)
	if !ok {
		for _, slot := range k.all {
			slots[slot] = askAgain
		}
		return
	}
	for _, slot := range k.slots[string(value)] {
		if slots[slot+1] = child; slots[slot] == 0 {
			slots[slot] = child
		}
	}
}

// keyedSlots returns slots for the first and last child that pass the first predicate of a
// step from a loop's node. If that is not about a qualifier, both are the slot of them all.
func (c *compiler) keyedSlots(in *scope, s *downStep, all int32) (first, last int32) {
	qualifier, texts := choices(s.predicates[0])
	if qualifier == nil || qualifier.args[0].op != opFocus {
		return all, all
	}
	found, l := c.finder(qualifier), c.loops[in]
	if found == nil {
		return all, all
	}
	step := l.gatherer.steps[gatherIndex(s.test.want)]
	at := slices.IndexFunc(step.keys, func(k *keyed) bool { return slices.Equal(k.path, found.tests) })
	if at < 0 {
		at, step.isSimple = len(step.keys), false
		step.keys = append(step.keys, &keyed{path: found.tests, slots: map[string][]int32{}})
	}
	k, slot := step.keys[at], int32(claim(&l.slots))
	k.all = append(k.all, slot)
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		k.slots[text] = append(k.slots[text], slot)
	}
	return slot, int32(claim(&l.slots))
}
