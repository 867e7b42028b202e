package engine

// state is where the loops stand between two nodes. It is four stacks that
// refer to each other by index, so that it is cheap to carry to the next block.
type state struct {
	elements   []openElement
	iterations []iteration
	passes     []pass
	matchers   []matcher
	counters   []int64
}

// openElement is an open element inside which some loop is at work. The numbers are
// the heights of the stacks before it.
type openElement struct {
	index                                  int32 // in the block
	iterations, passes, matchers, counters int
	names                                  uint64 // that its matchers look for; see nameBit
	isDeep                                 bool   // some matcher looks at any depth
}

// iteration is a kept node of a loop that has more to do inside or after it.
type iteration struct {
	node     node
	position int64
	serial   uint64
	loop     *loop
	parent   int
}

// pass is one run of a loop: all its iterations in one of its parent's.
type pass struct {
	loop     *loop
	parent   int // an iteration
	position int64
	matched  bool
}

// carriesOver reports whether its next whole nodes can matter to later blocks.
func (p *pass) carriesOver() bool { return p.loop.counts || p.loop.spec.Optional && !p.matched }

// matcher is a pass's place in its pattern, at an open element's children.
type matcher struct {
	pass     int
	active   states
	counters int
}

func (t *state) copyFrom(from *state) {
	t.elements, t.iterations = append(t.elements[:0], from.elements...), append(t.iterations[:0], from.iterations...)
	t.passes, t.matchers = append(t.passes[:0], from.passes...), append(t.matchers[:0], from.matchers...)
	t.counters = append(t.counters[:0], from.counters...)
}

// push makes a rung of what has been added since the stacks had these heights.
func (t *state) push(index int32, iterations, passes, matchers, counters int) {
	t.elements = append(t.elements, openElement{index: index, iterations: iterations, passes: passes, matchers: matchers, counters: counters})
	t.survey(&t.elements[len(t.elements)-1], len(t.matchers))
}

// survey notes what a rung's matchers, which end at the given height, look for.
func (t *state) survey(r *openElement, matchers int) {
	for k := r.matchers; k < matchers; k++ {
		p, active := &t.passes[t.matchers[k].pass].loop.pattern, t.matchers[k].active
		r.names, r.isDeep = r.names|p.names(active), r.isDeep || active&p.anyDepth != 0
	}
}
