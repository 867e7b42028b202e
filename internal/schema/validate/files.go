package validate

import (
	"context"
	"fmt"
	"slices"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/xml/xmlscan"
)

// Violation is one way in which a file breaks its schema, or is not XML.
type Violation struct {
	File         string
	Line, Column int    // 0 if the file could not be opened
	Path         string // of the element or attribute, if it is known
	Kind         fault.Kind
	Reason       string
	Remedy       *fault.Remedy
}

// Runner validates one file at a time, and keeps its buffers and the markup that it has learnt.
type Runner struct {
	schema    *Schema
	maxMemory int64
	stream    *xmlscan.Stream
	scanner   *xmlscan.Scanner
	helpers   []*xmlscan.Scanner
}

// NewRunner returns a runner that uses so many cores. It sets the options' filter.
func (s *Schema) NewRunner(o xmlscan.Options, cores int, maxMemory int64) *Runner {
	o.Filter = xmlscan.Complete()
	return &Runner{
		schema: s, maxMemory: maxMemory,
		stream: xmlscan.NewStream(o), scanner: xmlscan.NewScanner(o), helpers: xmlscan.NewHelpers(o, cores),
	}
}

// Run reports a file's faults for as long as report returns true. A blemish is a fault, since the file is
// then not XML; each kind is reported once. The error is the context's, or a panic.
func (r *Runner) Run(ctx context.Context, d input.Document, report func(Violation) bool) error {
	judge := r.schema.NewJudge(r.maxMemory)
	defer judge.Close()
	r.stream.Reset(d.Reader, d.Reread)
	r.stream.Judge, r.stream.FitsLabel = judge, d.FitsLabel
	defer r.stream.Close()

	var blemishes xmlscan.Blemishes
	if d.IsMislabelled {
		start := xmlscan.Location{Line: 1, Column: 1}
		blemishes.Add(xmlscan.BlemishCount{Kind: xmlscan.WrongLabel, Count: 1, First: start})
	}
	for b := range r.stream.Blocks(ctx, r.scanner, r.helpers...) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if b.Err != nil && fault.IsPanic(b.Err) {
			return b.Err.Cause
		}
		blemishes.Add(b.Blemishes()...)
		for _, f := range faultsOf(b, blemishes) {
			if f.File = d.Name; !report(f) {
				return nil
			}
		}
		if slices.ContainsFunc(b.Breaches, func(b xmlscan.Breach) bool { return b.Fault.Kind == fault.OverLimit }) {
			break
		}
	}
	return nil
}

// faultsOf lists a block's faults. The file's blemishes, which are counted to its end, come in the last.
func faultsOf(b *xmlscan.Block, blemishes xmlscan.Blemishes) (faults []Violation) {
	add := func(at xmlscan.Location, path string, e *fault.Error) {
		faults = append(faults, Violation{
			Line: at.Line, Column: at.Column, Path: path, Kind: e.Kind, Reason: e.Reason, Remedy: e.Remedy,
		})
	}
	for _, breach := range b.Breaches {
		add(breach.Location, breach.Name.Path(), breach.Fault)
	}
	if !b.Last {
		return faults
	}
	for _, c := range blemishes {
		reason := fmt.Sprintf("not well-formed: it has the blemish %s", c.Kind)
		if c.Count > 1 {
			reason += fmt.Sprintf(" here, and %d times in all", c.Count)
		}
		add(c.First, "", &fault.Error{Kind: fault.IllFormed, Reason: reason})
	}
	if b.Err != nil {
		add(b.Err.Location, "", b.Err.Fault)
	}
	return faults
}
