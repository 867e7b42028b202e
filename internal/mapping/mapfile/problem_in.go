package mapfile

import "github.com/xmlrows/xmlrows/internal/engine/spec"

// ProblemIn returns a problem at a byte of one of the map's expressions.
func (m *Map) ProblemIn(e spec.Expr, offset int, message string) Problem {
	p := problemAt(m.exprs[e.ID-1].PosIn(offset))
	p.Message = message
	return p
}
