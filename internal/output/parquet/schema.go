package parquet

import (
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// orderedGroup keeps its fields in the order added, where parquet.Group sorts them.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g *orderedGroup) add(name string, node parquet.Node) {
	node = parquet.Optional(parquet.Leaf(unindexed{node.Type()}))
	g.Group[name] = node
	g.fields = append(g.fields, parquet.Group{name: node}.Fields()...)
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

// unindexed leaves out the optional index of each page's least and greatest
// value. It would stay in memory to the end of the file, and for a column whose
// bounds are skipped it would tell readers that every value is empty.
type unindexed struct{ parquet.Type }

func (unindexed) NewColumnIndexer(int) parquet.ColumnIndexer { return noIndex{} }

type noIndex struct{}

func (noIndex) Reset()                                   {}
func (noIndex) IndexPage(_, _ int64, _, _ parquet.Value) {}
func (noIndex) ColumnIndex() format.ColumnIndex          { return format.ColumnIndex{} }
