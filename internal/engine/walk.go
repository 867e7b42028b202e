package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/xmlscan"
)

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

// walker goes through a block in document order and runs every loop at once.
// If it needs a value that the stream has not reached, it stops, and the block
// is walked again later from its start.
type walker struct {
	trail
	program *program
	m       *machine
	serial  uint64 // of the latest iteration; no two walkers share one
	slots   [][]int32
	rows    []rowBuilder
	matches []match

	t   *tree
	out *outcome
	// skims makes it do only what the next block's trail depends on.
	skims   bool
	horizon int // of the block
	// offset is where in the document the walk is, for bookmarks.
	offset int64
	deepAt int32 // the next node that a step at any depth may take
	halted bool
}

// match is a node that a pass has selected, or failed to decide on.
type match struct {
	pass     int
	selected bool
	fault    string
}

func newWalker(p *program, number int) *walker {
	w := &walker{program: p, m: newMachine(p), serial: uint64(number+1) << 48}
	w.slots, w.rows = make([][]int32, len(p.loops)), make([]rowBuilder, len(p.loops))
	for i, l := range p.loops {
		if l != nil {
			w.slots[i] = make([]int32, l.slots)
			w.rows[i].prepare(l.table)
		}
	}
	return w
}

// walk takes the loops from the given trail to the block's end, unless it is halted.
func (w *walker) walk(t *tree, from *trail, out *outcome) {
	w.t, w.out, w.halted = t, out, false
	w.copyFrom(from)
	w.m.begin()
	w.m.depth, w.m.horizon = -1, w.horizon
	for i, threads := len(w.rungs)-1, len(w.threads); i >= 0; i-- {
		w.rungs[i].index = int32(i)
		w.survey(&w.rungs[i], threads)
		threads = w.rungs[i].threads
	}
	w.deepAt = 0
	b := t.block
	i := b.Inherited
	if b.Sequence == 0 {
		w.enterDocument()
	} else if int32(len(w.rungs)) < b.Inherited {
		i = t.Nodes[len(w.rungs)].End // no loop is at work in there
	}
	for len(w.rungs) > 0 && !w.halted {
		top := &w.rungs[len(w.rungs)-1]
		d := &t.Nodes[top.index]
		if w.skims && i < d.End && !w.anyCounts(top) {
			i = t.spans[d.After].skipRun(i)
		}
		switch i = w.advance(top, i, d.End); {
		case w.halted:
		case i < d.End:
			i = w.visit(top.threads, i)
		case d.Symbol&xmlscan.Spanning != 0 && b.Open >= top.index && b.Open < d.End:
			return
		default:
			w.leave(top)
		}
	}
}

// advance passes over the children that no thread wants, and takes those that
// are plainly the records of a leaf loop. It returns the first that needs a visit.
func (w *walker) advance(top *rung, i, end int32) int32 {
	var record *patternStep
	var pass int
	if len(w.threads) == top.threads+1 {
		th := &w.threads[top.threads]
		l := w.passes[th.pass].loop
		if s := l.pattern.first(th.active); th.active&(th.active-1) == 0 && s.next == accepted && s.predicates == nil && l.inner == nil {
			record, pass = s, th.pass
		}
	}
	for nodes := w.t.Nodes[:end]; int(i) < len(nodes) && !w.halted; i = nodes[i].End {
		d := &nodes[i]
		switch {
		case d.Symbol&(xmlscan.Spanning|xmlscan.Tainted) != 0 || top.isDeep && w.hasDeepMatch(i):
			return i
		case top.names&nameBit(d.Symbol) == 0:
		case record == nil:
			return i
		case record.test.matches(d.Symbol):
			w.offset = w.t.block.Start.Offset + int64(d.Pos)
			w.take(pass, node{w.t, i})
		}
	}
	return i
}

// hasDeepMatch reports whether something inside a whole node may take a step at any depth.
func (w *walker) hasDeepMatch(i int32) bool {
	if w.deepAt <= i {
		w.deepAt = w.program.nextDeepMatch(w.t.Nodes, i+1)
	}
	return w.deepAt < w.t.Nodes[i].End
}

func (p *program) nextDeepMatch(nodes []xmlscan.Node, i int32) int32 {
	for ; int(i) < len(nodes); i++ {
		if symbol := nodes[i].Symbol; p.deepNames&nameBit(symbol) != 0 {
			for k := range p.deepTests {
				if p.deepTests[k].matches(symbol) {
					return i
				}
			}
		}
	}
	return i
}

func (s *span) skipRun(i int32) int32 {
	if i == s.from {
		return s.to
	}
	return i
}

// anyCounts reports whether the whole children of a rung can matter to later blocks.
func (w *walker) anyCounts(r *rung) bool {
	return w.t.Nodes[r.index].Symbol&xmlscan.Spanning == 0 ||
		slices.ContainsFunc(w.threads[r.threads:], func(th thread) bool { return w.passes[th.pass].loop.counts })
}

func (w *walker) enterDocument() {
	w.offset = 0
	w.bindNew(w.program.document, w.t.at(0), 1)
	w.startInner(w.program.document, -1)
	w.push(0, 0, 0, 0, 0)
}

// visit offers a child of the top rung to its threads, which start at the given
// height, and returns the next node to visit.
func (w *walker) visit(first int, i int32) int32 {
	d, m := &w.t.Nodes[i], w.m
	symbol, n := d.Symbol, w.t.at(i)
	iterations, passes, threads, counters := len(w.iterations), len(w.passes), len(w.threads), len(w.counters)
	spanning, damaged := symbol&xmlscan.Spanning != 0, symbol&xmlscan.Damaged != 0
	if spanning {
		damaged = m.isDamaged(n.t.frame)
	}
	w.matches, w.offset = w.matches[:0], w.t.block.Start.Offset+int64(d.Pos)
	for k := first; k < threads && !m.stopped; k++ {
		th := &w.threads[k]
		p := &w.passes[th.pass]
		pattern := &p.loop.pattern
		if w.skims && !spanning && !p.loop.counts {
			continue
		}
		if pattern.hasPredicates {
			w.bind(p.parent)
		}
		next := m.advance(pattern, th.active, n, symbol, w.counters[th.counters:])
		switch {
		case m.fault != "":
			w.note(th.pass, next, m.fault)
			m.resume()
			next = pattern.inherited(th.active, symbol)
		case next&accepted != 0 || damaged && next != 0 && k+1 == threads && len(w.matches) == 0:
			w.note(th.pass, next, "")
		}
		if next&pattern.anyDepth != 0 && symbol&(xmlscan.Spanning|xmlscan.Tainted) == 0 && !w.hasDeepMatch(i) {
			next &^= pattern.anyDepth
		}
		if next &^= accepted; next != 0 && !damaged {
			w.startThread(th.pass, next)
		}
	}
	if w.halted = m.stopped; damaged && len(w.matches) > 0 && !w.halted {
		w.markDamaged(n)
	}
	for k := 0; k < len(w.matches) && !w.halted; k++ {
		if found := &w.matches[k]; found.fault == "" {
			w.take(found.pass, n)
		} else {
			w.takeBad(found, n)
		}
		m.horizon = w.horizon
	}
	if len(w.threads) == threads && len(w.iterations) == iterations {
		return d.End
	}
	w.push(i, iterations, passes, threads, counters)
	return i + 1
}

func (w *walker) note(pass int, next states, fault string) {
	w.matches = append(w.matches, match{})
	found := &w.matches[len(w.matches)-1]
	found.pass, found.selected, found.fault = pass, next&accepted != 0, fault
}

func (w *walker) markDamaged(n node) {
	reason := ""
	if n.isFrame() {
		reason = n.t.frame.damage
	} else {
		reason = w.m.damage(n)
	}
	for k := range w.matches {
		w.matches[k].fault = reason
	}
}

func (w *walker) startThread(pass int, active states) {
	w.threads = append(w.threads, thread{pass, active, len(w.counters)})
	if n := w.passes[pass].loop.pattern.counters; n > 0 {
		w.counters = append(w.counters, make([]int64, n)...)
	}
}

// takeBad rejects a node that is ill-formed, or on which a predicate has failed.
func (w *walker) takeBad(found *match, n node) {
	p := &w.passes[found.pass]
	if p.matched = true; found.selected {
		p.position++
	}
	w.out.loops[p.loop.number].Read++
	w.m.fail(found.fault)
	w.reject(p.loop, n, "")
}

// take runs one iteration of a streamed loop.
func (w *walker) take(pass int, n node) {
	p := &w.passes[pass]
	l, parent := p.loop, p.parent
	p.position++
	isPassed := w.skims && (len(l.inner) == 0 || !n.isFrame())
	if isPassed && (p.matched || !l.spec.Optional) {
		return
	}
	w.bind(parent)
	w.bindNew(l, n, p.position)
	if !w.passesWhere(l, n) {
		return
	}
	if p.matched = true; isPassed {
		w.halted = w.m.awaited != nil
		w.m.fault, w.m.stopped = "", w.halted
		return
	}
	if isEntered := len(l.inner) > 0; w.complete(l, n, isEntered) && isEntered {
		w.startInner(l, parent)
	}
}

// startInner starts the loops inside the iteration that has just been bound.
func (w *walker) startInner(l *loop, parent int) {
	index := len(w.iterations)
	w.iterations = append(w.iterations, iteration{})
	it, b := &w.iterations[index], &w.m.bindings[l.depth]
	it.node, it.position, it.serial, it.loop, it.parent = b.node, b.position, b.serial, l, parent
	for _, inner := range l.inner {
		if inner.list == nil {
			w.passes = append(w.passes, pass{loop: inner, parent: index})
			w.startThread(len(w.passes)-1, inner.pattern.start)
		} else if !w.skims {
			w.runListed(inner)
		}
	}
}

// leave ends the top rung.
func (w *walker) leave(top *rung) {
	if n := w.t.at(top.index); n.isFrame() {
		w.offset = n.t.frame.end - int64(min(top.index, 1)) // the document has no end tag
	} else {
		w.offset = w.t.block.Start.Offset + int64(max(n.data().Pos, n.data().After-1))
	}
	for k := top.iterations; k < len(w.iterations) && !w.skims && !w.halted; k++ {
		if it := &w.iterations[k]; len(it.loop.asserts)+len(it.loop.warns) > 0 {
			w.bind(k)
			w.checkAtEnd(it.loop, it.node)
		}
	}
	for k := top.passes; k < len(w.passes) && !w.skims && !w.halted; k++ {
		if p := &w.passes[k]; p.loop.spec.Optional && !p.matched {
			w.bind(p.parent)
			w.runAbsent(p.loop)
		}
	}
	w.rungs, w.iterations, w.passes = w.rungs[:len(w.rungs)-1], w.iterations[:top.iterations], w.passes[:top.passes]
	w.threads, w.counters = w.threads[:top.threads], w.counters[:top.counters]
}

// bind makes an iteration, and those around it, current.
func (w *walker) bind(index int) {
	m, depth := w.m, w.iterations[index].loop.depth
	for index >= 0 {
		it := &w.iterations[index]
		current := &m.bindings[it.loop.depth]
		if it.loop.depth <= m.depth && current.serial == it.serial {
			break
		}
		// Another iteration may have gathered since.
		*current, index = binding{it.node, it.position, it.serial, it.loop.ungathered}, it.parent
	}
	m.depth = depth
}

// bindNew makes a node the current iteration of its loop.
func (w *walker) bindNew(l *loop, n node, position int64) {
	w.serial++
	b := &w.m.bindings[l.depth]
	b.node, b.position, b.serial, b.slots = n, position, w.serial, l.ungathered
	w.m.depth = l.depth
	if l.slots > 0 && n.data().Symbol&(xmlscan.Spanning|xmlscan.Tainted) == 0 {
		b.slots = w.slots[l.number]
		clear(b.slots)
		l.gatherer.gather(n.t.Nodes, n.i, b.slots)
	}
}

// guarded totals the cells that the walker's encoders have guarded.
func (w *walker) guarded() (total int64) {
	for i := range w.rows {
		if encoder := w.rows[i].encoder; encoder != nil {
			total += encoder.Guarded()
		}
	}
	return total
}
