package ir

import (
	"github.com/xmlrows/xmlrows/internal/expr/decimal"
	"github.com/xmlrows/xmlrows/internal/expr/xpath"
)

// RewriteAfter spells after(nodes) as nodes/following-sibling::*[1].
func RewriteAfter(r *resolver, args []*Expr, in context) *Expr {
	return perNode(args[0], func(from *Expr) *Expr {
		later := siblings(from, xpath.FollowingSibling, AnyElement())
		first := Binary(xpath.Equal, r.position(in.on(FocusOn(later))), NumberExpr(decimal.FromInt(1)))
		return Filter(later, first, false)
	})
}

// CellAt is the function that a call of cell() becomes. Its third argument is about each of the first.
const CellAt = "cell-at"

// RewriteCell resolves cell(cells, place, 'attribute').
func RewriteCell(r *resolver, args []*Expr, _ context) *Expr {
	cells, name := args[0], args[2]
	if name.Op != OpText || name.Text == "" {
		return r.fail(0, "cell() takes the name of an attribute in quotes, without @ or a prefix: "+
			"cell(Cell, 3, 'Index')")
	}
	test, err := r.symbols.test(xpath.Attribute, xpath.NodeTest{Prefix: "*", Local: name.Text})
	if err != nil {
		return r.fail(0, err.Error())
	}
	e := r.apply(CellAt, cells, args[1], children(FocusOn(cells), test))
	e.Uses = cells.Uses.With(args[1].Uses)
	e.Item, e.Places = NodesKind, cells.Places
	e.Live = cells.Live
	return e
}
