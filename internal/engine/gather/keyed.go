package gather

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// keyed sorts a record's children of one name by a qualifier, so that columns
// like field[@tag = '245'] and field[@tag = '260'] need not each look at them all.
type keyed struct {
	path  []ir.NodeTest      // from a child to its qualifier
	slots map[string][]int32 // of the first such child; the next slot has the last
	all   []int32
}

func (k *keyed) gather(t *xmlscan.Tape, child int32, slots []int32) {
	i := LookBelow(t.Nodes, child, k.path)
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

// AddKeyed returns slots for the first and last child that passes a test, which has been added,
// and has one of the texts at the end of a path.
func (g *Gatherer) AddKeyed(test ir.NodeTest, path []ir.NodeTest, texts []string, slots *int) (first, last int32) {
	step := g.steps[gatherIndex(test.Want)]
	at := slices.IndexFunc(step.keys, func(k *keyed) bool { return slices.Equal(k.path, path) })
	if at < 0 {
		at, step.isSimple = len(step.keys), false
		step.keys = append(step.keys, &keyed{path: path, slots: map[string][]int32{}})
	}
	k, slot := step.keys[at], claim(slots)
	k.all = append(k.all, slot)
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		k.slots[text] = append(k.slots[text], slot)
	}
	return slot, claim(slots)
}
