package engine

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// cache is the working storage of a reduction, and the node that it was last for.
type cache struct {
	node    node
	epoch   uint64
	result  *tally
	assumed bool
	upTo    int32 // for siblings: how far the tally has come, or is good for
	from    int32
	tally   tally
}

func (m *machine) scratch(slot int) *tally { return m.caches[slot].tally.reset() }

func (c *compiler) fold(branches []branch, r reducer, s side) *fold {
	defer c.notes.insideFold()()
	f := &fold{pattern: c.pattern(branches), reducer: r, side: s}
	f.id, c.folds = len(c.folds), append(c.folds, f)
	for _, b := range branches {
		f.results = f.results.with(b[len(b)-1].places...)
	}
	return f
}

// plant makes every frame at the places run the fold.
func (c *compiler) plant(f *fold, at places) {
	for _, p := range at {
		p.folds = append(p.folds, f.id)
	}
	at.want(0)
	c.notes.addFold(f, at)
}

// selector runs a fold from one node: on the spot if the node is whole, and
// otherwise by asking its frame.
type selector struct {
	fold           *fold
	cache          int
	attributesOnly bool
}

func (c *compiler) selector(branches []branch, r reducer, from places) *selector {
	s := &selector{fold: c.fold(branches, r, allChildren), cache: claim(&c.slots.caches)}
	s.attributesOnly = !slices.ContainsFunc(branches, func(b branch) bool {
		return b[0].anyDepth || b[0].test.admits(xmlscan.Element) || !b[0].test.admits(xmlscan.Attribute)
	})
	if !s.attributesOnly {
		c.plant(s.fold, from)
	}
	return s
}

func (s *selector) from(m *machine, n node) *tally {
	c := &m.caches[s.cache]
	if n.tree == nil || m.stopped {
		c.epoch = 0
		return c.tally.reset()
	}
	if c.node != n || c.epoch != m.epoch {
		s.fill(m, c, n)
	}
	if c.assumed {
		m.assumptions++
	}
	return m.use(c.result)
}

func (s *selector) fill(m *machine, c *cache, n node) {
	c.node, c.epoch = n, m.epoch
	c.result, c.assumed = c.tally.reset(), false
	switch f := n.tree.frame; {
	case n.isFrame() && m.isDamaged(f):
		m.fail(readsDamage)
	case n.isFrame() && !s.attributesOnly:
		c.result, c.assumed = m.read(&f.captures[f.slot(s.fold)], &c.tally)
	default:
		m.feedInside(s.fold, c.result, s.fold.pattern.start, n.tree, n.index)
		m.park(c.result)
	}
	if m.stopped {
		c.epoch = 0
	}
}

// isDamaged waits for the end of a frame that may turn out to be an ill-formed record.
func (m *machine) isDamaged(f *frame) bool {
	return f.mayBeDamaged() && m.sawEnd(f) && f.damage != ""
}

// reduce compiles what the reducer keeps of the nodes of e.
func (c *compiler) reduce(e *expr, r reducer) tallyFunc {
	switch {
	case e.op == opDown && e.args[0].single:
		return c.reduceFromOne(e, r)
	case e.op == opDown && (r.keepsNodes() || r.reduction >= least || r.limit == 1 || hasFixedDepth(e.branches)):
		return c.reduceFromMany(e, r)
	case e.isSiblings() && e.args[0].single && e.args[0].live && e.axis == xpath.PrecedingSibling:
		return c.reduceEarlier(e, r)
	case e.isSiblings() && e.args[0].single && e.args[0].live && !r.readsValue() && r.reduction != lastNodes && r.limit != unlimited:
		return c.reduceLater(e, r)
	case e.op == opUnion && r.keepsNodes():
		return c.reduceUnion(e, r)
	}
	return c.reduceList(c.origins(e), r)
}

func (c *compiler) reduceList(list nodesFunc, r reducer) tallyFunc {
	slot := claim(&c.slots.caches)
	return func(m *machine, at node) *tally {
		nodes := list(m, at)
		t := m.scratch(slot)
		if r.reduction == counting {
			t.count = int64(len(nodes))
			return t
		}
		if r.reduction == lastNodes {
			nodes = nodes[max(0, int64(len(nodes))-r.limit):]
		}
		for i := 0; i < len(nodes) && m.add(&r, t, nodes[i]); i++ {
		}
		return t
	}
}

func (c *compiler) reduceFromOne(e *expr, r reducer) tallyFunc {
	from, s := c.origin(e.args[0]), c.selector(e.branches, r, e.args[0].places)
	general := func(m *machine, at node) *tally { return s.from(m, from(m, at)) }
	starts := c.branchStarts(e, &s.fold.pattern)
	if starts == nil {
		return general
	}
	slot, depth, f := claim(&c.slots.caches), e.args[0].scope.depth, s.fold
	// Most paths have nothing, or lie within one node.
	return func(m *machine, at node) *tally {
		b := &m.bindings[depth]
		var only *branchStart
		for k := range starts {
			if i := b.slots[starts[k].slot]; i == askAgain || i > 0 && only != nil {
				return general(m, at)
			} else if i > 0 {
				only = &starts[k]
			}
		}
		result := m.scratch(slot)
		if only == nil {
			return result
		}
		switch t, i := b.node.tree, b.slots[only.slot]; {
		case only.before != 0:
			m.feedFresh(f, result, only.before, t, i, t.Nodes[b.slots[only.last]].End)
		case only.after&accepted != 0 && !m.add(&f.reducer, result, node{t, i}):
		case only.after != accepted:
			m.feedInside(f, result, only.after&^accepted, t, i)
		}
		return result
	}
}

// branchStart is a slot whose node is or holds every node of some branches. Either
// that node has yet to take the steps before, or it has taken those that lead to after.
type branchStart struct {
	slot, last    int32 // see keyedSlots
	before, after states
}

// branchStarts returns nil unless every branch has a slot.
func (c *compiler) branchStarts(e *expr, p *pattern) (starts []branchStart) {
	first := 0
	for _, b := range e.branches {
		path := plainSteps(b)
		isPlain := len(path) > 0
		if !isPlain && b[0].isNamed() {
			path = b[:1]
		}
		slot, steps := c.slotFor(e.args[0], path)
		if steps == 0 {
			return nil
		}
		start := branchStart{slot: slot, after: p.steps[first+steps-1].next}
		if !isPlain {
			start = branchStart{before: 1 << first}
			start.slot, start.last = c.keyedSlots(e.args[0].scope, &b[0], slot)
		}
		if k := slices.IndexFunc(starts, func(s branchStart) bool { return s.slot == start.slot && (s.before == 0) == isPlain }); k >= 0 {
			starts[k].before, starts[k].after = starts[k].before|start.before, starts[k].after|start.after
		} else {
			starts = append(starts, start)
		}
		first += len(b)
	}
	return starts
}

// reduceFromMany joins the tallies from several nodes. That is right only where
// a node reached from two of them does no harm, or cannot be.
func (c *compiler) reduceFromMany(e *expr, r reducer) tallyFunc {
	from, s, slot := c.origins(e.args[0]), c.selector(e.branches, r, e.args[0].places), claim(&c.slots.caches)
	var attribute *finder
	if first := e.branches[0][0]; r.keepsAll() && s.attributesOnly && len(e.branches) == 1 && len(e.branches[0]) == 1 && first.predicates == nil {
		attribute = &finder{tests: []nodeTest{first.test}}
	}
	return func(m *machine, at node) *tally {
		starts := from(m, at)
		if len(starts) == 1 {
			return s.from(m, starts[0])
		}
		total := m.scratch(slot)
		if attribute != nil && m.addAttributes(total, starts, attribute) {
			return total
		}
		for _, start := range starts {
			part := s.from(m, start)
			if r.keepsNodes() {
				total.nodes = append(total.nodes, part.nodes...)
			} else if !m.absorb(&r, total, part) {
				break
			}
		}
		return r.trim(total)
	}
}

// addAttributes needs no fold and no sorting, if each of the nodes has at most one.
func (m *machine) addAttributes(to *tally, of []node, attribute *finder) (ok bool) {
	for _, n := range of {
		if t, i := attribute.look(m, n); i == askAgain {
			to.reset()
			return false
		} else if i > 0 {
			to.nodes, to.count = append(to.nodes, node{t, i}), to.count+1
		}
	}
	return true
}

func (c *compiler) reduceUnion(e *expr, r reducer) tallyFunc {
	left, right, slot := c.part(e.args[0], r), c.part(e.args[1], r), claim(&c.slots.caches)
	return func(m *machine, at node) *tally {
		total := m.scratch(slot)
		total.nodes = append(total.nodes, left(m, at)...)
		total.nodes = append(total.nodes, right(m, at)...)
		return r.trim(total)
	}
}

// part compiles one side of a union.
func (c *compiler) part(e *expr, r reducer) nodesFunc {
	if r.keepsAll() {
		return c.origins(e)
	}
	reduced := c.reduce(e, r)
	return func(m *machine, at node) []node { return reduced(m, at).nodes }
}

// trim orders nodes gathered from several tallies and keeps those that the reducer would.
func (r *reducer) trim(t *tally) *tally {
	if !r.keepsNodes() {
		return t
	}
	t.nodes = inDocumentOrder(t.nodes)
	t.count = min(int64(len(t.nodes)), r.limit)
	if r.reduction == lastNodes {
		copy(t.nodes, t.nodes[len(t.nodes)-int(t.count):])
	}
	t.nodes = t.nodes[:t.count]
	return t
}
