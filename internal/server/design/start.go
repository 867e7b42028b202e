package design

import (
	"context"
	"fmt"
	"strings"

	"github.com/xmlrows/xmlrows/internal/server/design/edit"
	"github.com/xmlrows/xmlrows/mapper"
)

type startRequest struct {
	From string `json:"from"`
	Name string `json:"name"`
	XSD  string `json:"xsd"`
}

func (s *Server) start(ctx context.Context, r startRequest) (result edit.Result, err error) {
	switch r.From {
	case "nothing":
	case "inferred":
		now, err := s.current().surveyed(ctx)
		if err != nil {
			return result, err
		} else if now.outline == nil {
			return result, errNoFile
		}
		if !now.isDone {
			result.Notice = "The map covers what has been read so far. Infer it again once the outline is complete."
		}
		result.Text, err = now.outline.Infer("")
		return result, err
	case "ready":
		result.Text, err = s.readyText(r.Name)
	case "schema":
		result.Text, err = s.draft(ctx, r.Name, r.XSD)
	default:
		err = fmt.Errorf("a map cannot start from %q", r.From)
	}
	return result, err
}

// draft makes a map from a schema. The open files, if there are any, say which of its elements is the root.
func (s *Server) draft(ctx context.Context, name, text string) (string, error) {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	text = declaredEncoding().ReplaceAllString(strings.TrimPrefix(text, byteOrderMark), "${1}UTF-8")
	schema, err := mapper.LoadXSDFS(folder{s, name, text}, name)
	if err != nil {
		return "", err
	}
	var o mapper.DraftOptions
	if h := s.current().long(); len(h.documents) > 0 {
		if o.Samples, err = h.inputs(); err != nil {
			return "", err
		}
		defer o.Samples.Close()
	}
	return schema.Draft(ctx, o)
}
