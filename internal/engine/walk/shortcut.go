package walk

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// These fast paths skip the nodes that no loop wants, and run simple loops without the State's stacks.

// advance passes over the children that no matcher wants, and takes those that
// can be run directly. It returns the first that needs a visit.
func (w *Walker) advance(top *OpenElement, i, end int32) int32 {
	nodes := w.t.Nodes[:end]
	for ; int(i) < len(nodes); i = nodes[i].End {
		symbol := nodes[i].Symbol
		if !eval.IsWhole(symbol) {
			break
		}
		if top.names&eval.NameBit(symbol) == 0 && (!top.isDeep || !w.hasDeepMatch(i)) {
			continue
		}
		one, rivals := w.firstChoice(top, symbol)
		p := &w.Passes[one.Pass]
		if !w.runsDirectly(p, one.Active) || rivals.names&eval.NameBit(symbol) != 0 {
			break
		}
		if rivals.deepNames != 0 {
			end = w.aloneUntil(top, i, end, rivals.deepNames)
		}
		w.bind(p.Parent)
		return w.runDirectly(p, one.Active, i, end, rivals.names)
	}
	return i
}

func (w *Walker) runsDirectly(p *Pass, active eval.States) bool {
	return p.Loop.RunsDirectly(active) && (!w.skims || !p.Loop.Spec.Optional)
}

// rivals is what the other matchers of an open element look for.
type rivals struct{ names, deepNames uint64 }

// firstChoice returns the last matcher that may want a child of this name, or else the first.
func (w *Walker) firstChoice(top *OpenElement, symbol xmlscan.Symbol) (chosen *Matcher, others rivals) {
	matchers := w.Matchers[top.Matchers:]
	if len(matchers) == 1 {
		return &matchers[0], rivals{}
	}
	for k := len(matchers) - 1; k >= 0; k-- {
		one := &matchers[k]
		pattern := &w.Passes[one.Pass].Loop.Pattern
		if names := pattern.Names(one.Active); chosen == nil && (names&eval.NameBit(symbol) != 0 || k == 0) {
			chosen = one
		} else {
			others = rivals{others.names | names, others.deepNames | pattern.Names(one.Active&pattern.AnyDepth)}
		}
	}
	return chosen, others
}

// nameSearch remembers that no node in Nodes[from:at] has one of the names.
type nameSearch struct {
	names    uint64
	from, at int32
}

// aloneUntil returns the first child that is or holds a node with one of the names, such as //Envelope looks for.
func (w *Walker) aloneUntil(top *OpenElement, i, end int32, names uint64) int32 {
	// Two are kept, since the matchers of an open element may take turns.
	s := &w.searches[0]
	if s.names != names {
		w.searches[0], w.searches[1] = w.searches[1], w.searches[0]
		if s.names != names {
			*s = nameSearch{names: names}
		}
	}
	if i < s.from || i > s.at {
		s.from, s.at = i, i
	}
	s.at = w.deep.next(w.t.Nodes[:end], s.at, names)
	at := s.at
	for at < end && w.t.Nodes[at].Parent != top.index {
		at = w.t.Nodes[at].Parent
	}
	return min(at, end)
}

// runDirectly does for the siblings Nodes[i:end] what visit, take and leave
// would. It returns the first that needs those after all, or that has one of the rivals' names.
func (w *Walker) runDirectly(p *Pass, active eval.States, i, end int32, rivals uint64) int32 {
	l, nodes := p.Loop, w.t.Nodes[:end]
	var symbol xmlscan.Symbol
	var next eval.States
	for ; int(i) < len(nodes) && !w.halted; i = nodes[i].End {
		if d := &nodes[i]; d.Symbol != symbol {
			if symbol = d.Symbol; !eval.IsWhole(symbol) || rivals&eval.NameBit(symbol) != 0 {
				break
			}
			next = w.m.Advance(&l.Pattern, active, eval.Node{}, symbol, nil)
		}
		inside := next &^ eval.Accepted
		switch {
		case l.Inner != nil && active&l.Pattern.AnyDepth != 0 && w.hasDeepMatch(i):
			return i
		case next&eval.Accepted != 0 && w.takeDirectly(p, i) && l.OnlyWrites && w.Rows[l.Number].specialized != nil &&
			inside&^l.Pattern.AnyDepth == 0:
			i = w.writeRun(p, i, end, inside != 0)
		}
		if inside&l.Pattern.AnyDepth != 0 && !w.hasDeepMatch(i) {
			inside &^= l.Pattern.AnyDepth
		}
		if inside != 0 {
			w.runBelow(p, inside, i)
		}
	}
	return i
}

// runBelow is runDirectly for the children of a whole node, which are whole too and have no rivals.
func (w *Walker) runBelow(p *Pass, active eval.States, parent int32) {
	l, nodes := p.Loop, w.t.Nodes
	end := nodes[parent].End
	if !l.Pattern.IsOneChildStep(active) {
		w.runDirectly(p, active, parent+1, end, 0)
		return
	}
	test, next := l.Pattern.Step(active)
	for i := parent + 1; i < end; i = nodes[i].End {
		switch {
		case !test.Matches(nodes[i].Symbol):
		case w.halted:
			return
		case next != eval.Accepted:
			w.runBelow(p, next, i)
		case w.takeDirectly(p, i) && l.OnlyWrites && nodes[i].End < end && w.Rows[l.Number].specialized != nil:
			i = w.writeRun(p, i, end, false)
		}
	}
}

// takeDirectly reports whether the iteration is kept.
func (w *Walker) takeDirectly(p *Pass, i int32) bool {
	l, n := p.Loop, eval.Node{Tree: w.t, Index: i}
	p.Position++
	if w.skims {
		return false
	}
	w.offset = w.t.Block.Start.Offset + int64(n.Data().Pos)
	w.bindNew(l, n, p.Position)
	if l.Where != nil && !w.passesWhere(l, n) {
		return false
	}
	p.Matched = true
	isKept := w.complete(l, n, l.Inner != nil)
	if isKept && l.Inner != nil {
		w.runInnerDirectly(l, n)
	}
	return isKept
}

func (w *Walker) runInnerDirectly(l *eval.Loop, n eval.Node) {
	inner := &w.directPasses[l.Depth]
	inner.Loop = l.Inner[0]
	inner.Position = 0
	inner.Matched = false
	w.runBelow(inner, inner.Loop.Pattern.Start, n.Index)
	w.offset = w.endOffset(n)
	if l.HasChecks() && !w.halted {
		w.checkAtEnd(l, n)
	}
	if inner.Loop.Spec.Optional && !inner.Matched {
		w.runAbsent(inner.Loop)
	}
}

// writeRun follows a specialized row of a loop that only writes. It takes the next siblings
// for as long as they have that name and a specialized row, and returns the last that it took.
func (w *Walker) writeRun(p *Pass, i, end int32, looksInside bool) int32 {
	l, nodes := p.Loop, w.t.Nodes[:end]
	r := &w.Rows[l.Number]
	out := &w.out.Loops[l.Number]
	b := &w.m.Bindings[l.Depth]
	if out.marksRows {
		return i
	}
	for record := &nodes[i]; record.End < end && !w.halted && (!looksInside || !r.specialized.hasDeepMatch); {
		next := &nodes[record.End]
		if next.Symbol != record.Symbol {
			break
		}
		// Siblings mostly have one layout, which then needs no search.
		if inside := nodes[record.End:next.End]; len(inside) == len(r.specialized.marks) &&
			xmlscan.HaveMarks(inside, r.specialized.marks) {
			r.Layouts.hits++
		} else if r.specialized = r.Layouts.recentRow(inside); r.specialized == nil {
			break
		}
		w.serial++
		b.Node.Index = record.End
		b.Position = p.Position + 1
		b.Serial = w.serial
		if !w.fill(l, r, b.Node) {
			break
		}
		w.encode(out, r)
		i = record.End
		record = next
		p.Position = p.Position + 1
		out.Read = out.Read + 1
		out.Kept = out.Kept + 1
	}
	return i
}

// hasDeepMatch reports whether something inside a whole node may take a step at any depth.
func (w *Walker) hasDeepMatch(i int32) bool {
	if w.deepAt <= i {
		w.deepAt = w.deep.next(w.t.Nodes, i+1, w.deep.names)
	}
	return w.deepAt < w.t.Nodes[i].End
}
