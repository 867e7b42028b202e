package xmlscan

import (
	"math/bits"
	"slices"
)

// Blemish is a breach of XML's rules that has one meaning. Unless Options.Strict is set, it is read and counted.
type Blemish uint8

// The kinds of blemish.
const (
	ControlCharacter  Blemish = iota // other than NUL, raw or as a reference
	SurrogatePair                    // one character as two references
	BareAmpersand                    // an & that starts no reference
	UndeclaredPrefix                 // counted for each start tag and attribute
	RepeatedAttribute                // counted for each one after the first
	WrongLabel                       // UTF-16 declared in single bytes, which the input's decoder finds
	Padding                          // NULs or Ctrl-Z after the last element, counted once
	blemishKinds
)

var blemishNames = [blemishKinds]string{
	"control-character", "surrogate-pair", "bare-ampersand", "undeclared-prefix",
	"repeated-attribute", "utf16-label", "padding",
}

// String returns the name by which users know the kind.
func (b Blemish) String() string { return blemishNames[b] }

// BlemishCount is how often one kind was met, and where first.
type BlemishCount struct {
	Kind  Blemish
	Count int64
	First Location
}

// Blemishes has an entry for each kind that was met, in the order of the kinds.
type Blemishes []BlemishCount

// Add adds counts from further on.
func (all *Blemishes) Add(more ...BlemishCount) {
	for _, next := range more {
		at, found := slices.BinarySearchFunc(*all, next.Kind, func(c BlemishCount, kind Blemish) int {
			return int(c.Kind) - int(kind)
		})
		if found {
			(*all)[at].Count += next.Count
		} else {
			*all = slices.Insert(*all, at, next)
		}
	}
}

// blemishMarks has for each kind a bitmap over the block, which is empty until one is met.
// Markup may be scanned several times, and marking it again changes nothing.
type blemishMarks [blemishKinds][]uint64

// tolerate reports whether the blemish may be read, and if so marks it.
func (s *Scanner) tolerate(kind Blemish, pos int) bool {
	if s.options.Strict {
		return false
	}
	marks := &s.blemishes[kind]
	if len(*marks) == 0 {
		*marks = append(*marks, make([]uint64, len(s.block.input)/64+1)...)
	}
	pos = s.blockPos(pos)
	(*marks)[pos/64] |= 1 << (pos % 64)
	return true
}

// takeBlemishes counts the marks before end, and forgets all: the next block finds the others again.
// Each First has only an Offset, within the block.
func (s *Scanner) takeBlemishes(end int) (found Blemishes) {
	for kind, marks := range &s.blemishes {
		if len(marks) == 0 {
			continue
		}
		s.blemishes[kind] = marks[:0]
		marks[end/64] &= 1<<(end%64) - 1
		c := BlemishCount{Kind: Blemish(kind)}
		for i, word := range marks[:end/64+1] {
			if c.Count == 0 {
				c.First.Offset = int64(64*i + bits.TrailingZeros64(word))
			}
			c.Count += int64(bits.OnesCount64(word))
		}
		if c.Count > 0 {
			found = append(found, c)
		}
	}
	return found
}

// Blemishes returns those in Raw. The block must have been accepted.
func (b *Block) Blemishes() Blemishes {
	located := slices.Clone(b.blemishes)
	for i := range located {
		locator := b.Locator()
		located[i].First = locator.Locate(int(located[i].First.Offset))
	}
	return located
}
