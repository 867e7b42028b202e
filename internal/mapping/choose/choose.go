// Package choose finds the map for documents that come without one: a ready map
// if the first document is of its format and the map reads the substance of its
// records (fit.go), and otherwise one inferred from them all.
package choose

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/input"
	"github.com/xmlrows/xmlrows/internal/mapping/catalog"
	"github.com/xmlrows/xmlrows/internal/mapping/detect"
	"github.com/xmlrows/xmlrows/internal/mapping/infer"
	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/mapping/outline"
	"github.com/xmlrows/xmlrows/internal/text/display"
	"github.com/xmlrows/xmlrows/internal/xml/dtd"
)

// Chooser says how to look at documents.
type Chooser struct {
	Detector *catalog.Detector // nil to infer a map whatever the format
	Input    input.Options
	DTD      *dtd.External
	// SkipFaulty passes over the ill-formed documents of a batch, for the run to reject.
	SkipFaulty bool
	Params     map[string]string // for a ready map
	// Unread, if set, is called for the first document in whose head the chosen ready map
	// leaves values unread. Choice.Admit calls it.
	Unread func(Unread)
	// Pivot lists elements whose names become columns whatever they look like. With NoPivot, none do.
	Pivot   []string
	NoPivot bool
	// Sorted, if set, is what Sort found all the documents to be.
	Sorted *Format

	head []byte
}

// Choice is a map and how it was found.
type Choice struct {
	Map      *mapfile.Map
	Plan     *engine.Plan   // of a ready map, or nil
	Document string         // the first that it was chosen for
	Entry    *catalog.Entry // nil if the map was inferred
	// Declined is a ready map whose test passed, but that reads too little of the records.
	Declined *catalog.Entry
	// HeaderMap is the map's text, if it copies the columns of a CSV header.
	HeaderMap string
	// Admit is for convert.Job, and for one run over the same files. It refuses
	// the documents that the map was not chosen for.
	Admit func(*input.Document) error
}

// TieError means that several ready maps fit equally well.
type TieError struct{ error }

func (e TieError) Unwrap() error { return e.error }

// MapError means that the ready map for a document cannot be read or compiled.
type MapError struct{ Err error }

func (e MapError) Error() string { return e.Err.Error() }
func (e MapError) Unwrap() error { return e.Err }

// Choose reads the start of the first document, or all of them if no ready map
// fits. It records the files that are pipes, so they can be read again; the caller closes them.
func (c *Chooser) Choose(ctx context.Context, files []input.File) (*Choice, error) {
	for i := range files {
		files[i].Record()
	}
	o := c.Input
	o.Context, o.Progress = ctx, nil
	if choice, err := ByHeader(files, o); choice != nil || err != nil {
		return choice, err
	}
	b, err := c.Survey(ctx, files)
	if err != nil {
		return nil, err
	}
	if b.entry != nil {
		admit := func(d *input.Document) error { return c.admit(ctx, b, d) }
		if c.Sorted != nil && c.Sorted.verdict != nil {
			unread := c.Sorted.verdict.unread
			admit = func(*input.Document) error {
				c.tellUnread(b, unread.Document, unread.Paths)
				return nil
			}
		}
		return &Choice{Map: b.ready, Plan: b.plan, Document: b.First, Entry: b.entry, Admit: admit}, nil
	}
	found, err := b.Pivoted()
	if err != nil {
		return nil, err
	}
	m, err := infer.Map(found)
	documents, faults := 0, b.faults // not b, whose tallies and blocks the conversion can do without
	return &Choice{Map: m, Document: b.First, Declined: b.declined, Admit: func(*input.Document) error {
		documents++
		return faults[documents-1]
	}}, err
}

// Batch is what has been read of documents of one format.
type Batch struct {
	*outline.Survey
	First string // the name of the first sound document

	root       outline.Name
	entry      *catalog.Entry
	ready      *mapfile.Map // the entry's, as is plan
	plan       *engine.Plan
	declined   *catalog.Entry
	unread     []string // in the first
	toldUnread bool
	faults     map[int]error // by the document's number
}

// Survey reads the documents, unless a ready map fits the first.
func (c *Chooser) Survey(ctx context.Context, files []input.File) (*Batch, error) {
	faults := map[int]error{}
	b, err := c.pass(ctx, files, faults)
	if err == nil && b.entry == nil && len(faults) > 0 {
		return c.pass(ctx, files, faults) // without what the faulty documents began with
	}
	return b, err
}

func (c *Chooser) pass(ctx context.Context, files []input.File, faults map[int]error) (*Batch, error) {
	b, o := &Batch{Survey: outline.NewSurvey(c.DTD, c.Input), faults: faults}, c.Input
	o.Context = ctx
	if !c.NoPivot {
		b.FindPivots(c.Pivot)
	}
	var firstFault error
	number := -1
	for _, file := range files {
		for d, err := range file.Documents(o) {
			if err == nil {
				if number++; faults[number] != nil {
					continue
				}
				if err = c.take(ctx, b, d); isFault(err) {
					faults[number] = err
				} else if err != nil || b.entry != nil {
					return b, err
				}
			}
			if err != nil && !c.SkipFaulty {
				return nil, err
			}
			if firstFault == nil {
				firstFault = err
			}
		}
	}
	if b.First == "" {
		return nil, firstFault
	}
	return b, ctx.Err()
}

func isFault(err error) bool {
	_, ok := errors.AsType[*fault.DocumentError](err)
	return ok
}

func (c *Chooser) take(ctx context.Context, b *Batch, d input.Document) error {
	if c.Detector != nil {
		entry, found, err := c.detect(ctx, &d)
		// Once a map is declined, the inferred one serves for all of its format.
		if found && (b.declined == nil || entry != *b.declined) {
			err = c.consider(ctx, b, entry, &d)
		}
		if b.entry != nil || err != nil {
			return err
		}
	}
	root, err := b.Add(ctx, d)
	switch {
	case err != nil:
	case b.First == "":
		b.First, b.root = d.Name, root
	case root != b.root:
		err = mixed(b.First, describeRoot(b.root, root), &d, describeRoot(root, b.root))
	}
	return err
}

// readHead leaves the document ready to be read from its start.
func (c *Chooser) readHead(d *input.Document) {
	// A read that fails here fails again for whoever reads the document, who knows the line.
	if d.Reread != nil {
		c.head, _ = detect.ReadHead(io.NewSectionReader(d.Reread, 0, detect.HeadSize), c.head)
	} else {
		c.head, _ = detect.ReadHead(d.Reader, c.head)
		d.Reader = io.MultiReader(bytes.NewReader(bytes.Clone(c.head)), d.Reader)
	}
}

func (c *Chooser) detect(ctx context.Context, d *input.Document) (catalog.Entry, bool, error) {
	c.readHead(d)
	entry, found, err := c.Detector.Detect(ctx, d.Name, c.head)
	if err != nil && ctx.Err() == nil {
		err = TieError{err}
	}
	return entry, found, err
}

// admit refuses a document for which another map, or none, would have been chosen.
func (c *Chooser) admit(ctx context.Context, b *Batch, d *input.Document) error {
	entry, found, err := c.detect(ctx, d)
	switch {
	case err != nil:
		return err
	case entry == *b.entry:
		return c.reconsider(ctx, b, d)
	case found:
		return mixed(b.First, "is "+b.entry.Name, d, "is "+entry.Name)
	case c.SkipFaulty || len(c.head) < detect.HeadSize:
		if _, err := outline.NewSurvey(c.DTD, c.Input).Add(ctx, *d); err != nil {
			return err
		}
	}
	return mixed(b.First, "is "+b.entry.Name, d, "fits no ready map")
}

func describeRoot(root, other outline.Name) string {
	text := "has the root <" + display.Text(root.Local) + ">"
	if root.Local == other.Local {
		text += " in the namespace " + display.Quote(root.URI)
	}
	return text
}

func mixed(first, firstIs string, other *input.Document, otherIs string) error {
	err := fmt.Errorf("the input mixes formats: %s %s, but %s %s; "+
		"convert to a folder, where each format gets a subfolder, or give each a run of its own",
		display.Text(first), firstIs, display.Text(other.Name), otherIs)
	if other.InArchive {
		return fault.Errorf("%w, choosing among an archive's members with %s", err, fault.Member.Ask())
	}
	return err
}
