package validate

import (
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// preview is what can be found out about a block without knowing the earlier ones.
type preview struct {
	open    []openElement // by depth, a few blocks earlier
	guesses []guess       // in document order
	log     log
}

type openElement struct {
	name model.Name
	typ  model.Type
}

// guess is the declaration taken for a spanning element, or for a whole child of one.
type guess struct {
	node     int32
	from, to int32 // the events of a whole element
	decl     *model.Element
}

func (p *preview) fill(c *checker, b *xmlscan.Block) {
	p.guesses = p.guesses[:0]
	p.log.reset()
	c.begin(b, &p.log)
	for i := int32(0); int(i) < len(b.Nodes); i = b.Nodes[i].End {
		p.guessChildren(c, b, i, c.document)
	}
}

func (p *preview) guessChildren(c *checker, b *xmlscan.Block, parent int32, at *place) {
	for i := parent + 1; i < b.Nodes[parent].End; i = b.Nodes[i].End {
		n := &b.Nodes[i]
		if n.Kind() != xmlscan.Element {
			continue
		}
		l := c.linkOf(at, n)
		child := c.placeOf(l, l.moves.likely)
		from := int32(len(p.log.events))
		if n.Symbol&xmlscan.Spanning == 0 {
			c.whole(i, child)
			p.guesses = append(p.guesses, guess{i, from, int32(len(p.log.events)), child.decl})
			continue
		}
		p.guesses = append(p.guesses, guess{node: i, decl: child.decl})
		if i >= b.Inherited {
			child, _ = c.readInstanceAttributes(i, child)
			p.log.events = p.log.events[:from] // its faults are found again in order
		} else if int(i) < len(p.open) && p.open[i].name == l.name && child.decl != skipped {
			child = c.retyped(child, p.open[i].typ)
		}
		p.guessChildren(c, b, i, child)
	}
}
