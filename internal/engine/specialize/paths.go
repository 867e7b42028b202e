package specialize

import (
	"cmp"
	"math"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A specialized path is a list of items in document order. Each item is at most
// one node: a fixed one, or a choice between items by an infallible condition.

// maxUndecided is how many siblings may each keep a test of values. Among more, a search is quicker.
const maxUndecided = 4

func (s *Specializer) fixed(i int32) *ir.Expr {
	e := s.derive(&ir.Expr{Single: true}, ir.OpFixed)
	e.Offset, e.Settled = i-s.record.Index, false
	e.IsNil, e.Trims = s.nodeOf(e).Data().Symbol&xmlscan.Nil != 0, s.m.Trims(s.nodeOf(e))
	return e
}

func (s *Specializer) none() *ir.Expr { return s.derive(&ir.Expr{Single: true}, ir.OpNone) }

func (s *Specializer) nodeOf(fixed *ir.Expr) eval.Node {
	return eval.Node{Tree: s.record.Tree, Index: s.record.Index + fixed.Offset}
}

func areFixed(items []*ir.Expr) bool {
	return !slices.ContainsFunc(items, func(item *ir.Expr) bool { return item.Op != ir.OpFixed })
}

// either returns the item that is then or otherwise, by a condition.
func (s *Specializer) either(condition, then, otherwise *ir.Expr) *ir.Expr {
	if condition.Op == ir.OpTruth && condition.Holds {
		return then
	} else if condition.Op == ir.OpTruth {
		return otherwise
	}
	typed := &ir.Expr{Kind: ir.TextKind}
	if then.Kind == ir.NodesKind && otherwise.Kind == ir.NodesKind {
		typed = &ir.Expr{Single: true}
	}
	return s.derive(typed, ir.OpIf, condition, then, otherwise)
}

// sequence returns an expression of e's type for its items.
func (s *Specializer) sequence(e *ir.Expr, items []*ir.Expr) *ir.Expr {
	switch {
	case e.Item != ir.NodesKind || len(items) > 1:
		return s.derive(e, ir.OpList, items...)
	case len(items) == 0:
		return s.none()
	}
	return items[0]
}

// climb resolves a path made only of steps to the parent. A layout fixes the names of the record's
// ancestors, but nothing else about them.
func (s *Specializer) climb(e *ir.Expr, at focus) (n eval.Node, ok bool) {
	switch {
	case e.Op == ir.OpPresent:
		return s.climb(e.Args[0], at)
	case e.Op == ir.OpFocus && at.node != nil:
		return s.nodeOf(at.node), true
	case e.Op == ir.OpLoopNode:
		return s.record, e.Scope == s.scope
	case e.Op != ir.OpAxis || !e.Climbs:
		return eval.Node{}, false
	}
	n, ok = s.climb(e.Args[0], at)
	if ok && n.Tree != nil {
		if n = n.Parent(); n.Tree != nil && !e.Test.Matches(n.Data().Symbol) {
			n = eval.Node{}
		}
	}
	return n, ok
}

// existence returns the condition that e has a node, or nil.
func (s *Specializer) existence(e *ir.Expr, at focus) *ir.Expr {
	if n, ok := s.climb(e, at); ok {
		return s.truthOf(n.Tree != nil)
	}
	items, ok := s.items(e, at)
	if !ok {
		return nil
	}
	exists := s.truthOf(false)
	for _, item := range items {
		exists = s.connect(xpath.Or, exists, s.isThere(item))
	}
	return exists
}

func (s *Specializer) isThere(item *ir.Expr) *ir.Expr {
	if item.Op != ir.OpIf {
		return s.truthOf(item.Op == ir.OpFixed)
	}
	condition := item.Args[0]
	then := s.isThere(item.Args[1])
	otherwise := s.isThere(item.Args[2])
	if otherwise.Op == ir.OpTruth && !otherwise.Holds {
		return s.connect(xpath.And, condition, then)
	}
	return s.derive(&ir.Expr{Kind: ir.BooleanKind}, ir.OpIf, condition, then, otherwise)
}

// items lists what e may select in a record of the layout. The items of a computed sequence are values.
func (s *Specializer) items(e *ir.Expr, at focus) (items []*ir.Expr, ok bool) {
	s.budget--
	if s.budget <= 0 || e.Kind != ir.NodesKind {
		return nil, false
	}
	if n, ok := s.climb(e, at); ok {
		if n.Tree == s.record.Tree && n.Index >= s.record.Index {
			return []*ir.Expr{s.fixed(n.Index)}, true
		}
		return nil, n.Tree == nil
	}
	if e.Op == ir.OpIf {
		return s.chosenItems(e, at)
	}
	if len(e.Args) == 0 {
		return nil, false
	}
	items, ok = s.items(e.Args[0], at)
	if !ok {
		return nil, false
	}
	switch {
	case e.Op == ir.OpPresent:
		return items, true
	case e.Op == ir.OpUnion:
		others, ok := s.items(e.Args[1], at)
		items, isOrdered := ordered(append(items, others...))
		return items, ok && isOrdered
	case e.Op == ir.OpDown:
		return s.below(items, e.Branches)
	case e.Op == ir.OpFilter && e.Item == ir.NodesKind && !e.Reverse && !s.mayJoin(e, at):
		return s.filtered(items, e.Args[1])
	case e.HasComputedStep():
		return s.computed(items, e.Args[1])
	case e.Op == ir.OpCall:
		return items, e.Function.Rule == ir.DistinctRule && len(items) <= 1
	}
	return nil, e.Op == ir.OpAxis && len(items) == 0
}

// mayJoin reports whether a filter may use an index, for which it evaluates the wanted value even if it has no nodes.
func (s *Specializer) mayJoin(filter *ir.Expr, at focus) bool {
	predicate := filter.Args[1]
	return predicate.Uses.Outside && predicate.Operator == xpath.Equal &&
		(at.node != nil || s.isAboutParents(filter.Args[0]))
}

func (s *Specializer) chosenItems(e *ir.Expr, at focus) ([]*ir.Expr, bool) {
	condition := s.condition(e.Args[0], at)
	switch {
	case condition == nil || condition.Op != ir.OpTruth:
		return nil, false
	case condition.Holds:
		return s.items(e.Args[1], at)
	}
	return s.items(e.Args[2], at)
}

// fromEach joins what a step gives for the node of each item.
func (s *Specializer) fromEach(
	items []*ir.Expr, step func(fixed *ir.Expr, index int) ([]*ir.Expr, bool),
) (all []*ir.Expr, ok bool) {
	for i, item := range items {
		found, ok := s.fromItem(item, func(fixed *ir.Expr) ([]*ir.Expr, bool) { return step(fixed, i) })
		if !ok {
			return nil, false
		}
		all = append(all, found...)
	}
	return all, true
}

func (s *Specializer) fromItem(item *ir.Expr, step func(fixed *ir.Expr) ([]*ir.Expr, bool)) ([]*ir.Expr, bool) {
	switch item.Op {
	case ir.OpFixed:
		return step(item)
	case ir.OpNone:
		return nil, true
	}
	then, hasThen := s.fromItem(item.Args[1], step)
	otherwise, hasOtherwise := s.fromItem(item.Args[2], step)
	if !hasThen || !hasOtherwise || len(otherwise) > 0 && max(len(then), len(otherwise)) > 1 {
		return nil, false
	}
	if len(otherwise) > 0 {
		return []*ir.Expr{s.either(item.Args[0], append(then, s.none())[0], otherwise[0])}, true
	}
	for i := range then {
		then[i] = s.either(item.Args[0], then[i], s.none())
	}
	return then, true
}

func (s *Specializer) below(from []*ir.Expr, branches []ir.Branch) (all []*ir.Expr, ok bool) {
	for _, b := range branches {
		items := from
		for i := range b {
			items, ok = s.fromEach(items, func(fixed *ir.Expr, _ int) ([]*ir.Expr, bool) {
				return s.step(s.nodeOf(fixed).Index, &b[i])
			})
			if !ok {
				return nil, false
			}
			items, ok = ordered(items)
			if !ok {
				return nil, false
			}
		}
		all = append(all, items...)
	}
	return ordered(all)
}

func (s *Specializer) step(parent int32, down *ir.DownStep) (items []*ir.Expr, ok bool) {
	nodes := s.record.Tree.Nodes
	var deeper []*ir.Expr
	for i := parent + 1; i < nodes[parent].End; i = nodes[i].End {
		if down.Test.Matches(nodes[i].Symbol) {
			items = append(items, s.fixed(i))
		}
		if down.AnyDepth && nodes[i].Kind() == xmlscan.Element {
			inside, ok := s.step(i, down)
			deeper = append(deeper, inside...)
			if !ok {
				return nil, false
			}
		}
	}
	s.budget -= len(items)
	for _, predicate := range down.Predicates {
		items, ok = s.filtered(items, predicate)
		if !ok {
			return nil, false
		}
	}
	return append(items, deeper...), s.budget > 0
}

// focusAt returns the focus on one of the items.
func focusAt(items []*ir.Expr, index int, fixed *ir.Expr) focus {
	at := focus{node: fixed}
	if areFixed(items[:index]) {
		at.position = index + 1
	}
	if areFixed(items) {
		at.size = len(items)
	}
	return at
}

func (s *Specializer) filtered(items []*ir.Expr, predicate *ir.Expr) ([]*ir.Expr, bool) {
	if n, _ := ir.FixedIndex(predicate); n == 1 && len(items) > 0 {
		return []*ir.Expr{s.first(items)}, true
	}
	undecided := 0
	return s.fromEach(items, func(fixed *ir.Expr, i int) ([]*ir.Expr, bool) {
		holds := s.condition(predicate, focusAt(items, i, fixed))
		switch {
		case holds == nil || !isInfallible(holds):
			return nil, false
		case holds.Op != ir.OpTruth:
			undecided++
			return []*ir.Expr{s.either(holds, fixed, s.none())}, undecided <= maxUndecided
		case holds.Holds:
			return []*ir.Expr{fixed}, true
		}
		return nil, true
	})
}

// first returns the item that is the first of several to have a node.
func (s *Specializer) first(items []*ir.Expr) *ir.Expr {
	item := items[0]
	if item.Op == ir.OpFixed || len(items) == 1 {
		return item
	}
	rest := s.first(items[1:])
	if item.Args[1].Op == ir.OpFixed && item.Args[2].Op == ir.OpNone {
		return s.either(item.Args[0], item.Args[1], rest)
	}
	return s.either(s.isThere(item), item, rest)
}

// computed lists the value of body on each item.
func (s *Specializer) computed(items []*ir.Expr, body *ir.Expr) ([]*ir.Expr, bool) {
	return s.fromEach(items, func(fixed *ir.Expr, i int) ([]*ir.Expr, bool) {
		value := s.operand(body, focusAt(items, i, fixed))
		return []*ir.Expr{value}, value != nil
	})
}

// reach returns the least and the greatest offset that an item may have.
func reach(item *ir.Expr) (least, greatest int32) {
	switch item.Op {
	case ir.OpFixed:
		return item.Offset, item.Offset
	case ir.OpNone:
		return math.MaxInt32, -1
	}
	thenLeast, thenGreatest := reach(item.Args[1])
	least, greatest = reach(item.Args[2])
	return min(least, thenLeast), max(greatest, thenGreatest)
}

// ordered puts items in document order without repeats, unless values would decide that.
func ordered(items []*ir.Expr) (_ []*ir.Expr, ok bool) {
	slices.SortFunc(items, func(a, b *ir.Expr) int {
		x, _ := reach(a)
		y, _ := reach(b)
		return cmp.Compare(x, y)
	})
	items = slices.CompactFunc(items, func(a, b *ir.Expr) bool {
		return a.Op == ir.OpFixed && b.Op == ir.OpFixed &&
			a.Offset == b.Offset
	})
	passed := int32(-1)
	for _, item := range items {
		least, greatest := reach(item)
		if least <= passed {
			return nil, false
		}
		passed = greatest
	}
	return items, true
}
