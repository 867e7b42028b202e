package validate

import (
	"bytes"

	"github.com/xmlrows/xmlrows/internal/expr/counting"
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/simple"
	"github.com/xmlrows/xmlrows/internal/xml/xmlchar"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// frame is the state of an open element.
type frame struct {
	place *place
	name  *xmlscan.Name
	pos   int32 // as in event
	// at is its position in the content model, or elsewhere if that does not say it all.
	at             counting.Position
	keysCheckedAt  counting.Position
	threads, spare counting.Threads
	seen           []bool // for each particle of an all group
	text           []byte // so far, if it spans blocks

	isNil       bool
	hasChildren bool // not kept up by quick steps
	isLost      bool // a child was not expected, so its content model no longer applies
	isAmbiguous bool // its counts overlap in too many ways to follow
	hasBadText  bool
}

// elsewhere is a position that no quickStep starts from.
const elsewhere counting.Position = -2

func (f *frame) open(p *place) {
	f.place, f.at, f.keysCheckedAt = p, counting.Start, counting.Start
	f.isNil, f.hasChildren, f.isLost, f.hasBadText = false, false, false, false
	f.seen, f.text = f.seen[:0], nil
}

func (f *frame) needsText() bool {
	return f.place.typ.value != nil || f.place.decl != nil && f.place.isFixed()
}

func (p *place) isFixed() bool { return p.decl.Value != nil && p.decl.Value.Fixed }

// whole validates an element that lies within the block.
func (c *checker) whole(i int32, p *place) {
	nodes := c.nodes
	n := &nodes[i]
	if p.decl == skipped {
		return
	}
	f := c.frame(int(p.depth))
	first := c.start(f, i, p)
	for i := first; i < n.End; i = nodes[i].End {
		child := &nodes[i]
		if child.Kind() == xmlscan.Text {
			c.text(f, child)
			continue
		}
		// The usual child takes a step that has been taken before, and is a plain value.
		var inner *place
		if l := c.links[child.Name]; l != nil && l.parent == f.place && l.quick[f.at&(quickSteps-1)].after == f.at+1 {
			f.at, inner = l.quick[f.at&(quickSteps-1)].to, l.place
		} else {
			inner = c.child(f, child)
		}
		if inner.leaf == nil || child.End != i+1 {
			c.whole(i, inner)
		} else if !inner.leaf.IsSure(int(child.To - child.From)) {
			c.leaf(child, inner)
		}
	}
	if first == n.End && n.To > n.From && (f.place.typ.value == nil || f.isNil) {
		c.text(f, n) // plain text alone is the element's value, and not a node
	}
	c.end(f, n, c.tape.Value(n))
}

func (c *checker) leaf(n *xmlscan.Node, p *place) {
	text := c.tape.Value(n)
	c.reader.Scope = c.tape.Names[n.Name]
	if !c.reader.Read(p.leaf, text) {
		c.log.fail(c.at(n, p.depth), "%v", c.reader.Explain(text))
	}
}

// start opens a frame for an element and checks its attributes. It returns the element's first child.
func (c *checker) start(f *frame, i int32, p *place) int32 {
	n := &c.nodes[i]
	f.open(p)
	f.name, f.pos = c.tape.Names[n.Name], n.Pos
	first, hasInstanceAttributes := i+1, false
	for ; first < n.End && c.nodes[first].Kind() == xmlscan.Attribute; first++ {
		hasInstanceAttributes = hasInstanceAttributes || c.nodes[first].Symbol&xmlscan.InXSI != 0
	}
	if p.decl == skipped {
		f.isLost, f.at = true, elsewhere
		return first
	}
	if hasInstanceAttributes {
		if f.place, f.isNil = c.readInstanceAttributes(i, p); f.isNil {
			f.at = elsewhere
		}
	}
	if !f.place.isPlain {
		c.checkDeclaration(n, f.place, f.place != p)
		c.startSelections(n, f.place)
	}
	if first > i+1 || f.place.typ.required > 0 || !f.place.isPlain {
		c.checkAttributes(i, first, f.place)
	}
	return first
}

func (c *checker) checkDeclaration(n *xmlscan.Node, p *place, isRetyped bool) {
	at := c.at(n, p.depth)
	switch t := p.typ.complex; {
	case p.isOverLimit:
		at.kind = nestedTooDeep
		c.log.add(at, nil, nil)
	case p.decl == unknown && !isRetyped:
		c.log.fail(at, "%s", c.describeUnknown(at.name))
	case p.decl.Abstract:
		c.log.fail(at, "<%s> is abstract; expected %s", at.name.Raw, describeSubstitutes(p.decl, at.name))
	case t != nil && t.Abstract:
		c.log.fail(at, "its type %s is abstract; expected xsi:type to name a type derived from it", t.Name.Local)
	}
}

// text checks that an element may have the text.
func (c *checker) text(f *frame, n *xmlscan.Node) {
	t := f.place.typ
	if (t.isMixed || t.value != nil) && !f.isNil || f.hasBadText {
		return
	}
	text := c.tape.Value(n)
	words := xmlchar.Trim(text)
	isBlankAllowed := t.content != noChildren && !f.isNil
	if len(words) == 0 && (isBlankAllowed || f.hasChildren) {
		return
	}
	at := event{name: f.name, pos: f.pos, found: n.Pos, depth: f.place.depth}
	switch f.hasBadText = true; {
	case len(words) == 0:
		f.hasBadText = false // the scanner may leave out blank text that a child follows, so the end decides
		f.text = append(f.text[:0], ' ')
	case isBlankAllowed:
		c.log.fail(at, "the text %s is not allowed; expected only elements", simple.Quote(words))
	default:
		c.log.fail(at, "the text %s is not allowed; expected %s", simple.Quote(words), f.noContent())
	}
}

func (f *frame) noContent() string {
	if f.isNil {
		return "no content, since xsi:nil is true"
	}
	return "no content"
}

// end checks what can be known only at an element's end tag. text is all of its text, if the frame needs that.
func (c *checker) end(f *frame, n *xmlscan.Node, text []byte) {
	p := f.place
	if p.isPlain && f.at >= 0 && p.typ.content == byMachine && p.decl.Value == nil && p.typ.machine.MayEnd(f.at) {
		return
	}
	if p.decl == skipped {
		return
	}
	at := event{name: f.name, pos: f.pos, found: n.Pos, depth: p.depth}
	if n.Symbol&xmlscan.Spanning != 0 || p.typ.value == nil {
		at.found = max(n.Pos, int32(bytes.LastIndexByte(c.tape.Raw[:n.After], '<')))
	}
	switch isEmpty := f.isNil || p.typ.content == noChildren && p.typ.value == nil; {
	case isEmpty && len(f.text) > 0 && !f.hasChildren && !f.hasBadText:
		c.log.fail(at, "white space is not allowed; expected %s", f.noContent())
	case isEmpty || f.isLost:
	case p.typ.value != nil:
		c.checkValue(p, text, at)
	default:
		c.checkComplete(f, at)
		c.checkFixedText(f, text, at)
	}
	if !p.isPlain {
		c.endSelections(f, at)
	}
}

func (c *checker) checkValue(p *place, text []byte, at event) {
	c.reader.Scope = at.name
	var fixed *model.Value
	if v := p.decl.Value; v != nil && len(text) == 0 {
		text, c.reader.Scope = []byte(v.Text), v.Bindings
	} else if p.isFixed() {
		fixed = v
	}
	c.readValue(p.typ.value, text, fixed, p.fixedKey, p.fields, &at)
}

// readValue checks the value of an element or attribute, and logs it where it is a reference or a field.
func (c *checker) readValue(t *simple.Type, text []byte, fixed *model.Value, fixedKey string, fields []selection,
	at *event,
) {
	var key []byte
	var ok bool
	if fixed != nil || len(fields) > 0 {
		key, ok = c.reader.Key(t, text)
	} else {
		ok = c.reader.Read(t, text)
	}
	switch {
	case !ok:
		c.log.fail(*at, "%v", c.reader.Explain(text))
		key = append([]byte{0}, text...) // a key with a bad value is not also missing
	case fixed != nil && string(key) != fixedKey:
		c.failFixed(*at, text, fixed)
	default:
		c.logReferences(at)
	}
	for _, field := range fields {
		at.kind, at.selection = fieldFound, field
		c.log.add(*at, key, text)
	}
}

func (c *checker) logReferences(at *event) {
	for _, r := range c.reader.References {
		switch r.Kind {
		case simple.ID:
			at.kind = idFound
		case simple.IDRef:
			at.kind = idRefFound
		default:
			at.kind = entityFound
		}
		c.log.add(*at, r.Name, nil)
	}
}

func (c *checker) failFixed(at event, text []byte, fixed *model.Value) {
	c.log.fail(at, "%s is not allowed; expected the fixed value %s",
		simple.Quote(text), simple.Quote([]byte(fixed.Text)))
}

// checkFixedText checks mixed content that has a fixed value.
func (c *checker) checkFixedText(f *frame, text []byte, at event) {
	switch v := f.place.decl.Value; {
	case !f.place.isFixed():
	case f.hasChildren:
		c.log.fail(at, "it has child elements; expected the fixed value %s", simple.Quote([]byte(v.Text)))
	case len(text) > 0 && string(text) != v.Text:
		c.failFixed(at, text, v)
	}
}
