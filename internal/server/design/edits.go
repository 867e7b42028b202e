package design

import (
	"context"
	"errors"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/xmlrows/xmlrows/internal/server/design/edit"
	"github.com/xmlrows/xmlrows/mapper"
)

type editRequest struct {
	Text   string      `json:"text"`
	Action edit.Action `json:"action"`
}

// edit refuses an action that would give the map a new fault.
func (s *Server) edit(ctx context.Context, r editRequest) (edit.Result, error) {
	files := s.current()
	now, err := files.surveyed(ctx)
	if err != nil {
		return edit.Result{}, err
	}
	model, err := s.model(r.Text, now)
	if err != nil {
		return edit.Result{}, err
	}
	result, err := model.Apply(r.Action, func(each, pivot string) (string, error) {
		in, err := files.long().inputs()
		if err != nil {
			return "", err
		}
		defer in.Close()
		return mapper.Infer(ctx, in, mapper.InferOptions{Each: each, Pivot: []string{pivot}})
	})
	if err != nil {
		return result, err
	}
	if added := s.newProblems(r.Text, result.Text); len(added) > 0 {
		return result, errors.New(added[0].Message)
	}
	if r.Action.Kind == "pivot" && !files.long().isWhole {
		result.Notice = "The columns are the names in the first " + humanize.Bytes(uint64(files.long().size)) +
			". Add a column for any name that comes only later."
	}
	return result, nil
}

func (s *Server) newProblems(before, after string) []mapper.MapProblem {
	problems := problemsOf(s.check(after))
	if len(problems) == 0 {
		return nil
	}
	known := problemsOf(s.check(before))
	return slices.DeleteFunc(problems, func(p mapper.MapProblem) bool {
		return slices.ContainsFunc(known, func(old mapper.MapProblem) bool { return old.Message == p.Message })
	})
}
