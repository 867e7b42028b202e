// Package coverage tells a map's author what the map will hold in memory, and
// how well it and some documents cover each other.
package coverage

import (
	"fmt"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/text/display"
)

// Explain says for each loop and column whether it is streamed, what it waits
// for and what it holds in memory.
func Explain(m *mapfile.Map, plan *engine.Plan) string {
	x := explainer{costs: map[int]spec.Explanation{}}
	for _, e := range plan.Explain() {
		x.costs[e.ID] = e
	}
	fmt.Fprintf(&x.text, "%s is valid.\n", display.Text(m.Name))
	if top := &m.Spec.Document; len(top.Asserts)+len(top.Warns) > 0 {
		x.loop("the document", top)
	}
	for _, loop := range m.Loops {
		title := "loop " + loop.Name
		if len(loop.Columns) > 0 {
			title = "table " + loop.Name
		}
		if loop.Parent >= 0 {
			title += ", in " + m.Loops[loop.Parent].Name
		}
		x.loop(title, loop.Loop)
	}
	x.text.WriteString("\n")
	if x.waits {
		x.text.WriteString("Rows that wait take no memory: their input is read again.\n")
	}
	if x.holds {
		x.text.WriteString("What is held grows with the document, up to --max-memory.\n")
	} else {
		x.text.WriteString("No more than a record at a time is held in memory.\n")
	}
	return x.text.String()
}

type explainer struct {
	costs        map[int]spec.Explanation
	text         strings.Builder
	waits, holds bool
}

func (x *explainer) loop(title string, loop *spec.Loop) {
	table := &display.Table{Indent: "  "}
	x.add(table, "each", loop.Each)
	x.add(table, "where", loop.Where)
	for _, check := range loop.Asserts {
		x.add(table, "assert "+display.Quote(check.Name), check.Expr)
	}
	for _, check := range loop.Warns {
		x.add(table, "warn "+display.Quote(check.Name), check.Expr)
	}
	for _, column := range loop.Columns {
		x.add(table, display.Text(column.Name), column.Value)
	}
	fmt.Fprintf(&x.text, "\n%s\n%s", display.Text(title), table)
}

func (x *explainer) add(table *display.Table, label string, e spec.Expr) {
	if e.Text == "" {
		return
	}
	cost := x.costs[e.ID]
	if len(cost.Waits)+len(cost.Holds) == 0 {
		table.Add(label, "streamed")
	}
	for _, what := range cost.Waits {
		table.Add(label, "waits for "+display.Text(what))
		label, x.waits = "", true
	}
	for _, what := range cost.Holds {
		table.Add(label, "holds "+display.Text(what))
		label, x.holds = "", true
	}
}
