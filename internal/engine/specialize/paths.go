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

func (t *specializer) fixed(i int32) *ir.Expr {
	e := t.derive(&ir.Expr{Single: true}, ir.OpFixed)
	e.Offset, e.Settled = i-t.record.Index, false
	e.IsNil, e.Trims = t.nodeOf(e).Data().Symbol&xmlscan.Nil != 0, t.m.Trims(t.nodeOf(e))
	return e
}

func (t *specializer) none() *ir.Expr { return t.derive(&ir.Expr{Single: true}, ir.OpNone) }

func (t *specializer) nodeOf(fixed *ir.Expr) eval.Node {
	return eval.Node{Tree: t.record.Tree, Index: t.record.Index + fixed.Offset}
}

func areFixed(items []*ir.Expr) bool {
	return !slices.ContainsFunc(items, func(item *ir.Expr) bool { return item.Op != ir.OpFixed })
}

// either returns the item that is then or otherwise, by a condition.
func (t *specializer) either(condition, then, otherwise *ir.Expr) *ir.Expr {
	if condition.Op == ir.OpTruth && condition.Holds {
		return then
	} else if condition.Op == ir.OpTruth {
		return otherwise
	}
	typed := &ir.Expr{Kind: ir.TextKind}
	if then.Kind == ir.NodesKind && otherwise.Kind == ir.NodesKind {
		typed = &ir.Expr{Single: true}
	}
	return t.derive(typed, ir.OpIf, condition, then, otherwise)
}

// sequence returns an expression of e's type for its items.
func (t *specializer) sequence(e *ir.Expr, items []*ir.Expr) *ir.Expr {
	switch {
	case e.Item != ir.NodesKind || len(items) > 1:
		return t.derive(e, ir.OpList, items...)
	case len(items) == 0:
		return t.none()
	}
	return items[0]
}

// climb follows steps to the parent. The layout fixes the names of the record's ancestors, but nothing else about them.
func (t *specializer) climb(e *ir.Expr, at focus) (n eval.Node, ok bool) {
	switch {
	case e.Op == ir.OpPresent:
		return t.climb(e.Args[0], at)
	case e.Op == ir.OpFocus && at.node != nil:
		return t.nodeOf(at.node), true
	case e.Op == ir.OpLoopNode:
		return t.record, e.Scope == t.scope
	case e.Op != ir.OpAxis || !e.Climbs:
		return eval.Node{}, false
	}
	if n, ok = t.climb(e.Args[0], at); ok && n.Tree != nil {
		if n = n.Parent(); n.Tree != nil && !e.Test.Matches(n.Data().Symbol) {
			n = eval.Node{}
		}
	}
	return n, ok
}

// existence returns the condition that e has a node, or nil.
func (t *specializer) existence(e *ir.Expr, at focus) *ir.Expr {
	if n, ok := t.climb(e, at); ok {
		return t.truthOf(n.Tree != nil)
	}
	items, ok := t.items(e, at)
	if !ok {
		return nil
	}
	exists := t.truthOf(false)
	for _, item := range items {
		exists = t.connect(xpath.Or, exists, t.isThere(item))
	}
	return exists
}

func (t *specializer) isThere(item *ir.Expr) *ir.Expr {
	if item.Op != ir.OpIf {
		return t.truthOf(item.Op == ir.OpFixed)
	}
	condition, then, otherwise := item.Args[0], t.isThere(item.Args[1]), t.isThere(item.Args[2])
	if otherwise.Op == ir.OpTruth && !otherwise.Holds {
		return t.connect(xpath.And, condition, then)
	}
	return t.derive(&ir.Expr{Kind: ir.BooleanKind}, ir.OpIf, condition, then, otherwise)
}

// items lists what e may select in a record of the layout. The items of a computed sequence are values.
func (t *specializer) items(e *ir.Expr, at focus) (items []*ir.Expr, ok bool) {
	if t.budget--; t.budget <= 0 || e.Kind != ir.NodesKind {
		return nil, false
	}
	if n, ok := t.climb(e, at); ok {
		if n.Tree == t.record.Tree && n.Index >= t.record.Index {
			return []*ir.Expr{t.fixed(n.Index)}, true
		}
		return nil, n.Tree == nil
	}
	if e.Op == ir.OpIf {
		return t.chosenItems(e, at)
	}
	if len(e.Args) == 0 {
		return nil, false
	}
	if items, ok = t.items(e.Args[0], at); !ok {
		return nil, false
	}
	switch {
	case e.Op == ir.OpPresent:
		return items, true
	case e.Op == ir.OpUnion:
		others, ok := t.items(e.Args[1], at)
		items, isOrdered := ordered(append(items, others...))
		return items, ok && isOrdered
	case e.Op == ir.OpDown:
		return t.below(items, e.Branches)
	case e.Op == ir.OpFilter && e.Item == ir.NodesKind && !e.Reverse && !t.mayJoin(e, at):
		return t.filtered(items, e.Args[1])
	case e.HasComputedStep():
		return t.computed(items, e.Args[1])
	case e.Op == ir.OpCall:
		return items, e.Function.Rule == ir.DistinctRule && len(items) <= 1
	}
	return nil, e.Op == ir.OpAxis && len(items) == 0
}

// mayJoin reports whether a filter may use an index, for which it evaluates the wanted value even if it has no nodes.
func (t *specializer) mayJoin(filter *ir.Expr, at focus) bool {
	predicate := filter.Args[1]
	return predicate.Uses.Outside && predicate.Operator == xpath.Equal && (at.node != nil || t.isAboutParents(filter.Args[0]))
}

func (t *specializer) chosenItems(e *ir.Expr, at focus) ([]*ir.Expr, bool) {
	condition := t.condition(e.Args[0], at)
	switch {
	case condition == nil || condition.Op != ir.OpTruth:
		return nil, false
	case condition.Holds:
		return t.items(e.Args[1], at)
	}
	return t.items(e.Args[2], at)
}

// fromEach joins what a step gives for the node of each item.
func (t *specializer) fromEach(items []*ir.Expr, step func(fixed *ir.Expr, index int) ([]*ir.Expr, bool)) (all []*ir.Expr, ok bool) {
	for i, item := range items {
		found, ok := t.fromItem(item, func(fixed *ir.Expr) ([]*ir.Expr, bool) { return step(fixed, i) })
		if !ok {
			return nil, false
		}
		all = append(all, found...)
	}
	return all, true
}

func (t *specializer) fromItem(item *ir.Expr, step func(fixed *ir.Expr) ([]*ir.Expr, bool)) ([]*ir.Expr, bool) {
	switch item.Op {
	case ir.OpFixed:
		return step(item)
	case ir.OpNone:
		return nil, true
	}
	then, hasThen := t.fromItem(item.Args[1], step)
	otherwise, hasOtherwise := t.fromItem(item.Args[2], step)
	if !hasThen || !hasOtherwise || len(otherwise) > 0 && max(len(then), len(otherwise)) > 1 {
		return nil, false
	}
	if len(otherwise) > 0 {
		return []*ir.Expr{t.either(item.Args[0], append(then, t.none())[0], otherwise[0])}, true
	}
	for i := range then {
		then[i] = t.either(item.Args[0], then[i], t.none())
	}
	return then, true
}

func (t *specializer) below(from []*ir.Expr, branches []ir.Branch) (all []*ir.Expr, ok bool) {
	for _, b := range branches {
		items := from
		for i := range b {
			if items, ok = t.fromEach(items, func(fixed *ir.Expr, _ int) ([]*ir.Expr, bool) { return t.step(t.nodeOf(fixed).Index, &b[i]) }); !ok {
				return nil, false
			}
			if items, ok = ordered(items); !ok {
				return nil, false
			}
		}
		all = append(all, items...)
	}
	return ordered(all)
}

func (t *specializer) step(parent int32, s *ir.DownStep) (items []*ir.Expr, ok bool) {
	nodes := t.record.Tree.Nodes
	var deeper []*ir.Expr
	for i := parent + 1; i < nodes[parent].End; i = nodes[i].End {
		if s.Test.Matches(nodes[i].Symbol) {
			items = append(items, t.fixed(i))
		}
		if s.AnyDepth && nodes[i].Kind() == xmlscan.Element {
			inside, ok := t.step(i, s)
			if deeper = append(deeper, inside...); !ok {
				return nil, false
			}
		}
	}
	t.budget -= len(items)
	for _, predicate := range s.Predicates {
		if items, ok = t.filtered(items, predicate); !ok {
			return nil, false
		}
	}
	return append(items, deeper...), t.budget > 0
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

func (t *specializer) filtered(items []*ir.Expr, predicate *ir.Expr) ([]*ir.Expr, bool) {
	if n, _ := ir.FixedIndex(predicate); n == 1 && len(items) > 0 {
		return []*ir.Expr{t.first(items)}, true
	}
	undecided := 0
	return t.fromEach(items, func(fixed *ir.Expr, i int) ([]*ir.Expr, bool) {
		holds := t.condition(predicate, focusAt(items, i, fixed))
		switch {
		case holds == nil || !isInfallible(holds):
			return nil, false
		case holds.Op != ir.OpTruth:
			undecided++
			return []*ir.Expr{t.either(holds, fixed, t.none())}, undecided <= maxUndecided
		case holds.Holds:
			return []*ir.Expr{fixed}, true
		}
		return nil, true
	})
}

// first returns the item that is the first of several to have a node.
func (t *specializer) first(items []*ir.Expr) *ir.Expr {
	item := items[0]
	if item.Op == ir.OpFixed || len(items) == 1 {
		return item
	}
	rest := t.first(items[1:])
	if item.Args[1].Op == ir.OpFixed && item.Args[2].Op == ir.OpNone {
		return t.either(item.Args[0], item.Args[1], rest)
	}
	return t.either(t.isThere(item), item, rest)
}

// computed lists the value of body on each item.
func (t *specializer) computed(items []*ir.Expr, body *ir.Expr) ([]*ir.Expr, bool) {
	return t.fromEach(items, func(fixed *ir.Expr, i int) ([]*ir.Expr, bool) {
		value := t.operand(body, focusAt(items, i, fixed))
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
	items = slices.CompactFunc(items, func(a, b *ir.Expr) bool { return a.Op == ir.OpFixed && b.Op == ir.OpFixed && a.Offset == b.Offset })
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
