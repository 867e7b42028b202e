package walk

import (
	"slices"
	"sync/atomic"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Walker goes through a block in document order and runs every loop at once.
// If it needs a value that the stream has not reached, it stops, and the block
// is walked again later from its start.
type Walker struct {
	State
	program      *eval.Program
	m            *eval.Machine
	serial       uint64 // of the latest iteration; no two walkers share one
	slots        [][]int32
	Rows         []rowBuilder
	matches      []match
	directPasses []Pass // by the depth of their parent

	keys               stepKeys
	deep               deepSteps
	matcherIndexes     []nameIndex // by the depth of their open element
	innerIndexes       []nameIndex // by loop number plus one
	concerned, numbers []int32

	t   *eval.Tree
	out *Outcome
	// skims makes it do only what the next block's State depends on.
	skims   bool
	horizon int // of the block
	// offset is where in the document the walk is, for bookmarks.
	offset   int64
	deepAt   int32 // the next node that a step at any depth may take
	searches [2]nameSearch
	halted   bool

	roots    []xmlscan.Root // of the block, from the latest whole document on
	accepted *xmlscan.Name  // the latest root that led to a loop
}

// match is a node that a pass has selected, or failed to decide on.
type match struct {
	pass     int
	selected bool
	fault    *fault.Error
}

// New returns a walker. Each walker of a run needs its own number.
func New(p *eval.Program, number int, specializeAfter int32) *Walker {
	w := &Walker{program: p, m: eval.NewMachine(p.Depth, p.Slots, p.Spec.KeepSpace), serial: uint64(number+1) << 48}
	w.directPasses = make([]Pass, p.Depth)
	w.keys = newStepKeys(p.Loops)
	w.deep = newDeepSteps(p.Loops, w.keys.limit)
	w.innerIndexes = make([]nameIndex, len(p.Loops)+1)
	w.slots, w.Rows = make([][]int32, len(p.Loops)), make([]rowBuilder, len(p.Loops))
	room := newLayoutRoom(len(p.Loops))
	for i, l := range p.Loops {
		if l != nil {
			w.slots[i] = make([]int32, l.Slots)
			w.Rows[i].prepare(l.Table, specializeAfter, room)
		}
	}
	return w
}

// SetDocument names the document of the next walks.
func (w *Walker) SetDocument(id eval.DocumentID) { w.m.Document = id }

// SetParser gives the walker its means of reading embedded documents.
func (w *Walker) SetParser(p *eval.Parser) { w.m.Parser = p }

// Awaited returns the flag of the value that the last walk stopped for, or nil.
func (w *Walker) Awaited() *atomic.Bool { return w.m.Awaited }

// Snapshot returns where the loops stand after a walk.
func (w *Walker) Snapshot() *State {
	next := &State{}
	next.copyFrom(&w.State)
	return next
}

// NewSerial returns a number that no other iteration has.
func (w *Walker) NewSerial() uint64 {
	w.serial++
	return w.serial
}

// Walk takes the loops from the given State through a block, and reports whether they came to its end.
// horizon is the last block in which a second match makes a bad record. A skim gives no rows.
func (w *Walker) Walk(t *eval.Tree, from *State, out *Outcome, horizon int, skims bool) bool {
	w.t, w.out = t, out
	w.horizon, w.skims = horizon, skims
	w.halted = false
	w.walkBlock(from)
	out.Assumed = append(out.Assumed, w.m.Assumed...)
	return !w.halted
}

func (w *Walker) walkBlock(from *State) {
	t, out := w.t, w.out
	defer w.finishRows() // also if a callback panics
	w.copyFrom(from)
	w.m.Begin()
	w.m.Depth, w.m.Horizon = -1, w.horizon
	for i, matchers := len(w.Elements)-1, len(w.Matchers); i >= 0; i-- {
		w.Elements[i].index, w.Elements[i].isIndexed = int32(i), false
		w.survey(&w.Elements[i], matchers)
		matchers = w.Elements[i].Matchers
	}
	w.deepAt, w.searches = 0, [2]nameSearch{}
	if !w.skims {
		out.makeRoom(len(t.Block.Raw))
	}
	b := t.Block
	i := b.Inherited
	if w.roots = b.Roots; b.Sequence == 0 {
		i = 0
	} else if int32(len(w.Elements)) < b.Inherited {
		i = t.Nodes[len(w.Elements)].End // no loop is at work in there
	}
	for !w.halted {
		if len(w.Elements) == 0 {
			if i = w.enterDocuments(i); len(w.Elements) == 0 || w.halted {
				break
			}
		}
		top := &w.Elements[len(w.Elements)-1]
		d := &t.Nodes[top.index]
		if w.skims && i < d.End && d.Symbol&xmlscan.Spanning != 0 {
			if after := t.Spans[d.After].SkipRun(i); after != i && !w.anyCounts(top) {
				i = after
			}
		}
		var concerned []int32
		if len(w.Matchers)-top.Matchers > fewLoops {
			i, concerned = w.advanceByName(top, i, d.End)
		} else if i = w.advance(top, i, d.End); i < d.End {
			concerned = w.matchersOf(top)
		}
		switch {
		case w.halted:
		case i < d.End:
			i = w.visit(concerned, i)
		case d.Symbol&xmlscan.Spanning != 0 && b.Open >= top.index && b.Open < d.End && !t.IsSalvaged:
			return
		default:
			w.leave(top)
		}
	}
	if t.IsSalvaged && !w.halted && !w.skims {
		w.reportCutOff()
	}
}

// endOffset returns where a node's end tag ends. A document has none, nor has an element that is cut off.
func (w *Walker) endOffset(n eval.Node) int64 {
	d := n.Data()
	switch isDocument := d.Kind() == xmlscan.Document; {
	case !n.IsFrame() && isDocument:
		return w.t.Block.Start.Offset + int64(d.After)
	case !n.IsFrame():
		return w.t.Block.Start.Offset + int64(max(d.Pos, d.After-1))
	case isDocument || n.Tree.Frame.IsCutOff:
		return n.Tree.Frame.End
	}
	return n.Tree.Frame.End - 1
}

// anyCounts reports whether the whole children of an open element can matter to later blocks.
func (w *Walker) anyCounts(element *OpenElement) bool {
	return slices.ContainsFunc(w.Matchers[element.Matchers:], func(one Matcher) bool {
		return w.Passes[one.Pass].carriesOver()
	})
}

// visit offers a child of the innermost open element to the given matchers, and returns the next node to visit.
func (w *Walker) visit(concerned []int32, i int32) int32 {
	d, m := &w.t.Nodes[i], w.m
	symbol, n := d.Symbol, w.t.At(i)
	iterations := len(w.Iterations)
	passes := len(w.Passes)
	matchers := len(w.Matchers)
	counters := len(w.Counters)
	spanning, damaged := symbol&xmlscan.Spanning != 0, symbol&xmlscan.Damaged != 0
	if spanning {
		damaged = m.IsDamaged(n.Tree.Frame)
	}
	w.matches, w.offset = w.matches[:0], w.t.Block.Start.Offset+int64(d.Pos)
	for _, k := range concerned {
		if m.Stopped {
			break
		}
		one := &w.Matchers[k]
		p := &w.Passes[one.Pass]
		pattern := &p.Loop.Pattern
		if w.skims && !spanning && !p.carriesOver() {
			continue
		}
		if pattern.HasPredicates {
			w.bind(p.Parent)
		}
		next := m.Advance(pattern, one.Active, n, symbol, w.Counters[one.Counters:])
		switch {
		case m.Fault != nil:
			w.note(one.Pass, next, m.Fault)
			m.Resume()
			next = pattern.Inherited(one.Active, symbol)
		case next&eval.Accepted != 0 || damaged && next != 0 && int(k)+1 == matchers && len(w.matches) == 0:
			w.note(one.Pass, next, nil)
		}
		if next&pattern.AnyDepth != 0 && eval.IsWhole(symbol) && !w.hasDeepMatch(i) {
			next &^= pattern.AnyDepth
		}
		next &^= eval.Accepted
		if next != 0 && !damaged {
			w.startMatcher(one.Pass, next)
		}
	}
	w.halted = m.Stopped
	if damaged && len(w.matches) > 0 && !w.halted {
		w.markDamaged(n)
	}
	for k := 0; k < len(w.matches) && !w.halted; k++ {
		if found := &w.matches[k]; found.fault == nil {
			w.take(found.pass, n)
		} else {
			w.takeBad(found, n)
		}
		m.Horizon = w.horizon
	}
	if len(w.Matchers) == matchers && len(w.Iterations) == iterations {
		return d.End
	}
	w.push(i, iterations, passes, matchers, counters)
	return i + 1
}

func (w *Walker) note(pass int, next eval.States, err *fault.Error) {
	w.matches = append(w.matches, match{})
	found := &w.matches[len(w.matches)-1]
	found.pass = pass
	found.selected = next&eval.Accepted != 0
	found.fault = err
}

func (w *Walker) markDamaged(n eval.Node) {
	var damage *fault.Error
	if n.IsFrame() {
		damage = n.Tree.Frame.Damage
	} else {
		damage = w.m.Damage(n)
	}
	for k := range w.matches {
		w.matches[k].fault = damage
	}
}

func (w *Walker) startMatcher(pass int, active eval.States) {
	w.Matchers = append(w.Matchers, Matcher{pass, active, len(w.Counters)})
	if n := w.Passes[pass].Loop.Pattern.Counters; n > 0 {
		w.Counters = append(w.Counters, make([]int64, n)...)
	}
}

// takeBad rejects a node that is ill-formed, or on which a predicate has failed.
func (w *Walker) takeBad(found *match, n eval.Node) {
	p := &w.Passes[found.pass]
	p.Matched = true
	if found.selected {
		p.Position++
	}
	w.out.Loops[p.Loop.Number].Read++
	w.m.Raise(found.fault)
	w.reject(p.Loop, n, "")
}

// take runs one iteration of a streamed loop.
func (w *Walker) take(pass int, n eval.Node) {
	p := &w.Passes[pass]
	l, parent := p.Loop, p.Parent
	p.Position++
	isPassed := w.skims && (len(l.Inner) == 0 || !n.IsFrame())
	if isPassed && (p.Matched || !l.Spec.Optional) {
		return
	}
	w.bind(parent)
	w.bindNew(l, n, p.Position)
	if !w.passesWhere(l, n) {
		return
	}
	p.Matched = true
	if isPassed {
		w.halted = w.m.Awaited != nil
		w.m.Fault, w.m.Stopped = nil, w.halted
		return
	}
	if isEntered := len(l.Inner) > 0; w.complete(l, n, isEntered) && isEntered {
		w.startInner(l, parent)
	}
}

// startInner starts the loops inside the iteration that has just been bound.
func (w *Walker) startInner(l *eval.Loop, parent int) {
	index := len(w.Iterations)
	w.Iterations = append(w.Iterations, Iteration{})
	it, b := &w.Iterations[index], &w.m.Bindings[l.Depth]
	it.Node = b.Node
	it.Position = b.Position
	it.Serial = b.Serial
	it.Loop = l
	it.Parent = parent
	concerned := w.countTo(len(l.Inner))
	if len(l.Inner) > fewLoops {
		concerned = w.innerByName(l, b.Node)
	}
	for _, k := range concerned {
		if inner := l.Inner[k]; inner.List == nil {
			w.Passes = append(w.Passes, Pass{Loop: inner, Parent: index})
			w.startMatcher(len(w.Passes)-1, inner.Pattern.Start)
		} else if !w.skims {
			w.runListed(inner)
		}
	}
}

// leave ends the innermost open element.
func (w *Walker) leave(top *OpenElement) {
	n := w.t.At(top.index)
	w.offset = w.endOffset(n)
	for k := top.Iterations; k < len(w.Iterations) && !w.skims && !w.halted; k++ {
		if it := &w.Iterations[k]; it.Loop.HasChecks() {
			w.bind(k)
			w.checkAtEnd(it.Loop, it.Node)
		}
	}
	for k := top.Passes; k < len(w.Passes) && !w.skims && !w.halted; k++ {
		if p := &w.Passes[k]; p.Loop.Spec.Optional && !p.Matched {
			w.bind(p.Parent)
			if n.IsFrame() && n.Tree.Frame.IsCutOff {
				w.rejectUnmatched(p.Loop, n)
			} else {
				w.runAbsent(p.Loop)
			}
		}
	}
	w.Elements = w.Elements[:len(w.Elements)-1]
	w.Iterations = w.Iterations[:top.Iterations]
	w.Passes = w.Passes[:top.Passes]
	w.Matchers, w.Counters = w.Matchers[:top.Matchers], w.Counters[:top.Counters]
}

// bind makes an iteration, and those around it, current.
func (w *Walker) bind(index int) {
	m, depth := w.m, w.Iterations[index].Loop.Depth
	for index >= 0 {
		it := &w.Iterations[index]
		current := &m.Bindings[it.Loop.Depth]
		if it.Loop.Depth <= m.Depth && current.Serial == it.Serial {
			break
		}
		// Another iteration may have gathered since.
		*current = eval.Binding{Node: it.Node, Position: it.Position, Serial: it.Serial, Slots: it.Loop.Ungathered}
		index = it.Parent
	}
	m.Depth = depth
}

// bindNew makes a node the current iteration of its loop.
func (w *Walker) bindNew(l *eval.Loop, n eval.Node, position int64) {
	w.serial++
	b := &w.m.Bindings[l.Depth]
	b.Node = n
	b.Position = position
	b.Serial = w.serial
	w.m.Depth = l.Depth
	b.Slots = l.Ungathered
	if !l.OnlyWrites && eval.IsWhole(n.Data().Symbol) {
		w.gather(l, n)
	}
}

// gather fills the slots of a whole node that is bound.
func (w *Walker) gather(l *eval.Loop, n eval.Node) {
	if l.Slots > 0 {
		slots := w.slots[l.Number]
		w.m.Bindings[l.Depth].Slots = slots
		clear(slots)
		l.Gatherer.Gather(&n.Tree.Tape, n.Index, slots)
	}
}
