package eval

import (
	"math/bits"
	"slices"
)

// directSteps returns the steps of a loop after which there is no predicate, in it or the
// loop inside it, and in which two loops are never at work at once. Those need none of the State's stacks.
func directSteps(l *Loop) (direct States) {
	if len(l.Inner) > 1 || len(l.Inner) == 1 && !l.Inner[0].startsDirectly() {
		return 0
	}
	for k, s := range slices.Backward(l.Pattern.Steps) {
		if s.Predicates == nil &&
			(s.Next == Accepted || s.Next&direct != 0 && (l.Inner == nil || s.Next&l.Pattern.AnyDepth == 0)) {
			direct |= 1 << k
		}
	}
	return direct
}

// RunsDirectly reports whether the active steps can be matched without the walk's stacks.
func (l *Loop) RunsDirectly(active States) bool {
	return active != 0 && active&^l.direct == 0 && (l.Inner == nil || bits.OnesCount64(uint64(active)) == 1)
}

// RunsInnerDirectly reports whether a whole node of the loop needs none of the stacks.
func (l *Loop) RunsInnerDirectly() bool { return len(l.Inner) == 1 && l.Inner[0].startsDirectly() }

func (l *Loop) startsDirectly() bool {
	return l.RunsDirectly(l.Pattern.Start) && (l.Inner == nil || l.Pattern.Start&l.Pattern.AnyDepth == 0)
}
