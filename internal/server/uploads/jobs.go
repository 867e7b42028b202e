package uploads

import (
	"cmp"
	"encoding/json"
	"math"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xmlrows/xmlrows/internal/server/guard"
)

const usualPage, largestPage = 50, 1000

// A jobView is a job as the API shows it. Lists leave out the report.
type jobView struct {
	job
	Expires  time.Time `json:"expires,omitzero"`
	Progress *progress `json:"progress,omitempty"`
	*report
}

func (s *Service) view(j job) jobView {
	v := jobView{job: j, Progress: s.progressOf(j)}
	if !j.Finished.IsZero() {
		v.Expires = j.Finished.Add(s.config.Keep)
	}
	return v
}

// withJob finds the job that a path names. Someone else's is not there.
func (s *Service) withJob(next func(http.ResponseWriter, *http.Request, job) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		j, err := s.history.find(r.Context(), r.PathValue("id"))
		if err != nil {
			return err
		}
		if user := guard.UserOf(r); !user.IsOperator && j.Owner != user.Name {
			return errNoJob
		}
		return next(w, r, j)
	}
}

// number reads a whole number from 1 to most out of a query.
func number(query url.Values, key string, otherwise, most int64) (int64, error) {
	if query.Get(key) == "" {
		return otherwise, nil
	}
	n, err := strconv.ParseInt(query.Get(key), 10, 64)
	if err != nil || n < 1 || n > most {
		return 0, badRequestf("%q is a whole number from 1 to %d", key, most)
	}
	return n, nil
}

func (s *Service) listJobs(w http.ResponseWriter, r *http.Request) error {
	query, err := queryOf(r)
	if err != nil {
		return err
	}
	limit, limitErr := number(query, "limit", usualPage, largestPage)
	before, beforeErr := number(query, "before", math.MaxInt64, math.MaxInt64)
	if err := cmp.Or(limitErr, beforeErr); err != nil {
		return err
	}
	f := filter{guard.UserOf(r), state(query.Get("state")), strings.TrimSpace(query.Get("q")), before, int(limit)}
	if f.state != "" && !slices.Contains(visibleStates, f.state) {
		return badRequestf("the state is queued, running, done, failed or cancelled")
	}
	page := struct {
		Jobs   []jobView       `json:"jobs"`
		Next   int64           `json:"next,omitempty"`
		Counts map[state]int64 `json:"counts"`
	}{Jobs: []jobView{}}
	var jobs []job
	if jobs, page.Next, err = s.history.list(r.Context(), f); err != nil {
		return err
	}
	if page.Counts, err = s.history.count(r.Context(), f.user); err != nil {
		return err
	}
	for _, j := range jobs {
		page.Jobs = append(page.Jobs, s.view(j))
	}
	return answer(w, http.StatusOK, page)
}

func (s *Service) showJob(w http.ResponseWriter, _ *http.Request, j job) (err error) {
	v := s.view(j)
	if j.State == done {
		if v.report, err = s.readReport(j); err != nil {
			return err
		}
	}
	return answer(w, http.StatusOK, v)
}

func (s *Service) readReport(j job) (*report, error) {
	encoded, err := os.ReadFile(s.folder.result(j.ID, reportName))
	if err != nil {
		return nil, err
	}
	r := &report{}
	return r, json.Unmarshal(encoded, r)
}

// halted cancels a job if it has not ended, and returns it as it then is.
func (s *Service) halted(r *http.Request, j job) (job, error) {
	if err := s.halt(r.Context(), j.ID); err != nil {
		return j, err
	}
	j, err := s.history.find(r.Context(), j.ID)
	if err == nil && j.Finished.IsZero() {
		err = errWrongState
	}
	return j, err
}

func (s *Service) cancelJob(w http.ResponseWriter, r *http.Request, j job) error {
	j, err := s.halted(r, j)
	if err != nil {
		return err
	}
	if j.State != cancelled {
		return refusef(http.StatusConflict, "it is too late to cancel the job, which is now %s", j.State)
	}
	return answer(w, http.StatusOK, s.view(j))
}

func (s *Service) retryJob(w http.ResponseWriter, r *http.Request, j job) error {
	if j.State != failed && j.State != cancelled {
		return refusef(http.StatusConflict, "only a failed or cancelled job can be retried; this one is %s", j.State)
	}
	query, err := queryOf(r)
	if err != nil {
		return err
	}
	again := j.requeued()
	if err := s.settle(&again, query); err != nil {
		return err
	}
	place, err := s.takePlace(0)
	if err != nil {
		return err
	}
	defer place.leave()
	if err := s.history.update(again, j.State); err != nil {
		return err
	}
	s.start(again)
	return answer(w, http.StatusAccepted, s.view(again))
}

func (s *Service) deleteJob(w http.ResponseWriter, r *http.Request, j job) error {
	j, err := s.halted(r, j)
	if err != nil {
		return err
	}
	marked := j
	marked.State = deleted
	if err := s.history.update(marked, j.State); err != nil {
		return err
	}
	s.logFailure(s.erase(j.ID)) // expiry tries again
	w.WriteHeader(http.StatusNoContent)
	return nil
}
