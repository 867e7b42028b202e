package walk

import "github.com/xmlrows/xmlrows/internal/engine/eval"

// State is where the loops stand between two nodes. Its stacks refer to each other by index, so that
// it is cheap to carry to the next block.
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
	names                                  uint64 // that its matchers look for; see NameBit
	isDeep                                 bool   // some matcher looks at any depth
	isIndexed                              bool   // see matcherIndex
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

// Matcher tracks how far a pass's pattern has matched at the children of one open element.
type Matcher struct {
	Pass     int
	Active   eval.States
	Counters int
}

func (s *State) copyFrom(from *State) {
	s.Elements, s.Iterations = append(s.Elements[:0], from.Elements...), append(s.Iterations[:0], from.Iterations...)
	s.Passes, s.Matchers = append(s.Passes[:0], from.Passes...), append(s.Matchers[:0], from.Matchers...)
	s.Counters = append(s.Counters[:0], from.Counters...)
}

// push makes an open element of what has been added since the stacks had these heights.
func (s *State) push(index int32, iterations, passes, matchers, counters int) {
	s.Elements = append(s.Elements, OpenElement{
		index: index, Iterations: iterations, Passes: passes, Matchers: matchers, Counters: counters,
	})
	s.survey(&s.Elements[len(s.Elements)-1], len(s.Matchers))
}

// survey notes what an open element's matchers, which end at the given height, look for.
func (s *State) survey(element *OpenElement, matchers int) {
	for k := element.Matchers; k < matchers; k++ {
		p, active := &s.Passes[s.Matchers[k].Pass].Loop.Pattern, s.Matchers[k].Active
		element.names, element.isDeep = element.names|p.Names(active), element.isDeep || active&p.AnyDepth != 0
	}
}
