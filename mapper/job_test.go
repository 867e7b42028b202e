package mapper_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/mapper"
)

const namesMap = "[loops.n]\neach = '/r/n'\ncolumns.name = { value = '.', required = true }\n"

// store is a sink for values of up to three bytes. It notes how its transaction ends.
type store struct {
	barEncoder
	tables    []mapper.Schema
	rows      string
	ends      []string
	commitErr error
}

func (s *store) Begin(_ context.Context, tables []mapper.Schema) (mapper.Transaction, error) {
	s.tables = tables
	return s, nil
}

func (s *store) NewEncoder(int) mapper.Encoder { return s }
func (s *store) Abort()                        { s.ends = append(s.ends, "abort") }

func (s *store) Limits() []mapper.Limit {
	return []mapper.Limit{{SafeLength: 3, Misfit: func([]byte) string { return "is too long" }}}
}

func (s *store) Write(_ int, rows []byte) error {
	s.rows += string(rows)
	return nil
}

func (s *store) Commit(*mapper.Result) error {
	s.ends = append(s.ends, "commit")
	return s.commitErr
}

func jobOver(t *testing.T, sink mapper.Sink, documents ...string) mapper.Job {
	t.Helper()
	var readers []mapper.Input
	for _, document := range documents {
		readers = append(readers, mapper.Input{Reader: strings.NewReader(document)})
	}
	inputs, err := mapper.Open(mapper.ReadOptions{}, readers...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(inputs.Close)
	return mapper.Job{Map: parse(t, namesMap), Inputs: inputs, Sink: sink}
}

func TestASinksLimitsAndBrokenFilesBecomeRejects(t *testing.T) {
	sink := &store{}
	job := jobOver(t, sink, "<r><n>Ada</n><n>Grace</n></r>", "<r><n>Cy</n>", "<r><n>Bo</n></r>")
	job.Rejects.Path = filepath.Join(t.TempDir(), "rejects.jsonl")
	result, err := job.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if sink.rows != "Ada\nBo\n" || !slices.Equal(sink.ends, []string{"commit"}) {
		t.Errorf("rows %q, ended by %v", sink.rows, sink.ends)
	}
	if want := (mapper.Field{Name: "name", Type: "string", Required: true}); sink.tables[0].Fields[0] != want {
		t.Errorf("got the schema %+v", sink.tables)
	}
	if result.RejectedRecords != 1 || result.RejectedFiles != 1 {
		t.Errorf("got %+v", result.Stats)
	}
	if log := readText(t, job.Rejects.Path); strings.Count(log, "\n") != 2 || !strings.Contains(log, "is too long") {
		t.Errorf("got the rejects %s", log)
	}
}

func TestAFailedJobAbortsOnceAndLeavesNoReport(t *testing.T) {
	refuse := func(*mapper.Result) error { return errors.New("no") }
	for name, spoil := range map[string]func(*mapper.Job, context.CancelFunc){
		"bad record":    func(j *mapper.Job, _ context.CancelFunc) { j.Rejects = mapper.Report{} },
		"too many":      func(j *mapper.Job, _ context.CancelFunc) { j.MaxRejects = new(int64) },
		"before commit": func(j *mapper.Job, _ context.CancelFunc) { j.BeforeCommit = refuse },
		"cancelled":     func(j *mapper.Job, stop context.CancelFunc) { j.Progress = func(mapper.Progress) { stop() } },
	} {
		sink, folder := &store{}, t.TempDir()
		job := jobOver(t, sink, "<r><n>Grace</n></r>")
		job.Rejects.Path, job.Stats.Path = filepath.Join(folder, "rejects"), filepath.Join(folder, "stats")
		ctx, cancel := context.WithCancel(t.Context())
		spoil(&job, cancel)
		_, err := job.Run(ctx)
		cancel()
		left, _ := os.ReadDir(folder)
		if err == nil || len(left) > 0 || !slices.Equal(sink.ends, []string{"abort"}) {
			t.Errorf("%s: error %v, files %v, ended by %v", name, err, left, sink.ends)
		}
	}
}

func TestAFailedCommitIsAborted(t *testing.T) {
	sink := &store{commitErr: errors.New("the connection is lost")}
	_, err := jobOver(t, sink, "<r><n>Ada</n></r>").Run(t.Context())
	if !errors.Is(err, sink.commitErr) || !slices.Equal(sink.ends, []string{"commit", "abort"}) {
		t.Errorf("error %v, ended by %v", err, sink.ends)
	}
}

func TestAJobNeverOverwritesItsInput(t *testing.T) {
	const document = "<r><n>Ada</n></r>"
	path := saveAs(t, filepath.Join(t.TempDir(), "in.txt"), document)
	inputs, err := mapper.OpenPaths(mapper.ReadOptions{}, path)
	if err != nil {
		t.Fatal(err)
	}
	defer inputs.Close()
	for _, sink := range []mapper.Sink{mapper.Output{Path: path}, &mapper.Output{Path: path}} {
		_, err = mapper.Job{Map: parse(t, namesMap), Inputs: inputs, Sink: sink}.Run(t.Context())
		if _, refused := errors.AsType[*mapper.OverwriteError](err); !refused || readText(t, path) != document {
			t.Errorf("got %v", err)
		}
	}
}
