package outline

import (
	"cmp"
	"slices"
	"strings"
)

// A judge turns each split of an outline into labelled Elements, or undoes it.
type judge struct {
	labels map[Label]*Label // so that equal labels make equal names
	// The Elements that will be folded into one are judged together, by their twin in the plain outline.
	pools    map[*Element][]*Element
	verdicts map[poolKey]bool

	pivots int
	trials int // how many are under way; see holdsTables
	found  schema
}

type poolKey struct {
	parent *Element
	child  Name
}

// A schema is the names that were pivoted somewhere.
type schema struct {
	names             map[string]bool
	recurs, hasPlaces bool
}

func (j *judge) pool(e, twin *Element) {
	if twin == nil {
		return
	}
	if twin.Nest != nil {
		j.pools[twin] = append(j.pools[twin], e)
	}
	for _, c := range e.Children {
		j.pool(c.Element, twin.Child(c.Name))
		if c.split != nil {
			for _, v := range c.split.variants {
				j.pool(v.Element, twin.Child(c.Name))
			}
		}
	}
}

// settle decides the splits in and below e. above lists its ancestors.
func (j *judge) settle(e, twin *Element, above []*Element) {
	above = append(above, e)
	for _, c := range e.Children {
		c.fields = nil
		if names := c.listedNames(e); names != nil {
			c.fields = &FieldList{Names: names, Way: c.split.way, By: c.split.by}
		}
	}
	var children []*Child
	done := map[*Child]bool{}
	if keyed := j.byKey(e); keyed != nil {
		e.Children, children = nil, keyed
	}
	for _, c := range e.Children {
		var made []*Child
		switch {
		case done[c]:
			continue
		case c.split == nil || c.split.way == InKey || e.IsMixed():
		case c.split.way == ByRow:
			made = j.rows(c, above)
		case c.split.way == ByPlace:
			made = j.cells(e, c, above[:len(above)-1])
		default:
			kinds := kindsLike(e, c)
			if j.isSchema(above, twin, kinds) || len(kinds) == 1 && j.holdsTables(c, above) {
				made = j.byName(e, kinds)
				for _, kind := range kinds {
					done[kind] = true
				}
			}
		}
		if made == nil {
			c.unsplit()
			made = []*Child{c}
		}
		children = append(children, made...)
	}
	slices.SortStableFunc(children, func(a, b *Child) int { return cmp.Compare(a.first, b.first) })
	e.setChildren(children)
	for _, c := range children {
		var below *Element
		if twin != nil {
			below = twin.Child(Name{Local: c.Local, URI: c.URI})
		}
		j.settle(c.Element, below, above)
	}
}

func (e *Element) setChildren(children []*Child) {
	e.Children, e.children = children, map[Name]*Child{}
	for _, c := range children {
		e.children[c.Name] = c
	}
}

func (e *Element) dropAttribute(name Name) {
	delete(e.attributes, name)
	e.Attributes = slices.DeleteFunc(e.Attributes, func(a *Attribute) bool { return a.Name == name })
}

func (j *judge) label(c *Child, label Label) *Child {
	if j.labels[label] == nil {
		j.labels[label] = &label
	}
	c.Label = j.labels[label]
	j.pivots++
	if j.found.names != nil && label.Text != "" {
		j.found.names[label.Text] = true
		j.found.recurs = j.found.recurs || c.Parents > 1
		j.found.hasPlaces = j.found.hasPlaces || label.Way == ByPlace
	}
	return c
}

// kindsLike returns c and, if they are named for their types, the siblings that have their names in the same attribute.
func kindsLike(parent *Element, c *Child) []*Child {
	var kinds []*Child
	hasText := false
	for _, other := range parent.Children {
		s := other.split
		if s == nil || s.way != InAttribute || s.by != c.split.by || rankOf(s.by.Local) < keyLabel {
			continue
		}
		if !slices.ContainsFunc(s.variants, func(v *Child) bool { return len(v.Attributes) != 1 || v.key.text == "" }) {
			kinds = append(kinds, other)
			hasText = hasText || slices.ContainsFunc(s.variants, func(v *Child) bool { return v.Text.Filled > 0 })
		}
	}
	if !hasText || !slices.Contains(kinds, c) {
		return []*Child{c}
	}
	return kinds
}

// isSound reports whether a test for a label finds just the elements that were counted under it.
func (s *split) isSound() bool {
	for _, v := range s.variants {
		label := v.children[s.by]
		switch {
		case s.way != InChild:
		case v.key.text == "":
			if label != nil {
				return false
			}
		case label == nil || label.Most > 1 || !label.isPlain():
			return false
		}
		isNamesake := func(c *Child) bool { return c.Local == s.by.Local && c.Name != s.by }
		isAmbiguous := func(a *Attribute) bool { return a.Local == s.by.Local && (a.Name != s.by || a.Most > 1) }
		if slices.ContainsFunc(v.Children, isNamesake) && s.way == InChild ||
			slices.ContainsFunc(v.Attributes, isAmbiguous) {
			return false
		}
	}
	return true
}

// isPlain reports whether the elements hold nothing but text.
func (c *Child) isPlain() bool {
	hasMore := func(v *Child) bool { return len(v.Children)+len(v.Attributes) > 0 }
	return !hasMore(c) && (c.split == nil || !slices.ContainsFunc(c.split.variants, hasMore))
}

func (j *judge) isSchema(above []*Element, twin *Element, kinds []*Child) bool {
	parent := above[len(above)-1]
	if slices.ContainsFunc(kinds, func(c *Child) bool { return !c.split.isSound() }) {
		return false
	}
	key := poolKey{twin, kinds[0].Name}
	if j.pools[twin] == nil {
		all := weigh(kinds)
		all.isHeader = j.trials == 0 && len(above) == 3 && slices.ContainsFunc(above[1].Children, func(c *Child) bool {
			return c.Most > 1
		})
		return all.isSchema(parent, len(kinds) > 1)
	}
	verdict, known := j.verdicts[key]
	if !known {
		var all evidence
		for _, e := range j.pools[twin] {
			if c := e.children[key.child]; c != nil && c.split != nil {
				all.add(kindsLike(e, c))
			}
		}
		verdict = all.isSchema(parent, len(kinds) > 1)
		j.verdicts[key] = verdict
	}
	return verdict
}

// byName returns a Child for each label of some kinds of element.
func (j *judge) byName(parent *Element, kinds []*Child) (made []*Child) {
	s := kinds[0].split
	// A test for any kind must not find a sibling that is read in another way.
	anyKind := len(kinds) > 1 && len(kinds) == len(parent.Children) && len(kinds) <= maxKinds
	for _, kind := range kinds {
		for _, v := range kind.split.variants {
			if s.way == InAttribute {
				v.dropAttribute(s.by)
			} else {
				v.setChildren(slices.DeleteFunc(v.Children, func(c *Child) bool { return c.Name == s.by }))
			}
		}
	}
	for _, same := range byText(kinds) {
		made = append(made, j.join(same, Label{Way: s.way, By: s.by, Text: same[0].key.text}, anyKind)...)
	}
	return made
}

// byText groups the variants of several kinds by their labels.
func byText(kinds []*Child) (groups [][]*Child) {
	at := map[string]int{}
	for _, kind := range kinds {
		for _, v := range kind.split.variants {
			i, known := at[v.key.text]
			if !known {
				i, at[v.key.text], groups = len(groups), len(groups), append(groups, nil)
			}
			groups[i] = append(groups[i], v)
		}
	}
	return groups
}

// join labels the variants that share a name. Plain values of different kinds become one, if no record has two.
func (j *judge) join(same []*Child, label Label, anyKind bool) []*Child {
	label.AnyKind = anyKind && !slices.ContainsFunc(same, func(v *Child) bool {
		return !v.isPlain() || v.Most > 1 || v.meetsNamesake
	})
	if label.AnyKind {
		for _, v := range same[1:] {
			same[0].absorb(v.Element)
			same[0].addCounts(v)
		}
		same = same[:1]
	}
	for _, v := range same {
		j.label(v, label)
	}
	return same
}

// smallRecord is the most text, on average, of a record whose children may all be held to find the one after a key.
const smallRecord = 16 << 10

// byKey returns a Child for each key, if the parent holds nothing but keys that are each followed by one value.
func (j *judge) byKey(parent *Element) (made []*Child) {
	var key *Child
	var kinds []*Child
	var values int64
	for _, c := range parent.Children {
		if c.split != nil && c.split.way == InKey {
			kinds, values = append(kinds, c), values+c.Total
		} else if key != nil {
			return nil
		} else {
			key = c
		}
	}
	if key == nil || kinds == nil || !key.isPlain() || parent.IsMixed() || !key.isOpen && key.Total != values ||
		slices.ContainsFunc(kinds, func(c *Child) bool { return c.split.by != key.Name || c.Local == key.Local }) {
		return nil
	}
	all := weigh(kinds)
	all.rank = keyLabel
	if !strings.EqualFold(key.Local, "key") && key.Most < 2 {
		return nil
	}
	if all.records = key.Parents; !all.isSchema(parent, true) {
		return nil
	}
	isFlag := map[string]bool{}
	for _, kind := range kinds {
		isFlag[kind.Local] = kind.isPlain() && !IsValueWord(kind.Local) && !isTypeWord(kind.Local) &&
			!slices.ContainsFunc(kind.split.variants, func(v *Child) bool { return v.Text.Filled > 0 })
	}
	isSmall := parent.textBytes() <= smallRecord*parent.Count && len(kinds) < maxKinds
	for _, same := range byText(kinds) {
		var flags []string
		for _, v := range same {
			if isFlag[v.Local] {
				flags = append(flags, v.Local)
			}
		}
		label := Label{Way: InKey, By: key.Name, Text: same[0].key.text, Flags: strings.Join(flags, " ")}
		label.OnlyFlags = len(flags) == len(same)
		made = append(made, j.join(same, label, isSmall)...)
	}
	return made
}

func (e *Element) textBytes() int64 {
	n := e.Text.Bytes
	for _, c := range e.Children {
		n += c.textBytes()
		if c.split != nil {
			for _, v := range c.split.variants {
				n += v.textBytes()
			}
		}
	}
	return n
}
