package engine

import (
	"slices"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// walker goes through a block in document order and runs every loop at once.
// If it needs a value that the stream has not reached, it stops, and the block
// is walked again later from its start.
type walker struct {
	state
	program      *program
	m            *machine
	serial       uint64 // of the latest iteration; no two walkers share one
	slots        [][]int32
	rows         []rowBuilder
	matches      []match
	directPasses []pass // by the depth of their parent

	t   *tree
	out *outcome
	// skims makes it do only what the next block's trail depends on.
	skims   bool
	horizon int // of the block
	// offset is where in the document the walk is, for bookmarks.
	offset   int64
	deepAt   int32 // the next node that a step at any depth may take
	searches [2]nameSearch
	halted   bool
}

// match is a node that a pass has selected, or failed to decide on.
type match struct {
	pass     int
	selected bool
	fault    string
}

func newWalker(p *program, number int, specializeAfter int32) *walker {
	w := &walker{program: p, m: newMachine(p.depth, p.slots, p.spec.KeepSpace), serial: uint64(number+1) << 48}
	w.directPasses = make([]pass, p.depth)
	w.slots, w.rows = make([][]int32, len(p.loops)), make([]rowBuilder, len(p.loops))
	for i, l := range p.loops {
		if l != nil {
			w.slots[i] = make([]int32, l.slots)
			w.rows[i].prepare(l.table, specializeAfter)
		}
	}
	return w
}

// setDocument names the document of the next walks.
func (w *walker) setDocument(id documentID) { w.m.document = id }

// awaited returns the flag of the value that the last walk stopped for, or nil.
func (w *walker) awaited() *atomic.Bool { return w.m.awaited }

// snapshot returns where the loops stand after a walk.
func (w *walker) snapshot() *state {
	next := &state{}
	next.copyFrom(&w.state)
	return next
}

// newSerial returns a number that no other iteration has.
func (w *walker) newSerial() uint64 {
	w.serial++
	return w.serial
}

// walk takes the loops from the given trail through a block, and reports whether they came to its end.
// horizon is the last block in which a second match makes a bad record. A skim gives no rows.
func (w *walker) walk(t *tree, from *state, out *outcome, horizon int, skims bool) bool {
	w.t, w.out = t, out
	w.horizon, w.skims = horizon, skims
	w.halted = false
	guarded := w.guarded()
	w.walkBlock(from)
	out.guarded = w.guarded() - guarded
	out.assumed = append(out.assumed, w.m.assumed...)
	return !w.halted
}

func (w *walker) walkBlock(from *state) {
	t, out := w.t, w.out
	defer w.finishRows() // also if a callback panics
	w.copyFrom(from)
	w.m.begin()
	w.m.depth, w.m.horizon = -1, w.horizon
	for i, matchers := len(w.elements)-1, len(w.matchers); i >= 0; i-- {
		w.elements[i].index = int32(i)
		w.survey(&w.elements[i], matchers)
		matchers = w.elements[i].matchers
	}
	w.deepAt, w.searches = 0, [2]nameSearch{}
	if !w.skims {
		out.makeRoom(len(t.block.Raw))
	}
	b := t.block
	i := b.Inherited
	if b.Sequence == 0 {
		w.enterDocument()
	} else if int32(len(w.elements)) < b.Inherited {
		i = t.Nodes[len(w.elements)].End // no loop is at work in there
	}
	for len(w.elements) > 0 && !w.halted {
		top := &w.elements[len(w.elements)-1]
		d := &t.Nodes[top.index]
		if w.skims && i < d.End && !w.anyCounts(top) {
			i = t.spans[d.After].skipRun(i)
		}
		switch i = w.advance(top, i, d.End); {
		case w.halted:
		case i < d.End:
			i = w.visit(top.matchers, i)
		case d.Symbol&xmlscan.Spanning != 0 && b.Open >= top.index && b.Open < d.End:
			return
		default:
			w.leave(top)
		}
	}
}

// endOffset returns where a node's end tag ends. The document has none.
func (w *walker) endOffset(n node) int64 {
	if d := n.data(); !n.isFrame() {
		return w.t.block.Start.Offset + int64(max(d.Pos, d.After-1))
	} else if d.Kind() == xmlscan.Document {
		return n.tree.frame.end
	}
	return n.tree.frame.end - 1
}

// anyCounts reports whether the whole children of a rung can matter to later blocks.
func (w *walker) anyCounts(r *openElement) bool {
	return w.t.Nodes[r.index].Symbol&xmlscan.Spanning == 0 ||
		slices.ContainsFunc(w.matchers[r.matchers:], func(one matcher) bool { return w.passes[one.pass].carriesOver() })
}

func (w *walker) enterDocument() {
	if hasRoot := &w.t.at(0).tree.frame.hasRoot; !hasRoot.Load() { // a file of the wrong kind gives no row
		w.m.await(hasRoot)
		w.halted = true
		return
	}
	w.offset = 0
	w.bindNew(w.program.document, w.t.at(0), 1)
	w.startInner(w.program.document, -1)
	w.push(0, 0, 0, 0, 0)
}

// visit offers a child of the top rung to its matchers, which start at the given
// height, and returns the next node to visit.
func (w *walker) visit(first int, i int32) int32 {
	d, m := &w.t.Nodes[i], w.m
	symbol, n := d.Symbol, w.t.at(i)
	iterations, passes, matchers, counters := len(w.iterations), len(w.passes), len(w.matchers), len(w.counters)
	spanning, damaged := symbol&xmlscan.Spanning != 0, symbol&xmlscan.Damaged != 0
	if spanning {
		damaged = m.isDamaged(n.tree.frame)
	}
	w.matches, w.offset = w.matches[:0], w.t.block.Start.Offset+int64(d.Pos)
	for k := first; k < matchers && !m.stopped; k++ {
		one := &w.matchers[k]
		p := &w.passes[one.pass]
		pattern := &p.loop.pattern
		if w.skims && !spanning && !p.carriesOver() {
			continue
		}
		if pattern.hasPredicates {
			w.bind(p.parent)
		}
		next := m.advance(pattern, one.active, n, symbol, w.counters[one.counters:])
		switch {
		case m.fault != "":
			w.note(one.pass, next, m.fault)
			m.resume()
			next = pattern.inherited(one.active, symbol)
		case next&accepted != 0 || damaged && next != 0 && k+1 == matchers && len(w.matches) == 0:
			w.note(one.pass, next, "")
		}
		if next&pattern.anyDepth != 0 && isWhole(symbol) && !w.hasDeepMatch(i) {
			next &^= pattern.anyDepth
		}
		if next &^= accepted; next != 0 && !damaged {
			w.startMatcher(one.pass, next)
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
	if len(w.matchers) == matchers && len(w.iterations) == iterations {
		return d.End
	}
	w.push(i, iterations, passes, matchers, counters)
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
		reason = n.tree.frame.damage
	} else {
		reason = w.m.damage(n)
	}
	for k := range w.matches {
		w.matches[k].fault = reason
	}
}

func (w *walker) startMatcher(pass int, active states) {
	w.matchers = append(w.matchers, matcher{pass, active, len(w.counters)})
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
			w.startMatcher(len(w.passes)-1, inner.pattern.start)
		} else if !w.skims {
			w.runListed(inner)
		}
	}
}

// leave ends the top rung.
func (w *walker) leave(top *openElement) {
	w.offset = w.endOffset(w.t.at(top.index))
	for k := top.iterations; k < len(w.iterations) && !w.skims && !w.halted; k++ {
		if it := &w.iterations[k]; it.loop.hasChecks() {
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
	w.elements, w.iterations, w.passes = w.elements[:len(w.elements)-1], w.iterations[:top.iterations], w.passes[:top.passes]
	w.matchers, w.counters = w.matchers[:top.matchers], w.counters[:top.counters]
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
	b.node, b.position, b.serial, w.m.depth = n, position, w.serial, l.depth
	if b.slots = l.ungathered; !l.onlyWrites && isWhole(n.data().Symbol) {
		w.gather(l, n)
	}
}

// gather fills the slots of a whole node that is bound.
func (w *walker) gather(l *loop, n node) {
	if l.slots > 0 {
		slots := w.slots[l.number]
		w.m.bindings[l.depth].slots = slots
		clear(slots)
		l.gatherer.gather(n.tree, n.index, slots)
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
