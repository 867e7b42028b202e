// Package coverage tells a map's author what the map will hold in memory, and
// how well it and some documents cover each other.
package coverage

import (
	"slices"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// LoopCost is what the expressions of one loop cost. Package mapper documents its fields.
type LoopCost struct {
	Name, Parent string
	IsTable      bool
	Expressions  []Cost
}

// Cost is what one expression waits for and holds. Package mapper documents its fields.
type Cost struct {
	Role, Name        string
	Waits, Holds      []string
	Scans, ScansByKey []string
}

// Explain gives the costs of the checks at the top of the map, if it has any, and then of each loop.
func Explain(m *mapfile.Map, plan *engine.Plan) []LoopCost {
	byID := map[int]spec.Explanation{}
	for _, e := range plan.Explain() {
		byID[e.ID] = e
	}
	var loops []LoopCost
	if top := &m.Spec.Document; len(top.Asserts)+len(top.Warns) > 0 {
		loops = append(loops, LoopCost{Expressions: costsOf(top, byID)})
	}
	for _, loop := range m.Loops {
		cost := LoopCost{Name: loop.Name, IsTable: len(loop.Columns) > 0, Expressions: costsOf(loop.Loop, byID)}
		if loop.Parent >= 0 {
			cost.Parent = m.Loops[loop.Parent].Name
		}
		loops = append(loops, cost)
	}
	return loops
}

func costsOf(loop *spec.Loop, byID map[int]spec.Explanation) (costs []Cost) {
	add := func(role, name string, e spec.Expr) {
		if e.Text != "" {
			known := byID[e.ID]
			costs = append(costs, Cost{
				Role: role, Name: name, Waits: known.Waits, Holds: slices.Clone(known.Holds),
				Scans: slices.Clone(known.Scans), ScansByKey: slices.Clone(known.ScansByKey),
			})
		}
	}
	add("each", "", loop.Each)
	add("where", "", loop.Where)
	for _, check := range loop.Asserts {
		add("assert", check.Name, check.Expr)
	}
	for _, check := range loop.Warns {
		add("warn", check.Name, check.Expr)
	}
	for _, column := range loop.Columns {
		add("column", column.Name, column.Value)
	}
	return costs
}
