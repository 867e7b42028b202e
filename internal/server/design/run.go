package design

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/xmlrows/xmlrows/internal/server/guard"
	"github.com/xmlrows/xmlrows/mapper"
)

const rejectsName = "rejects.jsonl"

// A run converts the whole of the open files into a folder of its own.
type run struct {
	folder  string
	started time.Time
	cancel  context.CancelFunc
	ended   chan struct{}

	mutex  sync.Mutex
	status runStatus
	paths  map[string]string // of status.Files, by name
}

type runStatus struct {
	State    string     `json:"state"`
	Read     int64      `json:"read"`
	Total    int64      `json:"total"`
	Seconds  float64    `json:"seconds"`
	Rows     int64      `json:"rows"`
	Rejected int64      `json:"rejected"`
	Error    string     `json:"error"`
	Warnings []string   `json:"warnings"`
	Files    []fileInfo `json:"files"`
}

type runRequest struct {
	Name   string `json:"name"`
	Text   string `json:"text"`
	Format string `json:"format"`
}

// outputFor returns a file for what one can hold, and else a folder.
func outputFor(m *mapper.Map, format, name string) (mapper.Output, error) {
	if !slices.Contains(formats, format) {
		return mapper.Output{}, fmt.Errorf("there is no format %q", format)
	}
	out := mapper.Output{Format: mapper.Format{Name: format}}
	out.Path = name + out.Suffix(len(m.Tables()))
	return out, nil
}

func (s *Server) startRun(_ context.Context, request runRequest) (runStatus, error) {
	files := s.current()
	if len(files.files) == 0 {
		return runStatus{}, errNoFile
	}
	m, err := s.compile(request.Text)
	if err != nil {
		return runStatus{}, err
	}
	out, err := outputFor(m, request.Format, "rows")
	if err != nil {
		return runStatus{}, err
	}
	s.runs.Lock()
	defer s.runs.Unlock()
	s.run.discard()
	s.run = nil
	r := &run{started: time.Now(), ended: make(chan struct{}), status: runStatus{State: "running", Total: files.size}}
	if r.folder, err = os.MkdirTemp(s.scratch, "run-"); err != nil {
		return runStatus{}, err
	}
	out.Path = r.folder + string(filepath.Separator) + out.Path
	job := mapper.Job{
		Map: m, Sink: out, Wording: s.config.Wording, Progress: r.progress,
		Rejects: mapper.Report{Path: filepath.Join(r.folder, rejectsName), OmitEmpty: true},
	}
	ctx, cancel := context.WithCancel(s.ctx)
	r.cancel, s.run = cancel, r
	go r.convert(ctx, job, files, out)
	return r.now(), nil
}

func (r *run) progress(p mapper.Progress) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.status.Read = p.Read
}

func (r *run) convert(ctx context.Context, job mapper.Job, files *sample, out mapper.Output) {
	defer close(r.ended)
	var result *mapper.Result
	err := files.withInputs(func(in *mapper.Inputs) (err error) {
		job.Inputs = in
		result, err = job.Run(ctx)
		return err
	})
	r.mutex.Lock()
	defer r.mutex.Unlock()
	status := &r.status
	status.Seconds = time.Since(r.started).Seconds()
	switch {
	case errors.Is(err, context.Canceled):
		status.State = "cancelled"
	case err != nil:
		status.State, status.Error = "failed", job.Wording.Error(err)
	default:
		status.State, status.Read, status.Rows, status.Warnings = "done", status.Total, result.Rows, result.Warnings()
		status.Rejected = result.RejectedRecords + result.RejectedFiles
		r.paths = map[string]string{}
		for _, path := range append(out.Files(result.Tables), job.Rejects.Path) {
			r.offer(path, stem(files.paths[0]))
		}
	}
}

// offer lists a file for download, if it was written.
func (r *run) offer(path, input string) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	name := info.Name()
	if filepath.Dir(path) == r.folder && name != rejectsName { // it has all the rows
		name = input + "-" + name
	}
	for r.paths[name] != "" { // a table may be called rejects
		name = "_" + name
	}
	r.paths[name] = path
	r.status.Files = append(r.status.Files, fileInfo{name, info.Size(), "/api/run/files/" + url.PathEscape(name)})
}

func (r *run) now() runStatus {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	status := r.status
	if status.State == "running" {
		status.Seconds = time.Since(r.started).Seconds()
	}
	status.Warnings, status.Files = listOf(status.Warnings), listOf(status.Files)
	return status
}

func (r *run) discard() {
	if r != nil {
		r.cancel()
		<-r.ended
		_ = os.RemoveAll(r.folder) // a download may have a file open; it goes with the scratch folder
	}
}

func (s *Server) latestRun() (*run, error) {
	s.runs.Lock()
	defer s.runs.Unlock()
	if s.run == nil {
		return nil, refusef(http.StatusNotFound, "nothing has been run yet")
	}
	return s.run, nil
}

func (s *Server) showRun(*http.Request) (runStatus, error) {
	r, err := s.latestRun()
	if err != nil {
		return runStatus{}, err
	}
	return r.now(), nil
}

func (s *Server) cancelRun(*http.Request) (runStatus, error) {
	r, err := s.latestRun()
	if err != nil {
		return runStatus{}, err
	}
	r.cancel()
	<-r.ended
	return r.now(), nil
}

// download only compares the name that it is given with those of the run's files.
func (s *Server) download(w http.ResponseWriter, request *http.Request) {
	name, path := request.PathValue("name"), ""
	if r, err := s.latestRun(); err == nil {
		r.mutex.Lock()
		path = r.paths[name]
		r.mutex.Unlock()
	}
	if path == "" {
		guard.Refuse(w, http.StatusNotFound, "the latest run has no such file")
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	http.ServeFile(w, request, path)
}
