package walk

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// inheritedCell is the latest value of a column that depends on an outer loop or on an ancestor of the record.
type inheritedCell struct {
	column int
	loop   int // the depth of the innermost outer loop on which it may depend
	up     int // the steps from the record to the nearest ancestor on which it depends, or 0

	source source
	text   []byte // nil, or in buffer: another table may share the function that gave it
	buffer []byte
}

// source is all that an inherited value depends on. No value has the zero source.
type source struct {
	epoch, iteration uint64
	ancestor         int32
}

func newInheritedCells(t *eval.Table) []inheritedCell {
	cells := make([]inheritedCell, len(t.Inherited))
	for k, i := range t.Inherited {
		uses := t.Values[i].Uses
		cells[k] = inheritedCell{column: i, loop: uses.Loop, buffer: []byte{}}
		if uses.Loop == t.Scope.Depth {
			cells[k].loop, cells[k].up = uses.Loop-1, uses.LoopUp
		}
	}
	return cells
}

// ancestor returns the index of the node so many steps above another, or -1.
func ancestor(nodes []xmlscan.Node, i int32, up int) int32 {
	for ; up > 0 && i >= 0; up-- {
		i = nodes[i].Parent
	}
	return i
}

// inherit fills the cells that siblings share. It computes only those whose source has changed.
// keepsParents says that the last row was of the same outer iteration.
func (w *Walker) inherit(l *eval.Loop, r *rowBuilder, n eval.Node, keepsParents bool) (field string) {
	m, t := w.m, l.Table
	parent := &m.Bindings[l.Depth-1]
	r.inheritance++
	if keepsParents && t.InheritedChecks.All == nil { // a check may have replaced a cell
		r.missing = r.missing[:r.parentsMissing]
	} else {
		r.missing = r.missing[:0]
		if rest := r.takePlain(t.Parents, parent); rest != nil {
			if field = r.finishPlain(m, t, rest, parent, n); m.Stopped {
				return field
			}
		}
		r.parentsMissing = len(r.missing)
	}
	for k := range r.inherited {
		c := &r.inherited[k]
		from := source{ancestor: -1}
		if n.Tree == w.t {
			from.epoch, from.iteration = m.Epoch, m.Bindings[c.loop].Serial
			if c.up > 0 {
				from.ancestor = ancestor(n.Tree.Nodes, n.Index, c.up)
			}
		}
		if from != c.source || from.epoch == 0 {
			if c.compute(m, t, from, n); m.Stopped {
				return t.Columns[c.column].Name
			}
		}
		r.cells[c.column] = c.text
		if c.text == nil {
			r.missing = append(r.missing, int32(c.column))
		}
	}
	r.inheritedMissing = len(r.missing)
	if t.InheritedChecks.All == nil {
		return ""
	}
	return t.Check(m, r.cells, t.InheritedChecks.Pending(r.cells), n)
}

func (c *inheritedCell) compute(m *eval.Machine, t *eval.Table, from source, n eval.Node) {
	value := t.Cells[c.column]
	if from.ancestor >= 0 && eval.IsWhole(n.Tree.Nodes[from.ancestor].Symbol) {
		value = t.Afresh[c.column] // no later block reads it, so it needs no memo
	}
	c.source, c.text = source{}, nil
	if text := value(m, n); text != nil {
		c.buffer = append(c.buffer[:0], text...)
		c.text = c.buffer
	}
	if !m.Stopped {
		c.source = from
	}
}
