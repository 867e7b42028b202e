package engine

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// index finds nodes by the text of their keys.
type index struct {
	keys    []byte
	entries []indexEntry
	heads   []int32 // of each bucket's chain; empty while a search of all entries is quicker
	seed    maphash.Seed
}

type indexEntry struct {
	from, to int // the key
	node     int32
	next     int32 // 1 plus an index in entries, or 0
}

func (x *index) reset() { x.keys, x.entries, x.heads = x.keys[:0], x.entries[:0], x.heads[:0] }

func (x *index) add(key []byte, node int) {
	x.keys = append(x.keys, key...)
	x.entries = append(x.entries, indexEntry{from: len(x.keys) - len(key), to: len(x.keys), node: int32(node)})
}

func (x *index) key(e *indexEntry) []byte { return x.keys[e.from:e.to] }

func (x *index) bucket(key []byte) *int32 {
	return &x.heads[maphash.Bytes(x.seed, key)&uint64(len(x.heads)-1)]
}

// seal chains the entries, so that each chain is in order.
func (x *index) seal() {
	const fewEntries = 8
	if len(x.entries) > fewEntries {
		x.heads = append(x.heads, make([]int32, 1<<bits.Len(uint(len(x.entries))))...)
	}
	var only int32
	for i := len(x.entries) - 1; i >= 0; i-- {
		head := &only
		if len(x.heads) > 0 {
			head = x.bucket(x.key(&x.entries[i]))
		}
		x.entries[i].next, *head = *head, int32(i+1)
	}
}

// find calls found for each node with the key, until that returns false.
func (x *index) find(key []byte, found func(node int32) bool) {
	next := int32(min(1, len(x.entries)))
	if len(x.heads) > 0 {
		next = *x.bucket(key)
	}
	for next != 0 {
		e := &x.entries[next-1]
		if bytes.Equal(x.key(e), key) && !found(e.node) {
			return
		}
		next = e.next
	}
}

// join compiles from[key = wanted] with an index, if from outlasts wanted.
func (c *compiler) join(from, predicate *expr) nodesFunc {
	if predicate.op != opBinary || predicate.operator != xpath.Equal || predicate.uses.isPositional() || from.item != nodesKind {
		return nil
	}
	key, wanted := predicate.args[0], predicate.args[1]
	if wanted.uses.needsFocus() {
		key, wanted = wanted, key
	}
	lasts := from.uses.with(key.uses.apartFromFocus())
	if wanted.uses.needsFocus() || key.kind == booleanKind || wanted.kind == booleanKind || !lasts.changesLessThan(c.rate) {
		return nil
	}
	if how := comparingOf(xpath.Equal, key, wanted); how.hasKeys() {
		return c.lookUp(from, key, wanted, how == asNumbers, false)
	}
	return nil
}

// lookUp selects the nodes of from that have a key equal to one of the wanted
// values, or with anyOne just some of them.
func (c *compiler) lookUp(from, key, wanted *expr, numeric, anyOne bool) nodesFunc {
	indexed, values := c.indexOf(from, key, numeric), c.operands(wanted)
	slot, buffer := claim(&c.slots.lists), claim(&c.slots.buffers)
	return func(m *machine, at node) []node {
		targets, found := values(m, at), m.lists[slot][:0]
		if len(targets) == 0 {
			return nil
		}
		entry := indexed(m, at)
		for i := 0; i < len(targets) && !m.stopped && len(entry.nodes) > 0 && (!anyOne || len(found) == 0); i++ {
			if text := m.keyOf(targets[i], numeric, buffer); text != nil {
				entry.index.find(text, func(n int32) bool {
					found = append(found, entry.nodes[n])
					return !anyOne
				})
			}
		}
		if len(targets) > 1 {
			found = inDocumentOrder(found)
		}
		return m.keepList(slot, slices.Compact(found))
	}
}

// amongSiblings compiles the test for a repeat, as in k = preceding-sibling::a/k,
// with one index for the parent in place of a list for each child.
func (c *compiler) amongSiblings(wanted, siblings *expr) booleanFunc {
	all := withBranches(newExpr(opDown, nodesKind, upward(siblings.args[0], xpath.Parent, anyNode())), siblings.branches)
	from, values, indexed := c.origin(siblings.args[0]), c.operands(wanted), c.indexOf(all, focusOn(all), false)
	return func(m *machine, at node) (found bool) {
		n, targets := from(m, at), values(m, at)
		if neighbours(n).tree == nil || len(targets) == 0 {
			return false
		}
		entry := indexed(m, at)
		isOnSide := func(i int32) (goesOn bool) {
			if siblings.axis == xpath.PrecedingSibling {
				found = entry.nodes[i].key() < n.key()
				return false
			}
			found = entry.nodes[i].key() >= m.endKey(n)
			return !found
		}
		for i := 0; i < len(targets) && !found && !m.stopped; i++ {
			if text := m.value(targets[i]); text != nil {
				entry.index.find(text, isOnSide)
			}
		}
		return found
	}
}

func (c *compiler) indexOf(from, key *expr, numeric bool) func(m *machine, at node) *memo {
	outer := c.rate
	defer func() { c.rate = outer }()
	c.rate = from.uses.with(key.uses.apartFromFocus())
	g, all, buffer := c.guard(c.rate), c.nodes(from), claim(&c.slots.buffers)
	c.rate = everything()
	keys := c.operands(key)
	return func(m *machine, at node) *memo {
		entry, isPlain := g.open(m)
		if isPlain || g.holds(m, entry, at) {
			return entry
		}
		if entry.index == nil {
			entry.index = &index{seed: maphash.MakeSeed()}
		}
		entry.index.reset()
		entry.keepNodes(all(m, at), from.item != nodesKind)
		for i := 0; i < len(entry.nodes) && !m.stopped; i++ {
			for _, k := range keys(m, entry.nodes[i]) {
				if text := m.keyOf(k, numeric, buffer); text != nil {
					entry.index.add(text, i)
				}
			}
		}
		entry.index.seal()
		g.close(m, entry)
		return entry
	}
}

// keyOf spells a value so that equal ones are spelt alike. It is nil for one that equals nothing.
func (m *machine) keyOf(n node, numeric bool, buffer int) []byte {
	text := m.value(n)
	if !numeric {
		return text
	}
	if number, ok := m.toNumber(text); ok {
		return m.keep(buffer, number.Append(m.buffers[buffer][:0]))
	}
	return nil
}
