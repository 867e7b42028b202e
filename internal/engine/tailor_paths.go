package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// A specialized path is a list of items in document order. Each item is at most
// one node: a fixed one, or a choice between items by an infallible condition.

// maxUndecided is how many siblings may each keep a test of values. Among more, a search is quicker.
const maxUndecided = 4

func (t *specializer) fixed(i int32) *expr {
	e := t.derive(&expr{single: true}, opFixed)
	e.offset, e.settled = i-t.record.index, false
	e.isNil, e.trims = t.nodeOf(e).data().Symbol&xmlscan.Nil != 0, t.m.trims(t.nodeOf(e))
	return e
}

func (t *specializer) none() *expr { return t.derive(&expr{single: true}, opNone) }

func (t *specializer) nodeOf(fixed *expr) node {
	return node{t.record.tree, t.record.index + fixed.offset}
}

func areFixed(items []*expr) bool {
	return !slices.ContainsFunc(items, func(item *expr) bool { return item.op != opFixed })
}

// either returns the item that is then or otherwise, by a condition.
func (t *specializer) either(condition, then, otherwise *expr) *expr {
	if condition.op == opTruth && condition.holds {
		return then
	} else if condition.op == opTruth {
		return otherwise
	}
	typed := &expr{kind: textKind}
	if then.kind == nodesKind && otherwise.kind == nodesKind {
		typed = &expr{single: true}
	}
	return t.derive(typed, opIf, condition, then, otherwise)
}

// sequence returns an expression of e's type for its items.
func (t *specializer) sequence(e *expr, items []*expr) *expr {
	switch {
	case e.item != nodesKind || len(items) > 1:
		return t.derive(e, opList, items...)
	case len(items) == 0:
		return t.none()
	}
	return items[0]
}

// climb follows steps to the parent. The layout fixes the names of the record's ancestors, but nothing else about them.
func (t *specializer) climb(e *expr, at focus) (n node, ok bool) {
	switch {
	case e.op == opPresent:
		return t.climb(e.args[0], at)
	case e.op == opFocus && at.node != nil:
		return t.nodeOf(at.node), true
	case e.op == opLoopNode:
		return t.record, e.scope == t.scope
	case e.op != opAxis || !e.climbs:
		return node{}, false
	}
	if n, ok = t.climb(e.args[0], at); ok && n.tree != nil {
		if n = n.parent(); n.tree != nil && !e.test.matches(n.data().Symbol) {
			n = node{}
		}
	}
	return n, ok
}

// existence returns the condition that e has a node, or nil.
func (t *specializer) existence(e *expr, at focus) *expr {
	if n, ok := t.climb(e, at); ok {
		return t.truthOf(n.tree != nil)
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

func (t *specializer) isThere(item *expr) *expr {
	if item.op != opIf {
		return t.truthOf(item.op == opFixed)
	}
	condition, then, otherwise := item.args[0], t.isThere(item.args[1]), t.isThere(item.args[2])
	if otherwise.op == opTruth && !otherwise.holds {
		return t.connect(xpath.And, condition, then)
	}
	return t.derive(&expr{kind: booleanKind}, opIf, condition, then, otherwise)
}

// items lists what e may select in a record of the layout. The items of a computed sequence are values.
func (t *specializer) items(e *expr, at focus) (items []*expr, ok bool) {
	if t.budget--; t.budget <= 0 || e.kind != nodesKind {
		return nil, false
	}
	if n, ok := t.climb(e, at); ok {
		if n.tree == t.record.tree && n.index >= t.record.index {
			return []*expr{t.fixed(n.index)}, true
		}
		return nil, n.tree == nil
	}
	if e.op == opIf {
		return t.chosenItems(e, at)
	}
	if len(e.args) == 0 {
		return nil, false
	}
	if items, ok = t.items(e.args[0], at); !ok {
		return nil, false
	}
	switch {
	case e.op == opPresent:
		return items, true
	case e.op == opUnion:
		others, ok := t.items(e.args[1], at)
		items, isOrdered := ordered(append(items, others...))
		return items, ok && isOrdered
	case e.op == opDown:
		return t.below(items, e.branches)
	case e.op == opFilter && e.item == nodesKind && !e.reverse && !t.mayJoin(e, at):
		return t.filtered(items, e.args[1])
	case e.hasComputedStep():
		return t.computed(items, e.args[1])
	case e.op == opCall:
		return items, e.function.rule == distinctRule && len(items) <= 1
	}
	return nil, e.op == opAxis && len(items) == 0
}

// mayJoin reports whether a filter may use an index, for which it evaluates the wanted value even if it has no nodes.
func (t *specializer) mayJoin(filter *expr, at focus) bool {
	predicate := filter.args[1]
	return predicate.uses.outside && predicate.operator == xpath.Equal && (at.node != nil || t.isAboutParents(filter.args[0]))
}

func (t *specializer) chosenItems(e *expr, at focus) ([]*expr, bool) {
	condition := t.condition(e.args[0], at)
	switch {
	case condition == nil || condition.op != opTruth:
		return nil, false
	case condition.holds:
		return t.items(e.args[1], at)
	}
	return t.items(e.args[2], at)
}

// fromEach joins what a step gives for the node of each item.
func (t *specializer) fromEach(items []*expr, step func(fixed *expr, index int) ([]*expr, bool)) (all []*expr, ok bool) {
	for i, item := range items {
		found, ok := t.fromItem(item, func(fixed *expr) ([]*expr, bool) { return step(fixed, i) })
		if !ok {
			return nil, false
		}
		all = append(all, found...)
	}
	return all, true
}

func (t *specializer) fromItem(item *expr, step func(fixed *expr) ([]*expr, bool)) ([]*expr, bool) {
	switch item.op {
	case opFixed:
		return step(item)
	case opNone:
		return nil, true
	}
	then, hasThen := t.fromItem(item.args[1], step)
	otherwise, hasOtherwise := t.fromItem(item.args[2], step)
	if !hasThen || !hasOtherwise || len(otherwise) > 0 && max(len(then), len(otherwise)) > 1 {
		return nil, false
	}
	if len(otherwise) > 0 {
		return []*expr{t.either(item.args[0], append(then, t.none())[0], otherwise[0])}, true
	}
	for i := range then {
		then[i] = t.either(item.args[0], then[i], t.none())
	}
	return then, true
}

func (t *specializer) below(from []*expr, branches []branch) (all []*expr, ok bool) {
	for _, b := range branches {
		items := from
		for i := range b {
			if items, ok = t.fromEach(items, func(fixed *expr, _ int) ([]*expr, bool) { return t.step(t.nodeOf(fixed).index, &b[i]) }); !ok {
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

func (t *specializer) step(parent int32, s *downStep) (items []*expr, ok bool) {
	nodes := t.record.tree.Nodes
	var deeper []*expr
	for i := parent + 1; i < nodes[parent].End; i = nodes[i].End {
		if s.test.matches(nodes[i].Symbol) {
			items = append(items, t.fixed(i))
		}
		if s.anyDepth && nodes[i].Kind() == xmlscan.Element {
			inside, ok := t.step(i, s)
			if deeper = append(deeper, inside...); !ok {
				return nil, false
			}
		}
	}
	t.budget -= len(items)
	for _, predicate := range s.predicates {
		if items, ok = t.filtered(items, predicate); !ok {
			return nil, false
		}
	}
	return append(items, deeper...), t.budget > 0
}

// focusAt returns the focus on one of the items.
func focusAt(items []*expr, index int, fixed *expr) focus {
	at := focus{node: fixed}
	if areFixed(items[:index]) {
		at.position = index + 1
	}
	if areFixed(items) {
		at.size = len(items)
	}
	return at
}

func (t *specializer) filtered(items []*expr, predicate *expr) ([]*expr, bool) {
	if n, _ := fixedIndex(predicate); n == 1 && len(items) > 0 {
		return []*expr{t.first(items)}, true
	}
	undecided := 0
	return t.fromEach(items, func(fixed *expr, i int) ([]*expr, bool) {
		holds := t.condition(predicate, focusAt(items, i, fixed))
		switch {
		case holds == nil || !isInfallible(holds):
			return nil, false
		case holds.op != opTruth:
			undecided++
			return []*expr{t.either(holds, fixed, t.none())}, undecided <= maxUndecided
		case holds.holds:
			return []*expr{fixed}, true
		}
		return nil, true
	})
}

// first returns the item that is the first of several to have a node.
func (t *specializer) first(items []*expr) *expr {
	item := items[0]
	if item.op == opFixed || len(items) == 1 {
		return item
	}
	rest := t.first(items[1:])
	if item.args[1].op == opFixed && item.args[2].op == opNone {
		return t.either(item.args[0], item.args[1], rest)
	}
	return t.either(t.isThere(item), item, rest)
}

// computed lists the value of body on each item.
func (t *specializer) computed(items []*expr, body *expr) ([]*expr, bool) {
	return t.fromEach(items, func(fixed *expr, i int) ([]*expr, bool) {
		value := t.operand(body, focusAt(items, i, fixed))
		return []*expr{value}, value != nil
	})
}

// reach returns the least and the greatest offset that an item may have.
func reach(item *expr) (least, greatest int32) {
	switch item.op {
	case opFixed:
		return item.offset, item.offset
	case opNone:
		return math.MaxInt32, -1
	}
	thenLeast, thenGreatest := reach(item.args[1])
	least, greatest = reach(item.args[2])
	return min(least, thenLeast), max(greatest, thenGreatest)
}

// ordered puts items in document order without repeats, unless values would decide that.
func ordered(items []*expr) (_ []*expr, ok bool) {
	slices.SortFunc(items, func(a, b *expr) int {
		x, _ := reach(a)
		y, _ := reach(b)
		return cmp.Compare(x, y)
	})
	items = slices.CompactFunc(items, func(a, b *expr) bool { return a.op == opFixed && b.op == opFixed && a.offset == b.offset })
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
