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
}

// iteration is a kept node of a loop that has more to do inside or after it.
type iteration struct {
	binding
	loop   *loop
	parent int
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

func (t *trail) heights(index int32) rung {
	return rung{index, len(t.iterations), len(t.passes), len(t.threads), len(t.counters)}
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
	for i := range w.rungs {
		w.rungs[i].index = int32(i)
	}
	b := t.block
	i := b.Inherited
	if b.Sequence == 0 {
		w.enterDocument()
	} else if int32(len(w.rungs)) < b.Inherited {
		i = t.Nodes[len(w.rungs)].End // no loop is at work in there
	}
	for len(w.rungs) > 0 && !w.halted {
		top := w.rungs[len(w.rungs)-1]
		d := &t.Nodes[top.index]
		if w.skims && i < d.End && !w.anyCounts(top) {
			i = t.spans[d.After].skipRun(i)
		}
		switch {
		case i < d.End:
			i = w.visit(top, i)
		case d.Symbol&xmlscan.Spanning != 0 && b.Open >= top.index && b.Open < d.End:
			return
		default:
			w.leave(top)
		}
	}
}

func (s *span) skipRun(i int32) int32 {
	if i == s.from {
		return s.to
	}
	return i
}

// anyCounts reports whether the whole children of a rung can matter to later blocks.
func (w *walker) anyCounts(r rung) bool {
	return w.t.Nodes[r.index].Symbol&xmlscan.Spanning == 0 ||
		slices.ContainsFunc(w.threads[r.threads:], func(th thread) bool { return w.passes[th.pass].loop.counts })
}

func (w *walker) enterDocument() {
	w.rungs, w.offset = append(w.rungs, rung{}), 0
	w.bindNew(w.program.document, w.t.at(0), 1)
	w.startInner(w.program.document, -1)
}

// visit offers a child of the top rung to each thread, and returns the next node to visit.
func (w *walker) visit(top rung, i int32) int32 {
	d, m := &w.t.Nodes[i], w.m
	symbol, n, before := d.Symbol, w.t.at(i), w.heights(i)
	spanning := symbol&xmlscan.Spanning != 0
	damaged := symbol&xmlscan.Damaged != 0
	if spanning {
		damaged = m.isDamaged(n.t.frame)
	}
	w.matches, w.offset = w.matches[:0], w.t.block.Start.Offset+int64(d.Pos)
	for k := top.threads; k < before.threads && !m.stopped; k++ {
		th := w.threads[k]
		p := &w.passes[th.pass]
		if w.skims && !spanning && !p.loop.counts {
			continue
		}
		if p.loop.pattern.hasPredicates {
			w.bind(p.parent)
		}
		next := m.advance(&p.loop.pattern, th.active, n, symbol, w.counters[th.counters:])
		switch {
		case m.fault != "":
			w.matches = append(w.matches, match{th.pass, next&accepted != 0, m.fault})
			m.resume()
			next = p.loop.pattern.inherited(th.active, symbol)
		case next&accepted != 0 || damaged && next != 0 && k+1 == before.threads && len(w.matches) == 0:
			w.matches = append(w.matches, match{pass: th.pass, selected: next&accepted != 0})
		}
		if next &^= accepted; next != 0 && !damaged {
			w.startThread(th.pass, next)
		}
	}
	if w.halted = m.stopped; damaged && len(w.matches) > 0 && !w.halted {
		w.markDamaged(n)
	}
	for k := 0; k < len(w.matches) && !w.halted; k++ {
		w.take(w.matches[k], n)
		m.horizon = w.horizon
	}
	if len(w.threads) == before.threads && len(w.iterations) == before.iterations {
		return d.End
	}
	w.rungs = append(w.rungs, before)
	return i + 1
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

// take runs one iteration of a streamed loop.
func (w *walker) take(found match, n node) {
	p := &w.passes[found.pass]
	l, parent := p.loop, p.parent
	if found.selected {
		p.position++
	}
	if found.fault != "" {
		p.matched = true
		w.out.loops[l.number].Read++
		w.m.fail(found.fault)
		w.reject(l, n, "")
		return
	}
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
	w.iterations = append(w.iterations, iteration{w.m.bindings[l.depth], l, parent})
	w.iterations[index].slots = l.ungathered // another iteration may have gathered by the time it is bound again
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
func (w *walker) leave(top rung) {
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
		*current, index = it.binding, it.parent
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
