package validate

import (
	"github.com/xmlrows/xmlrows/internal/schema/model"
	"github.com/xmlrows/xmlrows/internal/schema/simple"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// maxRemembered bounds the links, places and moves that a checker carries from block to block: about 8 MB.
const maxRemembered = 32 << 10

// checker validates elements. It holds all that one goroutine has compiled of the schema and learnt of documents.
type checker struct {
	schema      *model.Schema
	values      simple.Set
	reader      simple.Reader
	types       map[model.Type]*elementType
	substitutes map[*model.Element]map[model.Name]*model.Element
	neverNested map[*model.Element]bool
	document    *place
	frames      []*frame // by depth

	// What is remembered of names. byTape has the links by their index in a tape's Names, for each Names[0].
	byName     map[linkKey]*link
	byTape     map[*xmlscan.Name][]*link
	moves      map[movesKey]*moves
	remembered int

	// For the block at hand.
	tape  *xmlscan.Block
	nodes []xmlscan.Node
	links []*link
	log   *log
}

func newChecker(schema *model.Schema) *checker {
	return &checker{
		schema: schema, types: map[model.Type]*elementType{},
		substitutes: map[*model.Element]map[model.Name]*model.Element{}, neverNested: map[*model.Element]bool{},
		document: &place{typ: &elementType{content: anyRoot}},
	}
}

func (c *checker) begin(b *xmlscan.Block, into *log) {
	c.tape, c.nodes, c.log = b, b.Nodes, into
	if len(b.Names) == 0 {
		return
	}
	if c.byName == nil || c.remembered > maxRemembered {
		c.byName, c.byTape, c.moves = map[linkKey]*link{}, map[*xmlscan.Name][]*link{}, map[movesKey]*moves{}
		c.remembered = 0
	}
	c.links = c.byTape[b.Names[0]]
	if more := len(b.Names) - len(c.links); more > 0 {
		c.links = append(c.links, make([]*link, more)...)
		c.byTape[b.Names[0]] = c.links
		c.remembered += 1 + more/2 // the names stay in memory with it
	}
}

func (c *checker) frame(depth int) *frame {
	for len(c.frames) <= depth {
		c.frames = append(c.frames, &frame{})
	}
	return c.frames[depth]
}

func nameOf(n *xmlscan.Name) model.Name { return model.Name{Space: n.URI, Local: n.Local} }

// at describes a node's start for an event that concerns the element at the given depth.
func (c *checker) at(n *xmlscan.Node, depth int32) event {
	return event{name: c.tape.Names[n.Name], pos: n.Pos, found: n.Pos, depth: depth}
}
