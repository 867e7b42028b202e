package eval

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/ir"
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

func (x *index) reset() {
	x.keys = x.keys[:0]
	x.entries = x.entries[:0]
	x.heads = x.heads[:0]
}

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
func (c *Compiler) join(from, predicate *ir.Expr) NodesFunc {
	if predicate.Op != ir.OpBinary || predicate.Operator != xpath.Equal || predicate.Uses.IsPositional() ||
		from.Item != ir.NodesKind {
		return nil
	}
	key, wanted := predicate.Args[0], predicate.Args[1]
	if wanted.Uses.NeedsFocus() {
		key, wanted = wanted, key
	}
	lasts := from.Uses.With(key.Uses.ApartFromFocus())
	if wanted.Uses.NeedsFocus() || key.Kind == ir.BooleanKind || wanted.Kind == ir.BooleanKind ||
		!lasts.ChangesLessThan(c.rate) {
		return nil
	}
	if how := ComparingOf(xpath.Equal, key, wanted); how.hasKeys() {
		return c.LookUp(from, key, wanted, how == asNumbers, false)
	}
	return nil
}

// LookUp selects the nodes of from that have a key equal to one of the wanted
// values, or with anyOne just some of them.
func (c *Compiler) LookUp(from, key, wanted *ir.Expr, numeric, anyOne bool) NodesFunc {
	indexed, values := c.indexOf(from, key, numeric), c.Operands(wanted)
	slot, buffer := Claim(&c.Slots.Lists), Claim(&c.Slots.Buffers)
	return func(m *Machine, at Node) []Node {
		targets, found := values(m, at), m.Lists[slot][:0]
		if len(targets) == 0 {
			return nil
		}
		entry := indexed(m, at)
		for i := 0; i < len(targets) && !m.Stopped && len(entry.nodes) > 0 && (!anyOne || len(found) == 0); i++ {
			if text := m.keyOf(targets[i], numeric, buffer); text != nil {
				entry.index.find(text, func(n int32) bool {
					found = append(found, entry.nodes[n])
					return !anyOne
				})
			}
		}
		if len(targets) > 1 {
			found = InDocumentOrder(found)
		}
		return m.KeepList(slot, slices.Compact(found))
	}
}

// amongSiblings compiles the test for a repeat, as in k = preceding-sibling::a/k,
// with one index for the parent in place of a list for each child.
func (c *Compiler) amongSiblings(wanted, siblings *ir.Expr) BooleanFunc {
	all := ir.WithBranches(ir.NewExpr(ir.OpDown, ir.NodesKind,
		ir.Upward(siblings.Args[0], xpath.Parent, ir.AnyNode())), siblings.Branches)
	from := c.origin(siblings.Args[0])
	values := c.Operands(wanted)
	indexed := c.indexOf(all, ir.FocusOn(all), false)
	return func(m *Machine, at Node) (found bool) {
		n, targets := from(m, at), values(m, at)
		if neighbours(n).Tree == nil || len(targets) == 0 {
			return false
		}
		entry := indexed(m, at)
		isOnSide := func(i int32) (goesOn bool) {
			if siblings.Axis == xpath.PrecedingSibling {
				found = entry.nodes[i].Key() < n.Key()
				return false
			}
			found = entry.nodes[i].Key() >= m.EndKey(n)
			return !found
		}
		for i := 0; i < len(targets) && !found && !m.Stopped; i++ {
			if text := m.Value(targets[i]); text != nil {
				entry.index.find(text, isOnSide)
			}
		}
		return found
	}
}

func (c *Compiler) indexOf(from, key *ir.Expr, numeric bool) func(m *Machine, at Node) *memo {
	outer := c.rate
	defer func() { c.rate = outer }()
	c.rate = from.Uses.With(key.Uses.ApartFromFocus())
	g := c.guard(c.rate)
	all := c.Nodes(from)
	buffer := Claim(&c.Slots.Buffers)
	c.rate = ir.Everything()
	keys := c.Operands(key)
	return func(m *Machine, at Node) *memo {
		entry, isPlain := g.open(m)
		if isPlain || g.holds(m, entry, at) {
			return entry
		}
		if entry.index == nil {
			entry.index = &index{seed: maphash.MakeSeed()}
		}
		entry.index.reset()
		entry.keepNodes(all(m, at), from.Item != ir.NodesKind)
		for i := 0; i < len(entry.nodes) && !m.Stopped; i++ {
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
func (m *Machine) keyOf(n Node, numeric bool, buffer int) []byte {
	text := m.Value(n)
	if !numeric {
		return text
	}
	if number, ok := m.ToNumber(text); ok {
		return m.Keep(buffer, number.Append(m.Buffers[buffer][:0]))
	}
	return nil
}
