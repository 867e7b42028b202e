package textfn

import (
	"cmp"
	"slices"
	"unicode"
)

type runeRange struct{ low, high rune }

// runeSet is a set of characters, as sorted ranges that do not touch.
type runeSet []runeRange

var anyRune = runeSet{{0, unicode.MaxRune}}

func newRuneSet(ranges []runeRange) runeSet {
	slices.SortFunc(ranges, func(a, b runeRange) int { return cmp.Compare(a.low, b.low) })
	var set runeSet
	for _, r := range ranges {
		if last := len(set) - 1; last >= 0 && r.low <= set[last].high+1 {
			set[last].high = max(set[last].high, r.high)
		} else {
			set = append(set, r)
		}
	}
	return set
}

func runesOfTables(tables ...*unicode.RangeTable) runeSet {
	var ranges []runeRange
	add := func(low, high, stride rune) {
		if stride == 1 {
			ranges = append(ranges, runeRange{low, high})
			return
		}
		for r := low; r <= high; r += stride {
			ranges = append(ranges, runeRange{r, r})
		}
	}
	for _, table := range tables {
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return newRuneSet(ranges)
}

func (s runeSet) union(other runeSet) runeSet { return newRuneSet(slices.Concat(s, other)) }

func (s runeSet) complement() runeSet {
	var gaps runeSet
	next := rune(0)
	for _, r := range s {
		if r.low > next {
			gaps = append(gaps, runeRange{next, r.low - 1})
		}
		next = r.high + 1
	}
	if next <= unicode.MaxRune {
		gaps = append(gaps, runeRange{next, unicode.MaxRune})
	}
	return gaps
}

func (s runeSet) minus(other runeSet) runeSet { return s.complement().union(other).complement() }

func (s runeSet) overlaps(other runeSet) bool { return !slices.Equal(s.minus(other), s) }

// withOtherCases adds each character's other cases.
func (s runeSet) withOtherCases() runeSet {
	lastCased := rune(unicode.CaseRanges[len(unicode.CaseRanges)-1].Hi)
	ranges := slices.Clone(s)
	for _, span := range s {
		for r := span.low; r <= min(span.high, lastCased); r++ {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				ranges = append(ranges, runeRange{other, other})
			}
		}
	}
	return newRuneSet(ranges)
}

func (s runeSet) contains(r rune) bool {
	i, _ := slices.BinarySearchFunc(s, r, func(span runeRange, r rune) int { return cmp.Compare(span.high, r) })
	return i < len(s) && s[i].low <= r
}
