package engine

import (
	"math/bits"
	"slices"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// directSteps returns the steps of a loop after which there is no predicate, in it or the
// loop inside it, and in which two loops are never at work at once. Those need none of the trail's stacks.
func directSteps(l *loop) (direct states) {
	if len(l.inner) > 1 || len(l.inner) == 1 && !l.inner[0].startsDirectly() {
		return 0
	}
	for k, s := range slices.Backward(l.pattern.steps) {
		if s.predicates == nil && (s.next == accepted || s.next&direct != 0 && (l.inner == nil || s.next&l.pattern.anyDepth == 0)) {
			direct |= 1 << k
		}
	}
	return direct
}

func (l *loop) runsDirectly(active states) bool {
	return active != 0 && active&^l.direct == 0 && (l.inner == nil || bits.OnesCount64(uint64(active)) == 1)
}

func (l *loop) startsDirectly() bool {
	return l.runsDirectly(l.pattern.start) && (l.inner == nil || l.pattern.start&l.pattern.anyDepth == 0)
}

func (p *program) nextDeepMatch(nodes []xmlscan.Node, i int32, names uint64) int32 {
	for ; int(i) < len(nodes); i++ {
		if symbol := nodes[i].Symbol; names&nameBit(symbol) != 0 {
			for k := range p.deepTests {
				if p.deepTests[k].matches(symbol) {
					return i
				}
			}
		}
	}
	return i
}
