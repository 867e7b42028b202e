package walk

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Where many loops are at work, a whole node is offered only to those whose key it has, on itself or inside.
// So a record costs the same however many loops do not match it. See stepKeys.

const (
	// fewLoops are asked one by one in less time than an index takes.
	fewLoops = 8
	// A node with more than nodesPerLoop nodes for each loop is offered to all, which costs less than searching it.
	nodesPerLoop = 8
)

// nameIndex finds matchers or inner loops, by number, from their keys.
type nameIndex struct {
	first    []int32 // by key: 1 plus an index of entries, or 0
	entries  []nameEntry
	always   []int32  // those with no key
	searched []uint64 // by key: the latest search that met it
	search   uint64
	maxNodes int32

	// The siblings before aloneUntil concern no matcher but alone.
	alone, aloneUntil int32
}

type nameEntry struct {
	key          xmlscan.Symbol
	number, next int32
}

// reset empties the index for so many numbers, and for keys below the given one.
func (x *nameIndex) reset(numbers, keys int) {
	if x.first == nil {
		x.first = make([]int32, keys)
		x.searched = make([]uint64, keys)
	}
	for _, e := range x.entries {
		x.first[e.key] = 0
	}
	x.entries, x.always = x.entries[:0], x.always[:0]
	x.maxNodes, x.aloneUntil = int32(nodesPerLoop*numbers), 0
}

// add files a number under the keys of a pattern's active steps.
func (x *nameIndex) add(number int, keys []xmlscan.Symbol, active eval.States) {
	for ; active != 0; active &= active - 1 {
		key := keys[firstStep(active)]
		if key == noKey {
			x.always = append(x.always, int32(number))
			return
		}
		x.entries = append(x.entries, nameEntry{key, int32(number), x.first[key]})
		x.first[key] = int32(len(x.entries))
	}
}

// find overwrites found with the numbers that the nodes concern, in order.
func (x *nameIndex) find(found []int32, nodes []xmlscan.Node) []int32 {
	found = append(found[:0], x.always...)
	x.search++
	for i := range nodes {
		key := nodes[i].Symbol & xmlscan.LocalMask
		if int(key) >= len(x.first) || x.first[key] == 0 || x.searched[key] == x.search {
			continue
		}
		x.searched[key] = x.search
		for e := x.first[key]; e != 0; e = x.entries[e-1].next {
			found = append(found, x.entries[e-1].number)
		}
	}
	if len(found) > 1 {
		slices.Sort(found)
		found = slices.Compact(found)
	}
	return found
}

// canSearch reports whether node i is whole, and small enough to search.
func (x *nameIndex) canSearch(nodes []xmlscan.Node, i int32) bool {
	return eval.IsWhole(nodes[i].Symbol) && nodes[i].End-i <= x.maxNodes
}

// endOfRun returns the first sibling from i on that may concern another number than the given one.
func (x *nameIndex) endOfRun(number int32, nodes []xmlscan.Node, i int32) int32 {
	first := x.first
	for ; int(i) < len(nodes) && x.canSearch(nodes, i); i = nodes[i].End {
		inside := nodes[i:nodes[i].End]
		for k := range inside {
			if key := inside[k].Symbol & xmlscan.LocalMask; int(key) < len(first) && first[key] != 0 {
				if e := &x.entries[first[key]-1]; e.number != number || e.next != 0 {
					return i
				}
			}
		}
	}
	return i
}

// matcherIndex returns the index of the innermost open element's matchers.
func (w *Walker) matcherIndex(top *OpenElement) *nameIndex {
	for len(w.matcherIndexes) < len(w.Elements) {
		w.matcherIndexes = append(w.matcherIndexes, nameIndex{})
	}
	x := &w.matcherIndexes[len(w.Elements)-1]
	if !top.isIndexed {
		top.isIndexed = true
		x.reset(len(w.Matchers)-top.Matchers, w.keys.limit)
		for k := top.Matchers; k < len(w.Matchers); k++ {
			one := &w.Matchers[k]
			x.add(k, w.keys.ofLoop[w.Passes[one.Pass].Loop.Number], one.Active)
		}
	}
	return x
}

// advanceByName is advance for an element with many matchers. It also returns those that the next child concerns.
func (w *Walker) advanceByName(top *OpenElement, i, end int32) (next int32, concerned []int32) {
	x, nodes := w.matcherIndex(top), w.t.Nodes[:end]
	for i < end && !w.halted {
		if i >= x.aloneUntil {
			if !x.canSearch(nodes, i) {
				return i, w.matchersOf(top)
			}
			w.concerned = x.find(w.concerned, nodes[i:nodes[i].End])
			if len(w.concerned) == 0 {
				i = nodes[i].End
				continue
			}
			if len(w.concerned) > 1 {
				return i, w.concerned
			}
			x.alone = w.concerned[0]
			x.aloneUntil = x.endOfRun(x.alone, nodes, nodes[i].End)
		}
		one := &w.Matchers[x.alone]
		if p := &w.Passes[one.Pass]; w.runsDirectly(p, one.Active) {
			w.bind(p.Parent)
			i = w.runDirectly(p, one.Active, i, x.aloneUntil, 0)
		}
		if i < x.aloneUntil {
			w.concerned = append(w.concerned[:0], x.alone)
			return i, w.concerned
		}
	}
	return i, nil
}

// matchersOf lists all the matchers of the innermost open element.
func (w *Walker) matchersOf(top *OpenElement) []int32 {
	return w.countTo(len(w.Matchers))[top.Matchers:]
}

// countTo returns the numbers from 0 up to n.
func (w *Walker) countTo(n int) []int32 {
	for len(w.numbers) < n {
		w.numbers = append(w.numbers, int32(len(w.numbers)))
	}
	return w.numbers[:n]
}

// innerByName returns the loops inside l, by their index in l.Inner, that have something to do in a node.
func (w *Walker) innerByName(l *eval.Loop, n eval.Node) []int32 {
	x := &w.innerIndexes[l.Number+1]
	if x.first == nil {
		x.reset(len(l.Inner), w.keys.limit)
		for k, inner := range l.Inner {
			if inner.List != nil || inner.Spec.Optional {
				x.always = append(x.always, int32(k))
			} else {
				x.add(k, w.keys.ofLoop[inner.Number], inner.Pattern.Start)
			}
		}
	}
	nodes := w.t.Nodes
	switch b := w.t.Block; {
	case n.Tree == w.t && x.canSearch(nodes, n.Index):
		nodes = nodes[n.Index+1 : n.Data().End]
	case b.Sequence > 0 || !b.Last || b.Err != nil || len(b.Faults) > 0 || len(nodes) > int(x.maxNodes):
		return w.countTo(len(l.Inner))
	}
	// A small, sound file is all on the tape, though its document is a frame.
	w.concerned = x.find(w.concerned, nodes)
	return w.concerned
}
