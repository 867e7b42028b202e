package design

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/server/design/edit"
	"github.com/xmlrows/xmlrows/mapper"
)

type textRequest struct {
	Text string `json:"text"`
}

type preview struct {
	Faults   []fault          `json:"faults"`
	Tables   []table          `json:"tables"`
	Marks    map[string]*mark `json:"marks"`
	Rejects  []reject         `json:"rejects"`
	Rejected int64            `json:"rejected"`
	Error    string           `json:"error"`
	Warnings []string         `json:"warnings"`
	Read     int64            `json:"read"`
	Complete bool             `json:"complete"`
	Extent   string           `json:"extent"`
}

type mark struct {
	Read    bool       `json:"read"`
	Tables  []string   `json:"tables"`
	Columns []columnID `json:"columns"`
}

type columnID struct {
	Table  string `json:"table"`
	Column string `json:"column"`
}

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

type reject struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Table  string `json:"table"`
	Column string `json:"column"`
	Reason string `json:"reason"`
	Remedy string `json:"remedy"`
	XML    string `json:"xml"`
}

func (s *Server) preview(ctx context.Context, r textRequest) (preview, error) {
	p := preview{Faults: []fault{}, Tables: []table{}, Marks: map[string]*mark{}, Rejects: []reject{}, Warnings: []string{}}
	runnable := edit.Runnable(r.Text)
	if runnable == "" {
		return p, nil
	}
	m, err := s.compile(runnable)
	if err != nil {
		p.Faults = faultsOf(r.Text, err)
		return p, nil //nolint:nilerr // a map's faults are its preview
	}
	files := s.current()
	t := files.try(ctx, m)
	now, err := files.surveyed(ctx)
	if err != nil {
		return p, err
	}
	model, err := s.model(r.Text, now)
	if err != nil {
		return p, err
	}
	costs := m.Explain()
	for _, loop := range model.Loops {
		if loop.IsTable() {
			at := slices.IndexFunc(costs, func(c mapper.LoopCost) bool { return c.Name == loop.Name })
			p.Tables = append(p.Tables, t.table(loop, model.Written(), costs[at].Expressions))
		}
	}
	p.mark(m, now)
	p.warn(r.Text, m, t)
	for _, bad := range t.rejects {
		p.Rejects = append(p.Rejects, reject{
			File: t.head.cells.Replace(bad.File), Line: bad.Line, Table: bad.Loop, Column: bad.Field,
			Reason: s.config.Wording.Reason(bad.Reason, bad.Remedy), Remedy: remedyFor(bad), XML: string(bad.XML),
		})
	}
	if t.fault != nil {
		p.Error = s.config.Wording.Error(t.fault)
	} else if now.fault != nil && !t.head.isWhole {
		p.Warnings = append(p.Warnings, "A file will fail further on, and give no rows: "+s.config.Wording.Error(now.fault))
	}
	p.Rejected, p.Read, p.Complete, p.Extent = t.rejected, t.head.size, t.head.isWhole, files.extent(t.head)
	return p, ctx.Err()
}

func (s *sample) extent(h *head) string {
	read := humanize.Bytes(uint64(h.size))
	switch {
	case len(s.files) == 0:
		return "No file is open"
	case h.isWhole:
		return "From all " + read + " of XML"
	case s.size <= h.size: // so it is compressed
		return "From the first " + read + " of XML"
	}
	return "From the first " + read + " of " + humanize.Bytes(uint64(s.size))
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
		shown.Note = fmt.Sprintf("Every record is bad: the file has several values for the column %s.", loop.Columns[at].Name)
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

func (p *preview) mark(m *mapper.Map, now *survey) {
	if now.outline == nil {
		return
	}
	at := func(path string) *mark {
		if p.Marks[path] == nil {
			p.Marks[path] = &mark{Tables: []string{}, Columns: []columnID{}}
		}
		return p.Marks[path]
	}
	for i, use := range m.Uses(now.outline) {
		if use.Read || len(use.Tables) > 0 {
			found := at(now.tree().Nodes[i].ID)
			found.Read, found.Tables = use.Read, listOf(use.Tables)
		}
	}
	for _, table := range p.Tables {
		for _, c := range table.Columns {
			if c.Path != "" {
				at(c.Path).Columns = append(at(c.Path).Columns, columnID{table.Name, c.Name})
			}
		}
	}
}

// warn leaves out what is true only of the head: that it ends, and that something has not matched in it.
func (p *preview) warn(text string, m *mapper.Map, t *trial) {
	warnings := t.result.Warnings()
	if warnings == nil {
		warnings = m.Warnings()
	}
	isUnmatched := map[string]bool{}
	for _, u := range t.result.Unmatched() {
		isUnmatched[u.String()] = true
	}
	for _, warning := range warnings {
		if isUnmatched[warning] && !t.head.isWhole {
			continue
		}
		if t.head.isCut && strings.Contains(warning, "the file ends") {
			if !strings.Contains(warning, "before the value is certain") { // all but a check that is still open
				continue
			}
			warning = strings.Replace(warning, "the file ends", "the part that was read ends", 1)
		}
		if f, ok := warningAt(text, warning); ok {
			p.Faults = append(p.Faults, f)
		} else {
			p.Warnings = append(p.Warnings, warning)
		}
	}
}

func remedyFor(r mapper.Reject) string {
	switch has := func(words string) bool { return strings.Contains(r.Reason, words) }; {
	case r.Kind != mapper.BadValue:
		return ""
	case has("nodes") || has("several"):
		return "This value repeats. Make a table of the element that repeats, or join the values with string-join()."
	case r.Field == "":
		return "Change or remove the table's filter."
	case has("required"):
		return "Give the column a default, or make it not required."
	}
	return "Change the column's type, or compute it with parse-number() or convert-date()."
}
