package validate

import (
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// ordered takes the blocks in order. It keeps a frame for each element that spans them.
type ordered struct {
	checker *checker
	tables  tables
	log     log
	starts  []xmlscan.Location // by depth, of the elements that began in an earlier block
	hasQuit bool               // a limit has been passed

	// For the block at hand.
	block    *xmlscan.Block
	locator  xmlscan.Locator
	preview  *preview
	guesses  []guess // those not yet passed
	breaches []xmlscan.Breach
}

func (o *ordered) take(b *xmlscan.Block, p *preview) {
	o.block, o.locator = b, b.Locator()
	o.preview, o.guesses = p, p.guesses
	o.breaches = nil
	if o.hasQuit {
		return
	}
	c := o.checker
	c.begin(b, &o.log)
	document := c.frame(0)
	for i := int32(0); int(i) < len(b.Nodes); i = b.Nodes[i].End {
		document.open(c.document)
		o.content(document, i, i+1, true)
	}
	for i := b.Open; i >= b.Inherited; i = b.Nodes[i].Parent {
		if f := c.frame(b.Names[b.Nodes[i].Name].Depth); f.place != c.document {
			o.starts = append(o.starts, make([]xmlscan.Location, max(0, int(f.place.depth)+1-len(o.starts)))...)
			o.starts[f.place.depth], f.pos = o.locate(f.pos), -f.place.depth
		}
	}
}

// content takes the children of a spanning node, from the given one on.
// isGuessed says that the preview had the right declarations for the node and its ancestors.
func (o *ordered) content(f *frame, parent, first int32, isGuessed bool) {
	c, b := o.checker, o.block
	for i := first; i < b.Nodes[parent].End; i = b.Nodes[i].End {
		n := &b.Nodes[i]
		switch {
		case n.Kind() == xmlscan.Text:
			o.text(f, n)
		case i < b.Inherited:
			inner := c.frame(int(i))
			o.span(inner, i, i+1, o.guessFor(i, inner.place, isGuessed) != nil)
		default:
			child := c.child(f, n)
			o.drain()
			g := o.guessFor(i, child, isGuessed)
			switch {
			case n.Symbol&xmlscan.Spanning != 0:
				inner := c.frame(int(child.depth))
				o.span(inner, i, c.start(inner, i, child), g != nil)
			case g == nil:
				c.whole(i, child)
			case g.to > g.from:
				o.apply(&o.preview.log, o.preview.log.events[g.from:g.to])
			}
		}
		o.drain()
	}
}

func (o *ordered) span(f *frame, i, first int32, isGuessed bool) {
	b, n := o.block, &o.block.Nodes[i]
	o.content(f, i, first, isGuessed)
	if staysOpen := i <= b.Open && b.Open < n.End; !staysOpen {
		o.checker.end(f, n, f.text)
	}
}

// text keeps the pieces of a value whose element spans blocks.
func (o *ordered) text(f *frame, n *xmlscan.Node) {
	o.checker.text(f, n)
	if !f.needsText() {
		return
	}
	if piece := o.block.Value(n); len(f.text)+len(piece) <= xmlscan.MaxToken {
		f.text = append(f.text, piece...)
		return
	}
	o.quit(&event{pos: f.pos, found: n.Pos, name: f.name},
		fault.New(fault.OverLimit, "the value is longer than %d MB, which is the limit", xmlscan.MaxToken>>20))
}

// guessFor returns the preview's guess for a node, if that was right.
func (o *ordered) guessFor(node int32, actual *place, isParentGuessed bool) *guess {
	for len(o.guesses) > 0 && o.guesses[0].node < node {
		o.guesses = o.guesses[1:]
	}
	if !isParentGuessed || len(o.guesses) == 0 || o.guesses[0].node != node || o.guesses[0].decl != actual.decl {
		return nil
	}
	return &o.guesses[0]
}

func (o *ordered) drain() {
	if len(o.log.events) > 0 {
		o.apply(&o.log, o.log.events)
		o.log.reset()
	}
}

func (o *ordered) apply(from *log, events []event) {
	for i := 0; i < len(events) && !o.hasQuit; i++ {
		if e := &events[i]; e.kind == faultFound {
			o.report(e, string(from.bytes[e.from:e.to]))
		} else {
			o.tables.apply(e, from.bytes[e.from:e.middle], from.bytes[e.middle:e.to])
		}
	}
}

func (o *ordered) locate(pos int32) xmlscan.Location {
	if pos < 0 {
		return o.starts[-pos]
	}
	return o.locator.Locate(int(pos))
}

func (o *ordered) report(e *event, reason string) { o.reportAt(e, o.locate(e.pos), e.name, reason) }

// reportAt is report for a fault that lies elsewhere than the event that brings it to light.
func (o *ordered) reportAt(e *event, at xmlscan.Location, name *xmlscan.Name, reason string) {
	o.breaches = append(o.breaches, xmlscan.Breach{
		Location: at, Name: name, Pos: int(e.found), Depth: int(e.depth),
		Fault: &fault.Error{Kind: fault.Invalid, Reason: reason},
	})
}

// quit reports a fault after which nothing more can be decided. It belongs to no record.
func (o *ordered) quit(e *event, why *fault.Error) {
	if !o.hasQuit {
		o.breaches = append(o.breaches, xmlscan.Breach{
			Location: o.locate(e.pos), Name: e.name, Pos: int(e.found), Fault: why,
		})
	}
	o.hasQuit = true
}

// openElements lists what is open after the block, by depth.
func (o *ordered) openElements(b *xmlscan.Block) []openElement {
	if b.Open < 0 || o.hasQuit {
		return nil
	}
	open := make([]openElement, b.Names[b.Nodes[b.Open].Name].Depth+1)
	for depth := 1; depth < len(open); depth++ {
		f := o.checker.frame(depth)
		open[depth] = openElement{nameOf(f.name), f.place.typ.def}
	}
	return open
}
