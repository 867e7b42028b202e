package textfn

import (
	"math"
	"regexp/syntax"
	"unicode/utf8"
)

const (
	// maxSimpleGroups is as many groups as one digit can name.
	maxSimpleGroups = 9
	// maxSimpleRuns keeps the check of each run against the later ones quick.
	maxSimpleRuns = 64
	// maxRescanned is the longest text in which a search may start afresh at
	// each character. Even at its worst, that costs about what Go's regexp does.
	maxRescanned = 128
)

// A simplePattern is a row of runs, such as ^(\d{4})-(\d+)$ or \s*,\s*, in which
// no run can take a character that a later one needs. One greedy pass matches it.
type simplePattern struct {
	runs           []run
	groups         []simpleGroup
	atStart, atEnd bool
	// rescans says that a failed attempt may have read any amount of text.
	rescans bool
	// starts marks the bytes at which a match may start.
	starts [256]bool
}

// A run is least to most characters from a set.
type run struct {
	set         runeSet
	ascii       [256]bool // false for all other bytes
	least, most int
}

// A simpleGroup captures runs[first:end].
type simpleGroup struct{ first, end int }

// simpleBounds holds the start and end of a match, and then of each group.
type simpleBounds [2 * (maxSimpleGroups + 1)]int

// newSimplePattern returns nil unless the pattern is simple.
func newSimplePattern(tree *syntax.Regexp) *simplePattern {
	p := &simplePattern{groups: make([]simpleGroup, tree.MaxCap())}
	if len(p.groups) > maxSimpleGroups || !p.add(tree) || len(p.runs) == 0 {
		return nil
	}
	for i, r := range p.runs {
		if r.least == r.most {
			continue
		}
		mayFail := p.atEnd
		for _, later := range p.runs[i+1:] {
			if r.set.overlaps(later.set) {
				return nil
			}
			if later.least > 0 {
				mayFail = true
				break
			}
		}
		p.rescans = p.rescans || mayFail && !p.atStart
	}
	for c := range p.starts {
		p.starts[c] = p.mayStartWith(byte(c))
	}
	return p
}

func (p *simplePattern) mayStartWith(c byte) bool {
	if c >= utf8.RuneSelf {
		return utf8.RuneStart(c)
	}
	for i := range p.runs {
		if r := &p.runs[i]; r.ascii[c] || r.least > 0 {
			return r.ascii[c]
		}
	}
	return true
}

func (p *simplePattern) add(tree *syntax.Regexp) bool {
	switch tree.Op {
	case syntax.OpConcat:
		for _, sub := range tree.Sub {
			if !p.add(sub) {
				return false
			}
		}
		return true
	case syntax.OpCapture:
		first := len(p.runs)
		ok := p.add(tree.Sub[0])
		p.groups[tree.Cap-1] = simpleGroup{first, len(p.runs)}
		return ok
	case syntax.OpBeginText:
		p.atStart = true
		return len(p.runs) == 0
	case syntax.OpEndText:
		p.atEnd = true
		return true
	case syntax.OpLiteral:
		for i := range tree.Rune {
			if !p.addRun(&syntax.Regexp{Op: tree.Op, Flags: tree.Flags, Rune: tree.Rune[i : i+1]}, 1, 1) {
				return false
			}
		}
		return true
	case syntax.OpQuest:
		return p.addRepeat(tree, 0, 1)
	case syntax.OpStar:
		return p.addRepeat(tree, 0, -1)
	case syntax.OpPlus:
		return p.addRepeat(tree, 1, -1)
	case syntax.OpRepeat:
		return p.addRepeat(tree, tree.Min, tree.Max)
	default:
		return p.addRun(tree, 1, 1)
	}
}

func (p *simplePattern) addRepeat(tree *syntax.Regexp, least, most int) bool {
	if most < 0 {
		most = math.MaxInt
	}
	return tree.Flags&syntax.NonGreedy == 0 && p.addRun(tree.Sub[0], least, most)
}

func (p *simplePattern) addRun(character *syntax.Regexp, least, most int) bool {
	r := run{set: runesOfTree(character), least: least, most: most}
	if r.set == nil || p.atEnd || len(p.runs) == maxSimpleRuns {
		return false
	}
	for c := range utf8.RuneSelf {
		r.ascii[c] = r.set.contains(rune(c))
	}
	p.runs = append(p.runs, r)
	return true
}

// runesOfTree returns nil unless tree matches exactly one character.
func runesOfTree(tree *syntax.Regexp) (set runeSet) {
	switch {
	case tree.Op == syntax.OpAnyChar:
		return anyRune
	case tree.Op == syntax.OpCharClass:
		for i := 0; i < len(tree.Rune); i += 2 {
			set = append(set, runeRange{tree.Rune[i], tree.Rune[i+1]})
		}
	case tree.Op == syntax.OpLiteral && len(tree.Rune) == 1:
		if set = (runeSet{{tree.Rune[0], tree.Rune[0]}}); tree.Flags&syntax.FoldCase != 0 {
			return set.withOtherCases()
		}
	}
	return set
}

func (p *simplePattern) suits(s []byte) bool {
	return p != nil && (!p.rescans || len(s) <= maxRescanned)
}

// find looks for the first match that starts at or after from.
func (p *simplePattern) find(s []byte, from int, bounds *simpleBounds) bool {
	if p.atStart {
		return from == 0 && p.matchAt(s, 0, bounds)
	}
	for at := p.nextStart(s, from); at < len(s); at = p.nextStart(s, at+1) {
		if p.matchAt(s, at, bounds) {
			return true
		}
	}
	return p.runs[0].least == 0 && p.matchAt(s, len(s), bounds)
}

func (p *simplePattern) nextStart(s []byte, at int) int {
	for uint(at) < uint(len(s)) && !p.starts[s[at]] {
		at++
	}
	return at
}

func (p *simplePattern) matchAt(s []byte, start int, bounds *simpleBounds) bool {
	at := start
	for i := range p.runs {
		p.markGroups(i, at, bounds)
		if at = p.runs[i].skip(s, at); at < 0 {
			return false
		}
	}
	p.markGroups(len(p.runs), at, bounds)
	bounds[0], bounds[1] = start, at
	return !p.atEnd || at == len(s)
}

func (p *simplePattern) markGroups(nextRun, at int, bounds *simpleBounds) {
	for i, group := range p.groups {
		if group.first == nextRun {
			bounds[2*i+2] = at
		}
		if group.end == nextRun {
			bounds[2*i+3] = at
		}
	}
}

// skip returns where the longest run from at ends, or -1 if it is too short.
func (r *run) skip(s []byte, at int) int {
	count := 0
	for _, c := range s[at:][:min(len(s)-at, r.most)] {
		if !r.ascii[c] {
			break
		}
		count++
	}
	if at += count; at < len(s) && s[at] >= utf8.RuneSelf {
		at, count = r.skipCharacters(s, at, count)
	}
	if count < r.least {
		return -1
	}
	return at
}

// skipCharacters goes on with a run that has count characters so far.
func (r *run) skipCharacters(s []byte, at, count int) (end, total int) {
	for ; count < r.most && at < len(s); count++ {
		if c := s[at]; c < utf8.RuneSelf {
			if !r.ascii[c] {
				break
			}
			at++
			continue
		}
		character, size := utf8.DecodeRune(s[at:])
		if !r.set.contains(character) {
			break
		}
		at += size
	}
	return at, count
}
