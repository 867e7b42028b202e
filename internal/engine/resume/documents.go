package resume

import (
	"sort"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/stitch"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Point is a place from which a run can go on: the start of a block inside a root
// element, or the start of a later document, where there is no state to save.
// The zero Point is the start of the file.
type Point struct {
	Checkpoint *stitch.Checkpoint
	State      *walk.State

	document xmlscan.Location
	doubts   xmlscan.Doubts
}

// DocumentBefore returns the last later document that starts in the block before an offset.
func DocumentBefore(b *xmlscan.Block, offset int64) (p Point, found bool) {
	start := func(i int) int { return int(b.Nodes[b.Roots[i].Document].Pos) }
	last := sort.Search(len(b.Roots), func(i int) bool { return b.Start.Offset+int64(start(i)) >= offset }) - 1
	if last < 0 || b.Roots[last].Document == 0 && (b.Sequence > 0 || b.Start.Offset == 0) {
		return p, false
	}
	locator := b.Locator()
	return Point{document: locator.Locate(start(last)), doubts: b.Roots[last].Doubts()}, true
}

// IsDocumentBefore reports whether the point is the start of a later document, before an offset.
func (p Point) IsDocumentBefore(offset int64) bool {
	return p.document.Offset > 0 && p.document.Offset < offset
}

// Hints encodes the point. The start of the file needs none.
func (p Point) Hints(program *eval.Program) []byte {
	switch {
	case p.Checkpoint != nil:
		return save(program, p.Checkpoint, p.State)
	case p.document.Offset > 0:
		return (&Hints{start: p.document, document: p.document, doubts: p.doubts}).encode(program)
	}
	return nil
}
