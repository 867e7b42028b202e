package outline

import (
	"slices"
	"strconv"

	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

const (
	// maxLabels of one element leave room for a record's other columns in a PostgreSQL table (1,600).
	maxLabels = 1000
	// Labels are data once they have added maxSplitSize paths, and all are dropped at maxLabelledSize (about 15 MB).
	maxSplitSize    = maxSize
	maxLabelledSize = 2 * maxSize
	// leadingRows are counted one by one, since a title and a few notes may stand above the headings.
	leadingRows = 6
	// maxKinds of sibling, each named for a type, are compared with one another.
	maxKinds = 32
)

// A labeller makes a tally count elements apart by their labels. It folds nothing, and gives up at any limit.
type labeller struct {
	*tally
	asked  []*request
	levels []level // by depth, as are the frames
	next   level   // for the element that was found last
	ranks  map[*xmlscan.Name]rank
	paths  int
	// generation changes whenever a split gains a variant.
	generation int64
	gaveUp     bool
	spare      Child // counts for nothing, once it has given up
}

// A level is what a labeller knows of an open element.
type level struct {
	in      *Child // that counts it with its namesakes
	pending bool   // its label is in a later block
	isKey   bool
	texts   int // how many it has had, if it is a key
	text    []byte

	key      []byte // of the next child
	keyName  Name
	hasKey   bool
	lastCell *Child
	place    int
}

// A sighting remembers what a scanner's name stands for in one Element.
type sighting struct {
	name      *xmlscan.Name
	child     *Child
	attribute *Attribute
}

// maxSightings is as many as are quicker to go through than a map.
const maxSightings = 12

func newLabeller(asked []*request) *labeller {
	l := &labeller{tally: newTally(), asked: asked, ranks: map[*xmlscan.Name]rank{}}
	l.labeller = l
	return l
}

func (e *Element) sighted(name *xmlscan.Name) *sighting {
	for i := range e.sightings {
		if e.sightings[i].name == name {
			return &e.sightings[i]
		}
	}
	return nil
}

func (e *Element) sight(s sighting) {
	if len(e.sightings) < maxSightings {
		e.sightings = append(e.sightings, s)
	}
}

func nameOf(n *xmlscan.Name) Name { return Name{Local: n.Local, URI: n.URI} }

// grow notes a new path, and reports whether there was room for it.
func (l *labeller) grow(name Name, siblings int) bool {
	l.paths += weight(name)
	for i := range l.frames {
		if in := l.levels[i].in; in != nil && in.split != nil {
			in.split.weight += weight(name)
		}
	}
	l.gaveUp = l.gaveUp || l.paths > maxLabelledSize || siblings >= maxWidth || len(l.frames) > maxDepth
	return !l.gaveUp
}

func (l *labeller) attribute(e *Element, n *xmlscan.Name) *Attribute {
	if s := e.sighted(n); s != nil {
		return s.attribute
	}
	a := e.attributes[nameOf(n)]
	if a == nil {
		if l.gaveUp || !l.grow(nameOf(n), len(e.Attributes)) {
			return &Attribute{}
		}
		a = e.addAttribute(nameOf(n), n.Raw)
	}
	e.sight(sighting{name: n, attribute: a})
	return a
}

// child returns the Child that counts the element at b.Nodes[i].
func (l *labeller) child(b *xmlscan.Block, i int32) *Child {
	parent, at := l.top(), &l.levels[len(l.frames)-1]
	c := l.namesakes(parent.Element, b.Names[b.Nodes[i].Name])
	l.next.in, l.next.pending, l.next.isKey = c, false, false
	if c == nil {
		l.spare.Element = &Element{}
		return &l.spare
	}
	parent.noteOrder(c)
	hasKey := at.hasKey
	at.hasKey = false
	if c.mayBeKey && !hasKey {
		l.takeKey(at, b, i)
	}
	isBare := b.Nodes[i].End == i+1 && c.Count > 0 // it has nothing that the first did not propose
	if c.split == nil && (c.isData || isBare || !l.propose(c, b, i, hasKey)) {
		return c
	}
	text, place, ok := l.labelOf(c, b, i, hasKey)
	if !ok {
		l.drop(c)
		return c
	}
	if l.next.pending {
		l.countChild(parent, c, 1)
		return &Child{Element: c.blank()}
	}
	v := l.variant(c, text, place)
	if v != c {
		l.compare(c)
		l.countChild(parent, c, 1)
	}
	return v
}

// compare notes how the variant that was found last stands to its siblings.
func (l *labeller) compare(c *Child) {
	parent, s := l.top(), c.split
	v := s.last
	if s.way > InKey {
		return
	}
	s.isReordered = s.isReordered || v.index != c.runIn(parent)
	if v.generation != l.generation && len(parent.Children) > 1 {
		v.generation, v.namesakes = l.generation, nil
		for _, kind := range parent.Children[:min(len(parent.Children), maxKinds)] {
			if kind != c && kind.split != nil && kind.split.byLabel[v.key] != nil {
				v.namesakes = append(v.namesakes, kind.split.byLabel[v.key].Child)
			}
		}
	}
	for _, other := range v.namesakes {
		v.meetsNamesake = v.meetsNamesake || other.runIn(parent) > 0
	}
}

func (l *labeller) namesakes(parent *Element, n *xmlscan.Name) *Child {
	if l.gaveUp {
		return nil
	}
	if s := parent.sighted(n); s != nil {
		return s.child
	}
	c := parent.children[nameOf(n)]
	if c == nil {
		if !l.grow(nameOf(n), len(parent.Children)) {
			return nil
		}
		c = parent.addChild(&Element{Name: nameOf(n), Written: n.Raw, depth: parent.depth + 1})
		l.serial++
		c.first, c.mayBeKey = l.serial, isKeyWord(n.Local)
	}
	parent.sight(sighting{name: n, child: c})
	return c
}

// variant returns the Child for a label, or c itself if there are too many.
func (l *labeller) variant(c *Child, text []byte, place int) *Child {
	s := c.split
	if v := s.find(text, place); v != nil {
		return v.Child
	}
	isData := s.way <= InChild && !s.forced && len(text) > 0 && !looksLikeName(string(text)) && len(s.variants) < 2
	if isData || len(s.variants) >= maxLabels || s.weight > maxSplitSize || len(text) > maxSampleBytes {
		l.drop(c)
		return c
	}
	l.grow(c.Name, 0)
	l.serial++
	l.generation++
	v := s.add(variantKey{string(text), place}, &Child{Element: c.blank()})
	v.first, s.last = l.serial, s.byLabel[v.key]
	return v
}

// drop gives up the labels of c, none of whose elements may be open.
func (l *labeller) drop(c *Child) {
	for _, v := range c.split.variants {
		l.paths -= 1 + v.size()
	}
	c.unsplit()
	l.generation++
	l.paths += c.size()
}

func (l *labeller) takeKey(at *level, b *xmlscan.Block, i int32) {
	n := &b.Nodes[i]
	at.keyName = nameOf(b.Names[n.Name])
	if n.End > i+1 || n.Symbol&xmlscan.Spanning != 0 {
		l.next.isKey = true
	} else if text, ok := labelText(b, i); ok {
		at.key, at.hasKey = append(at.key[:0], text...), true
	}
}

// isLeaf allows for the text node that an element has if its text needed decoding.
func isLeaf(nodes []xmlscan.Node, i int32) bool {
	return nodes[i].End == i+1 || nodes[i].End == i+2 && nodes[i+1].Kind() == xmlscan.Text
}

// labelText returns the value of an attribute or of an element that holds only text, if a test can match it.
func labelText(b *xmlscan.Block, i int32) (text []byte, ok bool) {
	n := &b.Nodes[i]
	if !isLeaf(b.Nodes, i) {
		return nil, false
	}
	keepsSpace := n.Kind() == xmlscan.Element && b.Names[n.Name].KeepsSpace
	n = &b.Nodes[n.End-1]
	text = xmlchar.Trim(b.Value(n))
	return text, len(text) > 0 && (!keepsSpace || len(text) == len(b.Value(n)))
}

// labelOf returns the label of an element, or false if the split cannot hold it.
func (l *labeller) labelOf(c *Child, b *xmlscan.Block, i int32, hasKey bool) (text []byte, place int, ok bool) {
	s, at := c.split, &l.levels[len(l.frames)-1]
	switch s.way {
	case InKey:
		return at.key, 0, hasKey && at.keyName == s.by
	case ByRow:
		return nil, int(min(c.runIn(l.top()), leadingRows)) + 1, true
	case ByPlace:
		place, ok = l.placeOf(c, b, i)
		return nil, place, ok
	}
	nodes, kind := b.Nodes, xmlscan.Attribute
	if s.way == InChild {
		kind = xmlscan.Element
	}
	for k := i + 1; k < nodes[i].End; k = nodes[k].End {
		if name := b.Names[nodes[k].Name]; nodes[k].Kind() != kind || name.Local != s.by.Local || name.URI != s.by.URI {
			continue
		}
		if nodes[k].Symbol&xmlscan.Spanning != 0 {
			break
		}
		text, ok = labelText(b, k)
		return text, 0, ok
	}
	l.next.pending = s.way == InChild && nodes[i].Symbol&xmlscan.Spanning != 0
	return nil, 0, true
}

// placeOf numbers a cell: one more than the cell before, unless an attribute says otherwise.
func (l *labeller) placeOf(c *Child, b *xmlscan.Block, i int32) (place int, ok bool) {
	at := &l.levels[len(l.frames)-1]
	if at.lastCell != nil && at.lastCell != c {
		return 0, false
	}
	place = at.place + 1
	for k := i + 1; k < b.Nodes[i].End && b.Nodes[k].Kind() == xmlscan.Attribute; k++ {
		if name := b.Names[b.Nodes[k].Name]; isIndexWord(name.Local) {
			index, err := strconv.Atoi(string(xmlchar.Trim(b.Value(&b.Nodes[k]))))
			isAnother := c.split.by != (Name{}) && c.split.by != nameOf(name)
			if err != nil || index < place || index > maxLabels || isAnother {
				return 0, false
			}
			place, c.split.by = index, nameOf(name)
		}
	}
	at.lastCell, at.place = c, place
	return place, true
}

// propose starts a split if the element seems to have a label.
func (l *labeller) propose(c *Child, b *xmlscan.Block, i int32, hasKey bool) bool {
	if len(l.frames) == 1 {
		return false
	}
	parent, at := l.top(), &l.levels[len(l.frames)-1]
	asked := l.requestFor(c.Name)
	way, by := l.bestLabel(b, i, asked)
	isFirst := c.Count == 0
	switch {
	case asked != nil && asked.label != "":
	case hasKey && isFirst && asked == nil && (way == unlabelled || way == InChild):
		way, by, asked = InKey, at.keyName, l.requestFor(at.keyName)
	case isFirst && isRowWord(c.Local) && asked == nil:
		way, by = ByRow, Name{}
	case isFirst && way == unlabelled && asked != nil && !c.mayBeKey,
		isFirst && way == unlabelled && isFieldWord(c.Local),
		isFirst && isRowWord(parent.Local) && isCellWord(c.Local) && (way == unlabelled || !isFirm(c, by)):
		way, by = ByPlace, Name{}
	}
	if way == unlabelled {
		return false
	}
	run := c.runIn(parent)
	if rest := c.startSplit(way, by); rest != nil && run > 0 {
		l.countChild(parent, rest, run)
	}
	c.split.forced = asked != nil
	return true
}

// isFirm reports whether a cell's label is a name, and no mere type or style.
func isFirm(cell *Child, by Name) bool {
	return rankOf(by.Local) > qualifier && !mentions(by.Local, "style") || isPairWord(cell.Local)
}

// bestLabel returns the attribute or child that most surely names an element.
func (l *labeller) bestLabel(b *xmlscan.Block, i int32, asked *request) (way Way, by Name) {
	nodes, best := b.Nodes, noLabel
	isPair := func() bool { return isPairWord(b.Names[nodes[i].Name].Local) }
	for k := i + 1; k < nodes[i].End; k = nodes[k].End {
		isAttribute, name := nodes[k].Kind() == xmlscan.Attribute, b.Names[nodes[k].Name]
		if !isAttribute && (nodes[k].Kind() != xmlscan.Element || !isLeaf(nodes, k)) {
			continue
		}
		r := l.rankOf(name)
		if asked != nil {
			r = asked.rank(name, isAttribute, r)
		} else if r == qualifier && (isAttribute && name.URI != "" || !isAttribute && !isPair()) {
			continue
		}
		if r > best {
			best, way, by = r, InChild, nameOf(name)
			if isAttribute {
				way = InAttribute
			}
		}
	}
	return way, by
}

func (l *labeller) rankOf(name *xmlscan.Name) rank {
	r, known := l.ranks[name]
	if !known {
		if len(l.ranks) > maxSize {
			clear(l.ranks)
		}
		r = rankOf(name.Local)
		l.ranks[name] = r
	}
	return r
}

// requestFor returns the request that names a child of the innermost open element, or nil.
func (l *labeller) requestFor(name Name) *request {
	if l.asked == nil {
		return nil
	}
	var path []string
	for _, f := range l.frames[1:] {
		path = append(path, f.Local)
	}
	path = append(path, name.Local)
	if at := slices.IndexFunc(l.asked, func(r *request) bool { return r.matches(path) }); at >= 0 {
		return l.asked[at]
	}
	return nil
}

// opened and closing follow the tally's frames.
func (l *labeller) opened() {
	depth := len(l.frames) - 1
	if depth == len(l.levels) {
		l.levels = append(l.levels, level{})
	}
	at := &l.levels[depth]
	at.in, at.pending, at.isKey = l.next.in, l.next.pending, l.next.isKey
	if depth == 0 {
		*at = level{}
	}
	at.texts, at.hasKey = 0, false
	at.lastCell, at.place = nil, 0
	l.next = level{}
}

func (l *labeller) sawText(text []byte) {
	if at := &l.levels[len(l.frames)-1]; at.isKey {
		at.texts++
		at.text = append(at.text[:0], text[:min(len(text), maxSampleBytes+1)]...)
	}
}

// closed is called once the frame of e is gone.
func (l *labeller) closed(e *Element) {
	at := &l.levels[len(l.frames)]
	if at.isKey && at.texts == 1 {
		parent := &l.levels[len(l.frames)-1]
		parent.key, parent.hasKey = append(parent.key[:0], at.text...), true
	}
	if !at.pending || l.gaveUp {
		return
	}
	c, text := at.in, ""
	if label := e.Child(c.split.by); label != nil {
		if label.Text.Filled != 1 || label.Text.Bytes != int64(len(label.Text.Samples[0])) {
			l.drop(c)
			c.absorb(e)
			return
		}
		text = label.Text.Samples[0]
	}
	v := l.variant(c, []byte(text), 0)
	if v != c {
		l.countChild(l.top(), v, 1)
	}
	l.paths -= v.size() + e.size()
	v.absorb(e)
	l.generation++
	l.paths += v.size()
}
