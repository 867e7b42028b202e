package walk

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
)

// State is where the loops stand between two nodes. It is four stacks that
// refer to each other by index, so that it is cheap to carry to the next block.
type State struct {
	Elements   []OpenElement
	Iterations []Iteration
	Passes     []Pass
	Matchers   []Matcher
	Counters   []int64
}

// OpenElement is an open element inside which some loop is at work. The numbers are
// the heights of the stacks before it.
type OpenElement struct {
	index                                  int32 // in the block
	Iterations, Passes, Matchers, Counters int
	names                                  uint64 // that its matchers look for; see nameBit
	isDeep                                 bool   // some matcher looks at any depth
}

// Iteration is a kept node of a loop that has more to do inside or after it.
type Iteration struct {
	Node     eval.Node
	Position int64
	Serial   uint64
	Loop     *eval.Loop
	Parent   int
}

// Pass is one run of a loop: all its iterations in one of its parent's.
type Pass struct {
	Loop     *eval.Loop
	Parent   int // an iteration
	Position int64
	Matched  bool
}

// carriesOver reports whether its next whole nodes can matter to later blocks.
func (p *Pass) carriesOver() bool { return p.Loop.Counts || p.Loop.Spec.Optional && !p.Matched }

// Matcher is a pass's place in its pattern, at an open element's children.
type Matcher struct {
	Pass     int
	Active   eval.States
	Counters int
}

func (t *State) copyFrom(from *State) {
	t.Elements, t.Iterations = append(t.Elements[:0], from.Elements...), append(t.Iterations[:0], from.Iterations...)
	t.Passes, t.Matchers = append(t.Passes[:0], from.Passes...), append(t.Matchers[:0], from.Matchers...)
	t.Counters = append(t.Counters[:0], from.Counters...)
}

// push makes a rung of what has been added since the stacks had these heights.
func (t *State) push(index int32, iterations, passes, matchers, counters int) {
	t.Elements = append(t.Elements, OpenElement{index: index, Iterations: iterations, Passes: passes, Matchers: matchers, Counters: counters})
	t.survey(&t.Elements[len(t.Elements)-1], len(t.Matchers))
}

// survey notes what a rung's matchers, which end at the given height, look for.
func (t *State) survey(r *OpenElement, matchers int) {
	for k := r.Matchers; k < matchers; k++ {
		p, active := &t.Passes[t.Matchers[k].Pass].Loop.Pattern, t.Matchers[k].Active
		r.names, r.isDeep = r.names|p.Names(active), r.isDeep || active&p.AnyDepth != 0
	}
}
