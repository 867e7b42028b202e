package outline

// Way says where the name of a pivoted element lives.
type Way uint8

// The ways.
const (
	unlabelled  Way = iota
	InAttribute     // <Data Name="User">
	InChild         // <Field><Name>User</Name>
	InKey           // <key>User</key><string>
	ByPlace         // the nth cell of its row
	ByRow           // a stretch of a table's rows
)

// Label sets some of a parent's children apart from their namesakes, so that they count as an Element of their own.
type Label struct {
	Way Way
	// By is the attribute, child or key that holds the name, or the attribute that gives a cell's place.
	By Name
	// Text is the name. It is empty for the elements that have none.
	Text string
	// Heading is the kind of element that has Text in the same place of a row above, if one has.
	Heading Name
	// HeadingChild is the child of that element which holds the text, if all headings have the same.
	HeadingChild string
	// From and To are the first and last place, counted from 1. To is 0 for all that follow.
	From, To int
	// AnyKind is set if the elements are found whatever they are called.
	AnyKind bool
	// Flags lists, between spaces, the names of those among them that are always empty.
	Flags     string
	OnlyFlags bool
}

// labelling is what a Child has for finding pivots.
type labelling struct {
	first    int64 // orders children and variants by their first appearance
	split    *split
	isData   bool // it had a split, and that was undone
	mayBeKey bool
	isOpen   bool // in a snapshot, so its last parent may get more

	// Of a variant.
	key           variantKey
	meetsNamesake bool // some parent has its label on another kind of element too

	// The judge's.
	fields       *FieldList // if it may be one
	headings     map[int]string
	heading      Name // of the elements that hold them
	headingChild string
}

// A FieldList is a list of elements that each name a column.
type FieldList struct {
	Names []string
	// Way and By say where an element has its name. ByPlace stands for its text.
	Way Way
	By  Name

	isUsed bool
}

// FieldList returns nil unless the child names the cells of some later rows.
func (c *Child) FieldList() *FieldList {
	if c.fields == nil || !c.fields.isUsed {
		return nil
	}
	return c.fields
}

// runIn returns how many of the child an open element has had so far.
func (c *Child) runIn(parent *frame) int64 {
	if c.owner != parent.serial {
		return 0
	}
	return c.run
}

// A split counts the children of one name apart by their labels, in case those turn out to be a schema.
type split struct {
	way      Way
	by       Name
	variants []*Child
	byLabel  map[variantKey]*variant
	last     *variant
	weight   int  // of all that was added below
	forced   bool // by the user
	// isReordered is set if some parent has the labels in another order.
	isReordered bool
}

type variantKey struct {
	text  string
	place int
}

type variant struct {
	*Child
	variantKey
	next  *variant // the one that followed it last time
	index int64
	// namesakes have the same label on other kinds of sibling, as of the labeller's generation.
	namesakes  []*Child
	generation int64
}

// find returns the variant for a label, or nil.
func (s *split) find(text []byte, place int) *variant {
	if s.last != nil {
		if v := s.last.next; v != nil && v.place == place && v.text == string(text) {
			s.last = v
			return v
		}
	}
	v := s.byLabel[variantKey{string(text), place}]
	if v != nil && s.last != nil {
		s.last.next = v
	}
	s.last = v
	return v
}

// add gives a new label to the elements that c counts.
func (s *split) add(key variantKey, c *Child) *Child {
	if s.byLabel == nil {
		s.byLabel = map[variantKey]*variant{}
	}
	c.key = key
	s.byLabel[key] = &variant{Child: c, variantKey: key, index: int64(len(s.variants))}
	s.variants = append(s.variants, c)
	return c
}

// blank returns an Element like e that has counted nothing.
func (e *Element) blank() *Element { return &Element{Name: e.Name, Written: e.Written, depth: e.depth} }

// startSplit makes what c has counted so far the variant without a label, and returns that, if there is any.
func (c *Child) startSplit(way Way, by Name) (rest *Child) {
	c.split = &split{way: way, by: by}
	if c.Count == 0 {
		return nil
	}
	rest = &Child{Element: c.Element}
	rest.first = c.first
	rest.addCounts(c)
	c.Element = c.blank()
	return c.split.add(variantKey{}, rest)
}

// unsplit counts the variants as one again, for good.
func (c *Child) unsplit() {
	if c.split != nil {
		for _, v := range c.split.variants {
			c.absorb(v.Element)
		}
	}
	c.split, c.isData = nil, c.isData || c.split != nil
}

// absorb adds the counts of another Element, neither of them folded, and uses it up.
func (e *Element) absorb(from *Element) {
	e.addOwn(from)
	e.sightings = e.sightings[:0]
	for _, c := range from.Children {
		twin := e.children[c.Name]
		if twin == nil {
			twin = e.addChild(c.Element)
			*twin = *c
			continue
		}
		twin.absorbVariants(c)
		twin.addCounts(c)
	}
}

func (c *Child) absorbVariants(from *Child) {
	switch {
	case c.isData || from.isData:
	case c.split == nil && from.split == nil:
		c.absorb(from.Element)
		return
	case c.split == nil && from.split.way <= InKey:
		c.startSplit(from.split.way, from.split.by)
		c.split.forced = from.split.forced
	case from.split == nil && c.split.way <= InKey:
		from.startSplit(c.split.way, c.split.by)
	}
	if c.split == nil || from.split == nil || !c.split.agreesWith(from.split) {
		c.unsplit()
		from.unsplit()
		c.isData = true
		c.absorb(from.Element)
		return
	}
	c.split.isReordered = c.split.isReordered || from.split.isReordered
	for i, v := range from.split.variants {
		if twin := c.split.byLabel[v.key]; twin != nil {
			c.split.isReordered = c.split.isReordered || twin.index != int64(i)
			twin.absorb(v.Element)
			twin.addCounts(v)
		} else {
			c.split.add(v.key, v)
		}
	}
	if c.split.by == (Name{}) {
		c.split.by = from.split.by
	}
}

func (s *split) agreesWith(other *split) bool {
	lacksIndex := s.way == ByPlace && (s.by == Name{} || other.by == Name{})
	return s.way == other.way && (s.by == other.by || lacksIndex)
}

// size counts the paths below an Element that is not folded.
func (e *Element) size() int {
	n := len(e.Attributes)
	for _, c := range e.Children {
		n += 1 + c.size()
		if c.split != nil {
			for _, v := range c.split.variants {
				n += 1 + v.size()
			}
		}
	}
	return n
}

// StandsFor reports whether an Element of a pivoted outline has all the records that one of the plain outline has.
func (e *Element) StandsFor(plain *Element) bool {
	isBody := e.Label != nil && e.Label.Way == ByRow && e.Label.To == 0
	return isBody || e.Count == plain.Count
}
