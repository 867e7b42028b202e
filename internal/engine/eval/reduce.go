package eval

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// cache is the working storage of a reduction, and the node that it was last for.
type cache struct {
	node    Node
	epoch   uint64
	result  *Tally
	assumed bool
	upTo    int32 // for siblings: how far the tally has come, or is good for
	from    int32
	tally   Tally
}

// Scratch returns the emptied tally of a cache slot.
func (m *Machine) Scratch(slot int) *Tally { return m.caches[slot].tally.reset() }

// Fold compiles a fold and gives it an id. Plant says at which frames it runs.
func (c *Compiler) Fold(branches []ir.Branch, r Reducer, s Side) *Fold {
	defer c.Notes.InsideFold()()
	f := &Fold{Pattern: c.pattern(branches), Reducer: r, Side: s}
	f.ID, c.folds = len(c.folds), append(c.folds, f)
	for _, b := range branches {
		f.Results = f.Results.With(b[len(b)-1].Places...)
	}
	return f
}

// Plant makes every frame at the places run the fold.
func (c *Compiler) Plant(f *Fold, at ir.Places) {
	for _, p := range at {
		p.Folds = append(p.Folds, f.ID)
	}
	at.Want(0)
	c.noteFold(f, at)
}

// selector runs a fold from one node: on the spot if the node is whole, and
// otherwise by asking its frame.
type selector struct {
	fold           *Fold
	cache          int
	attributesOnly bool
}

func (c *Compiler) selector(branches []ir.Branch, r Reducer, from ir.Places) *selector {
	s := &selector{fold: c.Fold(branches, r, AllChildren), cache: Claim(&c.Slots.Caches)}
	s.attributesOnly = !slices.ContainsFunc(branches, func(b ir.Branch) bool {
		return b[0].AnyDepth || b[0].Test.Admits(xmlscan.Element) || !b[0].Test.Admits(xmlscan.Attribute)
	})
	if !s.attributesOnly {
		c.Plant(s.fold, from)
	}
	return s
}

func (s *selector) from(m *Machine, n Node) *Tally {
	c := &m.caches[s.cache]
	if n.Tree == nil || m.Stopped {
		c.epoch = 0
		return c.tally.reset()
	}
	if c.node != n || c.epoch != m.Epoch {
		s.fill(m, c, n)
	}
	if c.assumed {
		m.assumptions++
	}
	return m.use(c.result)
}

func (s *selector) fill(m *Machine, c *cache, n Node) {
	c.node, c.epoch = n, m.Epoch
	c.result, c.assumed = c.tally.reset(), false
	switch f := n.Tree.Frame; {
	case n.IsFrame() && m.IsDamaged(f):
		if m.SawEnd(f) {
			m.Raise(ReadsDamage)
		}
	case n.IsFrame() && !s.attributesOnly:
		c.result, c.assumed = m.Read(&f.Captures[f.Slot(s.fold)], &c.tally)
	default:
		m.feedInside(s.fold, c.result, s.fold.Pattern.Start, n.Tree, n.Index)
		m.Park(c.result)
	}
	if m.Stopped {
		c.epoch = 0
	}
}

// IsDamaged waits for the end of a frame that may turn out to be an ill-formed record.
func (m *Machine) IsDamaged(f *Frame) bool {
	return f.MayBeDamaged() && m.IsClosed(f) && f.Damage != nil
}

// Reduce compiles what the reducer keeps of the nodes of e.
func (c *Compiler) Reduce(e *ir.Expr, r Reducer) TallyFunc {
	if quick := c.optimizer.Reduce(e, r); quick != nil {
		return quick
	}
	return c.ReducePlainly(e, r)
}

// ReducePlainly is Reduce without the optimizer's offer for e itself.
func (c *Compiler) ReducePlainly(e *ir.Expr, r Reducer) TallyFunc {
	switch {
	case e.Op == ir.OpDown && e.Args[0].Single:
		return c.reduceFromOne(e, r)
	case e.Op == ir.OpDown && (r.KeepsNodes() || r.Reduction >= Least || r.Limit == 1 || ir.HasFixedDepth(e.Branches)):
		return c.reduceFromMany(e, r)
	case e.FoldsEarlier():
		return c.reduceEarlier(e, r)
	case e.IsSiblings() && e.Args[0].Single && e.Args[0].Live && !r.ReadsValue() && r.Reduction != LastNodes &&
		r.Limit != Unlimited:
		return c.reduceLater(e, r)
	case e.Op == ir.OpUnion && r.KeepsNodes():
		return c.reduceUnion(e, r)
	}
	if r.ReadsValue() {
		c.Scans(e)
	}
	return c.reduceList(c.Origins(e), r)
}

func (c *Compiler) reduceList(list NodesFunc, r Reducer) TallyFunc {
	slot := Claim(&c.Slots.Caches)
	return func(m *Machine, at Node) *Tally {
		nodes := list(m, at)
		t := m.Scratch(slot)
		if r.Reduction == Counting {
			t.Count = int64(len(nodes))
			return t
		}
		if r.Reduction == LastNodes {
			nodes = nodes[max(0, int64(len(nodes))-r.Limit):]
		}
		for i := 0; i < len(nodes) && m.Add(&r, t, nodes[i]); i++ {
		}
		return t
	}
}

func (c *Compiler) reduceFromOne(e *ir.Expr, r Reducer) TallyFunc {
	from, s := c.origin(e.Args[0]), c.selector(e.Branches, r, e.Args[0].Places)
	general := func(m *Machine, at Node) *Tally { return s.from(m, from(m, at)) }
	starts := c.branchStarts(e, &s.fold.Pattern)
	if starts == nil {
		return general
	}
	slot := Claim(&c.Slots.Caches)
	depth := e.Args[0].Scope.Depth
	f := s.fold
	// Most paths have nothing, or lie within one node.
	return func(m *Machine, at Node) *Tally {
		b := &m.Bindings[depth]
		var only *branchStart
		for k := range starts {
			if i := b.Slots[starts[k].slot]; i == gather.AskAgain || i > 0 && only != nil {
				return general(m, at)
			} else if i > 0 {
				only = &starts[k]
			}
		}
		result := m.Scratch(slot)
		if only == nil {
			return result
		}
		switch t, i := b.Node.Tree, b.Slots[only.slot]; {
		case only.before != 0:
			m.feedFresh(f, result, only.before, t, i, t.Nodes[b.Slots[only.last]].End)
		case only.after&Accepted != 0 && !m.Add(&f.Reducer, result, Node{t, i}):
		case only.after != Accepted:
			m.feedInside(f, result, only.after&^Accepted, t, i)
		}
		return result
	}
}

// branchStart is a slot whose node is or holds every node of some branches. Either
// that node has yet to take the steps before, or it has taken those that lead to after.
type branchStart struct {
	slot, last    int32 // see keyedSlots
	before, after States
}

// branchStarts returns nil unless every branch has a slot.
func (c *Compiler) branchStarts(e *ir.Expr, p *Pattern) (starts []branchStart) {
	first := 0
	for _, b := range e.Branches {
		path := gather.PlainSteps(b)
		isPlain := len(path) > 0
		if !isPlain && b[0].IsNamed() {
			path = b[:1]
		}
		slot, steps := c.slotFor(e.Args[0], path)
		if steps == 0 {
			return nil
		}
		start := branchStart{slot: slot, after: p.Steps[first+steps-1].Next}
		if !isPlain {
			start = branchStart{before: 1 << first}
			start.slot, start.last = c.keyedSlots(e.Args[0].Scope, &b[0], slot)
		}
		k := slices.IndexFunc(starts, func(s branchStart) bool {
			return s.slot == start.slot &&
				(s.before == 0) == isPlain
		})
		if k >= 0 {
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
func (c *Compiler) reduceFromMany(e *ir.Expr, r Reducer) TallyFunc {
	c.Scans(e.Args[0])
	from := c.Origins(e.Args[0])
	s := c.selector(e.Branches, r, e.Args[0].Places)
	slot := Claim(&c.Slots.Caches)
	var attribute *Finder
	first := e.Branches[0][0]
	if r.KeepsAll() && s.attributesOnly && len(e.Branches) == 1 && len(e.Branches[0]) == 1 && first.Predicates == nil {
		attribute = &Finder{tests: []ir.NodeTest{first.Test}}
	}
	return func(m *Machine, at Node) *Tally {
		starts := from(m, at)
		if len(starts) == 1 {
			return s.from(m, starts[0])
		}
		total := m.Scratch(slot)
		if attribute != nil && m.addAttributes(total, starts, attribute) {
			return total
		}
		for _, start := range starts {
			part := s.from(m, start)
			if r.KeepsNodes() {
				total.Nodes = append(total.Nodes, part.Nodes...)
			} else if !m.Absorb(&r, total, part) {
				break
			}
		}
		return r.trim(total)
	}
}

// addAttributes collects one attribute from each node, without a fold or a sort. It reports false if
// some node needs the general way.
func (m *Machine) addAttributes(to *Tally, of []Node, attribute *Finder) (ok bool) {
	for _, n := range of {
		if t, i := attribute.look(m, n); i == gather.AskAgain {
			to.reset()
			return false
		} else if i > 0 {
			to.Nodes, to.Count = append(to.Nodes, Node{t, i}), to.Count+1
		}
	}
	return true
}

func (c *Compiler) reduceUnion(e *ir.Expr, r Reducer) TallyFunc {
	left := c.part(e.Args[0], r)
	right := c.part(e.Args[1], r)
	slot := Claim(&c.Slots.Caches)
	return func(m *Machine, at Node) *Tally {
		total := m.Scratch(slot)
		total.Nodes = append(total.Nodes, left(m, at)...)
		total.Nodes = append(total.Nodes, right(m, at)...)
		return r.trim(total)
	}
}

// part compiles e to the list of those nodes that the reducer keeps.
func (c *Compiler) part(e *ir.Expr, r Reducer) NodesFunc {
	if r.KeepsAll() {
		if e.IsSideways() { // a parent's field in a union is seldom a long list
			c.Scans(e)
		}
		return c.Origins(e)
	}
	reduced := c.Reduce(e, r)
	return func(m *Machine, at Node) []Node { return reduced(m, at).Nodes }
}

// trim orders nodes gathered from several tallies and keeps those that the reducer would.
func (r *Reducer) trim(t *Tally) *Tally {
	if !r.KeepsNodes() {
		return t
	}
	t.Nodes = InDocumentOrder(t.Nodes)
	t.Count = min(int64(len(t.Nodes)), r.Limit)
	if r.Reduction == LastNodes {
		copy(t.Nodes, t.Nodes[len(t.Nodes)-int(t.Count):])
	}
	t.Nodes = t.Nodes[:t.Count]
	return t
}
