package walk

import (
	"math/bits"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// stepKeys has a key for each step of each streamed loop: a local name that must be met before a matcher
// at that step can select a node or run a predicate. Of several such names, it is the one that fewest steps have.
type stepKeys struct {
	ofLoop [][]xmlscan.Symbol
	limit  int // above every key
}

// noKey is the number of the names that the map does not mention.
const noKey xmlscan.Symbol = 0

func firstStep(active eval.States) int { return bits.TrailingZeros64(uint64(active)) }

func keyOf(test *ir.NodeTest) xmlscan.Symbol {
	if !test.IsNamed() {
		return noKey
	}
	return test.Want & xmlscan.LocalMask
}

func newStepKeys(loops []*eval.Loop) stepKeys {
	s := stepKeys{ofLoop: make([][]xmlscan.Symbol, len(loops))}
	uses := map[xmlscan.Symbol]int{}
	for i, l := range loops {
		for k := 0; l != nil && k < len(l.Pattern.Steps); k++ {
			key := keyOf(&l.Pattern.Steps[k].Test)
			s.ofLoop[i] = append(s.ofLoop[i], key)
			s.limit = max(s.limit, int(key)+1)
			uses[key]++
		}
	}
	for i, keys := range s.ofLoop {
		for k := len(keys) - 2; k >= 0; k-- {
			step, later := &loops[i].Pattern.Steps[k], keys[k+1]
			goesOn := step.Next != eval.Accepted && step.Predicates == nil
			if goesOn && later != noKey && (keys[k] == noKey || uses[later] < uses[keys[k]]) {
				keys[k] = later
			}
		}
	}
	return s
}

// deepSteps are the loops' steps that look at any depth.
type deepSteps struct {
	names uint64          // see eval.NameBit
	byKey [][]ir.NodeTest // those under noKey may match any name
}

func newDeepSteps(loops []*eval.Loop, keys int) deepSteps {
	d := deepSteps{byKey: make([][]ir.NodeTest, max(keys, 1))}
	for _, l := range loops {
		if l == nil {
			continue
		}
		d.names |= l.Pattern.Names(l.Pattern.AnyDepth)
		for active := l.Pattern.AnyDepth; active != 0; active &= active - 1 {
			test := l.Pattern.Steps[firstStep(active)].Test
			d.byKey[keyOf(&test)] = append(d.byKey[keyOf(&test)], test)
		}
	}
	return d
}

// next returns the first index from i on whose node has one of the names and passes a step, or len(nodes).
func (d *deepSteps) next(nodes []xmlscan.Node, i int32, names uint64) int32 {
	for ; int(i) < len(nodes); i++ {
		if symbol := nodes[i].Symbol; names&eval.NameBit(symbol) != 0 {
			key := symbol & xmlscan.LocalMask
			if int(key) < len(d.byKey) && anyMatches(d.byKey[key], symbol) || anyMatches(d.byKey[noKey], symbol) {
				return i
			}
		}
	}
	return i
}

func anyMatches(tests []ir.NodeTest, symbol xmlscan.Symbol) bool {
	for k := range tests {
		if tests[k].Matches(symbol) {
			return true
		}
	}
	return false
}
