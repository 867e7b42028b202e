package convert

import (
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
)

// panickyRows has encoders that panic in the third document, which a worker converts.
type panickyRows struct{ output.Rows }

type panickyEncoder struct{ output.Encoder }

func (r panickyRows) NewEncoder() output.Encoder { return panickyEncoder{r.Rows.NewEncoder()} }

func (e panickyEncoder) AppendRow(dst []byte, cells [][]byte) []byte {
	if string(cells[0]) == "2" {
		panic("boom")
	}
	return e.Encoder.AppendRow(dst, cells)
}

func TestPanicFailsTheRunAndIsNoReject(t *testing.T) {
	var contents [][]byte
	for id := range 4 {
		xml, _ := document(id, 1, -1)
		contents = append(contents, xml)
	}
	job := newJob(t, &strings.Builder{}, &strings.Builder{})
	job.Tables[0].Rows = panickyRows{job.Tables[0].Rows}
	job.Jobs, job.Reject = 2, func(Reject) error { return nil }
	if _, err := job.Files(t.Context(), writeFiles(t, contents...)); !fault.IsPanic(err) {
		t.Errorf("got %v", err)
	}
}
