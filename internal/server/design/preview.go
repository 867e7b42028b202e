package design

import (
	"context"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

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
	p := preview{
		Faults: []fault{}, Tables: []table{}, Marks: map[string]*mark{}, Rejects: []reject{}, Warnings: []string{},
	}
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
		p.Warnings = append(p.Warnings,
			"A file will fail further on, and give no rows: "+s.config.Wording.Error(now.fault))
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
