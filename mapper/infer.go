package mapper

import (
	"context"
	"errors"

	"github.com/xmlrows/xmlrows/internal/mapping/choose"
	"github.com/xmlrows/xmlrows/internal/mapping/infer"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

// InferOptions says how to infer a map. The zero value suits most uses.
type InferOptions struct {
	// Each asks for one table, with a row for each element at this path or at the
	// only path that ends so. A path that fits none, or several, gives an [*EachError].
	Each string
	// Pivot lists elements that become a column for each of their names, even if those look like data.
	// A path is as for Each, and may say where the name is: Ref[@type] or Field[Code]. One that
	// cannot be pivoted gives a [*PivotError].
	Pivot []string
	// NoPivot keeps all names that are written as values in rows. It cannot be combined with Pivot.
	NoPivot bool
	// Progress is as in [Job].
	Progress func(Progress)
	// Warn, if set, is told where each salvaged file ended.
	Warn func(message string)
}

// EachError means that a path does not name the records.
type EachError struct{ Err error }

func (e *EachError) Error() string { return e.Err.Error() }
func (e *EachError) Unwrap() error { return e.Err }

// PivotError means that a path does not name elements that can become columns.
type PivotError struct{ Err error }

func (e *PivotError) Error() string { return e.Err.Error() }
func (e *PivotError) Unwrap() error { return e.Err }

// Infer returns the text of a map that puts every attribute and every text of the
// inputs in some cell. They must be of one format. It uses up a stream; to infer
// a map and then run it, use a [Chooser].
func Infer(ctx context.Context, in *Inputs, o InferOptions) (string, error) {
	if len(in.files) == 0 {
		return "", errNoInputs
	}
	if o.NoPivot && len(o.Pivot) > 0 {
		return "", &PivotError{errors.New("mapper: Pivot and NoPivot cannot be combined")}
	}
	chooser, stop := in.chooser(o.Progress)
	defer stop()
	chooser.Pivot, chooser.NoPivot = o.Pivot, o.NoPivot
	peek := in.job.Input
	peek.Context = ctx
	in.files[0].Record()
	if choice, err := choose.ByHeader(in.files, peek); err != nil {
		return "", err
	} else if choice != nil {
		return choice.HeaderMap, nil
	}
	in.files[0].StopRecording()
	batch, err := chooser.Survey(ctx, in.files)
	if err != nil {
		return "", err
	}
	warnOfCutOff(batch.Survey, o.Warn)
	pivoted, err := batch.Pivoted()
	if err != nil {
		return "", &PivotError{err}
	}
	return inferFrom(pivoted, batch.Outline(), o.Each)
}

// Infer is the function [Infer] for what the outline has seen, which may be only the start of a file.
func (o *Outline) Infer(each string) (string, error) {
	if len(o.Paths) == 0 {
		return "", errNoInputs
	}
	return inferFrom(o.pivoted, o.folded, each)
}

// inferFrom uses the plain outline for records that the pivoted one has under several names, or none.
func inferFrom(found, plain *outline.Outline, each string) (text string, err error) {
	var record *outline.Element
	if each != "" {
		whole, plainErr := infer.FindRecord(plain, each)
		if record, err = infer.FindRecord(found, each); err != nil || plainErr == nil && !record.StandsFor(whole) {
			if plainErr != nil {
				return "", &EachError{plainErr}
			}
			found, record = plain, whole
		}
	}
	return infer.Text(found, record), nil
}
