// Package keyset holds millions of short keys in little memory.
package keyset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/maphash"
	"iter"
)

// ErrFull says that a Set has no room for another key.
var ErrFull = errors.New("the keys do not fit")

// Set holds keys whole, in the order in which they came, so that the latest can be taken back.
// It has no pointer for each key, which spares both memory and the garbage collector.
type Set struct {
	pages [][]byte // keys, each after its length; a long one has a page to itself
	// slots is an open-addressed table. A slot is 0, or a key's Mark under the top bits of its hash.
	slots       []uint64
	count       int
	size, limit int64
	seed        maphash.Seed
}

// Mark is a position among the keys: a page's number and an offset in it.
type Mark uint64

const (
	pageBits = 16
	pageSize = 1 << pageBits
	markBits = 44 // 16 TB of keys
	slotSize = 8
	// A set starts small, since a schema may keep one for each open element.
	firstSlots = 16
	firstPage  = 256
)

// New returns an empty set that takes at most limit bytes.
func New(limit int64) *Set { return &Set{limit: limit, seed: maphash.MakeSeed()} }

// Len returns the number of keys.
func (s *Set) Len() int { return s.count }

// Size returns the bytes that the set takes.
func (s *Set) Size() int64 { return s.size }

// Has reports whether the set holds the key.
func (s *Set) Has(key []byte) bool {
	return s.count > 0 && *s.find(maphash.Bytes(s.seed, key), key) != 0
}

// All yields the keys in the order in which they came.
func (s *Set) All() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, key := range s.since(0) {
			if !yield(key) {
				return
			}
		}
	}
}

// Clear removes all keys, and frees the memory of all but a few.
func (s *Set) Clear() {
	if len(s.pages) != 1 || cap(s.pages[0]) > firstPage {
		*s = Set{limit: s.limit, seed: s.seed}
		return
	}
	clear(s.slots)
	s.pages[0], s.count = s.pages[0][:0], 0
}

// Add copies the key into the set, and reports whether it is new.
func (s *Set) Add(key []byte) (isNew bool, err error) {
	hash := maphash.Bytes(s.seed, key)
	if s.count > 0 && *s.find(hash, key) != 0 {
		return false, nil
	}
	if 4*s.count >= 3*len(s.slots) {
		if err := s.grow(); err != nil {
			return false, err
		}
	}
	at, err := s.store(key)
	if err != nil {
		return false, err
	}
	*s.find(hash, key) = slotFor(hash, at)
	s.count++
	return true, nil
}

func tagOf(hash uint64) uint64            { return hash>>markBits | 1 }
func slotFor(hash uint64, at Mark) uint64 { return tagOf(hash)<<markBits | uint64(at) }

// find returns the key's slot, or the empty one in which it belongs.
func (s *Set) find(hash uint64, key []byte) *uint64 {
	for i := hash; ; i++ {
		slot := &s.slots[i&uint64(len(s.slots)-1)]
		if *slot == 0 {
			return slot
		}
		if *slot>>markBits == tagOf(hash) {
			at := *slot & (1<<markBits - 1)
			if held, _ := cutKey(s.pages[at>>pageBits][at%pageSize:]); bytes.Equal(held, key) {
				return slot
			}
		}
	}
}

func cutKey(keys []byte) (key []byte, size int) {
	length, width := binary.Uvarint(keys)
	size = width + int(length)
	return keys[width:size], size
}

func (s *Set) reserve(size int) error {
	if s.size+int64(size) > s.limit {
		return ErrFull
	}
	s.size += int64(size)
	return nil
}

func (s *Set) store(key []byte) (Mark, error) {
	room := binary.MaxVarintLen64 + len(key)
	if last := len(s.pages) - 1; last < 0 || len(s.pages[last])+room >= min(cap(s.pages[last]), pageSize) {
		size := max(room, min(firstPage<<min(len(s.pages), pageBits), pageSize))
		if err := s.reserve(size); err != nil {
			return 0, err
		}
		s.pages = append(s.pages, make([]byte, 0, size))
	}
	at, page := s.Mark(), &s.pages[len(s.pages)-1]
	*page = append(binary.AppendUvarint(*page, uint64(len(key))), key...)
	return at, nil
}

func (s *Set) grow() error {
	count := max(firstSlots, 2*len(s.slots))
	if err := s.reserve(slotSize * (count - len(s.slots))); err != nil {
		return err
	}
	s.slots = nil // the pages have all that is needed, so the old table may go first
	s.slots = make([]uint64, count)
	for at, key := range s.since(0) {
		hash := maphash.Bytes(s.seed, key)
		*s.find(hash, key) = slotFor(hash, at)
	}
	return nil
}

// Mark returns the position after the keys so far.
func (s *Set) Mark() Mark {
	last := len(s.pages) - 1
	if last < 0 || len(s.pages[last]) >= pageSize {
		return Mark(last+1) << pageBits
	}
	return Mark(last)<<pageBits | Mark(len(s.pages[last]))
}

// since yields the keys after a mark, in order.
func (s *Set) since(mark Mark) iter.Seq2[Mark, []byte] {
	return func(yield func(Mark, []byte) bool) {
		offset := int(mark % pageSize)
		for page := int(mark >> pageBits); page < len(s.pages); page++ {
			for offset < len(s.pages[page]) {
				key, size := cutKey(s.pages[page][offset:])
				if !yield(Mark(page<<pageBits|offset), key) {
					return
				}
				offset += size
			}
			offset = 0
		}
	}
}

// Forget removes the keys that came after a mark. Slots are filled in the keys' order, so the way to an
// earlier key never leads over one of theirs.
func (s *Set) Forget(mark Mark) {
	for at, key := range s.since(mark) {
		hash := maphash.Bytes(s.seed, key)
		i, mask := hash, uint64(len(s.slots)-1)
		for s.slots[i&mask] != slotFor(hash, at) {
			i++
		}
		s.slots[i&mask] = 0
		s.count--
	}
	kept := int(mark >> pageBits)
	if offset := mark % pageSize; offset > 0 {
		s.pages[kept] = s.pages[kept][:offset]
		kept++
	}
	for _, page := range s.pages[kept:] {
		s.size -= int64(cap(page))
	}
	clear(s.pages[kept:])
	s.pages = s.pages[:kept]
}
