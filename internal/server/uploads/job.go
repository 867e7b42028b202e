package uploads

import (
	"time"

	"github.com/xmlrows/xmlrows/mapper"
)

type state string

const (
	queued    state = "queued"
	running   state = "running"
	done      state = "done"
	failed    state = "failed"
	cancelled state = "cancelled"
	// deleted is a job whose files are being removed. No one sees it.
	deleted state = "deleted"
)

var visibleStates = []state{queued, running, done, failed, cancelled}

// A job is one upload and what became of it. Its JSON is both stored and sent.
type job struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Owner   string `json:"owner,omitempty"` // "" for the operator
	State   state  `json:"state"`
	Size    int64  `json:"size"`
	SentMap bool   `json:"sent_map,omitempty"`
	settings

	Created  time.Time `json:"created"`
	Started  time.Time `json:"started,omitzero"`
	Finished time.Time `json:"finished,omitzero"`
	outcome
}

// An outcome is the little of a report that lists show.
type outcome struct {
	Maps         []string `json:"maps,omitempty"` // the ready maps that were used
	Rows         int64    `json:"rows"`
	Rejects      int64    `json:"rejects"`
	WarningCount int      `json:"warning_count"`
	// Error is why the job failed or, while it is queued, what it waits for.
	Error string `json:"error,omitempty"`
}

// A report is the details of a job that is done.
type report struct {
	Tables   []tableReport `json:"tables"`
	Warnings []string      `json:"warnings"`
	Stats    mapper.Stats  `json:"stats"`
}

type tableReport struct {
	Name      string     `json:"name"`
	File      string     `json:"file,omitempty"` // under tables/; the sheets of a workbook share one
	Size      int64      `json:"size,omitempty"`
	Rows      int64      `json:"rows"`
	Columns   []string   `json:"columns"`
	FirstRows [][]string `json:"first_rows"`
}

// requeued returns the job as it was when it was accepted.
func (j job) requeued() job {
	j.State, j.outcome = queued, outcome{}
	j.Started, j.Finished = time.Time{}, time.Time{}
	return j
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
