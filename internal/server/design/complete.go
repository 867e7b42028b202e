package design

import (
	"context"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/server/design/edit"
)

type completionRequest struct {
	Text       string  `json:"text"`
	Caret      int     `json:"caret"`
	Table      string  `json:"table"`
	Expression *string `json:"expression"`
}

type completions struct {
	From    int               `json:"from"`
	Options []edit.Completion `json:"options"`
	Faults  []fault           `json:"faults"`
}

// complete offers nothing where the map is too broken to say what fits.
func (s *Server) complete(ctx context.Context, r completionRequest) (completions, error) {
	reply := completions{From: r.Caret, Options: []edit.Completion{}, Faults: []fault{}}
	now, err := s.current().surveyed(ctx)
	if err != nil {
		return reply, err
	}
	site, found := edit.Site{Text: r.Text, Key: mapmodel.Path{"loops", r.Table, "where"}}, true
	if r.Expression == nil {
		site, found = edit.SiteAt(r.Text, byteAt(r.Text, r.Caret))
	} else {
		site.Before = (*r.Expression)[:byteAt(*r.Expression, r.Caret)]
		reply.Faults = listOf(s.faultsIn(r.Text, r.Table, *r.Expression))
	}
	if !found {
		return reply, nil
	}
	if model, err := s.model(site.Text, now); err == nil && model.Scope(site.Key) != nil {
		word, options := model.Complete(model.Scope(site.Key), site.Before)
		reply.From, reply.Options = r.Caret-units(word), listOf(options)
	}
	return reply, nil
}

// faultsIn tries an expression as a column of a table.
func (s *Server) faultsIn(text, table, expression string) (faults []fault) {
	const name = "(trial)"
	columns := mapmodel.Path{"loops", table, "columns"}
	editor, err := mapmodel.Edit(draftName, text)
	if err != nil || strings.TrimSpace(expression) == "" ||
		editor.Add(columns, mapmodel.String(name, expression)) != nil {
		return nil
	}
	written := editor.Root().Child(append(columns, name)...)
	for _, p := range s.newProblems(text, editor.Text()) {
		inText, _, _ := offsetOf(editor.Text(), p.Line, p.Column)
		at := len(expression)
		for i := range expression {
			if written.PosIn(i).Offset >= inText {
				at = i
				break
			}
		}
		faults = append(faults, fault{span: wordAt(expression, at), Severity: "error", Line: 1, Message: p.Message})
	}
	return faults
}
