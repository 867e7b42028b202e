package design

import (
	"net/http"
	"strconv"
	"time"

	"github.com/xmlrows/xmlrows/internal/server/design/edit"
)

// longPoll is below the 30 s after which proxies commonly give up.
const longPoll = 20 * time.Second

type outlineReply struct {
	Version int64         `json:"version"`
	Done    bool          `json:"done"`
	Read    int64         `json:"read"`
	Total   int64         `json:"total"`
	Error   string        `json:"error"`
	Paths   []outlinePath `json:"paths"`
}

type outlinePath struct {
	Path      string   `json:"path"`
	Kind      string   `json:"kind"`
	Name      string   `json:"name"`
	Depth     int      `json:"depth"`
	Count     int64    `json:"count"`
	Filled    int64    `json:"filled"`
	Repeats   bool     `json:"repeats"`
	Tickable  bool     `json:"tickable"`
	Pivotable bool     `json:"pivotable"`
	Samples   []string `json:"samples"`
	Note      string   `json:"note"`
}

func (s *Server) outline(r *http.Request) (outlineReply, error) {
	after, _ := strconv.ParseInt(r.URL.Query().Get("after"), 10, 64) // without one, any outline is later
	if now := s.current().survey.Load(); now.version <= after {
		select {
		case <-now.outdated:
		case <-time.After(longPoll):
		case <-r.Context().Done():
		}
	}
	files := s.current()
	now, err := files.surveyed(r.Context())
	if err != nil {
		return outlineReply{}, err
	}
	reply := outlineReply{Version: now.version, Done: now.isDone, Read: files.progress.Load(), Total: files.size}
	if now.fault != nil {
		reply.Error = s.config.Wording.Error(now.fault)
	}
	reply.Paths = make([]outlinePath, len(now.tree().Nodes))
	for i, n := range now.tree().Nodes {
		reply.Paths[i] = outlinePath{
			Path: n.ID, Kind: n.Kind, Name: n.Name, Depth: n.Depth, Count: n.Count, Filled: n.Filled,
			Repeats: n.Repeats || n.Recursive, Tickable: n.IsTickable(), Pivotable: n.IsPivotable(),
			Samples: listOf(n.Samples), Note: noteOn(n),
		}
	}
	return reply, nil
}

func noteOn(n *edit.Node) string {
	switch {
	case n.SameAs != "":
		return "listed at " + n.SameAs
	case n.Recursive:
		return "nests in itself"
	case n.Name == "*":
		return "all further names"
	case n.Mixed:
		return "text with markup"
	}
	return ""
}
