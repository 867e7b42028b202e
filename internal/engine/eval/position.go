package eval

import "github.com/xmlrows/xmlrows/internal/engine/ir"

// pickComputed compiles from[index] without a pass over the list, so that pairing two lists is linear.
func (c *Compiler) pickComputed(from, index *ir.Expr, fromEnd bool) NodesFunc {
	all, number := c.Origins(from), Repeatedly(c, index, c.Number)
	return func(m *Machine, at Node) []Node {
		nodes := all(m, at)
		if len(nodes) == 0 || m.Stopped {
			return nil
		}
		outer, size := m.size, int64(len(nodes))
		m.size = size
		wanted, isPresent := number(m, nodes[0])
		m.size = outer
		n, isWhole := wanted.Int()
		switch {
		case !isPresent || !isWhole || n < 1 || n > size:
			return nil
		case fromEnd:
			return nodes[size-n:][:1]
		}
		return nodes[n-1 : n]
	}
}
