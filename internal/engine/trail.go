package engine

// trail is where the loops stand between two nodes. It is four stacks that
// refer to each other by index, so that it is cheap to carry to the next block.
type trail struct {
	rungs      []rung
	iterations []iteration
	passes     []pass
	threads    []thread
	counters   []int64
}

// rung is an open element inside which some loop is at work. The numbers are
// the heights of the stacks before it.
type rung struct {
	index                                 int32 // in the block
	iterations, passes, threads, counters int
	names                                 uint64 // that its threads look for; see nameBit
	isDeep                                bool   // some thread looks at any depth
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

// thread is a pass's place in its pattern, at an open element's children.
type thread struct {
	pass     int
	active   states
	counters int
}

func (t *trail) copyFrom(from *trail) {
	t.rungs, t.iterations = append(t.rungs[:0], from.rungs...), append(t.iterations[:0], from.iterations...)
	t.passes, t.threads = append(t.passes[:0], from.passes...), append(t.threads[:0], from.threads...)
	t.counters = append(t.counters[:0], from.counters...)
}

// push makes a rung of what has been added since the stacks had these heights.
func (t *trail) push(index int32, iterations, passes, threads, counters int) {
	t.rungs = append(t.rungs, rung{index: index, iterations: iterations, passes: passes, threads: threads, counters: counters})
	t.survey(&t.rungs[len(t.rungs)-1], len(t.threads))
}

// survey notes what a rung's threads, which end at the given height, look for.
func (t *trail) survey(r *rung, threads int) {
	for k := r.threads; k < threads; k++ {
		p, active := &t.passes[t.threads[k].pass].loop.pattern, t.threads[k].active
		r.names, r.isDeep = r.names|p.names(active), r.isDeep || active&p.anyDepth != 0
	}
}
