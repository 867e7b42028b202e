package convert

import (
	"cmp"
	"context"
	"errors"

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

// A converter turns documents into events, one document at a time.
type converter struct {
	job     *Job
	runner  *Runner
	probe   probe
	out     engine.Output
	relays  []relay // by Job.Tables; they outlive a document, so the runner keeps their encoders
	to      eventSink
	isCSV   bool
	warnErr error // the engine's Warn cannot return it
	packed  []byte
}

// A relay passes a table's encoded rows to its converter's sink.
type relay struct {
	output.Rows
	converter *converter
	table     int
}

func (r *relay) Write(rows []byte) error { return r.converter.to(r.table, rows) }

func newConverter(j *Job, cores int) *converter {
	c := &converter{job: j, runner: j.NewRunner(engine.Options{
		Jobs: cores, MaxMemory: j.MaxMemory, DTD: j.DTD, Strict: j.Input.StrictXML, Rejects: j.Reject != nil,
		Salvage: j.Input.Salvage, Schema: j.XSD,
	})}
	c.probe = probe{job: j, cores: cores}
	for i, table := range j.Tables {
		c.relays = append(c.relays, relay{table.Rows, c, i})
	}
	c.out = engine.Output{
		Tables: make([]engine.Table, len(j.Map.Loops)),
		Reject: func(e *fault.RecordError) error { return c.record(eventRejectRecord, e) },
		Warn: func(e *fault.RecordError) {
			if c.warnErr == nil {
				c.warnErr = c.record(eventWarn, e)
			}
		},
	}
	return c
}

func (c *converter) record(kind int, e *fault.RecordError) error {
	if c.isCSV {
		RecordInCSVTerms(e)
	}
	c.packed = packRecord(c.packed[:0], e)
	return c.to(kind, c.packed)
}

// convert sends a document's events to a sink. rowsSoFar is called only under a limit.
func (c *converter) convert(ctx context.Context, t task, rowsSoFar func(loop int) int64, to eventSink) error {
	c.to, c.isCSV = to, t.isCSV
	for i, table := range c.job.Tables {
		wanted := engine.Table{Rows: &c.relays[i]}
		if c.job.Limit > 0 {
			if wanted.Limit = c.job.Limit - rowsSoFar(table.Loop); wanted.Limit <= 0 {
				wanted = engine.Table{}
			}
		}
		if table.Unique != nil && wanted.Rows != nil {
			wanted = c.keyedTable(i, rowsSoFar)
		}
		c.out.Tables[table.Loop] = wanted
	}
	if !t.rejectable {
		return c.run(ctx, t)
	}
	if err := to(eventHold, nil); err != nil {
		return err
	}
	err := c.run(ctx, t)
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
	return c.record(eventRejectFile, failure)
}

func (c *converter) run(ctx context.Context, t task) error {
	isChecked := t.isOneOfMany && c.job.Limit == 0
	if isChecked {
		c.probe.watch(&t.Input)
	}
	counts, err := c.runner.Run(ctx, t.Input, c.out)
	if isChecked && err == nil && !gaveRecords(counts) {
		if rowless, found := c.probe.explain(ctx, t.Input, counts); found {
			err = c.to(eventRowless, rowless.pack())
		}
	}
	if e, ok := errors.AsType[*fault.DocumentError](err); ok && t.inArchive && e.Kind == fault.WrongRoot {
		e.Remedy = fault.NewRemedy("%s reads only some of an archive", fault.Member.Ask())
	}
	if c.isCSV {
		err = InCSVTerms(err)
	}
	c.job.uncountKeyedRows(&counts)
	c.packed = packCounts(c.packed[:0], t.Name, counts)
	return cmp.Or(c.warnErr, err, c.to(eventCounts, c.packed))
}
