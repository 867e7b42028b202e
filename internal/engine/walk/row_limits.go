package walk

import (
	"github.com/xmlrows/xmlrows/internal/engine/eval"
	"github.com/xmlrows/xmlrows/internal/output"
)

// declaredLimits lists the limits that hold in every output.
func declaredLimits(t *eval.Table) (limits []output.Limit) {
	for i := range t.Columns {
		digits := t.Columns[i].Digits
		if !digits.IsSet() {
			continue
		}
		limits = append(limits, output.Limit{Column: i, Misfit: func(cell []byte) string {
			if digits.Holds(cell) {
				return ""
			}
			return digits.Misfit(cell)
		}})
	}
	return limits
}

// checkLimits tests cells that have passed Table.Check against the limits. If one fails, it stops the
// machine and returns that column's name.
func checkLimits(t *eval.Table, m *eval.Machine, cells [][]byte, limits []output.Limit) (field string) {
	for i := range limits {
		limit := &limits[i]
		cell := cells[limit.Column]
		if len(cell) <= limit.SafeLength {
			continue
		}
		if why := limit.Misfit(cell); why != "" {
			m.Fail(eval.Quote(cell) + " " + why)
			return t.Columns[limit.Column].Name
		}
	}
	return ""
}
