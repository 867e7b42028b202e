package design

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/server/design/edit"
	"github.com/xmlrows/xmlrows/mapper"
)

type table struct {
	Name     string      `json:"name"`
	Path     string      `json:"path"`
	Filter   string      `json:"filter"`
	Optional *bool       `json:"optional"`
	Span     span        `json:"span"`
	Columns  []column    `json:"columns"`
	Rows     [][]*string `json:"rows"`
	Count    int64       `json:"count"`
	Filtered int64       `json:"filtered"`
	Note     string      `json:"note"`
}

type column struct {
	Name       string  `json:"name"`
	Expression string  `json:"expression"`
	Type       string  `json:"type"`
	Default    *string `json:"default"`
	Required   bool    `json:"required"`
	Filled     int64   `json:"filled"`
	Cost       string  `json:"cost"`
	CostNote   string  `json:"costNote"`
	Path       string  `json:"path"`
	Span       span    `json:"span"`
}

func (t *trial) table(loop *edit.Loop, written *mapmodel.Node, costs []mapper.Cost) table {
	counts := t.counts(loop.Name)
	keys := written.Child("loops", loop.Name)
	shown := table{
		Name: loop.Name, Path: loop.Path(), Filter: loop.Where.Text, Span: spanOfKey(keys), Columns: []column{},
		Rows: [][]*string{}, Count: counts.Rows, Filtered: counts.Filtered, Note: t.note(loop, counts, costs),
	}
	if loop.IsInner() {
		shown.Optional = &loop.Optional
	}
	costs = slices.DeleteFunc(slices.Clone(costs), func(c mapper.Cost) bool { return c.Role != "column" })
	for i, c := range loop.Columns {
		next := column{
			Name: c.Name, Expression: c.Value.Text, Type: c.TypeName(), Required: c.Required, Path: c.Path(),
			Span: spanOfKey(keys.Child("columns", c.Name)),
		}
		if c.HasDefault {
			next.Default = &c.Default
		}
		if i < len(counts.Filled) {
			next.Filled = counts.Filled[i]
		}
		next.Cost, next.CostNote = describeCost(costs[i])
		shown.Columns = append(shown.Columns, next)
	}
	if at := slices.IndexFunc(loop.Columns, (*edit.Value).IsSeveral); at >= 0 && t.head.isCut {
		shown.Note = fmt.Sprintf("Every record is bad: the file has several values for the column %s.",
			loop.Columns[at].Name)
	} else if len(loop.Columns) > 0 {
		shown.Rows = listOf(t.rows[loop.Name])
	}
	return shown
}

func spanOfKey(n *mapmodel.Node) span {
	if n == nil {
		return span{}
	}
	return wordAt(n.KeyAt.File.Text, n.KeyAt.Offset)
}

func describeCost(c mapper.Cost) (cost, note string) {
	switch held := slices.Concat(c.Holds, c.Scans, c.ScansByKey); {
	case len(held) > 0:
		return "holds", "Holds " + strings.Join(slices.Compact(held), ", ") + " in memory"
	case len(c.Waits) > 0:
		return "waits", "Waits for " + strings.Join(c.Waits, ", ")
	}
	return "streams", ""
}

// note says why a table has no rows, or that some are held back.
func (t *trial) note(loop *edit.Loop, counts mapper.LoopStats, costs []mapper.Cost) string {
	withheld := t.withheld[loop.Name]
	switch {
	case len(loop.Columns) == 0:
		return "Tick values in the outline to give this table columns."
	case t.fault != nil || len(t.head.documents) == 0:
		return ""
	case withheld > max(counts.Rows, 1):
		var waiting []string
		for _, c := range costs {
			if len(c.Waits)+len(c.Holds) > 0 && c.Role == "column" {
				waiting = append(waiting, c.Name)
			}
		}
		return fmt.Sprintf("%s rows are not shown, since they wait for XML beyond the part that was read%s. "+
			"Run the whole file to get them.", humanize.Comma(withheld), listed(waiting))
	case counts.Rows > 0:
		return ""
	case counts.Rejected > withheld:
		return "Every record is bad; see the reasons."
	case counts.Filtered > 0:
		return "The filter leaves out every row that was read."
	case !t.head.isWhole:
		return "The part that was read has no rows of this table. Run the whole file to get any that come later."
	}
	return "The files have no rows of this table."
}

func listed(names []string) string {
	const most = 3
	if len(names) == 0 {
		return ""
	} else if len(names) > most {
		names = append(names[:most:most], "…")
	}
	return " (" + strings.Join(names, ", ") + ")"
}
