// Package split cuts one XML document into smaller ones, each with some of its
// records, their ancestors and the ancestors' other fields.
//
// It never rewrites markup. A checking scan (outline.go) notes on disk where
// the document may be cut and which bytes belong to each ancestor (index.go).
// From that the cuts are chosen (plan.go), and the parts are copied together
// from stretches of the document (write.go). Memory is a few blocks per core.
package split

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
)

// Options say how to split. Exactly one of Records and Bytes is set.
type Options struct {
	Each    *Each
	Records int64 // in each part but the last
	Bytes   int64 // at most, in each part that has more than one record
	// MaxTotal bounds the size of all parts together. 0 means DefaultMaxTotal.
	MaxTotal int64

	Input     input.Options
	DTD       *dtd.External
	Jobs      int   // 0 means one for each core
	MaxMemory int64 // for what Each's predicates hold

	blockSize int // 0 but in tests
}

// DefaultMaxTotal is for a document of the given size. Headers repeated in tiny
// parts stay under it; a second kind of record taken for fields, which makes
// the output quadratic, does not.
func DefaultMaxTotal(size int64) int64 { return 10*size + 1<<30 }

// maxDefaultJobs is about where one disk sets the pace.
const maxDefaultJobs = 8

// Result describes the parts.
type Result struct {
	Records, Parts int64
	Bytes          int64 // of all parts
	Warnings       []error
}

// File writes the parts of a file's one document into a folder: all, or none.
func File(ctx context.Context, file input.File, folder string, o Options) (Result, error) {
	o.Jobs = cmp.Or(o.Jobs, min(runtime.GOMAXPROCS(0), maxDefaultJobs))
	o.Input.Context, o.Input.Cores = ctx, o.Jobs
	out := &partFolder{path: folder, stem: stemOf(file.Path)}
	if err := out.refuseFinishedRun(); err != nil {
		return Result{}, err
	}
	defer out.abort()

	var result Result
	for document, err := range file.Documents(o.Input) {
		if err != nil {
			return Result{}, err
		}
		if document.CSV != nil {
			return Result{}, fmt.Errorf("%s is CSV, and split takes XML; xmlrows chunk reads CSV in batches", document.Name)
		}
		if result.Parts > 0 {
			return Result{}, fault.Errorf("%s holds more than one document; choose one with %s",
				file.Path, fault.Member.Ask())
		}
		if result, err = o.split(ctx, document, out); err != nil {
			return Result{}, err
		}
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return result, out.commit(result.Parts)
}

func (o Options) split(ctx context.Context, document input.Document, out *partFolder) (Result, error) {
	text, err := newRereadable(document)
	if err != nil {
		return Result{}, err
	}
	defer text.close()
	found, err := o.outline(ctx, text)
	if err != nil {
		return Result{}, err
	}
	defer found.close()

	parts := plan{index: found.index, size: found.size, growth: found.declarations.growth, limit: o.Bytes}
	result, err := o.review(parts, found)
	if err != nil {
		return Result{}, fmt.Errorf("%s: %w", text.name, err)
	}
	if err := out.begin(); err != nil {
		return Result{}, err
	}
	return result, writeParts(ctx, parts, copier{text: text, declarations: found.declarations, out: out}, o.Jobs)
}
