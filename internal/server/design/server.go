// Package design is the server of the visual map designer. web/src/design/api.ts describes its API.
//
// It keeps the open files, their outline and the latest run. The map's text lives in the page, and comes with each
// request. Package edit changes it.
package design

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"sync"

	"github.com/xmlrows/xmlrows/internal/server/guard"
	"github.com/xmlrows/xmlrows/internal/server/page"
	"github.com/xmlrows/xmlrows/mapper"
)

// maxRequest holds the largest map, of 8 MB, with JSON's escapes.
const maxRequest = 20 << 20

// Config says what the designer starts with.
type Config struct {
	// Folder is where maps are saved. A map can name no file outside it.
	Folder string
	// MapName is a map in Folder, which need not exist; or "", to start a new one from MapText.
	MapName, MapText string
	Paths            []string // of the inputs, as on a command line
	Read             mapper.ReadOptions
	Catalog          *mapper.Catalog
	Wording          mapper.Wording
	// ConvertWords returns the arguments of a conversion that reads as Read says, up to the inputs.
	ConvertWords func(Conversion) []string
}

// Server answers the page. Put it behind a guard.
type Server struct {
	http.Handler
	config  Config
	ctx     context.Context // ends the work that outlasts a request
	cancel  context.CancelFunc
	root    *os.Root
	scratch string // a folder for uploads and runs

	mutex  sync.Mutex
	sample *sample // the open files
	saving sync.Mutex
	runs   sync.Mutex // held while the run is replaced
	run    *run
}

// New opens the inputs and starts to read their outline.
func New(c Config) (_ *Server, err error) {
	s := &Server{config: c}
	if s.root, err = os.OpenRoot(c.Folder); err != nil {
		return nil, err
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	if s.scratch, err = os.MkdirTemp("", "xmlrows-design-"); err != nil {
		return nil, err
	}
	if _, err := s.startingMap(""); err != nil {
		return nil, err
	}
	first, err := namedFiles(c.Paths, c.Read)
	if err != nil {
		return nil, err
	}
	s.open(first)
	s.Handler = s.routes()
	return s, nil
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	page.Handle(mux, "design", "xmlrows designer")
	mux.Handle("GET /api/session", answer(func(r *http.Request) (session, error) { return s.session(r.Context()) }))
	mux.Handle("GET /api/outline", answer(s.outline))
	mux.Handle("POST /api/upload", answer(s.upload))
	mux.Handle("POST /api/example", post(s.example))
	mux.Handle("POST /api/start", post(s.start))
	mux.Handle("POST /api/preview", post(s.preview))
	mux.Handle("POST /api/edit", post(s.edit))
	mux.Handle("POST /api/complete", post(s.complete))
	mux.Handle("POST /api/source", post(s.source))
	mux.Handle("POST /api/save", post(s.save))
	mux.Handle("POST /api/map", post(s.load))
	mux.Handle("POST /api/test", post(s.saveTest))
	mux.Handle("POST /api/run", post(s.startRun))
	mux.Handle("GET /api/run", answer(s.showRun))
	mux.Handle("DELETE /api/run", answer(s.cancelRun))
	mux.HandleFunc("GET /api/run/files/{name}", s.download)
	mux.Handle("POST /api/command", post(s.command))
	return mux
}

// Close stops all work, and deletes the uploads and the rows of the last run.
func (s *Server) Close() {
	s.cancel()
	s.runs.Lock()
	defer s.runs.Unlock()
	s.run.discard()
	s.current().discard()
	_ = s.root.Close()          // only read
	_ = os.RemoveAll(s.scratch) // the system clears what is left
}

// A statusError has a status other than 422.
type statusError struct {
	status int
	error
}

func refusef(status int, format string, args ...any) error {
	return statusError{status, fmt.Errorf(format, args...)}
}

// answer serves a function's result as JSON.
func answer[Reply any](f func(*http.Request) (Reply, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		reply, err := f(r)
		if err == nil {
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply) // the client has gone
			return
		}
		status := http.StatusUnprocessableEntity
		if e, ok := errors.AsType[statusError](err); ok {
			status = e.status
		}
		guard.Refuse(w, status, describe(err))
	}
}

// post is answer for a request with a JSON body.
func post[Request, Reply any](f func(context.Context, Request) (Reply, error)) http.HandlerFunc {
	return answer(func(r *http.Request) (reply Reply, err error) {
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxRequest)).Decode(&request); err != nil {
			return reply, refusef(http.StatusBadRequest, "the request cannot be read: %w", err)
		}
		return f(r.Context(), request)
	})
}

// listOf gives [] and never null in JSON.
func listOf[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
