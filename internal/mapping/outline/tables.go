package outline

import "slices"

const (
	// maxTables is the most that one element's names may give; a map with more is no help.
	maxTables = 250
	// maxTrials allows for databases that hold tables, and keeps the copying from doubling at every depth.
	maxTrials = 2
)

// holdsTables reports whether the named elements hold records whose columns differ from one name to the next.
func (j *judge) holdsTables(c *Child, above []*Element) bool {
	s := c.split
	if len(s.variants) < 2 || len(s.variants) > maxTables || j.trials >= maxTrials ||
		rankOf(s.by.Local) < keyLabel || !s.isSound() {
		return false
	}
	all, sum, largest := schema{names: map[string]bool{}}, 0, 0
	for _, v := range s.variants {
		if v.Count > above[0].Count {
			return false
		}
		trial := judge{labels: j.labels, trials: j.trials + 1, found: schema{names: map[string]bool{}}}
		trial.settle(newCopier().element(v.Element), nil, slices.Clip(above))
		for name := range trial.found.names {
			all.names[name] = true
		}
		n := len(trial.found.names)
		sum, largest = sum+n, max(largest, n)
		all.recurs, all.hasPlaces = all.recurs || trial.found.recurs, all.hasPlaces || trial.found.hasPlaces
	}
	if all.hasPlaces {
		return !sameHeadings(c, above, j, len(all.names))
	}
	return all.recurs && len(all.names) > largest && 2*sum <= 3*len(all.names)
}

// sameHeadings reports whether the elements still give all their columns when they are counted as one.
func sameHeadings(c *Child, above []*Element, j *judge, names int) bool {
	whole, copier := c.blank(), newCopier()
	for _, v := range c.split.variants {
		whole.absorb(copier.element(v.Element))
	}
	trial := judge{labels: j.labels, trials: j.trials + 1, found: schema{names: map[string]bool{}}}
	trial.settle(whole, nil, slices.Clip(above))
	return len(trial.found.names) == names
}
