package mapper

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/schema/validate"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// maxValidatingCores is about where reading, which one core does at a time, sets the pace.
const maxValidatingCores = 8

// Violation is one way in which a file breaks its schema, or is not XML:
//
//	File         string
//	Line, Column int    // 0 if the file could not be unpacked or decoded at all
//	Path         string // of the element or attribute, if it is known
//	Kind         FaultKind
//	Reason       string
//	Remedy       *Remedy // or nil
type Violation = validate.Violation

// ValidateOptions says how to validate. The zero value only counts.
type ValidateOptions struct {
	// Violation gets each one, in the same order for any number of cores. Its error stops the run.
	Violation func(Violation) error
	// MaxViolations is how many it takes to go on to the next file; 0 means all.
	MaxViolations int64
	// MaxMemory bounds the bytes held for the values of keys and references; 0 means [DefaultMaxMemory].
	MaxMemory int64
	// Cores and Progress are as in [Job].
	Cores    int
	Progress func(Progress)
}

// Validity counts what [XSD.Validate] found. A member of an archive counts as a file.
type Validity struct {
	Files, InvalidFiles int64
	Unfinished          int64 // the files that had more than MaxViolations
	Violations          int64
	Warnings            []string // about the files that folders and archives hold, and that were not read
}

// Validate reads the inputs once and checks every document in them. An invalid or unreadable file is no
// error: the result counts it. A document's own xsi:schemaLocation is never followed.
//
// To validate while converting, set [ReadOptions.XSD] instead.
func (x *XSD) Validate(ctx context.Context, in *Inputs, o ValidateOptions) (Validity, error) {
	if o.MaxViolations < 0 || o.Cores < 0 || o.MaxMemory < 0 {
		return Validity{}, errors.New("mapper: MaxViolations, Cores and MaxMemory cannot be negative")
	}
	v := validation{options: o}
	v.runner = x.validator.NewRunner(xmlscan.Options{DTD: in.job.DTD, Strict: in.job.Input.StrictXML},
		cmp.Or(o.Cores, min(runtime.GOMAXPROCS(0), maxValidatingCores)), cmp.Or(o.MaxMemory, DefaultMaxMemory))
	reading, warnings := in.job.Reading()
	reading.Context, reading.Cores = ctx, o.Cores
	var stop func()
	reading.Progress, stop = in.meter(o.Progress)
	defer stop()
	for documents := range input.Sequence(in.files, reading) {
		for document, err := range documents {
			if err := v.file(ctx, document, err); err != nil {
				return v.Validity, cmp.Or(ctx.Err(), err)
			}
		}
	}
	v.Warnings = warnings()
	return v.Validity, ctx.Err()
}

// validation is a call of Validate in progress.
type validation struct {
	Validity
	options ValidateOptions
	runner  *validate.Runner
}

func (v *validation) file(ctx context.Context, d input.Document, unopened error) error {
	if fault.IsPanic(unopened) || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), unopened)
	}
	var count int64
	var stopped, err error
	report := func(found Violation) bool {
		if count > 0 && count == v.options.MaxViolations {
			v.Unfinished++
			return false
		}
		if count++; v.options.Violation != nil {
			stopped = v.options.Violation(found)
		}
		return stopped == nil
	}
	if unopened != nil {
		e := input.Fault(d.Name, unopened)
		report(Violation{File: e.File, Kind: e.Kind, Reason: e.Reason, Remedy: e.Remedy})
	} else {
		err = v.runner.Run(ctx, d, report)
	}
	v.Files++
	v.InvalidFiles += min(count, 1)
	v.Violations += count
	return cmp.Or(stopped, err)
}
