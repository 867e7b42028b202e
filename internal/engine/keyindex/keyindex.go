// Package keyindex groups the positions of a list by key. It can grow between searches.
package keyindex

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"
)

var seed = maphash.MakeSeed()

// Index is a hash table from keys to groups, which are numbered from 0 as their keys first appear.
// The zero Index is empty.
type Index struct {
	keys []byte
	// ends has where each group's key ends, less 4 GiB for each group in wraps up to that one.
	ends  []uint32
	wraps []int
	// sole is each group's only position, or else -1 less the index of its list. Most keys of a join are unique.
	sole     []int32
	lists    [][]int32
	slots    []int32 // 1 plus a group, or 0
	reserved int     // keys, for which the slots may be fuller than half
}

// Reset empties the index and keeps its memory.
func (x *Index) Reset() {
	x.keys = x.keys[:0]
	x.ends, x.wraps = x.ends[:0], nil
	x.sole = x.sole[:0]
	x.lists = x.lists[:0]
	x.slots, x.reserved = x.slots[:0], 0
}

// BytesPerKey is what a reserved index takes for a key, apart from its text.
const BytesPerKey = 14

// Reserve makes room for so many keys, with so many bytes in all.
func (x *Index) Reserve(keys, bytes int) {
	x.keys = slices.Grow(x.keys, bytes)
	x.ends, x.sole = slices.Grow(x.ends, keys), slices.Grow(x.sole, keys)
	x.reserved = len(x.sole) + keys
	x.resize(x.reserved*3/2 + 2)
}

// Len returns the number of groups.
func (x *Index) Len() int { return len(x.sole) }

// Add puts a position in the group of the key, and returns that group. Positions must not decrease.
func (x *Index) Add(key []byte, position int) int {
	if 2*len(x.sole) >= len(x.slots) && len(x.sole) >= x.reserved+x.reserved/8 {
		const leastSlots = 16
		x.resize(max(leastSlots, 2*len(x.slots)))
	}
	slot, p := x.slot(key), int32(position)
	if *slot == 0 {
		x.keys = append(x.keys, key...)
		if uint64(len(x.keys))>>32 > uint64(len(x.wraps)) {
			x.wraps = append(x.wraps, len(x.ends))
		}
		x.ends = append(x.ends, uint32(len(x.keys)))
		x.sole = append(x.sole, p)
		*slot = int32(len(x.sole))
	}
	group := int(*slot - 1)
	switch members := x.Members(group); {
	case members[len(members)-1] == p:
	case len(members) == 1:
		x.startList(members[0], p)
		x.sole[group] = int32(-len(x.lists))
	default:
		x.lists[-1-x.sole[group]] = append(members, p)
	}
	return group
}

func (x *Index) startList(first, second int32) {
	var spare []int32
	if n := len(x.lists); n < cap(x.lists) {
		spare = x.lists[:n+1][n]
	}
	x.lists = append(x.lists, append(spare[:0], first, second))
}

// Group returns the group of a key, or -1.
func (x *Index) Group(key []byte) int {
	if len(x.slots) == 0 {
		return -1
	}
	return int(*x.slot(key) - 1)
}

// Members returns a group's positions in order, or nil for group -1. They are valid until the index changes.
func (x *Index) Members(group int) []int32 {
	switch {
	case group < 0:
		return nil
	case x.sole[group] < 0:
		return x.lists[-1-x.sole[group]]
	}
	return x.sole[group : group+1]
}

// Find returns the positions that have the key.
func (x *Index) Find(key []byte) []int32 { return x.Members(x.Group(key)) }

func (x *Index) key(group int) []byte {
	if group == 0 {
		return x.keys[:x.end(0)]
	}
	return x.keys[x.end(group-1):x.end(group)]
}

func (x *Index) end(group int) uint64 {
	end := uint64(x.ends[group])
	for _, first := range x.wraps {
		if first <= group {
			end += 1 << 32
		}
	}
	return end
}

// slot returns where the key is, or else where it would go.
func (x *Index) slot(key []byte) *int32 {
	size := uint64(len(x.slots))
	i, _ := bits.Mul64(maphash.Bytes(seed, key), size)
	for x.slots[i] != 0 && !bytes.Equal(x.key(int(x.slots[i]-1)), key) {
		if i++; i == size {
			i = 0
		}
	}
	return &x.slots[i]
}

func (x *Index) resize(slots int) {
	x.slots = append(x.slots[:0], make([]int32, slots)...)
	for group := range x.sole {
		*x.slot(x.key(group)) = int32(group + 1)
	}
}
