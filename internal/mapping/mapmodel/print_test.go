package mapmodel

import "testing"

func TestPrintLinesUpComments(t *testing.T) {
	const want = `# About the map.

[namespaces]  # for clashes
o = "urn:example:orders"

[loops.items]  # 2 found
each = "//I"
stash.n = "N"  # a sample

[loops.items.columns]
# From a schema.
A = "a"  # another
`
	column := String("A", "a").WithComment("another")
	column.Doc = []string{"From a schema."}
	root := Table("",
		Table("namespaces", String("o", "urn:example:orders")).WithComment("for clashes"),
		Table("loops", Table("items",
			Table("columns", column),
			String("each", "//I"),
			Table("stash", String("n", "N").WithComment("a sample")),
		).WithComment("2 found")))
	root.Doc = []string{"About the map."}
	if got := Print(root); got != want {
		t.Errorf("got\n%s", got)
	}
}
