package coverage

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

// Use is what a map does at one path. Package mapper documents its fields.
type Use struct {
	Read   bool
	Tables []string
}

// Uses says what a map does at the nodes of a folded outline. It follows the same outline
// unfolded, since a map may read a recursive element at one depth only.
func Uses(m *mapfile.Map, plan *engine.Plan, unfolded, folded *outline.Outline) map[outline.Node]Use {
	uses := map[outline.Node]Use{}
	twins := []*outline.Element{folded.Document} // by depth, as are the next two
	reach := []engine.Reach{plan.Reach()}
	isTaken := []bool{reach[0].IsRead()} // with all the text inside it
	unfolded.Document.Walk(func(way []*outline.Element) {
		depth := len(way)
		e := way[depth-1]
		twins = append(twins[:depth], twins[depth-1].Child(e.Name))
		reach = append(reach[:depth], reach[depth-1].Child(e.Local))
		isTaken = append(isTaken[:depth], isTaken[depth-1] || reach[depth].IsRead())

		node := outline.Node{Element: twins[depth]}
		use := uses[node]
		use.Read = use.Read || isTaken[depth] || reach[depth].Child("text()").IsRead()
		for _, table := range m.Tables {
			if reach[depth].IsRecordOf(table.Loop) && !slices.Contains(use.Tables, table.Name) {
				use.Tables = append(use.Tables, table.Name)
			}
		}
		uses[node] = use
		for _, a := range e.Attributes {
			if reach[depth].Child("@" + a.Local).IsRead() {
				uses[outline.Node{Element: twins[depth], Attribute: a.Name}] = Use{Read: true}
			}
		}
	})
	return uses
}
