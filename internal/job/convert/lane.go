package convert

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
	"github.com/xmlrows/xmlrows/internal/sys/fingerprint"
)

// A task is one document to convert.
type task struct {
	engine.Input
	isCSV       bool
	inArchive   bool
	isOneOfMany bool
	rejectable  bool // its failure is a reject, and it then gives no rows
}

// A lane turns documents into events, one document at a time.
type lane struct {
	job     *Job
	runner  *Runner
	probe   probe
	out     engine.Output
	relays  []relay // by Job.Tables; they outlive a document, so the runner keeps their encoders
	to      sink
	isCSV   bool
	warnErr error // the engine's Warn cannot return it
	packed  []byte
}

// A relay passes a table's encoded rows to its lane's sink.
type relay struct {
	output.Rows
	lane  *lane
	table int
}

func (r *relay) Write(rows []byte) error { return r.lane.to(r.table, rows) }

func newLane(j *Job, cores int) *lane {
	l := &lane{job: j, runner: j.NewRunner(engine.Options{
		Jobs: cores, MaxMemory: j.MaxMemory, DTD: j.DTD, Rejects: j.Reject != nil,
	})}
	l.probe = probe{job: j, cores: cores}
	for i, table := range j.Tables {
		l.relays = append(l.relays, relay{table.Rows, l, i})
	}
	l.out = engine.Output{
		Tables: make([]engine.Table, len(j.Map.Loops)),
		Reject: func(e *fault.RecordError) error { return l.record(eventRejectRecord, e) },
		Warn: func(e *fault.RecordError) {
			if l.warnErr == nil {
				l.warnErr = l.record(eventWarn, e)
			}
		},
	}
	return l
}

func (l *lane) record(kind int, e *fault.RecordError) error {
	if l.isCSV {
		RecordInCSVTerms(e)
	}
	l.packed = packRecord(l.packed[:0], e)
	return l.to(kind, l.packed)
}

// convert sends a document's events to a sink. rowsSoFar is called only under a limit.
func (l *lane) convert(ctx context.Context, t task, rowsSoFar func(loop int) int64, to sink) error {
	l.to, l.isCSV = to, t.isCSV
	for i, table := range l.job.Tables {
		wanted := engine.Table{Rows: &l.relays[i]}
		if l.job.Limit > 0 {
			if wanted.Limit = l.job.Limit - rowsSoFar(table.Loop); wanted.Limit <= 0 {
				wanted = engine.Table{}
			}
		}
		l.out.Tables[table.Loop] = wanted
	}
	if !t.rejectable {
		return l.run(ctx, t)
	}
	if err := to(eventHold, nil); err != nil {
		return err
	}
	err := l.run(ctx, t)
	if err == nil {
		return to(eventRelease, nil)
	}
	failure, isFilesFault := errors.AsType[*fault.RecordError](err)
	if e, ok := errors.AsType[*fault.DocumentError](err); ok {
		failure, isFilesFault = e.AsRecord(), true
	}
	if !isFilesFault || ctx.Err() != nil || errors.Is(err, fingerprint.ErrChanged) {
		return cmp.Or(ctx.Err(), err)
	}
	if err := to(eventDiscard, nil); err != nil {
		return err
	}
	return l.record(eventRejectFile, failure)
}

func (l *lane) run(ctx context.Context, t task) error {
	isChecked := t.isOneOfMany && l.job.Limit == 0
	if isChecked {
		l.probe.watch(&t.Input)
	}
	counts, err := l.runner.Run(ctx, t.Input, l.out)
	if isChecked && err == nil && !gaveRecords(counts) {
		if rowless, found := l.probe.explain(ctx, t.Input, counts); found {
			err = l.to(eventRowless, rowless.pack())
		}
	}
	if e, ok := errors.AsType[*fault.DocumentError](err); ok && t.inArchive && strings.HasPrefix(e.Reason, wrongRoot) {
		e.Reason += "; --member NAME reads only some of an archive"
	}
	if l.isCSV {
		err = InCSVTerms(err)
	}
	l.packed = packCounts(l.packed[:0], counts)
	return cmp.Or(l.warnErr, err, l.to(eventCounts, l.packed))
}
