package functions

import (
	"fmt"

	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/engine/gather"
	"github.com/xmlrows/xmlrows/internal/engine/ir"
)

// cellAt finds the cell at a place in a row. It goes through them all, so that a fault in the
// numbering is one for every column.
func cellAt(c *eval.Compiler, e *ir.Expr) eval.NodesFunc {
	cells, wanted := c.Nodes(e.Args[0]), c.Number(e.Args[1])
	index := eval.Repeatedly(c, e.Args[2], c.Text)
	return func(m *eval.Machine, at eval.Node) (found []eval.Node) {
		number, isPresent := wanted(m, at)
		want, isWhole := number.Int()
		all, place := cells(m, at), 0
		for i := 0; i < len(all) && !m.Stopped; i++ {
			text := index(m, all[i])
			next, ok := gather.NextPlace(place, text)
			if !ok {
				m.Fail(fmt.Sprintf("the cell after place %d has the index %s; it must be a greater whole number",
					place, eval.Quote(text)))
				return nil
			}
			if place = next; isPresent && isWhole && int64(place) == want {
				found = all[i : i+1]
			}
		}
		return found
	}
}
