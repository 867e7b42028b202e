package uploads

import (
	_ "embed"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/xmlrows/xmlrows/internal/server/guard"
	"github.com/xmlrows/xmlrows/internal/server/page"
	"github.com/xmlrows/xmlrows/mapper"
)

//go:embed openapi.json
var openAPI []byte

// A handler that returns an error has written nothing.
type handler func(http.ResponseWriter, *http.Request) error

// routes is the whole API. A test holds openapi.json to it.
func (s *Service) routes() map[string]handler {
	return map[string]handler{
		"GET /api/openapi.json":               serveOpenAPI,
		"GET /api/service":                    s.describe,
		"POST /api/jobs":                      s.createJob,
		"GET /api/jobs":                       s.listJobs,
		"GET /api/jobs/{id}":                  s.withJob(s.showJob),
		"DELETE /api/jobs/{id}":               s.withJob(s.deleteJob),
		"POST /api/jobs/{id}/cancel":          s.withJob(s.cancelJob),
		"POST /api/jobs/{id}/retry":           s.withJob(s.retryJob),
		"GET /api/jobs/{id}/tables/{file...}": s.withResults(s.downloadTable),
		"GET /api/jobs/{id}/tables.zip":       s.withResults(s.downloadTables),
		"GET /api/jobs/{id}/rejects":          s.withResults(s.listRejects),
		"GET /api/jobs/{id}/rejects.jsonl":    s.withResults(s.downloadRejects),
		"GET /api/tokens":                     forOperator(s.listTokens),
		"POST /api/tokens":                    forOperator(s.giveToken),
		"DELETE /api/tokens/{name}":           forOperator(s.revokeToken),
	}
}

// Handler serves the API and the status screen. It must be behind a guard.Server.
func (s *Service) Handler() http.Handler {
	mux := http.NewServeMux()
	page.Handle(mux, "status", "xmlrows uploads")
	for pattern, handle := range s.routes() {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := handle(w, r); err != nil {
				s.refuse(w, r, err)
			}
		})
	}
	return mux
}

func (s *Service) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refused, ok := errors.AsType[*refusal](err)
	switch {
	case ok:
	case r.Context().Err() != nil:
		refused = &refusal{http.StatusServiceUnavailable, "the server is stopping"}
	default:
		s.config.Log.Printf("%s: %v", r.Pattern, err)
		refused = &refusal{http.StatusInternalServerError, serverFault}
	}
	if refused.status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "10")
	}
	guard.Refuse(w, refused.status, refused.message)
}

func answer(w http.ResponseWriter, status int, body any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(encoded, '\n')) // the client has gone
	return nil
}

func forOperator(next handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !guard.UserOf(r).IsOperator {
			return refusef(http.StatusForbidden, "only the operator can do that")
		}
		return next(w, r)
	}
}

func serveOpenAPI(w http.ResponseWriter, _ *http.Request) error {
	return answer(w, http.StatusOK, json.RawMessage(openAPI))
}

type mapInfo struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	BuiltIn     bool   `json:"built_in"`
}

func describeMaps(catalog *mapper.Catalog) (all []mapInfo, err error) {
	for _, ready := range catalog.Maps() {
		description, err := ready.Description()
		if err != nil {
			return nil, err
		}
		all = append(all, mapInfo{ready.Name, description, ready.Path == ""})
	}
	return all, catalog.Validate()
}

func (s *Service) describe(w http.ResponseWriter, r *http.Request) error {
	user := guard.UserOf(r)
	return answer(w, http.StatusOK, struct {
		User        string    `json:"user,omitempty"`
		Operator    bool      `json:"operator"`
		Maps        []mapInfo `json:"maps"`
		Formats     []string  `json:"formats"`
		Limits      Limits    `json:"limits"`
		KeepSeconds float64   `json:"keep_seconds"`
	}{user.Name, user.IsOperator, s.maps, s.formats(), s.config.Limits, s.config.Keep.Seconds()})
}
