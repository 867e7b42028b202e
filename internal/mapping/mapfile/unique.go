package mapfile

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
)

// texts returns the items of a list of text. One text may stand without brackets.
func (d *decoder) texts(n *mapmodel.Node) (items []*mapmodel.Node) {
	switch {
	case n == nil:
	case n.Is(mapmodel.KindString):
		items = append(items, n)
	case n.Is(mapmodel.KindList):
		for _, item := range n.Items {
			if item = item.Named(n.Name); d.isText(item) {
				items = append(items, item)
			}
		}
	default:
		d.wrongType(n, `a list, as in ["a", "b"]`)
	}
	return items
}

// unique returns the indexes of the columns that a loop's unique names.
func (d *decoder) unique(n *mapmodel.Node, loop *spec.Loop) (key []int) {
	if n == nil {
		return nil
	}
	if len(loop.Columns) == 0 {
		d.addf(n.KeyAt, "unique drops rows, and loop %q has no columns; put it in the loop that has them", loop.Name)
		return nil
	}
	if n.Is(mapmodel.KindList) && len(n.Items) == 0 {
		d.addf(n.ValueAt, "unique needs the columns of the key, as in [%q]", loop.Columns[0].Name)
	}
	names := make([]string, len(loop.Columns))
	for i := range loop.Columns {
		names[i] = loop.Columns[i].Name
	}
	for _, item := range d.texts(n) {
		switch column := slices.Index(names, item.Text); {
		case column < 0:
			d.addf(item.ValueAt, "unique names %q, which is not a column of %q%s",
				item.Text, loop.Name, choices(item.Text, names))
		case slices.Contains(key, column):
			d.addf(item.ValueAt, "unique names %q twice", item.Text)
		default:
			key = append(key, column)
		}
	}
	return key
}
