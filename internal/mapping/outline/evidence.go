package outline

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// evidence is what tells the names of a schema from names that are data.
type evidence struct {
	records int64            // that have any
	total   int64            // of the elements that have a name
	uses    map[string]int64 // how many records have each name

	way              Way
	rank             rank
	forced, isHeader bool
	hasValue, isPair bool
	width            int // the most other attributes and children of one element
}

const (
	// maxPairWidth allows a value, its type, a unit, an id and a caption. Elements with more are records.
	maxPairWidth = 6
	// maxSparseness is how many names there may be for each one that a record has. Event logs reach 30.
	maxSparseness = 50
	// fewRecords are too few for most of their names to have come twice.
	fewRecords = 10
	// maxLoneNames is the most that one record alone may turn into columns.
	maxLoneNames = 300
	// maxHeaderNames is the most if they would be repeated in each row of a list beside them.
	maxHeaderNames = 20
)

func weigh(kinds []*Child) *evidence {
	var e evidence
	e.add(kinds)
	return &e
}

func (e *evidence) add(kinds []*Child) {
	if e.uses == nil {
		e.uses = map[string]int64{}
	}
	var records int64
	for _, c := range kinds {
		s := c.split
		records = max(records, c.Parents)
		e.way, e.rank = s.way, rankOf(s.by.Local)
		e.forced, e.isPair = e.forced || s.forced, e.isPair || isPairWord(c.Local)
		for _, v := range s.variants {
			if v.key.text == "" {
				continue
			}
			e.uses[v.key.text] += v.Parents
			e.total += v.Total
			e.width = max(e.width, len(v.Attributes)+len(v.Children)-1)
			e.hasValue = e.hasValue || v.Text.Filled > 0 || s.way == InKey ||
				slices.ContainsFunc(v.Attributes, func(a *Attribute) bool { return IsValueWord(a.Local) }) ||
				slices.ContainsFunc(v.Children, func(c *Child) bool { return IsValueWord(c.Local) })
		}
	}
	e.records += records
}

// isSchema reports whether the names recur, once to a record. With isTyped, the elements are named for their types.
func (e *evidence) isSchema(parent *Element, isTyped bool) bool {
	if e.forced {
		return len(e.uses) > 0
	}
	var uses, recurring, odd, numbered, quantities int64
	for name, n := range e.uses {
		if uses += n; n > 1 {
			recurring += n
		}
		if !looksLikeName(name) || e.rank == qualifier && len(name) < 2 {
			odd += n
		}
		if last, _ := utf8.DecodeLastRuneInString(name); unicode.IsDigit(last) {
			numbered += n
		}
		if first, _ := utf8.DecodeRuneInString(name); unicode.IsDigit(first) {
			quantities++
		}
	}
	names := int64(len(e.uses))
	isKeyed := e.way == InKey
	if !e.hasValue || e.width > maxPairWidth && !isKeyed || 2*odd >= uses || 4*uses < 3*e.total {
		return false
	}
	switch {
	case e.total <= e.records && (!isKeyed || names > 1 || e.records < 2): // each has one, so it is no list
		return false
	case names < 2 && !isKeyed:
		return false
	case 2*quantities > names: // such as "12 months" and "24 months", however often a few other names recur
		return false
	case e.rank == qualifier && !e.isPair:
		return e.records > 2 && 10*recurring >= 9*uses && 2*uses >= names*e.records && 2*numbered < uses && e.width < 2
	case e.records == 1:
		// Nothing can recur, so only the shape speaks. Pairs in the root are the document's records.
		fits := names <= maxLoneNames && !e.isHeader || names <= maxHeaderNames || isKeyed && names <= maxLoneNames
		return fits && uses == e.total && parent.depth > 1 && (isTyped || e.isPair) && e.rank > qualifier
	case (e.isPair || isTyped) && e.records <= fewRecords:
		return recurring > 0
	}
	return 2*recurring >= uses && maxSparseness*uses >= names*e.records
}
