package mapper

import (
	"context"
	"fmt"

	"github.com/xmlrows/xmlrows/internal/mapping/coverage"
	"github.com/xmlrows/xmlrows/internal/mapping/infer"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
)

// DraftOptions says how to draft a map from a schema. The zero value suits a schema with one root.
type DraftOptions struct {
	// Root is the element that documents start with: a local name, or {namespace}name.
	Root string
	// Samples, if set, give the root and what stands in wildcards. Of a schema with too many
	// paths for a column each, they choose the branches. A stream is used up.
	Samples *Inputs
	// Progress is as in [Job].
	Progress func(Progress)
	// Warn, if set, is told where each salvaged file ended, and of any value in the samples that the map does not read.
	Warn func(message string)
}

// RootError means that a draft has no root: the schema offers several, or lacks the one that was named or found.
type RootError struct{ Err error }

func (e *RootError) Error() string { return e.Err.Error() }
func (e *RootError) Unwrap() error { return e.Err }

// Draft returns the text of a map that puts every value of a valid document in some cell.
// Its lists, types and comments come from the schema.
func (x *XSD) Draft(ctx context.Context, o DraftOptions) (string, error) {
	var samples *outline.Outline
	if o.Samples != nil {
		seen, err := Inspect(ctx, o.Samples, InspectOptions{Progress: o.Progress, Warn: o.Warn})
		if err != nil {
			return "", err
		}
		if len(seen.Paths) == 0 {
			return "", errNoInputs
		}
		samples = seen.unfolded
	}
	draft, err := infer.Draft(x.schema, o.Root, samples)
	if err != nil {
		return "", &RootError{err}
	}
	text := mapmodel.Print(draft)
	m, err := Parse("the draft", text)
	if err != nil {
		return "", fmt.Errorf("the schema is too large for one map; draft it with sample files, or for another root: %w", err)
	}
	if samples != nil && o.Warn != nil {
		for _, path := range coverage.Measure(samples, m.plan).Unread {
			o.Warn("the schema does not allow " + path + ", and the map does not read it")
		}
	}
	return text, nil
}
