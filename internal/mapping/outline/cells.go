package outline

import (
	"cmp"
	"slices"
	"strconv"
)

// cellsIn returns the child of a row that is counted by place, or nil.
func cellsIn(row *Element) *Child {
	at := slices.IndexFunc(row.Children, func(c *Child) bool { return c.split != nil && c.split.way == ByPlace })
	if at < 0 {
		return nil
	}
	// Cells of another kind take places too, and would not be counted.
	takesPlace := func(c *Child) bool {
		return c != row.Children[at] && (isCellWord(c.Local) || isAmong(c.Local, "null", "nil", "empty"))
	}
	if slices.ContainsFunc(row.Children, takesPlace) {
		return nil
	}
	return row.Children[at]
}

func byPlace(a, b *Child) int { return cmp.Compare(a.key.place, b.key.place) }

// width returns the last place that any row has.
func (s *split) width() int {
	return slices.MaxFunc(s.variants, byPlace).key.place
}

// keepsPlaces reports whether a cell's place is its column. Where rows differ in length, an attribute
// that every cell has may be an address of some other form.
func keepsPlaces(cells *Child) bool {
	always := map[Name]int64{}
	for _, v := range cells.split.variants {
		for _, a := range v.Attributes {
			if isSpanWord(a.Local) || cells.least < cells.Most && mayGivePlace(a, v.key.place) {
				return false
			}
			if len(a.Samples) > 1 {
				always[a.Name] += a.Count
			}
		}
	}
	for name, n := range always {
		if name != cells.split.by && 2*n > cells.Total && cells.least < cells.Most && cells.split.by == (Name{}) &&
			!mentions(name.Local, "style", "type", "class") {
			return false
		}
	}
	return true
}

// mayGivePlace reports whether an attribute that is no known index may say that a cell belongs further on.
func mayGivePlace(a *Attribute, place int) bool {
	return isPlaceWord(a.Local) && slices.ContainsFunc(a.Samples, func(value string) bool {
		n, err := strconv.Atoi(value)
		return err != nil || n > place
	})
}

// onlyText returns the one text that each of the elements holds, at any depth, or "".
func onlyText(e *Element) string {
	var texts []Values
	var collect func(*Element)
	collect = func(e *Element) {
		if e.Text.Filled > 0 {
			texts = append(texts, e.Text)
		}
		for _, c := range e.Children {
			c.unsplit()
			collect(c.Element)
		}
	}
	collect(newCopier().element(e))
	if len(texts) != 1 || len(texts[0].Samples) != 1 || texts[0].Filled != e.Count ||
		texts[0].Bytes != e.Count*int64(len(texts[0].Samples[0])) || e.Count > sampledValues {
		return ""
	}
	return texts[0].Samples[0]
}

// headings returns a name for each place, if the row holds different names, the same in every table.
func headings(row *Element) map[int]string {
	cells := cellsIn(row)
	if cells == nil || cells.Parents < row.Count || !keepsPlaces(cells) {
		return nil
	}
	names, seen, odd := map[int]string{}, map[string]bool{}, 0
	for _, v := range cells.split.variants {
		if v.textBytes() == 0 {
			continue
		}
		name := onlyText(v.Element)
		if name == "" || v.Count < row.Count {
			return nil
		}
		if _, err := strconv.Atoi(name); !looksLikeName(name) && (err != nil || len(name) != len("2026")) {
			return nil
		}
		if !looksLikeName(name) || seen[name] {
			odd++
		}
		names[v.key.place], seen[name] = name, true
	}
	if len(names) < 2 || 4*odd > len(names) {
		return nil
	}
	return names
}

// rows returns the stretches of a table that has a row of headings: the rows down to that one, and the rest.
func (j *judge) rows(c *Child, above []*Element) []*Child {
	rows := slices.SortedFunc(slices.Values(c.split.variants), byPlace)
	if len(rows) < 2 || slices.ContainsFunc(rows, func(row *Child) bool { return row.Count == 0 }) {
		return nil
	}
	for at, row := range rows[:len(rows)-1] {
		names := headings(row.Element)
		if cells := cellsIn(row.Element); names == nil && (cells == nil || countFilled(cells) < 2) {
			continue // a title, or a gap
		}
		if names == nil || row.Count < rows[0].Count {
			return nil
		}
		body := merged(rows[at+1:])
		cells := cellsIn(body.Element)
		if cells == nil || !keepsPlaces(cells) || 2*len(names) <= countFilled(cells) ||
			fieldList(cells, above) != nil || repeatsHeadings(cells, names) || resemblesData(cells, names) {
			return nil
		}
		heading := cellsIn(row.Element)
		cells.headings, cells.heading = names, heading.Name
		cells.headingChild = textChild(heading)
		cells.split.by = cmp.Or(cells.split.by, heading.split.by)
		made := []*Child{j.label(body, Label{Way: ByRow, From: at + 2})}
		if !addsNothing(row.Element, body.Element) {
			at++
		}
		if at > 0 {
			top := merged(rows[:at])
			for _, inner := range top.Children {
				inner.unsplit()
			}
			made = append(made, j.label(top, Label{Way: ByRow, From: 1, To: at}))
		}
		return made
	}
	return nil
}

// textChild returns the name of the one child in which each filled cell has its text, or "".
func textChild(cells *Child) (local string) {
	for _, v := range cells.split.variants {
		if v.textBytes() == 0 {
			continue
		}
		if v.Text.Filled > 0 || len(v.Children) != 1 {
			return ""
		}
		c := v.Children[0]
		if c.Most > 1 || local != "" && c.Local != local {
			return ""
		}
		local = c.Local
	}
	return local
}

func countFilled(cells *Child) (n int) {
	for _, v := range cells.split.variants {
		if v.textBytes() > 0 {
			n++
		}
	}
	return n
}

// repeatsHeadings reports whether a supposed heading is also among the first values of its column, as data would be.
func repeatsHeadings(cells *Child, names map[int]string) bool {
	return slices.ContainsFunc(cells.split.variants, func(v *Child) bool {
		return slices.ContainsFunc(v.Reach(), func(e *Element) bool {
			return slices.Contains(e.Text.Samples, names[v.key.place])
		})
	})
}

// resemblesData reports whether supposed headings are written unlike each other, and each like all the values below it.
func resemblesData(cells *Child, names map[int]string) bool {
	styles := map[style]bool{}
	for place, name := range names {
		column := cells.split.byLabel[variantKey{place: place}]
		if column == nil || column.textBytes() == 0 {
			return false
		}
		own := styleOf(name)
		for _, e := range column.Reach() {
			if slices.ContainsFunc(e.Text.Samples, func(value string) bool { return styleOf(value) != own }) {
				return false
			}
		}
		own.hasLower = true // headings too mix words and abbreviations
		styles[own] = true
	}
	return len(styles) > 1
}

// merged returns a copy of some rows as one list.
func merged(rows []*Child) *Child {
	all := &Child{Element: rows[0].blank()}
	all.first = rows[0].first
	for _, row := range rows {
		all.absorb(newCopier().element(row.Element))
		all.Total += row.Total
		all.Most += row.Most
	}
	all.Parents, all.least = rows[0].Parents, 1
	all.Most = max(all.Most, 2)
	return all
}

// addsNothing reports whether a row of headings has no attribute value that the rows below it lack.
func addsNothing(heading, body *Element) bool {
	if len(heading.Children) > 1 {
		return false
	}
	values := attributeValues(body)
	for value := range attributeValues(heading) {
		if !values[value] {
			return false
		}
	}
	return true
}

func attributeValues(row *Element) map[[2]string]bool {
	values := map[[2]string]bool{}
	var collect func(*Element)
	collect = func(e *Element) {
		for _, a := range e.Attributes {
			for _, sample := range a.Samples {
				values[[2]string{a.Local, sample}] = true
			}
		}
		for _, c := range e.Children {
			collect(c.Element)
			if c.split != nil {
				for _, v := range c.split.variants {
					collect(v.Element)
				}
			}
		}
	}
	collect(row)
	return values
}

// cells returns a Child for each place of a row, if the places have names.
func (j *judge) cells(row *Element, c *Child, above []*Element) (made []*Child) {
	s, names := c.split, c.headings
	if names == nil && (s.forced || isRowWord(row.Local) && cellsIn(row) == c) && keepsPlaces(c) {
		if list := fieldList(c, above); list != nil {
			names, list.isUsed = map[int]string{}, true
			for i, name := range list.Names {
				names[i+1] = name
			}
		}
	}
	if names == nil && (!s.forced || row.depth < 1) {
		return nil
	}
	for place := range names {
		if key := (variantKey{place: place}); s.byLabel[key] == nil { // a heading over nothing is still a column
			s.add(key, &Child{Element: c.blank()})
		}
	}
	slices.SortFunc(s.variants, byPlace)
	for _, v := range s.variants {
		place := v.key.place
		v.dropAttribute(s.by)
		v.first = c.first
		name := cmp.Or(names[place], c.Local+"_"+strconv.Itoa(place))
		label := Label{Way: ByPlace, By: cmp.Or(s.by, likelyIndex(c.Local)), Text: name, From: place, To: place}
		if c.headings[place] != "" {
			label.Heading, label.HeadingChild = c.heading, c.headingChild
		}
		made = append(made, j.label(v, label))
	}
	return made
}

// fieldList returns the nearest earlier list that has a named element for each cell of a row.
func fieldList(cells *Child, above []*Element) *FieldList {
	width := cells.split.width()
	if cells.split.by == (Name{}) && cells.least < cells.Most {
		return nil
	}
	var search func(e *Element, depth int) *FieldList
	search = func(e *Element, depth int) *FieldList {
		for _, c := range e.Children {
			if c.first >= cells.first || slices.Contains(above, c.Element) {
				continue
			}
			if c.fields != nil && len(c.fields.Names) == width && width > 1 {
				return c.fields
			}
			if depth > 0 && c.Most == 1 {
				if list := search(c.Element, depth-1); list != nil {
					return list
				}
			}
		}
		return nil
	}
	for _, e := range slices.Backward(above) {
		if list := search(e, 2); list != nil {
			return list
		}
	}
	return nil
}

// listedTexts is listedNames for a list whose elements have their names as text.
func (c *Child) listedTexts(parent *Element) (names []string) {
	if c.Local != "th" && (isRowWord(parent.Local) || !isFieldWord(c.Local)) || !keepsPlaces(c) {
		return nil
	}
	for i, v := range slices.SortedFunc(slices.Values(c.split.variants), byPlace) {
		name := onlyText(v.Element)
		if v.key.place != i+1 || v.Parents != c.Parents || !looksLikeName(name) || slices.Contains(names, name) {
			return nil
		}
		names = append(names, name)
	}
	return names
}

// listedNames returns the labels of a list that has the same ones, once each and in the same order, in every parent.
func (c *Child) listedNames(parent *Element) (names []string) {
	s := c.split
	if s != nil && s.way == ByPlace {
		return c.listedTexts(parent)
	}
	if s == nil || s.way > InChild || s.isReordered || rankOf(s.by.Local) < keyLabel ||
		!mentions(c.Local, "field", "col", "head", "var", "attr") {
		return nil
	}
	for _, v := range s.variants {
		if v.key.text == "" || v.Most > 1 || v.Parents != c.Parents {
			return nil
		}
		names = append(names, v.key.text)
	}
	return names
}
