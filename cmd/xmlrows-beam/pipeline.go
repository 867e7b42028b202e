package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"reflect"
	"syscall"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/log"

	"github.com/xmlrows/xmlrows/mapper"
)

func init() {
	beam.RegisterDoFn(reflect.TypeFor[*listFn]())
	beam.RegisterDoFn(reflect.TypeFor[*convertFn]())
}

// listFiles returns the inputs' paths. The shuffle spreads them over the
// workers, and keeps a retried conversion from listing them again.
func listFiles(s beam.Scope, l layout) beam.PCollection {
	s = s.Scope("List")
	return beam.Reshuffle(s, beam.ParDo(s, &listFn{Layout: l}, beam.Impulse(s)))
}

func convertFiles(s beam.Scope, j job, paths beam.PCollection) {
	beam.ParDo0(s.Scope("Convert"), &convertFn{Job: j}, paths)
}

type listFn struct{ Layout layout }

func (f *listFn) ProcessElement(ctx context.Context, _ []byte, emit func(string)) error {
	inputs, err := f.Layout.inputs(ctx)
	for _, input := range inputs {
		emit(input)
	}
	return err
}

// convertFn converts one file. What is wrong with the file goes to its rejects;
// any other error fails the element, for the runner to try again.
type convertFn struct {
	Job      job
	compiled *mapper.Map
}

func (f *convertFn) Setup() (err error) {
	f.compiled, err = f.Job.compile()
	return err
}

func (f *convertFn) ProcessElement(ctx context.Context, path string) error {
	if err := f.convert(ctx, path); err != nil {
		return fmt.Errorf("converting %s: %s", path, inFlags.Error(err))
	}
	return nil
}

func (f *convertFn) convert(ctx context.Context, path string) error {
	rowsPath, rejectsPath, err := f.Job.Layout.targets(path)
	if err != nil {
		return err
	}
	in, err := openInput(ctx, path)
	if err != nil {
		return err
	}
	defer in.close()
	rows, rejects := newOutput(ctx, rowsPath), newOutput(ctx, rejectsPath)
	defer rows.abort()
	defer rejects.abort()

	conversion, err := f.Job.over(f.compiled, mapper.Input{Path: path, Reader: in.reader()}, rows)
	if err != nil {
		return err
	}
	defer conversion.Inputs.Close()
	// The rejects are no Report of the job, because those of a file that fails are kept too.
	rejectLog, rejected := bufio.NewWriter(rejects), int64(0)
	conversion.Reject = func(r mapper.Reject) error {
		rejected++
		return r.WriteJSON(rejectLog, inFlags)
	}
	result, err := conversion.Run(ctx)
	// A broken connection looks like a cut-off file to the parser.
	if err := errors.Join(in.failure(), ctx.Err()); err != nil {
		return err
	}
	isConverted := err == nil
	if isBadInput(err) {
		record := asReject(err)
		err = conversion.Reject(mapper.Reject{RecordError: record, WholeFile: record.Path == ""})
	}
	if err := errors.Join(err, rejectLog.Flush()); err != nil {
		return err
	}
	// Rejects first, so that rows are never there without them.
	if err := rejects.settle(rejected > 0); err != nil {
		return err
	}
	if err := rows.settle(isConverted); err != nil {
		return err
	}
	keptRejects.add(ctx, rejected)
	if isConverted {
		convertedFiles.add(ctx, 1)
		writtenRows.add(ctx, result.Rows)
		for _, warning := range result.Warnings() {
			log.Warnf(ctx, "%s: %s", path, warning)
		}
		for _, blemish := range result.Blemishes {
			readBlemishes.add(ctx, blemish.Count)
			log.Warnf(ctx, "read despite a blemish: %s", blemish)
		}
	}
	return nil
}

// isBadInput reports whether an error is the document's fault, and not the machine's.
func isBadInput(err error) bool {
	_, isSystem := errors.AsType[syscall.Errno](err)
	return !isSystem && asReject(err) != nil
}

func asReject(err error) *mapper.RecordError {
	if e, ok := errors.AsType[*mapper.DocumentError](err); ok {
		return e.AsRecord()
	}
	record, _ := errors.AsType[*mapper.RecordError](err)
	return record
}

// A counter is one of the job's metrics.
type counter string

const (
	counterSpace = "xmlrows"

	convertedFiles counter = "files"
	writtenRows    counter = "rows"
	keptRejects    counter = "rejects"
	readBlemishes  counter = "blemishes"
)

func (c counter) add(ctx context.Context, n int64) {
	beam.NewCounter(counterSpace, string(c)).Inc(ctx, n)
}

func totals(result beam.PipelineResult) map[counter]int64 {
	sums := map[counter]int64{}
	for _, c := range result.Metrics().AllMetrics().Counters() {
		if c.Namespace() == counterSpace {
			sums[counter(c.Name())] += c.Result()
		}
	}
	return sums
}
